//! Puts mistakes on their lines of a manifest: one for each place, in the order of the file.

use std::collections::HashSet;

use super::document::YamlDocument;
use super::lookalike::Lookalike;
use super::outline::Span;
use super::parse::MISTAKE_LIMIT;
use crate::model::diagnostic::{Diagnostic, Failure, Result, SourceFile};

pub struct FileMistakes<'a> {
    pub document: &'a YamlDocument,
    found: Vec<Diagnostic>,
    /// The JSON pointers of the values that have been explained.
    explained: HashSet<String>,
    /// Text that may be a secret, and so is left out of every excerpt.
    hidden: Vec<Span>,
}

impl<'a> FileMistakes<'a> {
    pub fn new(document: &'a YamlDocument) -> Self {
        let found = document.duplicates.clone();
        Self { document, found, explained: HashSet::new(), hidden: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.found.len() > MISTAKE_LIMIT
    }

    /// Whether the value at `pointer`, or one that holds it, has been explained already.
    pub fn covers(&self, pointer: &str) -> bool {
        let outer = pointer.match_indices('/').skip(1).map(|(end, _)| &pointer[..end]);
        outer.chain([pointer]).any(|pointer| self.explained.contains(pointer))
    }

    /// Whether anything in or around the value at `pointer` has been explained.
    pub fn touches(&self, pointer: &str) -> bool {
        let inside = format!("{pointer}/");
        self.covers(pointer) || self.explained.iter().any(|other| other.starts_with(&inside))
    }

    /// Keeps later checks quiet about `pointer`, when another diagnostic accounts for it.
    pub fn cover(&mut self, pointer: &str) {
        self.explained.insert(pointer.to_owned());
    }

    pub fn uncover(&mut self, pointer: &str) {
        self.explained.remove(pointer);
    }

    pub fn on_value(&mut self, pointer: &str, label: impl Into<String>, diagnostic: Diagnostic) {
        self.on(self.document.place(pointer).value(), pointer, label.into(), diagnostic);
    }

    pub fn on_key(&mut self, pointer: &str, label: impl Into<String>, diagnostic: Diagnostic) {
        self.on(self.document.place(pointer).key(), pointer, label.into(), diagnostic);
    }

    fn on(&mut self, span: Span, pointer: &str, label: String, mut diagnostic: Diagnostic) {
        if self.covers(pointer) {
            return;
        }
        self.cover(pointer);
        let written = &self.document.source.text[span.clone()];
        if let Some(Lookalike { message, help, .. }) = Lookalike::first_in(written) {
            diagnostic.help = format!("{message}: {help}\n{}", diagnostic.help);
        }
        self.add(diagnostic.label(span, label));
    }

    /// Adds a diagnostic that has its labels.
    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.labels.sort_by_key(|label| label.span.start);
        // An alias repeats a mistake that is written once.
        let is_same = |other: &Diagnostic| {
            start(other) == start(&diagnostic) && other.message == diagnostic.message
        };
        if !self.is_full() && !self.found.iter().any(is_same) {
            self.found.push(diagnostic);
        }
    }

    /// Keeps the value at `pointer` out of the output.
    pub fn hide(&mut self, pointer: &str) {
        self.hidden.push(self.document.place(pointer).node.resolved().span.clone());
    }

    pub fn finish(mut self) -> Result<()> {
        if self.found.is_empty() {
            return Ok(());
        }
        let source = self.shown_source();
        self.found.sort_by_key(start);
        if self.is_full() {
            self.found.truncate(MISTAKE_LIMIT);
            let note = format!("reach stopped after {MISTAKE_LIMIT} mistakes; there are more");
            if let Some(last) = self.found.last_mut() {
                last.detail = Some(note);
            }
        }
        Failure::unless_empty(self.found.into_iter().map(|one| one.in_source(&source)).collect())
    }

    /// The text with hidden values starred out, each character in its place.
    fn shown_source(&self) -> SourceFile {
        let SourceFile { name, text } = &self.document.source;
        let mut shown = text.to_string();
        for span in &self.hidden {
            let star = |character: char| if character.is_ascii_graphic() { '*' } else { character };
            if let Some(value) = text.get(span.clone()) {
                shown.replace_range(span.clone(), &value.chars().map(star).collect::<String>());
            }
        }
        SourceFile::new(name, &shown)
    }
}

fn start(diagnostic: &Diagnostic) -> usize {
    diagnostic.labels.first().map_or(0, |label| label.span.start)
}
