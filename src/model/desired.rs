//! What one profile of a manifest asks for, with every default settled.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::catalog::Catalog;
use super::catalog::channel::{Backend, Channel};
use super::catalog::links::LinkSite;
use super::catalog::operation::Operation;
use super::catalog::secret::SecretSpec;
use super::catalog::server::ServerSpec;
use super::catalog::tool::Tool;
use super::manifest::{Manifest, Section};
use super::names::{
    BackendName, ChannelName, HostName, OperationName, ParameterName, SecretName, ServerName,
    ToolName,
};
use super::profile::Profile;

#[derive(Debug, Clone, PartialEq)]
pub struct Desired {
    pub profile: Profile,
    /// In order of name, so that the order in the manifest changes nothing.
    pub channels: IndexMap<ChannelName, Selected>,
    /// The backends' tools and the `programs`, and the runtimes and installers of those.
    pub tools: BTreeMap<ToolName, Wanted>,
    /// The manifest's `tools`.
    pub programs: BTreeSet<ToolName>,
    pub servers: BTreeMap<ServerName, ServerSpec>,
    /// The secrets that the backends, programs and servers use.
    pub secrets: IndexMap<SecretName, SecretSpec>,
    pub agents: Vec<HostName>,
    pub mcp: bool,
}

/// A channel with its backends settled.
#[derive(Debug, Clone, PartialEq)]
pub struct Selected {
    pub summary: String,
    /// In the order in which they are tried. Never empty.
    pub backends: IndexMap<BackendName, Backend>,
    /// Whether the manifest named the backends.
    pub chosen: bool,
    /// Whether the manifest or one of its packs defined the channel.
    pub custom: bool,
    /// The channel's settings. One that is needed and not set has no value.
    pub settings: IndexMap<ParameterName, Option<Value>>,
    /// A custom channel's. Those of the others are read from the catalog, so that a generation of an
    /// earlier reach has them too.
    pub own_links: Vec<LinkSite>,
    pub own_chinese_name: Option<String>,
}

impl Selected {
    pub fn first(&self) -> (&BackendName, &Backend) {
        self.backends.first().expect("a selected channel has a backend")
    }

    /// The backends after the first.
    pub fn fallbacks(&self) -> Vec<BackendName> {
        self.backends.keys().skip(1).cloned().collect()
    }

    /// Every operation that some backend has, as the first that has it describes it.
    pub fn operations(&self) -> IndexMap<&OperationName, &Operation> {
        let mut operations = IndexMap::new();
        for (name, operation) in self.backends.values().flat_map(|backend| &backend.operations) {
            operations.entry(name).or_insert(operation);
        }
        operations
    }

    /// The settings that `operation` uses, and that the manifest has yet to give.
    pub fn unset_settings(&self, operation: &Operation) -> impl Iterator<Item = &ParameterName> {
        let unset = self.settings.iter().filter(|(_, value)| value.is_none());
        unset.map(|(name, _)| name).filter(|name| operation.uses(name))
    }

    /// `name` is the channel's own.
    pub fn links(&self, name: &str) -> &[LinkSite] {
        self.in_catalog(name).map_or(&self.own_links, |channel| &channel.links[..])
    }

    pub fn chinese_name(&self, name: &str) -> Option<&str> {
        self.in_catalog(name).map_or(&self.own_chinese_name, |it| &it.chinese_name).as_deref()
    }

