//! The skill that teaches an agent the installed channels: `SKILL.md`, and a reference for each.
//!
//! It follows from the manifest and the catalog alone, so it holds no path of a machine and a team
//! may commit it.

mod description;
mod overview;
mod owner;
mod programs;
pub mod reading;
mod reference;
mod seal;
#[cfg(test)]
mod tests;
pub mod text;

use std::collections::BTreeMap;

pub use self::owner::Owner;
pub use self::reference::REFERENCES;
pub use self::seal::{is_sealed, is_unmerged};
use super::catalog::Catalog;
use super::desired::Desired;

/// The text of each file, by its path inside the skill's folder.
pub fn files(owner: &Owner, desired: &Desired, catalog: &Catalog) -> BTreeMap<String, String> {
    let description = description::write(desired, catalog);
    let overview = ("SKILL.md".to_owned(), overview::write(owner, desired, &description));
    let references = desired.channels.iter().map(|(name, channel)| {
        (reference::path(name), reference::write(owner, desired, name, channel))
    });
    let sealed = |(path, text): (String, String)| {
        let text = seal::seal(owner, &path, &text);
        (path, text)
    };
    references.chain([overview]).map(sealed).collect()
}
