//! The quick way to "nothing to do", for the `plan` and `apply` that run in every job and shell.
//!
//! When the manifest's bytes, the lock's and reach's build are those of the current generation,
//! parsing them would only say again what it records. The disk is looked at as closely as ever,
//! and any doubt is left to the planner, which can explain it.

use super::applied::Applied;
use super::dirs::Dirs;
use super::generations::Generations;
use super::project::Project;
use super::settings::Settings;
use super::store::{self, Depth, Store};
use super::wiring;
use crate::model::BUILD;
use crate::model::generation::Generation;
use crate::model::profile::{Choice, Chosen, Origin};
use crate::model::recipe::Key;

/// The current generation and why its profile is the one, if a plan would have no steps.
pub fn find(project: &Project, choice: Option<&Choice>) -> Option<(Chosen, Generation)> {
    let dirs = Dirs::find().ok()?;
    let applied = Applied::open(project, choice).ok()?;
    let generation = &applied.generation;
    let same = generation.inputs.build == BUILD
        && (choice.is_some() || !generation.inputs.needs_choice)
        && (generation.scope, &generation.config_dir) == (project.scope, &dirs.config)
        && !applied.is_outdated(project);
    if !same || !generation.tools.values().all(|installed| store::is_sound(&installed.prefix)) {
        return None;
    }

    let launcher = Store::new(&dirs).find(&Key::launcher(), None, Depth::Glance).ok()?;
    let reach = launcher.ready().and_then(|environment| environment.commands.values().next());
    let folder = Generations::of(project, &dirs).current();
    let sound = (reach.is_some() || generation.tools.is_empty())
        && Generations::broken_launchers(
            &folder,
            generation,
            reach.map(AsRef::as_ref),
            Depth::Glance,
        )
        .is_empty()
        && Settings::load(&dirs).is_ok();
    let observed = wiring::observe(project, &dirs, &generation.wiring).ok()?;
    let wired = generation.wiring.changes(&observed).ok()?.is_empty();

    let origin = choice.map_or(Origin::Manifest, |choice| choice.origin);
    (sound && wired).then_some((Chosen { profile: generation.profile, origin }, applied.generation))
}
