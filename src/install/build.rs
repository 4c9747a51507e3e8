//! Building one environment: have its source fill it, probe it, and mark it complete.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use tokio::sync::OwnedSemaphorePermit;
use tracing::debug;

use super::event::{Event, Reporter};
use super::services::Services;
use super::sharing::{self, FileIndex};
use super::source::{BuildTarget, PackageSource, PendingRuntime};
use super::workers::{Priority, run_blocking};
use super::{bytecode, file_locks};
use crate::launch;
use crate::model::codes::{self, Code};
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::omissions::Omissions;
use crate::model::platform::Platform;
use crate::model::recipe::{Environment, EnvironmentState, Recipe, RecipeKey};
use crate::state::inventory::KnownDigests;
use crate::state::store::{Depth, Store, UnfinishedPrefix};
use crate::system::fs::FileLock;
use crate::system::{env, host};

/// A new install's first run compiles and pages in all of its code, maybe beside several others.
const PROBE_DEADLINE: Duration = Duration::from_secs(120);

const MACHINE_FAULTS: [&Code; 3] = [&codes::DISK_FULL, &codes::DISK_DENIED, &codes::DISK_FAILED];

pub struct Builder<'a> {
    pub store: Store,
    pub services: &'a Services<'a>,
    pub host: Platform,
    /// How closely an environment is checked before it is reused.
    pub depth: Depth,
    pub report: Reporter<'a>,
    /// The files of each environment that this run has filled.
    pub filled: RefCell<Vec<Arc<FileIndex>>>,
}

/// One tool that is to be built.
pub struct BuildRequest<'a> {
    pub source: &'a dyn PackageSource,
    pub recipe: &'a Recipe,
    pub priority: Priority,
    pub runtime_version: Option<&'a str>,
    pub runtime: PendingRuntime<'a>,
}

/// An environment outside the store. It is removed when this is dropped.
pub struct TemporaryEnvironment {
    pub environment: Environment,
    _prefix: Arc<UnfinishedPrefix>,
}

impl Builder<'_> {
    /// `slot` is kept for as long as the environment's lock, which outlasts this call.
    pub async fn tool(
        &self,
        request: BuildRequest<'_>,
        slot: Option<OwnedSemaphorePermit>,
    ) -> Result<Environment> {
        let (recipe, runtime) = (request.recipe, request.runtime.shared());
        let (name, key) = (&recipe.name, &recipe.key);
        let lock = self.lock(key, &format!("another reach that is building {name}")).await?;
        // Waiting for the runtime would hold the downloads back, so do it only if there may be a match.
        if self.store.find(key, None, Depth::Metadata)? != EnvironmentState::Missing {
            let runtime = match recipe.runtime {
                Some(_) => Some(runtime.clone().await?),
                None => None,
            };
            if let Some(environment) = self.reusable(key, runtime).await? {
                return Ok(environment);
            }
        }

        recipe.wanted.tool.check_system(self.host, host::system_version())?;
        (self.report)(Event::Building(name));
        let prefix = Arc::new(self.store.begin(key, lock)?);
        let archives = Vec::from_iter(recipe.packages.iter().map(|package| package.hash.hex()));
        let writer = self.services.workers.register_writer();
        let request = BuildRequest { runtime: runtime.boxed_local(), ..request };
        let (environment, digests) = self.fill(request, &prefix).await?;
        let files = self.reuse_files(recipe, &prefix, digests, archives.clone()).await?;
        drop(writer);
        probe(recipe, &environment).await?;

        // Tools that wait for this one need not wait for its hashes and the disk. The run does.
        let built = environment.clone();
        self.services.workers.spawn_after_writers(move || {
            let _slot = slot;
            prefix.complete(&built, &files.digests, archives)
        });
        (self.report)(Event::Built { tool: name, version: &recipe.version });
        Ok(environment)
    }

    /// Builds a tool that only this run needs. Its archives stay in the cache, and unpacking them
    /// again costs less than keeping, hashing and syncing its files.
    pub async fn temporary(&self, request: BuildRequest<'_>) -> Result<TemporaryEnvironment> {
        let recipe = request.recipe;
        recipe.wanted.tool.check_system(self.host, host::system_version())?;
        let store = Store::temporary(self.services.scratch.path().to_owned());
        let lock =
            file_locks::exclusive(&store.locks().join(recipe.key.to_string()), || {}).await?;
        let prefix = Arc::new(store.begin(&recipe.key, lock)?);
        let (environment, _) = self.fill(request, &prefix).await?;
        probe(recipe, &environment).await?;
        Ok(TemporaryEnvironment { environment, _prefix: prefix })
    }

    async fn fill(
        &self,
        BuildRequest { source, recipe, priority, runtime_version, runtime }: BuildRequest<'_>,
        prefix: &Arc<UnfinishedPrefix>,
    ) -> Result<(Environment, KnownDigests)> {
        debug!("building {} {} at {}", recipe.name, recipe.version, prefix.path().display());
        let (runtime, omissions) = (runtime.shared(), &Arc::new(Omissions::of(recipe)));
        let target =
            BuildTarget { recipe, prefix, omissions, runtime_version, host: self.host, priority };
        let installed = source.install(target, runtime.clone().boxed_local()).await;
        let (environment, digests) = installed.map_err(|failure| match runtime.peek() {
            Some(Err(of_runtime)) => of_runtime.clone(),
            _ => while_installing(recipe, failure),
        })?;
        require_commands(recipe, &environment)?;
        Ok((environment, digests))
    }

    /// Shares the files that other environments have too, and takes up their bytecode.
    async fn reuse_files(
        &self,
        recipe: &Recipe,
        prefix: &Arc<UnfinishedPrefix>,
        digests: KnownDigests,
        archives: Vec<String>,
    ) -> Result<Arc<FileIndex>> {
        let files = Arc::new(FileIndex::new(prefix.path().to_owned(), digests));
        let earlier = self.filled.borrow().clone();
        self.filled.borrow_mut().push(Arc::clone(&files));
        let (store, prefix) = (self.store.clone(), Arc::clone(prefix));
        let is_confined = recipe.wanted.tool.access.enforced;
        let work = move || {
            let earlier = Vec::from_iter(earlier.iter().map(Arc::as_ref));
            let stored = store.most_alike(&archives).into_iter();
            let stored = Vec::from_iter(stored.map(|(prefix, it)| FileIndex::new(prefix, it)));
            sharing::share(&files, &Vec::from_iter(stored.iter().chain(earlier.iter().copied())))?;
            // After the sharing, which changes the times of sources.
            bytecode::adopt_shipped(&files)?;
            // Bytecode that another tool brought would be its way out of the sandbox.
            if !is_confined {
                bytecode::borrow(&files, &earlier)?;
            }
            prefix.mark_filled()?;
            Ok(files)
        };
        self.services.workers.compute(Priority::High, work).await
    }

    /// The store's copy of this reach, which launchers are links to.
    pub async fn launcher(&self) -> Result<Environment> {
        let key = RecipeKey::launcher();
        let lock = self.lock(&key, "another reach that is preparing the launchers").await?;
        let (store, depth) = (self.store.clone(), self.depth);
        run_blocking(move || {
            if let EnvironmentState::Ready(environment) = store.find(&key, None, depth)? {
                return Ok(environment);
            }
            let prefix = store.begin(&key, lock)?;
            let copy = prefix.path().join("reach");
            debug!("copying reach to {}", copy.display());
            env::running_program()
                .and_then(|program| std::fs::copy(program, &copy))
                .io_context("copy reach to", &copy)?;
            let environment = Environment {
                prefix: prefix.path().to_owned(),
                runtime: None,
                interpreter: None,
                commands: [("reach".parse().expect("it is a name"), copy)].into(),
            };
            prefix.complete(&environment, &KnownDigests::new(), Vec::new())?;
            Ok(environment)
        })
        .await
    }

    async fn lock(&self, key: &RecipeKey, holder: &str) -> Result<FileLock> {
        let path = self.store.locks().join(key.to_string());
        file_locks::exclusive(&path, || (self.report)(Event::Waiting(holder))).await
    }

    /// An environment that another reach completed since the plan was made, or that a new lock leads to.
    async fn reusable(
        &self,
        key: &RecipeKey,
        runtime: Option<Environment>,
    ) -> Result<Option<Environment>> {
        let (store, owned, depth) = (self.store.clone(), key.clone(), self.depth);
        let find = move || store.find(&owned, runtime.as_ref().map(|it| &*it.prefix), depth);
        let found = self.services.workers.compute(Priority::High, find).await?;
        match &found {
            EnvironmentState::Ready(environment) => {
                debug!("reusing {}", environment.prefix.display())
            }
            EnvironmentState::Damaged(why) => debug!("not reusing {key}: {why}"),
            EnvironmentState::Missing => {}
        }
        Ok(found.ready().cloned())
    }
}

