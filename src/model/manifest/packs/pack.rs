//! One pack's channels, in the form of `custom` entries, and the way back from those to its files.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::declared::DeclaredPack;
use super::files::Definitions;
use crate::model::catalog::Catalog;
use crate::model::catalog::channel::Channel;
use crate::model::catalog::custom::Replacements;
use crate::model::diagnostic::{Diagnostic, SourceFile};
use crate::model::manifest::parse::parse;
use crate::model::names::ChannelName;
use crate::model::pack::{PackContent, PackPin, PackSource, PinnedContent};

#[derive(Debug, Clone)]
pub struct Pack {
    pub source: PackSource,
    pub pin: PackPin,
    pub content: PackContent,
    /// Those that the manifest can choose from, each with the tools and secrets that it brings.
    pub channels: IndexMap<ChannelName, Channel>,
    /// The same as plain data, which is what a person is shown and trusts.
    pub as_written: Value,
    pub replaces: Replacements,
    origins: Vec<EntryOrigin>,
}

/// Where a part of [`Pack::as_written`] was written.
#[derive(Debug, Clone)]
struct EntryOrigin {
    /// As the catalog's checks point to it: `/custom/wiki/tools/wiki-cli`.
    checked: String,
    file: SourceFile,
    /// In that file: `/tools/wiki-cli`.
    written: String,
}

impl Pack {
    pub(super) fn new(
        declared: &DeclaredPack,
        pinned: &PinnedContent,
        definitions: &Definitions,
        catalog: &Catalog,
    ) -> Self {
        let is_in = |list: &[ChannelName], name: &str| list.iter().any(|it| **it == *name);
        let builtin = &Catalog::builtin().channels;
        let (mut entries, mut origins) = (Map::new(), Vec::new());
        for (name, definition) in definitions.of("channels") {
            let is_free = !catalog.needs_replaces(name) || is_in(&declared.replaces, name);
            if is_free && !is_in(&declared.except, name) {
                entries.insert(name.clone(), definition.value.clone());
                let (checked, written) = (format!("/custom/{name}"), format!("/channels/{name}"));
                origins.push(EntryOrigin { checked, file: definition.file.clone(), written });
            }
        }
        // Any channel may use what another brings, so the pack's own tools and secrets need only one.
        for section in ["tools", "secrets"] {
            for (name, definition) in definitions.of(section) {
                let Some(channel) = bringer(&entries, section, name) else { continue };
                entries[&channel][section][name] = definition.value.clone();
                let written = format!("/{section}/{name}");
                let checked = format!("/custom/{channel}{written}");
                origins.push(EntryOrigin { checked, file: definition.file.clone(), written });
            }
        }
        let as_written = Value::Object(entries);
        let channels: IndexMap<ChannelName, Channel> =
            IndexMap::deserialize(&as_written).expect("each file fits the types");
        let replacing = channels.iter().filter(|(name, _)| declared.replaces.contains(name));
        let replaces = replacing.map(|(name, channel)| {
            let mut secrets = builtin[name].used_secrets();
            secrets.retain(|it| channel.used_secrets().contains(it));
            secrets.retain(|&it| channels.values().all(|own| !own.secrets.contains_key(it)));
            (name.clone(), secrets.into_iter().cloned().collect())
        });
        let (source, PinnedContent { pin, content }) = (declared.source.clone(), pinned.clone());
        Self { replaces: replaces.collect(), source, pin, content, channels, as_written, origins }
    }

    /// Whether a pointer of the catalog's checks leads into this pack.
    pub fn holds(&self, pointer: &str) -> bool {
        self.origin(pointer).is_some()
    }

    /// Puts `diagnostic` on the line of the pack's own file that such a pointer leads to.
    pub fn point(&self, diagnostic: Diagnostic, pointer: &str, label: &str) -> Diagnostic {
        let Some((origin, below)) = self.origin(pointer) else { return diagnostic };
        let (outline, _) = parse(&origin.file.text).expect("a pack's file has been parsed before");
        let (Ok(place) | Err(place)) = outline.nearest(&format!("{}{below}", origin.written));
        let span = if below.is_empty() { place.key() } else { place.value() };
        diagnostic.in_source(&origin.file).label(span, label)
    }

    fn origin<'p>(&self, pointer: &'p str) -> Option<(&EntryOrigin, &'p str)> {
        // A tool or a secret comes after the channel that it was put into.
        self.origins.iter().rev().find_map(|origin| {
            let below = pointer.strip_prefix(&origin.checked)?;
            (below.is_empty() || below.starts_with('/')).then_some((origin, below))
        })
    }
}

/// The channel to bring a tool or a secret: the first that lists it, or else any.
fn bringer(entries: &Map<String, Value>, section: &str, name: &str) -> Option<String> {
    let lists = |entry: &Value| {
        let mut backends = entry["backends"].as_object().into_iter().flat_map(Map::values);
        backends.any(|backend| match &backend[section] {
            Value::Array(names) => names.iter().any(|it| it == name),
            names => names.get(name).is_some(),
        })
    };
    let chosen = entries.iter().find(|(_, entry)| lists(entry)).or(entries.iter().next());
    chosen.map(|(channel, _)| channel.clone())
}
