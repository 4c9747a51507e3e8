//! `reach env`.

use serde_json::json;

use super::context::Context;
use super::output::{self, shell_word};
use super::status::Status;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::state::applied::Applied;

/// Print the shell line that puts the tools on PATH
///
/// The folder stays the same from one apply to the next, so the line can go in a shell's profile.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  eval \"$(reach env)\"\n  reach env --shell fish | source")]
pub struct Args {
    /// The shell that will read the line
    #[arg(long, value_enum, default_value_t = Shell::Posix)]
    shell: Shell,

    /// Print only the folder of launchers
    #[arg(long, conflicts_with = "shell")]
    path: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Shell {
    /// sh, bash and zsh
    #[value(alias = "sh", alias = "bash", alias = "zsh")]
    Posix,
    Fish,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let Applied { generation, shared_from } = context.applied()?;
    if let Some(main) = shared_from {
        output::note(format_args!(
            "note: this folder lasts only while {} keeps it; `{}` gives this worktree its own",
            main.display(),
            context.command("apply")
        ));
    }
    let bin = generation.bin.to_string_lossy();
    if bin.contains(':') {
        let help = "use `reach run`, or set `REACH_HOME` to a path without one and apply again";
        return Err(Diagnostic::new(
            &codes::HOME,
            format!("{bin} has a colon in it, so `PATH` can't hold it"),
            help,
        )
        .into());
    }
    let line = match args.shell {
        // An empty entry in `PATH` would mean the current folder.
        Shell::Posix => format!("export PATH={}\"${{PATH:+:$PATH}}\"", shell_word(&bin)),
        Shell::Fish => {
            format!("set -gx PATH '{}' $PATH", bin.replace('\\', r"\\").replace('\'', r"\'"))
        }
    };
    if context.json {
        output::json(&json!({"profile": generation.profile, "path": bin, "line": line}))?;
    } else {
        output::result(if args.path { &*bin } else { &line })?;
    }
    Ok(Status::Done)
}
