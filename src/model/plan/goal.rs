//! What the planner is given: where to get to, and what is on disk.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use indexmap::IndexMap;

use crate::model::BUILD;
use crate::model::catalog::secret::SecretSpec;
use crate::model::catalog::server::ServerSpec;
use crate::model::catalog::tool::Tool;
use crate::model::desired::{Selected, Wanted};
use crate::model::digest::Digest;
use crate::model::generation::{Inputs, PackInput};
use crate::model::lock::Stale;
use crate::model::names::{ChannelName, CommandName, SecretName, ServerName, ToolName};
use crate::model::profile::Profile;
use crate::model::recipe::{EnvironmentState, Recipe, RecipeKey};
use crate::model::scope::Scope;
use crate::model::wiring::Wiring;

/// The generation that should be in force, short of its environments. It is made from the manifest
/// and the lock, or borrowed from a generation that was made from the same ones.
#[derive(Debug)]
pub struct Goal<'a> {
    pub profile: Profile,
    pub scope: Scope,
    pub config_dir: PathBuf,
    pub channels: Cow<'a, IndexMap<ChannelName, Selected>>,
    pub tools: BTreeMap<ToolName, ToolGoal<'a>>,
    pub servers: Cow<'a, BTreeMap<ServerName, ServerSpec>>,
    pub secrets: Cow<'a, IndexMap<SecretName, SecretSpec>>,
    pub wiring: Cow<'a, Wiring>,
    /// The digest of the manifest's bytes.
    pub manifest: Digest,
    pub needs_choice: bool,
    pub packs: Vec<PackInput>,
    pub lock: LockWork,
}

#[derive(Debug, Clone)]
pub enum LockWork {
    /// The lock, whose bytes have this digest, matches the manifest.
    Keep(Digest),
    /// It must be resolved and written, for these reasons.
    Write(Vec<Stale>),
}

#[derive(Debug)]
pub struct ToolGoal<'a> {
    pub tool: Cow<'a, Tool>,
    pub exposed: bool,
    pub pin: Option<String>,
    /// `None` while the tool is still to be locked.
    pub locked: Option<LockedEnvironment>,
}

/// The environment that the lock asks for.
#[derive(Debug)]
pub struct LockedEnvironment {
    pub version: String,
    pub key: RecipeKey,
}

#[derive(Debug, Default)]
pub struct DiskState {
    /// What the store holds for each locked tool, and for this build's launcher.
    pub environments: BTreeMap<RecipeKey, EnvironmentState>,
    /// The commands of the generation in force whose launcher is missing or altered.
    pub broken_launchers: BTreeSet<CommandName>,
    /// Whether user-level entries are wanted, and the copy of reach that they start is not this build's.
    pub lacks_stored_reach: bool,
}

impl Goal<'_> {
    /// What a generation records of its origin, given the digest of its lock.
    pub fn inputs(&self, lock: Digest) -> Inputs {
        let Self { manifest, needs_choice, .. } = *self;
        Inputs { manifest, lock, build: BUILD.to_owned(), needs_choice, packs: self.packs.clone() }
    }
}

impl LockWork {
    pub fn digest(&self) -> Option<Digest> {
        match self {
            Self::Keep(digest) => Some(*digest),
            Self::Write(_) => None,
        }
    }
}

impl ToolGoal<'_> {
    pub fn new(wanted: Wanted, recipe: Option<&Recipe>) -> Self {
        let Wanted { tool, exposed, pin, .. } = wanted;
        Self { tool: Cow::Owned(tool), exposed, pin, locked: recipe.map(LockedEnvironment::of) }
    }
}

impl LockedEnvironment {
    pub fn of(Recipe { version, key, .. }: &Recipe) -> Self {
        Self { version: version.clone(), key: key.clone() }
    }
}

impl DiskState {
    pub fn found(&self, key: &RecipeKey) -> &EnvironmentState {
        self.environments.get(key).unwrap_or(&EnvironmentState::Missing)
    }
}
