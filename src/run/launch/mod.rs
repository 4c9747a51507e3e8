//! Starting a locked tool with its own credentials and proxy.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::generation::{Generation, Installed};
use crate::state::secrets::Secrets;
use crate::system::process::{self, Finished};

/// A command that is ready to start. Keep `private` until it has ended.
#[derive(Debug)]
pub struct Prepared {
    pub command: Command,
    /// The folder with this run's credential files, removed when dropped.
    pub private: Option<tempfile::TempDir>,
}

/// The command line and environment for `command`, with `arguments` after the catalog's own.
pub fn prepare(
    generation: &Generation,
    _secrets: &Secrets,
    command: &str,
    arguments: &[OsString],
) -> Result<Prepared> {
    let found = generation.commands().find(|(name, ..)| &***name == command);
    let (_, _, installed) = found
        .ok_or_else(|| Diagnostic::new(&codes::USAGE, "no such command", "see `reach channels`"))?;
    let mut command = bare(installed, command);
    command.args(arguments);
    Ok(Prepared { command, private: None })
}

/// Runs a tool's probe with no secret, in an empty home, under a deadline.
pub async fn probe(installed: &Installed, stdin: Stdio) -> Result<Finished> {
    let home = tempfile::tempdir().to("create", &crate::system::env::temp_dir())?;
    let mut command = bare(installed, installed.tool.commands.first().map_or("", |name| name));
    command
        .args(&installed.tool.probe)
        .env("HOME", home.path())
        .env("PATH", "/usr/bin:/bin")
        .current_dir(&home);
    process::capture(command, stdin, Duration::from_secs(120)).await.to("run", &installed.prefix)
}

fn bare(installed: &Installed, command: &str) -> Command {
    let file = installed.commands.get(command).cloned().unwrap_or_default();
    let mut command = process::command(installed.interpreter.as_ref().unwrap_or(&file));
    command.args(installed.interpreter.as_ref().map(|_| &file)).envs(&installed.tool.launch.env);
    command
}
