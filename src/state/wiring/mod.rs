//! The agent files on disk, and reach's record of which are its own.

mod observe;
mod site;
#[cfg(test)]
mod tests;
mod write;

use std::path::PathBuf;

pub use self::observe::observe;
pub use self::site::{Site, variables};
pub use self::write::write;
use super::dirs::Dirs;
use super::project::Project;

fn record_path(project: &Project, dirs: &Dirs) -> PathBuf {
    project.state(dirs).join("wiring.json")
}
