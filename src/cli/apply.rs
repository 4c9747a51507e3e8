//! `reach apply`.

use std::path::PathBuf;

use super::context::Context;
use super::diagnostics::prose;
use super::progress::Progress;
use super::status::Status;
use super::{agent_notes, bundle, lock, next_steps, output, plan, steps, trust};
use crate::install::apply::{self, ApplyOptions};
use crate::install::bundle::Bundle;
use crate::install::event::Event;
use crate::install::packs::PackFetcher;
use crate::model::catalog::links::WEB;
use crate::model::desired::Selected;
use crate::model::diagnostic::Result;
use crate::model::generation::Generation;
use crate::model::plan::Subject;
use crate::model::search::is_searchable;
use crate::model::shell::Shell;
use crate::state::packs::{CachedPacks, GitPacks};
use crate::state::project::Project;
use crate::state::project_files::ProjectFiles;
use crate::system::terminal::Stream;

const EXAMPLES: &str = "\
Examples:
  reach apply
  reach apply --profile server --locked    on a server or in a build: the lock as committed
  reach apply --verify                     repair edited files too";

/// Install the manifest's tools and tell its agents
///
/// The old tools keep working until the new ones do, whenever it fails or is stopped.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Refuse to change the lock
    #[arg(long)]
    locked: bool,

    /// Make no connection: use only what is cached
    #[arg(long)]
    offline: bool,

    /// Install the lock as it is from a file of `reach bundle`, and make no connection
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Hash every installed file, and repair what differs
    #[arg(long)]
    verify: bool,

    /// Replace agent files that someone else wrote or edited
    #[arg(long)]
    force: bool,

    /// Trust the manifest's packs, custom channels, tools and servers without being asked
    #[arg(long)]
    trust: bool,

    /// Only show the plan
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    let from = args.from.as_deref().map(Bundle::open).transpose()?;
    let unpack = |from| bundle::unpack(from, &project, context, args.dry_run);
    let _kept_from_gc = from.as_ref().map(unpack).transpose()?;
    let options = ApplyOptions {
        locked: args.locked || args.from.is_some(),
        offline: args.offline || args.from.is_some(),
        force: args.force,
        depth: plan::depth(args.verify),
    };
    if args.dry_run {
        let git: &dyn GitPacks = if let Some(from) = &from { from } else { &CachedPacks };
        let sources = ProjectFiles::read_with(&project, git)?;
        let planned = plan::make_from(&project, sources, context, options.depth)?;
        apply::admit(&project, &planned, ApplyOptions { force: true, ..options })?;
        plan::show(&project, &planned, context)?;
        return Ok(Status::Done);
    }

    if !args.verify
        && let Some(generation) = plan::show_if_unchanged(&project, context)?
    {
        advise(&next_steps::lines(context, &generation, false));
        return Ok(Status::Done);
    }
    let progress = Progress::default();
    let report = |event: Event<'_>| progress.show(event);
    let fetcher = PackFetcher::new(&project, &report);
    let git: &dyn GitPacks = if options.offline { &CachedPacks } else { &fetcher };
    let (planned, generation) = apply::apply(&project, git, options, &report, |sources| {
        let planned = plan::make_from(&project, sources, context, options.depth)?;
        apply::admit(&project, &planned, options)?;
        trust::require(&project, &planned.sources.manifest, args.trust, true)?;
        Ok(planned)
    })?;
    fetcher.keep_folders(&planned.sources.manifest)?;
    drop(progress);
    trust::note_shadowed(&planned.sources.manifest);

    let steps = planned.plan.steps(&project.lock_name());
    let ending = ready(&project, &generation);
    plan::print(&project, context, planned.chosen, &generation.channels, &steps, &ending)?;
    let mut notes = Vec::from_iter(lock::platforms_tip(&planned.sources));
    // Advice is for what is new. An upgrade or a repair needs none.
    let touches = |kinds: &[Subject]| steps.iter().any(|step| kinds.contains(&step.kind));
    let for_agents =
        if touches(&[Subject::File]) { agent_notes::lines(&generation) } else { Vec::new() };
    notes.extend((!for_agents.is_empty()).then(|| "Agents:".to_owned()));
    notes.extend(for_agents.iter().map(|note| format!("  {note}")));
    notes.extend(next_steps::lines(
        context,
        &generation,
        touches(&[Subject::Channel, Subject::Profile]),
    ));
    advise(&notes);
    Ok(Status::Done)
}

/// Wraps each note to the terminal, except the commands to paste, which are indented furthest.
fn advise(notes: &[String]) {
    let room = Stream::Stderr.width().map(|width| width.clamp(40, 100) - 4);
    let fit = |note: &String| match note.strip_prefix("  ") {
        Some(text) => format!("  {}", prose::wrap(text, room).replace('\n', "\n    ")),
        None => prose::wrap(note, room),
    };
    if !notes.is_empty() {
        output::note(format_args!("\n{}", Vec::from_iter(notes.iter().map(fit)).join("\n")));
    }
}

/// What there is now, and how to use it.
fn ready(project: &Project, generation: &Generation) -> String {
    let mut uses = Vec::new();
    if generation.channels.contains_key(WEB) {
        uses.push((project.command("read https://example.com"), "reads any link"));
    }
    if generation.channels.values().any(is_searchable) {
        uses.push((project.command("search 'some words'"), "asks the channels at once"));
    }
    if let Some(channel) = generation.channels.keys().next() {
        uses.push((project.command(&format!("call {channel}")), "lists what a channel can read"));
    }
    if let Some((command, ..)) = generation.commands().next() {
        uses.push((project.command(&format!("run {command} --help")), "runs a tool"));
        let extend_path = Shell::built_for().evaluate(&project.command("env"));
        uses.push((extend_path, "puts the tools on PATH"));
    }
    let width = uses.iter().map(|(command, _)| command.chars().count()).max().unwrap_or_default();
    let uses: String =
        uses.iter().map(|(command, what)| format!("\n  {command:width$}  {what}")).collect();
    let mut counts = vec![steps::count(generation.channels.len(), "channel")];
    let of_channels: Vec<_> = generation.channels.values().flat_map(Selected::tools).collect();
    let programs =
        generation.tools.iter().filter(|(name, it)| it.exposed && !of_channels.contains(name));
    for (count, noun) in [(programs.count(), "tool"), (generation.servers.len(), "server")] {
        counts.extend((count > 0).then(|| steps::count(count, noun)));
    }
    format!("Applied: {}.{uses}", counts.join(", "))
}
