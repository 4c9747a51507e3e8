//! Hiding secrets and private addresses in text that is about to be shown.
//!
//! A service that echoes a secret may escape it, encode it, wrap it or cut it. reach cuts texts too,
//! in a child process that is given no secret. So a secret's start counts as the secret wherever an
//! ellipsis follows it, and whatever cuts a text before it is redacted must mark the cut with `…`.

mod decoded;
mod parts;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use self::decoded::Decoded;
use self::parts::{PartKind, SecretPart, encodings, is_ordinary, parts};
use super::secret::{Secret, Shape};

const HIDDEN: &str = "***";

/// In a message, this many of a credential's characters in a row are hidden wherever they stand.
const PIECE: usize = 12;

/// In a message, a start this long is hidden before any ellipsis. A shorter one ends too many
/// ordinary words, so it is hidden only where it begins a word and reach's own `…` follows.
const START_IN_MESSAGE: usize = 3;

/// Anything shorter is found, once decoded, only as a whole word.
const SHORT: usize = 6;

/// Its `Debug` shows nothing.
#[derive(Clone, Default)]
pub struct Redactor {
    literals: Vec<Literal>,
    /// In order, each once.
    patterns: Vec<DecodedPattern>,
    pieces: HashSet<Vec<u8>>,
}

/// A text that is looked for as it is.
#[derive(Clone, PartialEq)]
struct Literal {
    private: String,
    shown: String,
    whole_word_only: bool,
}

/// A text that is looked for in [`Decoded`] text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct DecodedPattern {
    /// Never empty.
    bytes: Vec<u8>,
    /// How much of its start is hidden before any ellipsis.
    shortest_start: usize,
}

impl Redactor {
    /// For messages: shows `***` for whatever would give `secret` or a piece of it away.
    pub fn hide(&mut self, secret: &Secret, shape: Option<Shape<'_>>) {
        for SecretPart { text, kind } in parts(secret, shape) {
            if kind == PartKind::Context {
                self.add(&text, usize::MAX);
            } else {
                self.add(&text, START_IN_MESSAGE);
                self.pieces.extend(Decoded::new(&text).bytes.windows(PIECE).map(Vec::from));
            }
        }
        self.sort();
    }

    /// For content, which hiding a piece, a short part or an ordinary word would spoil.
    pub fn hide_long(&mut self, secret: &Secret, shape: Option<Shape<'_>>) {
        for SecretPart { text, kind } in parts(secret, shape) {
            let is_key = kind == PartKind::Credential && text.len() >= 8 && !is_ordinary(&text);
            if is_key || text.len() >= 16 {
                // Keys of one service share their first characters, which its pages quote.
                self.add(&text, (text.len() / 2).min(16));
            }
        }
        self.sort();
    }

