//! Files on Linux and macOS.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

/// Options for writing. A file that they create has the permissions `mode`, less the umask.
pub fn for_writing(mode: u32) -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).mode(mode);
    options
}

/// Gives `file` the owner and the group of `old`, as far as this user may: root may give both.
pub fn copy_owner(old: &Metadata, file: &File) {
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

/// Whether the file system of `path` is known to forbid running programs.
#[cfg(target_os = "linux")]
pub fn is_on_noexec_mount(path: &Path) -> bool {
    use rustix::fs::{StatVfsMountFlags, statvfs};
    statvfs(path).is_ok_and(|mount| mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

#[cfg(not(target_os = "linux"))]
pub fn is_on_noexec_mount(_path: &Path) -> bool {
    false
}

/// Moves a file in one step, over whatever file is at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Puts a file's bytes, or a folder's list of names, on disk.
pub fn sync(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

#[cfg(target_os = "linux")]
pub fn sync_large_tree(root: &Path) -> io::Result<()> {
    Ok(rustix::fs::syncfs(File::open(root)?)?)
}

/// On macOS `sync()` may return early. A plain `fsync` hands a file to the drive and is quick, and
/// the one full sync at the end has the drive write all that it was handed.
#[cfg(not(target_os = "linux"))]
pub fn sync_large_tree(root: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(root) {
        let entry = entry?;
        if !entry.path_is_symlink() {
            rustix::fs::fsync(File::open(entry.path())?)?;
        }
    }
    root.ancestors().take(3).try_for_each(sync)
}

/// Makes a symbolic link. Windows refuses, so code for every system uses [`link_file`] or a pointer.
pub fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Lets the file at the absolute path `target` be read as `link` too.
pub fn link_file(target: &Path, link: &Path) -> io::Result<()> {
    symlink(target, link)
}

/// Whether it is a regular file that its owner may run.
pub fn is_executable(metadata: &Metadata) -> bool {
    metadata.is_file() && metadata.mode() & 0o100 != 0
}

pub fn set_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// Whether the system would let this user write to it.
pub fn is_writable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}

/// The device and the number that all hard links to the file at `path` share.
pub fn file_id(_path: &Path, metadata: &Metadata) -> io::Result<(u64, u64)> {
    Ok((metadata.dev(), metadata.ino()))
}

pub fn link_count(_path: &Path, metadata: &Metadata) -> io::Result<u64> {
    Ok(metadata.nlink())
}

/// Makes a folder and its missing parents, for their owner alone.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(path)
}

pub fn unlink(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Opens the read-only folders at and under `path`.
pub fn make_removable(path: &Path) -> io::Result<()> {
    let entries = walkdir::WalkDir::new(path).follow_root_links(false).into_iter().flatten();
    for folder in entries.filter(|entry| entry.file_type().is_dir()) {
        fs::set_permissions(folder.path(), Permissions::from_mode(0o700))?;
    }
    Ok(())
}

/// The file whose lock stands for `folder`.
pub fn open_to_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

pub fn inheritable(lock: &File) -> io::Result<File> {
    lock.try_clone()
}