    fn in_catalog(&self, name: &str) -> Option<&'static Channel> {
        Catalog::builtin().channels.get(name).filter(|_| !self.custom)
    }

    pub fn tools(&self) -> IndexSet<&ToolName> {
        self.backends.values().flat_map(|backend| &backend.tools).collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Wanted {
    pub tool: Tool,
    /// The exact version that the manifest asks for.
    pub pin: Option<String>,
    /// Whether a backend or `tools` lists it, so that its commands get launchers.
    pub exposed: bool,
    /// Whether the manifest or one of its packs defined it.
    pub custom: bool,
    pub runtime: Option<ToolName>,
    pub installer: Option<ToolName>,
}

impl Desired {
    /// Settles each list of backends: the manifest's choice, else `locked_default`, else the catalog's.
    pub fn new(
        manifest: &Manifest,
        profile: Profile,
        locked_default: impl Fn(&ChannelName) -> Option<Vec<BackendName>>,
    ) -> Self {
        let catalog = &*manifest.catalog;
        let undeclared = Section::default();
        let section = manifest.profiles.get(&profile).unwrap_or(&undeclared);
        let own_channels: BTreeMap<_, _> = manifest.own_channels().collect();
        let select = |name: &ChannelName| {
            let channel = catalog.channels.get(name)?;
            let chosen = section.backends.get(name);
            let names = match chosen {
                Some(chosen) => chosen.to_vec(),
                // The lock pins a pack's default with the rest of its content.
                None if manifest.is_from_pack(name) => default_list(channel, profile, None),
                None => default_list(channel, profile, locked_default(name)),
            };
            let known = names.iter().filter_map(|name| channel.backends.get_key_value(name));
            let backends: IndexMap<_, _> =
                known.map(|(name, it)| (name.clone(), it.without_grade())).collect();
            if backends.is_empty() {
                return None;
            }
            let own = own_channels.get(name).copied();
            let selected = Selected {
                own_links: own.map_or(Vec::new(), |own| own.links.to_vec()),
                own_chinese_name: own.and_then(|own| own.chinese_name.clone()),
                summary: channel.summary.clone(),
                backends,
                chosen: chosen.is_some(),
                custom: own.is_some(),
                settings: settled(channel, section.settings.get(name)),
            };
            Some((name.clone(), selected))
        };
        let mut channels: IndexMap<_, _> = section.channels.iter().filter_map(select).collect();
        channels.sort_keys();

        let backends = || channels.values().flat_map(|it: &Selected| it.backends.values());
        let mut tools = BTreeMap::new();
        let programs: BTreeSet<_> = manifest.programs.tool_names().cloned().collect();
        for name in backends().flat_map(|backend| &backend.tools).chain(&programs) {
            want(&mut tools, name, true, catalog, manifest);
        }
        for Wanted { tool, custom, .. } in tools.values_mut() {
            tool.access = tool.access.settled(section.sandbox, *custom);
        }
        let of_programs = manifest.programs.secrets();
        let secrets = backends()
            .flat_map(|backend| backend.secrets.keys())
            .chain(of_programs.iter().map(|secret| &secret.name))
            .filter_map(|name| Some((name.clone(), catalog.secrets.get(name)?.clone())))
            .collect();
        let mut agents = section.agents.clone();
        agents.sort();
        let servers = manifest.programs.servers.clone();
        Self { profile, channels, tools, programs, servers, secrets, agents, mcp: manifest.mcp }
    }
}

/// What is still usable of the `locked` default, or else the catalog's.
fn default_list(
    channel: &Channel,
    profile: Profile,
    locked: Option<Vec<BackendName>>,
) -> Vec<BackendName> {
    let current = channel.default_backends(profile);
    // Nobody reviews a lock as closely as a manifest, so it can't bring in a third party.
    let is_usable = |name: &BackendName| {
        let is_default = || channel.default.values().any(|list| list.contains(name));
        let backend = channel.backends.get(name);
        backend.is_some_and(|it| it.suits(profile) && (it.relay.is_none() || is_default()))
    };
    let kept: Vec<_> = locked.into_iter().flatten().filter(is_usable).collect();
    if kept.is_empty() || channel.mismatch(&kept).is_some() { current.to_vec() } else { kept }
}

/// Each setting as it was `written`, else its default.
fn settled(
    channel: &Channel,
    written: Option<&IndexMap<ParameterName, String>>,
) -> IndexMap<ParameterName, Option<Value>> {
    let mut settings = IndexMap::new();
    for (name, setting) in &channel.settings {
        let text = written.and_then(|values| values.get(name)).or(setting.default.as_ref());
        let value =
            text.map(|text| setting.accept(text).expect("settings and defaults are checked"));
        if value.is_some() || !setting.optional {
            settings.insert(name.clone(), value.map(|value| setting.typed(value)));
        }
    }
    settings
}

/// The next step for a setting that has no value.
pub fn how_to_set(channel: &str, setting: &str) -> String {
    format!(
        "write `settings: {{{channel}: {{{setting}: …}}}}` in the manifest, then run `reach apply`"
    )
}

/// Adds a tool, and what it runs on and is installed with.
fn want(
    tools: &mut BTreeMap<ToolName, Wanted>,
    name: &ToolName,
    exposed: bool,
    catalog: &Catalog,
    manifest: &Manifest,
) {
    let Some(tool) = catalog.tools.get(name) else { return };
    let toolchain = catalog.ecosystems.get(&tool.from);
    let runtime = toolchain.map(|toolchain| &toolchain.runtime);
    let installer = toolchain.and_then(|toolchain| toolchain.installer.as_ref());
    let wanted = tools.entry(name.clone()).or_insert_with(|| Wanted {
        tool: tool.clone(),
        pin: manifest.versions.get(name).cloned(),
        exposed,
        custom: manifest.programs.tools.contains_key(name)
            || manifest.own_channels().any(|(_, channel)| channel.tools.contains_key(name)),
        runtime: runtime.cloned(),
        installer: installer.cloned(),
    });
    wanted.exposed |= exposed;
    for support in runtime.into_iter().chain(installer) {
        want(tools, support, false, catalog, manifest);
    }
}
