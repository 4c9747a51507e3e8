//! One entry in a file that is someone else's: reading it, putting it in and taking it out.
//!
//! A parser finds the places, and the text is spliced there and never printed anew, so every other
//! byte stays. Each result is parsed again, and refused if anything but the entry reads differently.
//!
//! The parsers' own editors can't undo an edit: jsonc-parser's `cst` breaks `{"a": 1}` into three
//! lines, and toml_edit's `DocumentMut` turns CRLF into LF.

mod json;
mod splice;
#[cfg(test)]
mod tests;
mod toml;
mod yaml;

use encoding_rs::Encoding;
use serde_json::{Map, Value};

use self::splice::line_end;
pub use self::splice::{EditError, EntryAddress, InsertedScaffold};
use crate::model::catalog::host::ConfigFormat;

impl EntryAddress {
    /// The entry, if `text` has one.
    pub fn get(&self, text: &str) -> Result<Option<Value>, EditError> {
        self.take(&mut self.parse(text)?)
    }

    /// `text` with `value` as the entry, and the scaffold if the entry is new. `None` is no file, and
    /// a new one starts as `blank`.
    pub fn put(
        &self,
        text: Option<&str>,
        value: &Value,
        blank: &Map<String, Value>,
    ) -> Result<(String, Option<InsertedScaffold>), EditError> {
        let (mark, body) = split_mark(text.unwrap_or_default());
        let added = self.blank_for(body, blank)?;
        let before = format!("{body}{added}");
        let (after, scaffold) = match self.format {
            ConfigFormat::Toml => toml::put(self, &before, value)?,
            ConfigFormat::Yaml => yaml::put(self, &before, value)?,
            _ => json::put(self, &before, value)?,
        };
        self.verify(&before, &after, Some(value))?;
        let scaffold = scaffold.map(|scaffold| InsertedScaffold {
            file: text.is_none(),
            blank: added,
            ..scaffold
        });
        Ok((format!("{mark}{after}"), scaffold))
    }

    /// `text` without the entry and its scaffold, or `None` if the file was made for it and is empty.
    pub fn remove(
        &self,
        text: &str,
        scaffold: &InsertedScaffold,
    ) -> Result<Option<String>, EditError> {
        let (mark, before) = split_mark(text);
        let after = match self.format {
            ConfigFormat::Toml => toml::remove(self, before, scaffold)?,
            ConfigFormat::Yaml => yaml::remove(self, before, scaffold),
            _ => json::remove(self, before, scaffold)?,
        };
        self.verify(before, &after, None)?;
        // A checkout may have changed the line ends since.
        let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
        if scaffold.file && without_spaces(&after) == without_spaces(&scaffold.blank) {
            return Ok(None);
        }
        let bare = after.strip_suffix(&scaffold.blank).filter(|rest| self.parse(rest).is_ok());
        Ok(Some(format!("{mark}{}", bare.unwrap_or(&after))))
    }

    /// The scaffold of an entry that a teammate's reach put in: all that serves the entry alone.
    pub fn presumed_scaffold(&self, blank: &Map<String, Value>) -> InsertedScaffold {
        InsertedScaffold {
            file: true,
            blank: self.blank_for("", blank).expect("an empty text has no syntax error"),
            parents: self.parents.len(),
            padding: if self.format == ConfigFormat::Toml { "\n".into() } else { String::new() },
            replaced: String::new(),
        }
    }

    /// What must follow `text` for it to hold a document.
    fn blank_for(&self, text: &str, blank: &Map<String, Value>) -> Result<String, EditError> {
        if matches!(self.format, ConfigFormat::Toml | ConfigFormat::Yaml)
            || json::has_document(self.format, text)?
        {
            return Ok(String::new());
        }
        let start = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        Ok(format!("{start}{:#}\n", Value::Object(blank.clone())).replace('\n', line_end(text)))
    }

    fn parse(&self, text: &str) -> Result<Value, EditError> {
        match self.format {
            ConfigFormat::Toml => toml::parse(split_mark(text).1),
            ConfigFormat::Yaml => yaml::parse(self, split_mark(text).1),
            _ => json::parse(self, split_mark(text).1),
        }
    }

    /// Takes the entry out of `document`, and each map around it that is then empty.
    fn take(&self, document: &mut Value) -> Result<Option<Value>, EditError> {
        fn under(
            value: &mut Value,
            label: &str,
            parents: &[String],
            name: &str,
        ) -> Result<Option<Value>, EditError> {
            let map =
                value.as_object_mut().ok_or_else(|| EditError(format!("{label} is not a map")))?;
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

    fn verify(&self, before: &str, after: &str, entry: Option<&Value>) -> Result<(), EditError> {
        let mut old = self.parse(before)?;
        self.take(&mut old)?;
        let is_sound = |mut new: Value| {
            self.take(&mut new).is_ok_and(|found| found.as_ref() == entry) && new == old
        };
        if self.parse(after).is_ok_and(is_sound) {
            return Ok(());
        }
        Err(EditError(format!("`{}` can't be changed there without changing more", self.name)))
    }
}

/// A byte-order mark, which is written back, and the rest.
fn split_mark(text: &str) -> (&str, &str) {
    text.split_at(Encoding::for_bom(text.as_bytes()).map_or(0, |(_, length)| length))
}
