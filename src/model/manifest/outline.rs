//! Where each key and value is written, which serde_yaml does not tell.

use std::ops::Range;
use std::rc::Rc;

pub type Span = Range<usize>;

/// The key whose maps are merged into the map that holds it.
pub const MERGE: &str = "<<";

#[derive(Debug)]
pub struct Node {
    /// Empty for a value that is left out.
    pub span: Span,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Scalar(String),
    List { items: Vec<Rc<Node>>, flow: bool },
    Map { entries: Vec<Entry>, flow: bool },
    Alias(Rc<Node>),
}

#[derive(Debug)]
pub struct Entry {
    pub name: String,
    pub key: Span,
    pub value: Rc<Node>,
}

/// A value, and its key if it has one.
#[derive(Debug, Clone, Copy)]
pub struct Place<'a> {
    pub key: Option<&'a Span>,
    pub node: &'a Node,
}

impl Node {
    pub fn left_out(at: usize) -> Self {
        Self { span: at..at, kind: Kind::Scalar(String::new()) }
    }

    /// The node that an alias stands for.
    pub fn resolved(&self) -> &Self {
        match &self.kind {
            Kind::Alias(target) => target,
            _ => self,
        }
    }

    /// The entry that gives `name` its value: the last one written here, else the first one merged in.
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        match &self.resolved().kind {
            Kind::Map { entries, .. } => {
                let written = |name| entries.iter().rfind(|entry| entry.name == name);
                written(name).or_else(|| written(MERGE)?.value.entry(name))
            }
            Kind::List { items, .. } => items.iter().find_map(|item| item.entry(name)),
            _ => None,
        }
    }

    /// What a JSON pointer names, or else the innermost thing on the way to it that is written.
    pub fn nearest(&self, pointer: &str) -> Result<Place<'_>, Place<'_>> {
        segments(pointer).try_fold(Place { key: None, node: self }, |place, segment| {
            let inner = match &place.node.resolved().kind {
                Kind::List { items, .. } => {
                    let item = segment.parse().ok().and_then(|index: usize| items.get(index));
                    item.map(|node| Place { key: None, node })
                }
                _ => (place.node.entry(&segment))
                    .map(|entry| Place { key: Some(&entry.key), node: &entry.value }),
            };
            inner.ok_or(place)
        })
    }

    /// Calls `visit` with the span of each scalar that is written under this node, keys included.
    pub fn each_scalar(&self, visit: &mut impl FnMut(&Span)) {
        match &self.kind {
            Kind::Scalar(_) => visit(&self.span),
            Kind::List { items, .. } => items.iter().for_each(|item| item.each_scalar(visit)),
            Kind::Map { entries, .. } => entries.iter().for_each(|entry| {
                visit(&entry.key);
                entry.value.each_scalar(visit);
            }),
            Kind::Alias(_) => {}
        }
    }
}

impl Place<'_> {
    /// What to underline for the value. Where it is left out, or fills lines of its own, the key stands for it.
    pub fn value(self) -> Span {
        match (&self.node.kind, self.key) {
            (Kind::List { flow: false, .. } | Kind::Map { flow: false, .. }, Some(key)) => key,
            (_, Some(key)) if self.node.span.is_empty() => key,
            _ => &self.node.span,
        }
        .clone()
    }

    /// What to underline for the key. A list's item or a whole file has none, so its start stands for it.
    pub fn key(self) -> Span {
        let first = match &self.node.kind {
            Kind::Map { entries, .. } => entries.first().map(|entry| &entry.key),
            _ => None,
        };
        self.key.or(first).unwrap_or(&self.node.span).clone()
    }
}

/// The JSON pointer to `name` inside what `pointer` names.
pub fn child(pointer: &str, name: impl ToString) -> String {
    format!("{pointer}/{}", name.to_string().replace('~', "~0").replace('/', "~1"))
}

pub fn segments(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|segment| segment.replace("~1", "/").replace("~0", "~"))
}

/// A pointer as a person writes it: `profiles.local.channels`.
pub fn dotted(pointer: &str) -> String {
    segments(pointer).collect::<Vec<_>>().join(".")
}
