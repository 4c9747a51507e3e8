//! A tool: where it comes from, which commands it exposes, and how to tell that it works.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::launch::Launch;
use crate::model::names::{CommandName, ToolName};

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
    /// The tool that resolves and installs them, where the runtime does not.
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
    /// The programs that it provides. Each gets a launcher when a backend lists this tool.
    #[schemars(length(min = 1))]
    pub commands: Vec<CommandName>,
    /// Arguments with which the first command exits 0, offline, if the tool works.
    pub probe: Vec<String>,
    /// How it is started: its settings, credentials and proxy.
    #[serde(default)]
    pub launch: Launch,
}
