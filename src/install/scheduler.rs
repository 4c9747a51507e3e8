//! Resolving and building every tool side by side, each once.
//!
//! A tool waits only for what it needs. Its source is handed the runtime as a future, so its
//! archives are fetched and unpacked while its runtime is still being built.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join_all};
use tokio::sync::{Mutex, OnceCell, OwnedSemaphorePermit, Semaphore};
use tracing::debug;

use super::build::{BuildRequest, Builder, TemporaryEnvironment};
use super::download;
use super::event::Reporter;
use super::resolve::{self, Resolver};
use super::services::Services;
use super::source::{self, BuiltToolchain, PackageSource, PendingRuntime, PendingToolchain};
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
        builder: Builder {
            store,
            services: &services,
            host: sources.host,
            depth,
            report,
            filled: RefCell::default(),
        },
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
    /// An installer's environment, for as long as there is something to resolve.
    temporary: Mutex<Option<Result<TemporaryEnvironment>>>,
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
            (self.priority(name), wanted.runtime.is_some(), wanted.tool.build.is_empty())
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
        let tools = try_join_all(entries).await?.into_iter().collect();
        for results in self.tools.values() {
            results.temporary.lock().await.take();
        }
        Ok(Lock {
            tools,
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
            let runtime_version = match &recipe.wanted.runtime {
                Some(runtime) => Some(self.recipe(runtime).await?.version),
                None => None,
            };
            let slot = self.slot(name, &self.building).await;
            self.builder.tool(self.request(&recipe, runtime_version.as_deref()), slot).await
        };
        self.tools[name].built.get_or_init(build).await.clone()
    }

    fn request<'s>(
        &'s self,
        recipe: &'s Recipe,
        runtime_version: Option<&'s str>,
    ) -> BuildRequest<'s> {
        let (source, priority) = (self.source(&recipe.name), self.priority(&recipe.name));
        BuildRequest {
            source,
            recipe,
            priority,
            runtime_version,
            runtime: self.runtime(&recipe.wanted),
        }
    }

    fn runtime<'s>(&'s self, wanted: &'s Wanted) -> PendingRuntime<'s> {
        async move { self.built(runtime_of(wanted)).await }.boxed_local()
    }

    fn toolchain<'s>(&'s self, wanted: &'s Wanted) -> PendingToolchain<'s> {
        let toolchain = async move {
            let name = runtime_of(wanted);
            let installer = async {
                match &wanted.installer {
                    Some(installer) => self.installer(installer).await,
                    None => self.built(name).await,
                }
            };
            let (runtime, installer) = futures::try_join!(self.built(name), installer)?;
            Ok(BuiltToolchain { runtime, installer })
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

    /// An installer only resolves, so it is in the store only if it is also a tool of the manifest.
    async fn installer(&self, name: &ToolName) -> Result<Environment> {
        let recipe = self.recipe(name).await?;
        if recipe.wanted.exposed || self.ready(&recipe.key).is_some() {
            return self.built(name).await;
        }
        let mut slot = self.tools[name].temporary.lock().await;
        let built = match slot.take() {
            Some(built) => built,
            None => self.builder.temporary(self.request(&recipe, None)).await,
        };
        slot.insert(built).as_ref().map(|it| it.environment.clone()).map_err(Clone::clone)
    }

    /// What a long step waits for goes first: a toolchain while it resolves, and Python and its
    /// tools, whose probes compile their modules while the rest is unpacked.
    fn priority(&self, name: &ToolName) -> Priority {
        let sources = self.options.sources;
        let is_awaited = sources.requirements.tools.values().any(|other| {
            resolve::is_in_toolchain(name, other)
                && (other.installer.is_some() || !sources.stale.is_empty())
        });
        if is_awaited || self.wanted(name).installer.is_some() {
            Priority::High
        } else {
            Priority::Low
        }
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

fn runtime_of(wanted: &Wanted) -> &ToolName {
    wanted.runtime.as_ref().expect("only a source with a runtime awaits one")
}
