//! Resolving and building every tool side by side, each once.
//!
//! A tool waits only for what it needs. Its source is handed the toolchain as a future, so its
//! archives download while its runtime is still being built.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join_all};
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};
use tracing::debug;

use super::build::Builder;
use super::download;
use super::event::Reporter;
use super::resolve::{self, Resolver};
use super::services::Services;
use super::source::{self, BuiltToolchain, PackageSource, PendingToolchain};
use super::workers::Priority;
use super::{age, registry};
use crate::model::catalog::tool::Ecosystem;
use crate::model::desired::Wanted;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::lock::{Lock, LockedTool};
use crate::model::names::ToolName;
use crate::model::recipe::{Environment, EnvironmentState, Recipe, RecipeKey};
use crate::state::dirs::Dirs;
use crate::state::project_files::ProjectFiles;
use crate::state::secrets::Secrets;
use crate::state::settings::Settings;
use crate::state::store::{Depth, Store};
use crate::system::runtime;

/// How many tools are resolved at once, and how many built. Each holds a few open files, of which
/// macOS allows 256.
const CONCURRENT_TOOLS: usize = 16;

#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    /// Where to write, and where settings are.
    pub dirs: &'a Dirs,
    pub sources: &'a ProjectFiles,
    /// What the store was seen to hold.
    pub found: &'a BTreeMap<RecipeKey, EnvironmentState>,
    /// The tools whose pins may move.
    pub upgrade: &'a BTreeSet<ToolName>,
    pub offline: bool,
    pub depth: Depth,
    pub report: Reporter<'a>,
}

pub struct Built {
    /// For every declared profile.
    pub lock: Lock,
    pub tools: Vec<(Recipe, Environment)>,
    pub launcher: Option<Environment>,
}

/// Resolves what the lock lacks, and builds `tools`, with the toolchains that either needs. With
/// `launcher`, it also copies this reach into the store. Whatever is left unfinished is removed.
pub fn install(options: RunOptions<'_>, tools: &[ToolName], launcher: bool) -> Result<Built> {
    let RunOptions { dirs, sources, offline, report, upgrade, depth, .. } = options;
    let settings = Settings::load(dirs)?;
    let secrets = Secrets::load(&dirs.config, &Default::default())?;
    let store = Store::new(dirs);
    let services = Services::new(dirs, &settings, &secrets, offline, report)?;
    let mut package_sources = BTreeMap::new();
    let mut redactor = secrets.redactor();
    let ecosystems = sources.requirements.tools.values().map(|wanted| wanted.tool.from);
    for ecosystem in BTreeSet::from_iter(ecosystems) {
        // Whoever asks for the newest does not mean the newest as of some minutes ago.
        let source = source::open(ecosystem, &settings, &services, !upgrade.is_empty());
        redactor.merge(&source.registry().redactor);
        package_sources.insert(ecosystem, source);
    }
    let scheduler = Scheduler {
        options,
        services: &services,
        package_sources,
        resolver: Resolver { sources, upgrade, cutoff: age::cutoff(&sources.manifest), report },
        builder: Builder { store, workers: &services.workers, host: sources.host, depth, report },
        resolving: Arc::new(Semaphore::new(CONCURRENT_TOOLS)),
        building: Arc::new(Semaphore::new(CONCURRENT_TOOLS)),
        tools: sources
            .requirements
            .tools
            .keys()
            .map(|name| (name, ToolResults::default()))
            .collect(),
    };
    let outcome = runtime::block_on(async {
        let outcome = scheduler.run(tools, launcher).await;
        // A failure in the background comes first: it may be why the work failed.
        services.workers.finish().await.and(outcome)
    });
    outcome.map_err(Diagnostic::stopped)?.map_err(|failure| registry::redact(failure, &redactor))
}

struct Scheduler<'a> {
    options: RunOptions<'a>,
    services: &'a Services<'a>,
    package_sources: BTreeMap<Ecosystem, Box<dyn PackageSource + 'a>>,
    resolver: Resolver<'a>,
    builder: Builder<'a>,
    resolving: Arc<Semaphore>,
    building: Arc<Semaphore>,
    tools: BTreeMap<&'a ToolName, ToolResults>,
}

/// The first task to ask for one of these works it out, and the others wait for it.
#[derive(Default)]
struct ToolResults {
    locked: OnceCell<Result<LockedTool>>,
    built: OnceCell<Result<Environment>>,
}

