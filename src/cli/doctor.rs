//! `reach doctor`.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::json;

use super::context::Context;
use super::diagnostics::prose;
use super::output;
use super::status::Status;
use crate::doctor::{self, ChannelHealth, DoctorOptions, Examination, Finding, Health};
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::names::ChannelName;
use crate::state::dirs::Dirs;
use crate::state::planned::Planned;
use crate::state::project::Project;
use crate::state::secrets::Secrets;
use crate::system::runtime;
use crate::system::terminal::Stream;

/// As wide as a status and the space after it.
const MARGIN: &str = "       ";

/// Check that each channel works, and say what to do if it does not
///
/// It writes nothing, and uses no network without --online. The status is 3 unless every channel
/// is ok and every tool runs.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also make one cheap call per backend, with its login
    #[arg(long)]
    online: bool,

    /// Give up on a probe or a call after this long [default: 20 for a probe, the operation's own for a call]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: Option<u64>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let project = Project::find_to_use(&context.target())?;
    let planned = Planned::of_applied(&project, context.choice().as_ref())?;
    let secrets = match &planned.current {
        Some(generation) => Secrets::of(generation)?,
        None => Secrets::load(&Dirs::find()?.config, &planned.goal.secrets)?,
    };
    let profile = planned.chosen.profile;
    // With two profiles, an apply has to be told which.
    let command = |rest: &str| match planned.sources.manifest.profiles.len() {
        2.. if rest.starts_with("apply") => context.command(&format!("{rest} --profile {profile}")),
        _ => context.command(rest),
    };
    let options = DoctorOptions {
        online: args.online,
        deadline: args.timeout.map(Duration::from_secs),
        invocation: &context.invocation(),
        command: &command,
    };
    let Examination { channels: findings, tools } =
        runtime::block_on(doctor::examine(&planned, &secrets, &options))
            .map_err(Diagnostic::stopped)?;
    let notes = agent_notes(&planned, &command("apply"));

    if context.json {
        let online = args.online;
        output::json(
            &json!({"profile": profile, "online": online, "channels": findings, "tools": tools, "notes": notes}),
        )?;
    } else {
        let all = findings.values().map(|it| &it.finding).chain(tools.values());
        let well = all.filter(|it| it.status == Health::Ok).count();
        let mut lines = table(&findings);
        lines.extend(tools.iter().flat_map(|(name, it)| entry(&format!("tool {name}"), it)));
        lines.extend(notes.iter().map(|note| format!("note: {}", prose::line(note))));
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(format!(
            "{well} of {} ok, on the {profile} profile.",
            findings.len() + tools.len()
        ));
        if !args.online && findings.values().any(|it| it.finding.status <= Health::Warn) {
            lines.push(format!(
                "No site was asked; `{}` does that.",
                context.command("doctor --online")
            ));
        }
        output::result(lines.join("\n"))?;
    }
    let all_well = findings.values().all(ChannelHealth::is_well)
        && tools.values().all(|it| it.status == Health::Ok);
    Ok(if all_well { Status::Done } else { Status::Found })
}

/// Agent files that are missing, out of date or edited. With nothing applied, all would be listed.
fn agent_notes(planned: &Planned, apply: &str) -> Vec<String> {
    let wiring = &planned.plan.wiring;
    let conflicts = wiring.conflicts.iter().map(|it| format!("{}; {}", it.message, it.help));
    let mut notes: Vec<_> = conflicts.collect();
    let paths: Vec<&str> = wiring.steps.iter().map(|step| step.path.as_str()).collect();
    if planned.current.is_some() && notes.is_empty() && !paths.is_empty() {
        notes.push(format!("`{apply}` would update these agent files: {}", paths.join(", ")));
    }
    notes
}

/// Each channel with the backend that would serve it, and under that its other backends.
fn table(channels: &IndexMap<ChannelName, ChannelHealth>) -> Vec<String> {
    let width = channels.keys().map(|name| name.len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (name, ChannelHealth { finding, active_backend, backends }) in channels {
        let active = active_backend.as_deref().unwrap_or("-");
        lines.extend(entry(&format!("{name:width$}  {active}"), finding));
        for (other, finding) in backends.iter().filter(|(other, _)| &***other != active) {
            lines.extend(entry(other, finding).iter().map(|line| format!("{MARGIN}{line}")));
        }
    }
    lines
}

fn entry(title: &str, finding: &Finding) -> Vec<String> {
    let (word, style) = match finding.status {
        Health::Ok => ("ok   ", output::GOOD),
        Health::Warn => ("warn ", output::CAUTION),
        Health::Off => ("off  ", output::DIM),
        Health::Error => ("error", output::BAD),
    };
    let room = Stream::Stdout.width().map(|width| width.clamp(40, 100) - 2 * MARGIN.len());
    let said = prose::wrap(&prose::line(&finding.message), room);
    let detail = finding.detail.iter().flat_map(|detail| detail.lines());
    let detail = detail.map(|line| format!("│ {}", prose::line(line)));
    let next = finding.next.iter().map(|next| {
        format!("next: {}", output::paint(Stream::Stdout, output::BOLD, prose::line(next)))
    });
    let body = said.lines().map(str::to_owned).chain(detail).chain(next);
    let heading = format!("{}  {title}", output::paint(Stream::Stdout, style, word));
    [heading].into_iter().chain(body.map(|line| format!("{MARGIN}{line}"))).collect()
}
