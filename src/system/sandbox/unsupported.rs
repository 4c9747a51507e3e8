//! The systems on which reach can confine nothing.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::confinement::Confinement;
use crate::system::command::CommandSpec;

fn unsupported() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "reach can confine a tool only on Linux")
}

pub fn check() -> io::Result<()> {
    Err(unsupported())
}

pub fn wrap(_: &CommandSpec, _: &Confinement) -> io::Result<CommandSpec> {
    Err(unsupported())
}

pub fn enter(_: &[OsString]) -> Option<io::Error> {
    None
}

pub fn is_open_to_all(_: &Path) -> bool {
    false
}

pub fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(unsupported())
}

pub fn write_launcher(_: &Path, _: &CommandSpec) -> io::Result<()> {
    Err(unsupported())
}
