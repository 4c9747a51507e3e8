//! All that reach knows about channels, tools, secrets and agent hosts: the data in `catalog/`.
//!
//! No code branches on a name in it. A manifest's `custom` entries have the same types.

pub mod access;
pub mod backend_list;
pub mod channel;
mod checks;
pub mod custom;
pub mod group;
pub mod host;
pub mod launch;
pub mod links;
pub mod name_kind;
pub mod operation;
pub mod pace;
pub mod secret;
pub mod server;
pub mod tool;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use self::channel::Channel;
use self::host::Host;
use self::name_kind::NameKind;
use self::secret::SecretSpec;
use self::tool::{Ecosystem, Tool, Toolchain};
use super::deferred::Deferred;
use super::names::{ChannelName, HostName, PackName, SecretName, ToolName};

/// A part of reach's catalog. The files of `catalog/` are joined into one.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Catalog {
    /// What PyPI and npm packages run on and are installed with.
    pub ecosystems: IndexMap<Ecosystem, Toolchain>,
    pub tools: IndexMap<ToolName, Tool>,
    /// For each tool, the patterns of the files that are not installed.
    pub omit: IndexMap<ToolName, Vec<String>>,
    pub secrets: IndexMap<SecretName, SecretSpec>,
    pub channels: IndexMap<ChannelName, Channel>,
    pub hosts: IndexMap<HostName, Host>,
    /// The names that no manifest may define. It may define any other, and its own then counts.
    pub reserved: IndexMap<NameKind, BTreeSet<String>>,
    /// The other names that the catalog had when packs came, and so had before any pack.
    #[serde(rename = "older-than-packs")]
    pub older_than_packs: IndexMap<NameKind, BTreeSet<String>>,
    /// The names that a manifest's packs define, which nothing else there may.
    #[serde(skip)]
    pub of_packs: Vec<(NameKind, String, PackName)>,
}

/// The files of `catalog/`, as `build.rs` joined them, less [`DEFERRED`].
const EMBEDDED: &str = include_str!(concat!(env!("OUT_DIR"), "/catalog.json"));
/// For each channel in turn, a line with its links, and one with each backend's operations.
const DEFERRED: &str = include_str!(concat!(env!("OUT_DIR"), "/deferred.jsonl"));

impl Catalog {
    pub fn builtin() -> &'static Self {
        static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
            let mut catalog: Catalog =
                serde_json::from_str(EMBEDDED).expect("the catalog fits its types");
            let mut lines = DEFERRED.lines();
            let mut next = || lines.next().expect("`build.rs` wrote a line for it");
            for channel in catalog.channels.values_mut() {
                channel.links = Deferred::embedded(next());
                for backend in channel.backends.values_mut() {
                    backend.operations = Deferred::embedded(next());
                }
            }
            let reserved = &catalog.reserved[&NameKind::Secret];
            for (name, spec) in &mut catalog.secrets {
                spec.stored_apart = !reserved.contains(&**name);
            }
            catalog
        });
        &CATALOG
    }

    /// Whether a pack's channel of this name counts only where `replaces` says so. Any later name
    /// stays the pack's, which may have had it first.
    pub fn needs_replaces(&self, channel: &str) -> bool {
        let has = |names: &IndexMap<NameKind, BTreeSet<String>>| {
            names[&NameKind::Channel].contains(channel)
        };
        has(&self.reserved) || has(&self.older_than_packs)
    }
}

#[cfg(test)]
mod tests;
