//! `channels` and `backends`: known names, each fit for every profile that gets it.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::Value;

use super::{entries, items, layer_of, layers};
use crate::model::catalog::Catalog;
use crate::model::catalog::channel::{Backend, Channel};
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::manifest::mistakes::FileMistakes;
use crate::model::manifest::{keys, lookup};
use crate::model::pointer::{child, dotted};
use crate::model::profile::Profile;
use crate::model::wording::{quoted, series};

/// Each channel that a profile gets, and the pointer to what gives it.
type Enabled<'a> = IndexMap<&'a str, String>;

/// Returns every backend that a declared profile could use, unless a mistake makes that unknowable.
pub fn check<'c>(
    mistakes: &mut FileMistakes<'_>,
    catalog: &'c Catalog,
    declared: &BTreeSet<Profile>,
) -> Option<Vec<&'c Backend>> {
    let root = &mistakes.document.value;
    for layer in layers() {
        check_list(mistakes, catalog, &layer);
        check_backend_names(mistakes, catalog, &layer);
    }
    if mistakes.is_full() {
        return None;
    }
    let mut knowable = !declared.is_empty() && !mistakes.touches("/profiles");
    let (mut usable, mut anywhere) = (Vec::new(), Enabled::new());
    for &profile in declared {
        let (enabled, whole) = (enabled(root, catalog, profile), has_lists(mistakes, profile));
        for (&name, pointer) in &enabled {
            if let Some(channel) = catalog.channels.get(name) {
                usable.extend(backends_for(mistakes, profile, (name, channel), pointer));
            }
        }
        if whole {
            check_unused(mistakes, &layer_of(profile), &enabled);
        }
        knowable &= whole;
        anywhere.extend(enabled);
    }
    if knowable {
        check_unused(mistakes, "", &anywhere);
    }
    knowable.then_some(usable)
}

pub fn is_known(root: &Value, catalog: &Catalog, name: &str) -> bool {
    catalog.channels.contains_key(name) || root["custom"].get(name).is_some()
}

/// Each name in a list of channels, with its pointer.
pub fn listed(root: &Value) -> impl Iterator<Item = (String, &str)> {
    let lists = layers().flat_map(|layer| items(root, child(&layer, "channels")));
    lists.filter_map(|(pointer, item)| Some((pointer, item.as_str()?)))
}

/// Those, and the keys of `backends` and `settings`.
pub fn mentioned(root: &Value) -> impl Iterator<Item = (String, &str)> {
    let maps = layers().flat_map(|layer| ["backends", "settings"].map(|key| child(&layer, key)));
    let keys = maps.flat_map(|map| entries(root, map));
    listed(root).chain(keys.map(|(pointer, name, _)| (pointer, name)))
}

fn check_list(mistakes: &mut FileMistakes<'_>, catalog: &Catalog, layer: &str) {
    let (root, pointer) = (&mistakes.document.value, child(layer, "channels"));
    match root.pointer(&pointer) {
        Some(Value::Null) => {
            let help =
                "list some, as in `channels: [web, github]`, or write `channels: []` for none";
            let diagnostic =
                Diagnostic::new(&codes::CHANNEL_MISSING, "`channels` has no list", help);
            mistakes.on_key(&pointer, "nothing is under this", diagnostic);
        }
        Some(map @ Value::Object(_)) => {
            let diagnostic = settings_in_list("`channels` must be a list", map);
            mistakes.on_value(&pointer, "this is a map", diagnostic);
        }
        _ => {}
    }
    for (pointer, item) in items(root, pointer) {
        match item {
            _ if mistakes.is_full() => break,
            Value::String(name) if !is_known(root, catalog, name) => {
                let diagnostic = lookup::unknown_channel(catalog, name);
                mistakes.on_value(&pointer, "unknown channel", diagnostic);
            }
            Value::Object(_) => {
                let diagnostic = settings_in_list("an item of `channels` must be a name", item);
                mistakes.on_value(&pointer, "this is a map", diagnostic);
            }
            _ => {}
        }
    }
}

