//! Text with slots in it: `{name}`, or `{name:filter}`.
//!
//! Any other brace is plain text, so JSON needs no escapes. What a slot's value must not be able to
//! do depends on where the text goes, so each user of a template encodes the values itself.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Text in which `{name}` stands for a value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Template(String);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Slot(Slot<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot<'a> {
    pub name: &'a str,
    pub filter: Option<&'a str>,
}

impl<'a> Slot<'a> {
    /// The filter that makes a value a JSON string, quotes included.
    pub const JSON: &'static str = "json";
    /// The filter that says that the name is a secret's, not a parameter's.
    pub const SECRET: &'static str = "secret";
    /// The filter that turns HTML into plain text.
    pub const HTML: &'static str = "html";
    /// The filter that turns Unix seconds or milliseconds into a UTC date and time.
    pub const TIME: &'static str = "time";
    /// The filter that turns an object into the list of its keys.
    pub const KEYS: &'static str = "keys";

    /// The slot that `inside` spells, if it would be one between braces.
    pub fn parse(inside: &'a str) -> Option<Self> {
        let (name, filter) = match inside.split_once(':') {
            Some((name, filter)) => (name, Some(filter)),
            None => (inside, None),
        };
        let word = |text: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.*|$@".contains(c))
        };
        (word(name) && filter.is_none_or(word)).then_some(Self { name, filter })
    }

    pub fn is_secret(self) -> bool {
        self.filter == Some(Self::SECRET)
    }
}

impl Template {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn pieces(&self) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        let mut rest = self.text();
        while let Some((before, slot, after)) = first_slot(rest) {
            pieces.extend([Piece::Text(before), Piece::Slot(slot)]);
            rest = after;
        }
        pieces.push(Piece::Text(rest));
        pieces.retain(|piece| *piece != Piece::Text(""));
        pieces
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.pieces().into_iter().filter_map(|piece| match piece {
            Piece::Slot(slot) => Some(slot),
            Piece::Text(_) => None,
        })
    }

    /// The text with each slot replaced, or nothing if one has no value. `value` is also given the
    /// text so far. A value is never searched for slots.
    pub fn fill(&self, mut value: impl FnMut(Slot<'_>, &str) -> Option<String>) -> Option<String> {
        let mut filled = String::new();
        for piece in self.pieces() {
            match piece {
                Piece::Text(text) => filled += text,
                Piece::Slot(slot) => filled += &value(slot, &filled)?,
            }
        }
        Some(filled)
    }
}

fn first_slot(text: &str) -> Option<(&str, Slot<'_>, &str)> {
    text.match_indices('{').find_map(|(at, _)| {
        let (before, rest) = (&text[..at], &text[at + 1..]);
        let (inside, after) = rest.split_at(rest.find(['{', '}'])?);
        Some((before, Slot::parse(inside)?, after.strip_prefix('}')?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_between_braces_is_a_slot() {
        for (text, expected) in [
            ("plain", "plain"),
            ("{a}/{b-c}", "<a>/<b-c>"),
            (r#"{"q":{query:json},"n":{limit}}"#, r#"{"q":<query json>,"n":<limit>}"#),
            ("{} { a } {a:} {a", "{} { a } {a:} {a"),
            ("网{{tags.*.name}}", "网{<tags.*.name>}"),
        ] {
            let show = |slot: Slot<'_>, _: &str| match slot.filter {
                Some(filter) => Some(format!("<{} {filter}>", slot.name)),
                None => Some(format!("<{}>", slot.name)),
            };
            assert_eq!(Template(text.into()).fill(show).unwrap(), expected);
        }
    }

    #[test]
    fn a_value_is_not_searched_for_slots() {
        let filled = Template("{a} {b}".into()).fill(|_, _| Some("{b}".into()));
        assert_eq!(filled.unwrap(), "{b} {b}");
    }
}
