//! What reach keeps on disk, and observing it.

pub mod applied;
pub mod dirs;
pub mod format;
mod format_1;
pub mod generations;
pub mod inventory;
pub mod lock_selection;
pub mod lockfile;
pub mod log_redactor;
pub mod pack_cache;
mod pack_folder;
pub mod pack_trust;
pub mod packs;
pub mod planned;
pub mod project;
pub mod project_files;
pub mod secrets;
pub mod settings;
pub mod store;
pub mod transcripts;
pub mod trust;
pub mod wiring;
pub mod worktree;
