//! `reach env`.

use serde_json::json;

use super::context::Context;
use super::output;
use super::status::Status;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::layout::Layout;
use crate::model::names::shell_word;
use crate::model::shell::Shell;
use crate::state::applied::Applied;
use crate::system::env;

/// Print the shell line that puts the tools on PATH
///
/// The folder stays the same from one apply to the next, so the line can go in a shell's profile.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  eval \"$(reach env)\"\n  reach env --shell fish | source\n  reach env --shell powershell | Invoke-Expression"
)]
pub struct Args {
    /// The shell that will read the line
    #[arg(long, value_enum, default_value_t = ShellName::built_for())]
    shell: ShellName,

    /// Print only the folder of launchers
    #[arg(long, conflicts_with = "shell")]
    path: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum ShellName {
    /// sh, bash and zsh
    #[value(alias = "sh", alias = "bash", alias = "zsh")]
    Posix,
    Fish,
    #[value(alias = "pwsh")]
    Powershell,
}

impl ShellName {
    fn built_for() -> Self {
        match Shell::built_for() {
            Shell::Posix => Self::Posix,
            Shell::PowerShell => Self::Powershell,
        }
    }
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
    let (separator, name) = env::SEARCH_PATH_SEPARATOR;
    if bin.contains(separator) {
        let help = "use `reach run`, or set `REACH_HOME` to a path without one and apply again";
        return Err(Diagnostic::new(
            &codes::HOME,
            format!("{bin} has a {name} in it, so `PATH` can't hold it"),
            help,
        )
        .into());
    }
    let line = line(args.shell, &bin, Layout::built_for());
    if context.json {
        output::json(&json!({"profile": generation.profile, "path": bin, "line": line}))?;
    } else {
        output::result(if args.path { &*bin } else { &line })?;
    }
    Ok(Status::Done)
}

/// A POSIX shell on Windows, such as Git Bash, has paths of its own, which `cygpath` gives.
fn line(shell: ShellName, bin: &str, layout: Layout) -> String {
    let posix = shell_word(bin);
    let fish = format!("'{}'", bin.replace('\\', r"\\").replace('\'', r"\'"));
    // An empty entry in `PATH` would mean the current folder.
    let rest = "\"${PATH:+:$PATH}\"";
    match (shell, layout) {
        (ShellName::Posix, Layout::Unix) => format!("export PATH={posix}{rest}"),
        (ShellName::Posix, Layout::Windows) => format!("export PATH=\"$(cygpath {posix})\"{rest}"),
        (ShellName::Fish, Layout::Unix) => format!("set -gx PATH {fish} $PATH"),
        (ShellName::Fish, Layout::Windows) => format!("set -gx PATH (cygpath {fish}) $PATH"),
        (ShellName::Powershell, _) => Shell::PowerShell.prepend_path(bin),
    }
}
