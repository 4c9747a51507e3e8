//! Requirements that a registry's index adds to those in an archive, kept beside it in the cache.
//!
//! conda-forge mends a published package's requirements in its index. An offline install has no
//! index, and without these it would refuse the packages that they bring in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::model::diagnostic::{IoContext, Result};
use crate::system::fs::{self, FileLock, Mode};

/// What follows an archive's name in the name of its patch.
pub const SUFFIX: &str = ".requires";

/// The names of the packages that the index adds.
pub type RequirementPatch = BTreeSet<String>;

pub fn read(archive: &Path) -> Result<RequirementPatch> {
    let path = beside(archive);
    let text = fs::absent_ok(std::fs::read_to_string(&path)).io_context("read", &path)?;
    Ok(text.iter().flat_map(|text| text.lines()).map(str::to_owned).collect())
}

/// `_lock` is the archive's.
pub fn write(archive: &Path, patch: &RequirementPatch, _lock: &FileLock) -> Result<()> {
    let text: String = patch.iter().map(|name| format!("{name}\n")).collect();
    let path = beside(archive);
    fs::write_atomic(&path, text.as_bytes(), Mode::Keep).io_context("write", &path)
}

fn beside(archive: &Path) -> PathBuf {
    let mut path = archive.as_os_str().to_owned();
    path.push(SUFFIX);
    path.into()
}
