//! The agent files on disk, and reach's record of which are its own.

use super::dirs::Dirs;
use super::project::Project;
use crate::model::diagnostic::Result;
use crate::model::wiring::{Changes, Observed, Wiring};

/// Reads each file that `wiring` names or that reach wrote before. It writes nothing.
pub fn observe(_project: &Project, _dirs: &Dirs, _wiring: &Wiring) -> Result<Observed> {
    Ok(Observed {})
}

/// Carries `changes` out, conflicts included, so that the next run can finish what a killed one
/// began. The caller holds the project's lock.
pub fn write(_project: &Project, _dirs: &Dirs, _changes: &Changes) -> Result<()> {
    Ok(())
}
