//! The agent files of projects whose manifest has been deleted.
//!
//! `gc` is about to forget whose they are. It removes those that are as reach wrote them, and names
//! the rest.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;

use crate::model::diagnostic::Result;
use crate::model::scope::Scope;
use crate::model::wiring::{FoundFile, ObservedWiring, Wiring, WiringRecord};
use crate::state::dirs::Dirs;
use crate::state::generations::Generations;
use crate::state::project::Project;
use crate::state::wiring;

/// Full paths. Of a host's file, only reach's entries are meant.
#[derive(Debug, Default, Serialize)]
pub struct OrphanedFiles {
    pub removed: BTreeSet<String>,
    /// Someone edited these, or they can't be changed.
    pub left: BTreeSet<String>,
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
            files.left.extend(paths.difference(&in_use).map(|path| path.display().to_string()));
            continue;
        };
        observed.files.retain(|found| !in_use.contains(&project.root.join(&found.path)));
        files.remove(&project, dirs, observed, dry_run)?;
    }
    Ok(files)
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
        let mut paths = BTreeSet::new();
        for found in std::mem::take(&mut observed.files) {
            let alone = ObservedWiring {
                owner: observed.owner.clone(),
                record: WiringRecord::default(),
                paths: observed.paths.clone(),
                files: vec![found.clone()],
            };
            match nothing.changes(&alone) {
                Ok(changes) if changes.steps.is_empty() => {}
                Ok(changes) if changes.conflicts.is_empty() => {
                    paths.insert(full(&found));
                    observed.files.push(found);
                }
                _ => drop(self.left.insert(full(&found))),
            }
        }
        if !dry_run && wiring::write(project, dirs, &nothing.changes(&observed)?).is_err() {
            // The record still has what could not be removed.
            for owned in wiring::read_record(project, dirs)?.files {
                self.left.extend(paths.take(&project.root.join(owned.path).display().to_string()));
            }
        }
        self.removed.extend(paths);
        Ok(())
    }
}
