//! `reach.yaml`: from bytes to a checked [`Manifest`], or to every mistake in it.
//!
//! ```text
//! bytes ─encoding→ text ─parse→ outline → value ─rules, shape→ WrittenManifest → Manifest
//! ```
//!
//! [`document`] makes the first three steps, and stops at the first error, since nothing after it
//! can be trusted. Then [`rules`] explain what they can in the manifest's own terms, and [`shape`]
//! explains whatever else the [`schema`] rejects.

mod document;
pub mod edit;
mod encoding;
mod keys;
mod lookalike;
pub mod lookup;
mod mistakes;
mod outline;
mod packs;
mod parse;
mod rules;
pub mod schema;
mod schema_names;
mod settings;
mod shape;
mod syntax;
mod written;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

pub use self::document::SIZE_LIMIT;
use self::document::YamlDocument;
use self::mistakes::FileMistakes;
use self::outline::Node;
use self::packs::JoinedPacks;
pub use self::packs::{DeclaredPacks, Pack, PackContents};
use self::parse::parse;
use self::settings::ChannelSettings;
pub use self::settings::SecretHost;
use self::written::{Age, Layer, WrittenManifest};
use super::catalog::Catalog;
use super::catalog::backend_list::BackendList;
use super::catalog::channel::Channel;
use super::catalog::custom::{OwnName, Programs};
use super::codes;
use super::diagnostic::{Diagnostic, Failure, Result, SourceFile};
use super::names::{ChannelName, HostName, PackName, ToolName};
use super::platform::Platform;
use super::profile::{CHOICES, Choice, Chosen, Origin, Profile};

/// A manifest with no mistake in it: every name is in `catalog`, and every backend suits its profile.
#[derive(Debug, Clone)]
pub struct Manifest {
    pub source: SourceFile,
    /// The built-in catalog, with this manifest's packs and custom entries.
    pub catalog: Cow<'static, Catalog>,
    /// Each declared profile, with the top level's keys merged in. Never empty.
    pub profiles: BTreeMap<Profile, Section>,
    pub versions: IndexMap<ToolName, String>,
    pub mcp: bool,
    pub platforms: Option<Vec<Platform>>,
    pub min_release_age: Option<Duration>,
    pub custom: IndexMap<ChannelName, Channel>,
    /// The same entries as plain data, which is what a person is shown and trusts.
    pub custom_as_written: serde_json::Value,
    /// `tools` and `servers`.
    pub programs: Programs,
    /// Those two keys as plain data, likewise.
    pub programs_as_written: serde_json::Value,
    /// The names of `custom` and `programs` that the built-in catalog has too.
    pub shadowed: Vec<OwnName>,
    /// The packs that are on this machine.
    pub packs: IndexMap<PackName, Pack>,
    /// The others. While there are any, a name that `catalog` lacks may be theirs, and is let through.
    pub unfetched_packs: Vec<PackName>,
}

/// What one profile installs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Section {
    /// Each once, custom ones included.
    pub channels: Vec<ChannelName>,
    pub backends: IndexMap<ChannelName, BackendList>,
    pub settings: ChannelSettings,
    pub agents: Vec<HostName>,
    pub sandbox: bool,
}

