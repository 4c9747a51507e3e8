//! A plan's steps, as lines for a person and as JSON.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::output::{BAD, BOLD, CAUTION, DIM, GOOD, paint};
use crate::model::change::{ChangeKind, FallbackChange};
use crate::model::desired::Selected;
use crate::model::names::{BackendName, ChannelName};
use crate::model::plan::{PlanStep, Subject};
use crate::model::profile::{Chosen, Origin};
use crate::model::wording::in_turn;
use crate::state::project::Project;
use crate::system::terminal::Stream::Stdout;

/// The profile and where it came from, then a line for each step.
pub fn text(project: &Project, Chosen { profile, origin }: Chosen, steps: &[PlanStep]) -> String {
    let origin = match origin {
        Origin::Manifest => project.shown.display().to_string(),
        Origin::Flag => "--profile".to_owned(),
        Origin::Variable => "REACH_PROFILE".to_owned(),
    };
    format!("Profile {}, from {origin}\n{}", paint(Stdout, BOLD, profile), lines(steps))
}

pub fn document(
    chosen: Chosen,
    selected: &IndexMap<ChannelName, Selected>,
    steps: &[PlanStep],
) -> Value {
    json!({
        "profile": chosen.profile,
        "profile_from": chosen.origin,
        "changed": !steps.is_empty(),
        "channels": channels(selected),
        "steps": steps,
    })
}

pub fn channels(channels: &IndexMap<ChannelName, Selected>) -> Value {
    let entry = |it: &Selected| json!({"backend": it.first().0, "fallbacks": it.fallbacks()});
    channels.iter().map(|(name, selected)| (name.to_string(), entry(selected))).collect()
}

pub fn lines(steps: &[PlanStep]) -> String {
    let same_folder = |left: &PlanStep, right: &PlanStep| {
        (left.action, &left.folder) == (right.action, &right.folder)
    };
    let mut lines = String::new();
    for run in steps.chunk_by(same_folder) {
        match run {
            // A skill has a file for each channel.
            [PlanStep { action, folder: Some(folder), .. }, _, _, ..] => {
                lines += &line(*action, folder, Some(&count(run.len(), "file")))
            }
            few => lines.extend(
                few.iter().map(|step| line(step.action, &subject(step), step.reason.as_deref())),
            ),
        }
    }
    lines
}

/// One indented line. The sign says what the colour does.
pub fn line(action: ChangeKind, subject: &str, remark: Option<&str>) -> String {
    let (sign, style) = match action {
        ChangeKind::Add => ("+", GOOD),
        ChangeKind::Change => ("~", CAUTION),
        ChangeKind::Repair => ("!", CAUTION),
        ChangeKind::Remove => ("-", BAD),
    };
    let repair = if action == ChangeKind::Repair { "repair: " } else { "" };
    let remark =
        remark.or((action == ChangeKind::Repair).then_some("it is missing or was changed"));
    let remark =
        remark.map(|remark| paint(Stdout, DIM, format!(" ({repair}{remark})"))).unwrap_or_default();
    format!("  {} {subject}{remark}\n", paint(Stdout, style, sign))
}

/// `1.0 → 1.1`, or the one of them that there is.
pub fn change(from: Option<&str>, to: Option<&str>) -> String {
    match (from, to) {
        (Some(from), Some(to)) if from != to => format!(" {from} → {to}"),
        _ => from.or(to).map(|only| format!(" {only}")).unwrap_or_default(),
    }
}

/// The same for a channel's backends, given the first of each list: `gh → gh, then api`.
pub fn backend_change(from: Option<&str>, to: Option<&str>, fallbacks: &FallbackChange) -> String {
    let list = |first: &str, rest: &[BackendName]| {
        in_turn([first].into_iter().chain(rest.iter().map(|it| &**it)))
    };
    let (from, to) =
        (from.map(|it| list(it, &fallbacks.from)), to.map(|it| list(it, &fallbacks.to)));
    change(from.as_deref(), to.as_deref())
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn subject(step: &PlanStep) -> String {
    let (name, from, to) = (&step.name, step.from.as_deref(), step.to.as_deref());
    match step.kind {
        Subject::Channel => {
            format!("channel {name}, through{}", backend_change(from, to, &step.fallbacks))
        }
        Subject::Server => format!("server {name}, running{}", change(from, to)),
        Subject::Profile | Subject::Tool | Subject::Launchers | Subject::Lock | Subject::File => {
            format!("{name}{}", change(from, to))
        }
    }
}
