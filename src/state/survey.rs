//! Reading the manifest, the lock and the disk, and planning from them. It writes nothing.

use std::collections::BTreeMap;

use super::dirs::Dirs;
use super::generations::{self, Generations};
use super::lockfile::Lockfile;
use super::project::Project;
use super::store::{Depth, Store};
use super::{applied, wiring};
use crate::model::BUILD;
use crate::model::codes;
use crate::model::desired::Desired;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::digest::Digest;
use crate::model::generation::{Generation, Inputs};
use crate::model::lock::{Lock, Requirements, Stale};
use crate::model::manifest::Manifest;
use crate::model::plan::{Goal, Observed, Plan};
use crate::model::platform::Platform;
use crate::model::profile::{Choice, Chosen, Origin};
use crate::model::recipe::{Environment, Found, Key, Recipe, Recipes};
use crate::model::wiring::Wiring;

/// The two files that a team commits, and how they compare.
#[derive(Debug)]
pub struct Sources {
    pub manifest: Manifest,
    /// Of the manifest's bytes.
    pub digest: Digest,
    pub lockfile: Option<Lockfile>,
    pub host: Platform,
    pub requirements: Requirements,
    pub stale: Vec<Stale>,
}

impl Sources {
    pub fn read(project: &Project) -> Result<Self> {
        let bytes = project.read()?;
        let manifest = project.parse(&bytes)?;
        let host = Platform::built_for()?;
        let lockfile = Lockfile::read(project)?;
        let lock = lockfile.as_ref().map(|file| &file.lock);
        let requirements = Requirements::new(&manifest, lock, host);
        let stale =
            requirements.compare(lock).map_err(|failure| failure.in_file(&project.shown_lock()))?;
        Ok(Self { manifest, digest: Digest::of(bytes), lockfile, host, requirements, stale })
    }

    pub fn lock(&self) -> Option<&Lock> {
        self.lockfile.as_ref().map(|file| &file.lock)
    }

    /// What a generation records of these files, given the digest of the lock that it is made from.
    pub fn inputs(&self, lock: Digest) -> Inputs {
        let needs_choice = self.manifest.profiles.len() > 1;
        Inputs { manifest: self.digest, lock, build: BUILD.to_owned(), needs_choice }
    }

    /// The applied profile, or as `plan` chooses where none is.
    pub fn choose_applied(&self, project: &Project, choice: Option<&Choice>) -> Result<Chosen> {
        let current =
            generations::read_if_whole(&Generations::of(project, &Dirs::find()?).current())?;
        match current.map(|current| current.profile) {
            Some(profile) if self.manifest.profiles.contains_key(&profile) => {
                applied::require_profile(project, profile, choice)?;
                Ok(Chosen { profile, origin: Origin::Manifest })
            }
            _ => self.manifest.choose(choice),
        }
    }

    pub fn desired(&self, Chosen { profile, .. }: Chosen) -> Desired {
        Desired::new(&self.manifest, profile, |channel| {
            self.lock()?.default_backend(profile, channel)
        })
    }
}

#[derive(Debug)]
pub struct Survey {
    pub sources: Sources,
    pub chosen: Chosen,
    pub desired: Desired,
    pub recipes: Recipes,
    pub wiring: Wiring,
    pub observed: Observed,
    pub plan: Plan,
}

impl Survey {
    /// For `doctor`: on the applied profile, or as `plan` chooses where none is.
    pub fn of_applied(project: &Project, choice: Option<&Choice>) -> Result<Self> {
        let sources = Sources::read(project)?;
        let chosen = sources.choose_applied(project, choice)?;
        Self::new(project, sources, chosen, Depth::Glance)
    }

    pub fn new(project: &Project, sources: Sources, chosen: Chosen, depth: Depth) -> Result<Self> {
        let Sources { manifest, host, requirements, .. } = &sources;
        if !requirements.platforms.contains(host) {
            let message = format!("this machine is {host}, which `platforms` leaves out");
            let diagnostic = Diagnostic::new(
                &codes::PLATFORM_UNLISTED,
                message,
                format!("add `{host}` to the list"),
            );
            return Err(manifest
                .point(diagnostic, "/platforms", "the lock covers only these")
                .into());
        }
        let lock = sources.lock();
        let desired = sources.desired(chosen);
        let recipes = Recipe::all(&desired.tools, requirements, lock, *host);
        let wiring = Wiring::new(manifest, &desired, project.scope)?;

        let dirs = Dirs::find()?;
        let observed = observe(project, &dirs, &recipes, depth)?;
        let changes = wiring.changes(&wiring::observe(project, &dirs, &wiring)?)?;
        let goal = Goal {
            desired: &desired,
            recipes: &recipes,
            wiring: &wiring,
            lock: (&project.lock_name(), &sources.stale),
        };
        let plan = Plan::new(&goal, &observed, changes);
        Ok(Self { sources, chosen, desired, recipes, wiring, observed, plan })
    }

    /// The current generation, if an apply would have nothing at all to write.
    pub fn settled(&self) -> Option<&Generation> {
        let inputs = self.sources.inputs(self.sources.lockfile.as_ref()?.digest);
        let idle = self.plan.steps.is_empty() && self.plan.wiring.is_empty();
        self.observed.current.as_ref().filter(|current| idle && current.inputs == inputs)
    }

    pub fn ready(&self, key: &Key) -> Option<&Environment> {
        self.observed.environments.get(key)?.ready()
    }
}

fn observe(project: &Project, dirs: &Dirs, recipes: &Recipes, depth: Depth) -> Result<Observed> {
    let store = Store::new(dirs);
    let mut environments = find_all(&store, recipes, depth)?;
    let launcher = store.find(&Key::launcher(), None, depth)?;
    let folder = Generations::of(project, dirs).current();
    let current = generations::read_if_whole(&folder)?;
    let broken_launchers = match (&current, &launcher) {
        (None, _) => Default::default(),
        (Some(current), _) if current.inputs.build != BUILD => {
            Generations::broken_launchers(&folder, current, None, depth)
        }
        // The launchers are the same file as the store's copy.
        (Some(current), Found::Damaged(_)) => {
            current.commands().map(|(command, ..)| command.clone()).collect()
        }
        (Some(current), _) => {
            let reach =
                launcher.ready().and_then(|environment| environment.commands.values().next());
            Generations::broken_launchers(&folder, current, reach.map(AsRef::as_ref), depth)
        }
    };
    environments.insert(Key::launcher(), launcher);
    Ok(Observed { current, environments, broken_launchers })
}

/// What the store holds for each recipe.
pub fn find_all(store: &Store, recipes: &Recipes, depth: Depth) -> Result<BTreeMap<Key, Found>> {
    let mut environments = BTreeMap::<Key, Found>::new();
    let (standalone, dependent): (Vec<_>, Vec<_>) =
        recipes.values().partition(|recipe| recipe.runtime.is_none());
    for recipe in standalone.into_iter().chain(dependent) {
        let runtime = recipe.runtime.as_ref().and_then(|key| environments.get(key)?.ready());
        let found = store.find(&recipe.key, runtime.map(|runtime| &*runtime.prefix), depth)?;
        environments.insert(recipe.key.clone(), found);
    }
    Ok(environments)
}