fn require_commands(
    Recipe { name, version, wanted, .. }: &Recipe,
    built: &Environment,
) -> Result<()> {
    let Some(command) = wanted.tool.commands.iter().find(|&it| !built.commands.contains_key(it))
    else {
        return Ok(());
    };
    let message = format!("{name} {version} has no command `{command}`");
    let help = "pin a release that has it with `versions`; for a custom tool, check its `commands`";
    Err(Diagnostic::new(&codes::INSTALL_PROBE, message, help).into())
}

async fn probe(recipe: &Recipe, environment: &Environment) -> Result<()> {
    let (name, tool) = (&recipe.name, &recipe.wanted.tool);
    let (how, words) = match launch::probe(&recipe.installed(environment), PROBE_DEADLINE).await {
        Ok(finished) if finished.succeeded() => return Ok(()),
        Ok(finished) => (finished.how(), finished.last_lines()),
        // No other release would fare better on this machine.
        Err(failure) if MACHINE_FAULTS.iter().any(|code| failure.has(code)) => return Err(failure),
        Err(failure) => (
            "could not be started".to_owned(),
            failure.diagnostics.into_iter().map(|each| each.message).collect(),
        ),
    };
    let command = tool.commands.iter().take(1).map(ToString::to_string);
    let probe = Vec::from_iter(command.chain(tool.probe.clone())).join(" ");
    let message = format!("{name} {} does not work: `{probe}` {how}", recipe.version);
    let mut help = format!(
        "pin a release that works with `versions`, or try a newer one with `reach lock --upgrade {name}`"
    );
    if recipe.wanted.custom {
        help = format!(
            "if it takes no such arguments, give it others, as in `probe: [--help]`; else {help}"
        );
    }
    Err(Diagnostic::new(&codes::INSTALL_PROBE, message, help).detail(words).into())
}

/// A source speaks of packages, so this says whose they are.
fn while_installing(Recipe { name, version, .. }: &Recipe, mut failure: Failure) -> Failure {
    for diagnostic in &mut failure.diagnostics {
        diagnostic.message = format!("while installing {name} {version}, {}", diagnostic.message);
    }
    failure
}
