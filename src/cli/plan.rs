//! `reach plan`.

use super::{Context, Status, output, schema_copy, steps};
use crate::model::diagnostic::Result;
use crate::state::project::Project;
use crate::state::settings::Settings;
use crate::state::store::Depth;
use crate::state::survey::{Sources, Survey};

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
    Settings::load(&crate::state::dirs::Dirs::find()?)?;
    Survey::new(project, sources, chosen, depth)
}

pub fn show(project: &Project, survey: &Survey, context: &Context) -> Result<()> {
    schema_copy::note_if_stale(project, &survey.sources.manifest);
    for conflict in &survey.plan.wiring.conflicts {
        output::note(format_args!(
            "note: {}; apply will refuse without `--force`",
            conflict.message
        ));
    }
    if context.json {
        return output::json(&steps::document(survey));
    }
    let ending = if survey.plan.steps.is_empty() {
        "Nothing to do.".to_owned()
    } else {
        let several = survey.sources.manifest.profiles.len() > 1;
        let apply = if several {
            format!("apply --profile {}", survey.chosen.profile)
        } else {
            "apply".to_owned()
        };
        format!("Run `{}` to make these changes.", project.command(&apply))
    };
    output::result(steps::text(project, survey) + &ending)
}
