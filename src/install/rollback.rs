//! Returning to the previous generation. It needs no network, and reads neither manifest nor lock.

use super::event::Report;
use super::locks;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::generation::Generation;
use crate::model::plan::{self, Step};
use crate::state::applied::Applied;
use crate::state::dirs::Dirs;
use crate::state::generations::{self, Generations};
use crate::state::project::Project;
use crate::state::store::{self, Depth};
use crate::state::wiring;
use crate::system::fs::Access;

pub struct Outcome {
    pub steps: Vec<Step>,
    pub generation: Generation,
}

/// With `force`, agent files that someone else edited are replaced.
pub fn rollback(project: &Project, force: bool, report: Report<'_>) -> Result<Outcome> {
    let dirs = Dirs::find()?;
    let generations = Generations::of(project, &dirs);
    if generations.kept().is_empty() {
        Applied::open(project, None)?;
    }
    let _locks = locks::project(project, &dirs, Access::Shared, report)?;
    let apply = project.command("apply");
    let none = || {
        let help = format!(
            "restore an earlier manifest and lock from version control, then run `{apply}`"
        );
        Diagnostic::new(&codes::NO_PREVIOUS, "there is no earlier generation to return to", help)
    };
    let number = generations.kept().get(1).copied().ok_or_else(none)?;
    let folder = generations.path(number);
    let generation = generations::read(&folder)?.ok_or_else(none)?;

    let damaged = |what: String| {
        let help =
            format!("restore its manifest and lock from version control, then run `{apply}`");
        Err(Diagnostic::new(
            &codes::STATE_DAMAGED,
            format!("the previous generation would not work: {what}"),
            help,
        )
        .into())
    };
    for (name, installed) in &generation.tools {
        if let Some(damage) = store::damage_at(&installed.prefix)? {
            return damaged(format!("in {name}, {damage}"));
        }
    }
    if let Some(command) =
        Generations::broken_launchers(&folder, &generation, None, Depth::Glance).first()
    {
        return damaged(format!("the launcher of `{command}` is missing"));
    }
    let changes =
        generation.wiring.changes(&wiring::observe(project, &dirs, &generation.wiring)?)?;
    if !force {
        Failure::unless_empty(changes.conflicts.clone())?;
    }

    let current = generations::read_if_whole(&generations.current())?;
    generations.switch(number)?;
    wiring::write(project, &dirs, &changes)?;
    Ok(Outcome {
        steps: plan::transition(current.as_ref(), Some(&generation), &changes),
        generation,
    })
}
