//! From a manifest to the agent files that it asks for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::entry::{PinnedVariables, ServerEntry};
use super::part::Content;
use crate::model::catalog::host::{Host, HostPaths};
use crate::model::codes;
use crate::model::desired::Desired;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::manifest::{Manifest, Section};
use crate::model::names::HostName;
use crate::model::scope::Scope;
use crate::model::skill::{self, Owner};

/// What reach writes for the named agents. The default is nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
    pub content: Content,
}

impl Wiring {
    /// Refuses what a host of any declared profile can't do at this level.
    pub fn check(manifest: &Manifest, scope: Scope) -> Result<()> {
        check(manifest, &[], &Owner::of(manifest, scope))
    }

    /// Refuses as [`Self::check`] does.
    pub fn new(manifest: &Manifest, desired: &Desired, scope: Scope) -> Result<Self> {
        let owner = Owner::of(manifest, scope);
        check(manifest, &desired.agents, &owner)?;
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
        for (host, level) in hosts.filter_map(|host| Some((host, host.level(scope)?))) {
            if !wiring.skill_places.contains(&level.skills) {
                wiring.skill_places.push(level.skills.clone());
            }
            if wiring.servers.iter().all(|(place, _)| *place != level.servers) {
                for &server in &servers {
                    let entry = ServerEntry::new(&host.mcp, &owner, manifest, server);
                    wiring.servers.push((level.servers.clone(), entry));
                }
            }
        }
        Ok(wiring)
    }

    pub fn has_mcp(&self) -> bool {
        !self.servers.is_empty()
    }

    /// The variables whose values [`Self::files`] needs.
    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.servers.iter().flat_map(|(_, entry)| &entry.pinned_env)
    }

    /// Every file, always in the same order.
    pub fn files(&self, variables: &PinnedVariables) -> Vec<AgentFile<'_>> {
        let copies = self.skill_places.iter().flat_map(|place| {
            self.skill.iter().map(move |(path, text)| AgentFile {
                place,
                below: format!("{}/{path}", self.name),
                content: Content::Skill { path: path.clone(), text: text.clone() },
            })
        });
        let entries = self.servers.iter().map(|(place, entry)| AgentFile {
            place,
            below: String::new(),
            content: Content::Entry(entry.clone().pinned(variables)),
        });
        copies.chain(entries).collect()
    }
}

/// Checks the manifest's hosts, and `others` that `describe` asks about.
fn check(manifest: &Manifest, others: &[HostName], owner: &Owner) -> Result<()> {
    let declared = manifest.profiles.values().flat_map(|section| &section.agents);
    let names: BTreeSet<_> = declared.chain(others).collect();
    let hosts = names.iter().filter_map(|&name| manifest.catalog.hosts.get_key_value(name));
    let mut refusals: Vec<_> = hosts
        .filter(|(_, host)| host.level(owner.scope).is_none())
        .map(|(name, host)| user_level_only(manifest, name, host))
        .collect();
    if !names.is_empty() && !owner.is_portable() {
        refusals.push(unportable(manifest, owner));
    }
    Failure::unless_empty(refusals)
}

fn user_level_only(manifest: &Manifest, name: &HostName, host: &Host) -> Diagnostic {
    let message = format!("{} reads neither skills nor MCP servers from a project", host.summary);
    let help = format!(
        "name `{name}` in your own manifest, not a project's: `reach init --global --profile local \
         --agents {name}` (or `server`), then `reach --global apply`"
    );
    let diagnostic = Diagnostic::new(&codes::AGENT_UNSUPPORTED, message, help);
    let names_it = |(_, section): &(_, &Section)| section.agents.contains(name);
    let pointer = match manifest.profiles.iter().find(names_it) {
        Some((profile, _)) if !manifest.profiles.iter().all(|it| names_it(&it)) => {
            format!("/profiles/{profile}/agents")
        }
        _ => "/agents".into(),
    };
    manifest.point(diagnostic, &pointer, &format!("`{name}` works only with `--global`"))
}

fn unportable(manifest: &Manifest, owner: &Owner) -> Diagnostic {
    let message = format!("agent hosts would misread the manifest's name, {:?}", owner.file);
    let help = "rename it, using letters, digits, `.`, `-` and `_`, and starting with no `-`";
    Diagnostic::new(&codes::AGENT_UNSUPPORTED, message, help).in_source(&manifest.source)
}
