//! What the skill says of the manifest's `tools` and `servers`.

use super::owner::Owner;
use super::text;
use crate::model::catalog::tool::Tool;
use crate::model::desired::Desired;
use crate::model::wording::series;

/// The commands that are for an agent to run, with their tool: all but those of servers.
pub fn commands(desired: &Desired) -> impl Iterator<Item = (&str, &Tool)> {
    let is_server = |command: &str| {
        desired.servers.values().any(|server| server.run.first().is_some_and(|it| it == command))
    };
    let tools = desired.programs.iter().map(|name| &desired.tools[name].tool);
    let all = tools.flat_map(|tool| tool.commands.iter().map(move |command| (&**command, tool)));
    all.filter(move |(command, _)| !is_server(command))
}

/// The sections on programs and on servers, each with a blank line after it.
pub fn sections(owner: &Owner, desired: &Desired) -> String {
    let line = |(command, tool): (&str, &Tool)| {
        let about = if tool.summary.is_empty() { &tool.package } else { &tool.summary };
        format!("- `{}`: {}\n", owner.command(&format!("run {command}")), text::sentence(about))
    };
    let lines: String = commands(desired).map(line).collect();
    let mut sections = String::new();
    if !lines.is_empty() {
        sections += &format!(
            "## Programs

These are locked to the team's versions, so use them in place of another copy. Arguments go after the
command. A program may write, post or send in the user's name: do that only when the user asks for it.

{lines}
"
        );
    }
    if !desired.servers.is_empty() {
        sections += &format!(
            "## Other MCP servers

Your host starts {} through reach. If one's tools are missing, `{}` says why.

",
            series(desired.servers.keys(), "and"),
            owner.command("doctor"),
        );
    }
    sections
}
