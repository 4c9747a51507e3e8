//! Text as a search compares it: without case, Markdown's marks and the differences of typography.

use std::ops::Range;

use crate::model::text::is_invisible;

/// What counts as text.
#[derive(Clone, Copy, PartialEq)]
pub enum Folding {
    Words,
    /// The addresses of Markdown links too.
    WithAddresses,
    /// No hyphen that a line's end may have put into a word: `smooth- ing`.
    Rejoined,
}

pub struct Folded {
    pub text: String,
    /// For each byte of `text`, the offset of the character that it came from.
    sources: Vec<usize>,
}

impl Folded {
    pub fn new(original: &str, folding: Folding) -> Self {
        let mut folded = Self { text: String::new(), sources: Vec::new() };
        let (mut has_gap, mut starts_line, mut skipped_to) = (false, true, 0);
        for (offset, character) in original.char_indices() {
            if offset < skipped_to {
                continue;
            }
            if folding != Folding::WithAddresses && original[offset..].starts_with("](") {
                skipped_to = offset + address_length(&original[offset..]);
            } else if let Some(rest) = after_line_end_hyphen(original, offset) {
                if folding != Folding::Rejoined {
                    folded.push('-', offset);
                }
                skipped_to = original.len() - rest.len();
            } else if character.is_whitespace() || character == '|' {
                has_gap = true;
                starts_line |= character == '\n';
            } else if !is_mark(character, starts_line) {
                // Chinese and Japanese wrap anywhere, and writers differ on spaces around them.
                let last = folded.text.chars().next_back();
                if has_gap && last.is_some_and(|last| !is_unspaced(last)) && !is_unspaced(character)
                {
                    folded.push(' ', offset);
                }
                character.to_lowercase().for_each(|lower| folded.push(plain(lower), offset));
                (has_gap, starts_line) = (false, false);
            }
        }
        folded
    }

    fn push(&mut self, character: char, source: usize) {
        self.text.push(character);
        self.sources.resize(self.text.len(), source);
    }

    /// From the first to the last character of the original that gave this range, which is not empty.
    pub fn source(&self, range: Range<usize>) -> Range<usize> {
        self.sources[range.start]..self.sources[range.end - 1]
    }
}

/// The text from the next word on, if a hyphen at `offset` has a letter before it and a gap after it.
fn after_line_end_hyphen(text: &str, offset: usize) -> Option<&str> {
    let rest = text[offset..].strip_prefix(['-', '\u{2010}'])?.strip_prefix(char::is_whitespace)?;
    text[..offset].ends_with(char::is_alphabetic).then(|| rest.trim_start())
}

/// The length of the `](address)` that `text` starts with, or of the bracket alone.
fn address_length(text: &str) -> usize {
    let mut depth = 0;
    // The next link ends the search, so text that never closes one costs no more than its length.
    for (offset, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'(' => depth += 1,
            b')' if depth == 1 => return offset + 1,
            b')' => depth -= 1,
            b'\n' | b']' => break,
            _ => {}
        }
    }
    1
}

fn is_mark(character: char, starts_line: bool) -> bool {
    matches!(character, '*' | '_' | '`' | '~' | '\\' | '[' | ']' | '\u{ad}')
        || (starts_line && matches!(character, '>' | '#'))
        || is_invisible(character)
}

fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}'
        | '\u{20000}'..='\u{3ffff}')
}

/// The character that a keyboard has in its place.
fn plain(character: char) -> char {
    match character {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        'ς' => 'σ',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}
