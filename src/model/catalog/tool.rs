//! A tool: where it comes from, which commands it exposes, and how to tell that it works.

use std::collections::BTreeMap;
use std::fmt;

use pep508_rs::pep440_rs;
use rattler_conda_types::{NamelessMatchSpec, ParseStrictness};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::access::ToolAccess;
use super::launch::Launch;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::names::{CommandName, ToolName};
use crate::model::platform::{Platform, SystemVersion};

/// A registry that tools come from.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Ecosystem {
    /// conda-forge.
    Conda,
    /// The Python Package Index.
    Pypi,
    /// The npm registry.
    Npm,
}

impl Ecosystem {
    /// As the catalog, the lock and the settings spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Conda => "conda",
            Self::Pypi => "pypi",
            Self::Npm => "npm",
        }
    }

    /// Whether `version` is in `range`, by this registry's rules. `None` if it can't read one of them.
    fn range_contains(self, range: &str, version: &str) -> Option<bool> {
        Some(match self {
            Self::Conda => {
                let spec = NamelessMatchSpec::from_str(range, ParseStrictness::Lenient).ok()?;
                let version = version.parse().ok()?;
                spec.version.is_none_or(|range| range.matches(&version))
            }
            Self::Pypi => {
                range.parse::<pep440_rs::VersionSpecifiers>().ok()?.contains(&version.parse().ok()?)
            }
            Self::Npm => {
                let range = nodejs_semver::Range::parse(range).ok()?;
                let (release, _) = version.split_once('-').unwrap_or((version, ""));
                let (release, version) = (release.parse().ok()?, version.parse().ok()?);
                // npm picks no pre-release unasked, but one may be pinned if its release could be.
                range.satisfies(&version)
                    || (range.satisfies(&release)
                        && range.satisfies_with_prerelease(&version, true))
            }
        })
    }
}

impl fmt::Display for Ecosystem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Conda => "conda-forge",
            Self::Pypi => "PyPI",
            Self::Npm => "npm",
        })
    }
}

/// The conda tools that an ecosystem's packages need.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Toolchain {
    /// The tool that runs them.
    pub runtime: ToolName,
    /// The tool that resolves them, where the runtime does not.
    pub installer: Option<ToolName>,
}

/// Something that reach installs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tool {
    /// What it is, in a few words.
    pub summary: String,
    /// The registry that it comes from.
    pub from: Ecosystem,
    /// Its name in that registry.
    #[schemars(regex(pattern = r"^(@[a-z0-9][a-z0-9._-]*/)?[A-Za-z0-9_][A-Za-z0-9._-]*$"))]
    pub package: String,
    /// The versions that will do, in the registry's own notation. Absent means any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(regex(pattern = r"^[0-9<>=!~^*][0-9A-Za-z<>=!~^*.,+ -]*$"))]
    pub range: Option<String>,
    /// The extras to install with a PyPI package.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(inner(regex(pattern = r"^[a-z0-9][a-z0-9._-]*$")))]
    pub extras: Vec<String>,
    /// PyPI packages that have no wheel, and may be built from source. Building runs their code.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(inner(regex(pattern = r"^[a-z0-9][a-z0-9-]*$")))]
    pub build: Vec<String>,
    /// The oldest glibc or macOS that it runs on, for each platform where that is newer than reach's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub min_system: BTreeMap<Platform, SystemVersion>,
    /// The programs that it provides. Each gets a launcher when a backend lists this tool.
    #[schemars(length(min = 1))]
    pub commands: Vec<CommandName>,
    /// Arguments with which the first command exits 0, offline, if the tool works.
    pub probe: Vec<String>,
    /// How it is started: its settings, credentials and proxy.
    #[serde(default)]
    pub launch: Launch,
    /// The hosts, files and variables that it needs under `sandbox: true`.
    #[serde(default, skip_serializing_if = "ToolAccess::is_empty")]
    pub access: ToolAccess,
}

