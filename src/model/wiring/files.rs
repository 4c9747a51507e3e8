//! From a manifest to the agent files that it asks for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::entry::{MachinePaths, ServerEntry};
use super::part::PartContent;
use crate::model::catalog::host::{Host, HostPaths};
use crate::model::codes;
use crate::model::desired::Desired;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::manifest::{Manifest, Section};
use crate::model::names::HostName;
use crate::model::platform::Platform;
use crate::model::scope::Scope;
use crate::model::skill::{self, Owner};

/// What reach writes for the named agents. The default is nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wiring {
    pub hosts: Vec<HostName>,
    /// The name of the skill's folder.
    name: String,
    /// The text of each file of the skill, by its path inside that folder.
    skill: BTreeMap<String, String>,
    /// The folders that get a copy of the skill. Hosts that read the same one share it.
    skill_places: Vec<HostPaths>,
    /// Each entry for an MCP server, with the file that gets it.
    pub(super) servers: Vec<(HostPaths, ServerEntry)>,
}

/// One file of a [`Wiring`].
#[derive(Debug)]
pub struct AgentFile<'a> {
    pub place: &'a HostPaths,
    /// The path from `place` to the file. It is empty where the place is the file.
    pub below: String,
    pub content: PartContent,
}

impl Wiring {
    /// Refuses what a host of any declared profile can't do at this level.
    pub fn check(manifest: &Manifest, scope: Scope) -> Result<()> {
        check(manifest, &[], manifest.mcp, &Owner::of(manifest, scope))
    }

    /// Refuses as [`Self::check`] does.
    pub fn new(manifest: &Manifest, desired: &Desired, scope: Scope) -> Result<Self> {
        let owner = Owner::of(manifest, scope);
        check(manifest, &desired.agents, desired.mcp, &owner)?;
        if desired.agents.is_empty() || (desired.channels.is_empty() && desired.programs.is_empty())
        {
            return Ok(Self::default());
        }
        let mut wiring = Self {
            hosts: desired.agents.clone(),
            name: owner.name().into(),
            skill: skill::files(&owner, desired, &manifest.catalog),
            ..Self::default()
        };
        let own = (desired.mcp && !desired.channels.is_empty()).then_some(None);
        let servers = Vec::from_iter(own.into_iter().chain(desired.servers.keys().map(Some)));
        let hosts = desired.agents.iter().filter_map(|name| manifest.catalog.hosts.get(name));
        let os = Platform::built_for()?.os();
        for (host, level) in hosts.filter_map(|host| Some((host, host.level(scope)?))) {
            let skills = level.skills.as_ref().map(|place| place.on(os));
            if let Some(place) = skills.filter(|place| !wiring.skill_places.contains(place)) {
                wiring.skill_places.push(place.clone());
            }
            let Some(place) = &level.servers else { continue };
            for &server in &servers {
                wiring
                    .add_entry(place.on(os), ServerEntry::new(&host.mcp, &owner, manifest, server));
            }
        }
        Ok(wiring)
    }

    fn add_entry(&mut self, place: &HostPaths, entry: ServerEntry) {
        match self.servers.iter_mut().find(|(at, it)| at == place && it.slot == entry.slot) {
            Some((_, shared)) => shared.join(entry),
            None => self.servers.push((place.clone(), entry)),
        }
    }

    /// Whether an entry starts reach by its whole path, and so needs a copy of reach that stays put.
    pub fn pins_reach(&self) -> bool {
        self.servers.iter().any(|(_, entry)| entry.pins_reach)
    }

    /// Whether a skill or an entry says plain `reach`.
    pub fn needs_reach_on_path(&self) -> bool {
        !self.skill_places.is_empty() || self.servers.iter().any(|(_, entry)| !entry.pins_reach)
    }

    pub fn has_mcp(&self) -> bool {
        !self.servers.is_empty()
    }

