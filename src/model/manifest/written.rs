//! The manifest as it is written. These types and their comments are the source of its schema.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::json;

use super::schema_names::{Agents, Backends, Channels, SettingValues, Versions};
use super::settings::ChannelSettings;
use crate::model::catalog::backend_list::BackendList;
use crate::model::catalog::channel::Channel;
use crate::model::catalog::custom::WrittenTool;
use crate::model::catalog::secret::SecretSpec;
use crate::model::catalog::server::ServerSpec;
use crate::model::catalog::tool::Tool;
use crate::model::names::{ChannelName, HostName, PackName, SecretName, ServerName, ToolName};
use crate::model::platform::Platform;
use crate::model::profile::Profile;

/// The tools with which AI agents read the web, for `reach apply` to install.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "reach.yaml")]
pub struct WrittenManifest {
    /// The kind of machine to install for. reach never guesses it: write this or `profiles`.
    #[schemars(with = "Profile")]
    pub profile: Option<Profile>,
    /// In place of `profile`, for a file that serves both kinds of machine. `--profile` or
    /// `REACH_PROFILE` then says which one to install.
    #[schemars(with = "Profiles")]
    pub profiles: BTreeMap<Profile, Option<Layer>>,
    /// Folders of YAML in the catalog's form, which several manifests can share. `channels` chooses
    /// from them.
    #[serde(rename = "packs")]
    pub _packs: Option<IndexMap<PackName, WrittenPack>>,
    /// The places that agents may read. `[]` removes everything.
    #[schemars(with = "Channels")]
    pub channels: Option<Vec<ChannelName>>,
    /// For a channel, the backend to use in place of the profile's default, or a list of them to
    /// try in turn.
    #[schemars(with = "Backends")]
    pub backends: Option<IndexMap<ChannelName, BackendList>>,
    /// For a channel, the values of its settings, such as a forum's host.
    #[schemars(with = "SettingValues")]
    pub settings: Option<ChannelSettings>,
    /// For a tool, the exact version to install, in quotes.
    #[schemars(with = "Versions")]
    pub versions: Option<IndexMap<ToolName, String>>,
    /// The agent hosts to teach how to use the channels. Absent means none.
    #[schemars(with = "Agents")]
    pub agents: Option<Vec<HostName>>,
    /// `true` also registers `reach mcp` with those hosts.
    pub mcp: bool,
    /// `true` confines each tool to its own files, and to the hosts and paths of its `access`.
    /// It needs Linux 6.12.
    #[schemars(with = "bool")]
    pub sandbox: Option<bool>,
    /// The platforms that the lock must cover. Absent means those already locked, and this one.
    #[schemars(with = "Vec<Platform>", length(min = 1), extend("uniqueItems" = true))]
    pub platforms: Option<Vec<Platform>>,
    /// When locking, ignore releases younger than this: `12h`, `7d` or `2w`.
    #[schemars(
        with = "String",
        regex(pattern = "^[0-9]{1,5}[hdw]$"),
        extend("patternErrorMessage" = Age::RULE, "examples" = ["7d"])
    )]
    pub min_release_age: Option<Age>,
    /// The versions of reach that may read this file, in quotes: `">=0.1"`.
    #[schemars(with = "String")]
    #[serde(rename = "requires")]
    pub _requires: Option<String>,
    /// Any other programs from conda-forge, PyPI or npm, to be locked and installed like the rest.
    pub tools: Option<IndexMap<ToolName, WrittenTool>>,
    /// Other MCP servers, each a command of `tools`, to be registered with the `agents`.
    pub servers: Option<IndexMap<ServerName, ServerSpec>>,
    /// Your own channels, written like the catalog's. Defining one enables it.
    pub custom: Option<IndexMap<ChannelName, Channel>>,
}

/// Where a pack is: `{git: ADDRESS}` or `{path: FOLDER}`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenPack {
    /// The address of its repository, as `git clone` takes it, with no password.
    pub git: Option<String>,
    /// A branch, a tag or a commit. Absent means the default branch. The lock pins the commit.
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    /// Its folder: from the top of the repository, or without `git` from this file's folder.
    pub path: Option<String>,
    /// The catalog's channels to take from this pack instead. Each may get that channel's secrets.
    pub replaces: Vec<ChannelName>,
    /// The pack's channels to leave out, where the catalog or another pack has the same name.
    pub except: Vec<ChannelName>,
}

/// One file of a pack.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PackFile {
    /// Channels, each written as under a manifest's `custom`.
    channels: IndexMap<ChannelName, Channel>,
    /// Tools that the pack's channels use.
    tools: IndexMap<ToolName, Tool>,
    /// Secrets that the pack's channels use.
    secrets: IndexMap<SecretName, SecretSpec>,
}

/// What one profile adds to the top level.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    /// Channels for this profile, added to the top level's.
    #[schemars(with = "Channels")]
    pub channels: Option<Vec<ChannelName>>,
    /// Backends for this profile, which override the top level's.
    #[schemars(with = "Backends")]
    pub backends: Option<IndexMap<ChannelName, BackendList>>,
    /// Settings for this profile, each of which overrides the top level's.
    #[schemars(with = "SettingValues")]
    pub settings: Option<ChannelSettings>,
    /// Agent hosts for this profile, added to the top level's.
    #[schemars(with = "Agents")]
    pub agents: Option<Vec<HostName>>,
    /// Whether this profile's tools are confined, which overrides the top level's.
    #[schemars(with = "bool")]
    pub sandbox: Option<bool>,
}

/// Stands for the schema of `profiles`.
enum Profiles {}

impl JsonSchema for Profiles {
    fn schema_name() -> Cow<'static, str> {
        "Profiles".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut layer = |description: &str| {
            let mut schema = Layer::json_schema(generator);
            schema.insert("type".into(), json!(["object", "null"]));
            schema.insert("description".into(), description.into());
            schema
        };
        json_schema!({
            "type": "object",
            "minProperties": 1,
            "properties": {
                "local": layer("What a desktop with a browser gets, beyond the top level. It may be empty."),
                "server": layer("What a headless machine gets, beyond the top level. It may be empty."),
            },
            "additionalProperties": false,
        })
    }
}

/// A length of time. There is no `m`: some would read it as minutes, and some as months.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Age(pub Duration);

impl Age {
    const RULE: &str = "write a whole number of hours, days or weeks: `12h`, `7d` or `2w`";
}

impl TryFrom<String> for Age {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let read = |(unit, hours): (char, u64)| {
            let count: u32 = text.strip_suffix(unit)?.parse().ok()?;
            Some(Self(Duration::from_hours(u64::from(count) * hours)))
        };
        [('h', 1), ('d', 24), ('w', 24 * 7)].into_iter().find_map(read).ok_or(Self::RULE)
    }
}
