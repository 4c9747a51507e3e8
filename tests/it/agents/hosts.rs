//! Which files each host gets, and what the person is told.

use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use super::*;
use crate::support::{REACH, Run};

fn files(folder: &std::path::Path) -> Vec<String> {
    let paths = snapshot(folder).into_keys().filter(|path| folder.join(path).is_file());
    let mut paths: Vec<_> = paths.map(|path| path.display().to_string()).collect();
    let is_reachs = |path: &str| {
        ["reach.", ".config/reach", ".local", ".cache"].iter().any(|it| path.starts_with(it))
    };
    paths.retain(|path| !is_reachs(path) && !path.contains("/references/"));
    paths
}

#[test]
fn each_host_gets_the_files_that_it_reads() {
    for (agent, expected) in [
        ("claude-code", [".claude/skills/reach/SKILL.md", ".mcp.json"]),
        ("codex", [SKILL, ".codex/config.toml"]),
        ("cursor", [SKILL, ".cursor/mcp.json"]),
        ("gemini-cli", [SKILL, ".gemini/settings.json"]),
        ("opencode", [SKILL, "opencode.json"]),
        ("copilot", [SKILL, ".mcp.json"]),
        ("windsurf", [SKILL, ".devin/mcp_config.json"]),
        ("zed", [SKILL, ".zed/settings.json"]),
    ] {
        let sandbox = wired(agent);
        assert_eq!(files(&sandbox.project), expected);
        assert_eq!(files(&sandbox.home), [""; 0]);
    }
}

