//! Choosing a conda tool's packages.

use jiff::Timestamp;
use rattler_conda_types::{GenericVirtualPackage, RepoDataRecord};
use rattler_solve::{ExcludeNewer, SolverImpl, SolverTask, resolvo};

use super::index::{Conda, spec};
use crate::install::source::interface::{ResolveError, ResolveRequest, ResolvedPackage};
use crate::install::workers::Priority;
use crate::model::diagnostic::Result;
use crate::model::digest::Digest;
use crate::model::lock::{Hash, Package};
use crate::model::platform::{Os, Platform};

pub async fn resolve(
    index: &Conda<'_>,
    request: ResolveRequest<'_>,
) -> Result<Vec<ResolvedPackage>, ResolveError> {
    let ResolveRequest { tool, platform, cutoff, .. } = request;
    let is_root =
        |record: &RepoDataRecord| record.package_record.name.as_normalized() == tool.package;
    let mut records = index.records(platform, &tool.package).await?;
    for &other in request.everywhere {
        if other == platform || request.exact.is_some() {
            continue;
        }
        let theirs = index.records(other, &tool.package).await?;
        let versions: Vec<_> = theirs
            .iter()
            .filter(|record| is_root(record))
            .map(|record| &record.package_record.version)
            .collect();
        // A platform that lacks the tool altogether fails in its own turn, under its own name.
        records.retain(|record| {
            !is_root(record)
                || versions.is_empty()
                || versions.contains(&&record.package_record.version)
        });
    }

    let range = request.range();
    let wanted = format!("{} {}", tool.package, range.as_deref().unwrap_or("*"));
    let preferred: Vec<_> =
        request.preferred.iter().filter_map(|package| package.file.clone()).collect();
    let work = move || Ok(solve(&records, &wanted, &preferred, platform, cutoff));
    let solved = index.services.workers.compute(Priority::High, work).await?;
    let solved = solved.map_err(ResolveError::NoSolution)?;
    solved.iter().map(|record| resolved(record, platform)).collect()
}

fn solve(
    records: &[RepoDataRecord],
    wanted: &str,
    preferred: &[String],
    platform: Platform,
    cutoff: Option<Timestamp>,
) -> Result<Vec<RepoDataRecord>, String> {
    let task = SolverTask {
        specs: vec![spec(wanted)?],
        locked_packages: records
            .iter()
            .filter(|record| preferred.contains(&record.identifier.to_string()))
            .collect(),
        virtual_packages: baseline(platform),
        exclude_newer: cutoff.map(ExcludeNewer::from_datetime),
        ..SolverTask::from_iter([records])
    };
    resolvo::Solver.solve(task).map(|solution| solution.records).map_err(|error| error.to_string())
}

/// The oldest machine that is supported, so that a lock does not depend on the one that made it.
fn baseline(platform: Platform) -> Vec<GenericVirtualPackage> {
    let processor = match platform {
        Platform::Linux64 | Platform::Osx64 | Platform::Win64 => "x86_64",
        Platform::LinuxAarch64 => "aarch64",
        Platform::OsxArm64 => "m1",
    };
    let unix = ("__unix", (0, 0), "0");
    let mut facts = vec![("__archspec", (1, 0), processor)];
    match platform.os() {
        Os::Linux => {
            facts.extend([unix, ("__linux", (4, 18), "0"), ("__glibc", Platform::GLIBC, "0")]);
        }
        Os::Mac => facts.extend([unix, ("__osx", Platform::MACOS, "0")]),
        Os::Windows => facts.push(("__win", Platform::WINDOWS, "0")),
    }
    let packages = facts.into_iter().map(|(name, (major, minor), build)| GenericVirtualPackage {
        name: name.parse().expect("it is a package name"),
        version: format!("{major}.{minor}").parse().expect("it is a version"),
        build_string: build.parse().expect("it is a build string"),
    });
    packages.collect()
}

fn resolved(record: &RepoDataRecord, platform: Platform) -> Result<ResolvedPackage, ResolveError> {
    let (file, facts) = (record.identifier.to_string(), &record.package_record);
    let Some(sha256) = facts.sha256 else {
        let why = "the index gives no SHA-256 for it";
        return Err(ResolveError::Unlockable { package: file, why });
    };
    let package = Package {
        file: Some(file),
        noarch: record.url.path_segments().and_then(|parts| parts.rev().nth(1)) == Some("noarch"),
        ..Package::new(
            facts.name.as_normalized(),
            &facts.version.as_str(),
            Hash::Sha256(Digest(sha256.into())),
        )
    };
    let published = facts.indexed_timestamp.or(facts.timestamp).map(|time| time.jiff_timestamp());
    Ok(ResolvedPackage { package, platforms: vec![platform], published })
}
