//! Locking, and carrying out a plan.
//!
//! The [`scheduler`] resolves and builds tools through the package sources of [`source`]. They know
//! nothing of it but the [`services`] that it lends them.

mod age;
pub mod apply;
mod build;
pub mod bundle;
mod bytecode;
mod download;
pub mod event;
mod file_locks;
pub mod gc;
pub mod listing;
pub mod lock;
pub mod orphans;
pub mod packs;
mod registry;
mod resolve;
pub mod rollback;
mod scheduler;
mod services;
mod sharing;
mod source;
pub mod uninstall;
mod workers;
