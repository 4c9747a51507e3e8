//! Private folders on Linux and macOS, by their owner and mode.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

pub fn users_folder_name() -> String {
    format!("reach-{}", rustix::process::geteuid().as_raw())
}

pub fn is_own_folder(metadata: &Metadata) -> bool {
    metadata.is_dir() && metadata.uid() == rustix::process::geteuid().as_raw()
}

/// A new folder for its owner alone, in a parent that exists.
pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().mode(0o700).create(path)
}

pub fn create_file(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).mode(0o600).open(path)
}

pub fn lock_folder(path: &Path) -> io::Result<File> {
    let lock = File::open(path)?;
    // Where folders can't be locked, none is swept either.
    let _ = lock.lock();
    Ok(lock)
}

pub fn is_unlocked(path: &Path) -> bool {
    File::open(path).is_ok_and(|folder| folder.try_lock().is_ok())
}

pub fn make_inheritable(lock: &File) -> io::Result<()> {
    Ok(rustix::io::fcntl_setfd(lock, rustix::io::FdFlags::empty())?)
}
