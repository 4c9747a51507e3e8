//! Holding a tool's conda packages to what they require.

use std::collections::{BTreeMap, BTreeSet};

use rattler_conda_types::PackageName;
use rattler_conda_types::package::IndexJson;

use super::index::Conda;
use crate::install::download::patches;
use crate::install::file_locks;
use crate::install::source::dependency_check;
use crate::install::source::interface::RequirementPatches;
use crate::model::diagnostic::Result;
use crate::model::lock::Package;
use crate::model::platform::Platform;

/// By a package's name, the names of those that it requires.
type Requires<'a> = BTreeMap<&'a str, BTreeSet<String>>;

/// Refuses any of `packages` that `root` does not require. Gives what the index had to add to the
/// archives' own word, which is kept for an offline install.
pub async fn check(
    channel: &Conda<'_>,
    root: &str,
    platform: Platform,
    packages: &[(&Package, &IndexJson)],
) -> Result<RequirementPatches> {
    let downloader = &channel.services.downloader;
    let mut requires: Requires<'_> =
        packages.iter().map(|(package, index)| (&*package.name, names(&index.depends))).collect();
    let packages = || packages.iter().map(|(package, _)| *package);
    let strays = |requires: &Requires<'_>| {
        let required = dependency_check::reachable([root.to_owned()], |name| {
            requires.get(name.as_str()).into_iter().flatten().cloned().collect()
        });
        Vec::from_iter(packages().filter(|package| !required.contains(&package.name)))
    };
    // A patch may have come from a bundle, so it counts only where the index can't be asked.
    if downloader.offline {
        for package in packages() {
            let patch = patches::read(&downloader.path(package))?;
            requires.entry(&package.name).or_default().extend(patch);
        }
    }
    let mut added = BTreeMap::new();
    if strays(&requires).is_empty() {
        return Ok(added);
    }
    tracing::debug!("asking the index what the packages of {root} require");
    for record in channel.records(platform, root).await? {
        let file = Some(record.identifier.to_string());
        let Some(package) = packages().find(|package| package.file == file) else { continue };
        let own = requires.entry(&package.name).or_default();
        let patch = &names(&record.package_record.depends) - &*own;
        if !patch.is_empty() {
            let archive = downloader.path(package);
            let lock = file_locks::exclusive(&archive.with_extension("lock"), || ()).await?;
            patches::write(&archive, &patch, &lock)?;
            own.extend(patch.iter().cloned());
            added.insert(package.hash, patch);
        }
    }
    dependency_check::refuse_unrequired(strays(&requires)).map(|()| added)
}

fn names(specs: &[String]) -> BTreeSet<String> {
    specs.iter().map(|spec| PackageName::normalized_name_from_matchspec_str(spec).into()).collect()
}
