//! Adding and removing channels, with every other byte of the manifest kept.
//!
//! Each change is spliced into the text, which is then read again. Unless it now means exactly what
//! was intended, the change is refused: YAML has more layouts than [`splice`] knows, and an alias
//! can make one list serve two profiles.
//!
//! The manifest need not be valid before, since removing a channel may be what mends it.

mod splice;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use self::splice::ListSplicer;
use super::document::YamlDocument;
use super::packs::JoinedPacks;
use super::rules::{self, layer_of, layers};
use super::{DeclaredPacks, Manifest, PackContents, lookup};
use crate::model::catalog::Catalog;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::pointer::{child, dotted};
use crate::model::profile::Choice;
use crate::model::wording::quoted;

const KEY: &str = "channels";

#[derive(Debug, Clone, Copy)]
pub enum Change {
    Add,
    Remove,
}

/// A valid manifest, in the encoding of the one that it was made from.
#[derive(Debug)]
pub struct EditedManifest {
    pub bytes: Vec<u8>,
    /// Each channel that was added or removed, and the list, as a person writes its key.
    pub changes: Vec<(String, String)>,
    /// The channels that were there already.
    pub present: Vec<String>,
}

/// Makes `change` for each of `channels`: in the entry of `profiles` that was chosen, or else for all.
pub fn edit(
    name: &str,
    bytes: &[u8],
    change: Change,
    channels: &[String],
    choice: Option<&Choice>,
    find_packs: impl FnOnce(&DeclaredPacks<'_>) -> Result<PackContents>,
) -> Result<EditedManifest> {
    let before = YamlDocument::read(name, bytes)?;
    let packs = &find_packs(&DeclaredPacks::of(&before)?)?;
    if !before.value.is_object() || !before.duplicates.is_empty() {
        Manifest::check(&before, packs)?;
    }
    let layer = choice.map(|choice| chosen_layer(&before, packs, choice)).transpose()?;
    let mut editor =
        ChannelEditor { document: before.clone(), packs, changes: Vec::new(), present: Vec::new() };
    let mut refusals = Vec::new();
    for channel in channels.iter().collect::<indexmap::IndexSet<_>>() {
        let outcome = match change {
            Change::Add => editor.add(channel, layer.as_deref()),
            Change::Remove => editor.remove(channel, layer.as_deref()),
        };
        if let Err(failure) = outcome {
            refusals.extend(failure.diagnostics);
        }
    }
    Failure::unless_empty(refusals)?;

    let ChannelEditor { document: after, changes, present, .. } = editor;
    if let Err(failure) = Manifest::check(&after, packs) {
        Manifest::check(&before, packs)?;
        return Err(would_break(failure, change, before, packs, after.value));
    }
    Ok(EditedManifest { bytes: after.encoding.encode(&after.source.text), changes, present })
}

/// The pointer to the map that holds the chosen profile's own list.
fn chosen_layer(document: &YamlDocument, packs: &PackContents, choice: &Choice) -> Result<String> {
    let layer = layer_of(choice.profile()?);
    if document.value.pointer(&layer).is_some() {
        return Ok(layer);
    }
    if document.value["profile"] != choice.text {
        Manifest::check(document, packs)?.choose(Some(choice))?;
    }
    Ok(String::new())
}

/// The mistakes that a change would make in a sound manifest.
fn would_break(
    failure: Failure,
    change: Change,
    before: YamlDocument,
    packs: &PackContents,
    value: Value,
) -> Failure {
    let name = before.source.name.clone();
    let (mut failure, doing) = match change {
        Change::Add => (failure, "after the addition, as shown here"),
        // What a removal leaves stranded is in the file on disk, so it is shown on those lines.
        Change::Remove => (
            Manifest::check(&YamlDocument { value, ..before }, packs).err().unwrap_or(failure),
            "after the removal",
        ),
    };
    for diagnostic in &mut failure.diagnostics {
        diagnostic.detail = Some(format!("{name} was not changed: it would be invalid {doing}"));
    }
    failure
}

struct ChannelEditor<'a> {
    document: YamlDocument,
    packs: &'a PackContents,
    changes: Vec<(String, String)>,
    present: Vec<String>,
}

