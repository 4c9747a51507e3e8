//! Files on Windows. `unix.rs` says what each function is for.
//!
//! There are no permission bits: a file takes the access list of its folder, and the folders under
//! `%LOCALAPPDATA%` and `%TEMP%` are their user's alone.

use std::fs::{self, File, Metadata, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;
use std::time::Duration;

use winapi_util::Handle;
use winapi_util::file::{Information, information};

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

pub fn for_writing(_mode: u32) -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    options
}

pub fn copy_owner(_old: &Metadata, _file: &File) {}

pub fn is_on_noexec_mount(_path: &Path) -> bool {
    false
}

/// A virus scanner or an indexer holds a new file for a moment, so a refusal is tried again.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for attempt in 1..=10 {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) => {
                std::thread::sleep(Duration::from_millis(20 * attempt));
            }
            other => return other,
        }
    }
    fs::rename(from, to)
}

fn is_in_use(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

/// A folder needs nothing: NTFS journals the changes to names, in order.
pub fn sync(path: &Path) -> io::Result<()> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        return Ok(());
    }
    // Only a file that is open for writing can be flushed.
    let open = || OpenOptions::new().write(true).open(path);
    let opened = if metadata.permissions().readonly() {
        let mut writable = metadata.permissions();
        #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it is one flag")]
        writable.set_readonly(false);
        fs::set_permissions(path, writable)?;
        let opened = open();
        fs::set_permissions(path, metadata.permissions())?;
        opened
    } else {
        open()
    };
    match opened {
        // It runs as a part of another environment, which synced it.
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(()),
        opened => opened?.sync_all(),
    }
}

pub fn sync_large_tree(root: &Path) -> io::Result<()> {
    walkdir::WalkDir::new(root).into_iter().try_for_each(|entry| sync(entry?.path()))
}

pub fn symlink(_target: impl AsRef<Path>, _link: impl AsRef<Path>) -> io::Result<()> {
    let why = "on Windows only an administrator may make a symbolic link";
    Err(io::Error::new(io::ErrorKind::Unsupported, why))
}

pub fn link_file(target: &Path, link: &Path) -> io::Result<()> {
    match fs::hard_link(target, link) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            fs::copy(target, link).map(drop)
        }
        linked => linked,
    }
}

/// A file's name decides whether it runs.
pub fn is_executable(metadata: &Metadata) -> bool {
    metadata.is_file()
}

pub fn set_executable(path: &Path) -> io::Result<()> {
    path.metadata().map(drop)
}

/// A folder's read-only flag only tells Explorer that it has settings.
pub fn is_writable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_dir() || !metadata.permissions().readonly())
}

pub fn file_id(path: &Path, _metadata: &Metadata) -> io::Result<(u64, u64)> {
    facts(path).map(|facts| (facts.volume_serial_number(), facts.file_index()))
}

pub fn link_count(path: &Path, _metadata: &Metadata) -> io::Result<u64> {
    facts(path).map(|facts| facts.number_of_links())
}

fn facts(path: &Path) -> io::Result<Information> {
    information(Handle::from_path_any(path)?)
}

pub fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// A link to a folder is removed as a folder.
pub fn unlink(path: &Path) -> io::Result<()> {
    if path.is_symlink() && fs::remove_dir(path).is_ok() { Ok(()) } else { fs::remove_file(path) }
}

/// A program that runs can't be deleted, but it can be moved. It goes among the temporary files,
/// from where a later call deletes it.
pub fn make_removable(path: &Path) -> io::Result<()> {
    let trash = std::env::temp_dir().join("reach-removed");
    for left in fs::read_dir(&trash).into_iter().flatten().flatten() {
        // It may be running still.
        let _ = fs::remove_file(left.path());
    }
    let entries = walkdir::WalkDir::new(path).follow_root_links(false).into_iter().flatten();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        if let Err(error) = fs::remove_file(file.path())
            && is_in_use(&error)
        {
            let name = format!("{:016x}", RandomState::new().hash_one(file.path()));
            fs::create_dir_all(&trash)?;
            fs::rename(file.path(), trash.join(name)).map_err(|_| error)?;
        }
    }
    Ok(())
}

/// A folder can't be locked, so an empty file among the temporary ones stands for it.
pub fn open_to_lock(folder: &Path) -> io::Result<File> {
    let (volume, number) = file_id(folder, &folder.metadata()?)?;
    let locks = std::env::temp_dir().join("reach-locks");
    fs::create_dir_all(&locks)?;
    let path = locks.join(format!("{volume:x}-{number:x}"));
    OpenOptions::new().write(true).create(true).truncate(false).open(path)
}

/// A lock stays with the process that took it. No child outlives reach here, so none needs it.
pub fn inheritable(_lock: &File) -> io::Result<File> {
    File::open("NUL")
}
