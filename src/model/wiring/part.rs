//! The share of a file that is reach's: all of a skill's file, or one entry of a host's.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::document::{EditError, EntryAddress, InsertedScaffold};
use super::entry::{self, ServerEntry};
use crate::model::digest::Digest;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FilePart {
    /// The file at this path inside the skill's folder.
    Skill(String),
    Entry(EntryAddress),
}

/// What a [`FilePart`] should hold.
#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "a plan holds a few of them")]
pub enum PartContent {
    Skill { path: String, text: String },
    Entry(ServerEntry),
}

/// What is at a file's path.
#[derive(Debug, Clone, PartialEq)]
pub enum Disk {
    Absent,
    File(Vec<u8>),
    /// A link in place of a skill's file. It is never followed.
    Link(PathBuf),
}

/// What a [`FilePart`] does hold, with no regard to line ends or layout.
#[derive(Debug, Clone, PartialEq)]
pub enum Held {
    Text(String),
    Entry(Value),
}

impl FilePart {
    pub(super) fn read(&self, disk: &Disk) -> Result<Option<Held>, EditError> {
        Ok(match (self, disk) {
            (_, Disk::Absent) => None,
            (_, Disk::Link(target)) => {
                Some(Held::Text(format!("a link to {}\n", target.display())))
            }
            // Git may check a committed skill out with CRLF.
            (Self::Skill(_), Disk::File(bytes)) => {
                Some(Held::Text(String::from_utf8_lossy(bytes).replace("\r\n", "\n")))
            }
            (Self::Entry(slot), Disk::File(bytes)) => slot.get(decode(bytes)?)?.map(Held::Entry),
        })
    }

    /// The file without this part, or `None` if nothing is left of it.
    pub(super) fn remove(
        &self,
        disk: &Disk,
        scaffold: &InsertedScaffold,
    ) -> Result<Option<String>, EditError> {
        match (self, disk) {
            (Self::Entry(slot), Disk::File(bytes)) => slot.remove(decode(bytes)?, scaffold),
            _ => Ok(None),
        }
    }
}

impl PartContent {
    pub fn part(&self) -> FilePart {
        match self {
            Self::Skill { path, .. } => FilePart::Skill(path.clone()),
            Self::Entry(entry) => FilePart::Entry(entry.slot.clone()),
        }
    }

    /// The file as reach writes it where there is none.
    pub fn alone(&self) -> String {
        self.put(&Disk::Absent).expect("a new file has room for any entry").0
    }

    pub(super) fn held(&self) -> Held {
        match self {
            Self::Skill { text, .. } => Held::Text(text.clone()),
            Self::Entry(entry) => Held::Entry(entry.value.clone()),
        }
    }

    /// The file with this in it, and the scaffold if an entry is new to it.
    pub(super) fn put(&self, disk: &Disk) -> Result<(String, Option<InsertedScaffold>), EditError> {
        match (self, disk) {
            (Self::Skill { text, .. }, _) => Ok((text.clone(), None)),
            (Self::Entry(ServerEntry { slot, value, blank, .. }), Disk::File(bytes)) => {
                slot.put(Some(decode(bytes)?), value, blank)
            }
            (Self::Entry(ServerEntry { slot, value, blank, .. }), _) => {
                slot.put(None, value, blank)
            }
        }
    }
}

impl Held {
    /// Whether this entry is `wanted` as an earlier reach wrote it: short of some keys, or with plain
    /// `reach` for a whole path. A checkout of an older commit brings one back at any time.
    pub(super) fn is_earlier_form_of(&self, wanted: &Self) -> bool {
        let (Self::Entry(held), Self::Entry(wanted)) = (self, wanted) else { return false };
        let held = entry::without_secret_vars(held);
        let mut wanted = entry::without_secret_vars(wanted);
        if held["command"] == "reach" || held["command"][0] == "reach" {
            entry::set_program(&mut wanted, "reach");
        }
        ["command", "args"].iter().all(|&key| held[key] == wanted[key]) && is_subset(&held, &wanted)
    }

    /// The same for two texts unless a person made the difference.
    pub fn digest(&self) -> Digest {
        match self {
            Self::Text(text) => Digest::of(text),
            Self::Entry(value) => Digest::of(entry::without_secret_vars(value).to_string()),
        }
    }
}

/// Whether `value` is `whole`, but for keys that its maps lack.
fn is_subset(value: &Value, whole: &Value) -> bool {
    let Some(members) = value.as_object() else { return value == whole };
    members.iter().all(|(key, member)| whole.get(key).is_some_and(|it| is_subset(member, it)))
}

fn decode(bytes: &[u8]) -> Result<&str, EditError> {
    std::str::from_utf8(bytes).map_err(|_| EditError("it is not UTF-8 text".into()))
}
