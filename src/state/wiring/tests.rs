//! What only a test inside can arrange: a run that stops after each step, and a host that writes
//! between the plan and the write.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::location::record_path;
use super::*;
use crate::model::codes;
use crate::model::desired::Desired;
use crate::model::manifest::Manifest;
use crate::model::profile::Profile;
use crate::model::scope::Scope;
use crate::model::wiring::{Changes, Wiring};
use crate::state::dirs::Dirs;
use crate::state::project::Project;
use crate::system::fs::{symlink, temporary_for};

const THEIRS: &str = "{\n\t\"mcpServers\": { } // none yet\n}";
const MANIFESTS: [&str; 4] = [
    "channels: []",
    "channels: [rss]\nagents: [claude-code, codex]\nmcp: true",
    "channels: [github, web]\nagents: [codex, opencode]\nmcp: true",
    "channels: [web]\nagents: [claude-code]",
];

struct Scene {
    _folder: tempfile::TempDir,
    project: Project,
    dirs: Dirs,
}

impl Scene {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let [root, config, state, store, cache] =
            ["project", "config", "state", "store", "cache"].map(|name| folder.path().join(name));
        fs::create_dir(&root).unwrap();
        fs::write(root.join(".mcp.json"), THEIRS).unwrap();
        let project = Project::at(&root.join("reach.yaml"), Scope::Project).unwrap();
        Self { _folder: folder, project, dirs: Dirs { config, state, store, cache } }
    }

    fn plan(&self, rest: &str) -> Changes {
        let text = format!("profile: server\n{rest}");
        let manifest = Manifest::parse("reach.yaml", text.as_bytes()).unwrap();
        let desired = Desired::new(&manifest, Profile::Server, |_| None);
        let wiring = Wiring::new(&manifest, &desired, Scope::Project).unwrap();
        wiring.changes(&observe(&self.project, &self.dirs, &wiring).unwrap()).unwrap()
    }

    fn apply(&self, rest: &str) {
        let changes = self.plan(rest);
        assert!(changes.conflicts.is_empty(), "{:?}", changes.conflicts);
        write(&self.project, &self.dirs, &changes).unwrap();
        assert!(self.plan(rest).is_empty(), "{rest}");
    }

    /// Leaves what a run leaves when it is killed halfway through the file after the first `done`.
    fn kill_after(&self, changes: &Changes, done: usize) {
        let Some(work) = &changes.work else { return };
        let root = WiringRoot::of(&self.project);
        write::save(&record_path(&self.project, &self.dirs), &work.journal).unwrap();
        for edit in &work.edits[..done] {
            write::carry_out(root, &[edit]).unwrap();
        }
        if let Some(next) = work.edits.get(done) {
            let file = root.full(&next.owned.path);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(temporary_for(&file), "half").unwrap();
        }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.project.root.join(path)
    }

    fn tree(&self) -> BTreeMap<PathBuf, Option<String>> {
        let entries = walkdir::WalkDir::new(&self.project.root).into_iter().map(Result::unwrap);
        let describe = |path: &Path| {
            (path.strip_prefix(&self.project.root).unwrap().into(), fs::read_to_string(path).ok())
        };
        entries.map(|entry| describe(entry.path())).collect()
    }
}

#[test]
fn after_a_kill_at_any_step_any_manifest_ends_as_if_it_had_been_the_only_one() {
    let alone = MANIFESTS.map(|rest| {
        let scene = Scene::new();
        scene.apply(rest);
        scene.tree()
    });
    let scene = Scene::new();
    for (old, killed) in [(0, 1), (1, 2), (2, 3), (1, 0)].map(|(a, b)| (MANIFESTS[a], MANIFESTS[b]))
    {
        scene.apply(old);
        for done in 0..=scene.plan(killed).steps.len() {
            for (next, expected) in MANIFESTS.iter().zip(&alone) {
                scene.apply(old);
                scene.kill_after(&scene.plan(killed), done);
                scene.apply(next);
                assert_eq!(scene.tree(), *expected, "{old} → {killed}, {done} done → {next}");
            }
        }
    }
    scene.apply(MANIFESTS[0]);
    assert!(!record_path(&scene.project, &scene.dirs).exists());
}

#[test]
fn a_forced_run_that_was_killed_needs_no_second_force() {
    let scene = Scene::new();
    scene.apply(MANIFESTS[1]);
    let whole = scene.tree();
    fs::write(scene.path(".agents/skills/reach/SKILL.md"), "mine").unwrap();
    let changes = scene.plan(MANIFESTS[1]);
    assert_eq!((changes.conflicts.len(), changes.steps.len()), (1, 1));
    scene.kill_after(&changes, 0);
    scene.apply(MANIFESTS[1]);
    assert_eq!(scene.tree(), whole);
}

#[test]
fn what_a_host_writes_between_plan_and_write_is_kept() {
    let scene = Scene::new();
    let changes = scene.plan(MANIFESTS[1]);
    let (json, toml) = ("{\"later\": true}", "later = true");
    fs::create_dir(scene.path(".codex")).unwrap();
    fs::write(scene.path(".mcp.json"), json).unwrap();
    fs::write(scene.path(".codex/config.toml"), toml).unwrap();
    write(&scene.project, &scene.dirs, &changes).unwrap();
    assert!(scene.plan(MANIFESTS[1]).is_empty());

    scene.apply(MANIFESTS[0]);
    assert_eq!(fs::read_to_string(scene.path(".mcp.json")).unwrap(), json);
    assert_eq!(fs::read_to_string(scene.path(".codex/config.toml")).unwrap(), toml);
}

#[test]
fn an_entry_or_a_link_that_appears_after_the_plan_is_left_alone() {
    let scene = Scene::new();
    let changes = scene.plan(MANIFESTS[1]);
    let theirs = r#"{"mcpServers": {"reach": {"command": "other"}}}"#;
    fs::write(scene.path(".mcp.json"), theirs).unwrap();
    fs::create_dir(&scene.dirs.cache).unwrap();
    symlink(&scene.dirs.cache, scene.path(".codex")).unwrap();

    let failure = write(&scene.project, &scene.dirs, &changes).unwrap_err();
    assert!(failure.has(&codes::WIRING_CONFLICT) && failure.has(&codes::WIRING_OUTSIDE));
    assert_eq!(failure.diagnostics.last().unwrap().message, "updated 4 of 6 agent files");
    assert_eq!(fs::read_to_string(scene.path(".mcp.json")).unwrap(), theirs);
    assert_eq!(fs::read_dir(&scene.dirs.cache).unwrap().count(), 0);
}
