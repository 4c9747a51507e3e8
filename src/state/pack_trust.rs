//! Which packs the user has agreed to.
//!
//! Agreement is to what a pack defines, whichever project names it and by whatever name. A project
//! that lets the pack replace a channel of the catalog asks for something more, and so asks again.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::dirs::Dirs;
use super::format;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::model::manifest::{Manifest, Pack};
use crate::model::names::PackName;
use crate::system::fs::{Access, FileLock, Mode};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct PackTrustFile {
    version: u32,
    entries: BTreeSet<Digest>,
}

pub struct PackTrust {
    folder: PathBuf,
    file: PathBuf,
}

impl PackTrust {
    pub fn new(dirs: &Dirs) -> Self {
        let folder = dirs.state.join("trust");
        Self { file: folder.join("packs.json"), folder }
    }

    pub fn lacking<'m>(&self, manifest: &'m Manifest) -> Result<Vec<(&'m PackName, &'m Pack)>> {
        if manifest.packs.is_empty() {
            return Ok(Vec::new());
        }
        let trusted = self.read()?;
        Ok(manifest.packs.iter().filter(|(_, pack)| !trusted.contains(&digest(pack))).collect())
    }

    pub fn grant(&self, manifest: &Manifest) -> Result<()> {
        if manifest.packs.is_empty() {
            return Ok(());
        }
        std::fs::create_dir_all(&self.folder).io_context("create", &self.folder)?;
        let lock = self.folder.join(".lock");
        let _held = FileLock::acquire(&lock, Access::Exclusive, || ()).io_context("lock", &lock)?;
        let mut entries = self.read()?;
        entries.extend(manifest.packs.values().map(digest));
        format::write(&self.file, &PackTrustFile { version: FORMAT, entries }, Mode::Keep)
    }

    fn read(&self) -> Result<BTreeSet<Digest>> {
        let record = format::read::<PackTrustFile>(
            &self.file,
            FORMAT,
            "delete it, and reach will ask again",
        )?;
        Ok(record.map(|record| record.entries).unwrap_or_default())
    }
}

/// Of what the pack's authors wrote, apart from comments and layout.
fn digest(pack: &Pack) -> Digest {
    let json = serde_json::to_vec(&(&pack.as_written, &pack.replaces));
    Digest::of(json.expect("the entries are plain data"))
}
