//! What wheels and source archives say that they need, read without running any of them.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use pep508_rs::{ExtraName, MarkerEnvironment, MarkerEnvironmentBuilder, Requirement};
use python_pkginfo::Metadata;

use super::wheel;
use crate::install::source::dependency_check;
use crate::install::source::errors::unpack_failure;
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::Result;
use crate::model::lock::{Package, canonical_pypi_name};
use crate::model::platform::{Os, Platform};

const LIMIT: u64 = 16 << 20;

/// Each package's `Requires-Dist` lines, by name.
pub type RequiresDist = BTreeMap<String, Vec<String>>;

/// The requirements of the wheel at `path`, which must be `package`.
pub fn of_wheel(package: &Package, path: &Path) -> Result<Vec<String>> {
    let read = || -> Result<Metadata, Box<dyn Error>> {
        let mut wheel = zip::ZipArchive::new(BufReader::new(File::open(path)?))?;
        let name = wheel::dist_info(&wheel).ok_or("it has no METADATA")? + "/METADATA";
        let mut bytes = Vec::new();
        wheel.by_name(&name)?.take(LIMIT).read_to_end(&mut bytes)?;
        Ok(Metadata::parse(&bytes)?)
    };
    let metadata = read().map_err(|error| unpack_failure(package, path, &*error))?;
    let name = canonical_pypi_name(&metadata.name);
    dependency_check::require_identity(Ecosystem::Pypi, package, &name, &metadata.version)?;
    Ok(metadata.requires_dist)
}

/// What it takes to build the source archive at `path`: PEP 518's list, or its default.
pub fn build_requirements(package: &Package, path: &Path) -> Result<Vec<String>> {
    let read = || -> Result<Vec<String>, Box<dyn Error>> {
        let mut text = String::new();
        for entry in tar::Archive::new(flate2::read::GzDecoder::new(File::open(path)?)).entries()? {
            let entry = entry?;
            if entry.path()?.iter().skip(1).eq(["pyproject.toml"]) {
                entry.take(LIMIT).read_to_string(&mut text)?;
            }
        }
        let project: toml_edit::DocumentMut = text.parse()?;
        let listed =
            project.get("build-system").and_then(|table| table.get("requires")?.as_array());
        let lines = listed.map_or(vec!["setuptools>=40.8.0"], |list| {
            list.iter().filter_map(|line| line.as_str()).collect()
        });
        // Parsed, so that none of them can be an option where uv reads them.
        lines.into_iter().map(|line| Ok(line.parse::<Requirement>()?.to_string())).collect()
    };
    read().map_err(|error| unpack_failure(package, path, &*error))
}

/// The names of `roots` and of all that they require with this Python on this platform.
pub fn required(
    roots: &[String],
    needs: &RequiresDist,
    platform: Platform,
    python: &str,
) -> BTreeSet<String> {
    let markers = markers(platform, python);
    // A node is a package, or one of its extras.
    let nodes = |lines: &[String], extra: &Option<ExtraName>| -> Vec<(String, Option<ExtraName>)> {
        let applies = |requirement: &Requirement| {
            markers
                .as_ref()
                .is_none_or(|markers| requirement.evaluate_markers(markers, extra.as_slice()))
        };
        let requirements = lines.iter().filter_map(|line| parse(line)).filter(applies);
        let each = |requirement: Requirement| {
            let extras = requirement.extras.into_iter().map(Some).chain([None]);
            extras.map(move |extra| (requirement.name.to_string(), extra))
        };
        requirements.flat_map(each).collect()
    };
    let reached = dependency_check::reachable(nodes(roots, &None), |(name, extra)| {
        needs.get(name).into_iter().flat_map(|lines| nodes(lines, extra)).collect()
    });
    reached.into_iter().map(|(name, _)| name).collect()
}

/// Old packages hold ranges that installers forgive, such as `>=3.6.*`. The range does not matter here.
fn parse(line: &str) -> Option<Requirement> {
    line.parse().ok().or_else(|| {
        let (requirement, marker) =
            line.split_once(';').map_or((line, None), |(left, right)| (left, Some(right)));
        let bare = requirement.split(['(', '<', '>', '=', '!', '~']).next()?;
        marker
            .and_then(|marker| format!("{bare};{marker}").parse().ok())
            .or_else(|| bare.parse().ok())
    })
}

fn markers(platform: Platform, python: &str) -> Option<MarkerEnvironment> {
    let (system, sys_platform, os_name) = match platform.os() {
        Os::Linux => ("Linux", "linux", "posix"),
        Os::Mac => ("Darwin", "darwin", "posix"),
        Os::Windows => ("Windows", "win32", "nt"),
    };
    let builder = MarkerEnvironmentBuilder {
        implementation_name: "cpython",
        implementation_version: python,
        os_name,
        platform_machine: match platform {
            Platform::Linux64 | Platform::Osx64 => "x86_64",
            Platform::LinuxAarch64 => "aarch64",
            Platform::OsxArm64 => "arm64",
            Platform::Win64 => "AMD64",
        },
        platform_python_implementation: "CPython",
        platform_release: "",
        platform_system: system,
        platform_version: "",
        python_full_version: python,
        python_version: &python.split('.').take(2).collect::<Vec<_>>().join("."),
        sys_platform,
    };
    builder.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_this_platform_and_these_extras_need_is_required() {
        let needs: RequiresDist = [
            (
                "tool",
                vec![
                    "Plain_Name>=1",
                    "old (>=3.6.*)",
                    "chosen[deep]; extra == 'default'",
                    "unchosen; extra == 'dev'",
                    "mac; sys_platform == 'darwin'",
                    "backport; python_version < '3.11'",
                ],
            ),
            ("chosen", vec!["deeper; extra == 'deep'", "tool"]),
        ]
        .map(|(name, lines)| (name.to_owned(), lines.into_iter().map(str::to_owned).collect()))
        .into();
        let on = |platform| {
            Vec::from_iter(required(&["tool[default]".to_owned()], &needs, platform, "3.13.1"))
        };
        assert_eq!(on(Platform::Linux64), ["chosen", "deeper", "old", "plain-name", "tool"]);
        assert_eq!(
            on(Platform::OsxArm64),
            ["chosen", "deeper", "mac", "old", "plain-name", "tool"]
        );
    }
}
