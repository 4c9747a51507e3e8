//! Joining each pack to the catalog, in the order of the manifest.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::Value;

use super::declared::{DeclaredPack, DeclaredPacks};
use super::files::Definitions;
use super::pack::Pack;
use crate::model::catalog::Catalog;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::manifest::mistakes::FileMistakes;
use crate::model::manifest::parse::MISTAKE_LIMIT;
use crate::model::manifest::rules;
use crate::model::mistakes::Mistake;
use crate::model::names::{ChannelName, PackName, ToolName};
use crate::model::pack::PinnedContent;
use crate::model::pointer::child;
use crate::model::wording::series;

/// What was found of the declared packs. A Git pack that is not on this machine is absent.
pub type PackContents = BTreeMap<PackName, PinnedContent>;

pub struct JoinedPacks {
    /// The built-in one, with the packs' entries.
    pub catalog: Cow<'static, Catalog>,
    pub packs: IndexMap<PackName, Pack>,
    pub unfetched: Vec<PackName>,
    /// The channels of the catalog that an unfetched pack replaces.
    unknown: Vec<ChannelName>,
}

impl JoinedPacks {
    pub fn new(declared: &DeclaredPacks<'_>, contents: &PackContents) -> Result<Self> {
        Self::onto(Cow::Borrowed(Catalog::builtin()), declared, contents)
    }

    fn onto(
        catalog: Cow<'static, Catalog>,
        declared: &DeclaredPacks<'_>,
        contents: &PackContents,
    ) -> Result<Self> {
        let mut joined =
            Self { catalog, packs: IndexMap::new(), unfetched: Vec::new(), unknown: Vec::new() };
        for (name, pack) in &declared.packs {
            match contents.get(name) {
                Some(pinned) => joined.add(declared, name, pinned)?,
                None => {
                    joined.unfetched.push(name.clone());
                    joined.unknown.extend(pack.replaces.clone());
                }
            }
        }
        Ok(joined)
    }

    fn add(
        &mut self,
        declared: &DeclaredPacks<'_>,
        name: &PackName,
        pinned: &PinnedContent,
    ) -> Result<()> {
        let files = pinned.content.files().map(|(file, text)| (declared.shown(name, file), text));
        let definitions = Definitions::read(files).map_err(|it| declared.place(name, it))?;
        let mut mistakes = FileMistakes::new(declared.document);
        check_choices(&mut mistakes, name, &declared.packs[name], &definitions, &self.catalog);
        mistakes.finish()?;

        let pack = Pack::new(&declared.packs[name], pinned, &definitions, &self.catalog);
        let catalog =
            self.catalog.with_pack(name, &pack.channels, &pack.replaces).map_err(|found| {
                let placed = found.into_iter().take(MISTAKE_LIMIT).map(|it| place(&pack, it));
                Failure { diagnostics: placed.collect() }
            })?;
        self.catalog = Cow::Owned(catalog);
        self.packs.insert(name.clone(), pack);
        Ok(())
    }

    /// The pointers to the well-formed names that only an unfetched pack can confirm.
    pub fn unconfirmed(&self, root: &Value) -> Vec<String> {
        if self.unfetched.is_empty() {
            return Vec::new();
        }
        let mut pointers = Vec::new();
        for (pointer, name) in rules::channels::mentioned(root) {
            let is_replaced = self.unknown.iter().any(|it| **it == *name);
            let is_settled = self.catalog.needs_replaces(name)
                || root["custom"].get(name).is_some()
                || self.packs.values().any(|pack| pack.channels.contains_key(name));
            let is_open = is_replaced || !is_settled;
            if is_open && name.parse::<ChannelName>().is_ok() {
                pointers.push(pointer);
            }
        }
        let pinned = root["versions"].as_object().into_iter().flat_map(|map| map.keys());
        let tools = pinned.filter(|name| name.parse::<ToolName>().is_ok());
        pointers.extend(tools.map(|name| child("/versions", name)));
        pointers
    }
}

