//! A bundle's layout: a zip with nothing compressed, whose first entry is the header.
//!
//! ```text
//! reach-bundle.json
//! archives/HASH
//! ```
//!
//! Every later format must keep that first entry and its `version`, so that it is refused as newer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::install::download::patches::RequirementPatch;
use crate::model::lock::Hash;
use crate::model::platform::Platform;
use crate::model::profile::Profile;

pub const FORMAT: u64 = 1;
pub const HEADER: &str = "reach-bundle.json";

#[derive(Serialize, Deserialize)]
pub struct BundleHeader {
    pub version: u64,
    pub platforms: BTreeSet<Platform>,
    /// `None` means every declared profile.
    pub profile: Option<Profile>,
    /// By an archive's hash, what the index adds to its requirements.
    pub requires: BTreeMap<String, RequirementPatch>,
}

pub fn archive_entry(hash: Hash) -> String {
    format!("archives/{}", hash.hex())
}

/// The hash of the archive that an entry called `name` holds.
pub fn archive_hash(name: &str) -> Option<Hash> {
    let hash = Hash::from_hex(name.strip_prefix("archives/")?)?;
    (archive_entry(hash) == name).then_some(hash)
}

/// Whether the file begins as a bundle does, whatever became of its end.
pub fn starts_as_bundle(path: &Path) -> io::Result<bool> {
    /// Where a zip's first entry has its name.
    const NAME_AT: usize = 30;
    let mut start = Vec::new();
    File::open(path)?.take((NAME_AT + HEADER.len()) as u64).read_to_end(&mut start)?;
    Ok(start.starts_with(b"PK\x03\x04") && start.get(NAME_AT..) == Some(HEADER.as_bytes()))
}
