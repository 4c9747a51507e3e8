//! The agent files on disk, and reach's record of which are its own.

mod location;
mod observe;
#[cfg(test)]
mod tests;
mod write;

pub use self::location::{WiringRoot, variables};
pub use self::observe::{observe, read_record};
pub use self::write::write;