fn place(pack: &Pack, Mistake { pointer, label, mut diagnostic }: Mistake) -> Diagnostic {
    if *diagnostic.code == codes::CUSTOM_NAME_TAKEN
        && let Some(channel) = pointer.strip_prefix("/custom/").filter(|it| !it.contains('/'))
    {
        diagnostic.help = format!("under `packs`, give one of the two `except: [{channel}]`");
    }
    pack.point(diagnostic, &pointer, &label)
}

/// `replaces` and `except` name the pack's channels, and settle each listed one that the catalog
/// had first.
fn check_choices(
    mistakes: &mut FileMistakes<'_>,
    name: &PackName,
    pack: &DeclaredPack,
    definitions: &Definitions,
    catalog: &Catalog,
) {
    let defined = definitions.of("channels");
    for (key, list) in [("replaces", &pack.replaces), ("except", &pack.except)] {
        for (index, channel) in
            list.iter().enumerate().filter(|(_, it)| !defined.contains_key(&***it))
        {
            let message = format!("the pack `{name}` has no channel `{channel}`");
            let help =
                format!("take it out of `{key}`; the pack has {}", series(defined.keys(), "and"));
            let diagnostic = Diagnostic::new(&codes::PACK_CHANNEL, message, help);
            mistakes.on_value(
                &format!("/packs/{name}/{key}/{index}"),
                "not the pack's",
                diagnostic,
            );
        }
    }
    let is_settled =
        |channel: &str| pack.replaces.iter().chain(&pack.except).any(|it| **it == *channel);
    for (pointer, channel) in rules::channels::listed(&mistakes.document.value) {
        if defined.contains_key(channel) && catalog.needs_replaces(channel) && !is_settled(channel)
        {
            let message =
                format!("both the catalog and the pack `{name}` have a channel `{channel}`");
            let help = format!(
                "under `packs.{name}`, write `replaces: [{channel}]` for the pack's, or \
                 `except: [{channel}]` for the catalog's"
            );
            mistakes.on_value(
                &pointer,
                "which one?",
                Diagnostic::new(&codes::PACK_AMBIGUOUS, message, help),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::manifest::document::YamlDocument;
    use crate::model::pack::ContentBuilder;

    /// A manifest that lists its pack's channel `name`, on a catalog that has since got a `wiki`.
    fn join_later(name: &str, backend: &str) -> Result<JoinedPacks> {
        let mut later = Catalog::builtin().clone();
        let theirs = later.channels["v2ex"].clone();
        later.channels.insert("wiki".parse().unwrap(), theirs);
        let file =
            format!("channels:\n  {name}:\n    summary: Ours\n    backends:\n      {backend}");
        let mut content = ContentBuilder::default();
        content.add("all.yaml", file.as_bytes())?;
        let pinned = PinnedContent::new(content.finish()?, None);
        let contents = PackContents::from([("ours".parse().unwrap(), pinned)]);
        let text = format!("packs:\n  ours:\n    path: pack\nchannels: [{name}]\n");
        let document = YamlDocument::read("reach.yaml", text.as_bytes())?;
        let declared = DeclaredPacks::of(&document)?;
        JoinedPacks::onto(Cow::Owned(later), &declared, &contents)
    }

    #[test]
    fn a_packs_channel_stays_its_own_when_a_later_catalog_takes_the_name() {
        let plain = "api: {summary: s}";
        let joined = join_later("wiki", plain).unwrap();
        assert_eq!(joined.catalog.channels["wiki"].summary, "Ours");
        let asking = "api: {summary: s, secrets: {github-token: required}}";
        assert!(join_later("wiki", asking).is_err_and(|it| it.has(&codes::CUSTOM_SECRET)));
        for older in ["github", "gitlab"] {
            assert!(join_later(older, plain).is_err_and(|it| it.has(&codes::PACK_AMBIGUOUS)));
        }
    }

    #[test]
    fn the_channels_that_need_replaces_are_a_fixed_set() {
        let catalog = Catalog::builtin();
        assert_eq!(catalog.channels.keys().filter(|it| catalog.needs_replaces(it)).count(), 56);
    }
}
