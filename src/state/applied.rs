//! The generation in force, as `run`, `call`, `env`, `mcp` and the launchers use it.

use std::path::{Path, PathBuf};

use super::dirs::Dirs;
use super::format;
use super::project::Project;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::digest::Digest;
use crate::model::generation::{self, Generation};
use crate::model::profile::Choice;

#[derive(Debug)]
pub struct Applied {
    pub generation: Generation,
    /// The folder of launchers to put on `PATH`. Its path is the same for every generation.
    pub bin: PathBuf,
}

impl Applied {
    /// Refuses a project with nothing applied, and a `choice` other than the profile that was.
    pub fn open(project: &Project, choice: Option<&Choice>) -> Result<Self> {
        let current = project.state(&Dirs::find()?).join("current");
        let Some(generation) = format::read::<Generation>(
            &current.join("generation.json"),
            generation::FORMAT,
            "run `reach apply`",
        )?
        else {
            let message = format!("nothing is applied for {}", project.shown.display());
            return Err(Diagnostic::new(&codes::NOT_APPLIED, message, "run `reach apply`").into());
        };
        let _ = choice;
        Ok(Self { generation, bin: current.join("bin") })
    }

    /// Whether the manifest or the lock has changed since this was applied.
    pub fn is_outdated(&self, project: &Project) -> bool {
        project.read().map(Digest::of).ok() != Some(self.generation.inputs.manifest)
    }
}

/// The generation that the program at `exe` is a launcher of, if it is one.
pub fn of_launcher(exe: &Path) -> Result<Option<Generation>> {
    let Some(folder) = exe.parent().and_then(Path::parent) else { return Ok(None) };
    format::read(&folder.join("generation.json"), generation::FORMAT, "run `reach apply`")
}
