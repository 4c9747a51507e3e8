//! `reach mcp`.

use std::ffi::OsString;

use super::context::Context;
use super::output;
use super::status::Status;
use crate::launch;
use crate::mcp::{self, Locator};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::generation::Generation;
use crate::model::scope::Scope;
use crate::model::wording::{quoted, series};
use crate::state::applied::{Applied, require_profile};
use crate::state::project::Project;
use crate::system::{env, runtime};

/// Serve the operations over MCP on stdio
///
/// An agent host starts this; `mcp: true` in the manifest tells it to. With SERVER, it starts
/// that entry of the manifest's `servers` in place of reach's own.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// One of the manifest's `servers`
    #[arg(conflicts_with = "allow_private")]
    server: Option<String>,

    /// Let a URL lead to a loopback, private or link-local address
    #[arg(long)]
    allow_private: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    if let Some(name) = &args.server {
        return start_server(name, context);
    }
    let locator = Locator { target: context.target(), choice: context.choice() };
    let opened = Project::find_to_use(&locator.target)
        .and_then(|project| Ok((Applied::open(&project, None)?.generation.profile, project)));
    match opened {
        Ok((applied, project)) => require_profile(&project, applied, locator.choice.as_ref())?,
        // A host shows a server that exits as broken, and no reason. One that runs can give it.
        Err(failure) => {
            output::note(format_args!(
                "note: serving no channel yet\n{}",
                locator.explain(failure)
            ));
        }
    }
    runtime::block_on(mcp::serve(locator, args.allow_private)).map_err(Diagnostic::stopped)??;
    Ok(Status::Done)
}

/// Runs the locked command of a server in reach's place.
fn start_server(name: &str, context: &Context) -> Result<Status> {
    let project = Project::find_to_use(&context.target())?;
    let generation = context.applied()?.generation;
    let server = generation.servers.get(name).cloned();
    let server = server.ok_or_else(|| unknown_server(name, &generation))?;
    let Some((command, arguments)) = server.run.split_first() else {
        return Err(unknown_server(name, &generation).into());
    };
    // Hosts start a server in any folder, and a relative path in `run` must mean one thing.
    if project.scope == Scope::Project {
        env::set_current_dir(&project.root).io_context("enter", &project.root)?;
    }
    let arguments = Vec::from_iter(arguments.iter().map(OsString::from));
    launch::run_tool(
        &generation.with_env_of(&server),
        command,
        &arguments,
        super::run::options(&[]),
    )
    .map(Status::Tool)
}

fn unknown_server(name: &str, generation: &Generation) -> Diagnostic {
    let mut help = "list it under `servers` in the manifest, and run `reach apply`".to_owned();
    if !generation.servers.is_empty() {
        help += &format!("; applied so far: {}", series(generation.servers.keys(), "and"));
    }
    let message = format!("no applied server is called {}", quoted(name));
    Diagnostic::new(&codes::SERVER_UNKNOWN, message, help)
}
