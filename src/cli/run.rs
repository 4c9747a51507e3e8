//! `reach run`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::context::Context;
use super::output;
use super::status::Status;
use crate::launch::{self, Denial, ForegroundOptions};
use crate::model::diagnostic::Result;

/// Run a locked tool's command, with its credentials
///
/// Everything after COMMAND goes to the tool, so reach's own options come before it.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  reach run gh repo view cli/cli\n  reach run yt-dlp --help")]
pub struct Args {
    /// Under `sandbox: true`, let the tool read and write this file or folder
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,

    /// The command (`twitter`, not `twitter-cli`) and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    words: Vec<OsString>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let mut words = args.words.into_iter();
    let command = words.next().expect("clap requires a command");
    let generation = context.applied()?.generation;
    let (command, options) = (command.to_string_lossy(), options(&args.allow));
    launch::run_tool(&generation, &command, words.as_slice(), options).map(Status::Tool)
}

/// For any tool that runs on reach's own streams.
pub fn options(allow: &[PathBuf]) -> ForegroundOptions<'_> {
    let note =
        |Denial { reason, help }: &Denial| output::note(format_args!("note: {reason}; {help}"));
    ForegroundOptions { allow, note }
}
