//! reach under a tool's name.
//!
//! A launcher knows its generation and its command from where it lies. It reads no manifest and
//! no `REACH_HOME`, so it acts the same in any folder and in an empty environment.

use std::ffi::OsString;

use super::status::Status;
use super::{logging, run};
use crate::launch;
use crate::model::diagnostic::Result;
use crate::model::layout::Layout;
use crate::state::applied;
use crate::system::env;

/// Runs the tool if this program was started as its launcher.
pub fn run(arguments: &[OsString]) -> Option<Result<Status>> {
    let exe = env::current_exe().ok()?;
    let command = Layout::built_for().command_of(exe.file_name()?.to_str()?);
    if command == "reach" {
        return None;
    }
    let generation = applied::of_launcher(&exe).transpose()?;
    let arguments = arguments.get(1..).unwrap_or_default();
    let outcome = logging::start(false)
        .and(generation)
        .and_then(|known| launch::run_tool(&known, &command, arguments, run::options(&[])));
    Some(outcome.map(Status::Tool))
}
