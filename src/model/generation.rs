//! What one apply produced. It holds all that `run`, `call`, `env` and `mcp` need, so they work
//! while the manifest is broken.
//!
//! `state::generations` stores it, in a format with types of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::catalog::secret::SecretSpec;
use super::catalog::server::ServerSpec;
use super::catalog::tool::Tool;
use super::desired::Selected;
use super::digest::Digest;
use super::names::{ChannelName, CommandName, SecretName, ServerName, ToolName};
use super::profile::Profile;
use super::scope::Scope;
use super::wiring::Wiring;

#[derive(Debug, Clone, PartialEq)]
pub struct Generation {
    pub profile: Profile,
    pub scope: Scope,
    /// The folder with the secrets, recorded because a launcher may start with an empty environment.
    pub config_dir: PathBuf,
    /// The folder of launchers to put on `PATH`. Its path is the same for every generation.
    pub bin: PathBuf,
    pub channels: IndexMap<ChannelName, Selected>,
    pub tools: BTreeMap<ToolName, Installed>,
    pub servers: BTreeMap<ServerName, ServerSpec>,
    pub secrets: IndexMap<SecretName, SecretSpec>,
    pub wiring: Wiring,
    pub inputs: Inputs,
}

/// What a generation was made from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inputs {
    pub manifest: Digest,
    pub lock: Digest,
    pub build: String,
    /// Whether the manifest declares both profiles, so that an apply must be told which.
    pub needs_choice: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub packs: Vec<PackInput>,
}

/// A pack that a generation was made from. `gc` keeps its content.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackInput {
    pub sha256: Digest,
    /// For a pack from a folder, which can change while the manifest and the lock do not.
    pub folder: Option<String>,
}

/// A tool in the store.
#[derive(Debug, Clone, PartialEq)]
pub struct Installed {
    pub tool: Tool,
    pub version: String,
    /// Whether its commands have launchers. Runtimes and installers have none.
    pub exposed: bool,
    /// The folder of its environment. For a PyPI tool, a virtual environment.
    pub prefix: PathBuf,
    /// The Python or Node that runs its commands. A conda tool has none.
    pub interpreter: Option<PathBuf>,
    /// The program or script behind each command.
    pub commands: BTreeMap<CommandName, PathBuf>,
}

impl Generation {
    /// This generation as `server` is started from it: its `env` is among its tool's launch rules.
    pub fn with_env_of(mut self, server: &ServerSpec) -> Self {
        for installed in self.tools.values_mut().filter(|it| it.exposed && server.runs(&it.tool)) {
            installed.tool.launch.env.extend(server.env.clone());
        }
        self
    }

    /// Whether its tools are confined.
    pub fn has_sandbox(&self) -> bool {
        self.tools.values().any(|installed| installed.tool.access.enforced)
    }

    /// Each command that has a launcher, with its tool.
    pub fn commands(&self) -> impl Iterator<Item = (&CommandName, &ToolName, &Installed)> {
        let exposed = self.tools.iter().filter(|(_, installed)| installed.exposed);
        exposed.flat_map(|(tool, installed)| {
            installed.commands.keys().map(move |command| (command, tool, installed))
        })
    }
}
