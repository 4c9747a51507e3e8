//! reach installs the tools that a `reach.yaml` names, and tells AI agents how to use them.
//!
//! Imports run down this list and never up:
//!
//! - [`cli`]: arguments, and the only code that prints.
//! - [`install`]: locking, and carrying out a plan.
//! - [`run`]: launching tools, operations, doctor and the MCP server.
//! - [`state`]: what reach keeps on disk, and observing it.
//! - [`model`]: pure data and decisions, with no I/O.
//! - [`system`]: the only code that reads the environment or starts a process.
//!
//! [`detect`] stands apart: it advises a person, and only the `detect` command imports it.

mod cli;
mod detect;
#[cfg(test)]
mod generated;
mod install;
mod model;
mod run;
mod state;
mod system;

fn main() -> std::process::ExitCode {
    cli::main()
}
