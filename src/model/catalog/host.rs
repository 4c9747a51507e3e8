//! An agent host: where it reads skills and MCP servers from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::model::platform::Os;
use crate::model::scope::Scope;

/// A program that runs an agent.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Host {
    /// Its name as its makers write it.
    pub summary: String,
    /// Other names that people use for it.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// How its files list an MCP server.
    pub mcp: Mcp,
    /// What it reads in a project. Absent if it reads nothing there.
    pub project: Option<Level>,
    /// What it reads in the user's folders.
    pub user: Level,
}

impl Host {
    pub fn level(&self, scope: Scope) -> Option<&Level> {
        match scope {
            Scope::Project => self.project.as_ref(),
            Scope::Global => Some(&self.user),
        }
    }
}

/// What a host reads in a project, or in the user's folders.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Level {
    /// The folder that holds a folder for each skill. Absent if it reads none at this level.
    pub skills: Option<HostPlace>,
    /// The file that lists MCP servers. Absent if it reads none at this level.
    pub servers: Option<HostPlace>,
    /// What a person must do before the host reads either.
    pub note: Option<String>,
    /// What a person must do before the host starts the server.
    pub mcp_note: Option<String>,
}

/// Where a host keeps something: alike on every system, or on each in its own way.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub enum HostPlace {
    Everywhere(HostPaths),
    BySystem { linux: HostPaths, macos: HostPaths, windows: HostPaths },
}

impl HostPlace {
    pub fn on(&self, os: Os) -> &HostPaths {
        match (self, os) {
            (Self::Everywhere(paths), _)
            | (Self::BySystem { linux: paths, .. }, Os::Linux)
            | (Self::BySystem { macos: paths, .. }, Os::Mac)
            | (Self::BySystem { windows: paths, .. }, Os::Windows) => paths,
        }
    }
}

/// Paths, of which the first that applies is used. One that starts with `$NAME` applies when that
/// variable is set; `~` is the home folder; any other is relative to the project.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct HostPaths(pub Vec<String>);

/// How a host's files list an MCP server.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Mcp {
    pub format: ConfigFormat,
    /// The keys that lead to the map of servers.
    pub key: Vec<String>,
    /// An entry. Its `command` is `reach`, or a list that starts so. The list item `<arguments>`
    /// stands for the arguments of `reach`. A list item or a key that holds `<secret>` is repeated
    /// for each `REACH_SECRET_*` variable.
    pub entry: Map<String, Value>,
    /// What a new file holds besides the entry.
    #[serde(default)]
    pub blank: Map<String, Value>,
    /// The key of an entry's variables, where it is not `env`.
    pub env_key: Option<String>,
    /// The host's word for the project's folder, if it may start a server somewhere else.
    pub project_folder: Option<String>,
}

/// The syntax of a host's configuration file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ConfigFormat {
    /// JSON. Comments are kept, and a trailing comma is an error.
    Json,
    /// JSON with comments and trailing commas.
    Jsonc,
    /// JSON5.
    Json5,
    /// TOML.
    Toml,
    /// YAML, with the servers under one key of the top level.
    Yaml,
}
