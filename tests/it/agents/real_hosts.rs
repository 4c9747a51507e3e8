//! The skill validator and a real host accept what reach wrote. The script runs the other hosts too.

use std::process::Command;

use crate::support::{REACH, Run};

/// One test, so that Codex is installed once.
#[test]
#[ignore = "installs Codex, the validator, ripgrep and two MCP servers, and needs a network namespace"]
fn codex_lists_the_valid_skill_and_the_tools_of_reachs_server_and_of_others() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/check_hosts.py");
    let mut command = Command::new("python3");
    command.args([script, "--reach", REACH, "validator", "codex", "servers"]);
    let outcome = command.outcome().ok().says("ok servers (project)");
    outcome.says("ok validator (project) ok codex (project) ok validator (user) ok codex (user)");
}
