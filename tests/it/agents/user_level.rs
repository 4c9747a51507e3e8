//! User-level entries, which a host that was opened from the desktop must be able to start.

use std::fs;

use serde_json::Value;

use super::*;
use crate::support::{REACH, Run};

const HANDSHAKE: &str = concat!(
    r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","#,
    r#""capabilities":{},"clientInfo":{"name":"host","version":"1"}}}"#,
    "\n",
);

/// Starts Cursor's entry with `HOME` and the entry's own variables alone.
fn start_from_desktop(sandbox: &Sandbox) -> Outcome {
    let file: Value = sandbox.read(sandbox.home.join(".cursor/mcp.json")).parse().unwrap();
    let entry = &file["mcpServers"]["reach-global"];
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let variables = entry["env"].as_object().into_iter().flatten();
    let mut host = sandbox.program(text(&entry["command"]));
    host.args(entry["args"].as_array().unwrap().iter().map(text)).current_dir(&sandbox.root);
    host.env_clear().env("HOME", &sandbox.home).envs(variables.map(|(name, it)| (name, text(it))));
    host.outcome_with(HANDSHAKE)
}

#[test]
fn an_entry_starts_without_the_shells_variables_after_the_installed_reach_has_gone() {
    let mut sandbox = Sandbox::new();
    let (installed, moved) = (sandbox.root.join("reach"), sandbox.root.join("moved"));
    sandbox.program("cp").arg(REACH).arg(&installed).outcome().ok();
    sandbox.set("REACH_HOME", &moved).write(moved.join("config/reach.yaml"), manifest("cursor"));
    sandbox.program(&installed).args(["--global", "apply"]).outcome().ok();
    fs::remove_file(installed).unwrap();
    sandbox.reach(&["gc"]).ok();
    start_from_desktop(&sandbox).ok().says("capabilities").never_says("serving no channel");
    sandbox.reach(&["--global", "plan", "--check"]).ok();

    let file: Value = sandbox.read(sandbox.home.join(".cursor/mcp.json")).parse().unwrap();
    let copy = PathBuf::from(file["mcpServers"]["reach-global"]["command"].as_str().unwrap());
    fs::remove_file(&copy).unwrap();
    sandbox.reach(&["--global", "plan", "--check"]).exits(3).says("that agent hosts start");
    sandbox.reach(&["--global", "apply"]).ok();
    start_from_desktop(&sandbox).ok().says("capabilities");

    sandbox.reach(&["--global", "uninstall"]).ok();
    assert!(!copy.exists());
}

#[test]
fn a_yaml_file_keeps_its_bytes_and_the_entry_survives_the_hosts_own_rewrite() {
    let sandbox = Sandbox::new();
    let path = sandbox.home.join(".hermes/config.yaml");
    let theirs = "# mine\nmcp_servers: {}  # none yet\nmodel: x";
    sandbox.write(&path, theirs);
    apply_global(&sandbox, &manifest("hermes")).ok();
    let wired = sandbox.read(&path);
    let document: Value = serde_yaml::from_str(&wired).unwrap();
    assert_eq!(document["mcp_servers"]["reach-global"]["args"][1], "--global");

    sandbox.write(&path, serde_yaml::to_string(&document).unwrap());
    sandbox.reach(&["--global", "plan", "--check"]).ok();
    sandbox.write(&path, wired);
    sandbox.reach(&["--global", "uninstall"]).ok();
    assert_eq!(sandbox.read(&path), theirs);
}
