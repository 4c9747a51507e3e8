//! The copy of reach that user-level entries start.
//!
//! A host that was opened from the desktop lacks the shell's `PATH`, and the installed binary moves
//! when a package manager upgrades it. So those entries name a path of reach's own, which is a hard
//! link to the store's copy. A newer reach reads every older generation, so a rollback leaves it.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::diagnostic::{IoContext, Result};
use crate::model::layout::Layout;
use crate::state::dirs::Dirs;
use crate::state::project::Project;
use crate::system::fs;

pub fn path(project: &Project, dirs: &Dirs) -> PathBuf {
    project.state(dirs).join(Layout::built_for().program_file("reach"))
}

/// Whether it is there, as far as sizes tell. `original` is the store's copy of this build.
pub fn is_sound(path: &Path, original: &Path) -> bool {
    let (Ok(copy), Ok(original)) = (path.symlink_metadata(), original.metadata()) else {
        return false;
    };
    copy.is_file() && fs::is_executable(&copy) && copy.len() == original.len()
}

/// Replaces it in one step. The caller holds the project's lock.
pub fn replace(path: &Path, original: &Path) -> Result<()> {
    let temporary = fs::temporary_for(path);
    let link = || -> io::Result<()> {
        fs::remove_all(&temporary)?;
        // The store may be on another file system.
        if std::fs::hard_link(original, &temporary).is_err() {
            std::fs::copy(original, &temporary)?;
            fs::sync(&temporary)?;
        }
        // Windows can't replace a program that is running, and removing one moves it away.
        fs::rename(&temporary, path).or_else(|_| {
            fs::remove_all(path)?;
            fs::rename(&temporary, path)
        })?;
        // Where both names were of one file already, the rename did nothing.
        fs::remove_all(&temporary)?;
        fs::sync_parent(path)
    };
    link().io_context("write", path)
}
