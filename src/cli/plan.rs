//! `reach plan`.

use indexmap::IndexMap;

use super::{Context, Status, output, schema_copy, steps};
use crate::model::desired::Selected;
use crate::model::diagnostic::Result;
use crate::model::generation::Generation;
use crate::model::names::ChannelName;
use crate::model::plan::Step;
use crate::model::profile::Chosen;
use crate::state::dirs::Dirs;
use crate::state::project::Project;
use crate::state::settings::Settings;
use crate::state::store::Depth;
use crate::state::survey::{Sources, Survey};
use crate::state::unchanged;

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
    let survey = survey(&project, context, depth(args.verify))?;
    show(&project, &survey, context)?;
    Ok(if args.check && !survey.plan.steps.is_empty() { Status::Found } else { Status::Done })
}

pub fn depth(verify: bool) -> Depth {
    if verify { Depth::Verify } else { Depth::Glance }
}

pub fn survey(project: &Project, context: &Context, depth: Depth) -> Result<Survey> {
    let sources = Sources::read(project)?;
    let chosen = sources.manifest.choose(context.choice().as_ref())?;
    // A setting that is wrong is refused even on a day when nothing needs it.
    Settings::load(&Dirs::find()?)?;
    Survey::new(project, sources, chosen, depth)
}

pub fn show(project: &Project, survey: &Survey, context: &Context) -> Result<()> {
    schema_copy::note_if_stale(project, &survey.sources.manifest.source.text);
    for conflict in &survey.plan.wiring.conflicts {
        output::note(format_args!(
            "note: {}; apply will refuse without `--force`",
            conflict.message
        ));
    }
    let Survey { chosen, desired, plan, sources, .. } = survey;
    let several = sources.manifest.profiles.len() > 1;
    let apply =
        if several { format!("apply --profile {}", chosen.profile) } else { "apply".to_owned() };
    let ending = format!("Run `{}` to make these changes.", project.command(&apply));
    print(project, context, *chosen, &desired.channels, &plan.steps, &ending)
}

/// Says that there is nothing to do, if that can be told without planning.
pub fn show_if_unchanged(project: &Project, context: &Context) -> Result<Option<Generation>> {
    let Some((chosen, generation)) = unchanged::find(project, context.choice().as_ref()) else {
        return Ok(None);
    };
    print(project, context, chosen, &generation.channels, &[], "")?;
    Ok(Some(generation))
}

/// The result of `plan` or `apply`. `ending` follows the steps, if there are any.
pub fn print(
    project: &Project,
    context: &Context,
    chosen: Chosen,
    channels: &IndexMap<ChannelName, Selected>,
    steps: &[Step],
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
