//! What reach keeps on disk, and observing it.

pub mod applied;
pub mod dirs;
pub mod format;
pub mod project;
pub mod secrets;
pub mod survey;
pub mod trust;
pub mod wiring;
