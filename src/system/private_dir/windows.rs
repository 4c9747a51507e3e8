//! Private folders on Windows, where `%TEMP%` is its user's alone and new files inherit that.
//!
//! A folder can't be locked, so its process holds it open, and it is free if it can be opened alone.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

/// Lets a folder be opened.
const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;

pub fn users_folder_name() -> String {
    "reach-runs".to_owned()
}

pub fn is_own_folder(metadata: &Metadata) -> bool {
    metadata.is_dir()
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

pub fn create_file(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn lock_folder(path: &Path) -> io::Result<File> {
    for_folder().open(path)
}

pub fn is_unlocked(path: &Path) -> bool {
    for_folder().share_mode(0).open(path).is_ok()
}

/// A tool ends with its launcher here, so it need not hold the folder.
pub fn make_inheritable(_lock: &File) -> io::Result<()> {
    Ok(())
}

fn for_folder() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options
}
