//! Making a goal, looking at the disk, and planning from the two. It writes nothing.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::applied::{Applied, require_profile};
use super::dirs::Dirs;
use super::generations::{self, Generations};
use super::project::Project;
use super::project_files::ProjectFiles;
use super::store::{Depth, Store};
use super::wiring::{self, stored_reach};
use crate::model::desired::{Desired, Wanted};
use crate::model::diagnostic::Result;
use crate::model::generation::{Generation, PackInput};
use crate::model::names::{ChannelName, ToolName};
use crate::model::plan::{DiskState, Goal, LockWork, LockedEnvironment, Plan, ToolGoal};
use crate::model::profile::{Choice, Chosen, Origin};
use crate::model::recipe::{EnvironmentState, Recipe, RecipeKey, Recipes};
use crate::model::wiring::Wiring;
use crate::model::{BUILD, sandbox};

/// A plan, with all that it was made from.
#[derive(Debug)]
pub struct Planned {
    pub sources: ProjectFiles,
    pub chosen: Chosen,
    pub goal: Goal<'static>,
    /// The generation in force.
    pub current: Option<Generation>,
    pub disk: DiskState,
    pub plan: Plan,
}

impl Planned {
    /// For `doctor`: on the applied profile, or as `plan` chooses where none is.
    pub fn of_applied(project: &Project, choice: Option<&Choice>) -> Result<Self> {
        let sources = ProjectFiles::read(project)?;
        let chosen = sources.choose_applied(project, choice)?;
        Self::new(project, sources, chosen, Depth::Metadata)
    }

    pub fn new(
        project: &Project,
        mut sources: ProjectFiles,
        chosen: Chosen,
        depth: Depth,
    ) -> Result<Self> {
        sources.require_host()?;
        sources.requirements.set_sandbox(sources.manifest.has_sandbox(chosen.profile));
        let desired = sources.desired(chosen);
        sandbox::refuse_desktop(&sources.manifest, desired.profile, &desired.channels)?;
        let wiring = Wiring::new(&sources.manifest, &desired, project.scope)?;
        let Desired { profile, channels, mut tools, servers, secrets, .. } = desired;
        let recipes = Recipe::all(&tools, &sources.requirements, sources.lock(), sources.host);
        let dirs = Dirs::find()?;
        let current = generations::read_if_whole(&Generations::of(project, &dirs).current())?;
        drop_installers(&mut tools, &recipes, current.as_ref());
        let tools = tools.into_iter().map(|(name, wanted)| {
            let goal = ToolGoal::new(wanted, recipes.get(&name));
            (name, goal)
        });
        let packs = sources.manifest.packs.values().map(|pack| PackInput {
            sha256: pack.pin.sha256,
            folder: pack.source.folder().map(str::to_owned),
        });
        let goal = Goal {
            profile,
            scope: project.scope,
            config_dir: dirs.config.clone(),
            channels: Cow::Owned(channels),
            tools: tools.collect(),
            servers: Cow::Owned(servers),
            secrets: Cow::Owned(secrets),
            wiring: Cow::Owned(wiring),
            manifest: sources.digest,
            needs_choice: sources.manifest.profiles.len() > 1,
            packs: packs.collect(),
            lock: match &sources.lockfile {
                Some(file) if sources.stale.is_empty() => LockWork::Keep(file.digest),
                _ => LockWork::Write(sources.stale.clone()),
            },
        };
        let (disk, plan) = observe_and_plan(project, &dirs, &goal, current.as_ref(), depth)?;
        Ok(Self { sources, chosen, goal, current, disk, plan })
    }

    /// Whether an apply would add or change this one of the manifest's `tools`, or a server of it.
    pub fn is_program_pending(&self, name: &ToolName) -> bool {
        let (difference, tool) = (&self.plan.difference, &self.goal.tools[name].tool);
        let mut servers = self.goal.servers.iter().filter(|(_, server)| server.runs(tool));
        (difference.tools.contains_key(name) && self.plan.damage(name).is_none())
            || servers.any(|(server, _)| difference.servers.contains_key(server))
    }

    /// Whether an apply would add this channel, or change its backend or its tools.
    pub fn is_pending(&self, name: &ChannelName) -> bool {
        self.goal
            .channels
            .get(name)
            .is_some_and(|it| self.plan.difference.changes_channel(name, it))
    }
}

