//! How what is to be differs from the generation in force.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::goal::{DiskState, Goal, ToolGoal};
use crate::model::BUILD;
use crate::model::catalog::server::ServerSpec;
use crate::model::catalog::tool::Tool;
use crate::model::change::{ChangeKind, FallbackChange};
use crate::model::desired::Selected;
use crate::model::generation::{Generation, Installed};
use crate::model::names::{ChannelName, CommandName, ServerName, ToolName};
use crate::model::profile::Profile;
use crate::model::recipe::{EnvironmentState, RecipeKey};

#[derive(Debug, Default)]
pub struct Difference {
    pub profile: Option<Transition>,
    pub channels: BTreeMap<ChannelName, Transition>,
    pub tools: BTreeMap<ToolName, Transition>,
    pub servers: BTreeMap<ServerName, Transition>,
    /// Whether the launchers were made by another build of reach.
    pub launchers: bool,
    /// Whether the copy of reach that user-level entries start is to be replaced.
    pub stored_reach: bool,
    /// Whether the agents are to be told something else.
    pub wiring: bool,
}

/// A version, a backend or a profile, before and after.
#[derive(Debug)]
pub struct Transition {
    pub from: Option<String>,
    pub to: Option<String>,
    pub fallbacks: FallbackChange,
    /// Why it is a change, where the two ends don't say.
    pub reason: Option<ChangeReason>,
}

#[derive(Debug, PartialEq)]
pub enum ChangeReason {
    Unlocked,
    Dependencies,
    Definition,
    /// Whether it is to be confined, where it was not before or the other way round.
    Sandbox(bool),
    /// What is wrong with it on disk.
    Damage(String),
}

impl Transition {
    fn new(from: Option<&str>, to: Option<&str>, reason: Option<ChangeReason>) -> Self {
        let (from, to) = (from.map(str::to_owned), to.map(str::to_owned));
        Self { from, to, fallbacks: FallbackChange::default(), reason }
    }

    pub fn kind(&self) -> ChangeKind {
        match (&self.from, &self.to, &self.reason) {
            (.., Some(ChangeReason::Damage(_))) => ChangeKind::Repair,
            (None, ..) => ChangeKind::Add,
            (_, None, None) => ChangeKind::Remove,
            _ => ChangeKind::Change,
        }
    }

    fn is_repair(&self) -> bool {
        self.kind() == ChangeKind::Repair
    }
}

impl Difference {
    pub(super) fn new(goal: &Goal<'_>, current: Option<&Generation>, disk: &DiskState) -> Self {
        let mut tools = removed_tools(current, |name| goal.tools.contains_key(name));
        for (name, wanted) in &goal.tools {
            let installed = current.and_then(|current| current.tools.get(name));
            let found =
                wanted.locked.as_ref().map_or(&EnvironmentState::Missing, |it| disk.found(&it.key));
            if let Some(change) = tool_change(wanted, installed, found, &disk.broken_launchers) {
                tools.insert(name.clone(), change);
            }
        }
        // At a first apply the channels say enough, unless there are none.
        let names_profile = current.is_some() || goal.channels.is_empty();
        Self {
            profile: profile_change(current, goal.profile).filter(|_| names_profile),
            channels: channel_changes(current, &goal.channels),
            tools,
            servers: server_changes(current, &goal.servers),
            launchers: current
                .is_some_and(|it| it.inputs.build != BUILD && it.commands().next().is_some()),
            stored_reach: disk.lacks_stored_reach
                && current.is_some_and(|it| it.wiring.pins_reach()),
            wiring: current.is_some_and(|current| current.wiring != *goal.wiring),
        }
    }

    /// From one generation to another that exists, or to none: a rollback or an uninstall.
    pub fn between(from: Option<&Generation>, to: Option<&Generation>) -> Self {
        let mut tools =
            removed_tools(from, |name| to.is_some_and(|to| to.tools.contains_key(name)));
        for (name, after) in to.iter().flat_map(|to| &to.tools) {
            let before = from.and_then(|from| from.tools.get(name));
            if !before.is_some_and(|it| {
                it.prefix == after.prefix && is_defined_as(it, &after.tool, after.exposed)
            }) {
                let from = before.map(|before| &*before.version);
                let reason = sandbox_change(before, &after.tool);
                tools.insert(name.clone(), Transition::new(from, Some(&after.version), reason));
            }
        }
        Self {
            profile: from.and(to).and_then(|to| profile_change(from, to.profile)),
            channels: channel_changes(from, to.map_or(&IndexMap::new(), |to| &to.channels)),
            tools,
            servers: server_changes(from, to.map_or(&BTreeMap::new(), |to| &to.servers)),
            ..Self::default()
        }
    }

    /// Whether the generation in force is worth rolling back to, and is not merely being mended.
    pub fn keeps_history(&self) -> bool {
        self.profile.is_some()
            || self.wiring
            || !self.channels.is_empty()
            || !self.servers.is_empty()
            || !self.tools.values().all(Transition::is_repair)
    }

    /// Whether a channel is added, or its backends or tools change.
    pub fn changes_channel(&self, name: &ChannelName, selected: &Selected) -> bool {
        let mut tools = selected.tools().into_iter().filter_map(|tool| self.tools.get(tool));
        self.channels.contains_key(name) || !tools.all(Transition::is_repair)
    }
}

