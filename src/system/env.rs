//! Variables, the current folder and the clock.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

/// The variable that names the user's home folder.
pub const HOME: &str = if cfg!(windows) { "USERPROFILE" } else { "HOME" };

/// The variable that names the one folder for programs' data, on a system that has such a folder.
pub const APPLICATION_DATA: Option<&str> = if cfg!(windows) { Some("LOCALAPPDATA") } else { None };

/// How an absolute path starts, for a message.
pub const ROOT: &str = if cfg!(windows) { r"C:\" } else { "/" };

/// What parts the folders of `PATH`, and its name.
pub const SEARCH_PATH_SEPARATOR: (char, &str) =
    if cfg!(windows) { (';', "semicolon") } else { (':', "colon") };

/// The one spelling of a variable's name. Windows takes `Path` and `PATH` for the same.
pub fn normal_name(name: impl AsRef<OsStr>) -> OsString {
    if cfg!(windows) { name.as_ref().to_ascii_uppercase() } else { name.as_ref().to_owned() }
}

/// A variable's value. An empty one counts as unset.
pub fn var_os(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

pub fn var(name: &str) -> Option<String> {
    var_os(name).map(|value| value.to_string_lossy().into_owned())
}

pub fn path(name: &str) -> Option<PathBuf> {
    var_os(name).map(PathBuf::from)
}

/// Every variable, under its [`normal_name`].
pub fn vars() -> impl Iterator<Item = (OsString, OsString)> {
    std::env::vars_os().map(|(name, value)| (normal_name(name), value))
}

/// The folders of `PATH`, in order.
pub fn search_path() -> Vec<PathBuf> {
    var_os("PATH").map(|path| std::env::split_paths(&path).collect()).unwrap_or_default()
}

/// The folders of a value of `PATH`, or the system's own if there is none.
pub fn split_search_path(value: Option<&OsStr>) -> impl Iterator<Item = PathBuf> {
    let value = value.map_or_else(system_search_path, OsStr::to_owned);
    Vec::from_iter(std::env::split_paths(&value)).into_iter()
}

fn system_search_path() -> OsString {
    if cfg!(windows) {
        let root = path("SYSTEMROOT").unwrap_or_else(|| r"C:\Windows".into());
        join_search_path(&[root.join("System32"), root])
    } else {
        "/usr/bin:/bin".into()
    }
}

/// A value for `PATH`. A folder with the separator in its name can't be on it, and is left out.
pub fn join_search_path(folders: &[PathBuf]) -> OsString {
    let fit = folders.iter().filter(|folder| std::env::join_paths([folder]).is_ok());
    std::env::join_paths(fit).expect("each folder was tried alone")
}

pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

pub fn current_dir() -> io::Result<PathBuf> {
    std::env::current_dir()
}

pub fn set_current_dir(folder: &Path) -> io::Result<()> {
    std::env::set_current_dir(folder)
}

/// This program's path, with no link in it.
pub fn current_exe() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    // macOS gives the path as it was typed.
    if cfg!(target_os = "macos") { without_links(std::path::absolute(path)?) } else { Ok(path) }
}

/// As `canonicalize`, but the file keeps its name. macOS would ask the file system for that, and
/// may be given the name of another hard link. Launchers are hard links that differ only by name.
fn without_links(mut path: PathBuf) -> io::Result<PathBuf> {
    // This refuses links that go round in a circle.
    path.metadata()?;
    while path.is_symlink() {
        path = path.with_file_name(path.read_link()?);
    }
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(folder.canonicalize()?.join(name))
}

/// A path to this program's bytes. On Linux it holds even if an upgrade has replaced the file.
pub fn running_program() -> io::Result<PathBuf> {
    let own = PathBuf::from("/proc/self/exe");
    if cfg!(target_os = "linux") && own.exists() { Ok(own) } else { current_exe() }
}

pub fn temp_dir() -> PathBuf {
    std::env::temp_dir()
}

pub fn now() -> Timestamp {
    Timestamp::now()
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_to_a_program_and_to_its_folder_are_followed() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        std::fs::create_dir_all(root.join("7/bin")).unwrap();
        std::fs::write(root.join("7/bin/gh"), "").unwrap();
        symlink("7", root.join("current")).unwrap();
        symlink("../../current/bin/gh", root.join("7/bin/near")).unwrap();
        symlink(root.join("current/bin/near"), root.join("far")).unwrap();
        for typed in ["current/bin/gh", "current/bin/near", "far"] {
            assert_eq!(without_links(root.join(typed)).unwrap(), root.join("7/bin/gh"), "{typed}");
        }
        symlink("circle", root.join("circle")).unwrap();
        assert!(without_links(root.join("circle")).is_err());
    }
}