/// Other installers let a list's item carry its settings.
fn settings_in_list(message: &str, map: &Value) -> Diagnostic {
    let mut help = "list only the names, and choose a backend under `backends`".to_owned();
    if let Some(name) = map.as_object().and_then(|map| map.keys().next())
        && let Some(channel) = Catalog::builtin().channels.get(name.as_str())
        && let Some((backend, _)) = channel.backends.last()
    {
        help += &format!(":\n  channels: [{name}]\n  backends: {{{name}: {backend}}}");
    }
    Diagnostic::new(&codes::MANIFEST_INVALID, message, help)
}

fn check_backend_names(mistakes: &mut FileMistakes<'_>, catalog: &Catalog, layer: &str) {
    let root = &mistakes.document.value;
    for (pointer, name, _) in entries(root, child(layer, "backends")) {
        if mistakes.is_full() {
            break;
        }
        if !is_known(root, catalog, name) {
            mistakes.on_key(&pointer, "unknown channel", lookup::unknown_channel(catalog, name));
        }
        let Some(channel) = catalog.channels.get(name) else { continue };
        let listed = named_backends(root, pointer.clone());
        for (pointer, backend) in &listed {
            if !channel.backends.contains_key(*backend) && !mistakes.is_full() {
                let diagnostic = lookup::unknown_backend(name, channel, backend);
                mistakes.on_value(pointer, "unknown backend", diagnostic);
            }
        }
        if let Some(message) = channel.mismatch(&Vec::from_iter(listed.iter().map(|it| it.1))) {
            let help = "give the operation the same parameters in each, or name one backend";
            let diagnostic = Diagnostic::new(&codes::BACKEND_MISMATCH, message, help);
            mistakes.on_value(&pointer, "these can't stand in for each other", diagnostic);
        }
    }
}

/// The name at `pointer`, or each name of the list there, with its own pointer.
fn named_backends(root: &Value, pointer: String) -> Vec<(String, &str)> {
    match root.pointer(&pointer) {
        Some(Value::String(name)) => vec![(pointer, name.as_str())],
        _ => items(root, pointer).filter_map(|(at, item)| Some((at, item.as_str()?))).collect(),
    }
}

/// Whether `profile` has a list of channels, or `tools` in its place, and each of its lists can be read.
fn has_lists(mistakes: &mut FileMistakes<'_>, profile: Profile) -> bool {
    let (root, layer) = (&mistakes.document.value, layer_of(profile));
    let maps = || [Some(root), root.pointer(&layer)].into_iter().flatten();
    let lists: Vec<_> = maps().filter_map(|map| map.get("channels")).collect();
    // A misspelt key or a layer that is no map is reported as such, and may be where the list is.
    let hides_list = |map: &Value| match map {
        Value::Object(map) => (map.keys().filter(|&key| key != "channels").take(50))
            .any(|key| keys::meant(key, &["channels"]).is_some()),
        other => !other.is_null(),
    };
    if maps().any(hides_list) || root["profiles"].get("channels").is_some() {
        return false;
    }
    if lists.is_empty() && root["tools"].is_object() {
        return true;
    }
    if lists.is_empty() {
        let pointer = if root.get("profile").is_some() { "/profile" } else { &layer };
        let diagnostic = Diagnostic::new(
            &codes::CHANNEL_MISSING,
            format!("no list of channels is written for `{profile}`"),
            "add one, such as `channels: [web, github]`, or `channels: []` for none; `reach channels` lists them all",
        );
        let span = mistakes.document.place(pointer).key();
        mistakes.add(diagnostic.label(span, "this profile has no `channels`"));
    }
    let is_sound =
        |list: &&Value| list.as_array().is_some_and(|items| items.iter().all(Value::is_string));
    !lists.is_empty() && lists.iter().all(is_sound)
}

