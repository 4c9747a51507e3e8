//! Removing what one manifest installed and wired. The manifest, the lock and secrets stay.

use super::event::Reporter;
use super::file_locks;
use super::gc::{Garbage, StoreUsage};
use crate::model::diagnostic::{Failure, Result};
use crate::model::plan::{Difference, PlanStep};
use crate::model::wiring::{Changes, Wiring};
use crate::state::dirs::Dirs;
use crate::state::generations::{self, Generations};
use crate::state::project::Project;
use crate::state::wiring;
use crate::system::fs::Access;

pub struct UninstallOptions {
    pub dry_run: bool,
    /// Remove agent files even if someone edited them.
    pub force: bool,
    /// Leave every agent file as it is, as in a clone where they are committed.
    pub keep_agent_files: bool,
}

pub struct Uninstalled {
    pub steps: Vec<PlanStep>,
    /// The generations, and the environments that no other project uses.
    pub garbage: Garbage,
}

pub fn uninstall(
    project: &Project,
    options: &UninstallOptions,
    report: Reporter<'_>,
) -> Result<Uninstalled> {
    let dirs = Dirs::find()?;
    let generations = Generations::of(project, &dirs);
    let held = (!options.dry_run && generations.folder.exists())
        .then(|| file_locks::project(project, &dirs, Access::Exclusive, report))
        .transpose()?;
    // Asked again, since the wait may have been for another uninstall.
    if !generations.folder.exists() || (!options.dry_run && held.is_none()) {
        return Ok(Uninstalled { steps: Vec::new(), garbage: Garbage::default() });
    }
    let nothing = Wiring::default();
    let changes = if options.keep_agent_files {
        Changes::default()
    } else {
        nothing.changes(&wiring::observe(project, &dirs, &nothing)?)?
    };
    if !options.force {
        Failure::unless_empty(changes.conflicts.clone())?;
    }
    let current = generations::read_if_whole(&generations.current())?;
    let steps = Difference::between(current.as_ref(), None).steps(&changes);
    let garbage = StoreUsage::read(&dirs)?.only_of(&generations)?;
    if !options.dry_run {
        // A file that can't be removed stops here, with the record that says whose it is intact.
        wiring::write(project, &dirs, &changes)?;
        generations.retire()?;
        garbage.remove()?;
    }
    Ok(Uninstalled { steps, garbage })
}
