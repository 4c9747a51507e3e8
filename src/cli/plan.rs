//! `reach plan`.

use indexmap::IndexMap;

use super::context::Context;
use super::status::Status;
use super::{output, schema_copy, steps};
use crate::model::desired::Selected;
use crate::model::diagnostic::Result;
use crate::model::generation::Generation;
use crate::model::names::ChannelName;
use crate::model::plan::PlanStep;
use crate::model::profile::Chosen;
use crate::state::dirs::Dirs;
use crate::state::planned::{self, Planned};
use crate::state::project::Project;
use crate::state::project_files::ProjectFiles;
use crate::state::settings::Settings;
use crate::state::store::Depth;

/// Show what apply would do
///
/// It uses no network, writes nothing and runs nothing.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  reach plan --profile server\n  reach plan --check --verify")]
pub struct Args {
    /// Exit with status 3 if apply would change anything
    #[arg(long)]
    check: bool,

    /// Hash every installed file, to find edits too
    #[arg(long)]
    verify: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    if !args.verify && show_if_unchanged(&project, context)?.is_some() {
        schema_copy::note_if_stale(&project, &String::from_utf8_lossy(&project.read()?));
        return Ok(Status::Done);
    }
    let planned = make(&project, context, depth(args.verify))?;
    let has_steps = show(&project, &planned, context)?;
    Ok(if args.check && has_steps { Status::Found } else { Status::Done })
}

pub fn depth(verify: bool) -> Depth {
    if verify { Depth::Verify } else { Depth::Metadata }
}

pub fn make(project: &Project, context: &Context, depth: Depth) -> Result<Planned> {
    make_from(project, ProjectFiles::read(project)?, context, depth)
}

pub fn make_from(
    project: &Project,
    sources: ProjectFiles,
    context: &Context,
    depth: Depth,
) -> Result<Planned> {
    sources.refuse_edited_packs(project)?;
    let chosen = sources.manifest.choose(context.choice().as_ref())?;
    // A setting that is wrong is refused even on a day when nothing needs it.
    Settings::load(&Dirs::find()?)?;
    Planned::new(project, sources, chosen, depth)
}

/// Gives whether there are any steps.
pub fn show(project: &Project, planned: &Planned, context: &Context) -> Result<bool> {
    schema_copy::note_if_stale(project, &planned.sources.manifest.source.text);
    super::trust::note_shadowed(&planned.sources.manifest);
    for conflict in &planned.plan.wiring.conflicts {
        output::note(format_args!(
            "note: {}; apply will refuse without `--force`",
            conflict.message
        ));
    }
    let Planned { chosen, goal, plan, sources, .. } = planned;
    let several = sources.manifest.profiles.len() > 1;
    let apply =
        if several { format!("apply --profile {}", chosen.profile) } else { "apply".to_owned() };
    let ending = format!("Run `{}` to make these changes.", project.command(&apply));
    let steps = plan.steps(&project.lock_name());
    print(project, context, *chosen, &goal.channels, &steps, &ending)?;
    Ok(!steps.is_empty())
}

/// Says that there is nothing to do, if that can be told without parsing.
pub fn show_if_unchanged(project: &Project, context: &Context) -> Result<Option<Generation>> {
    let planned = planned::from_generation(project, context.choice().as_ref());
    let Some((chosen, generation, _)) = planned.filter(|(.., plan)| plan.is_empty()) else {
        return Ok(None);
    };
    Settings::load(&Dirs::find()?)?;
    print(project, context, chosen, &generation.channels, &[], "")?;
    Ok(Some(generation))
}

/// The result of `plan` or `apply`. `ending` follows the steps, if there are any.
pub fn print(
    project: &Project,
    context: &Context,
    chosen: Chosen,
    channels: &IndexMap<ChannelName, Selected>,
    steps: &[PlanStep],
    ending: &str,
) -> Result<()> {
    if context.json {
        return output::json(&steps::document(chosen, channels, steps));
    }
    output::result(
        steps::text(project, chosen, steps)
            + if steps.is_empty() { "Nothing to do." } else { ending },
    )
}
