//! Data and decisions, with no I/O. Everything here is a function of its arguments:
//!
//! ```text
//! text → Manifest → (catalog, profile, locked backends) → Desired → (Lock, Observed) → Plan
//! ```

pub mod address;
pub mod catalog;
pub mod codes;
pub mod cookies;
pub mod desired;
pub mod diagnostic;
pub mod digest;
pub mod generation;
pub mod lock;
pub mod manifest;
pub mod names;
pub mod plan;
pub mod platform;
pub mod profile;
pub mod recipe;
pub mod secret;
pub mod skill;
pub mod wiring;

/// Names the sources and settings that this binary was built from.
pub const BUILD: &str = env!("REACH_BUILD");
