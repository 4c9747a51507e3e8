//! Returning to the previous generation. It needs no network, and reads neither manifest nor lock.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::event::Reporter;
use super::file_locks;
use crate::model::catalog::Catalog;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::generation::{Generation, Installed};
use crate::model::plan::{Difference, PlanStep};
use crate::model::recipe::{Environment, EnvironmentState, RecipeKey};
use crate::state::applied::{self, Applied};
use crate::state::dirs::Dirs;
use crate::state::generations::{self, Generations};
use crate::state::project::Project;
use crate::state::store::{self, Depth, Store};
use crate::state::wiring;
use crate::system::fs::{self, Access};

pub struct RolledBack {
    pub steps: Vec<PlanStep>,
    pub generation: Generation,
}

/// With `force`, agent files that someone else edited are replaced.
pub fn rollback(project: &Project, force: bool, report: Reporter<'_>) -> Result<RolledBack> {
    let dirs = Dirs::find()?;
    let generations = Generations::of(project, &dirs);
    if generations.kept().is_empty() && Applied::own(project)?.is_none() {
        return Err(applied::not_applied(project));
    }
    let _locks = file_locks::project(project, &dirs, Access::Shared, report)?;
    let none = || {
        let message = "there is no earlier generation to return to";
        Diagnostic::new(&codes::NO_PREVIOUS, message, by_hand(project))
    };
    let kept = generations.kept();
    let number = kept.get(1).copied().ok_or_else(none)?;
    let folder = generations.path(number);
    let recorded = generations::read_if_whole(&folder)?;
    let recorded = recorded.ok_or_else(|| damaged(project, "its record can't be read"))?;
    require_ranges(project, &recorded)?;
    let generation = mended(project, &recorded)?;

    let launcher = RecipeKey::launcher_of(&generation.inputs.build);
    let launcher = Store::new(&dirs).find(&launcher, None, Depth::Metadata)?;
    let reach = launcher.ready().map(Environment::program);
    let broken = Generations::broken_launchers(&folder, &generation, reach, Depth::Metadata);
    let is_anew = generation != recorded || !broken.is_empty();
    if reach.is_none()
        && (is_anew || launcher != EnvironmentState::Missing)
        && has_launchers(&generation)
    {
        return Err(damaged(project, "its launchers are missing or altered"));
    }
    let changes =
        generation.wiring.changes(&wiring::observe(project, &dirs, &generation.wiring)?)?;
    if !force {
        Failure::unless_empty(changes.conflicts.clone())?;
    }

    tracing::debug!(number, is_anew, "rolling back");
    let current = generations::read_if_whole(&generations.current())?;
    let number = if is_anew {
        generations.create(project, &generation, reach, kept.get(2).copied())?
    } else {
        number
    };
    // The mark only words a note, so a full disk must not stand in the way of going back.
    let marked = applied::mark_rolled_back(&generations.path(number));
    tracing::debug!(is_marked = marked.is_ok(), "switching back");
    generations.switch(number)?;
    wiring::write(project, &dirs, &changes)?;
    let steps = Difference::between(current.as_ref(), Some(&generation)).steps(&changes);
    Ok(RolledBack { steps, generation })
}

/// Refuses a catalog channel's tool that an earlier reach installed, and this one rules out.
fn require_ranges(project: &Project, generation: &Generation) -> Result<()> {
    let channels = generation.channels.values().filter(|channel| !channel.custom);
    let backends = channels.flat_map(|channel| channel.backends.values());
    for name in backends.flat_map(|backend| &backend.tools) {
        if let Some(Installed { version, .. }) = generation.tools.get(name)
            && let Some(tool) = Catalog::builtin().tools.get(name)
            && let Some(range) = tool.range_excluding(version)
        {
            let message =
                format!("the previous generation has {name} {version}, outside `{range}`");
            let apply = project.command("apply");
            let help = format!("pin a release in that range with `versions`, then run `{apply}`");
            return Err(Diagnostic::new(&codes::VERSION_OUT_OF_RANGE, message, help).into());
        }
    }
    Ok(())
}

/// `recorded`, on the newest copy of each of its environments. A repair since then has built the
/// next serial, and going back must not bring the damage back.
fn mended(project: &Project, recorded: &Generation) -> Result<Generation> {
    let mut environments = BTreeMap::new();
    for (name, installed) in &recorded.tools {
        let environment = match newest(&installed.prefix)? {
            EnvironmentState::Ready(environment) => environment,
            EnvironmentState::Damaged(why) => {
                return Err(damaged(project, &format!("in {name}, {why}")));
            }
            EnvironmentState::Missing => return Err(damaged(project, &format!("{name} is gone"))),
        };
        environments.insert(name, environment);
    }
    let is_among = |prefix: &PathBuf| environments.values().any(|each| each.prefix == *prefix);
    let mut generation = recorded.clone();
    for ((name, installed), environment) in generation.tools.iter_mut().zip(environments.values()) {
        if !environment.runtime.iter().all(is_among) {
            return Err(damaged(project, &format!("the runtime of {name} was damaged")));
        }
        installed.prefix.clone_from(&environment.prefix);
        installed.interpreter.clone_from(&environment.interpreter);
        installed.commands.clone_from(&environment.commands);
    }
    Ok(generation)
}

/// The last complete environment with the same key as the one at `prefix`.
fn newest(prefix: &Path) -> Result<EnvironmentState> {
    let Some(folder) = prefix.parent() else { return Ok(EnvironmentState::Missing) };
    let serials = fs::list_numbered(folder).io_context("list", folder)?;
    let mut all = serials.iter().map(|serial| store::at(&folder.join(serial.to_string())));
    all.find(|found| !matches!(found, Ok(EnvironmentState::Missing)))
        .unwrap_or(Ok(EnvironmentState::Missing))
}

fn has_launchers(generation: &Generation) -> bool {
    generation.commands().next().is_some()
}

fn damaged(project: &Project, why: &str) -> Failure {
    let message = format!("the previous generation would not work: {why}");
    Diagnostic::new(&codes::STATE_DAMAGED, message, by_hand(project)).into()
}

fn by_hand(project: &Project) -> String {
    let apply = project.command("apply");
    format!("restore an earlier manifest and lock from version control, then run `{apply}`")
}
