//! `reach uninstall`.

use indicatif::HumanBytes;
use serde_json::json;

use super::context::Context;
use super::progress::Progress;
use super::status::Status;
use super::{output, steps};
use crate::install::uninstall::{UninstallOptions, Uninstalled, uninstall};
use crate::model::diagnostic::Result;
use crate::state::applied;

/// Remove what this manifest installed
///
/// Its launchers and agent files go, and the tools that no other project uses. The manifest, the
/// lock and your secrets stay.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show what would go, and remove nothing
    #[arg(long)]
    dry_run: bool,

    /// Remove agent files even if someone edited them
    #[arg(long)]
    force: bool,

    /// Leave the skill and the MCP entries, as where they are committed
    #[arg(long, conflicts_with = "force")]
    keep_agent_files: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    applied::require_choice(&project, context.flag().as_ref())?;
    let progress = Progress::default();
    let Args { dry_run, force, keep_agent_files } = args;
    let options = UninstallOptions { dry_run, force, keep_agent_files };
    let Uninstalled { steps, garbage } =
        uninstall(&project, &options, &|event| progress.show(event))?;
    let changed = !garbage.items.is_empty();
    if context.json {
        output::json(&json!({"changed": changed, "steps": steps, "bytes": garbage.bytes}))?;
        return Ok(Status::Done);
    }
    let size = HumanBytes(garbage.bytes);
    let ending = match (changed, dry_run) {
        (false, _) => format!("Nothing is applied for {}.", project.shown.display()),
        (true, true) => format!("This would free {size}. Nothing was removed."),
        (true, false) => format!(
            "Uninstalled, which freed {size}. Secrets are kept; `reach gc` frees the downloads."
        ),
    };
    output::result(steps::lines(&steps) + &ending)?;
    Ok(Status::Done)
}
