//! The health of the manifest's `tools`, with the servers that run them.

use std::collections::BTreeSet;

use super::backend::Finding;
use super::options::DoctorOptions;
use super::problem::{Problem, ProblemKind, sentence};
use super::shadow::{Shadowing, find_shadowing};
use super::user_steps::proxy_problem;
use crate::model::generation::Generation;
use crate::model::names::ToolName;
use crate::model::wording::series;
use crate::state::secrets::Secrets;

/// `problem` is what its probe or its files showed.
pub fn examine(
    name: &ToolName,
    problem: Option<&Problem>,
    generation: &Generation,
    secrets: &Secrets,
    options: &DoctorOptions<'_>,
) -> Finding {
    let installed = &generation.tools[name];
    let mut problems = Vec::from_iter(problem.cloned());
    problems.extend(unset_secrets(name, generation, secrets, options.command));
    problems.extend(proxy_problem(name, installed, secrets, options.command));

    let mut remarks = Vec::new();
    if problem.is_none() {
        remarks.push(format!("{name} {} runs.", installed.version));
        let servers = generation.servers.iter().filter(|(_, server)| server.runs(&installed.tool));
        let servers = Vec::from_iter(servers.map(|(name, _)| name));
        if !servers.is_empty() {
            remarks.push(format!("Not verified: the MCP handshake of {}.", series(servers, "and")));
        }
    }
    for command in installed.commands.keys() {
        match find_shadowing(command, &generation.bin, options.command) {
            Some(Shadowing::Problem(problem)) => problems.push(problem),
            Some(Shadowing::Remark(remark)) => remarks.push(remark),
            None => {}
        }
    }
    Finding::new(problems, remarks, problem.is_some())
}

/// A step for each secret that `tool` or a server of it names, and that has no value.
pub fn unset_secrets(
    tool: &ToolName,
    generation: &Generation,
    secrets: &Secrets,
    command: &dyn Fn(&str) -> String,
) -> Vec<Problem> {
    let tool = &generation.tools[tool].tool;
    let servers = generation.servers.values().filter(|server| server.runs(tool));
    let mut names: BTreeSet<_> = tool.launch.secrets();
    names.extend(servers.flat_map(|server| server.secrets()).map(str::to_owned));
    // Whether one that a backend lists is needed is that backend's to say.
    let backends = || generation.channels.values().flat_map(|channel| channel.backends.values());
    names.retain(|name| backends().all(|backend| !backend.secrets.contains_key(name.as_str())));
    let step = |name: String| {
        let spec =
            generation.secrets.get(name.as_str()).filter(|_| secrets.source(&name).is_none())?;
        let message = format!("Needs `{name}`. {}", sentence(&spec.summary));
        Some(Problem::new(ProblemKind::Step, message, command(&format!("secret set {name}"))))
    };
    names.into_iter().filter_map(step).collect()
}
