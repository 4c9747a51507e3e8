//! For each declared channel and tool: does it work, and if not, what next.
//!
//! It writes nothing, and asks no site unless told to. What it did not see it does not claim.

mod backend;
mod channel;
mod online;
mod options;
mod problem;
mod programs;
mod shadow;
mod user_steps;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures::future::join_all;
use indexmap::IndexMap;

pub use self::backend::Finding;
pub use self::channel::ChannelHealth;
pub use self::options::DoctorOptions;
pub use self::problem::Health;
use self::problem::{Problem, ProblemKind};
pub use self::programs::unset_secrets;
pub use self::user_steps::steps_for_channel;
use crate::launch;
use crate::model::catalog::launch::LaunchTemplate;
use crate::model::desired::Selected;
use crate::model::generation::{Generation, Installed};
use crate::model::names::{ChannelName, ToolName};
use crate::state::planned::Planned;
use crate::state::secrets::Secrets;

/// Ten times what the slowest tool takes.
const PROBE_DEADLINE: Duration = Duration::from_secs(20);

pub struct Examination {
    pub channels: IndexMap<ChannelName, ChannelHealth>,
    /// The manifest's `tools`.
    pub tools: BTreeMap<ToolName, Finding>,
}

pub async fn examine(
    planned: &Planned,
    secrets: &Secrets,
    options: &DoctorOptions<'_>,
) -> Examination {
    let generation = planned.current.clone().map(without_bytecode);
    let applied = |name: &ChannelName| generation.as_ref()?.channels.get(name);
    let settled = |name: &&ChannelName| !planned.is_pending(name);
    let declared = || planned.goal.channels.keys();

    let programs = || planned.sources.manifest.programs.tool_names();

    let mut tools: BTreeSet<_> =
        declared().filter(settled).filter_map(applied).flat_map(Selected::tools).collect();
    tools.extend(programs().filter(|name| !planned.is_program_pending(name)));
    let tool_problems = tools.into_iter().map(async |tool| {
        let installed = generation.as_ref()?.tools.get(tool)?;
        Some((tool, tool_problem(tool, installed, planned, options).await?))
    });
    let tool_problems: BTreeMap<_, _> =
        join_all(tool_problems).await.into_iter().flatten().collect();

    let findings = declared().map(async |name| {
        let finding = match generation.as_ref().zip(applied(name)) {
            Some((generation, selected)) if settled(&name) => {
                ChannelHealth::examine(
                    (name, selected),
                    generation,
                    &tool_problems,
                    secrets,
                    options,
                )
                .await
            }
            other => ChannelHealth::off(other.map(|(_, selected)| selected), options),
        };
        (name.clone(), finding)
    });
    let tools = programs().map(|name| {
        let finding = match generation.as_ref().filter(|it| it.tools.contains_key(name)) {
            None => Finding::off("Declared, but not applied.", options),
            Some(_) if planned.is_program_pending(name) => {
                Finding::off("It or a server of it has changed since the last apply.", options)
            }
            Some(applied) => {
                programs::examine(name, tool_problems.get(name), applied, secrets, options)
            }
        };
        (name.clone(), finding)
    });
    Examination { channels: join_all(findings).await.into_iter().collect(), tools: tools.collect() }
}

/// Python would otherwise cache in the store what it compiles.
fn without_bytecode(mut generation: Generation) -> Generation {
    for installed in generation.tools.values_mut() {
        installed
            .tool
            .launch
            .env
            .insert("PYTHONDONTWRITEBYTECODE".into(), LaunchTemplate::parse("1"));
    }
    generation
}

/// What is wrong with an applied tool, if anything is.
async fn tool_problem(
    tool: &ToolName,
    installed: &Installed,
    planned: &Planned,
    options: &DoctorOptions<'_>,
) -> Option<Problem> {
    let broken =
        |message, next| Problem::new(ProblemKind::Broken, message, (options.command)(next));
    if let Some(damage) = planned.plan.damage(tool) {
        return Some(broken(format!("{tool} is damaged: {damage}."), "apply"));
    }
    let deadline = options.deadline.unwrap_or(PROBE_DEADLINE);
    match launch::probe(installed, deadline).await {
        Ok(finished) if finished.succeeded() => None,
        Ok(finished) => {
            let problem =
                broken(format!("The probe of {tool} {}.", finished.how()), "apply --verify");
            Some(Problem { detail: Some(finished.last_lines()), ..problem })
        }
        Err(failure) => Some(Problem::from_failure(
            &failure,
            ProblemKind::Broken,
            (options.command)("apply --verify"),
        )),
    }
}
