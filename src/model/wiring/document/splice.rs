//! What the JSON, TOML and YAML editors share: where an entry goes, what came with it, and cutting text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::catalog::host::ConfigFormat;

/// Where an entry belongs in a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryAddress {
    pub format: ConfigFormat,
    /// The keys that lead to the map of servers.
    pub parents: Vec<String>,
    pub name: String,
}

/// What came in along with an entry, and so goes out with it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InsertedScaffold {
    /// Whether there was no file.
    pub file: bool,
    /// The document that was added to a file that held none.
    pub blank: String,
    /// How many of the maps around the entry were made for it.
    pub parents: usize,
    /// White space that set it apart.
    pub padding: String,
    /// What stood for the map of servers while it was empty, such as YAML's `{}`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub replaced: String,
}

/// Why a file can't be edited. It quotes none of the text, which may hold secrets.
#[derive(Debug, PartialEq)]
pub struct EditError(pub String);

impl EditError {
    pub fn at(text: &str, offset: usize, reason: impl std::fmt::Display) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.matches('\n').count() + 1;
        let column = before[line_start(before, before.len())..].chars().count() + 1;
        Self(format!("line {line}, column {column}: {reason}"))
    }
}

/// The line end that `text` uses first.
pub fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// `text` with each range replaced. The ranges are in order and do not overlap.
pub fn splice<'a>(text: &str, edits: impl IntoIterator<Item = (Range<usize>, &'a str)>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        result.push_str(text.get(done..range.start).unwrap_or_default());
        result.push_str(replacement);
        done = range.end.max(done);
    }
    result + &text[done..]
}
