//! `reach call`.

use super::{Context, Status};
use crate::model::diagnostic::{Diagnostic, Result};

/// Read from a channel
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> Result<Status> {
    Err(Diagnostic::new(
        &crate::model::codes::USAGE,
        "this build lacks the command",
        "upgrade reach",
    )
    .into())
}