    /// The variables whose values [`Self::files`] needs.
    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.servers.iter().flat_map(|(_, entry)| &entry.pinned_env)
    }

    /// Every file, always in the same order.
    pub fn files(&self, paths: &MachinePaths) -> Vec<AgentFile<'_>> {
        let copies = self.skill_places.iter().flat_map(|place| {
            self.skill.iter().map(move |(path, text)| AgentFile {
                place,
                below: format!("{}/{path}", self.name),
                content: PartContent::Skill { path: path.clone(), text: text.clone() },
            })
        });
        let entries = self.servers.iter().map(|(place, entry)| AgentFile {
            place,
            below: String::new(),
            content: PartContent::Entry(entry.clone().pinned(paths)),
        });
        copies.chain(entries).collect()
    }
}

/// Checks the manifest's hosts, and `others` that `describe` asks about. `mcp` is as in the manifest.
fn check(manifest: &Manifest, others: &[HostName], mcp: bool, owner: &Owner) -> Result<()> {
    let declared = manifest.profiles.values().flat_map(|section| &section.agents);
    let names: BTreeSet<_> = declared.chain(others).collect();
    let has_servers = |name| {
        let is_asked = if others.contains(name) { mcp } else { manifest.mcp };
        is_asked || !manifest.programs.servers.is_empty()
    };
    let hosts = names.iter().filter_map(|&name| manifest.catalog.hosts.get_key_value(name));
    let mut refusals = Vec::new();
    for (name, host) in hosts {
        let refusal = unsupported(name, host, owner.scope, has_servers(name));
        refusals.extend(refusal.map(|diagnostic| on_agents(manifest, name, diagnostic)));
    }
    if !names.is_empty() && !owner.is_portable() {
        refusals.push(unportable(manifest, owner));
    }
    Failure::unless_empty(refusals)
}

/// Why `host` can't be wired at this level, if it can't.
fn unsupported(
    name: &HostName,
    host: &Host,
    scope: Scope,
    has_servers: bool,
) -> Option<Diagnostic> {
    let mcp = if has_servers || host.user.skills.is_none() { " --mcp" } else { "" };
    let at_user_level = format!(
        "name `{name}` in your own manifest, not a project's: `reach init --global --profile local \
         --agents {name}{mcp}` (or `server`), then `reach --global apply`"
    );
    let (lack, help) = match host.level(scope) {
        None => ("reads neither skills nor MCP servers from a project", at_user_level),
        Some(level) if has_servers && level.servers.is_none() => {
            ("reads no MCP servers from a project", at_user_level)
        }
        Some(level) if !has_servers && level.skills.is_none() => (
            "reads no skills from files, and no MCP server is asked for",
            "write `mcp: true` in the manifest, or give `--mcp` to `init` or `describe`".to_owned(),
        ),
        Some(_) => return None,
    };
    Some(Diagnostic::new(&codes::AGENT_UNSUPPORTED, format!("{} {lack}", host.summary), help))
}

/// Puts `diagnostic` on the list that has `name`.
fn on_agents(manifest: &Manifest, name: &HostName, diagnostic: Diagnostic) -> Diagnostic {
    let names_it = |(_, section): &(_, &Section)| section.agents.contains(name);
    let pointer = match manifest.profiles.iter().find(names_it) {
        Some((profile, _)) if !manifest.profiles.iter().all(|it| names_it(&it)) => {
            format!("/profiles/{profile}/agents")
        }
        _ => "/agents".into(),
    };
    manifest.point(diagnostic, &pointer, &format!("`{name}` can't be wired here"))
}

fn unportable(manifest: &Manifest, owner: &Owner) -> Diagnostic {
    let message = format!("agent hosts would misread the manifest's name, {:?}", owner.file);
    let help = "rename it, using letters, digits, `.`, `-` and `_`, and starting with no `-`";
    Diagnostic::new(&codes::AGENT_UNSUPPORTED, message, help).in_source(&manifest.source)
}
