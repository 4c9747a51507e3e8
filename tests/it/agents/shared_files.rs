//! In a file that is someone else's, reach adds one entry and keeps every other byte.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::*;

const THEIRS: [(&str, &str); 5] = [
    (
        ".mcp.json",
        "{\r\n\t\"mcpServers\": {\r\n\t\t\"z\": {\"command\": \"网\"}\r\n\t},\r\n\t\"a\": 1.50\r\n}",
    ),
    (
        ".codex/config.toml",
        "\u{feff}# ours\r\nmodel   = 'o'\r\n\r\n[mcp_servers.z] # keep\r\ncommand='z'",
    ),
    (".cursor/mcp.json", ""),
    (".gemini/settings.json", "// ours\n{\n    \"theme\": \"dark\" // why\n}\n"),
    ("opencode.json", "{ \"mcp\": { /* none */ }, }"),
];
const AGENTS: &str = "claude-code, codex, cursor, gemini-cli, opencode";

fn mode(sandbox: &Sandbox, path: &str) -> u32 {
    sandbox.project.join(path).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn dropping_the_agents_restores_each_byte_and_mode() {
    let sandbox = Sandbox::new();
    for (path, text) in THEIRS {
        sandbox.write(path, text);
        fs::set_permissions(sandbox.project.join(path), Permissions::from_mode(0o640)).unwrap();
    }
    fs::create_dir(sandbox.project.join(".claude")).unwrap();
    let before = agent_files(&sandbox);

    apply(&sandbox, &manifest(AGENTS)).ok();
    for (path, text) in THEIRS {
        let wired = sandbox.read(path);
        let mut rest = wired.chars();
        assert!(text.chars().all(|kept| rest.any(|found| found == kept)), "{wired}");
        assert!(wired.contains("\"reach\"") && mode(&sandbox, path) == 0o640, "{wired}");
        assert!(!text.contains('\r') || !wired.replace("\r\n", "").contains('\n'), "{wired:?}");
    }
    apply(&sandbox, unwired()).ok();
    assert_eq!(agent_files(&sandbox), before);
    assert!(THEIRS.iter().all(|(path, _)| mode(&sandbox, path) == 0o640));
}

#[test]
fn the_files_and_folders_that_reach_made_go_with_the_agents() {
    let sandbox = wired(AGENTS);
    apply(&sandbox, unwired()).ok();
    assert_eq!(agent_files(&sandbox), BTreeMap::new());
}

#[test]
fn what_others_add_or_reformat_is_no_drift_and_stays() {
    let sandbox = wired("claude-code");
    let entry = r#""reach":{"args":["mcp"],"command":"reach","type":"stdio"}"#;
    sandbox.write(".mcp.json", format!(r#"{{"mcpServers":{{{entry},"z":{{}}}}}}"#));
    sandbox.reach(&["plan", "--check"]).ok();
    apply(&sandbox, unwired()).ok();
    assert_eq!(sandbox.read(".mcp.json"), r#"{"mcpServers":{"z":{}}}"#);
}

#[test]
fn a_file_that_cannot_be_parsed_is_reported_and_left_alone_even_with_force() {
    let cases: [(&str, &[u8], &str); 5] = [
        (".mcp.json", b"{\"token\": \"hunter2\",\n<<<<<<< HEAD\n", "line 2, column 1"),
        (".mcp.json", b"{\"mcpServers\": []}", "`mcpServers` is not an object"),
        (".mcp.json", b"\xff\xfe{\0}\0", "not UTF-8"),
        (".gemini/settings.json", b"{\"a\": 1,}", "line 1"),
        (".codex/config.toml", b"token = 'hunter2'\n[a\n", "line 2"),
    ];
    for (path, bytes, reason) in cases {
        let sandbox = Sandbox::new();
        sandbox.manifest(&manifest(AGENTS));
        sandbox.write(path, bytes);
        let before = snapshot(&sandbox.project);
        let refused = sandbox.reach(&["apply", "--force"]).exits(2);
        refused.says("reach::wiring::unparsable").says(path).says(reason).never_says("hunter2");
        assert_eq!(snapshot(&sandbox.project), before);
    }
}

#[test]
fn something_that_is_not_a_file_in_the_way_is_one_clear_error() {
    for (obstacle, named) in
        [(".agents", "can't use .agents:"), (".mcp.json/a", "can't use .mcp.json:")]
    {
        let sandbox = Sandbox::new();
        sandbox.write(obstacle, "");
        sandbox.manifest(&manifest("copilot"));
        let refused = sandbox.reach(&["apply", "--json"]).exits(2).says(named);
        assert_eq!(refused.json()["diagnostics"].as_array().unwrap().len(), 1);
    }
}
