//! Removing what one manifest installed.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::harness::*;
use crate::support::{Run, snapshot};

#[test]
fn uninstall_removes_what_was_installed_and_wired_and_keeps_the_rest() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let own = [(".mcp.json", "{\"mcpServers\": {\"mine\": {}}}\n"), (".claude/notes.md", "mine")];
    own.iter().for_each(|(path, text)| sandbox.write(path, text));
    sandbox.apply(&manifest(OLD)).ok();
    sandbox.apply(&manifest(NEW)).ok();
    sandbox.command(&["secret", "set", "github-token"]).outcome_with("ghp_kept").ok();
    let (bin, before) = (sandbox.bin(), sandbox.snapshot());

    sandbox.reach(&["uninstall", "--dry-run"]).ok().says("- gh 0.21.0").says("Nothing was removed");
    let preview = sandbox.reach(&["uninstall", "--dry-run", "--json"]).ok().json();
    assert!(sandbox.snapshot() == before);
    assert_eq!(sandbox.reach(&["uninstall", "--json"]).ok().json(), preview);

    let left = [".claude", ".claude/notes.md", ".mcp.json", "reach.lock", "reach.yaml"];
    assert_eq!(Vec::from_iter(snapshot(&sandbox.project).into_keys()), left.map(PathBuf::from));
    own.iter().for_each(|(path, text)| assert_eq!(sandbox.read(path), *text));
    assert!(!bin.exists() && sandbox.environments().is_empty());
    assert_eq!(files_with(&sandbox.home, "ghp_kept").len(), 1);
    sandbox.reach(&["run", "gh"]).exits(2).says("reach::state::not_applied");
    sandbox.reach(&["uninstall"]).ok().says("Nothing is applied");
    sandbox.reach(&["apply", "--offline"]).ok();
}

#[test]
fn uninstall_keeps_what_another_project_uses_or_could_roll_back_to() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(OLD));
    for version in [OLD, NEW] {
        sandbox.write("other.yaml", github(version));
        sandbox.reach(&["-f", "other.yaml", "apply"]).ok();
    }
    sandbox.reach(&["uninstall"]).ok();
    assert_eq!(sandbox.environments(), ["gh", "gh", "reach"]);
    sandbox.reach(&["-f", "other.yaml", "rollback"]).ok();
    sandbox.reach(&["-f", "other.yaml", "run", "gh"]).ok().says(OLD);
}

#[test]
fn a_removal_that_is_refused_gives_true_counts_and_is_remembered() {
    let registry = registry();
    let sandbox = applied(&registry, &format!("{GITHUB}agents: [claude-code]\n"));
    let set_mode = |folder: &PathBuf, mode| {
        fs::set_permissions(folder, PermissionsExt::from_mode(mode)).unwrap();
    };
    let references = sandbox.project.join(".claude/skills/reach/references");
    let key = sandbox.installed("gh", "notes.txt").ancestors().nth(2).unwrap().to_owned();
    set_mode(&references, 0o555);
    set_mode(&key, 0o555);
    let uninstall = || sandbox.unprivileged(&["uninstall"]).outcome();
    uninstall().exits(1).says("github.md").says("removed 1 of 2 agent files");
    set_mode(&references, 0o755);
    uninstall().exits(1).says("reach::disk::denied").says("1 of 3 entries were removed");
    assert!(!sandbox.project.join(".claude").exists());
    set_mode(&key, 0o755);
    uninstall().ok();
    assert!(sandbox.environments().is_empty());
}

#[test]
fn uninstall_can_keep_the_agent_files_and_a_later_apply_knows_them() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(NEW));
    let before = snapshot(&sandbox.project);
    sandbox.reach(&["uninstall", "--keep-agent-files"]).ok().never_says(".mcp.json");
    assert!(sandbox.environments().is_empty());
    sandbox.reach(&["run", "gh"]).exits(2).says("reach::state::not_applied");
    assert!(snapshot(&sandbox.project) == before);
    sandbox.reach(&["apply"]).ok();
    assert!(snapshot(&sandbox.project) == before);
}