fn profile_change(current: Option<&Generation>, to: Profile) -> Option<Transition> {
    let from = current.map(|current| current.profile.name());
    (from != Some(to.name())).then(|| Transition::new(from, Some(to.name()), None))
}

fn channel_changes(
    current: Option<&Generation>,
    wanted: &IndexMap<ChannelName, Selected>,
) -> BTreeMap<ChannelName, Transition> {
    let mut changes = BTreeMap::new();
    for name in current.iter().flat_map(|current| current.channels.keys()).chain(wanted.keys()) {
        let (before, after) = (current.and_then(|it| it.channels.get(name)), wanted.get(name));
        let same_list = before.zip(after).filter(|(a, b)| a.backends.keys().eq(b.backends.keys()));
        let reason = match same_list {
            Some((a, b)) if is_served_alike(a, b) => continue,
            Some(_) => Some(ChangeReason::Definition),
            None => None,
        };
        let [from, to] = [before, after].map(|end| end.map(|it| &**it.first().0));
        let change = Transition::new(from, to, reason);
        let [from, to] = [before, after].map(|end| end.map_or(Vec::new(), Selected::fallbacks));
        changes
            .insert(name.clone(), Transition { fallbacks: FallbackChange { from, to }, ..change });
    }
    changes
}

/// The two ends are the commands that it runs.
fn server_changes(
    current: Option<&Generation>,
    wanted: &BTreeMap<ServerName, ServerSpec>,
) -> BTreeMap<ServerName, Transition> {
    let mut changes = BTreeMap::new();
    for name in current.iter().flat_map(|current| current.servers.keys()).chain(wanted.keys()) {
        let (before, after) = (current.and_then(|it| it.servers.get(name)), wanted.get(name));
        if before != after {
            let [from, to] = [before, after].map(|end| Some(end?.run.first()?.as_str()));
            let reason = (from == to).then_some(ChangeReason::Definition);
            changes.insert(name.clone(), Transition::new(from, to, reason));
        }
    }
    changes
}

/// Who named the backends makes no difference.
fn is_served_alike(a: &Selected, b: &Selected) -> bool {
    (&a.summary, &a.backends, &a.settings) == (&b.summary, &b.backends, &b.settings)
        && a.own_links == b.own_links
}

/// `found` is what the store holds for the environment that is wanted.
pub(super) fn tool_change(
    wanted: &ToolGoal<'_>,
    installed: Option<&Installed>,
    found: &EnvironmentState,
    broken_launchers: &BTreeSet<CommandName>,
) -> Option<Transition> {
    let from = installed.map(|installed| &*installed.version);
    let sandbox = sandbox_change(installed, &wanted.tool);
    let Some(locked) = &wanted.locked else {
        let reason = sandbox.or(Some(ChangeReason::Unlocked));
        return Some(Transition::new(from, wanted.pin.as_deref(), reason));
    };
    let reason = match installed.filter(|installed| installed.version == locked.version) {
        _ if sandbox.is_some() => sandbox,
        None => None,
        Some(installed) if RecipeKey::of(&installed.prefix).as_ref() != Some(&locked.key) => {
            Some(ChangeReason::Dependencies)
        }
        Some(installed) if !is_defined_as(installed, &wanted.tool, wanted.exposed) => {
            Some(ChangeReason::Definition)
        }
        Some(installed) => Some(ChangeReason::Damage(damage(installed, found, broken_launchers)?)),
    };
    Some(Transition::new(from, Some(&locked.version), reason))
}

/// It comes before any other reason, so that no new version hides it.
fn sandbox_change(before: Option<&Installed>, after: &Tool) -> Option<ChangeReason> {
    let is_confined = after.access.enforced;
    (before?.tool.access.enforced != is_confined).then_some(ChangeReason::Sandbox(is_confined))
}

/// A range only chooses the version, so a new one is no change to what is installed.
fn is_defined_as(installed: &Installed, tool: &Tool, exposed: bool) -> bool {
    let with_new_range = || Tool { range: tool.range.clone(), ..installed.tool.clone() };
    installed.exposed == exposed && (installed.tool == *tool || with_new_range() == *tool)
}

fn damage(
    installed: &Installed,
    found: &EnvironmentState,
    broken: &BTreeSet<CommandName>,
) -> Option<String> {
    Some(match found {
        EnvironmentState::Missing => "its environment is gone".to_owned(),
        EnvironmentState::Damaged(reason) => reason.clone(),
        EnvironmentState::Ready(environment) if environment.prefix != installed.prefix => {
            "a mended copy is in the store".to_owned()
        }
        EnvironmentState::Ready(_) => {
            let command =
                installed.commands.keys().find(|&it| installed.exposed && broken.contains(it))?;
            format!("the launcher of `{command}` is missing or altered")
        }
    })
}

fn removed_tools(
    current: Option<&Generation>,
    stays: impl Fn(&ToolName) -> bool,
) -> BTreeMap<ToolName, Transition> {
    let gone = current.iter().flat_map(|current| &current.tools).filter(|(name, _)| !stays(name));
    gone.map(|(name, it)| (name.clone(), Transition::new(Some(&it.version), None, None))).collect()
}
