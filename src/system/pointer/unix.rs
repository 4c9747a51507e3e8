//! Pointers as symbolic links.

use std::io;
use std::path::{Path, PathBuf};

use crate::system::fs;

pub fn create(pointer: &Path, target: &Path) -> io::Result<()> {
    fs::symlink(target, pointer)
}

/// The target, as it was given.
pub fn read(pointer: &Path) -> io::Result<PathBuf> {
    std::fs::read_link(pointer)
}

/// A path by which to open the target. With no pointer there, it leads to none of a target's files.
pub fn follow(pointer: &Path) -> PathBuf {
    pointer.to_owned()
}

/// Points to the folder `target` in one step, and syncs that to disk. The programs in its folder
/// `programs` can then be run as `POINTER/programs/NAME`.
pub fn switch(pointer: &Path, target: &Path, _programs: &str) -> io::Result<()> {
    let temporary = fs::temporary_for(pointer);
    fs::absent_ok(std::fs::remove_file(&temporary))?;
    create(&temporary, target)?;
    fs::rename(&temporary, pointer)?;
    fs::sync_parent(pointer)
}

/// Removes the pointer, and syncs that to disk.
pub fn remove(pointer: &Path) -> io::Result<()> {
    fs::remove_all(pointer).and_then(|()| fs::sync_parent(pointer))
}
