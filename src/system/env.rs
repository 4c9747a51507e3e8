//! Variables, the current folder and the clock.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use jiff::Timestamp;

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

pub fn vars() -> impl Iterator<Item = (OsString, OsString)> {
    std::env::vars_os()
}

/// The folders of `PATH`, in order.
pub fn search_path() -> Vec<PathBuf> {
    var_os("PATH").map(|path| std::env::split_paths(&path).collect()).unwrap_or_default()
}

pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

pub fn current_dir() -> io::Result<PathBuf> {
    std::env::current_dir()
}

pub fn current_exe() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// A path to this program's bytes. On Linux it holds even if an upgrade has replaced the file.
pub fn running_program() -> io::Result<PathBuf> {
    let own = PathBuf::from("/proc/self/exe");
    if own.exists() { Ok(own) } else { current_exe() }
}

pub fn temp_dir() -> PathBuf {
    std::env::temp_dir()
}

pub fn now() -> Timestamp {
    Timestamp::now()
}
