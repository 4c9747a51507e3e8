//! Keeping one copy of a file that several environments hold, as hard links.
//!
//! A file is shared only once it has been hashed afresh, so damage never reaches a later
//! environment, and a repair gets a copy of its own. An edit made after that is in every
//! environment that shares the file, and `--verify` finds it in each. No environment needs another,
//! so any can be removed.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::state::inventory::{self, KnownDigests};
use crate::system::fs;

/// Smaller files are most of the count, and little of the bytes.
const SMALLEST: u64 = 8 << 10;

/// The files of one environment, as they were installed.
pub struct FileIndex {
    pub prefix: PathBuf,
    pub digests: KnownDigests,
    paths: HashMap<Digest, PathBuf>,
}

impl FileIndex {
    pub fn new(prefix: PathBuf, digests: KnownDigests) -> Self {
        let paths = digests.iter().map(|(path, digest)| (*digest, path.clone())).collect();
        Self { prefix, digests, paths }
    }

    /// The whole path of a file that had `digest`.
    pub fn find(&self, digest: &Digest) -> Option<PathBuf> {
        self.paths.get(digest).map(|path| self.prefix.join(path))
    }
}

/// Replaces each file of `new` that one of `others` has too with a link to that.
pub fn share(new: &FileIndex, others: &[&FileIndex]) -> Result<()> {
    let mut saved = 0;
    for (path, digest) in new.digests.iter().filter(|(path, _)| !inventory::is_bytecode(path)) {
        let mut copies = others.iter().filter_map(|other| other.find(digest)).peekable();
        if copies.peek().is_none() {
            continue;
        }
        let path = new.prefix.join(path);
        let Ok(own) = path.symlink_metadata() else { continue };
        if !own.is_file() || own.len() < SMALLEST {
            continue;
        }
        let is_same = |copy: &PathBuf| {
            let is_alike = copy.symlink_metadata().is_ok_and(|it| {
                it.is_file() && it.len() == own.len() && it.permissions() == own.permissions()
            });
            is_alike && inventory::hash(copy).is_ok_and(|actual| actual == *digest)
        };
        if let Some(copy) = copies.find(is_same)
            && link(&copy, &path).io_context("write", &path)?
        {
            saved += own.len();
        }
    }
    tracing::debug!("{} shares {saved} bytes with other environments", new.prefix.display());
    Ok(())
}

/// Gives `false`, and leaves `path` alone, where no hard link can be made.
fn link(original: &Path, path: &Path) -> io::Result<bool> {
    let temporary = fs::temporary_for(path);
    if std::fs::hard_link(original, &temporary).is_err() {
        return Ok(false);
    }
    // ext4 would take a rename over a file for a save, and write the original out at once.
    std::fs::remove_file(path)?;
    fs::rename(&temporary, path).map(|()| true)
}
