//! The agent files of projects whose manifest is gone.
//!
//! `gc` is about to forget whose they are. Where the manifest was surely deleted, it removes those
//! that are as reach wrote them. It names the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::model::diagnostic::Result;
use crate::model::scope::Scope;
use crate::model::wiring::{FoundFile, ObservedWiring, Wiring, WiringRecord};
use crate::state::dirs::Dirs;
use crate::state::generations::Generations;
use crate::state::project::{MANIFEST_NAMES, Project};
use crate::state::{wiring, worktree};

/// Full paths. Of a host's file, only reach's entries are meant.
#[derive(Debug, Default)]
pub struct OrphanedFiles {
    pub removed: BTreeSet<String>,
    pub left: BTreeMap<String, WhyLeft>,
}

#[derive(Debug, Clone, Copy)]
pub enum WhyLeft {
    Edited,
    /// It can't be read or written.
    Blocked,
    ManifestMayReturn,
}

/// Unless it is a `dry_run`, the caller has the store to itself.
pub fn unwire<'a>(
    dirs: &Dirs,
    projects: impl Iterator<Item = &'a Generations>,
    dry_run: bool,
) -> Result<OrphanedFiles> {
    let (orphans, living): (Vec<_>, Vec<_>) = projects.partition(|it| it.is_orphaned());
    let mut files = OrphanedFiles::default();
    if orphans.is_empty() {
        return Ok(files);
    }
    // A manifest that was renamed and applied again has taken its files along.
    let living = living.into_iter().filter_map(|generations| recorded(generations, dirs));
    let in_use: BTreeSet<_> = living.flat_map(|(_, paths)| paths).collect();
    for (project, paths) in orphans.into_iter().filter_map(|it| recorded(it, dirs)) {
        let Ok(mut observed) = wiring::observe(&project, dirs, &Wiring::default()) else {
            let own = paths.difference(&in_use);
            files.left.extend(own.map(|path| (path.display().to_string(), WhyLeft::Blocked)));
            continue;
        };
        observed.files.retain(|found| !in_use.contains(&project.root.join(&found.path)));
        files.remove(&project, dirs, observed, dry_run)?;
    }
    Ok(files)
}

/// A switch of branch, a move and a disk that is not mounted take a manifest away too, but with its
/// lock. In a Git checkout even the lock proves nothing, since it need not be committed.
fn is_surely_deleted(project: &Project) -> bool {
    let lock = project.lock();
    // `reach.yaml` and `reach.yml` have the same lock.
    let took_the_lock = |name: &&str| {
        let other = project.root.join(name);
        other.exists() && other.with_extension("lock") == lock
    };
    lock.exists()
        && !MANIFEST_NAMES.iter().any(took_the_lock)
        && worktree::checkout_around(&project.root).is_none()
}

/// A project, and the full paths of the agent files that it owns.
fn recorded(generations: &Generations, dirs: &Dirs) -> Option<(Project, BTreeSet<PathBuf>)> {
    let mut project = Project::recorded(&generations.manifest()?, Scope::Project)?;
    let record = wiring::read_record(&project, dirs).ok()?;
    if record.files.iter().any(|owned| owned.path.is_absolute()) {
        project.scope = Scope::Global;
    }
    let paths = record.files.iter().map(|owned| project.root.join(&owned.path)).collect();
    Some((project, paths))
}

impl OrphanedFiles {
    fn remove(
        &mut self,
        project: &Project,
        dirs: &Dirs,
        mut observed: ObservedWiring,
        dry_run: bool,
    ) -> Result<()> {
        let nothing = Wiring::default();
        let full = |found: &FoundFile| project.root.join(&found.path).display().to_string();
        let (mut paths, is_deleted) = (BTreeSet::new(), is_surely_deleted(project));
        for found in std::mem::take(&mut observed.files) {
            let alone = ObservedWiring {
                owner: observed.owner.clone(),
                record: WiringRecord::default(),
                paths: observed.paths.clone(),
                files: vec![found.clone()],
            };
            match nothing.changes(&alone) {
                Ok(changes) if changes.steps.is_empty() => {}
                _ if !is_deleted => {
                    self.left.insert(full(&found), WhyLeft::ManifestMayReturn);
                }
                Ok(changes) if changes.conflicts.is_empty() => {
                    paths.insert(full(&found));
                    observed.files.push(found);
                }
                _ => {
                    self.left.insert(full(&found), WhyLeft::Edited);
                }
            }
        }
        let writes = is_deleted && !dry_run;
        if writes && wiring::write(project, dirs, &nothing.changes(&observed)?).is_err() {
            // The record still has what could not be removed.
            for owned in wiring::read_record(project, dirs)?.files {
                let path = paths.take(&project.root.join(owned.path).display().to_string());
                self.left.extend(path.map(|path| (path, WhyLeft::Blocked)));
            }
        }
        self.removed.extend(paths);
        Ok(())
    }
}
