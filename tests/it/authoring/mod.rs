//! Writing a manifest: diagnostics, editing, editors, and nothing guessed.

mod cases;
mod channels;
mod conventions;
mod detect;
mod diagnostics;
mod editing;
mod editor;
mod examples;
mod init;
mod terminal;
mod told;

use std::path::{Path, PathBuf};

use serde_json::Value;

use self::terminal::on_terminal;
use crate::support::Sandbox;

/// A file of this repository.
fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The diagnostics of a command that must be refused.
#[track_caller]
fn refusal(sandbox: &Sandbox, arguments: &[&str]) -> Vec<Value> {
    let outcome = sandbox.reach(&[&["--json"], arguments].concat()).exits(2);
    outcome.json()["diagnostics"].as_array().unwrap().clone()
}
