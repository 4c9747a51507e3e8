//! Removing what one manifest installed and wired. The manifest, the lock and secrets stay.

use super::event::Report;
use super::gc::{Garbage, Usage};
use super::locks;
use crate::model::diagnostic::{Failure, Result};
use crate::model::plan::{self, Step};
use crate::model::wiring::Wiring;
use crate::state::dirs::Dirs;
use crate::state::generations::{self, Generations};
use crate::state::project::Project;
use crate::state::wiring;
use crate::system::fs::Access;

pub struct Options {
    pub dry_run: bool,
    /// Remove agent files even if someone edited them.
    pub force: bool,
}

pub struct Outcome {
    pub steps: Vec<Step>,
    /// The generations, and the environments that no other project uses.
    pub garbage: Garbage,
}

pub fn uninstall(project: &Project, options: &Options, report: Report<'_>) -> Result<Outcome> {
    let dirs = Dirs::find()?;
    let generations = Generations::of(project, &dirs);
    let held = (!options.dry_run && generations.folder.exists())
        .then(|| locks::project(project, &dirs, Access::Exclusive, report))
        .transpose()?;
    // Asked again, since the wait may have been for another uninstall.
    if !generations.folder.exists() || (!options.dry_run && held.is_none()) {
        return Ok(Outcome { steps: Vec::new(), garbage: Garbage::default() });
    }
    let nothing = Wiring::default();
    let changes = nothing.changes(&wiring::observe(project, &dirs, &nothing)?)?;
    if !options.force {
        Failure::unless_empty(changes.conflicts.clone())?;
    }
    let current = generations::read_if_whole(&generations.current())?;
    let steps = plan::transition(current.as_ref(), None, &changes);
    let garbage = Usage::survey(&dirs)?.only_of(&generations)?;
    if !options.dry_run {
        // A file that can't be removed stops here, with the record that says whose it is intact.
        wiring::write(project, &dirs, &changes)?;
        generations.retire()?;
        garbage.remove()?;
    }
    Ok(Outcome { steps, garbage })
}
