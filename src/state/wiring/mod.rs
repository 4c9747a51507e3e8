//! The agent files on disk, and reach's record of which are its own.

mod location;
mod observe;
pub mod stored_reach;
#[cfg(test)]
mod tests;
mod write;

pub use self::location::{WiringRoot, machine_paths, record_path};
pub use self::observe::{observe, read_record};
pub use self::write::write;
