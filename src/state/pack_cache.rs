//! The store's copy of each pack's content, named by its digest, so that a locked pack needs no network.

use std::path::PathBuf;

use super::dirs::Dirs;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::model::pack::PackContent;
use crate::system::fs::{self, Access, FileLock, Mode};

pub struct PackCache {
    pub folder: PathBuf,
}

impl PackCache {
    pub fn new(dirs: &Dirs) -> Self {
        Self { folder: dirs.store.join("packs") }
    }

    pub fn path(&self, digest: &Digest) -> PathBuf {
        self.folder.join(format!("{digest}.json"))
    }

    /// A copy that does not have its digest counts as none.
    pub fn get(&self, digest: &Digest) -> Result<Option<PackContent>> {
        let path = self.path(digest);
        let bytes = fs::absent_ok(fs::read_up_to(&path, PackContent::BYTES_LIMIT));
        let bytes = bytes.io_context("read", &path)?;
        Ok(bytes.and_then(|bytes| PackContent::from_bytes(&bytes, digest)))
    }

    /// The caller holds the store, so that `gc` is not at work.
    pub fn put(&self, content: &PackContent) -> Result<()> {
        let (path, lock) = (self.path(&content.digest()), self.folder.join("write.lock"));
        // A team's pack may be private.
        fs::create_private_dir(&self.folder).io_context("create", &self.folder)?;
        let _held = FileLock::acquire(&lock, Access::Exclusive, || ()).io_context("lock", &lock)?;
        fs::write_atomic(&path, &content.to_bytes(), Mode::Private).io_context("write", &path)
    }
}