/// An installer only resolves, so it is locked but not installed. The first release did install
/// it, and that stays until its pin moves, so that upgrading reach changes no tool.
fn drop_installers(
    tools: &mut BTreeMap<ToolName, Wanted>,
    recipes: &Recipes,
    current: Option<&Generation>,
) {
    let installers = Vec::from_iter(tools.values().filter_map(|wanted| wanted.installer.clone()));
    let is_applied = |name: &ToolName| {
        let key = current.and_then(|it| RecipeKey::of(&it.tools.get(name)?.prefix));
        key.is_some_and(|key| recipes.get(name).is_some_and(|recipe| recipe.key == key))
    };
    tools.retain(|name, wanted| wanted.exposed || !installers.contains(name) || is_applied(name));
}

/// Plans without parsing, for the `plan` and `apply` that run in every job and shell.
///
/// While the manifest's bytes, the lock's, each path pack's and reach's build are those of the generation in force,
/// parsing would only say again what it records. `None` leaves it to [`Planned::new`], which can
/// also say what is wrong.
pub fn from_generation(
    project: &Project,
    choice: Option<&Choice>,
) -> Option<(Chosen, Generation, Plan)> {
    let dirs = Dirs::find().ok()?;
    let applied = Applied::own(project).ok()??;
    require_profile(project, applied.generation.profile, choice).ok()?;
    let Generation { profile, scope, inputs, .. } = &applied.generation;
    let has_same_inputs = inputs.build == BUILD
        && (choice.is_some() || !inputs.needs_choice)
        && *scope == project.scope
        && !applied.is_outdated(project);
    tracing::debug!(has_same_inputs, "compared the manifest and lock with the generation in force");
    if !has_same_inputs {
        return None;
    }
    let mut tools = BTreeMap::new();
    for (name, installed) in &applied.generation.tools {
        let locked = Some(LockedEnvironment {
            version: installed.version.clone(),
            key: RecipeKey::of(&installed.prefix)?,
        });
        let tool = Cow::Borrowed(&installed.tool);
        tools
            .insert(name.clone(), ToolGoal { tool, exposed: installed.exposed, pin: None, locked });
    }
    let goal = Goal {
        profile: *profile,
        scope: *scope,
        config_dir: dirs.config.clone(),
        channels: Cow::Borrowed(&applied.generation.channels),
        tools,
        servers: Cow::Borrowed(&applied.generation.servers),
        secrets: Cow::Borrowed(&applied.generation.secrets),
        wiring: Cow::Borrowed(&applied.generation.wiring),
        manifest: inputs.manifest,
        needs_choice: inputs.needs_choice,
        packs: inputs.packs.clone(),
        lock: LockWork::Keep(inputs.lock),
    };
    let current = Some(&applied.generation);
    let (_, plan) = observe_and_plan(project, &dirs, &goal, current, Depth::Metadata).ok()?;
    let origin = choice.map_or(Origin::Manifest, |choice| choice.origin);
    Some((Chosen { profile: *profile, origin }, applied.generation, plan))
}

fn observe_and_plan(
    project: &Project,
    dirs: &Dirs,
    goal: &Goal<'_>,
    current: Option<&Generation>,
    depth: Depth,
) -> Result<(DiskState, Plan)> {
    let store = Store::new(dirs);
    let locked = goal.tools.values().filter_map(|wanted| wanted.locked.as_ref());
    let mut environments = store.find_all(locked.map(|it| &it.key), depth)?;
    let launcher = store.find(&RecipeKey::launcher(), None, depth)?;
    let folder = Generations::of(project, dirs).pointer();
    let broken_launchers = match (current, &launcher) {
        (None, _) => BTreeSet::new(),
        (Some(current), _) if current.inputs.build != BUILD => {
            Generations::broken_launchers(&folder, current, None, depth)
        }
        // The launchers are the same file as the store's copy.
        (Some(current), EnvironmentState::Damaged(_)) => {
            current.commands().map(|(command, ..)| command.clone()).collect()
        }
        (Some(current), _) => {
            let reach = launcher.ready().and_then(|it| it.commands.values().next());
            Generations::broken_launchers(&folder, current, reach.map(AsRef::as_ref), depth)
        }
    };
    let lacks_stored_reach = goal.wiring.pins_reach()
        && !launcher.ready().is_some_and(|it| {
            stored_reach::is_sound(&stored_reach::path(project, dirs), it.program())
        });
    environments.insert(RecipeKey::launcher(), launcher);
    let disk = DiskState { environments, broken_launchers, lacks_stored_reach };
    let changes = goal.wiring.changes(&wiring::observe(project, dirs, &goal.wiring)?)?;
    let plan = Plan::new(goal, current, &disk, changes);
    Ok((disk, plan))
}