    /// Shows `label` for `private`. A short one, such as the host `nexus` or the password `ci`, is
    /// replaced only where it is not part of a word.
    pub fn replace(&mut self, private: &str, label: &str) {
        if !private.is_empty() {
            let whole_word_only = private.len() < 8;
            let (private, shown) = (private.to_owned(), label.to_owned());
            self.literals.push(Literal { private, shown, whole_word_only });
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for literal in &other.literals {
            if !self.literals.contains(literal) {
                self.literals.push(literal.clone());
            }
        }
        self.patterns.extend_from_slice(&other.patterns);
        self.pieces.extend(other.pieces.iter().cloned());
        self.sort();
    }

    /// All matches are found in `text` as it is, so hiding one never breaks up another.
    pub fn redact(&self, text: &str) -> String {
        let mut matches = self.find_literals(text);
        matches.extend(self.find_decoded(text).into_iter().map(|span| (span, HIDDEN)));
        matches.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        let (mut redacted, mut done) = (String::new(), 0);
        for (span, shown) in matches {
            if span.start >= done {
                redacted += &text[done..span.start];
                redacted += shown;
            }
            done = done.max(span.end);
        }
        redacted + &text[done..]
    }

    fn add(&mut self, text: &str, shortest_start: usize) {
        // The characters around it may make an escape of its first or last ones.
        let (private, shown) = (text.to_owned(), HIDDEN.to_owned());
        self.literals.push(Literal { private, shown, whole_word_only: text.len() < 4 });
        let encoded = encodings(text).into_iter().filter(|encoded| encoded.len() >= SHORT);
        for form in encoded.chain([text.to_owned()]) {
            let bytes = Decoded::new(&form).bytes;
            if !bytes.is_empty() {
                self.patterns.push(DecodedPattern { bytes, shortest_start });
            }
        }
    }

    fn sort(&mut self) {
        self.patterns.sort();
        self.patterns.dedup();
    }

    fn find_literals(&self, text: &str) -> Vec<(Range<usize>, &str)> {
        let mut matches = Vec::new();
        for Literal { private, shown, whole_word_only } in &self.literals {
            for (start, found) in text.match_indices(private) {
                let end = start + found.len();
                let in_word = text[..start].ends_with(char::is_alphanumeric)
                    || text[end..].starts_with(char::is_alphanumeric);
                if !(*whole_word_only && in_word) {
                    matches.push((start..end, shown.as_str()));
                }
            }
        }
        matches
    }

    fn find_decoded(&self, text: &str) -> Vec<Range<usize>> {
        if self.patterns.is_empty() {
            return Vec::new();
        }
        let (decoded, mut spans) = (Decoded::new(text), Vec::new());
        for (at, &first) in decoded.bytes.iter().enumerate() {
            let from = self.patterns.partition_point(|pattern| pattern.bytes[0] < first);
            for pattern in self.patterns[from..].iter().take_while(|it| it.bytes[0] == first) {
                spans.extend(pattern.found_at(at, &decoded, text));
            }
            if decoded.bytes.get(at..at + PIECE).is_some_and(|it| self.pieces.contains(it)) {
                spans.push(decoded.span(at..at + PIECE, text));
            }
        }
        spans
    }
}

impl DecodedPattern {
    /// Its place in `text`, if it or a start of it that was cut off begins at `at`.
    fn found_at(&self, at: usize, decoded: &Decoded, text: &str) -> Option<Range<usize>> {
        let length =
            self.bytes.iter().zip(&decoded.bytes[at..]).take_while(|(a, b)| a == b).count();
        let end = at + length;
        if length == self.bytes.len() {
            let in_word = decoded.is_inside_word(at) || decoded.is_inside_word(end);
            return (length >= SHORT || !in_word).then(|| decoded.span(at..end, text));
        }
        let is_cut_word = self.shortest_start <= START_IN_MESSAGE
            && !decoded.is_inside_word(at)
            && decoded.bytes[end..].starts_with("…".as_bytes());
        if length < self.shortest_start && !is_cut_word {
            return None;
        }
        // The last characters that fit may also be the first of an escape that was cut.
        let mut places = (at + 1..=end).rev().take(SHORT);
        let cut = places.find_map(|from| Some(from + ellipsis_in(&decoded.bytes[from..])?))?;
        Some(decoded.span(at..end, text).start..decoded.span(cut..cut + 1, text).start)
    }
}

/// Where an ellipsis starts, if nothing but half an escape comes before it.
fn ellipsis_in(decoded: &[u8]) -> Option<usize> {
    static CUT: LazyLock<Regex> = LazyLock::new(|| {
        let half = "(?:[%&][%&#0-9a-z]{0,12}|(?:u[0-9a-f]{0,4}){1,2}|x[0-9a-f]?)?";
        Regex::new(&format!(r"^({half})(?:…|\.\.\.)")).expect("it is valid")
    });
    CUT.captures(decoded).map(|found| found[1].len())
}

impl fmt::Debug for Redactor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Redactor(…)")
    }
}

#[cfg(test)]
mod tests;
