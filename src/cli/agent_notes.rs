//! What the agent hosts still need from a person after they were wired.

use crate::model::catalog::Catalog;
use crate::model::generation::Generation;
use crate::model::shell::Shell;
use crate::system::{env, fs};

/// Lines for the end of an apply that changed agent files.
pub fn lines(generation: &Generation) -> Vec<String> {
    let wiring = &generation.wiring;
    let mut lines = Vec::new();
    for host in wiring.hosts.iter().filter_map(|name| Catalog::builtin().hosts.get(name)) {
        let Some(level) = host.level(generation.scope) else { continue };
        let notes = level.note.iter().chain(level.mcp_note.iter().filter(|_| wiring.has_mcp()));
        lines.extend(notes.map(|note| format!("{}: {note}", host.summary)));
    }
    if wiring.needs_reach_on_path() {
        lines.push(path_note());
    }
    lines
}

/// The skill and a project's entries say plain `reach`, so that they are the same on every machine.
fn path_note() -> String {
    // A relative folder on `PATH` is another folder for the agent.
    let found =
        which::which_all_global("reach").into_iter().flatten().find(|file| file.is_absolute());
    let this = env::current_exe().and_then(fs::canonicalize).unwrap_or_default();
    let line = Shell::built_for().prepend_path(&this.parent().unwrap_or(&this).to_string_lossy());
    match found {
        Some(file) if fs::canonicalize(&file).is_ok_and(|file| file == this) => {
            "`reach` is on PATH; agents find it from their next session".into()
        }
        Some(file) => format!(
            "the `reach` on PATH, which agents will run, is not this one but {}",
            file.display()
        ),
        None => format!(
            "`reach` is not on PATH, so agents can't run it: add `{line}` to your shell's profile"
        ),
    }
}
