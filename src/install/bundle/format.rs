//! A bundle's layout: a zip with nothing compressed, whose first entry is the header.
//!
//! ```text
//! reach-bundle.json
//! archives/HASH
//! packs/HASH
//! ```
//!
//! Every later format must keep that first entry and its `version`, so that it is refused as newer.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::install::download::patches::RequirementPatch;
use crate::model::digest::Digest;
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

/// An entry after the header. It is named by the hash of its bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BundleEntry {
    Archive(Hash),
    Pack(Digest),
}

impl BundleEntry {
    pub fn named(name: &str) -> Option<Self> {
        let (folder, hex) = name.split_once('/')?;
        match (folder, Hash::from_hex(hex)?) {
            ("archives", hash) => Some(Self::Archive(hash)),
            ("packs", Hash::Sha256(digest)) => Some(Self::Pack(digest)),
            _ => None,
        }
    }

    pub fn hash(self) -> Hash {
        match self {
            Self::Archive(hash) => hash,
            Self::Pack(digest) => Hash::Sha256(digest),
        }
    }
}

impl fmt::Display for BundleEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Archive(hash) => write!(formatter, "archives/{}", hash.hex()),
            Self::Pack(digest) => write!(formatter, "packs/{digest}"),
        }
    }
}

/// Whether the file begins as a bundle does, whatever became of its end.
pub fn starts_as_bundle(path: &Path) -> io::Result<bool> {
    /// Where a zip's first entry has its name.
    const NAME_AT: usize = 30;
    let mut start = Vec::new();
    File::open(path)?.take((NAME_AT + HEADER.len()) as u64).read_to_end(&mut start)?;
    Ok(start.starts_with(b"PK\x03\x04") && start.get(NAME_AT..) == Some(HEADER.as_bytes()))
}
