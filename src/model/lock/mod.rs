//! `reach.lock`: every package of every tool with its hash, each channel's backends, and each pack's content.
//!
//! Its goals:
//!
//! - **The same everywhere.** It holds no time, path, host or credential, and has one order.
//! - **Readable in a diff.** A package is one line.
//! - **Safe to take from a stranger.** It can name registry packages, and commits of the manifest's
//!   own packs. [`Lock::parse`] refuses anything else.

mod contents;
mod moves;
mod package;
mod read;
mod requirements;
mod write;

pub use self::contents::{Lock, LockedTool, RELOCK, SIZE_LIMIT};
pub use self::moves::{BackendMove, Move, backend_moves, moves};
pub use self::package::{Hash, Package, canonical_pypi_name, same_version};
pub use self::requirements::{Requirements, Stale, python_series};

#[cfg(test)]
pub mod tests;
