//! The manifest that `reach init` writes.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::model::catalog::Catalog;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::manifest::{Manifest, lookup, schema};
use crate::model::platform::Platform;
use crate::model::profile::{NotAProfile, Profile};
use crate::model::scope::Scope;
use crate::model::wiring::Wiring;

/// What a person asked for, with the names not yet checked.
#[derive(Debug, Clone)]
pub struct Starter {
    /// The manifest's name and level, on which it depends whether a host can be wired.
    pub file: String,
    pub scope: Scope,
    /// Never empty.
    pub profiles: BTreeSet<Profile>,
    pub channels: Vec<String>,
    pub agents: Vec<String>,
    pub mcp: bool,
    pub platforms: Vec<String>,
}

/// The profiles that a person typed, with commas between.
pub fn read_profiles(text: &str) -> Result<BTreeSet<Profile>, NotAProfile> {
    text.split(',').map(|name| Profile::read(name.trim())).collect()
}

impl Starter {
    /// The manifest's text, or every name that can't go into it.
    pub fn text(&self) -> Result<String> {
        let catalog = Catalog::builtin();
        let mut refusals: Vec<_> =
            self.channels.iter().filter_map(|name| self.unfit_channel(catalog, name)).collect();
        for name in &self.agents {
            if !catalog.hosts.contains_key(name.as_str()) {
                refusals.push(lookup::unknown_agent(catalog, name));
            }
        }
        for name in &self.platforms {
            if Platform::ALL.iter().all(|one| one.name() != name) {
                refusals.push(lookup::unknown_platform(name));
            }
        }
        Failure::unless_empty(refusals)?;

        let suits_all = |name: &String| {
            self.profiles
                .iter()
                .all(|&it| catalog.channels[name.as_str()].default_backend(it).is_some())
        };
        let (shared, desktop_only): (Vec<_>, Vec<_>) =
            self.channels.iter().cloned().partition(suits_all);
        let mut text = format!(
            "{}\n\n\
             # local: a desktop with a browser. server: a headless machine.\n\
             {}\n\n\
             # What agents may read. `reach channels` lists the choices.\n\
             channels: {}\n",
            schema::modeline(),
            self.profile_lines(&desktop_only),
            list(&shared),
        );
        for (comment, key, names) in [
            ("The agents to teach how to use the channels.", "agents", &self.agents),
            ("The platforms that the lock must cover.", "platforms", &self.platforms),
        ] {
            if !names.is_empty() {
                text += &format!("\n# {comment}\n{key}: {}\n", list(names));
            }
        }
        if self.mcp {
            text += "\n# Also register `reach mcp` with the agents.\nmcp: true\n";
        }
        Wiring::check(&Manifest::parse(&self.file, text.as_bytes())?, self.scope)?;
        Ok(text)
    }

    /// The profile, if there is just one.
    pub fn only_profile(&self) -> Option<Profile> {
        self.profiles.first().copied().filter(|_| self.profiles.len() == 1)
    }

    fn profile_lines(&self, desktop_only: &[String]) -> String {
        if let Some(profile) = self.only_profile() {
            return format!("profile: {profile}");
        }
        let channels = match desktop_only {
            [] => String::new(),
            names => format!("\n    channels: {}", list(names)),
        };
        format!(
            "# Each machine chooses with --profile or REACH_PROFILE.\n\
             profiles:\n  local:{channels}\n  server:"
        )
    }

    fn unfit_channel(&self, catalog: &Catalog, name: &str) -> Option<Diagnostic> {
        let Some(channel) = catalog.channels.get(name) else {
            return Some(lookup::unknown_channel(catalog, name));
        };
        let profile = self.only_profile()?;
        channel.default_backend(profile).is_none().then(|| {
            Diagnostic::new(
                &codes::CHANNEL_UNSUPPORTED,
                format!("`{name}` needs a desktop browser, which `{profile}` does not have"),
                "leave it out, or start from the profile `local`; `--profile local,server` writes a \
                 manifest for both kinds of machine, and lists it under `profiles.local`",
            )
        })
    }
}

fn list(names: &[String]) -> String {
    let names: IndexSet<_> = names.iter().map(String::as_str).collect();
    format!("[{}]", Vec::from_iter(names).join(", "))
}
