//! A manifest's `tools` and `servers`: programs that serve no channel.
//!
//! They declare no secrets. Naming one in `launch` or `env` defines it, as a key of the team's own.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::model::catalog::Catalog;
use crate::model::catalog::launch::Launch;
use crate::model::catalog::name_kind::NameKind;
use crate::model::catalog::server::ServerSpec;
use crate::model::catalog::tool::Tool;
use crate::model::names::{SecretName, ServerName, ToolName};

const DEFAULT_PROBE: [&str; 1] = ["--version"];

#[derive(Debug, Clone, Default)]
pub struct Programs {
    /// The tools that the manifest defines.
    pub tools: BTreeMap<ToolName, Tool>,
    /// Those that it writes as the catalog has them, under a reserved name. They are the catalog's.
    pub from_catalog: BTreeSet<ToolName>,
    pub servers: BTreeMap<ServerName, ServerSpec>,
}

/// A secret that a tool or a server names.
pub struct NamedSecret {
    pub name: SecretName,
    /// The first tool or server that does.
    pub user: String,
    /// Where it does.
    pub pointer: String,
}

impl Programs {
    pub fn new(
        written: IndexMap<ToolName, WrittenTool>,
        servers: IndexMap<ServerName, ServerSpec>,
    ) -> Self {
        let mut programs = Self { servers: servers.into_iter().collect(), ..Self::default() };
        for (name, WrittenTool(tool)) in written {
            if restates_catalog(&name, &tool) {
                programs.from_catalog.insert(name);
            } else {
                programs.tools.insert(name, tool);
            }
        }
        programs
    }

    pub fn is_empty(&self) -> bool {
        self.tool_names().next().is_none() && self.servers.is_empty()
    }

    /// Every key of `tools`.
    pub fn tool_names(&self) -> impl Iterator<Item = &ToolName> {
        self.tools.keys().chain(&self.from_catalog)
    }

    /// The one of `tools` whose command `server` runs. `catalog` has these programs joined to it.
    pub fn tool_of<'c>(&self, server: &ServerSpec, catalog: &'c Catalog) -> Option<&'c Tool> {
        self.tool_names().map(|name| &catalog.tools[name]).find(|tool| server.runs(tool))
    }

    /// Each once. One whose name is no name is left to the check of its launch rules.
    pub fn secrets(&self) -> Vec<NamedSecret> {
        let mut named = IndexMap::new();
        let mut add = |secret: &str, user: &str, pointer: String| {
            if let Ok(name) = secret.parse::<SecretName>() {
                named.entry(name.clone()).or_insert(NamedSecret {
                    name,
                    user: user.into(),
                    pointer,
                });
            }
        };
        for (name, tool) in &self.tools {
            for secret in tool.launch.secrets() {
                add(&secret, name, format!("/tools/{name}/launch"));
            }
        }
        for (name, server) in &self.servers {
            for secret in server.secrets() {
                add(secret, name, format!("/servers/{name}/env"));
            }
        }
        named.into_values().collect()
    }
}

/// Whether `tool` is the reserved tool `name`, and asks for nothing that the catalog's does not do.
fn restates_catalog(name: &ToolName, tool: &Tool) -> bool {
    let catalog = Catalog::builtin();
    let is_reserved = catalog.reserved[&NameKind::Tool].contains(&**name);
    let Some(known) = catalog.tools.get(name).filter(|_| is_reserved) else { return false };
    (tool.from, &tool.package) == (known.from, &known.package)
        && tool.commands.iter().all(|command| known.commands.contains(command))
        && tool.range.is_none()
        && (tool.extras.is_empty() && tool.build.is_empty() && tool.min_system.is_empty())
        && (tool.probe == DEFAULT_PROBE || tool.probe == known.probe)
        && tool.launch == Launch::default()
        && tool.access.is_empty()
}

/// An entry of `tools`: a [`Tool`] whose `summary` and `probe` may be left out.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct WrittenTool(Tool);

impl TryFrom<Map<String, Value>> for WrittenTool {
    type Error = serde_json::Error;

    fn try_from(mut entry: Map<String, Value>) -> Result<Self, Self::Error> {
        entry.entry("summary").or_insert(json!(""));
        entry.entry("probe").or_insert(json!(DEFAULT_PROBE));
        serde_json::from_value(entry.into()).map(Self)
    }
}

impl JsonSchema for WrittenTool {
    fn schema_name() -> Cow<'static, str> {
        "Program".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Tool::json_schema(generator);
        schema.insert("required".into(), json!(["from", "package", "commands"]));
        let keys = schema.get_mut("properties").expect("a tool is a map");
        keys["probe"]["default"] = json!(DEFAULT_PROBE);
        keys["commands"]["description"] =
            "The programs that it provides. Each gets a launcher.".into();
        schema
    }
}
