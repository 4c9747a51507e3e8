//! reach under a tool's name.

use std::ffi::OsString;

use super::Status;
use crate::model::diagnostic::Result;

/// Runs the tool if this program was started as its launcher.
pub fn run(_arguments: &[OsString]) -> Option<Result<Status>> {
    None
}
