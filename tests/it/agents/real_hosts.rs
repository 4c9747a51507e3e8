//! The skill validator and a real host accept what reach wrote. The script runs the other hosts too.

use std::process::Command;

use crate::support::{REACH, Run};

#[test]
#[ignore = "installs Codex from npm and the validator from PyPI, and needs a network namespace"]
fn the_validator_accepts_the_skill_and_codex_lists_it_and_starts_the_server() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/check_hosts.py");
    let mut command = Command::new("python3");
    let outcome = command.args([script, "--reach", REACH, "validator", "codex"]).outcome().ok();
    outcome.says("ok validator (project) ok codex (project) ok validator (user) ok codex (user)");
}