impl ChannelEditor<'_> {
    fn add(&mut self, channel: &str, layer: Option<&str>) -> Result<()> {
        self.require_known(channel)?;
        let layer = layer.map_or_else(|| self.shared_layer(), str::to_owned);
        let root = &self.document.value;
        if [layer.as_str(), ""].iter().any(|layer| self.index(layer, channel).is_some())
            || rules::channels::unlisted_custom(root).any(|(_, name)| name == channel)
        {
            self.present.push(channel.to_owned());
            return Ok(());
        }
        let mut items = self.list(&layer).cloned().unwrap_or_default();
        items.push(channel.into());
        let mut splicer = ListSplicer::of(&self.document);
        splicer.add(&layer, KEY, channel);
        self.accept(&splicer.finish(), channel, &layer, Some(items))
    }

    fn remove(&mut self, channel: &str, layer: Option<&str>) -> Result<()> {
        let is_chosen = |candidate: &String| layer.is_none_or(|layer| layer == candidate);
        let (chosen, others): (Vec<_>, Vec<_>) =
            layers().filter(|layer| self.index(layer, channel).is_some()).partition(is_chosen);
        if self.document.value["custom"].get(channel).is_some() && others.is_empty() {
            let message =
                format!("{} is a custom channel, which its definition enables", quoted(channel));
            let help = "delete its entry under `custom`";
            return Err(self.by_hand(message, help, &child("/custom", channel)));
        }
        if others.iter().any(String::is_empty)
            && let Some(index) = self.index("", channel)
        {
            let message =
                format!("{} is in the top level's list, which every profile gets", quoted(channel));
            let help =
                "remove it without `--profile`, then add it to the profile that should keep it";
            return Err(self.by_hand(message, help, &child("/channels", index)));
        }
        if chosen.is_empty() {
            self.require_known(channel)?;
            let list = dotted(&child(layer.unwrap_or_default(), KEY));
            let message = format!("`{channel}` is not in `{list}`");
            let help = "there is nothing to remove; `reach plan` shows the channels";
            let diagnostic = Diagnostic::new(&codes::CHANNEL_NOT_LISTED, message, help);
            return Err(diagnostic.in_source(&self.document.source).into());
        }
        for layer in chosen {
            while let Some(index) = self.index(&layer, channel) {
                let mut items = self.list(&layer).expect("the channel is in this list").clone();
                items.remove(index);
                let mut splicer = ListSplicer::of(&self.document);
                let dropped = splicer.remove(&layer, KEY, index, self.is_spare(&layer));
                self.accept(&splicer.finish(), channel, &layer, (!dropped).then_some(items))?;
            }
        }
        Ok(())
    }

    /// Takes `text` if it differs from the document in this alone: `layer` lists `items`, or has no list.
    fn accept(
        &mut self,
        text: &str,
        channel: &str,
        layer: &str,
        items: Option<Vec<Value>>,
    ) -> Result<()> {
        let mut intended = self.document.value.clone();
        match (intended.pointer_mut(layer), items) {
            (Some(Value::Object(map)), Some(items)) => drop(map.insert(KEY.into(), items.into())),
            (Some(Value::Object(map)), None) => drop(map.shift_remove(KEY)),
            (Some(empty @ Value::Null), Some(items)) => *empty = json!({KEY: items}),
            _ => {}
        }
        let YamlDocument { source, encoding, .. } = &self.document;
        let list = child(layer, KEY);
        if intended != self.document.value
            && let Ok(edited) = YamlDocument::read(&source.name, &encoding.encode(text))
            && same_meaning(&edited.value, &intended)
        {
            self.document = edited;
            self.changes.push((channel.to_owned(), dotted(&list)));
            return Ok(());
        }
        Manifest::check(&self.document, self.packs)?;
        let message =
            format!("`{}` can't be changed without changing something else", dotted(&list));
        let help = "edit it by hand: an anchor or alias shares this list, or its layout is unusual";
        Err(self.by_hand(message, help, &list))
    }

    fn list(&self, layer: &str) -> Option<&Vec<Value>> {
        self.document.value.pointer(&child(layer, KEY))?.as_array()
    }

    fn index(&self, layer: &str, channel: &str) -> Option<usize> {
        self.list(layer)?.iter().position(|item| item == channel)
    }

    fn own_layers(&self) -> Vec<String> {
        layers().skip(1).filter(|layer| self.document.value.pointer(layer).is_some()).collect()
    }

    /// Where a channel for every profile goes: the top level, unless a lone profile has the only list.
    fn shared_layer(&self) -> String {
        match &self.own_layers()[..] {
            [only] if self.list("").is_none() && self.list(only).is_some() => only.clone(),
            _ => String::new(),
        }
    }

    /// Whether every profile would still have a list without that of `layer`.
    fn is_spare(&self, layer: &str) -> bool {
        let own = self.own_layers();
        match layer {
            "" => !own.is_empty() && own.iter().all(|layer| self.list(layer).is_some()),
            _ => self.list("").is_some(),
        }
    }

    fn require_known(&self, channel: &str) -> Result<()> {
        let is_in =
            |catalog: &Catalog| rules::channels::is_known(&self.document.value, catalog, channel);
        if is_in(Catalog::builtin()) {
            return Ok(());
        }
        let packs = JoinedPacks::new(&DeclaredPacks::of(&self.document)?, self.packs)?;
        if is_in(&packs.catalog) {
            return Ok(());
        }
        let mut unknown = lookup::unknown_channel(&packs.catalog, channel);
        if let Some(pack) = packs.unfetched.first() {
            unknown.help =
                format!("if it is in the pack `{pack}`, fetch that first with `reach lock`");
        }
        Err(unknown.into())
    }

    fn by_hand(&self, message: String, help: &str, pointer: &str) -> Failure {
        Diagnostic::new(&codes::MANIFEST_UNEDITABLE, message, help)
            .in_source(&self.document.source)
            .label(self.document.place(pointer).value(), "written here")
            .into()
    }
}

/// Equality, except that a profile with nothing under it is one with an empty map.
fn same_meaning(left: &Value, right: &Value) -> bool {
    let [left, right] = [left, right].map(|value| {
        let mut value = value.clone();
        for layer in layers() {
            if let Some(empty) = value.pointer_mut(&layer).filter(|layer| layer.is_null()) {
                *empty = json!({});
            }
        }
        value
    });
    left == right
}
