//! Carrying out a plan, in an order that leaves the old tools working until the new ones do:
//! resolve in memory; build and probe; write the lock; switch one link; write the agent files; prune.

use std::collections::BTreeSet;
use std::path::Path;

use super::event::Reporter;
use super::{bytecode, file_locks, scheduler};
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::generation::Generation;
use crate::model::plan::{LauncherWork, LockWork};
use crate::model::{codes, sandbox};
use crate::state::dirs::Dirs;
use crate::state::generations::{self, Generations};
use crate::state::packs::GitPacks;
use crate::state::planned::Planned;
use crate::state::project::Project;
use crate::state::project_files::ProjectFiles;
use crate::state::store::Depth;
use crate::state::wiring::stored_reach;
use crate::state::{lockfile, wiring};
use crate::system;
use crate::system::fs::{self, Access};

#[derive(Debug, Clone, Copy)]
pub struct ApplyOptions {
    /// Refuse a lock that does not match the manifest.
    pub locked: bool,
    pub offline: bool,
    /// Replace agent files that someone else wrote.
    pub force: bool,
    pub depth: Depth,
}

/// Carries out what `make_plan` gives, which is asked again once no other reach can interfere.
/// Returns the plan with every version filled in, and the generation in force.
pub fn apply(
    project: &Project,
    git: &dyn GitPacks,
    options: ApplyOptions,
    report: Reporter<'_>,
    make_plan: impl Fn(ProjectFiles) -> Result<Planned>,
) -> Result<(Planned, Generation)> {
    let first = make_plan(ProjectFiles::read_with(project, git)?)?;
    if first.plan.is_empty()
        && let Some(current) = first.current.clone()
    {
        return Ok((first, current));
    }
    let dirs = Dirs::find()?;
    let _locks = file_locks::project(project, &dirs, Access::Shared, report)?;
    let mut planned = make_plan(first.sources.read_again(project, git)?)?;
    let generation = execute(project, &dirs, &mut planned, options, report)?;
    Ok((planned, generation))
}

/// Refuses a plan that `options` or this machine do not allow.
pub fn admit(project: &Project, planned: &Planned, options: ApplyOptions) -> Result<()> {
    let (manifest, profile) = (&planned.sources.manifest, planned.chosen.profile);
    if manifest.has_sandbox(profile)
        && let Err(reason) = system::sandbox::check()
    {
        return Err(sandbox::unsupported(manifest, profile, &reason.to_string()).into());
    }
    let stale = &planned.sources.stale;
    if options.locked && !stale.is_empty() {
        let reasons: Vec<_> = stale.iter().map(ToString::to_string).collect();
        let message = format!(
            "{} does not match the manifest, and `--locked` forbids changing it",
            project.shown_lock().display()
        );
        let help = format!(
            "run `{}` and commit the lock; `platforms` in the manifest makes one lock cover several",
            project.command("lock")
        );
        return Err(Diagnostic::new(&codes::LOCK_STALE, message, help)
            .in_file(&project.shown_lock())
            .detail(reasons.join("\n"))
            .into());
    }
    if options.force {
        Ok(())
    } else {
        Failure::unless_empty(planned.plan.wiring.conflicts.clone())
    }
}

fn execute(
    project: &Project,
    dirs: &Dirs,
    planned: &mut Planned,
    ApplyOptions { offline, depth, .. }: ApplyOptions,
    report: Reporter<'_>,
) -> Result<Generation> {
    let Planned { sources, goal, current, disk, plan, .. } = planned;
    if plan.installs() {
        tracing::debug!(to_build = ?plan.to_build, "installing");
        let (found, upgrade) = (&disk.environments, &BTreeSet::new());
        let options =
            scheduler::RunOptions { dirs, sources, found, upgrade, offline, depth, report };
        let launcher = plan.launcher == LauncherWork::Copy;
        let built = scheduler::install(options, &plan.to_build, launcher)?;
        for tool in built.tools {
            plan.add_built(goal, current.as_ref(), disk, tool);
        }
        if let Some(environment) = built.launcher {
            plan.launcher = LauncherWork::Cached(environment);
        }
        if let LockWork::Write(_) = plan.lock {
            goal.lock = LockWork::Keep(lockfile::write(project, &built.lock)?);
        }
    }

    let generations = Generations::of(project, dirs);
    let generation = plan.generation(goal, generations.pointer().join("bin"));
    let changed = plan.difference.tools.keys().filter_map(|name| generation.tools.get(name));
    bytecode::compile_confined(changed)?;
    let kept = generations.kept();
    if plan.new_generation {
        let supersedes = current.is_some() && plan.difference.keeps_history();
        let previous = kept.get(usize::from(!supersedes)).copied();
        let reach = match &plan.launcher {
            LauncherWork::Cached(environment) => Some(environment.program()),
            LauncherWork::Unneeded | LauncherWork::Copy => None,
        };
        let number = generations.create(project, &generation, reach, previous)?;
        if let Some(reach) = reach.filter(|_| generation.wiring.pins_reach()) {
            stored_reach::replace(&stored_reach::path(project, dirs), reach)?;
        }
        share_wiring_record(project, dirs, &generations.path(number));
        tracing::debug!(number, previous, "switching to a new generation");
        generations.switch(number)?;
    }
    wiring::write(project, dirs, &plan.wiring)?;

    // The generation that was just left stays, for a launcher that is starting from it now.
    let just_left = kept.first().map(|&number| generations.path(number));
    for spare in generations.spare()?.iter().filter(|&spare| Some(spare) != just_left.as_ref()) {
        // The apply has succeeded, and `gc` reports what can't be removed.
        let removed = fs::remove_all(spare);
        tracing::debug!(?spare, ?removed, "pruned a generation");
    }
    Ok(generation)
}

/// Lets whoever may read the generation in `folder` read the record of agent files too. The first
/// release made that private, and a file that is replaced keeps its mode.
fn share_wiring_record(project: &Project, dirs: &Dirs, folder: &Path) {
    let record = wiring::record_path(project, dirs);
    let generation = folder.join(generations::FILE_NAME).metadata();
    let shared = generation.and_then(|it| std::fs::set_permissions(&record, it.permissions()));
    // Only another user's `plan` and `doctor` depend on it, so it stops no apply.
    if let Err(error) = fs::absent_ok(shared) {
        tracing::debug!(%error, ?record, "kept its mode");
    }
}
