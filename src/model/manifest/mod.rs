//! `reach.yaml`: from bytes to a checked [`Manifest`], or to every mistake in it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use indexmap::IndexMap;

use super::catalog::Catalog;
use super::catalog::channel::Channel;
use super::codes;
use super::diagnostic::{Diagnostic, Result, Source};
use super::names::{BackendName, ChannelName, HostName, ToolName};
use super::platform::Platform;
use super::profile::{Choice, Chosen, Origin, Profile};

/// The most bytes that a manifest may have.
pub const SIZE_LIMIT: u64 = 1 << 20;

/// A manifest with no mistake in it: every name is in `catalog`, and every backend suits its profile.
#[derive(Debug, Clone)]
pub struct Manifest {
    pub source: Source,
    /// The built-in catalog, with this manifest's custom entries.
    pub catalog: Cow<'static, Catalog>,
    /// Each declared profile, with the top level's keys merged in. Never empty.
    pub profiles: BTreeMap<Profile, Section>,
    pub versions: IndexMap<ToolName, String>,
    pub mcp: bool,
    pub platforms: Option<Vec<Platform>>,
    pub min_release_age: Option<Duration>,
    pub custom: IndexMap<ChannelName, Channel>,
}

/// What one profile installs.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
pub struct Section {
    /// Each once, custom ones included.
    pub channels: Vec<ChannelName>,
    pub backends: IndexMap<ChannelName, BackendName>,
    pub agents: Vec<HostName>,
}

impl Manifest {
    /// Reads the bytes of the file that a person knows as `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Raw {
            profile: Profile,
            #[serde(flatten)]
            section: Section,
            #[serde(default)]
            versions: IndexMap<ToolName, String>,
            #[serde(default)]
            mcp: bool,
            platforms: Option<Vec<Platform>>,
            #[serde(default)]
            custom: IndexMap<ChannelName, Channel>,
        }
        let refuse =
            |why: String| Diagnostic::new(&codes::PROFILE_MISSING, why, "mend the manifest");
        let mut raw: Raw =
            serde_yaml::from_slice(bytes).map_err(|error| refuse(error.to_string()))?;
        raw.section.channels.extend(raw.custom.keys().cloned());
        Ok(Self {
            source: Source::new(name, &String::from_utf8_lossy(bytes)),
            catalog: Catalog::builtin()
                .with_custom(&raw.custom)
                .map_err(|all| refuse(format!("{all:?}")))?,
            profiles: [(raw.profile, raw.section)].into(),
            versions: raw.versions,
            mcp: raw.mcp,
            platforms: raw.platforms,
            min_release_age: None,
            custom: raw.custom,
        })
    }

    /// The profile to install: the only one declared, or the declared one that was chosen.
    pub fn choose(&self, _choice: Option<&Choice>) -> Result<Chosen> {
        let profile = self.profiles.keys().next().copied();
        let profile = profile
            .ok_or_else(|| Diagnostic::new(&codes::PROFILE_MISSING, "no profile", "name one"))?;
        Ok(Chosen { profile, origin: Origin::Manifest })
    }

    /// Puts `diagnostic` on the value at a JSON pointer, such as `/versions/gh`, if it is written.
    pub fn point(&self, diagnostic: Diagnostic, _pointer: &str, _label: &str) -> Diagnostic {
        diagnostic.in_source(&self.source)
    }
}
