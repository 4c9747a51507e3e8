//! What a package source is asked, and what it answers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::future::LocalBoxFuture;
use jiff::Timestamp;

use crate::install::download::patches::RequirementPatch;
use crate::install::registry::Registry;
use crate::install::workers::Priority;
use crate::model::catalog::tool::Tool;
use crate::model::diagnostic::{Failure, Result};
use crate::model::lock::{Hash, LockedTool, Package};
use crate::model::names::{CommandName, ToolName};
use crate::model::omissions::Omissions;
use crate::model::platform::Platform;
use crate::model::recipe::{Environment, Recipe};
use crate::state::inventory::KnownDigests;
use crate::state::store::UnfinishedPrefix;

pub trait PackageSource {
    fn registry(&self) -> &Registry;

    /// Chooses the packages of one tool.
    fn resolve<'a>(
        &'a self,
        request: ResolveRequest<'a>,
        toolchain: PendingToolchain<'a>,
    ) -> LocalBoxFuture<'a, Result<Vec<ResolvedPackage>, ResolveError>>;

    /// Fetches the locked packages and fills the prefix, running none that the tool does not require.
    fn install<'a>(
        &'a self,
        target: BuildTarget<'a>,
        runtime: PendingRuntime<'a>,
    ) -> LocalBoxFuture<'a, Result<(Environment, KnownDigests)>>;

    /// Puts in the cache all that an offline install of `tool` on `platform` needs. It runs nothing.
    fn download<'a>(
        &'a self,
        tool: &'a LockedTool,
        platform: Platform,
    ) -> LocalBoxFuture<'a, Result<RequirementPatches>>;

    /// Whether the answer for one Unix platform covers them all.
    fn resolves_all_platforms(&self) -> bool {
        false
    }

    /// The series of the locked runtime, if packages are chosen for one.
    fn runtime_series(&self, _runtime: &LockedTool) -> Option<String> {
        None
    }

    /// Refuses a store that this source's runtime could not run from.
    fn check_runtime_path(&self, _runtime: &ToolName, _store: &Path) -> Result<()> {
        Ok(())
    }
}

/// By archive, what the index adds to its own requirements.
pub type RequirementPatches = BTreeMap<Hash, RequirementPatch>;

/// The environments with which an ecosystem's packages are resolved.
#[derive(Clone)]
pub struct BuiltToolchain {
    pub runtime: Environment,
    /// The runtime again, where that resolves by itself.
    pub installer: Environment,
}

/// A toolchain that may still have to be built. A source to which the catalog gives none never
/// awaits it.
pub type PendingToolchain<'a> = LocalBoxFuture<'a, Result<BuiltToolchain>>;

/// As [`PendingToolchain`], for the runtime alone. A source awaits it beside its own downloads.
pub type PendingRuntime<'a> = LocalBoxFuture<'a, Result<Environment>>;

#[derive(Clone, Copy)]
pub struct ResolveRequest<'a> {
    pub name: &'a ToolName,
    pub tool: &'a Tool,
    pub platform: Platform,
    /// The version that the tool must have: its pin, or the one that it has on other platforms.
    pub exact: Option<&'a str>,
    /// The platforms that the chosen version has to exist for.
    pub everywhere: &'a BTreeSet<Platform>,
    /// Packages to keep where they still fit.
    pub preferred: &'a [Package],
    /// Releases after this are left out.
    pub cutoff: Option<Timestamp>,
    /// Whether release dates are worth extra requests.
    pub needs_dates: bool,
}

impl ResolveRequest<'_> {
    /// The versions that will do, as conda and PyPI both write them. `None` means any.
    pub fn range(&self) -> Option<String> {
        self.exact.map(|version| format!("=={version}")).or_else(|| self.tool.range.clone())
    }

    /// The tool, with its version if that is settled.
    pub fn subject(&self) -> String {
        self.exact
            .map_or_else(|| self.name.to_string(), |version| format!("{} {version}", self.name))
    }
}

pub struct ResolvedPackage {
    pub package: Package,
    /// Those that need it, in the order of [`Platform::ALL`].
    pub platforms: Vec<Platform>,
    pub published: Option<Timestamp>,
}

pub enum ResolveError {
    /// No set of packages meets the request. This holds the resolver's own words.
    NoSolution(String),
    Unlockable {
        package: String,
        why: &'static str,
    },
    Failed(Failure),
}

impl From<Failure> for ResolveError {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// An environment that is to be filled.
#[derive(Clone, Copy)]
pub struct BuildTarget<'a> {
    pub recipe: &'a Recipe,
    /// A thread that writes there holds a clone, so that a failed build is removed after it ends.
    pub prefix: &'a Arc<UnfinishedPrefix>,
    pub omissions: &'a Arc<Omissions>,
    /// The lock gives it before the runtime is built.
    pub runtime_version: Option<&'a str>,
    pub host: Platform,
    pub priority: Priority,
}

impl BuildTarget<'_> {
    /// The filled environment, as yet with no runtime, and with each command that `locate` finds.
    pub fn environment(&self, locate: impl Fn(&CommandName) -> Option<PathBuf>) -> Environment {
        let commands = self.recipe.wanted.tool.commands.iter().filter_map(|command| {
            Some((command.clone(), locate(command).filter(|file| file.is_file())?))
        });
        let prefix = self.prefix.path().to_owned();
        Environment { prefix, runtime: None, interpreter: None, commands: commands.collect() }
    }
}
