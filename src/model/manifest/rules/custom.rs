//! `custom`, `tools` and `servers`: the team's own entries, joined to the catalog once their shape is sound.

use std::borrow::Cow;
use std::hash::Hash;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;

use super::entries;
use crate::model::catalog::Catalog;
use crate::model::catalog::channel::Channel;
use crate::model::catalog::custom::Programs;
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::manifest::mistakes::FileMistakes;
use crate::model::mistakes::Mistake;
use crate::model::pointer::dotted;
use crate::model::wording::quoted;

/// The catalog with the custom entries. While they have mistakes it is the one with the packs
/// alone, and the other rules take the names that `custom` defines on trust.
pub struct Joined {
    pub catalog: Cow<'static, Catalog>,
    /// The pointers of entries that do not fit the types. The schema nearly always says why.
    unreadable: Vec<String>,
    mistakes: Vec<Mistake>,
}

impl Joined {
    pub fn new(root: &serde_json::Value, base: Cow<'static, Catalog>, lacks_a_pack: bool) -> Self {
        let mut unreadable = Vec::new();
        let mut custom = read(root, "/custom", &mut unreadable);
        if lacks_a_pack {
            // An unknown tool may be that pack's, so its channel is checked once the pack is here.
            custom.retain(|_, channel: &mut Channel| {
                let mut used = channel.backends.values().flat_map(|backend| &backend.tools);
                used.all(|tool| channel.tools.contains_key(tool) || base.tools.contains_key(tool))
            });
        }
        let programs = Programs::new(
            read(root, "/tools", &mut unreadable),
            read(root, "/servers", &mut unreadable),
        );
        let joined = if unreadable.is_empty() {
            base.with_custom(&custom, &programs)
        } else {
            Err(Vec::new())
        };
        let (catalog, mistakes) = match joined {
            Ok(Cow::Owned(catalog)) => (Some(catalog), Vec::new()),
            Ok(Cow::Borrowed(_)) => (None, Vec::new()),
            Err(mistakes) => (None, mistakes),
        };
        Self { catalog: catalog.map_or(base, Cow::Owned), unreadable, mistakes }
    }

    pub fn is_whole(&self) -> bool {
        self.unreadable.is_empty() && self.mistakes.is_empty()
    }

    pub fn report(self, mistakes: &mut FileMistakes<'_>) -> Cow<'static, Catalog> {
        for pointer in self.unreadable {
            if !mistakes.is_full() && !mistakes.touches(&pointer) {
                let name = quoted(&dotted(&pointer));
                let message = format!("{name} has a value that reach can't use");
                let help = "check that each of its numbers is written without a point, and is not too large";
                let diagnostic = Diagnostic::new(&codes::MANIFEST_INVALID, message, help);
                mistakes.on_key(&pointer, "in this entry", diagnostic);
            }
        }
        for Mistake { pointer, label, diagnostic } in self.mistakes {
            if !mistakes.is_full() && !mistakes.covers(&pointer) {
                let span = mistakes.document.place(&pointer).value();
                mistakes.add(diagnostic.label(span, label));
            }
        }
        self.catalog
    }
}

/// The entries of the map at `pointer` that fit their types. The others are added to `unreadable`.
fn read<Name: FromStr + Hash + Eq, Entry: DeserializeOwned>(
    root: &serde_json::Value,
    pointer: &str,
    unreadable: &mut Vec<String>,
) -> IndexMap<Name, Entry> {
    let mut readable = IndexMap::new();
    for (pointer, name, entry) in entries(root, pointer.into()) {
        match (name.parse(), Entry::deserialize(entry)) {
            (Ok(name), Ok(entry)) => drop(readable.insert(name, entry)),
            _ => unreadable.push(pointer),
        }
    }
    readable
}
