//! An entry of reach's in a host's list of MCP servers, filled in from the catalog's pattern.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::document::EntryAddress;
use crate::model::catalog::host::Mcp;
use crate::model::manifest::Manifest;
use crate::model::names::ServerName;
use crate::model::scope::Scope;
use crate::model::secret_name::{self, VARIABLE_PREFIX};
use crate::model::skill::Owner;

const ARGUMENTS: &str = "<arguments>";
const SECRET: &str = "<secret>";

/// What leads reach to its files. A host that was opened from the desktop has none of the shell's.
const FOLDER_VARIABLES: [&str; 3] = ["REACH_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ServerEntry {
    pub slot: EntryAddress,
    pub value: Value,
    /// What a new file holds besides the entry.
    pub blank: Map<String, Value>,
    /// The variables whose values are still to be put in its `env`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pinned_env: Vec<String>,
    /// Its key for those, where it is not `env`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub env_key: Option<String>,
    /// Whether a whole path is still to be put in place of its plain `reach`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pins_reach: bool,
}

/// What user-level entries hold of one machine. A project's hold nothing, since they are shared.
#[derive(Debug, Clone, Default)]
pub struct MachinePaths {
    /// The values of the variables that entries pin, by name.
    pub variables: BTreeMap<String, String>,
    /// The reach that they start.
    pub reach: String,
}

impl ServerEntry {
    /// The entry of `server`, which is one of the manifest's, or else that of reach's own.
    pub fn new(mcp: &Mcp, owner: &Owner, manifest: &Manifest, server: Option<&ServerName>) -> Self {
        let server = server.map(|name| &**name);
        let anchored = mcp.project_folder.as_ref().map(|folder| format!("{folder}/{}", owner.file));
        let options = owner.invocation().options();
        let mut arguments = vec!["mcp"];
        arguments.extend(server);
        match &anchored {
            Some(file) if owner.scope == Scope::Project => arguments.extend(["-f", file]),
            _ => arguments.extend(options.iter().map(String::as_str)),
        }
        let is_users = owner.scope == Scope::Global;
        let pattern = Value::Object(mcp.entry.clone());
        Self {
            slot: EntryAddress {
                format: mcp.format,
                parents: mcp.key.clone(),
                name: server.unwrap_or(owner.name()).into(),
            },
            value: fill(&pattern, &arguments, &secret_variables(manifest, server)),
            blank: mcp.blank.clone(),
            pinned_env: if is_users {
                FOLDER_VARIABLES.map(String::from).into()
            } else {
                Vec::new()
            },
            env_key: mcp.env_key.clone().filter(|_| is_users),
            pins_reach: is_users,
        }
    }

    pub fn pinned(mut self, MachinePaths { variables, reach }: &MachinePaths) -> Self {
        let env = self.env_key.as_deref().unwrap_or("env");
        for (name, value) in self.pinned_env.iter().filter_map(|name| variables.get_key_value(name))
        {
            self.value[env][name] = value.as_str().into();
        }
        if self.pins_reach {
            set_program(&mut self.value, reach);
        }
        self
    }

    /// Adds the keys that only `other` has, for a file that two hosts read.
    pub fn join(&mut self, other: Self) {
        for (key, value) in other.value.as_object().into_iter().flatten() {
            if self.value.get(key).is_none() {
                self.value[key] = value.clone();
            }
        }
    }
}

/// Makes an entry from the catalog's pattern start `program`.
pub fn set_program(entry: &mut Value, program: &str) {
    match &mut entry["command"] {
        Value::Array(words) => words[0] = program.into(),
        command => *command = program.into(),
    }
}

/// The variables that can override a secret, for every profile so that all write the same entry.
fn secret_variables(manifest: &Manifest, server: Option<&str>) -> BTreeSet<String> {
    if let Some(server) = server.map(|name| &manifest.programs.servers[name]) {
        let tool = manifest.programs.tool_of(server, &manifest.catalog);
        let of_tool = tool.expect("a server's command is checked").launch.secrets();
        let secrets = of_tool.iter().map(String::as_str).chain(server.secrets());
        return secrets.chain([secret_name::PROXY]).map(secret_name::variable).collect();
    }
    let names = manifest.profiles.values().flat_map(|section| &section.channels);
    let channels = names.filter_map(|name| manifest.catalog.channels.get(name));
    let backends = channels.flat_map(|channel| channel.backends.values());
    let secrets = backends.flat_map(|backend| backend.secrets.keys()).map(|name| &**name);
    secrets.chain([secret_name::PROXY]).map(secret_name::variable).collect()
}

fn fill(pattern: &Value, arguments: &[&str], secrets: &BTreeSet<String>) -> Value {
    let inner = |pattern| fill(pattern, arguments, secrets);
    match pattern {
        Value::Array(items) => {
            let item = |item| match Value::as_str(item) {
                Some(ARGUMENTS) => arguments.iter().map(|&word| word.into()).collect(),
                Some(SECRET) => secrets.iter().map(|name| name.as_str().into()).collect(),
                _ => vec![inner(item)],
            };
            items.iter().flat_map(item).collect::<Vec<Value>>().into()
        }
        Value::Object(members) => {
            let mut map = Map::new();
            for (key, value) in members {
                match value.as_str().filter(|_| key == SECRET) {
                    Some(text) => map.extend(
                        secrets
                            .iter()
                            .map(|name| (name.clone(), text.replace(SECRET, name).into())),
                    ),
                    None => map.extend([(key.clone(), inner(value))]),
                }
            }
            map.into()
        }
        _ => pattern.clone(),
    }
}

/// `entry` without the secret variables that it passes on.
///
/// No host has room for a digest in an entry, and those names are all that a change of channels
/// moves. So an entry that differs only in them was written by reach, here or for a teammate.
pub fn without_secret_vars(entry: &Value) -> Value {
    let is_name =
        |item: &Value| item.as_str().is_some_and(|text| text.starts_with(VARIABLE_PREFIX));
    let passes_itself = |key: &str, value: &Value| {
        key.starts_with(VARIABLE_PREFIX) && value.as_str().is_some_and(|text| text.contains(key))
    };
    match entry {
        Value::Array(items) => {
            items.iter().filter(|item| !is_name(item)).map(without_secret_vars).collect()
        }
        Value::Object(members) => {
            let kept = members.iter().filter(|(key, value)| !passes_itself(key, value));
            let mut map: Map<_, _> =
                kept.map(|(key, value)| (key.clone(), without_secret_vars(value))).collect();
            map.sort_keys();
            map.into()
        }
        _ => entry.clone(),
    }
}
