//! Data and decisions, with no I/O. Everything here is a function of its arguments:
//!
//! ```text
//! text → Manifest → (catalog, profile, locked backends) → Desired → (Lock, DiskState) → Plan
//! ```

pub mod address;
pub mod catalog;
pub mod change;
pub mod codes;
pub mod cookies;
pub mod deferred;
pub mod desired;
pub mod diagnostic;
pub mod digest;
pub mod generation;
pub mod invocation;
pub mod layout;
pub mod lock;
pub mod manifest;
pub mod memo;
pub mod merge;
pub mod mistakes;
pub mod names;
pub mod omissions;
pub mod pack;
pub mod pasted_link;
pub mod plan;
pub mod platform;
pub mod pointer;
pub mod profile;
pub mod recipe;
pub mod redactor;
pub mod sandbox;
pub mod scope;
pub mod search;
pub mod secret;
pub mod secret_name;
pub mod shell;
pub mod skill;
pub mod starter;
pub mod supply;
pub mod template;
pub mod text;
pub mod wiring;
pub mod wording;

/// Names the sources and settings that this binary was built from.
pub const BUILD: &str = env!("REACH_BUILD");
