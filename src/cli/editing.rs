//! What `add` and `remove` share: changing a manifest on disk, and saying what changed.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::context::Context;
use super::output;
use super::status::Status;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::manifest::DeclaredPacks;
use crate::model::manifest::edit::{self, Change, EditedManifest};
use crate::model::scope::Scope;
use crate::state::packs::{self, CachedPacks};
use crate::state::project::Project;
use crate::system::fs::{self, FileLock, Mode};

pub fn run(change: Change, channels: &[String], context: &Context) -> Result<Status> {
    let project = context.project()?;
    // What can't be read is refused as every command refuses it.
    project.read()?;
    let file = real_file(&project)?;
    let folder = file.parent().expect("a file's real path has a folder");
    let _lock = FileLock::on_folder(folder).io_context("lock", folder)?;

    let name = project.shown.to_string_lossy();
    let find = |declared: &DeclaredPacks<'_>| packs::contents(&project, declared, &CachedPacks);
    let edited =
        edit::edit(&name, &project.read()?, change, channels, context.flag().as_ref(), find)?;
    if !edited.changes.is_empty() {
        replace(&file, &edited.bytes).io_context("write", &project.shown)?;
    }
    report(change, &edited, &name, context)?;
    Ok(Status::Done)
}

/// The file behind the manifest, which may be a link. A repository's link must stay inside it; a
/// person's own manifest may lead anywhere, such as to their dotfiles.
fn real_file(project: &Project) -> Result<PathBuf> {
    let file = fs::canonicalize(&project.manifest).io_context("find", &project.shown)?;
    if project.scope == Scope::Global || file.starts_with(&project.root) {
        return Ok(file);
    }
    let message = format!("{} is a link to a file outside its folder", project.shown.display());
    let help = format!(
        "reach does not write through it; to edit that file, name it with `-f {}`",
        output::shell_word(&file.to_string_lossy())
    );
    Err(Diagnostic::new(&codes::MANIFEST_UNEDITABLE, message, help).in_file(&project.shown).into())
}

fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would go past the file's own permissions.
    if file.metadata()?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    fs::write_atomic(file, bytes, Mode::Keep)
}

fn report(change: Change, edited: &EditedManifest, file: &str, context: &Context) -> Result<()> {
    let EditedManifest { changes, present, .. } = edited;
    let (key, verb, preposition) = match change {
        Change::Add => ("added", "Added", "to"),
        Change::Remove => ("removed", "Removed", "from"),
    };
    if context.json {
        let changed =
            changes.iter().map(|(channel, list)| json!({"channel": channel, "list": list}));
        let changed: Vec<_> = changed.collect();
        return output::json(&json!({"file": file, "changed": !changes.is_empty(), key: changed}));
    }
    for (channel, list) in changes {
        output::result(format_args!("{verb} {channel} {preposition} `{list}` in {file}"))?;
    }
    for channel in present {
        output::result(format_args!("{file} has {channel} already"))?;
    }
    if !changes.is_empty() {
        output::note(format_args!("Next: `{}`", context.command("apply")));
    }
    Ok(())
}
