//! The files that tell agents about their tools, and the changes that bring them about.
//!
//! A [`Wiring`] names no path of a machine. `state::wiring` finds its files and reads them, and
//! [`Wiring::changes`] compares the two. reach owns a file of the skill whole, and in a host's
//! configuration an entry for each server: each is a [`FilePart`].

mod changes;
mod conflict;
mod document;
mod entry;
mod files;
mod part;
mod record;
#[cfg(test)]
mod tests;

pub use self::changes::{Changes, Edit, FoundFile, ObservedWiring};
pub use self::entry::MachinePaths;
pub use self::files::{AgentFile, Wiring};
pub use self::part::{Disk, FilePart, PartContent};
pub use self::record::{FORMAT, Owned, WiringRecord};
