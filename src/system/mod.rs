//! The only code that knows the operating system, reads the environment and the clock, or starts
//! a process.
//!
//! It knows nothing of manifests or diagnostics, and reports plain errors. Where systems differ by
//! more than a line, a folder holds a `unix.rs` and a `windows.rs` with the same interface.

#![expect(clippy::disallowed_methods, reason = "this is the one place for them")]

pub mod attended;
pub mod browser;
pub mod certificates;
pub mod command;
pub mod env;
pub mod foreground;
pub mod fs;
pub mod hidden_prompt;
pub mod host;
pub mod pointer;
pub mod private_dir;
pub mod process;
pub mod runtime;
pub mod sandbox;
pub mod terminal;
pub mod worker;
