//! Who has a name that both a manifest and the catalog define.
//!
//! The catalog's `reserved` names are refused: whoever can edit a manifest must not be able to pose
//! as `gh`. Any later name is the team's in its own manifest, since the team may have had it first.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::programs::{NamedSecret, Programs};
use crate::model::catalog::Catalog;
use crate::model::catalog::channel::{Backend, Channel, Need};
use crate::model::catalog::name_kind::NameKind;
use crate::model::catalog::tool::Tool;
use crate::model::diagnostic::Diagnostic;
use crate::model::mistakes::Mistake;
use crate::model::names::ChannelName;
use crate::model::{codes, secret_name};

/// A name that a manifest defines.
#[derive(Debug, Clone)]
pub struct OwnName {
    pub kind: NameKind,
    pub name: String,
    /// What defines it, as a message words it.
    owner: String,
    /// Where the manifest defines it.
    pointer: String,
}

impl OwnName {
    pub fn all(
        custom: &IndexMap<ChannelName, Channel>,
        programs: &Programs,
        catalog: &Catalog,
    ) -> Vec<Self> {
        let mut names = Vec::new();
        for (channel, entry) in custom {
            let (owner, at) =
                (format!("the custom channel `{channel}`"), format!("/custom/{channel}"));
            names.push(Self::new(NameKind::Channel, channel, &owner, at.clone()));
            for (name, tool) in &entry.tools {
                names.extend(Self::of_tool(name, tool, &owner, &at));
            }
            for name in entry.secrets.keys() {
                names.push(Self::new(
                    NameKind::Secret,
                    name,
                    &owner,
                    format!("{at}/secrets/{name}"),
                ));
            }
        }
        for (name, tool) in &programs.tools {
            names.extend(Self::of_tool(name, tool, &format!("the tool `{name}`"), ""));
        }
        for NamedSecret { name, user, pointer } in secrets_defined_by(programs, custom, catalog) {
            names.push(Self::new(NameKind::Secret, &name, &format!("`{user}`"), pointer));
        }
        names
    }

    fn new(kind: NameKind, name: &str, owner: &str, pointer: String) -> Self {
        Self { kind, name: name.into(), owner: owner.into(), pointer }
    }

    /// A tool and its commands. `at` points to the map that has `tools`.
    fn of_tool(name: &str, tool: &Tool, owner: &str, at: &str) -> Vec<Self> {
        let at = format!("{at}/tools/{name}");
        let commands = tool.commands.iter().enumerate().map(|(index, command)| {
            Self::new(NameKind::Command, command, owner, format!("{at}/commands/{index}"))
        });
        [Self::new(NameKind::Tool, name, owner, at.clone())].into_iter().chain(commands).collect()
    }

    pub fn is(&self, kind: NameKind, name: &str) -> bool {
        self.kind == kind && identity(kind, &self.name) == identity(kind, name)
    }

    pub fn is_in(&self, catalog: &Catalog) -> bool {
        let mut tools = catalog.tools.values();
        match self.kind {
            NameKind::Channel => catalog.channels.contains_key(&*self.name),
            NameKind::Tool => catalog.tools.contains_key(&*self.name),
            NameKind::Command => tools.any(|it| it.commands.iter().any(|it| **it == self.name)),
            NameKind::Secret => catalog.secrets.keys().any(|name| self.is(self.kind, name)),
        }
    }

    /// Whether a backend of `catalog` can't do without the catalog's thing of this name.
    pub fn is_needed_by(&self, backend: &Backend, catalog: &Catalog) -> bool {
        let is_tool_part = |name: &str| {
            let tool = &catalog.tools[name];
            tool.commands.iter().any(|command| self.is(NameKind::Command, command))
                || tool.launch.secrets().iter().any(|secret| self.is(NameKind::Secret, secret))
        };
        let mut required = backend.secrets.iter().filter(|(_, need)| **need == Need::Required);
        required.any(|(secret, _)| self.is(NameKind::Secret, secret))
            || backend.tools.iter().any(|tool| self.is(NameKind::Tool, tool) || is_tool_part(tool))
    }

