//! Freeing what no kept generation uses.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::harness::*;
use crate::support::Sandbox;

/// The bytes in the files under `root`, with hard links counted once.
fn size(root: &Path) -> u64 {
    let all = files(root).into_iter().map(|file| file.symlink_metadata().unwrap());
    let by_inode = all.filter(|it| it.is_file()).map(|it| (it.ino(), it.len()));
    HashMap::<_, _>::from_iter(by_inode).values().sum()
}

#[test]
fn gc_frees_a_deleted_project_and_reports_the_true_bytes() {
    let registry = registry();
    let sandbox = applied(&registry, &github(OLD));
    sandbox.write("gone/reach.yaml", manifest(NEW));
    sandbox.reach(&["-f", "gone/reach.yaml", "apply"]).ok();
    fs::remove_dir_all(sandbox.project.join("gone")).unwrap();

    let (before, bytes) = (sandbox.snapshot(), size(&sandbox.home));
    let shown = sandbox.reach(&["gc", "--dry-run"]).ok().says("Nothing was removed");
    shown.says("gone/reach.yaml (deleted project)").says("- yt-dlp-");
    let preview = sandbox.reach(&["gc", "--dry-run", "--json"]).ok().json();
    assert!(sandbox.snapshot() == before);

    assert_eq!(sandbox.reach(&["gc", "--json"]).ok().json(), preview);
    assert_eq!(preview["bytes"], bytes - size(&sandbox.home));
    assert_eq!(sandbox.environments(), ["gh", "reach"]);
    sandbox.reach(&["plan", "--check", "--verify"]).ok();
    sandbox.reach(&["gc"]).ok().says("Nothing to free");
}

#[test]
fn gc_keeps_what_a_rollback_or_an_offline_repair_needs() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(OLD));
    sandbox.apply(&manifest(NEW)).ok();
    sandbox.reach(&["gc"]).ok();
    sandbox.reach(&["rollback"]).ok();
    assert_eq!(sandbox.version(), OLD);
    fs::remove_dir_all(sandbox.home.join(STORE)).unwrap();
    sandbox.reach(&["apply", "--offline"]).ok();
}

#[test]
fn gc_in_a_new_home_makes_nothing() {
    let sandbox = Sandbox::new();
    let before = sandbox.snapshot();
    sandbox.reach(&["gc"]).ok().says("Nothing to free");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_generation_from_a_newer_reach_is_left_alone_with_all_that_it_may_use() {
    let registry = registry();
    let sandbox = applied(&registry, GITHUB);
    sandbox.write(sandbox.bin().join("../generation.json"), r#"{"version": 2}"#);
    let before = sandbox.snapshot();
    for command in ["gc", "uninstall", "apply"] {
        sandbox.reach(&[command]).exits(2).says("reach::state::newer");
    }
    assert!(sandbox.snapshot() == before);
}

const WIRED: &str = "profile: server\nchannels: [rss]\nagents: [claude-code]\nmcp: true\n";

#[test]
fn gc_removes_a_deleted_manifests_agent_files_and_names_an_edited_one() {
    let sandbox = Sandbox::new();
    let (theirs, users) = ("{\"mcpServers\": {\"mine\": {}}}\n", sandbox.home.join(".claude.json"));
    let global = sandbox.home.join(".config/reach/reach.yaml");
    sandbox.write(".mcp.json", theirs);
    sandbox.write(&users, theirs);
    sandbox.write(&global, WIRED);
    sandbox.reach(&["--global", "apply"]).ok();
    sandbox.apply(WIRED).ok();
    let edited = sandbox.project.join(".claude/skills/reach/references/rss.md");
    sandbox.write(&edited, "mine");
    fs::remove_file(global).unwrap();
    fs::remove_file(sandbox.project.join("reach.yaml")).unwrap();

    let before = sandbox.snapshot();
    sandbox.reach(&["gc", "--dry-run"]).ok().says(".claude.json (agent file)").says("rss.md stays");
    assert!(sandbox.snapshot() == before);
    let files = &sandbox.reach(&["gc", "--json"]).ok().json()["agent_files"];
    assert_eq!(files["left"], serde_json::json!([edited]));
    assert_eq!([sandbox.read(".mcp.json"), sandbox.read(users)], [theirs, theirs]);
    assert_eq!(super::harness::files(&sandbox.project.join(".claude")), [edited]);
    assert!(!sandbox.home.join(".claude").exists());
    sandbox.reach(&["gc"]).ok().says("Nothing to free");
}

#[test]
fn gc_leaves_the_agent_files_that_a_renamed_manifest_took_along() {
    let sandbox = Sandbox::new();
    sandbox.apply(WIRED).ok();
    fs::rename(sandbox.project.join("reach.yaml"), sandbox.project.join("reach.yml")).unwrap();
    sandbox.reach(&["apply", "--force"]).ok();
    let before = crate::support::snapshot(&sandbox.project);
    sandbox.reach(&["gc"]).ok().says("deleted project").never_says("agent file");
    assert!(crate::support::snapshot(&sandbox.project) == before);
}

#[test]
fn gc_only_names_the_agent_files_of_a_manifest_that_may_come_back() {
    let on_another_branch = |sandbox: &Sandbox| {
        fs::create_dir(sandbox.root.join(".git")).unwrap();
        fs::remove_file(sandbox.project.join("reach.yaml")).unwrap();
    };
    let gone_with_its_lock = |sandbox: &Sandbox| {
        fs::remove_file(sandbox.project.join("reach.yaml")).unwrap();
        fs::remove_file(sandbox.project.join("reach.lock")).unwrap();
    };
    let renamed = |sandbox: &Sandbox| {
        fs::rename(sandbox.project.join("reach.yaml"), sandbox.project.join("reach.yml")).unwrap();
    };
    let cases: [fn(&Sandbox); 3] = [on_another_branch, gone_with_its_lock, renamed];
    for take_away in cases {
        let sandbox = Sandbox::new();
        sandbox.apply(WIRED).ok();
        take_away(&sandbox);
        let before = crate::support::snapshot(&sandbox.project);
        sandbox.reach(&["gc"]).ok().says(".mcp.json stays").never_says("(agent file)");
        assert!(crate::support::snapshot(&sandbox.project) == before);
    }
}

#[test]
fn gc_costs_no_user_level_file_while_the_manifests_disk_is_away() {
    let sandbox = Sandbox::new();
    let (disk, away) = (sandbox.root.join("disk"), sandbox.root.join("away"));
    let config = sandbox.home.join(".config/reach");
    sandbox.write(disk.join("reach.yaml"), WIRED);
    fs::create_dir_all(&config).unwrap();
    std::os::unix::fs::symlink(disk.join("reach.yaml"), config.join("reach.yaml")).unwrap();
    sandbox.reach(&["--global", "apply"]).ok();
    let wired = sandbox.read(sandbox.home.join(".claude.json"));

    fs::rename(&disk, &away).unwrap();
    sandbox.reach(&["gc"]).ok().never_says("deleted project");
    fs::rename(&away, &disk).unwrap();
    sandbox.reach(&["--global", "plan", "--check"]).ok();

    fs::rename(&config, &away).unwrap();
    sandbox.reach(&["gc"]).ok().says(".claude.json stays");
    assert_eq!(sandbox.read(sandbox.home.join(".claude.json")), wired);
    assert!(sandbox.home.join(".claude/skills").exists());
}
