//! The lock beside a manifest.

use std::fmt::Display;
use std::path::PathBuf;

use super::project::Project;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::digest::Digest;
use crate::model::lock::{self, Lock};
use crate::system::fs::{self, Mode};

#[derive(Debug)]
pub struct Lockfile {
    pub lock: Lock,
    /// Of its bytes.
    pub digest: Digest,
}

impl Lockfile {
    pub fn read(project: &Project) -> Result<Option<Self>> {
        let Some(bytes) = bytes(project)? else { return Ok(None) };
        let lock = Lock::parse(&project.shown_lock().to_string_lossy(), &bytes)?;
        Ok(Some(Self { lock, digest: Digest::of(bytes) }))
    }
}

/// Gives the digest of what was written. The caller holds the project's lock.
pub fn write(project: &Project, lock: &Lock) -> Result<Digest> {
    let text = lock.to_string();
    tracing::debug!(tools = lock.tools.len(), "writing the lock");
    fs::write_atomic(&real_path(project)?, text.as_bytes(), Mode::Keep)
        .io_context("write", &project.shown_lock())?;
    Ok(Digest::of(text))
}

pub fn bytes(project: &Project) -> Result<Option<Vec<u8>>> {
    fs::absent_ok(fs::read_up_to(&real_path(project)?, lock::SIZE_LIMIT))
        .map_err(|error| unreadable(project, error))
}

/// The file that is read and written, which is a link's target. That must be inside the project:
/// errors quote the lock, and a write replaces it.
fn real_path(project: &Project) -> Result<PathBuf> {
    let path = project.lock();
    if !path.is_symlink() {
        return Ok(path);
    }
    match fs::canonicalize(&path) {
        Ok(target) if target.starts_with(&project.root) => Ok(target),
        Ok(_) => Err(unreadable(project, "it is a link that leads out of the project")),
        Err(_) => Err(unreadable(project, "it is a link that leads to no file")),
    }
}

fn unreadable(project: &Project, why: impl Display) -> Failure {
    let shown = project.shown_lock();
    let message = format!("could not read {}: {why}", shown.display());
    Diagnostic::new(&codes::LOCK_INVALID, message, lock::RELOCK).in_file(&shown).into()
}
