//! Filling a virtual environment with locked wheels.
//!
//! Unpacking a wheel runs none of it, so each is installed as it arrives: before Python is there,
//! and before the lock has been held to what the packages require.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::future::try_join_all;

use super::index::Pypi;
use super::metadata::{self, RequiresDist};
use super::venv::{self, Venv};
use super::{sdist, wheel};
use crate::install::source::errors::unpack_failure;
use crate::install::source::extract::{self, WrittenFiles};
use crate::install::source::interface::{BuildTarget, PendingRuntime};
use crate::install::source::{dependency_check, installer};
use crate::model::diagnostic::{IoContext, Result};
use crate::model::layout::Layout;
use crate::model::lock::Package;
use crate::model::recipe::Environment;
use crate::state::inventory::KnownDigests;
use crate::system::fs;

/// A checked archive. A source archive requires nothing and has no files until it is built.
struct PypiArchive<'a> {
    package: &'a Package,
    file: PathBuf,
    requires: Vec<String>,
    written: WrittenFiles,
}

struct VenvBuilder<'a> {
    index: &'a Pypi<'a>,
    target: BuildTarget<'a>,
    python_version: &'a str,
}

pub async fn install(
    index: &Pypi<'_>,
    target: BuildTarget<'_>,
    runtime: PendingRuntime<'_>,
) -> Result<(Environment, KnownDigests)> {
    let python_version = target.runtime_version.expect("a PyPI tool has a runtime");
    let builder = VenvBuilder { index, target, python_version };
    let scratch = index.services.scratch_folder(&target.recipe.key.to_string())?;
    let [venv, build_venv] = [target.prefix.path(), &scratch.join("builders")]
        .map(|prefix| Venv::new(prefix, python_version));

    let (mut builders, mut members, runtime) =
        futures::try_join!(builder.fill(&build_venv, true), builder.fill(&venv, false), runtime)?;
    let mut roots = Vec::new();
    for source in members.iter().filter(|each| each.package.is_source()) {
        roots.extend(metadata::build_requirements(source.package, &source.file)?);
    }
    builder.refuse_unrequired(&roots, &builders)?;
    if members.iter().any(|each| each.package.is_source()) {
        builder.finish(&build_venv, &mut builders, &runtime).await?;
        builder.build_sources(&venv, &build_venv, &mut members).await?;
    }
    builder.refuse_unrequired(&builder.root(), &members)?;
    builder.finish(&venv, &mut members, &runtime).await?;
    index.services.discard(scratch);

    let scripts = venv.prefix.join(&venv.scripts);
    let mut environment = target.environment(|command| {
        let program = scripts.join(Layout::built_for().program_file(command));
        Some(if program.is_file() { program } else { scripts.join(&**command) })
    });
    environment.runtime = Some(runtime.prefix);
    environment.interpreter =
        installer::needs_interpreter("python", &environment)?.then(|| venv.python());
    let mut digests = extract::digests(members.into_iter().map(|each| each.written).collect());
    digests.remove(Path::new(venv::SETTINGS));
    Ok((environment, digests))
}

impl<'a> VenvBuilder<'a> {
    /// Fetches the tool's builders, or else its other packages, and installs those that are wheels.
    async fn fill(&self, venv: &Venv, builders: bool) -> Result<Vec<PypiArchive<'a>>> {
        let packages = self.target.recipe.packages.iter();
        let add = async |package: &'a Package| {
            let file = self.index.fetch(package).await?;
            let (requires, written) = Default::default();
            let mut archive = PypiArchive { package, file, requires, written };
            if !package.is_source() {
                self.add(venv, &mut archive).await?;
            }
            Ok(archive)
        };
        try_join_all(packages.filter(|package| package.builder == builders).map(&add)).await
    }

    /// Installs the wheel of `archive`.
    async fn add(&self, venv: &Venv, archive: &mut PypiArchive<'_>) -> Result<()> {
        let (package, file, venv) = (archive.package.clone(), archive.file.clone(), venv.clone());
        let (prefix, omissions) = (Arc::clone(self.target.prefix), self.target.omissions.clone());
        let work = move || {
            let _prefix = prefix;
            // A builder's C sources and headers are there to be compiled.
            let omissions = if package.builder { Arc::default() } else { omissions };
            let requires = metadata::of_wheel(&package, &file)?;
            let written = wheel::install(&package.name, &file, &venv, &omissions)
                .map_err(|error| unpack_failure(&package, &venv.prefix, &*error))?;
            Ok((requires, written))
        };
        (archive.requires, archive.written) =
            self.index.services.workers.compute(self.target.priority, work).await?;
        Ok(())
    }

    /// Makes `venv` ready to run.
    async fn finish(
        &self,
        venv: &Venv,
        archives: &mut [PypiArchive<'_>],
        runtime: &Environment,
    ) -> Result<()> {
        // Wheels that hold one path raced for it. In turn, the last wins, on every machine alike.
        let contested = extract::contested(archives.iter().map(|each| &each.written));
        for archive in archives {
            let own = archive.written.keys().filter(|&path| contested.contains(path));
            let own = Vec::from_iter(own.map(|path| venv.prefix.join(path)));
            for path in &own {
                fs::remove_all(path).io_context("remove", path)?;
            }
            if !own.is_empty() {
                self.add(venv, archive).await?;
            }
        }
        venv.attach(runtime).io_context("create", &venv.prefix)
    }

    /// Builds and installs each source archive.
    async fn build_sources(
        &self,
        venv: &Venv,
        builders: &Venv,
        members: &mut [PypiArchive<'a>],
    ) -> Result<()> {
        // Building runs code, so a source archive waits until something is known to require it.
        let mut unbuilt: Vec<_> =
            members.iter().map(|each| each.package).filter(|package| package.is_source()).collect();
        loop {
            let required = self.required(&self.root(), members);
            let due = |each: &&mut PypiArchive<'_>| {
                unbuilt.contains(&each.package) && required.contains(&each.package.name)
            };
            let Some(source) = members.iter_mut().find(due) else {
                return dependency_check::refuse_unrequired(unbuilt);
            };
            let (services, package) = (self.index.services, source.package);
            source.file =
                sdist::build(services, self.target, builders, package, &source.file).await?;
            self.add(venv, source).await?;
            unbuilt.retain(|&other| other != package);
        }
    }

    fn root(&self) -> [String; 1] {
        let tool = &self.target.recipe.wanted.tool;
        [format!("{}[{}]", tool.package, tool.extras.join(","))]
    }

    fn required(&self, roots: &[String], among: &[PypiArchive<'_>]) -> BTreeSet<String> {
        let needs: RequiresDist =
            among.iter().map(|each| (each.package.name.clone(), each.requires.clone())).collect();
        metadata::required(roots, &needs, self.target.host, self.python_version)
    }

    fn refuse_unrequired(&self, roots: &[String], among: &[PypiArchive<'_>]) -> Result<()> {
        let required = self.required(roots, among);
        let packages = among.iter().map(|each| each.package);
        dependency_check::refuse_unrequired(packages.filter(|it| !required.contains(&it.name)))
    }
}