impl Tool {
    /// The oldest version of glibc or macOS that it runs on.
    pub fn oldest_system(&self, platform: Platform) -> (u32, u32) {
        let (_, of_reach) = platform.oldest_system();
        self.min_system.get(&platform).map_or(of_reach, |own| own.0.max(of_reach))
    }

    /// Refuses a machine whose glibc or macOS, of `version`, is too old for it.
    pub fn check_system(&self, host: Platform, version: Option<(u32, u32)>) -> Result<()> {
        host.check_system(version)?;
        let oldest = self.oldest_system(host);
        let Some(version) = version.filter(|&version| version < oldest) else { return Ok(()) };
        let [oldest, version] = [oldest, version].map(SystemVersion).map(String::from);
        let (package, (system, _)) = (&self.package, host.oldest_system());
        let message =
            format!("{package} needs {system} {oldest} or later, and this machine has {version}");
        let help = "use a newer system, or take the backend that needs it out of the manifest";
        Err(Diagnostic::new(&codes::PLATFORM_UNSUPPORTED, message, help).into())
    }

    /// The `range`, if `version` is not in it.
    pub fn range_excluding(&self, version: &str) -> Option<&str> {
        self.range.as_deref().filter(|range| self.from.range_contains(range, version) != Some(true))
    }
}

#[cfg(test)]
mod tests {
    use crate::model::catalog::Catalog;

    #[test]
    fn a_system_that_is_too_old_for_one_tool_is_refused_for_that_one() {
        use crate::model::platform::Platform::{Linux64, Osx64, OsxArm64};
        for (tool, host, version, refusal) in [
            (
                "lightpanda",
                Linux64,
                (2, 34),
                Some("glibc 2.35 or later, and this machine has 2.34"),
            ),
            ("lightpanda", OsxArm64, (13, 6), Some("lightpanda needs macOS 14.0 or later")),
            ("lightpanda", Linux64, (2, 35), None),
            ("lightpanda", Osx64, (13, 6), None),
            ("yt-dlp", Linux64, (2, 28), None),
        ] {
            match (Catalog::builtin().tools[tool].check_system(host, Some(version)), refusal) {
                (Ok(()), None) => {}
                (Err(failure), Some(text)) if failure.diagnostics[0].message.contains(text) => {}
                (outcome, _) => panic!("{tool} on {host} {version:?}: {outcome:?}"),
            }
        }
    }

    #[test]
    fn each_registry_reads_a_range_by_its_own_rules() {
        for (tool, inside, outside) in [
            ("python", &["3.13.0", "3.13.16", "3.13"][..], &["3.12.7", "3.14.0", "3.130", "3"][..]),
            ("node", &["24.0.0", "24.16.0"], &["22.1.0", "25.0.0", "240"]),
            ("uv", &["0.9.0", "0.12.21"], &["0.8.22", "1.0.0", "1!0.9"]),
            ("gh", &["2.102.0", "2.9"], &["3", "3.0.0rc1", "10.0"]),
            ("twitter-cli", &["0.8.5", "0.9rc1", "0.8.5.post1"], &["1.0", "1.0rc1", "1!0.8", "0z"]),
            ("linkedin-mcp", &["4.28.0"], &["5.0.0", "5.0.dev1"]),
            ("mcporter", &["0.12.0", "0.100.0", "0.13.0-beta.1"], &["0.8.0", "1.0.0", "0.11.9-a"]),
            ("opencli", &["1.8.7"], &["2.0.0", "2.0.0-beta.1", "2.0.0+b", "latest"]),
            ("yt-dlp", &["2026.12.12", "2031.1.1"], &[]),
        ] {
            let definition = &Catalog::builtin().tools[tool];
            for version in inside {
                assert!(definition.range_excluding(version).is_none(), "{tool} {version}");
            }
            for version in outside {
                assert!(definition.range_excluding(version).is_some(), "{tool} {version}");
            }
        }
    }
}
