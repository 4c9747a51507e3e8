//! `reach gc`.

use indicatif::HumanBytes;
use serde_json::json;

use super::context::Context;
use super::progress::Progress;
use super::status::Status;
use super::{output, steps};
use crate::install::gc::{Garbage, GarbageItem, GarbageKind, gc};
use crate::install::orphans::WhyLeft;
use crate::model::change::ChangeKind;
use crate::model::diagnostic::Result;

/// Free what no project uses
///
/// It keeps each project's last five generations, and forgets projects whose manifest is gone.
/// Their agent files go too, unless someone edited them or the manifest may come back.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show what would go, and remove nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let progress = Progress::default();
    let (garbage, files) = gc(args.dry_run, &|event| progress.show(event))?;
    if context.json {
        let entry = |GarbageItem { kind, path, name }: &GarbageItem| json!({"kind": kind, "name": name, "path": path.to_string_lossy()});
        let removed: Vec<_> = garbage.items.iter().map(entry).collect();
        let files = json!({"removed": files.removed, "left": Vec::from_iter(files.left.keys())});
        output::json(
            &json!({"changed": !removed.is_empty(), "bytes": garbage.bytes, "removed": removed, "agent_files": files}),
        )?;
        return Ok(Status::Done);
    }
    let size = HumanBytes(garbage.bytes);
    let ending = match (garbage.items.is_empty(), args.dry_run) {
        (true, _) => "Nothing to free.".to_owned(),
        (false, true) => format!("This would free {size}. Nothing was removed."),
        (false, false) => format!("Freed {size}."),
    };
    let line = |path: &String| steps::line(ChangeKind::Remove, path, Some("agent file"));
    output::result(
        String::from_iter(files.removed.iter().map(line)) + &summary(&garbage) + &ending,
    )?;
    for (path, why) in &files.left {
        let why = match why {
            WhyLeft::Edited => "it was edited",
            WhyLeft::Blocked => "it can't be changed",
            WhyLeft::ManifestMayReturn => "its manifest may only be on another branch or disk",
        };
        output::note(format_args!("note: reach's part of {path} stays, since {why}"));
    }
    Ok(Status::Done)
}

/// A line for each thing that has a name, and a count of the rest.
fn summary(garbage: &Garbage) -> String {
    let kinds = [
        (GarbageKind::Project, "deleted project"),
        (GarbageKind::Generation, "old generation"),
        (GarbageKind::Environment, "unused environment"),
        (GarbageKind::Archive, "downloaded archive"),
        (GarbageKind::Pack, "cached pack"),
        (GarbageKind::Scratch, "index or scratch folder"),
    ];
    let mut lines = String::new();
    for (kind, noun) in kinds {
        let own = || garbage.items.iter().filter(move |item| item.kind == kind);
        for name in own().filter_map(|item| item.name.as_deref()) {
            lines += &steps::line(ChangeKind::Remove, name, Some(noun));
        }
        if let rest @ 1.. = own().filter(|item| item.name.is_none()).count() {
            lines += &steps::line(ChangeKind::Remove, &steps::count(rest, noun), None);
        }
    }
    lines
}
