//! Files that are whole or absent whenever the process is killed, locks that die with it, and all
//! else about files that differs between systems: permissions, links and identity.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The path with no link in it, in the form that other programs take: on Windows, without `\\?\`.
pub use dunce::canonicalize;

pub use self::os::{
    create_private_dir, file_id, is_executable, is_on_noexec_mount, is_writable, link_count,
    link_file, rename, set_executable, symlink, sync,
};
#[cfg(unix)]
use self::unix as os;
#[cfg(windows)]
use self::windows as os;

/// Who may read a file.
#[derive(Debug, Clone, Copy)]
pub enum Mode {
    /// As the file was, or as the umask has it for a new one.
    Keep,
    /// Its owner alone.
    Private,
}

/// Replaces `path` in one step, and syncs it to disk. A link there is replaced, not followed.
///
/// The file keeps its owner. One that is mounted by itself can't be replaced, and is overwritten.
///
/// The temporary file has a fixed name, so that the next write clears what a killed one left.
/// Writers of one path must therefore hold a lock.
pub fn write_atomic(path: &Path, bytes: &[u8], mode: Mode) -> io::Result<()> {
    write_atomic_if(path, bytes, mode, || Ok(true)).map(drop)
}

/// As [`write_atomic`], but gives up, with `false`, unless `still` agrees at the last moment.
pub fn write_atomic_if(
    path: &Path,
    bytes: &[u8],
    mode: Mode,
    still: impl FnOnce() -> io::Result<bool>,
) -> io::Result<bool> {
    let temporary = temporary_for(path);
    absent_ok(fs::remove_file(&temporary))?;
    let old = absent_ok(fs::symlink_metadata(path))?.filter(Metadata::is_file);
    let (initial, kept) = match (mode, &old) {
        (Mode::Private, _) => (0o600, None),
        (Mode::Keep, Some(old)) => (0o600, Some(old.permissions())),
        (Mode::Keep, None) => (0o666, None),
    };
    let write = || {
        let mut file = os::for_writing(initial).create_new(true).open(&temporary)?;
        if let Some(old) = &old {
            os::copy_owner(old, &file);
        }
        if let Some(permissions) = kept {
            file.set_permissions(permissions)?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        if !still()? {
            return Ok(false);
        }
        match rename(&temporary, path) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy && old.is_some() => {
                overwrite(path, bytes)?;
                fs::remove_file(&temporary)?;
            }
            renamed => renamed?,
        }
        sync_parent(path).map(|()| true)
    };
    let written = write();
    if !matches!(written, Ok(true)) {
        let _ = fs::remove_file(&temporary);
    }
    written
}

/// The file is never emptied first, and gets its old bytes back if the new ones do not fit.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let put = |bytes: &[u8]| {
        let mut file = OpenOptions::new().write(true).open(path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    let old = fs::read(path)?;
    put(bytes).inspect_err(|_| drop(put(&old)))
}

/// Where a write of `path` is prepared.
pub fn temporary_for(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}.reach-tmp"))
}

pub fn sync_parent(path: &Path) -> io::Result<()> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    sync(parent.unwrap_or(Path::new(".")))
}

/// Puts everything under `root` on disk.
pub fn sync_tree(root: &Path) -> io::Result<()> {
    // One wait for the whole file system beats a wait for each file, unless there are few.
    const FEW: usize = 16;
    let entries =
        walkdir::WalkDir::new(root).into_iter().take(FEW + 1).collect::<Result<Vec<_>, _>>()?;
    if entries.len() > FEW {
        return os::sync_large_tree(root);
    }
    for entry in entries.iter().filter(|entry| !entry.path_is_symlink()) {
        sync(entry.path())?;
    }
    // The folder above may be as new as this one.
    root.ancestors().take(2).try_for_each(sync_parent)
}

/// The names in a folder, in order. A missing folder has none.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = absent_ok(fs::read_dir(folder))?.into_iter().flatten();
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The names in a folder that are numbers, highest first.
pub fn list_numbered(folder: &Path) -> io::Result<Vec<u32>> {
    let number = |path: &PathBuf| path.file_name()?.to_str()?.parse().ok();
    let mut numbers: Vec<u32> = list(folder)?.iter().filter_map(number).collect();
    numbers.sort_by(|left, right| right.cmp(left));
    Ok(numbers)
}

/// Reads a regular file up to one byte past `limit`, so that the caller can tell when it is too long.
pub fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // A pipe or a device in a file's place could block for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize + 1);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Turns "no such file" into `None`.
pub fn absent_ok<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Creates or empties a file that only its owner may change.
pub fn create_file(path: &Path, executable: bool) -> io::Result<File> {
    let mode = if executable { 0o755 } else { 0o644 };
    os::for_writing(mode).create(true).truncate(true).open(path)
}

/// Removes a file, link or folder, read-only folders inside it included. Absence is success.
pub fn remove_all(path: &Path) -> io::Result<()> {
    let Some(metadata) = absent_ok(fs::symlink_metadata(path))? else { return Ok(()) };
    let remove = || if metadata.is_dir() { fs::remove_dir_all(path) } else { os::unlink(path) };
    remove().or_else(|_| {
        os::make_removable(path)?;
        absent_ok(remove()).map(drop)
    })
}

/// An advisory lock. The kernel frees it when the last process that holds the file has gone.
#[derive(Debug)]
pub struct FileLock(File);

#[derive(Debug, Clone, Copy)]
pub enum Access {
    Shared,
    Exclusive,
}

impl FileLock {
    /// Takes the lock at `path`, calling `waiting` first if someone else has it.
    pub fn acquire(path: &Path, access: Access, waiting: impl FnOnce()) -> io::Result<Self> {
        if let Some(lock) = Self::try_acquire(path, access)? {
            return Ok(lock);
        }
        waiting();
        let file = Self::open(path)?;
        match access {
            Access::Shared => file.lock_shared()?,
            Access::Exclusive => file.lock()?,
        }
        Ok(Self(file))
    }

    /// Takes an exclusive lock on a folder itself, so that no file appears in it.
    pub fn on_folder(folder: &Path) -> io::Result<Self> {
        let handle = os::open_to_lock(folder)?;
        handle.lock()?;
        Ok(Self(handle))
    }

    pub fn try_acquire(path: &Path, access: Access) -> io::Result<Option<Self>> {
        let file = Self::open(path)?;
        let attempt = match access {
            Access::Shared => file.try_lock_shared(),
            Access::Exclusive => file.try_lock(),
        };
        match attempt {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// An empty file to give a child as its stdin, which keeps the lock held for as long as it lives.
    pub fn inherit(&self) -> io::Result<File> {
        os::inheritable(&self.0)
    }

    fn open(path: &Path) -> io::Result<File> {
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
    }
}
