//! Who may change what, while several reach processes run.
//!
//! Locks are taken in one order: the store, a project, an environment, an archive. Each dies with
//! its holder, so there is never one to clear by hand.

use std::path::Path;
use std::time::Duration;

use super::event::{Event, Report};
use crate::model::diagnostic::{IoContext, Result};
use crate::state::dirs::Dirs;
use crate::state::project::Project;
use crate::system::fs::{Access, Lock};

/// Shared by all that add to the store or use it, and exclusive to those that remove from it.
pub fn store(dirs: &Dirs, access: Access, report: Report<'_>) -> Result<Lock> {
    let holder = match access {
        Access::Shared => "`reach gc` or `reach uninstall`",
        Access::Exclusive => "another reach that is using the store",
    };
    let path = dirs.store.join("lock");
    Lock::acquire(&path, access, || report(Event::Waiting(holder))).to("lock", &path)
}

/// The right to write a project's lock, generations and agent files.
pub fn project(
    project: &Project,
    dirs: &Dirs,
    access: Access,
    report: Report<'_>,
) -> Result<[Lock; 2]> {
    let store = store(dirs, access, report)?;
    let path = dirs.state.join("locks").join(project.state(dirs).file_name().unwrap_or_default());
    let holder = format!("another reach that is working on {}", project.shown.display());
    let own = Lock::acquire(&path, Access::Exclusive, || report(Event::Waiting(&holder)))
        .to("lock", &path)?;
    Ok([own, store])
}

/// Takes a lock without holding a thread, so that other work goes on and Ctrl-C is heard.
pub async fn exclusive(path: &Path, waiting: impl FnOnce()) -> Result<Lock> {
    let mut waiting = Some(waiting);
    loop {
        if let Some(lock) = Lock::try_acquire(path, Access::Exclusive).to("lock", path)? {
            return Ok(lock);
        }
        if let Some(say) = waiting.take() {
            say();
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
