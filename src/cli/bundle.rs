//! `reach bundle`, and the first half of `reach apply --from`.

use std::path::PathBuf;

use indicatif::HumanBytes;
use serde_json::json;

use super::context::Context;
use super::progress::Progress;
use super::status::Status;
use super::{output, platforms, steps};
use crate::install::bundle::{self, Bundle};
use crate::install::event::Event;
use crate::install::packs::PackFetcher;
use crate::model::diagnostic::Result;
use crate::model::platform::Platform;
use crate::model::supply::selection::scope;
use crate::state::lock_selection;
use crate::state::project::Project;
use crate::state::project_files::ProjectFiles;
use crate::system::fs::FileLock;

const EXAMPLES: &str = "\
Examples:
  reach bundle tools.bundle
  reach bundle tools.bundle --platform linux-aarch64 --profile server
  reach apply --from tools.bundle    on the other machine, beside the manifest and lock";

/// Put all that the lock needs in one file, for a machine with no network
///
/// It downloads what is not cached, and installs and runs nothing.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The bundle to write
    #[arg(value_name = "FILE")]
    output: PathBuf,

    /// The locked platforms to bundle for [default: this machine's]
    #[arg(long, value_name = "P", value_delimiter = ',', value_parser = platforms::parser())]
    platform: Vec<Platform>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    let progress = Progress::default();
    let report = |event: Event<'_>| progress.show(event);
    let files = ProjectFiles::read_with(&project, &PackFetcher::new(&project, &report))?;
    let platforms = if args.platform.is_empty() { vec![files.host] } else { args.platform };
    let selection =
        lock_selection::select(&project, &files, context.choice().as_ref(), &platforms)?
            .without_installers();
    let written = bundle::create(&args.output, &selection, &report)?;
    drop(progress);

    let file = args.output.to_string_lossy();
    if context.json {
        output::json(&json!({
            "file": file,
            "platforms": selection.platforms,
            "profile": selection.profile,
            "archives": written.archives,
            "packs": written.packs,
            "bytes": written.bytes,
        }))?;
    } else {
        let packs = (written.packs > 0).then(|| steps::count(written.packs, "pack"));
        let contents = [steps::count(written.archives, "archive")].into_iter().chain(packs);
        let profile = selection.profile.map_or(String::new(), |it| format!(" --profile {it}"));
        output::result(format_args!(
            "Wrote {file} for {}: {}, {}.\nBeside the manifest and its lock, `{}` installs it.",
            scope(&selection.platforms, selection.profile),
            Vec::from_iter(contents).join(" and "),
            HumanBytes(written.bytes),
            project.command(&format!("apply --from {}{profile}", output::shell_word(&file))),
        ))?;
    }
    Ok(Status::Done)
}

/// Fills the cache from `bundle`, or in a dry run only checks that it could. `gc` waits
/// for as long as the result is held.
pub fn unpack(
    bundle: &Bundle,
    project: &Project,
    context: &Context,
    dry_run: bool,
) -> Result<Option<FileLock>> {
    let files = ProjectFiles::read_with(project, bundle)?;
    let choice = context.choice();
    // An apply is of one profile, so with two it must be told which.
    files.manifest.choose(choice.as_ref())?;
    files.require_host()?;
    let selection = lock_selection::select(project, &files, choice.as_ref(), &[files.host])?
        .without_installers();
    bundle.require_covers(&selection)?;
    if dry_run {
        return bundle.verify().map(|()| None);
    }
    let progress = Progress::default();
    bundle.unpack(&selection, &|event| progress.show(event)).map(Some)
}
