//! The planner, on tables. `tests/it/applying/sequences.rs` runs it with the executor.

use std::borrow::Cow;
use std::path::PathBuf;

use super::*;
use crate::model::desired::Desired;
use crate::model::digest::Digest;
use crate::model::generation::Generation;
use crate::model::lock::tests::{HOST, manifest, resolve};
use crate::model::lock::{Lock, Requirements};
use crate::model::recipe::{Environment, EnvironmentState, Recipe, RecipeKey, Recipes};
use crate::model::scope::Scope;
use crate::model::wiring::Changes;

/// What the planner is given of a machine.
#[derive(Default)]
struct Machine {
    lock: Option<Lock>,
    current: Option<Generation>,
    disk: DiskState,
}

impl Machine {
    /// One on which the manifest `text` has been applied.
    fn with(text: &str) -> Self {
        let mut machine = Self { lock: Some(resolve(&manifest(text), None)), ..Self::default() };
        let (goal, recipes) = machine.goal(text);
        let commands =
            recipes.values().map(|recipe| (recipe.key.clone(), &*recipe.wanted.tool.commands));
        for (key, commands) in commands.chain([(RecipeKey::launcher(), &[][..])]) {
            let environment = Environment {
                prefix: PathBuf::from(format!("{key}/1")),
                runtime: None,
                interpreter: None,
                commands: commands.iter().map(|it| (it.clone(), PathBuf::new())).collect(),
            };
            machine.disk.environments.insert(key, EnvironmentState::Ready(environment));
        }
        machine.current = Some(machine.plan(text).generation(&goal, PathBuf::new()));
        machine
    }

    fn goal(&self, text: &str) -> (Goal<'static>, Recipes) {
        let (manifest, lock) = (manifest(text), self.lock.as_ref());
        let profile = manifest.choose(None).unwrap().profile;
        let requirements = Requirements::new(&manifest, lock, HOST);
        let stale = requirements.compare(lock).unwrap();
        let Desired { channels, tools, secrets, .. } =
            Desired::new(&manifest, profile, |channel| lock?.default_backends(profile, channel));
        let recipes = Recipe::all(&tools, &requirements, lock, HOST);
        let tool_goal = |(name, wanted)| {
            let goal = ToolGoal::new(wanted, recipes.get(&name));
            (name, goal)
        };
        let goal = Goal {
            servers: Cow::default(),
            profile,
            scope: Scope::Project,
            config_dir: PathBuf::new(),
            channels: Cow::Owned(channels),
            tools: tools.into_iter().map(tool_goal).collect(),
            secrets: Cow::Owned(secrets),
            wiring: Cow::default(),
            manifest: Digest::of(text),
            needs_choice: false,
            packs: Vec::new(),
            lock: match stale.is_empty() {
                true => LockWork::Keep(Digest::of("")),
                false => LockWork::Write(stale),
            },
        };
        (goal, recipes)
    }

    fn plan(&self, text: &str) -> Plan {
        Plan::new(&self.goal(text).0, self.current.as_ref(), &self.disk, Changes::default())
    }

    fn steps(&self, text: &str) -> Vec<String> {
        let line = |PlanStep { action, name, from, to, reason, .. }| {
            let words = Vec::from_iter([Some(name), from, to, reason].into_iter().flatten());
            format!("{action:?} {}", words.join(" | "))
        };
        self.plan(text).steps("reach.lock").into_iter().map(line).collect()
    }
}

const GITHUB: &str = "profile: server\nchannels: [github]";

#[test]
fn each_change_of_the_manifest_has_its_steps() {
    assert_eq!(
        Machine::default().steps(GITHUB),
        ["Add github | gh", "Add gh | to be locked", "Add reach.lock"]
    );
    for (before, after, expected) in [
        (GITHUB, GITHUB, vec![]),
        (GITHUB, "profile: server\nchannels: []", vec!["Remove github | gh", "Remove gh | 1.0.0"]),
        (GITHUB, "profile: local\nchannels: [github]", vec!["Change profile | server | local"]),
        (
            GITHUB,
            "profile: server\nchannels: [github]\nversions: {gh: '2'}",
            vec!["Change gh | 1.0.0 | 2 | to be locked"],
        ),
        (
            "profile: local\nchannels: [facebook, instagram]",
            "profile: local\nchannels: [instagram]",
            vec!["Remove facebook | opencli"],
        ),
        (
            "profile: server\nchannels: [web]",
            "profile: server\nchannels: [web]\nbackends: {web: jina}",
            vec!["Change web | builtin | jina", "Remove defuddle | 0.20.0", "Remove node | 24.1.0"],
        ),
    ] {
        let mut steps = Machine::with(before).steps(after);
        assert_eq!(
            steps.pop_if(|last| last.starts_with("Change reach.lock")).is_some(),
            before != after
        );
        assert_eq!(steps, expected);
    }
}

#[test]
fn damage_is_a_repair_that_leaves_history_alone() {
    let mut machine = Machine::with(GITHUB);
    machine.disk.broken_launchers.insert("gh".parse().unwrap());
    assert_eq!(
        machine.steps(GITHUB),
        ["Repair gh | 1.0.0 | 1.0.0 | the launcher of `gh` is missing or altered"]
    );
    machine
        .disk
        .environments
        .values_mut()
        .for_each(|found| *found = EnvironmentState::Damaged("bin/gh is missing".into()));
    let plan = machine.plan(GITHUB);
    assert_eq!(plan.damage(&"gh".parse().unwrap()), Some("bin/gh is missing"));
    assert_eq!(plan.to_build, ["gh".parse().unwrap()]);
    let (name, selected) = machine.current.as_ref().unwrap().channels.first().unwrap();
    assert!(!plan.difference.keeps_history() && !plan.difference.changes_channel(name, selected));
}

#[test]
fn what_is_applied_leaves_no_work_even_if_its_range_has_changed_since() {
    let mut machine = Machine::with(GITHUB);
    assert!(machine.plan(GITHUB).is_empty());
    machine.current.as_mut().unwrap().tools.get_mut("gh").unwrap().tool.range = None;
    assert!(machine.plan(GITHUB).is_empty());

    let plan = machine.plan(&format!("{GITHUB} # a comment"));
    assert!(plan.new_generation && !plan.installs() && plan.steps("reach.lock").is_empty());
}
