//! Splicing an entry into YAML, and out again.
//!
//! The map of servers is a top-level key with a block under it, as hosts and people write it. A new
//! entry goes first in that block. Places are found by indentation alone, which is safe because the
//! caller parses each result again.

use std::ops::Range;

use serde_json::{Value, json};

use super::splice::{EditError, EntryAddress, InsertedScaffold, line_end, splice};

/// What may stand after the key of a map with no entries.
const EMPTY: [&str; 4] = ["", "{}", "null", "~"];

pub fn parse(slot: &EntryAddress, text: &str) -> Result<Value, EditError> {
    // The parser's own message may quote the file.
    let reason = "this is not one document of valid YAML";
    let document: serde_yaml::Value = serde_yaml::from_str(text).map_err(|error| {
        error
            .location()
            .map_or(EditError(reason.into()), |it| EditError::at(text, it.index(), reason))
    })?;
    let mut document =
        serde_json::to_value(document).map_err(|_| EditError("a key of it is not text".into()))?;
    if document.is_null() {
        document = json!({});
    }
    if let Some(servers) = document.get_mut(parent(slot)).filter(|it| it.is_null()) {
        *servers = json!({});
    }
    Ok(document)
}

pub fn put(
    slot: &EntryAddress,
    text: &str,
    value: &Value,
) -> Result<(String, Option<InsertedScaffold>), EditError> {
    let (key, eol) = (parent(slot), line_end(text));
    let render = |indent: usize| render(&slot.name, value, indent).replace('\n', eol);
    let padding_after = |end: usize| if end == 0 || text[..end].ends_with('\n') { "" } else { eol };
    let Some(servers) = Member::find(text, 0..text.len(), key) else {
        let padding = padding_after(text.len()).to_owned();
        let after = format!("{text}{padding}{key}:{eol}{}", render(2));
        return Ok((after, Some(InsertedScaffold { parents: 1, padding, ..Default::default() })));
    };
    if let Some(old) = Member::find(text, servers.block.clone(), &slot.name) {
        return Ok((splice(text, [(old.lines(), &*render(old.indent))]), None));
    }
    let replaced = &text[servers.inline.clone()];
    if !EMPTY.contains(&replaced.trim()) {
        let reason =
            format!("write `{key}` as a block, with each server on a line of its own under it");
        return Err(EditError::at(text, servers.start, reason));
    }
    let first = content_lines(text, servers.block.clone()).next();
    let indent = first.map_or(servers.indent + 2, |line| indentation(&text[line]));
    let (at, padding) = (servers.block.start, padding_after(servers.block.start).to_owned());
    let entry = format!("{padding}{}", render(indent));
    let after = splice(text, [(servers.inline, ""), (at..at, &*entry)]);
    Ok((after, Some(InsertedScaffold { padding, replaced: replaced.into(), ..Default::default() })))
}

pub fn remove(slot: &EntryAddress, text: &str, scaffold: &InsertedScaffold) -> String {
    let Some(servers) = Member::find(text, 0..text.len(), parent(slot)) else { return text.into() };
    let Some(entry) = Member::find(text, servers.block.clone(), &slot.name) else {
        return text.into();
    };
    let mut cut = entry.lines();
    if content_lines(text, servers.block.clone()).any(|line| !cut.contains(&line.start)) {
        return splice(text, [(cut, "")]);
    }
    // A key that was made for the entry goes too, unless someone has put a comment there since.
    let takes_key = scaffold.parents > 0 && !text[servers.start..cut.start].contains('#');
    if takes_key {
        cut.start = servers.start;
    }
    if cut.end == text.len() && text[..cut.start].ends_with(&scaffold.padding) {
        cut.start -= scaffold.padding.len();
    }
    let restored = (!takes_key).then_some((servers.inline, &*scaffold.replaced));
    splice(text, restored.into_iter().chain([(cut, "")]))
}

fn parent(slot: &EntryAddress) -> &str {
    slot.parents.first().expect("a host's servers are under a key")
}

/// JSON is YAML too. In quotes, a name such as `no` stays text.
fn render(name: &str, value: &Value, indent: usize) -> String {
    let lead = " ".repeat(indent);
    let members = value.as_object().into_iter().flatten();
    let lines: String = members.map(|(key, value)| format!("{lead}  {key}: {value}\n")).collect();
    format!("{lead}{}:\n{lines}", json!(name))
}

/// A key of a block map, with its value.
struct Member {
    /// Where its line starts.
    start: usize,
    indent: usize,
    /// What follows the colon on that line, short of a comment and of white space at the end.
    inline: Range<usize>,
    /// The lines after it that belong to it.
    block: Range<usize>,
}

impl Member {
    /// `key`, in the map whose lines are `within`.
    fn find(text: &str, within: Range<usize>, key: &str) -> Option<Self> {
        let mut lines = content_lines(text, within).peekable();
        let indent = indentation(&text[lines.peek()?.clone()]);
        let spellings = [format!("{key}:"), format!("\"{key}\":"), format!("'{key}':")];
        let (line, rest) = lines.find_map(|line| {
            let words = text[line.clone()].strip_prefix(&" ".repeat(indent))?;
            let rest = spellings.iter().find_map(|it| words.strip_prefix(it))?;
            rest.chars().next().is_none_or(char::is_whitespace).then_some((line, rest))
        })?;
        let after_colon = line.end - rest.len();
        let inline = rest.split_once(" #").map_or(rest, |(value, _)| value).trim_end();
        let last = lines.take_while(|line| indentation(&text[line.clone()]) > indent).last();
        Some(Self {
            start: line.start,
            indent,
            inline: after_colon..after_colon + inline.len(),
            block: line.end..last.map_or(line.end, |last| last.end),
        })
    }

    fn lines(&self) -> Range<usize> {
        self.start..self.block.end
    }
}

/// The lines `within` that are neither blank, nor a comment, nor the start of a document.
fn content_lines(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut end = within.start;
    text[within].split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let words = line.trim();
        let is_content = !words.is_empty() && !words.starts_with('#') && !line.starts_with("---");
        is_content.then(|| end - line.len()..end)
    })
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
