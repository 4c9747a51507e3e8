//! `reach check`: validates the manifest, for every profile that it declares.

use serde_json::{Map, json};

use super::context::Context;
use super::status::Status;
use super::{output, packs, schema_copy};
use crate::model::diagnostic::Result;
use crate::model::wiring::Wiring;

/// Validate the manifest, without the network and without writing
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    let manifest = project.load()?;
    Wiring::check(&manifest, project.scope)?;
    // No choice is needed, but one that `plan` would refuse is not passed over.
    if let Some(choice) = context.choice() {
        manifest.choose(Some(&choice))?;
    }
    super::trust::note_shadowed(&manifest);
    packs::note_unfetched(&project, &manifest);
    schema_copy::note_if_stale(&project, &manifest.source.text);

    let file = project.shown.to_string_lossy();
    if context.json {
        let profiles = manifest.profiles.iter().map(|(profile, section)| {
            (profile.to_string(), json!({"channels": section.channels, "agents": section.agents}))
        });
        let profiles: Map<_, _> = profiles.collect();
        let mut report =
            json!({"file": file, "valid": true, "profiles": profiles, "diagnostics": []});
        if !manifest.unfetched_packs.is_empty() {
            report["unfetched_packs"] = json!(manifest.unfetched_packs);
        }
        output::json(&report)?;
    } else {
        let profiles =
            manifest.profiles.iter().map(|(profile, section)| match section.channels.len() {
                1 => format!("{profile} with 1 channel"),
                count => format!("{profile} with {count} channels"),
            });
        let limit =
            if manifest.unfetched_packs.is_empty() { "" } else { " as far as it can be checked" };
        output::result(format_args!(
            "{file} is valid{limit}: {}",
            profiles.collect::<Vec<_>>().join(", ")
        ))?;
    }
    Ok(Status::Done)
}
