//! Filling `node_modules` with locked tarballs.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::bufread::GzDecoder;
use futures::future::try_join_all;
use serde_json::Value;

use super::index::Npm;
use super::tree;
use crate::install::source::errors::unpack_failure;
use crate::install::source::extract::{self, Extractor, WrittenFiles, inside};
use crate::install::source::interface::{BuildTarget, PendingRuntime};
use crate::install::source::{dependency_check, installer};
use crate::install::workers::Priority;
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::lock::Package;
use crate::model::omissions::Omissions;
use crate::model::recipe::Environment;
use crate::model::text;
use crate::state::inventory::KnownDigests;
use crate::system::fs;

pub async fn install(
    index: &Npm<'_>,
    target: BuildTarget<'_>,
    runtime: PendingRuntime<'_>,
) -> Result<(Environment, KnownDigests)> {
    let (packages, root) = (&target.recipe.packages, &target.recipe.wanted.tool.package);
    let unpacking = try_join_all(packages.iter().map(|package| unpack(index, target, package)));
    let (unpacked, runtime) = futures::try_join!(unpacking, runtime)?;
    let (manifests, written): (Vec<_>, _) = unpacked.into_iter().unzip();

    let unpacked = || packages.iter().zip(&manifests);
    let tree: BTreeMap<_, _> = unpacked()
        .map(|(package, json)| (package.place(), (package.name.clone(), tree::dependencies(json))))
        .collect();
    let required = tree::required(root, &tree);
    dependency_check::refuse_unrequired(
        packages.iter().filter(|package| !required.contains(&package.place())),
    )?;

    let own = unpacked().find(|(package, _)| package.place() == [root.clone()]);
    let mut environment = target.environment(|command| {
        let (package, manifest) = own?;
        let only = manifest["bin"].as_str().filter(|_| root.rsplit('/').next() == Some(command));
        let script = Path::new(only.or(manifest["bin"][&**command].as_str())?);
        Some(target.prefix.path().join(folder(package)).join(inside(script).ok()?))
    });
    for file in environment.commands.values() {
        fs::set_executable(file).io_context("write", file)?;
    }
    environment.interpreter =
        installer::needs_interpreter("node", &environment)?.then(|| runtime.program().to_owned());
    environment.runtime = Some(runtime.prefix);
    Ok((environment, extract::digests(written)))
}

/// Unpacks `package` into its folder, and gives its `package.json` and its files.
async fn unpack(
    index: &Npm<'_>,
    target: BuildTarget<'_>,
    package: &Package,
) -> Result<(Value, WrittenFiles)> {
    let archive = index.fetch(package).await?;
    let (package, prefix) = (package.clone(), Arc::clone(target.prefix));
    let omissions = Arc::clone(target.omissions);
    let work = move || {
        let relative = folder(&package);
        let folder = prefix.path().join(&relative);
        let read = || -> Result<(Value, _), Box<dyn Error>> {
            let written = extract(&archive, prefix.path(), &relative, &omissions)?;
            let bytes = std::fs::read(folder.join("package.json"))?;
            let text = text::decode(&bytes).ok_or("its package.json is not text")?;
            Ok((serde_json::from_str(&text)?, written))
        };
        let (manifest, written) =
            read().map_err(|error| unpack_failure(&package, &folder, &*error))?;
        let [name, version] = ["name", "version"].map(|key| manifest[key].as_str().unwrap_or("?"));
        // npm ignores build metadata, and its registry drops it.
        let version = match version.split_once('+') {
            Some((release, _)) if !package.version.contains('+') => release,
            _ => version,
        };
        dependency_check::require_identity(Ecosystem::Npm, &package, name, version)?;
        Ok((manifest, written))
    };
    index.services.workers.compute(Priority::Low, work).await
}

/// Relative to the prefix.
fn folder(package: &Package) -> PathBuf {
    package.place().iter().flat_map(|name| ["node_modules", name]).collect()
}

/// Unpacks into `folder`, which is relative to `prefix`. As npm does, it drops the archive's top
/// folder whatever its name, and keeps only regular files.
fn extract(
    archive: &Path,
    prefix: &Path,
    folder: &Path,
    omissions: &Omissions,
) -> io::Result<WrittenFiles> {
    let file = BufReader::with_capacity(64 << 10, File::open(archive)?);
    let mut tar = tar::Archive::new(BufReader::with_capacity(64 << 10, GzDecoder::new(file)));
    let mut files = Extractor::new(prefix);
    for entry in tar.entries()? {
        let entry = entry?;
        if !entry.header().entry_type().is_file() || entry.path_bytes().ends_with(b"/") {
            continue;
        }
        let below_top = PathBuf::from_iter(inside(&entry.path()?)?.iter().skip(1));
        let path = folder.join(&below_top);
        if !below_top.as_os_str().is_empty() && !omissions.contains(&path) {
            files.file(path, extract::is_executable(entry.header()), entry)?;
        }
    }
    Ok(files.written)
}
