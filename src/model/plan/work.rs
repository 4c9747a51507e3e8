//! The work between the disk and a goal. The executor does this, and nothing else.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::difference::{ChangeReason, Difference, tool_change};
use super::goal::{DiskState, Goal, LockWork, LockedEnvironment, ToolGoal};
use crate::model::generation::Generation;
use crate::model::names::ToolName;
use crate::model::recipe::{Environment, EnvironmentState, Recipe, RecipeKey};
use crate::model::wiring::Changes;

#[derive(Debug)]
pub struct Plan {
    /// Whether to resolve and write the lock.
    pub lock: LockWork,
    /// The tools whose environment the store holds whole.
    pub cached: BTreeMap<ToolName, Environment>,
    /// The tools whose environment is missing or damaged, or is unknown until they are locked.
    pub to_build: Vec<ToolName>,
    /// The store's copy of reach, which launchers are links to.
    pub launcher: LauncherWork,
    /// Whether to write a generation with its launchers, and put it in force.
    pub new_generation: bool,
    /// The edits to agent files.
    pub wiring: Changes,
    /// What all this comes to, against the generation in force.
    pub difference: Difference,
}

#[derive(Debug, PartialEq)]
pub enum LauncherWork {
    /// There are no tools, and no user-level entries.
    Unneeded,
    Cached(Environment),
    Copy,
}

impl Plan {
    pub fn new(
        goal: &Goal<'_>,
        current: Option<&Generation>,
        disk: &DiskState,
        wiring: Changes,
    ) -> Self {
        let difference = Difference::new(goal, current, disk);
        let (mut cached, mut to_build) = (BTreeMap::new(), Vec::new());
        for (name, wanted) in &goal.tools {
            let ready = wanted.locked.as_ref().and_then(|locked| disk.found(&locked.key).ready());
            let change = difference.tools.get(name);
            tracing::debug!(tool = %name, cached = ready.is_some(), ?change, "planned a tool");
            match ready {
                Some(environment) => drop(cached.insert(name.clone(), environment.clone())),
                None => to_build.push(name.clone()),
            }
        }
        let launcher = match disk.found(&RecipeKey::launcher()).ready() {
            _ if goal.tools.is_empty() && !goal.wiring.pins_reach() => LauncherWork::Unneeded,
            Some(environment) => LauncherWork::Cached(environment.clone()),
            None => LauncherWork::Copy,
        };
        // Launchers look for secrets where the generation says, so it follows a config folder that moves.
        let is_recorded = current.is_some_and(|current| {
            goal.lock.digest().is_some_and(|lock| current.inputs == goal.inputs(lock))
                && (current.scope, &current.config_dir) == (goal.scope, &goal.config_dir)
        });
        let new_generation = !is_recorded
            || difference.keeps_history()
            || !difference.tools.is_empty()
            || disk.lacks_stored_reach;
        tracing::debug!(
            lock = ?goal.lock,
            copy_launcher = launcher == LauncherWork::Copy,
            new_generation,
            agent_files = wiring.steps.len(),
            "planned"
        );
        let lock = goal.lock.clone();
        Self { lock, cached, to_build, launcher, new_generation, wiring, difference }
    }

    /// Whether anything is to be resolved, or added to the store.
    pub fn installs(&self) -> bool {
        matches!(self.lock, LockWork::Write(_))
            || !self.to_build.is_empty()
            || self.launcher == LauncherWork::Copy
    }

    pub fn is_empty(&self) -> bool {
        !self.installs() && !self.new_generation && self.wiring.is_empty()
    }

    /// Takes in one of [`Self::to_build`]. Only here is it known what an unlocked tool changes.
    pub fn add_built(
        &mut self,
        goal: &mut Goal<'_>,
        current: Option<&Generation>,
        disk: &DiskState,
        (recipe, environment): (Recipe, Environment),
    ) {
        let name = recipe.name.clone();
        if let Some(wanted) = goal.tools.get_mut(&name).filter(|wanted| wanted.locked.is_none()) {
            wanted.locked = Some(LockedEnvironment::of(&recipe));
            let installed = current.and_then(|current| current.tools.get(&name));
            let found = EnvironmentState::Ready(environment.clone());
            match tool_change(wanted, installed, &found, &disk.broken_launchers) {
                Some(change) => self.difference.tools.insert(name.clone(), change),
                None => self.difference.tools.remove(&name),
            };
        }
        self.cached.insert(name, environment);
    }

    /// The generation to write, once every tool is built and the lock is written.
    pub fn generation(&self, goal: &Goal<'_>, bin: PathBuf) -> Generation {
        let lock = goal.lock.digest().expect("the lock was kept or has been written");
        let installed = |(name, wanted): (&ToolName, &ToolGoal<'_>)| {
            let built = wanted.locked.as_ref().zip(self.cached.get(name));
            let (locked, environment) = built.expect("each tool was cached or has been built");
            let tool = wanted.tool.clone().into_owned();
            (name.clone(), environment.installed(tool, &locked.version, wanted.exposed))
        };
        Generation {
            profile: goal.profile,
            scope: goal.scope,
            config_dir: goal.config_dir.clone(),
            bin,
            channels: goal.channels.clone().into_owned(),
            tools: goal.tools.iter().map(installed).collect(),
            servers: goal.servers.clone().into_owned(),
            secrets: goal.secrets.clone().into_owned(),
            wiring: goal.wiring.clone().into_owned(),
            inputs: goal.inputs(lock),
        }
    }

    /// Why a tool that was applied can't be relied on: a missing launcher, command or runtime.
    pub fn damage(&self, tool: &ToolName) -> Option<&str> {
        match &self.difference.tools.get(tool)?.reason {
            Some(ChangeReason::Damage(why)) => Some(why),
            _ => None,
        }
    }
}
