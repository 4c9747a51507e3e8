//! `reach describe`.

use std::path::Path;

use serde_json::json;

use super::context::Context;
use super::output;
use super::status::Status;
use crate::model::catalog::Catalog;
use crate::model::codes;
use crate::model::desired::Desired;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::manifest::lookup;
use crate::model::names::HostName;
use crate::model::wiring::{PartContent, Wiring};
use crate::state::dirs::Dirs;
use crate::state::project_files::ProjectFiles;
use crate::state::wiring::{WiringRoot, machine_paths, stored_reach};
use crate::system::env;
use crate::system::terminal::Stream;

/// Print what apply would write for an agent
///
/// The manifest need not name the agent, and nothing is written.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The agent host, such as claude-code or codex
    agent: Option<String>,

    /// Print the MCP entry too, as if the manifest said `mcp: true`
    #[arg(long)]
    mcp: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let agent = host(args.agent.as_deref())?;
    let project = context.project()?;
    // No agent file is read: this is the way out for someone whose file reach can't edit.
    let sources = ProjectFiles::read(&project)?;
    let desired = sources.desired(sources.choose_applied(&project, context.choice().as_ref())?);
    // Only an apply that writes an entry keeps a copy of reach for it.
    let reach = if Wiring::new(&sources.manifest, &desired, project.scope)?.pins_reach() {
        stored_reach::path(&project, &Dirs::find()?)
    } else {
        env::current_exe().io_context("find", Path::new("reach"))?
    };
    let desired = Desired { agents: vec![agent.clone()], mcp: desired.mcp || args.mcp, ..desired };
    let root = WiringRoot::of(&project);
    let mut files = Vec::new();
    let wiring = Wiring::new(&sources.manifest, &desired, project.scope)?;
    for file in wiring.files(&machine_paths(&wiring, &reach)) {
        let is_shared = matches!(file.content, PartContent::Entry(_));
        files.push((root.show(&root.locate(&file)?), is_shared, file.content.alone()));
    }

    if context.json {
        let file = |(path, is_shared, text): &(String, bool, String)| json!({"path": path, "kind": if *is_shared { "mcp" } else { "skill" }, "content": text});
        let files: Vec<_> = files.iter().map(file).collect();
        output::json(&json!({"agent": agent, "profile": desired.profile, "files": files}))?;
    } else if files.is_empty() {
        output::note("The manifest has no channels or tools, so apply would write nothing.");
    } else {
        let block = |(path, is_shared, text): &(String, bool, String)| {
            let remark = if *is_shared { " (merged into what the file holds)" } else { "" };
            let title = format!("==> {path}{remark} <==");
            format!("{}\n{text}", output::paint(Stream::Stdout, output::BOLD, title))
        };
        output::result(files.iter().map(block).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(Status::Done)
}

fn host(typed: Option<&str>) -> Result<&'static HostName> {
    let catalog = Catalog::builtin();
    let Some(typed) = typed else {
        let names: Vec<_> = catalog.hosts.keys().map(|name| &**name).collect();
        let help = format!("run `reach describe AGENT` with one of {}", names.join(", "));
        return Err(Diagnostic::new(&codes::AGENT_UNNAMED, "no agent is named", help).into());
    };
    let known = catalog.hosts.get_key_value(typed).map(|(name, _)| name);
    known.ok_or_else(|| lookup::unknown_agent(catalog, typed).into())
}