#[test]
fn global_wires_the_users_folders_under_its_own_name_and_uninstall_clears_them() {
    let sandbox = Sandbox::new();
    let all = "claude-code, codex, cursor, gemini-cli, opencode, copilot, openclaw";
    apply_global(&sandbox, &manifest(all)).ok();
    let skill = ".agents/skills/reach-global/SKILL.md";
    let expected = [
        skill,
        ".claude/skills/reach-global/SKILL.md",
        ".claude.json",
        ".codex/config.toml",
        ".config/opencode/opencode.json",
        ".copilot/mcp-config.json",
        ".cursor/mcp.json",
        ".gemini/settings.json",
        ".openclaw/openclaw.json",
    ];
    assert_eq!(files(&sandbox.home), expected);
    assert!(snapshot(&sandbox.project).is_empty());
    let skill = sandbox.read(sandbox.home.join(skill));
    assert!(skill.contains("\nname: reach-global\n") && skill.contains("`reach --global call rss"));
    let claw = sandbox.home.join(".openclaw/openclaw.json");
    let file: Value = sandbox.read(&claw).parse().unwrap();
    assert_eq!(file["mcp"]["servers"]["reach-global"]["args"], json!(["mcp", "--global"]));
    assert_eq!(claw.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    sandbox.reach(&["--global", "uninstall"]).ok();
    assert_eq!(files(&sandbox.home), [""; 0]);
    assert!(!sandbox.home.join(".openclaw").exists() && !sandbox.home.join(".agents").exists());
}

#[test]
fn a_host_that_passes_nothing_on_is_told_where_reach_keeps_its_files() {
    let mut sandbox = Sandbox::new();
    let moved = sandbox.root.join("moved");
    sandbox.set("REACH_HOME", &moved).write(moved.join("config/reach.yaml"), manifest("openclaw"));
    sandbox.reach(&["--global", "apply"]).ok();
    let file: Value = sandbox.read(sandbox.home.join(".openclaw/openclaw.json")).parse().unwrap();
    assert_eq!(file["mcp"]["servers"]["reach-global"]["env"], json!({"REACH_HOME": moved}));
}

#[test]
fn hosts_that_read_one_place_share_a_copy_which_stays_until_the_last_goes() {
    let sandbox = wired("claude-code, copilot, codex, gemini-cli");
    apply(&sandbox, &manifest("copilot")).ok();
    assert_eq!(agent_files(&sandbox), agent_files(&wired("copilot")));
}

#[test]
fn without_mcp_only_the_skill_is_written() {
    let sandbox = wired("codex");
    let outcome = apply(&sandbox, &manifest("codex").replace("true", "false")).ok();
    outcome.never_says("trust this folder");
    assert_eq!(files(&sandbox.project), [SKILL]);
}

#[test]
fn a_hosts_folder_or_variable_wires_nothing() {
    let mut sandbox = Sandbox::new();
    sandbox.write(".claude/settings.json", "{}");
    sandbox.write(sandbox.home.join(".codex/config.toml"), "");
    sandbox.set("CODEX_HOME", "not absolute").set("CLAUDECODE", "1");
    apply(&sandbox, unwired()).ok();
    apply_global(&sandbox, &manifest("cursor").replace("true", "false")).ok();
    assert_eq!(files(&sandbox.project), [".claude/settings.json"]);
    assert_eq!(
        files(&sandbox.home),
        [".agents/skills/reach-global/SKILL.md", ".codex/config.toml"]
    );
}

#[test]
fn a_named_hosts_config_variable_is_obeyed_or_refused() {
    let mut sandbox = Sandbox::new();
    apply_global(&sandbox, &manifest("codex")).ok();
    let moved = sandbox.root.join("codex 家");
    sandbox.set("CODEX_HOME", &moved).reach(&["--global", "apply"]).ok();
    assert!(sandbox.read(moved.join("config.toml")).starts_with("[mcp_servers.reach-global]\n"));
    assert!(!sandbox.home.join(".codex").exists());

    let refused = sandbox.set("CODEX_HOME", "codex").reach(&["--global", "apply"]).exits(2);
    refused.says("reach::wiring::location").says("CODEX_HOME");
}

#[test]
fn a_host_with_no_project_level_is_refused_with_the_way_that_works() {
    let sandbox = Sandbox::new();
    let refused = apply(&sandbox, &manifest("codex, openclaw")).exits(2);
    refused.says("reach::agent::unsupported").says("reach --global apply");
    assert!(agent_files(&sandbox).is_empty() && !sandbox.project.join("reach.lock").exists());
}

#[test]
fn apply_says_what_each_host_needs_and_whether_reach_is_on_path() {
    let mut sandbox = Sandbox::new();
    let outcome = apply(&sandbox, &manifest("codex, gemini-cli")).ok();
    outcome.says("Codex: trust this folder").says("Gemini CLI: start it").says("is not on PATH");

    symlink(REACH, sandbox.home.join("reach")).unwrap();
    let home = sandbox.home.clone();
    apply(sandbox.set("PATH", home), &manifest("opencode")).ok().says("`reach` is on PATH");
}

#[test]
fn wiring_shows_in_the_plan_and_a_second_apply_writes_nothing() {
    let sandbox = Sandbox::new();
    apply(&sandbox, unwired()).ok();
    sandbox.manifest(&manifest("codex"));
    let before = sandbox.snapshot();
    sandbox.reach(&["plan", "--check"]).exits(3).says(SKILL).says(".codex/config.toml");
    assert_eq!(sandbox.snapshot(), before);

    sandbox.reach(&["apply"]).ok();
    let modified = || sandbox.project.join(SKILL).metadata().unwrap().modified().unwrap();
    let before = (sandbox.snapshot(), modified());
    assert_eq!(sandbox.reach(&["apply", "--json"]).ok().json()["changed"], false);
    sandbox.reach(&["plan", "--check"]).ok();
    assert_eq!((sandbox.snapshot(), modified()), before);
}

#[test]
fn from_a_subfolder_only_the_lock_and_the_declared_files_appear() {
    let sandbox = Sandbox::new();
    sandbox.manifest(&manifest("codex"));
    sandbox.write("src/main.c", "");
    sandbox.command(&["apply"]).current_dir(sandbox.project.join("src")).outcome().ok();
    let mut found = snapshot(&sandbox.project);
    found.retain(|path, _| sandbox.project.join(path).is_file());
    let reference = ".agents/skills/reach/references/rss.md";
    let expected =
        [SKILL, reference, ".codex/config.toml", "reach.lock", "reach.yaml", "src/main.c"];
    assert_eq!(found.into_keys().collect::<Vec<_>>(), expected.map(PathBuf::from));
}

#[test]
fn a_host_that_reads_only_skills_or_only_servers_is_given_those_or_refused() {
    let sandbox = Sandbox::new();
    for agent in ["cline", "hermes"] {
        apply(&sandbox, &manifest(agent)).exits(2).says("reads no MCP servers from a project");
        apply(&sandbox, &manifest(agent).replace("true", "false")).ok();
        assert_eq!(files(&sandbox.project), [SKILL]);
    }
    let without_mcp = manifest("claude-desktop").replace("true", "false");
    apply_global(&sandbox, &without_mcp).exits(2).says("write `mcp: true`");

    let all = manifest("claude-desktop, cline, hermes, windsurf, zed");
    apply_global(&sandbox, &all).ok().says("Claude Desktop: quit it");
    let claude = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    let mut found = files(&sandbox.home);
    let mut expected = vec![
        ".agents/skills/reach-global/SKILL.md".to_owned(),
        ".cline/data/settings/cline_mcp_settings.json".into(),
        format!("{claude}/Claude/claude_desktop_config.json"),
        ".config/devin/mcp_config.json".into(),
        ".config/zed/settings.json".into(),
        ".hermes/config.yaml".into(),
        ".hermes/skills/reach-global/SKILL.md".into(),
    ];
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
    sandbox.reach(&["--global", "uninstall"]).ok();
    assert_eq!(files(&sandbox.home), [""; 0]);
}

#[test]
fn a_file_that_two_hosts_read_has_the_keys_of_both_and_an_earlier_reachs_entry_is_taken_over() {
    let sandbox = Sandbox::new();
    let earlier = json!({"type": "stdio", "command": "reach", "args": ["mcp"]});
    let committed = json!({"mcpServers": {"reach": earlier}}).to_string();
    for occasion in ["a clone", "a checkout of an older commit"] {
        sandbox.write(".mcp.json", &committed);
        apply(&sandbox, &manifest("claude-code, copilot")).ok();
        let file: Value = sandbox.read(".mcp.json").parse().unwrap();
        assert_eq!(file["mcpServers"]["reach"]["timeout"], 3_600_000, "{occasion}");
    }
    sandbox.write(".mcp.json", sandbox.read(".mcp.json").replace("3600000", "5000"));
    sandbox.reach(&["apply"]).exits(2).says("reach::wiring::conflict");
}

#[test]
fn an_earlier_reachs_user_level_entry_is_taken_over_with_no_record_of_it() {
    let mut sandbox = Sandbox::new();
    let (path, state) = (sandbox.home.join(".gemini/settings.json"), sandbox.root.join("state"));
    let passed = json!({"REACH_SECRET_PROXY": "${REACH_SECRET_PROXY}"});
    let earlier = json!({"command": "reach", "args": ["mcp", "--global"], "env": passed});
    sandbox.write(&path, json!({"mcpServers": {"reach-global": earlier}}).to_string());
    apply_global(sandbox.set("XDG_STATE_HOME", &state), &manifest("gemini-cli")).ok();
    let file: Value = sandbox.read(&path).parse().unwrap();
    let command = file["mcpServers"]["reach-global"]["command"].as_str().unwrap();
    assert!(PathBuf::from(command).starts_with(state));
}

#[test]
fn copilots_skill_follows_its_moved_home() {
    let mut sandbox = Sandbox::new();
    let moved = sandbox.root.join("copilot");
    apply_global(sandbox.set("COPILOT_HOME", &moved), &manifest("copilot")).ok();
    assert_eq!(files(&moved), ["mcp-config.json", "skills/reach-global/SKILL.md"]);
}
