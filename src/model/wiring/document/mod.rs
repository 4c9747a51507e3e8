//! One entry in a file that is someone else's: reading it, putting it in and taking it out.
//!
//! A parser finds the places, and the text is spliced there and never printed anew, so every other
//! byte stays. Each result is parsed again, and refused if anything but the entry reads differently.

mod json;
#[cfg(test)]
mod tests;
mod toml;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::model::catalog::host::Format;

/// Where an entry belongs in a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub format: Format,
    /// The keys that lead to the map of servers.
    pub parents: Vec<String>,
    pub name: String,
}

/// What came in along with an entry, and so goes out with it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seam {
    /// Whether there was no file.
    file: bool,
    /// The document that was added to a file that held none.
    blank: String,
    /// How many of the maps around the entry were made for it.
    parents: usize,
    /// White space that set it apart.
    padding: String,
}

/// Why a file can't be edited. It quotes none of the text, which may hold secrets.
#[derive(Debug, PartialEq)]
pub struct Fault(pub String);

const BYTE_ORDER_MARK: char = '\u{feff}';

impl Slot {
    /// The entry, if `text` has one.
    pub fn get(&self, text: &str) -> Result<Option<Value>, Fault> {
        self.take(&mut self.parse(text)?)
    }

    /// `text` with `value` as the entry, and the seam if the entry is new. `None` is no file, and
    /// a new one starts as `blank`.
    pub fn put(
        &self,
        text: Option<&str>,
        value: &Value,
        blank: &Map<String, Value>,
    ) -> Result<(String, Option<Seam>), Fault> {
        let (mark, body) = split_mark(text.unwrap_or_default());
        let added = self.blank_for(body, blank)?;
        let before = format!("{body}{added}");
        let (after, seam) = match self.format {
            Format::Toml => toml::put(self, &before, value)?,
            _ => json::put(self, &before, value)?,
        };
        self.verify(&before, &after, Some(value))?;
        let seam = seam.map(|seam| Seam { file: text.is_none(), blank: added, ..seam });
        Ok((format!("{mark}{after}"), seam))
    }

    /// `text` without the entry and its seam, or `None` if the file was made for it and is empty.
    pub fn remove(&self, text: &str, seam: &Seam) -> Result<Option<String>, Fault> {
        let (mark, before) = split_mark(text);
        let after = match self.format {
            Format::Toml => toml::remove(self, before, seam)?,
            _ => json::remove(self, before, seam)?,
        };
        self.verify(before, &after, None)?;
        // A checkout may have changed the line ends since.
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        if seam.file && ink(&after) == ink(&seam.blank) {
            return Ok(None);
        }
        let bare = after.strip_suffix(&seam.blank).filter(|rest| self.parse(rest).is_ok());
        Ok(Some(format!("{mark}{}", bare.unwrap_or(&after))))
    }

    /// The seam of an entry that a teammate's reach put in: all that serves the entry alone.
    pub fn presumed_seam(&self, blank: &Map<String, Value>) -> Seam {
        Seam {
            file: true,
            blank: self.blank_for("", blank).unwrap_or_default(),
            parents: self.parents.len(),
            padding: if self.format == Format::Toml { "\n".into() } else { String::new() },
        }
    }

    /// What must follow `text` for it to hold a document.
    fn blank_for(&self, text: &str, blank: &Map<String, Value>) -> Result<String, Fault> {
        if self.format == Format::Toml || json::has_document(self.format, text)? {
            return Ok(String::new());
        }
        let start = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        Ok(format!("{start}{:#}\n", Value::Object(blank.clone())).replace('\n', line_end(text)))
    }

    fn parse(&self, text: &str) -> Result<Value, Fault> {
        match self.format {
            Format::Toml => toml::parse(split_mark(text).1),
            _ => json::parse(self, split_mark(text).1),
        }
    }

    /// Takes the entry out of `document`, and each map around it that is then empty.
    fn take(&self, document: &mut Value) -> Result<Option<Value>, Fault> {
        fn under(
            value: &mut Value,
            label: &str,
            parents: &[String],
            name: &str,
        ) -> Result<Option<Value>, Fault> {
            let map =
                value.as_object_mut().ok_or_else(|| Fault(format!("{label} is not a map")))?;
            let Some((key, rest)) = parents.split_first() else { return Ok(map.remove(name)) };
            let Some(inner) = map.get_mut(key) else { return Ok(None) };
            let entry = under(inner, &format!("`{key}`"), rest, name)?;
            if inner.as_object().is_some_and(Map::is_empty) {
                map.remove(key);
            }
            Ok(entry)
        }
        under(document, "the top level", &self.parents, &self.name)
    }

    fn verify(&self, before: &str, after: &str, entry: Option<&Value>) -> Result<(), Fault> {
        let mut old = self.parse(before)?;
        self.take(&mut old)?;
        let is_sound = |mut new: Value| {
            self.take(&mut new).is_ok_and(|found| found.as_ref() == entry) && new == old
        };
        if self.parse(after).is_ok_and(is_sound) {
            return Ok(());
        }
        Err(Fault(format!("`{}` can't be changed there without changing more", self.name)))
    }
}

impl Fault {
    fn at(text: &str, offset: usize, reason: impl std::fmt::Display) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Self(format!("line {line}, column {column}: {reason}"))
    }
}

fn split_mark(text: &str) -> (&str, &str) {
    text.split_at(if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 })
}

/// The line end that `text` uses first.
fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// `text` with each range replaced. The ranges are in order and do not overlap.
fn splice<'a>(text: &str, edits: impl IntoIterator<Item = (Range<usize>, &'a str)>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        result.push_str(text.get(done..range.start).unwrap_or_default());
        result.push_str(replacement);
        done = range.end.max(done);
    }
    result + &text[done..]
}