impl Manifest {
    /// Reads the bytes of the file that a person knows as `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::parse_with(name, bytes, |_| Ok(PackContents::new()))
    }

    /// As [`Self::parse`], with the packs that `find` gives.
    pub fn parse_with(
        name: &str,
        bytes: &[u8],
        find: impl FnOnce(&DeclaredPacks<'_>) -> Result<PackContents>,
    ) -> Result<Self> {
        let document = YamlDocument::read(name, bytes)?;
        Self::check(&document, &find(&DeclaredPacks::of(&document)?)?)
    }

    fn check(document: &YamlDocument, contents: &PackContents) -> Result<Self> {
        let packs = JoinedPacks::new(&DeclaredPacks::of(document)?, contents)?;
        let mut mistakes = FileMistakes::new(document);
        // The rules can't judge these names, though the schema can still judge their shape.
        let unconfirmed = packs.unconfirmed(&document.value);
        unconfirmed.iter().for_each(|pointer| mistakes.cover(pointer));
        rules::requires::check(&mut mistakes);
        let declared = rules::profile::check(&mut mistakes);
        let lacks_a_pack = !packs.unfetched.is_empty();
        let joined =
            rules::custom::Joined::new(&document.value, packs.catalog.clone(), lacks_a_pack);
        let usable = rules::channels::check(&mut mistakes, &joined.catalog, &declared);
        let usable = usable.as_deref().filter(|_| joined.is_whole());
        rules::versions::check(&mut mistakes, &joined.catalog, usable);
        rules::settings::check(&mut mistakes, &joined.catalog);
        rules::check_agents(&mut mistakes, &joined.catalog);
        rules::check_platforms(&mut mistakes);
        unconfirmed.iter().for_each(|pointer| mistakes.uncover(pointer));
        shape::check(&mut mistakes);
        let catalog = joined.report(&mut mistakes);
        mistakes.finish()?;

        let written = WrittenManifest::deserialize(&document.value).map_err(|_| {
            let help = "compare it with `reach schema`";
            Diagnostic::new(
                &codes::MANIFEST_INVALID,
                "the manifest has a value that reach can't use",
                help,
            )
            .in_source(&document.source)
        })?;
        let manifest = Self::assemble(document, written, catalog, packs);
        if lacks_a_pack {
            return Ok(manifest);
        }
        manifest.refuse_unused_settings(&document.value)?;
        manifest.withdraw_shadowed(Catalog::builtin())
    }

    /// A setting at the top level must have an effect in some profile, and a profile's in that one.
    fn refuse_unused_settings(&self, root: &serde_json::Value) -> Result<()> {
        for only in [None].into_iter().chain(Profile::ALL.map(Some)) {
            let layer = only.map_or_else(String::new, rules::layer_of);
            for (pointer, name, key) in rules::settings::written(root, &layer) {
                let channel = &self.catalog.channels[name];
                let sections =
                    self.profiles.iter().filter(|(it, _)| only.is_none_or(|only| only == **it));
                let listing = sections.filter(|(_, it)| it.channels.iter().any(|it| **it == *name));
                let serving = Vec::from_iter(listing.map(|(&profile, section)| {
                    section.backends.get(name).map_or(channel.default_backends(profile), |it| &**it)
                }));
                if !serving.iter().any(|backends| settings::has_effect(channel, key, backends)) {
                    let unused = settings::unused(name, channel, key, !serving.is_empty());
                    return Err(self.point(unused, &pointer, "this would have no effect").into());
                }
            }
        }
        Ok(())
    }

    /// The channels that are not the catalog's: the packs', then those of `custom`.
    pub fn own_channels(&self) -> impl Iterator<Item = (&ChannelName, &Channel)> {
        self.packs.values().flat_map(|pack| &pack.channels).chain(&self.custom)
    }

    pub fn is_from_pack(&self, channel: &str) -> bool {
        self.packs.values().any(|pack| pack.channels.contains_key(channel))
    }

    /// Refuses to go on without every pack. `lock` is the command that fetches them.
    pub fn require_packs(&self, lock: &str) -> Result<()> {
        let missing = |name: &PackName| {
            let message = format!(
                "the pack `{name}` is not on this machine, and this command does not fetch it"
            );
            let help = format!("run `{lock}`, which fetches it and moves no pin");
            let diagnostic = Diagnostic::new(&codes::PACK_NOT_FETCHED, message, help);
            self.point(diagnostic, &format!("/packs/{name}"), "not fetched")
        };
        Failure::unless_empty(self.unfetched_packs.iter().map(missing).collect())
    }

    /// The hosts in `settings` that some profile would send a secret to.
    pub fn secret_hosts(&self) -> IndexSet<SecretHost> {
        let mut hosts = IndexSet::new();
        for section in self.profiles.values() {
            for (name, values) in &section.settings {
                let chosen = section.backends.get(name).map(|it| &**it);
                for (key, value) in values {
                    hosts.extend(SecretHost::of_setting(&self.catalog, name, chosen, (key, value)));
                }
            }
        }
        hosts
    }

    /// Leaves out of the catalog what would get a team's tool or secret in place of its own.
    fn withdraw_shadowed(mut self, builtin: &Catalog) -> Result<Self> {
        self.shadowed = builtin.shadowed_by(&self.custom, &self.programs);
        let of_packs =
            self.packs.values().map(|it| builtin.shadowed_by(&it.channels, &Programs::default()));
        self.shadowed.extend(of_packs.flatten());
        if self.shadowed.is_empty() {
            return Ok(self);
        }
        let enabled = self.profiles.iter().flat_map(|(&profile, section)| {
            section
                .channels
                .iter()
                .map(move |name| (profile, name, section.backends.get(name).map(|it| &**it)))
        });
        match self.catalog.to_mut().withdraw_shadowed(builtin, &self.shadowed, enabled) {
            Ok(()) => Ok(self),
            Err(found) => Err(self.point(found.diagnostic, &found.pointer, &found.label).into()),
        }
    }

    fn assemble(
        document: &YamlDocument,
        written: WrittenManifest,
        catalog: Cow<'static, Catalog>,
        packs: JoinedPacks,
    ) -> Self {
        let WrittenManifest {
            profile, profiles, channels, backends, settings, agents, custom, ..
        } = written;
        let unlisted = rules::channels::unlisted_custom(&document.value);
        let unlisted = unlisted.filter_map(|(_, name)| name.parse().ok());
        let channels = Some(channels.into_iter().flatten().chain(unlisted).collect());
        let top = Layer { channels, backends, settings, agents, sandbox: written.sandbox };
        let layers = profiles.into_iter().chain(profile.map(|profile| (profile, None)));
        let mut custom = custom.unwrap_or_default();
        custom.retain(|name, _| catalog.channels.contains_key(name));
        Self {
            source: document.source.clone(),
            catalog,
            profiles: layers
                .map(|(profile, own)| (profile, Section::of([&top, &own.unwrap_or_default()])))
                .collect(),
            versions: written.versions.unwrap_or_default(),
            mcp: written.mcp,
            platforms: written.platforms,
            min_release_age: written.min_release_age.map(|Age(age)| age),
            custom,
            custom_as_written: document.value["custom"].clone(),
            programs: Programs::new(
                written.tools.unwrap_or_default(),
                written.servers.unwrap_or_default(),
            ),
            programs_as_written: serde_json::json!({
                "tools": document.value["tools"],
                "servers": document.value["servers"],
            }),
            shadowed: Vec::new(),
            packs: packs.packs,
            unfetched_packs: packs.unfetched,
        }
    }

    pub fn has_sandbox(&self, profile: Profile) -> bool {
        self.profiles.get(&profile).is_some_and(|section| section.sandbox)
    }

    /// The profile to install: the only one declared, or the declared one that was chosen.
    pub fn choose(&self, choice: Option<&Choice>) -> Result<Chosen> {
        let mut declared = self.profiles.keys().copied();
        let only = declared.next().filter(|_| declared.next().is_none());
        let Some(choice) = choice else {
            let only = only.map(|profile| Chosen { profile, origin: Origin::Manifest });
            return only.ok_or_else(|| {
                let message =
                    "the manifest declares two profiles, and nothing says which one to install";
                let help = format!("choose with `--profile NAME` or `REACH_PROFILE`: {CHOICES}");
                self.on_profiles(Diagnostic::new(&codes::PROFILE_AMBIGUOUS, message, help)).into()
            });
        };
        let profile = choice.profile()?;
        if self.profiles.contains_key(&profile) {
            return Ok(Chosen { profile, origin: choice.origin });
        }
        let undo = match choice.origin {
            Origin::Variable => "unset `REACH_PROFILE`",
            Origin::Flag | Origin::Manifest => "leave `--profile` out",
        };
        let message =
            format!("{} chooses a profile that the manifest does not declare", choice.shown());
        let help = format!("{undo}, or declare both `local:` and `server:` under `profiles`");
        Err(self.on_profiles(Diagnostic::new(&codes::PROFILE_AMBIGUOUS, message, help)).into())
    }

    fn on_profiles(&self, diagnostic: Diagnostic) -> Diagnostic {
        let root = self.outline();
        self.profiles.keys().fold(diagnostic.in_source(&self.source), |diagnostic, &profile| {
            let span = match (root.nearest("/profile"), root.nearest(&rules::layer_of(profile))) {
                (Ok(place), _) => place.value(),
                (_, Ok(place) | Err(place)) => place.key(),
            };
            diagnostic.label(span, format!("`{profile}` is declared here"))
        })
    }

    /// Puts `diagnostic` on the value at a JSON pointer, such as `/versions/gh`, if it is written.
    pub fn point(&self, diagnostic: Diagnostic, pointer: &str, label: &str) -> Diagnostic {
        if let Some(pack) = self.packs.values().find(|pack| pack.holds(pointer)) {
            return pack.point(diagnostic, pointer, label);
        }
        let diagnostic = diagnostic.in_source(&self.source);
        match self.outline().nearest(pointer) {
            Ok(place) => diagnostic.label(place.value(), label),
            Err(_) => diagnostic,
        }
    }

    /// Only a failure needs places, so a manifest does not carry its outline.
    fn outline(&self) -> Rc<Node> {
        parse(&self.source.text).expect("a manifest's text has been parsed before").0
    }
}

impl Section {
    /// The top level, then a profile's own layer: lists add up, and the later backends and settings win.
    fn of(layers: [&Layer; 2]) -> Self {
        let channels: IndexSet<_> =
            layers.iter().flat_map(|layer| &layer.channels).flatten().collect();
        let agents: IndexSet<_> = layers.iter().flat_map(|layer| &layer.agents).flatten().collect();
        let backends = layers.iter().flat_map(|layer| &layer.backends).flatten();
        let mut settings = ChannelSettings::new();
        for (channel, values) in layers.iter().flat_map(|layer| &layer.settings).flatten() {
            if channels.contains(channel) {
                settings.entry(channel.clone()).or_default().extend(values.clone());
            }
        }
        Self {
            settings,
            backends: backends
                .filter(|(channel, _)| channels.contains(channel))
                .map(|(channel, backend)| (channel.clone(), backend.clone()))
                .collect(),
            channels: channels.into_iter().cloned().collect(),
            agents: agents.into_iter().cloned().collect(),
            sandbox: layers.iter().rev().find_map(|layer| layer.sandbox) == Some(true),
        }
    }
}

#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod tests;
