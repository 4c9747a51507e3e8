//! `reach lock`.

use serde_json::json;

use super::context::Context;
use super::packs::PackMove;
use super::progress::Progress;
use super::status::Status;
use super::{output, steps, trust};
use crate::install::event::Event;
use crate::install::lock::{self, LockOptions};
use crate::install::packs::PackFetcher;
use crate::model::change::ChangeKind;
use crate::model::diagnostic::Result;
use crate::model::lock::{BackendMove, Lock, Move, backend_moves, moves};
use crate::state::project::Project;
use crate::state::project_files::ProjectFiles;

const EXAMPLES: &str = "\
Examples:
  reach lock --check                  in a build: is the committed lock up to date?
  reach lock --upgrade yt-dlp         move the pins of one tool, or one pack
  reach lock --upgrade --dry-run      see what is newer";

/// Pin every package by hash in reach.lock
///
/// It locks what is new or changed, for every declared profile. Other pins move only with --upgrade.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Move the pins of these tools and packs, or of all, to the newest. With none named, move
    /// default backends too
    #[arg(long, value_name = "TOOL|PACK", num_args = 0.., value_delimiter = ',')]
    upgrade: Option<Vec<String>>,

    /// Say why the lock is stale and exit with status 3, if it is. Uses no network, but for a pack
    /// that is not on this machine
    #[arg(long, conflicts_with = "upgrade")]
    check: bool,

    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Trust the manifest's packs, custom channels, tools and servers without being asked
    #[arg(long)]
    trust: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    let progress = Progress::of_locking();
    let report = |event: Event<'_>| progress.show(event);
    let fetcher =
        PackFetcher::new(&project, &report).for_locking(args.upgrade.as_deref(), args.dry_run);
    let read = || {
        let sources = ProjectFiles::read_with(&project, &fetcher)?;
        // Every profile is locked, so a choice changes nothing. One that is wrong is still refused.
        context.choice().map(|choice| sources.manifest.choose(Some(&choice))).transpose()?;
        Result::<_>::Ok(sources)
    };
    if args.check {
        return check(&project, &read()?, context);
    }

    let options = LockOptions { upgrade: args.upgrade.as_deref(), dry_run: args.dry_run };
    let outcome = lock::lock(&project, &options, &report, || {
        let sources = read()?;
        trust::require(&project, &sources.manifest, args.trust, !args.dry_run)?;
        match options.upgrade {
            Some([]) => sources.with_current_defaults(),
            _ => Ok(sources),
        }
    })?;
    fetcher.keep_folders(&outcome.sources.manifest)?;
    let no_lock = Lock::default();
    let before = outcome.sources.lock().unwrap_or(&no_lock);
    let packs = PackMove::all(before, &outcome.sources.manifest, &fetcher);
    drop(progress);

    let (moves, backends) = (moves(before, &outcome.lock), backend_moves(before, &outcome.lock));
    if context.json {
        output::json(&json!({
            "changed": outcome.changed(),
            "platforms": outcome.lock.platforms,
            "moves": moves,
            "backends": backends,
            "packs": packs,
        }))?;
    } else {
        let (file, platforms) = (
            project.shown_lock(),
            Vec::from_iter(outcome.lock.platforms.iter().map(|platform| platform.name()))
                .join(", "),
        );
        let ending = match (outcome.changed(), args.dry_run) {
            (false, _) => format!("{} is up to date.", file.display()),
            (true, true) => format!("{} would change. Nothing was written.", file.display()),
            (true, false) => format!(
                "Wrote {} for {platforms}. `{}` installs it.",
                file.display(),
                project.command("apply")
            ),
        };
        let lines = packs
            .iter()
            .map(PackMove::lines)
            .chain(backends.iter().map(backend_line))
            .chain(moves.iter().map(line));
        output::result(lines.collect::<String>() + &ending)?;
    }
    platforms_tip(&outcome.sources).filter(|_| !args.dry_run).inspect(|tip| output::note(tip));
    Ok(Status::Done)
}

fn check(project: &Project, sources: &ProjectFiles, context: &Context) -> Result<Status> {
    let reasons: Vec<_> = sources.stale.iter().map(ToString::to_string).collect();
    let file = project.shown_lock();
    if context.json {
        output::json(&json!({"changed": !reasons.is_empty(), "reasons": reasons}))?;
    } else if reasons.is_empty() {
        output::result(format_args!("{} is up to date.", file.display()))?;
    } else {
        let (reasons, lock) = (reasons.join("\n  "), project.command("lock"));
        output::result(format_args!(
            "{} is stale:\n  {reasons}\nRun `{lock}` and commit the result.",
            file.display()
        ))?;
    }
    Ok(if reasons.is_empty() { Status::Done } else { Status::Found })
}

/// For a first lock: which machines it covers, and how to add more.
pub fn platforms_tip(before: &ProjectFiles) -> Option<String> {
    (before.lockfile.is_none() && before.manifest.platforms.is_none()).then(|| {
        format!("The lock covers {}. For other machines too, add a line such as `platforms: [linux-64, osx-arm64]`.", before.host)
    })
}

fn backend_line(BackendMove { profile, channel, from, to, fallbacks }: &BackendMove<'_>) -> String {
    let change = steps::backend_change(Some(from), Some(to), fallbacks);
    steps::line(ChangeKind::Change, &format!("{channel} on {profile}:{change}"), None)
}

fn line(Move { tool, package, from, to }: &Move) -> String {
    let action = match (from, to) {
        (None, _) => ChangeKind::Add,
        (_, None) => ChangeKind::Remove,
        _ => ChangeKind::Change,
    };
    let name =
        package.as_ref().map_or_else(|| tool.to_string(), |package| format!("{tool}: {package}"));
    steps::line(
        action,
        &(name + &steps::change(from.as_deref(), to.as_deref())),
        (from == to).then_some("another build"),
    )
}