    pub fn taken_by(&self, owner: &str, help: &str) -> Mistake {
        let message = format!("the {} name `{}` is taken by {owner}", self.kind, self.name);
        let diagnostic = Diagnostic::new(&codes::CUSTOM_NAME_TAKEN, message, help);
        Mistake { pointer: self.pointer.clone(), label: "already in use".into(), diagnostic }
    }
}

/// `github_token` is read from the same variable as `github-token`, so the two are one name.
fn identity(kind: NameKind, name: &str) -> (NameKind, String) {
    (kind, if kind == NameKind::Secret { secret_name::variable(name) } else { name.to_owned() })
}

/// The secrets that `programs` define by naming them: those that are neither reserved nor a channel's.
pub fn secrets_defined_by(
    programs: &Programs,
    custom: &IndexMap<ChannelName, Channel>,
    catalog: &Catalog,
) -> Vec<NamedSecret> {
    let mut named = programs.secrets();
    named.retain(|NamedSecret { name, .. }| {
        !catalog.reserved[&NameKind::Secret].contains(&**name)
            && custom.values().all(|channel| !channel.secrets.contains_key(name))
    });
    named
}

/// A mistake for each of `own_names` that is reserved, or that the manifest has twice.
pub fn mistakes<'a>(
    own_names: &[OwnName],
    custom: &IndexMap<ChannelName, Channel>,
    replaced: impl Iterator<Item = &'a ChannelName>,
    catalog: &Catalog,
) -> Vec<Mistake> {
    let mut owners = HashMap::from([
        (identity(NameKind::Command, "reach"), "reach itself".to_owned()),
        (identity(NameKind::Secret, secret_name::PROXY), "reach's proxy setting".to_owned()),
    ]);
    for (&kind, names) in &catalog.reserved {
        owners.extend(names.iter().map(|name| (identity(kind, name), "the catalog".to_owned())));
    }
    for name in replaced {
        owners.remove(&identity(NameKind::Channel, name));
    }
    for (kind, name, pack) in &catalog.of_packs {
        owners.insert(identity(*kind, name), format!("the pack `{pack}`"));
    }
    // An entry that lists a catalog tool asks for that tool's commands.
    for (name, tool) in &catalog.tools {
        let mut backends = custom.values().flat_map(|entry| entry.backends.values());
        let is_own = own_names.iter().any(|own| own.is(NameKind::Tool, name));
        if !is_own && backends.any(|backend| backend.tools.contains(name)) {
            for command in &tool.commands {
                let owner = format!("the catalog's tool `{name}`");
                owners.insert(identity(NameKind::Command, command), owner);
            }
        }
    }

    let mut found = Vec::new();
    for own in own_names {
        let known = catalog.tools.get(&*own.name).filter(|_| own.pointer.starts_with("/tools/"));
        let as_known = known.map(|Tool { from, package, commands, .. }| {
            let commands = Vec::from_iter(commands.iter().map(|it| &**it)).join(", ");
            format!(
                "choose another name, or have the catalog's by writing only \
                 `{{from: {}, package: \"{package}\", commands: [{commands}]}}`",
                from.key()
            )
        });
        let help = match own.kind {
            NameKind::Channel | NameKind::Secret => "choose another name",
            NameKind::Tool => as_known
                .as_deref()
                .unwrap_or("choose another name, or just list that tool in the backend's `tools`"),
            NameKind::Command => "leave it out of `commands`, or use the tool that has it",
        };
        let identity = identity(own.kind, &own.name);
        if let Some(owner) = owners.get(&identity) {
            found.push(own.taken_by(owner, help));
        } else if own.kind == NameKind::Secret && identity.1.ends_with("_PROXY") {
            found.push(own.taken_by("the proxies of single tools", help));
        } else {
            owners.insert(identity, own.owner.clone());
        }
    }
    found
}
