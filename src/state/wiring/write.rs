//! Changing the agent files: the journal first, then each file in one step, then the record.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use indexmap::IndexMap;

use super::location::{WiringRoot, record_path};
use super::observe::is_read_only;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::scope::Scope;
use crate::model::wiring::{Changes, Disk, Edit, FilePart, Owned, WiringRecord};
use crate::state::dirs::Dirs;
use crate::state::format;
use crate::state::project::Project;
use crate::system::fs::{Mode, absent_ok, sync_parent, temporary_for, write_atomic_if};

/// How often to start an edit again because the host wrote the file meanwhile.
const ATTEMPTS: usize = 8;

/// Carries `changes` out, conflicts included, so that the next run can finish what a killed one
/// began. A file that fails stops no other, and stays reach's. The caller holds the project's lock.
pub fn write(project: &Project, dirs: &Dirs, changes: &Changes) -> Result<()> {
    let Some(work) = &changes.work else { return Ok(()) };
    let (root, path) = (WiringRoot::of(project), record_path(project, dirs));
    // Before the journal is replaced: it may be all that remembers where a killed run was writing.
    work.leftovers.iter().for_each(|file| sweep(root, file));
    let mut record = work.journal.clone();
    if !work.edits.is_empty() {
        save(&path, &record)?;
    }
    let mut by_file = IndexMap::<&Path, Vec<&Edit>>::new();
    for edit in &work.edits {
        by_file.entry(&edit.owned.path).or_default().push(edit);
    }
    let (mut failures, mut done) = (Vec::new(), HashMap::new());
    for (&file, edits) in &by_file {
        match carry_out(root, edits) {
            Ok(lines) => drop(done.insert(file, lines.into_iter())),
            Err(failure) => failures.extend(failure.diagnostics),
        }
    }
    let mut edits = work.edits.iter().peekable();
    for owned in std::mem::take(&mut record.files) {
        let edit = edits.next_if(|edit| edit.owned == owned);
        let line = edit.and_then(|edit| done.get_mut(edit.owned.path.as_path())?.next());
        record.files.extend(line.unwrap_or(Some(owned)));
    }
    assert!(edits.next().is_none(), "each edit has a line in the journal, in the same order");
    record.settle_version();
    failures.extend(prune(root, &mut record));
    if !failures.is_empty() {
        failures.push(unfinished(&work.edits, done.len(), by_file.len()));
    }
    record.unfinished = !failures.is_empty();
    if let Err(failure) = save(&path, &record) {
        failures.extend(failure.diagnostics);
    }
    Failure::unless_empty(failures)
}

pub(super) fn save(path: &Path, record: &WiringRecord) -> Result<()> {
    if *record == WiringRecord::default() {
        return absent_ok(fs::remove_file(path)).map(drop).io_context("remove", path);
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).io_context("create", folder)?;
    }
    // It holds no secret, and an image that root built may be run by another user.
    format::write(path, record, Mode::Keep)
}

/// Removes the temporary file of a write that was cut short. One that stays does no harm.
fn sweep(root: WiringRoot<'_>, file: &Path) {
    if file.parent().is_some_and(|folder| is_unmoved(root, folder)) {
        let _ = fs::remove_file(temporary_for(&root.full(file)));
    }
}

/// Whether no link has appeared on the way to `folder` since it was recorded.
fn is_unmoved(root: WiringRoot<'_>, folder: &Path) -> bool {
    root.follow(folder).is_ok_and(|real| real == folder)
}

/// Makes all the `edits` of one file in one step, on the file as it is now. Gives each one's line
/// in the record.
pub(super) fn carry_out(root: WiringRoot<'_>, edits: &[&Edit]) -> Result<Vec<Option<Owned>>> {
    let first = edits.first().expect("a file is edited for some reason");
    let verb = if edits.iter().all(|edit| edit.is_removal()) { "remove" } else { "write" };
    let failed = |error: io::Error| Diagnostic::io(verb, Path::new(&first.shown), &error);
    let Owned { path, part, .. } = &first.owned;
    for _ in 0..ATTEMPTS {
        // Installing takes minutes, in which a checkout can put a link in the way.
        if root.resolve(path, part)? != *path {
            return Err(failed(io::Error::other("a link has appeared on the way to it")).into());
        }
        let disk = root.read(path).map_err(failed)?;
        let (mut now, mut text, mut lines) = (disk.clone(), None, Vec::new());
        for edit in edits {
            let edited = edit.apply(&now)?;
            now = edited.text.clone().map_or(Disk::Absent, |text| Disk::File(text.into_bytes()));
            text = edited.text;
            lines.push(edited.owned);
        }
        if commit(root, &first.owned, &disk, text.as_deref()).map_err(failed)? {
            return Ok(lines);
        }
    }
    Err(failed(io::Error::other("another program keeps changing it")).into())
}

/// Replaces or removes the file, unless it is no longer `old`.
fn commit(root: WiringRoot<'_>, owned: &Owned, old: &Disk, new: Option<&str>) -> io::Result<bool> {
    let full = root.full(&owned.path);
    let is_shared = matches!(owned.part, FilePart::Entry(_));
    if is_shared && is_read_only(&full) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let is_unchanged = || root.read(&owned.path).map(|now| now == *old);
    let Some(text) = new else {
        let proceed = is_unchanged()?;
        if proceed && *old != Disk::Absent {
            fs::remove_file(&full)?;
            sync_parent(&full)?;
        }
        return Ok(proceed);
    };
    if let Some(folder) = full.parent() {
        fs::create_dir_all(folder)?;
    }
    // A host goes on to keep tokens in its user-level file.
    let is_private = is_shared && root.scope == Scope::Global && *old == Disk::Absent;
    let mode = if is_private { Mode::Private } else { Mode::Keep };
    write_atomic_if(&full, text.as_bytes(), mode, is_unchanged)
}

/// Removes the folders that reach made and no longer needs. One that holds someone's files is theirs.
fn prune(root: WiringRoot<'_>, record: &mut WiringRecord) -> Vec<Diagnostic> {
    let mut failures = Vec::new();
    let mut kept: Vec<_> = record.files.iter().map(|file| file.path.clone()).collect();
    // In reverse order, each folder comes after those inside it.
    for folder in std::mem::take(&mut record.folders).into_iter().rev() {
        if !kept.iter().any(|path| path.starts_with(&folder)) {
            let full = root.full(&folder);
            let is_empty = fs::read_dir(&full).is_ok_and(|mut entries| entries.next().is_none());
            if !is_empty || !is_unmoved(root, &folder) {
                continue;
            }
            let Err(error) = fs::remove_dir(&full) else { continue };
            failures.push(Diagnostic::io("remove", Path::new(&root.show(&folder)), &error));
            kept.push(folder.clone());
        }
        record.folders.insert(folder);
    }
    failures
}

fn unfinished(edits: &[Edit], done: usize, files: usize) -> Diagnostic {
    let verb = if edits.iter().all(Edit::is_removal) { "removed" } else { "updated" };
    let message = format!("{verb} {done} of {files} agent files");
    let help = "reach still owns what is left: mend the cause above, then run the command again";
    Diagnostic::new(&codes::WIRING_UNFINISHED, message, help)
}
