//! `reach sbom`.

use jiff::Timestamp;

use super::context::Context;
use super::status::Status;
use super::{output, platforms};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::platform::Platform;
use crate::model::supply::sbom;
use crate::state::lock_selection;
use crate::state::project_files::ProjectFiles;
use crate::system::env;

const EXAMPLES: &str = "\
Examples:
  reach sbom > reach.cdx.json
  reach sbom --profile server --platform linux-64";

/// Print the lock as a CycloneDX bill of materials
///
/// It installs nothing and asks no registry. The same lock gives the same bytes.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Only these of the locked platforms
    #[arg(long, value_name = "P", value_delimiter = ',', value_parser = platforms::parser())]
    platform: Vec<Platform>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    let files = ProjectFiles::read(&project)?;
    let selection =
        lock_selection::select(&project, &files, context.choice().as_ref(), &args.platform)?;
    output::json(&sbom::document(&project.lock_name(), &selection, source_date()?))?;
    Ok(Status::Done)
}

/// The time that a reproducible build gives to all that it makes.
fn source_date() -> Result<Option<Timestamp>> {
    let Some(text) = env::var("SOURCE_DATE_EPOCH") else { return Ok(None) };
    let seconds = text.parse().ok().filter(|&seconds| seconds >= 0);
    let time = seconds.and_then(|seconds| Timestamp::from_second(seconds).ok());
    time.map(Some).ok_or_else(|| {
        let help = "set it to the seconds since 1970, as `date +%s` prints them, or unset it";
        Diagnostic::new(&codes::SETTINGS_INVALID, "`SOURCE_DATE_EPOCH` is not a time", help).into()
    })
}
