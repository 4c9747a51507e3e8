//! Locking one tool: keeping what the lock has, and asking its source for what it lacks.

use std::collections::{BTreeSet, VecDeque};

use jiff::Timestamp;
use tracing::debug;

use super::age;
use super::event::{Event, Reporter};
use super::source::{
    PackageSource, PendingToolchain, ResolveError, ResolveRequest, ResolvedPackage,
};
use crate::model::catalog::tool::Tool;
use crate::model::codes;
use crate::model::desired::Wanted;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::lock::{LockedTool, Stale};
use crate::model::names::ToolName;
use crate::model::platform::Platform;
use crate::state::project_files::ProjectFiles;
use crate::system::host;

pub struct Resolver<'a> {
    pub sources: &'a ProjectFiles,
    /// The tools whose pins may move.
    pub upgrade: &'a BTreeSet<ToolName>,
    /// Releases after this are too young.
    pub cutoff: Option<Timestamp>,
    pub report: Reporter<'a>,
}

impl Resolver<'_> {
    /// The tool's entry for the lock. `series` is that of its runtime, where its packages depend on it.
    pub async fn tool<'t>(
        &self,
        source: &dyn PackageSource,
        name: &ToolName,
        wanted: &Wanted,
        series: Option<String>,
        toolchain: impl Fn() -> PendingToolchain<'t>,
    ) -> Result<LockedTool> {
        let ProjectFiles { requirements, host, .. } = self.sources;
        let tool = &wanted.tool;
        let lock = self.sources.lock().filter(|_| !self.upgrade.contains(name));
        let old = lock
            .and_then(|lock| lock.tools.get(name))
            .filter(|old| (old.from, &old.package) == (tool.from, &tool.package));
        let fault = lock.and_then(|lock| requirements.fault(name, lock));
        let kept = old
            .filter(|old| matches!(fault, None | Some(Stale::Python(_))) && old.python == series);
        let mut locked = kept.cloned().unwrap_or_else(|| LockedTool {
            from: tool.from,
            package: tool.package.clone(),
            extras: tool.extras.clone(),
            range: tool.range.clone().filter(|_| wanted.custom),
            python: series,
            everywhere: Vec::new(),
            platforms: Default::default(),
        });

        // A toolchain resolves the other tools, so it is needed here whatever is locked.
        let in_toolchain = requirements.tools.values().any(|other| is_in_toolchain(name, other));
        let mut platforms = requirements.platforms.clone();
        if in_toolchain {
            platforms.insert(*host);
        }
        if platforms.iter().all(|&platform| locked.version(platform).is_some()) {
            debug!("keeping the lock's entry for {name}");
            return Ok(locked);
        }

        host.check_system(host::system_version())?;
        (self.report)(Event::Resolving(name));
        // A version that neither the lock nor the manifest fixes may still give way to an older one.
        let is_free = wanted.pin.is_none()
            && locked.versions().next().is_none()
            && !source.resolves_all_platforms();
        let mut given_up = BTreeSet::new();
        let mut pending = VecDeque::from_iter(platforms.iter().copied());
        while let Some(platform) = pending.pop_front() {
            if locked.version(platform).is_some() {
                continue;
            }
            // A tool has one version everywhere. A toolchain may differ in its patch level.
            let elsewhere = locked.versions().next().filter(|_| !in_toolchain).map(str::to_owned);
            let here = old.into_iter().flat_map(|old| old.packages(platform));
            let request = ResolveRequest {
                name,
                tool,
                platform,
                exact: wanted.pin.as_deref().or(elsewhere.as_deref()),
                everywhere: if in_toolchain { &BTreeSet::from([platform]) } else { &platforms },
                preferred: &Vec::from_iter(here.chain(locked.all_packages()).cloned()),
                cutoff: self.cutoff,
                needs_dates: self.cutoff.is_some(),
            };
            let resolved = match (self.ask(source, request, &toolchain).await, &elsewhere) {
                (Err(failure), Some(version))
                    if is_free
                        && failure.has(&codes::RESOLVE_FAILED)
                        && given_up.insert(version.clone()) =>
                {
                    let older = self.ask_below(source, request, version, &toolchain).await;
                    (locked.everywhere, locked.platforms) = Default::default();
                    pending = platforms.iter().copied().filter(|&it| it != platform).collect();
                    older.ok_or(failure)?
                }
                (answer, _) => answer?,
            };
            if source.resolves_all_platforms() {
                // The Unix platforms share `everywhere`, so they are locked as one.
                clear_family(&mut locked, platform);
            }
            locked.platforms.remove(&platform);
            add(&mut locked, resolved);
            let version = locked.version(platform).ok_or_else(|| unsupported(name, platform))?;
            debug!("resolved {name} to {version} for {platform}");
            if let Some(range) = tool.range_excluding(version) {
                let registry = source.registry().name();
                let message =
                    format!("{registry} gave {name} {version}, which is outside `{range}`");
                let help = "pin a release in that range with `versions`, or check the mirror";
                return Err(Diagnostic::new(&codes::RESOLVE_FAILED, message, help).into());
            }
        }
        (self.report)(Event::Resolved(name));
        Ok(locked)
    }

    /// The newest release below `version` that suits the request's platform, if there is one.
    async fn ask_below<'t>(
        &self,
        source: &dyn PackageSource,
        request: ResolveRequest<'_>,
        version: &str,
        toolchain: impl Fn() -> PendingToolchain<'t>,
    ) -> Option<Vec<ResolvedPackage>> {
        debug!("looking for a release of {} below {version}", request.name);
        // Only the sources that resolve one platform at a time come here, and both write ranges so.
        let range = match &request.tool.range {
            Some(range) => format!("{range},<{version}"),
            None => format!("<{version}"),
        };
        let tool = &Tool { range: Some(range), ..request.tool.clone() };
        self.ask(source, ResolveRequest { tool, exact: None, ..request }, toolchain).await.ok()
    }

    /// Asks `source`, and holds its answer to `min-release-age` and to the rules of a lock.
    async fn ask<'t>(
        &self,
        source: &dyn PackageSource,
        request: ResolveRequest<'_>,
        toolchain: impl Fn() -> PendingToolchain<'t>,
    ) -> Result<Vec<ResolvedPackage>> {
        let (manifest, registry) = (&self.sources.manifest, &source.registry().name());
        debug!("resolving {} for {} from {registry}", request.subject(), request.platform);
        let error = match source.resolve(request, toolchain()).await {
            Ok(resolved) => {
                age::check(manifest, registry, request, &resolved)?;
                // A registry is no more trusted than a lock: what reach would refuse to read, it won't write.
                for ResolvedPackage { package, .. } in &resolved {
                    let refuse = |why| unlockable(request.name, &package.to_string(), why);
                    package.check(request.tool.from).map_err(refuse)?;
                }
                return Ok(resolved);
            }
            Err(error) => error,
        };
        match error {
            ResolveError::Failed(failure) => Err(failure),
            ResolveError::Unlockable { package, why } => {
                Err(unlockable(request.name, &package, why))
            }
            ResolveError::NoSolution(words) => {
                if request.cutoff.is_some() {
                    debug!(
                        "resolving {} again, to see if `min-release-age` is the cause",
                        request.name
                    );
                    let unlimited = ResolveRequest { cutoff: None, ..request };
                    if let Ok(resolved) = source.resolve(unlimited, toolchain()).await {
                        age::check(manifest, registry, request, &resolved)?;
                    }
                }
                Err(self.no_solution(registry, request).detail(words).into())
            }
        }
    }

    fn no_solution(&self, registry: &str, request: ResolveRequest<'_>) -> Diagnostic {
        let ResolveRequest { name, platform, .. } = request;
        let manifest = &self.sources.manifest;
        let message =
            format!("could not resolve {} for {platform} from {registry}", request.subject());
        let failed = |help| Diagnostic::new(&codes::RESOLVE_FAILED, message, help);
        if manifest.versions.contains_key(name) {
            let help = format!(
                "check that this version was published, or remove `{name}` from `versions`"
            );
            manifest.point(failed(help), &format!("/versions/{name}"), "pinned here")
        } else if request.exact.is_some() {
            failed(format!(
                "`reach lock --upgrade {name}` looks for a version that every platform has; \
                 if there is none, remove `{platform}` from `platforms`"
            ))
        } else if platform != self.sources.host {
            failed(format!("if the registry lacks it there, remove `{platform}` from `platforms`"))
        } else {
            failed(
                "see the resolver's own words above; `versions` can pin a release that works"
                    .into(),
            )
        }
    }
}

