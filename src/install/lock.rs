//! Locking without installing: only the resolvers' own runtimes are built.

use std::collections::BTreeSet;

use super::event::Reporter;
use super::{file_locks, scheduler};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::lock::{Lock, Requirements};
use crate::model::names::{ToolName, nearest};
use crate::model::recipe::Recipe;
use crate::state::dirs::Dirs;
use crate::state::lockfile;
use crate::state::project::Project;
use crate::state::project_files::ProjectFiles;
use crate::state::store::{Depth, Store};
use crate::system::env;
use crate::system::fs::Access;
use crate::system::private_dir::PrivateDir;
use crate::system::sandbox;

pub struct LockOptions<'a> {
    /// The tools and packs whose pins may move. An empty list means all.
    pub upgrade: Option<&'a [String]>,
    pub dry_run: bool,
}

pub struct LockOutcome {
    /// The files as they were.
    pub sources: ProjectFiles,
    pub lock: Lock,
}

impl LockOutcome {
    pub fn changed(&self) -> bool {
        self.sources.lock() != Some(&self.lock)
    }
}

/// Brings the lock up to date. `read` is called again once no other reach can interfere.
pub fn lock(
    project: &Project,
    options: &LockOptions<'_>,
    report: Reporter<'_>,
    read: impl Fn() -> Result<ProjectFiles>,
) -> Result<LockOutcome> {
    let first = read()?;
    if first.manifest.platforms.is_none() {
        // The lock would be meant for this machine.
        first.require_host()?;
    }
    let upgrade = upgradable(&first.requirements, options.upgrade)?;
    if let Some(lock) = first.lock().filter(|_| first.stale.is_empty() && upgrade.is_empty()) {
        return Ok(LockOutcome { lock: lock.clone(), sources: first });
    }
    let dirs = Dirs::find()?;
    if options.dry_run {
        // It may read the store, and writes only to a folder that is thrown away.
        let folder = PrivateDir::create()
            .map_err(|error| Diagnostic::temporary_folder(&env::temp_dir(), &error))?;
        let scratch = Dirs {
            store: folder.path().join("store"),
            cache: folder.path().join("cache"),
            ..dirs.clone()
        };
        return resolve(first, &upgrade, &dirs, &scratch, report);
    }
    let _locks = file_locks::project(project, &dirs, Access::Shared, report)?;
    let outcome = resolve(read()?, &upgrade, &dirs, &dirs, report)?;
    if outcome.changed() {
        lockfile::write(project, &outcome.lock)?;
    }
    Ok(outcome)
}

fn resolve(
    mut sources: ProjectFiles,
    upgrade: &BTreeSet<ToolName>,
    read_from: &Dirs,
    dirs: &Dirs,
    report: Reporter<'_>,
) -> Result<LockOutcome> {
    // A lock serves every profile. It is made unconfined only for a profile that has no sandbox.
    let asked = || sources.manifest.profiles.values().map(|section| section.sandbox);
    let confined = asked().all(|it| it) || (asked().any(|it| it) && sandbox::check().is_ok());
    sources.requirements.set_sandbox(confined);
    let recipes = Recipe::all(
        &sources.requirements.tools,
        &sources.requirements,
        sources.lock(),
        sources.host,
    );
    let keys = recipes.values().map(|recipe| &recipe.key);
    let found = &Store::new(read_from).find_all(keys, Depth::Metadata)?;
    tracing::debug!(stale = ?sources.stale, ?upgrade, "locking");
    let setup = scheduler::RunOptions {
        dirs,
        sources: &sources,
        found,
        upgrade,
        offline: false,
        depth: Depth::Metadata,
        report,
    };
    let lock = scheduler::install(setup, &[], false)?.lock;
    Ok(LockOutcome { sources, lock })
}

fn upgradable(requirements: &Requirements, named: Option<&[String]>) -> Result<BTreeSet<ToolName>> {
    let Requirements { tools, packs, .. } = requirements;
    let find = |typed: &String| match tools.get_key_value(&**typed) {
        Some((name, _)) => Ok(name.clone()),
        None => {
            let names = || tools.keys().map(|name| &**name).chain(packs.keys().map(|name| &**name));
            let help = match nearest(typed, names()) {
                Some(name) => format!("did you mean `{name}`?"),
                None if !packs.is_empty() => {
                    format!("its tools and packs are: {}", Vec::from_iter(names()).join(", "))
                }
                None => format!("its tools are: {}", Vec::from_iter(names()).join(", ")),
            };
            Err(Diagnostic::new(
                &codes::LOCK_UNKNOWN_TOOL,
                format!("the manifest uses no tool called `{typed}`"),
                help,
            )
            .into())
        }
    };
    match named {
        None => Ok(BTreeSet::new()),
        Some([]) => Ok(tools.keys().cloned().collect()),
        // A pack has moved by the time that the manifest is read.
        Some(named) => {
            let is_only_pack = |name: &str| packs.contains_key(name) && !tools.contains_key(name);
            named.iter().filter(|name| !is_only_pack(name)).map(find).collect()
        }
    }
}
