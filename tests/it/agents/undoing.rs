//! Rollback, uninstall, a refused removal and a killed apply.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Stdio;

use super::*;
use crate::support::Run;

#[test]
fn rollback_brings_the_earlier_agent_files_back() {
    let sandbox = wired("codex");
    let first = agent_files(&sandbox);
    apply(&sandbox, &manifest("claude-code").replace("rss", "v2ex")).ok();
    let second = agent_files(&sandbox);
    sandbox.reach(&["rollback"]).ok();
    assert_eq!(agent_files(&sandbox), first);
    sandbox.reach(&["apply"]).ok();
    assert_eq!(agent_files(&sandbox), second);
}

#[test]
fn uninstall_leaves_a_file_of_ones_own_inside_the_skills_folder() {
    let sandbox = wired("codex");
    let (notes, copy) = (".agents/skills/reach/notes.md", ".agents/skills/reach/references/old.md");
    sandbox.write(notes, "mine");
    sandbox.write(copy, sandbox.read(".agents/skills/reach/references/rss.md"));
    sandbox.reach(&["plan", "--check"]).ok();
    sandbox.reach(&["uninstall"]).ok();
    let left = agent_files(&sandbox).into_iter().filter(|(_, bytes)| !bytes.is_empty());
    assert_eq!(left.map(|(path, _)| path).collect::<Vec<_>>(), [notes, copy].map(PathBuf::from));
}

#[test]
fn a_refused_removal_gives_true_counts_and_the_file_stays_reachs() {
    let sandbox = Sandbox::new();
    sandbox.manifest(&manifest("codex"));
    sandbox.unprivileged(&["apply"]).outcome().ok();
    let folder = sandbox.project.join(".agents/skills/reach/references");
    fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();

    let failed = sandbox.unprivileged(&["uninstall"]).outcome().exits(1);
    failed.says("could not remove .agents/skills/reach/references/rss.md").says("removed 2 of 3");
    assert!(folder.join("rss.md").exists() && !sandbox.project.join(SKILL).exists());

    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
    sandbox.unprivileged(&["uninstall"]).outcome().ok();
    assert_eq!(agent_files(&sandbox), BTreeMap::new());
}

#[test]
fn an_apply_killed_among_the_agent_files_leaves_each_whole_and_the_next_one_finishes() {
    let (old, new) =
        (manifest("codex"), manifest("claude-code, codex, cursor").replace("rss", "rss, v2ex"));
    let next = manifest("opencode");
    let [old_files, new_files, next_files] = [&old, &new, &next].map(|manifest| {
        let sandbox = Sandbox::new();
        apply(&sandbox, manifest).ok();
        agent_files(&sandbox)
    });
    let sandbox = Sandbox::new();
    let inode = |path: &PathBuf| sandbox.project.join(path).metadata().ok().map(|file| file.ino());
    for trigger in new_files.keys().filter(|path| old_files.get(*path) != new_files.get(*path)) {
        apply(&sandbox, &old).ok();
        sandbox.manifest(&new);
        let before = inode(trigger);
        let mut apply_new = sandbox.command(&["apply"]);
        let mut child = apply_new.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while inode(trigger) == before && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();

        for (path, bytes) in agent_files(&sandbox) {
            let is_whole =
                [&old_files, &new_files].iter().any(|all| all.get(&path) == Some(&bytes));
            assert!(is_whole || path.to_string_lossy().ends_with(".reach-tmp"), "{path:?}");
        }
        apply(&sandbox, &next).ok();
        assert_eq!(agent_files(&sandbox), next_files, "killed at {trigger:?}");
    }
}
