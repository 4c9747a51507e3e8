//! Other copies of a tool's commands, which a shell would find before reach's.

use std::path::Path;

use super::problem::{Problem, ProblemKind};
use crate::model::layout::Layout;
use crate::model::shell::Shell;
use crate::system::env;

pub enum Shadowing {
    /// The launchers are on `PATH`, behind the other copy.
    Problem(Problem),
    /// They are not on it, so nobody expects them to be found, and a machine's own `gh` does no harm.
    Remark(String),
}

/// `command` makes `reach REST` into a command line for this manifest.
pub fn find_shadowing(
    name: &str,
    bin: &Path,
    command: &dyn Fn(&str) -> String,
) -> Option<Shadowing> {
    let ours = bin.join(Layout::built_for().program_file(name));
    let other = which::which_global(name).ok().filter(|first| !is_same(first, &ours))?;
    let message = format!("{} shadows {} on PATH", other.display(), ours.display());
    Some(if env::search_path().iter().any(|folder| is_same(folder, bin)) {
        let next = Shell::built_for().evaluate(&command("env"));
        Shadowing::Problem(Problem::new(ProblemKind::Step, format!("{message}."), next))
    } else {
        let run = command(&format!("run {name}"));
        Shadowing::Remark(format!("{message}; `{run}` runs the locked one."))
    })
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
