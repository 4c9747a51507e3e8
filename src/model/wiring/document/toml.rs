//! Splicing an entry into TOML, and out again.
//!
//! A new entry is a table at the end of the file. Only where the map of servers is an inline table,
//! to which TOML lets nothing be added from outside, does it go between the braces.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;
use toml_edit::ser::ValueSerializer;
use toml_edit::{Document, InlineTable, Item, Key, TableLike};

use super::splice::{EditError, EntryAddress, InsertedScaffold, line_end, line_start, splice};

/// A list that is wider than this gets a line for each item.
const WIDTH: usize = 80;

pub fn parse(text: &str) -> Result<Value, EditError> {
    toml_edit::de::from_document(syntax(text)?).map_err(|error| EditError(error.message().into()))
}

pub fn put(
    slot: &EntryAddress,
    text: &str,
    value: &Value,
) -> Result<(String, Option<InsertedScaffold>), EditError> {
    let document = syntax(text)?;
    let servers = servers(slot, &document);
    let old = servers.and_then(|servers| servers.get(&slot.name));
    if let Some(inline) = servers.and_then(Item::as_inline_table) {
        let new = inline_value(value)?.to_string();
        if let Some(range) = old.and_then(Item::span) {
            return Ok((splice(text, [(range, &*new)]), None));
        }
        let at = inline.span().map_or(0, |span| span.start + 1);
        let comma = if inline.is_empty() { "" } else { "," };
        let member = format!(" {} = {new}{comma}", Key::new(&slot.name));
        return Ok((splice(text, [(at..at, &*member)]), Some(InsertedScaffold::default())));
    }

    let table = table(slot, value)?.replace('\n', line_end(text));
    let mut edits = lines(text, old).into_iter().map(|line| (line, "")).collect::<Vec<_>>();
    if let (true, Some((_, first))) = (old.is_some_and(has_header), edits.first_mut()) {
        *first = &table;
        return Ok((splice(text, edits), None));
    }
    let rest = splice(text, edits);
    let padding =
        line_end(text).repeat(if rest.is_empty() || rest.ends_with('\n') { 1 } else { 2 });
    // A file's first table needs none, but the entries that share its scaffold do.
    let after = if rest.is_empty() { table } else { format!("{rest}{padding}{table}") };
    Ok((after, old.is_none().then(|| InsertedScaffold { padding, ..InsertedScaffold::default() })))
}

pub fn remove(
    slot: &EntryAddress,
    text: &str,
    scaffold: &InsertedScaffold,
) -> Result<String, EditError> {
    let document = syntax(text)?;
    let servers = servers(slot, &document);
    if let Some(inline) = servers.and_then(Item::as_inline_table) {
        return Ok(splice(text, member(text, inline, &slot.name).map(|cut| (cut, ""))));
    }
    let mut cuts = lines(text, servers.and_then(|servers| servers.get(&slot.name)));
    let is_last = cuts.last().is_some_and(|cut| cut.end == text.len());
    if let Some(first) = cuts.first_mut() {
        // Of two line breaks, the first ended a line, and must stay if anything follows.
        let breaks = scaffold.padding.matches('\n').count().min(1 + usize::from(is_last));
        let before = &text[..first.start];
        let is_apart =
            before.ends_with("\n\n") || before.ends_with("\n\r\n") || before == line_end(text);
        if is_apart && let Some(rest) = before.strip_suffix(&line_end(text).repeat(breaks)) {
            first.start = rest.len();
        }
    }
    Ok(splice(text, cuts.into_iter().map(|cut| (cut, ""))))
}

fn syntax(text: &str) -> Result<Document<String>, EditError> {
    Document::parse(text.to_owned()).map_err(|error| {
        EditError::at(text, error.span().map_or(0, |span| span.start), error.message().trim())
    })
}

fn servers<'a>(slot: &EntryAddress, document: &'a Document<String>) -> Option<&'a Item> {
    slot.parents.iter().try_fold(document.as_item(), |item, key| item.get(key))
}

fn has_header(item: &Item) -> bool {
    item.as_table().is_some_and(|table| !table.is_implicit() && !table.is_dotted())
}

/// The whole lines that define `item`, in order: its headers and its values.
fn lines(text: &str, item: Option<&Item>) -> Vec<Range<usize>> {
    let whole = |span: Range<usize>| {
        let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1);
        line_start(text, span.start)..end
    };
    let Some(item) = item else { return Vec::new() };
    let Some(table) = item.as_table() else { return item.span().map(whole).into_iter().collect() };
    let header = table.span().filter(|_| has_header(item)).map(|span| span.start..span.start);
    let mut all: Vec<_> = header.map(whole).into_iter().collect();
    all.extend(table.iter().flat_map(|(_, item)| lines(text, Some(item))));
    all.sort_by_key(|line| line.start);
    all
}

/// The member `name` of an inline table, with one space and one comma beside it.
fn member(text: &str, table: &InlineTable, name: &str) -> Option<Range<usize>> {
    let (key, value) = TableLike::get_key_value(table, name)?;
    let (before, after) = (text.get(..key.span()?.start)?, text.get(value.span()?.end..)?);
    let before = before.strip_suffix(' ').unwrap_or(before);
    let (before, after) = match after.trim_start_matches(' ').strip_prefix(',') {
        Some(after) => (before, after),
        None => (before.trim_end().strip_suffix(',').unwrap_or(before), after),
    };
    Some(before.len()..text.len() - after.len())
}

fn inline_value(value: &Value) -> Result<toml_edit::Value, EditError> {
    value.serialize(ValueSerializer::new()).map_err(|error| EditError(error.to_string()))
}

/// The entry as a header and its values.
fn table(slot: &EntryAddress, value: &Value) -> Result<String, EditError> {
    let keys = slot.parents.iter().chain([&slot.name]).map(|key| Key::new(key).to_string());
    let mut text = format!("[{}]\n", keys.collect::<Vec<_>>().join("."));
    for (key, value) in value.as_object().into_iter().flatten() {
        let mut value = inline_value(value)?;
        let is_wide = value.to_string().len() > WIDTH;
        if let Some(list) = value.as_array_mut().filter(|_| is_wide) {
            list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        text.push_str(&format!("{} = {value}\n", Key::new(key)));
    }
    Ok(text)
}
