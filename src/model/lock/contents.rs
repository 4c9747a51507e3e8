//! What a lock holds.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::package::{Package, canonical_pypi_name};
use crate::model::catalog::tool::Ecosystem;
use crate::model::names::{BackendName, ChannelName, PackName, ToolName};
use crate::model::pack::PackPin;
use crate::model::platform::Platform;
use crate::model::profile::Profile;

/// Format 2 adds `fallbacks`, `packs` and `win-64`.
pub const NEWEST_FORMAT: u32 = 2;

/// The most bytes that a lock may have.
pub const SIZE_LIMIT: u64 = 32 << 20;

/// The way out of a lock that can't be trusted.
pub const RELOCK: &str = "restore the lock from version control, or delete it and run `reach lock` to pin everything anew";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lock {
    pub platforms: BTreeSet<Platform>,
    pub packs: BTreeMap<PackName, PackPin>,
    pub profiles: Backends,
    pub tools: BTreeMap<ToolName, LockedTool>,
}

pub type Backends = BTreeMap<Profile, BTreeMap<ChannelName, LockedBackend>>;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LockedBackend {
    pub backend: BackendName,
    /// The backends that are tried after it.
    #[serde(default)]
    pub fallbacks: Vec<BackendName>,
    /// Whether the manifest named them. If not, they were the default, and stay so.
    #[serde(default)]
    pub chosen: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LockedTool {
    pub from: Ecosystem,
    pub package: String,
    #[serde(default)]
    pub extras: Vec<String>,
    /// A custom tool's range. The catalog's is left out, so that a newer reach moves no pin that
    /// is still within it.
    #[serde(default)]
    pub range: Option<String>,
    /// The series of Python that its wheels are for: `3.13`.
    #[serde(default)]
    pub python: Option<String>,
    /// The packages for all of [`Platform::UNIX`]. npm resolves for those at once; the others have none here.
    #[serde(default)]
    pub everywhere: Vec<Package>,
    #[serde(default)]
    pub platforms: BTreeMap<Platform, Vec<Package>>,
}

impl Lock {
    /// The backends that were the default when `channel` was locked.
    pub fn default_backends(
        &self,
        profile: Profile,
        channel: &ChannelName,
    ) -> Option<Vec<BackendName>> {
        let locked = self.profiles.get(&profile)?.get(channel).filter(|locked| !locked.chosen)?;
        Some([&locked.backend].into_iter().chain(&locked.fallbacks).cloned().collect())
    }

    /// The oldest format that holds it, so that an older reach reads every lock that it could obey.
    pub fn format(&self) -> u32 {
        let mut channels = self.profiles.values().flat_map(BTreeMap::values);
        let has_fallbacks = channels.any(|locked| !locked.fallbacks.is_empty());
        let is_unix = self.platforms.iter().all(|platform| platform.is_unix());
        if self.packs.is_empty() && !has_fallbacks && is_unix { 1 } else { NEWEST_FORMAT }
    }
}

impl LockedTool {
    pub fn packages(&self, platform: Platform) -> impl Iterator<Item = &Package> {
        let shared = self.everywhere.iter().filter(move |_| platform.is_unix());
        shared.chain(self.platforms.get(&platform).into_iter().flatten())
    }

    pub fn all_packages(&self) -> impl Iterator<Item = &Package> {
        self.everywhere.iter().chain(self.platforms.values().flatten())
    }

    /// The tool's own version on `platform`, if that is locked.
    pub fn version(&self, platform: Platform) -> Option<&str> {
        self.packages(platform).find(|package| self.is_root(package)).map(|root| &*root.version)
    }

    /// Its own version on each platform that is locked.
    pub fn versions(&self) -> impl Iterator<Item = &str> {
        Platform::ALL.into_iter().filter_map(|platform| self.version(platform))
    }

    /// Whether `package` is the tool itself.
    pub fn is_root(&self, package: &Package) -> bool {
        let named = match self.from {
            Ecosystem::Pypi => package.name == canonical_pypi_name(&self.package),
            Ecosystem::Conda | Ecosystem::Npm => package.name == self.package,
        };
        named && package.under.is_empty() && package.alias.is_none() && !package.builder
    }
}