/// Whether `name` is the runtime or the installer of `other`.
pub fn is_in_toolchain(name: &ToolName, other: &Wanted) -> bool {
    other.runtime.iter().chain(&other.installer).any(|own| own == name)
}

pub fn unsupported(name: &ToolName, platform: Platform) -> Diagnostic {
    let help = format!("remove the channel that uses it, or `{platform}` from `platforms`");
    Diagnostic::new(&codes::RESOLVE_FAILED, format!("{name} has no release for {platform}"), help)
}

/// Empties what `locked` has for `platform` and its like. Adding Windows moves no pin of the others.
fn clear_family(locked: &mut LockedTool, platform: Platform) {
    if platform.is_unix() {
        locked.everywhere.clear();
    }
    locked.platforms.retain(|other, _| other.is_unix() != platform.is_unix());
}

fn add(locked: &mut LockedTool, mut resolved: Vec<ResolvedPackage>) {
    resolved.sort_by(|left, right| left.package.cmp(&right.package));
    for ResolvedPackage { package, platforms, .. } in resolved {
        if platforms == Platform::UNIX {
            locked.everywhere.push(package);
            continue;
        }
        for platform in platforms {
            locked.platforms.entry(platform).or_default().push(package.clone());
        }
    }
}

fn unlockable(name: &ToolName, package: &str, why: &str) -> Failure {
    let message = format!("{name} needs {package}, which can't be locked: {why}");
    let help = "pin another release with `versions`, or use a mirror that publishes hashes";
    Diagnostic::new(&codes::RESOLVE_UNLOCKABLE, message, help).into()
}
