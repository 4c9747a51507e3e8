//! Agents: the skill, the entries in hosts' files, and the MCP server.

pub mod client;
mod conflicts;
mod describe;
mod hosts;
mod links;
mod mcp;
mod mcp_reading;
mod programs;
mod real_hosts;
mod shared_files;
mod skill;
mod undoing;
mod user_level;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::support::{Outcome, Sandbox, snapshot};

const SKILL: &str = ".agents/skills/reach/SKILL.md";

/// A manifest whose one channel needs no tool, and so no registry.
fn manifest(agents: &str) -> String {
    format!("profile: server\nchannels: [rss]\nagents: [{agents}]\nmcp: true\n")
}

fn unwired() -> &'static str {
    "profile: server\nchannels: [rss]\n"
}

fn apply(sandbox: &Sandbox, manifest: &str) -> Outcome {
    sandbox.manifest(manifest);
    sandbox.reach(&["apply"])
}

fn wired(agents: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    apply(&sandbox, &manifest(agents)).ok();
    sandbox
}

fn apply_global(sandbox: &Sandbox, manifest: &str) -> Outcome {
    sandbox.write(sandbox.home.join(".config/reach/reach.yaml"), manifest);
    sandbox.reach(&["--global", "apply"])
}

/// The project's files and folders, but for the manifest and the lock.
fn agent_files(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = snapshot(&sandbox.project);
    files.retain(|path, _| !path.to_string_lossy().starts_with("reach."));
    files
}

/// Copies the project's files over those of `to`, as a clone or a pull does.
fn check_out(from: &Sandbox, to: &Sandbox) {
    for (path, bytes) in snapshot(&from.project) {
        if from.project.join(&path).is_file() {
            to.write(path, bytes);
        }
    }
}
