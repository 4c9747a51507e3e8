//! One sandbox that is put back, again and again, to the moment before a command.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use super::{AUTHORITY, Inspect, NEW};
use crate::support::{Registry, Sandbox, snapshot};

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The old tools applied, and the manifest edited to ask for the new.
pub struct Upgrade {
    pub sandbox: Sandbox,
    /// The project's files before the apply, and after one that nothing disturbed.
    pub before: Files,
    pub after: Files,
    /// The arguments of an apply.
    pub apply: &'static [&'static str],
    _registry: Registry,
}

impl Upgrade {
    pub fn between(
        mut sandbox: Sandbox,
        registry: Registry,
        [old, new]: [String; 2],
        apply: &'static [&'static str],
    ) -> Self {
        // Each of many applies then parses one authority, and not hundreds.
        sandbox.set("SSL_CERT_FILE", AUTHORITY);
        sandbox.write(".mcp.json", "{\n  \"mcpServers\": {\n    \"mine\": {}\n  }\n}\n");
        sandbox.manifest(&old);
        sandbox.reach(apply).ok();
        sandbox.manifest(&new);
        let before = snapshot(&sandbox.project);
        let mut upgrade = Self { sandbox, before, after: Files::new(), apply, _registry: registry };
        upgrade.save();
        upgrade.sandbox.reach(apply).ok();
        upgrade.after = snapshot(&upgrade.sandbox.project);
        upgrade.restore();
        upgrade
    }

    /// Makes the present state the one that [`Self::restore`] returns to.
    pub fn save(&self) {
        for (live, saved) in self.folders() {
            replace(&saved, &live);
        }
    }

    pub fn restore(&self) {
        for (live, saved) in self.folders() {
            replace(&live, &saved);
        }
    }

    /// Checks that the tools are all old or all new, and each file whole. Gives their version.
    #[track_caller]
    pub fn assert_whole(&self, moment: &str) -> String {
        self.assert_files_whole(moment);
        self.sandbox.version()
    }

    #[track_caller]
    pub fn assert_files_whole(&self, moment: &str) {
        let now = snapshot(&self.sandbox.project);
        for path in self.before.keys().chain(self.after.keys()) {
            let is_whole =
                [&self.before, &self.after].iter().any(|it| it.get(path) == now.get(path));
            let is_skill = path.starts_with(".claude") || path.starts_with(".agents");
            let may_be_gone = is_skill && !now.contains_key(path);
            assert!(is_whole || may_be_gone, "{moment}: {} is neither old nor new", path.display());
        }
    }

    /// Checks that one plain apply gives what an undisturbed one does, with nothing left over.
    #[track_caller]
    pub fn assert_apply_finishes(&self, moment: &str) {
        let outcome = self.sandbox.reach(self.apply);
        assert_eq!(outcome.status, Some(0), "{moment}: {outcome:?}");
        assert_eq!(self.sandbox.version(), NEW, "{moment}");
        let now = snapshot(&self.sandbox.project);
        assert!(now == self.after, "{moment}: the project has {:#?}", now.keys());
    }

    fn folders(&self) -> [(PathBuf, PathBuf); 2] {
        let Sandbox { root, home, project, .. } = &self.sandbox;
        [(home.clone(), root.join("saved-home")), (project.clone(), root.join("saved-project"))]
    }
}

/// Hard links will do for a copy, since reach never writes into a file that exists.
fn replace(folder: &Path, source: &Path) {
    if folder.exists() {
        fs::remove_dir_all(folder).unwrap();
    }
    for entry in walkdir::WalkDir::new(source).into_iter().map(Result::unwrap) {
        let copy = folder.join(entry.path().strip_prefix(source).unwrap());
        match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir(copy),
            kind if kind.is_symlink() => symlink(fs::read_link(entry.path()).unwrap(), copy),
            _ => fs::hard_link(entry.path(), copy),
        }
        .unwrap();
    }
}
