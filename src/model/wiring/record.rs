//! What reach remembers of a project's agent files. It says what is reach's, never what is there.
//!
//! The record is also the journal. Before any file changes, it is written with both the old and the
//! new content of each, so wherever a run is killed, the next one knows every file as reach's own.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::InsertedScaffold;
use super::part::FilePart;
use crate::model::catalog::host::ConfigFormat;
use crate::model::digest::Digest;

/// The newest format. It adds entries in YAML, and a record without one is written as format 1.
pub const FORMAT: u32 = 2;

/// A project's paths are relative to it, and the user's are absolute. None has a link in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WiringRecord {
    pub version: u32,
    /// Whether a run began to change the files and did not get through.
    pub unfinished: bool,
    pub files: Vec<Owned>,
    /// The folders that reach made, which go once they are empty.
    pub folders: BTreeSet<PathBuf>,
}

impl Default for WiringRecord {
    fn default() -> Self {
        Self { version: 1, unfinished: false, files: Vec::new(), folders: BTreeSet::new() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Owned {
    pub path: PathBuf,
    pub part: FilePart,
    /// The contents that reach may replace: one, or more while a change is under way.
    pub digests: BTreeSet<Digest>,
    #[serde(rename = "seam")]
    pub scaffold: InsertedScaffold,
}

impl WiringRecord {
    /// Takes the oldest format that holds its files.
    pub fn settle_version(&mut self) {
        let is_yaml = |file: &Owned| matches!(&file.part, FilePart::Entry(slot) if slot.format == ConfigFormat::Yaml);
        self.version = if self.files.iter().any(is_yaml) { FORMAT } else { 1 };
    }
}
