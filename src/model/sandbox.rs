//! What `sandbox: true` can't be obeyed for, and how to put it under one profile.

use indexmap::IndexMap;

use super::codes;
use super::desired::Selected;
use super::diagnostic::{Diagnostic, Result};
use super::manifest::Manifest;
use super::names::ChannelName;
use super::profile::Profile;
use super::wording::series;

const ASKED: &str = "asked for here";
const ONE_PROFILE: &str = "  profiles:\n    local:\n    server: { sandbox: true }";

/// Refuses a sandbox around a backend that drives the desktop's browser, which holds every login.
pub fn refuse_desktop(
    manifest: &Manifest,
    profile: Profile,
    channels: &IndexMap<ChannelName, Selected>,
) -> Result<()> {
    if !manifest.has_sandbox(profile) {
        return Ok(());
    }
    let mut driving = Vec::new();
    for (channel, selected) in channels {
        let backends = selected.backends.iter().filter(|(_, backend)| backend.desktop);
        driving.extend(backends.map(|(backend, _)| format!("{channel}: {backend}")));
    }
    if driving.is_empty() {
        return Ok(());
    }
    let message = format!(
        "the sandbox can't confine a backend that drives the desktop's browser: {}",
        series(&driving, "and")
    );
    let help = format!(
        "choose another backend under `backends`, or put the sandbox under one profile:\n{ONE_PROFILE}"
    );
    Err(refusal(manifest, profile, message, help).into())
}

/// The refusal on a machine that can't confine a tool, for the `reason` given.
pub fn unsupported(manifest: &Manifest, profile: Profile, reason: &str) -> Diagnostic {
    let help = format!(
        "put the sandbox under the profile of the machines that have it, and apply the other one \
         here:\n{ONE_PROFILE}"
    );
    refusal(manifest, profile, format!("this machine has no sandbox: {reason}"), help)
}

fn refusal(manifest: &Manifest, profile: Profile, message: String, help: String) -> Diagnostic {
    let diagnostic = Diagnostic::new(&codes::SANDBOX_UNSUPPORTED, message, help);
    let own = manifest.point(diagnostic.clone(), &format!("/profiles/{profile}/sandbox"), ASKED);
    if own.labels.is_empty() { manifest.point(diagnostic, "/sandbox", ASKED) } else { own }
}