impl Scheduler<'_> {
    async fn run(&self, tools: &[ToolName], launcher: bool) -> Result<Built> {
        if self.options.offline {
            self.require_cached(tools).await?;
        }
        // Downloads start in this order: what others wait for, then what takes longest once it is here.
        let mut names = Vec::from_iter(tools);
        names.sort_by_key(|name| {
            let wanted = self.wanted(name);
            (self.priority(name), wanted.tool.build.is_empty(), wanted.installer.is_none())
        });
        let tools = try_join_all(
            names.iter().map(async |name| Ok((self.recipe(name).await?, self.built(name).await?))),
        );
        let launcher =
            async { if launcher { self.builder.launcher().await.map(Some) } else { Ok(None) } };
        let (tools, lock, launcher) = futures::try_join!(tools, self.lock(), launcher)?;
        Ok(Built { lock, tools, launcher })
    }

    /// Lists every archive that an offline run would lack, not just the first.
    async fn require_cached(&self, names: &[ToolName]) -> Result<()> {
        let ProjectFiles { requirements, host, .. } = self.options.sources;
        let lock = self.options.sources.lock();
        let mut missing = Vec::new();
        for (name, recipe) in Recipe::all(&requirements.tools, requirements, lock, *host) {
            if !names.contains(&name) || self.ready(&recipe.key).is_some() {
                continue;
            }
            for package in &recipe.packages {
                if !self.services.downloader.is_cached(package).await {
                    missing.push(format!("{name}: {}", package.file_name()));
                }
            }
        }
        let what = match missing.len() {
            0 => return Ok(()),
            1 => "one archive".to_owned(),
            count => format!("{count} archives"),
        };
        Err(download::not_cached(&what).detail(missing.join("\n")).into())
    }

    async fn lock(&self) -> Result<Lock> {
        let requirements = &self.options.sources.requirements;
        let entries = requirements.tools.keys().map(async |name| {
            let mut locked = self.locked(name).await?;
            let covers_unix = self.source(name).resolves_all_platforms();
            locked.platforms.retain(|platform, _| {
                requirements.platforms.contains(platform) || (covers_unix && platform.is_unix())
            });
            Result::<_>::Ok((name.clone(), locked))
        });
        Ok(Lock {
            tools: try_join_all(entries).await?.into_iter().collect(),
            platforms: requirements.platforms.clone(),
            packs: requirements.packs.clone(),
            profiles: requirements.profiles.clone(),
        })
    }

    /// A tool's entry for the lock: the one that it has, or one resolved now.
    fn locked<'s>(&'s self, name: &'s ToolName) -> LocalBoxFuture<'s, Result<LockedTool>> {
        let resolve = async move || {
            let (wanted, source) = (self.wanted(name), self.source(name));
            let series = match &wanted.runtime {
                Some(runtime) => source.runtime_series(&self.locked(runtime).await?),
                None => None,
            };
            let _slot = self.slot(name, &self.resolving).await;
            self.resolver.tool(source, name, wanted, series, || self.toolchain(wanted)).await
        };
        async move { self.tools[name].locked.get_or_init(resolve).await.clone() }.boxed_local()
    }

    fn recipe<'s>(&'s self, name: &'s ToolName) -> LocalBoxFuture<'s, Result<Recipe>> {
        let recipe = async move {
            let (wanted, host) = (self.wanted(name), self.options.sources.host);
            let locked = self.locked(name).await?;
            let runtime = match &wanted.runtime {
                Some(runtime) => Some(self.recipe(runtime).await?.key),
                None => None,
            };
            Ok(Recipe::new(name, wanted, &locked, host, runtime)
                .ok_or_else(|| resolve::unsupported(name, host))?)
        };
        recipe.boxed_local()
    }

    /// A tool's environment: the one in the store, or one built now.
    async fn built(&self, name: &ToolName) -> Result<Environment> {
        let build = async || {
            let recipe = self.recipe(name).await?;
            if let Some(environment) = self.ready(&recipe.key) {
                return Ok(environment);
            }
            for (other, wanted) in &self.options.sources.requirements.tools {
                if wanted.runtime.as_ref() == Some(name) {
                    self.source(other).check_runtime_path(name, &self.options.dirs.store)?;
                }
            }
            let toolchain = self.toolchain(&recipe.wanted);
            let slot = self.slot(name, &self.building).await;
            self.builder
                .tool(self.source(name), &recipe, self.priority(name), toolchain, slot)
                .await
        };
        self.tools[name].built.get_or_init(build).await.clone()
    }

    fn toolchain<'s>(&'s self, wanted: &'s Wanted) -> PendingToolchain<'s> {
        let toolchain = async move {
            let name = wanted.runtime.as_ref().expect("only a source with a runtime awaits one");
            let installer = wanted.installer.as_ref().unwrap_or(name);
            let (runtime, installer) = futures::try_join!(self.built(name), self.built(installer))?;
            let runtime_version = self.recipe(name).await?.version;
            Ok(BuiltToolchain { runtime, runtime_version, installer })
        };
        toolchain.boxed_local()
    }

    /// Waits for one of `slots`. A toolchain needs none, since those who hold them all may await it.
    async fn slot(&self, name: &ToolName, slots: &Arc<Semaphore>) -> Option<OwnedSemaphorePermit> {
        let mut tools = self.options.sources.requirements.tools.values();
        if tools.any(|other| resolve::is_in_toolchain(name, other)) {
            return None;
        }
        Some(Arc::clone(slots).acquire_owned().await.expect("the semaphore is never closed"))
    }

    /// An installer and its runtime hold other tools up. A runtime alone does only while it resolves.
    fn priority(&self, name: &ToolName) -> Priority {
        let sources = self.options.sources;
        let is_awaited = sources.requirements.tools.values().any(|other| {
            resolve::is_in_toolchain(name, other)
                && (other.installer.is_some() || !sources.stale.is_empty())
        });
        if is_awaited { Priority::High } else { Priority::Low }
    }

    fn ready(&self, key: &RecipeKey) -> Option<Environment> {
        let environment = self.options.found.get(key)?.ready()?;
        debug!("{key} is in the store, at {}", environment.prefix.display());
        Some(environment.clone())
    }

    /// The requirements hold every tool of every profile, and the toolchains of those.
    fn wanted(&self, name: &ToolName) -> &Wanted {
        &self.options.sources.requirements.tools[name]
    }

    fn source(&self, name: &ToolName) -> &dyn PackageSource {
        &*self.package_sources[&self.wanted(name).tool.from]
    }
}