/// A misspelt channel counts as the one that was meant, so that its settings are not also blamed.
fn enabled<'a>(root: &'a Value, catalog: &'a Catalog, profile: Profile) -> Enabled<'a> {
    let listed = |layer: &str| items(root, child(layer, "channels"));
    let mut enabled = Enabled::new();
    for (pointer, item) in listed("").chain(listed(&layer_of(profile))) {
        let name = match item.as_str() {
            Some(name) if !is_known(root, catalog, name) => lookup::meant_channel(catalog, name),
            name => name,
        };
        if let Some(name) = name {
            enabled.entry(name).or_insert(pointer);
        }
    }
    for (pointer, name) in unlisted_custom(root) {
        enabled.entry(name).or_insert(pointer);
    }
    enabled
}

/// The custom channels that no list names. Every profile gets those; the others go where they are listed.
pub fn unlisted_custom(root: &Value) -> impl Iterator<Item = (String, &str)> {
    let listed: BTreeSet<_> = listed(root).map(|(_, name)| name).collect();
    let custom = entries(root, "/custom".into()).map(|(pointer, name, _)| (pointer, name));
    custom.filter(move |(_, name)| !listed.contains(name))
}

/// The backends with which `profile` could serve a channel: the chosen ones, or else any that suits
/// it, since a lock may hold an earlier default.
fn backends_for<'c>(
    mistakes: &mut FileMistakes<'_>,
    profile: Profile,
    (name, channel): (&str, &'c Channel),
    listed_at: &str,
) -> Vec<&'c Backend> {
    let root = &mistakes.document.value;
    let suitable = || channel.backends.iter().filter(|(_, backend)| backend.suits(profile));
    if suitable().next().is_none() {
        let message = format!("`{name}` needs a desktop browser, which `{profile}` does not have");
        let help = move_to_local(root, &format!("channels: [{name}]"));
        let diagnostic = Diagnostic::new(&codes::CHANNEL_UNSUPPORTED, message, help);
        mistakes.on_value(listed_at, "desktop only", diagnostic);
        return channel.backends.values().collect();
    }
    let places = [layer_of(profile), String::new()].map(|it| child(&child(&it, "backends"), name));
    let Some(place) = places.into_iter().find(|place| root.pointer(place).is_some()) else {
        return suitable().map(|(_, backend)| backend).collect();
    };
    let mut usable = Vec::new();
    for (pointer, chosen) in named_backends(root, place.clone()) {
        let Some(backend) = channel.backends.get(chosen) else { continue };
        usable.push(backend);
        if !backend.suits(profile) && !mistakes.is_full() {
            let message = format!(
                "the `{chosen}` backend of `{name}` needs a desktop browser, which `{profile}` does not have"
            );
            let others = series(suitable().map(|(name, _)| &**name), "or");
            let moved = move_to_local(root, &format!("backends: {{{name}: {chosen}}}"));
            let help = format!("use {others}, or {moved}");
            let diagnostic = Diagnostic::new(&codes::CHANNEL_UNSUPPORTED, message, help);
            mistakes.on_value(&pointer, "desktop only", diagnostic);
        }
    }
    let is_unclear = usable.is_empty() || mistakes.touches(&place);
    if is_unclear { channel.backends.values().collect() } else { usable }
}

fn move_to_local(root: &Value, line: &str) -> String {
    let instead =
        if root.get("profile").is_some() { ", with this in place of `profile`" } else { "" };
    format!(
        "move it to `profiles.local`, so that only desktops get it{instead}:\n  \
         profiles:\n    local:\n      {line}\n    server:"
    )
}

fn check_unused(mistakes: &mut FileMistakes<'_>, layer: &str, enabled: &Enabled<'_>) {
    for (pointer, name, _) in entries(&mistakes.document.value, child(layer, "backends")) {
        if !enabled.contains_key(name) && !mistakes.is_full() {
            let (name, list) = (quoted(name), dotted(&child(layer, "channels")));
            let diagnostic = Diagnostic::new(
                &codes::BACKEND_UNUSED,
                format!("a backend is chosen for {name}, which is not among the channels"),
                format!("delete this choice, or have {name} in `{list}`"),
            );
            mistakes.on_key(&pointer, "this would have no effect", diagnostic);
        }
    }
}
