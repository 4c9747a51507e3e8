//! `reach secret`. No value is ever printed, and neither is anything that might be one.

mod import;
mod list;
pub(super) mod names;
mod set;
mod unset;

use super::context::Context;
use super::status::Status;
use crate::model::diagnostic::Result;

const EXAMPLES: &str = "\
Examples:
  reach secret set github-token
  reach secret set twitter-cookies < cookies.json
  reach secret set proxy

`reach channels` shows which secret each channel takes.
REACH_SECRET_GITHUB_TOKEN overrides `github-token`, and so on for the others.
`secret-commands` in reach's config.yaml takes a secret from a password manager.";

/// Store keys, cookies and proxies
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Set(set::Args),
    /// List the secrets that are set, without their values
    List,
    Unset(unset::Args),
    Import(import::Args),
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    match args.command {
        Command::Set(args) => set::run(&args, context),
        Command::List => list::run(context),
        Command::Unset(args) => unset::run(&args, context),
        Command::Import(args) => import::run(&args, context),
    }
    .map(|()| Status::Done)
}
