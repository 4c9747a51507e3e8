//! The part of a lock that `sbom`, `audit` or `bundle` is about.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::catalog::tool::Ecosystem;
use crate::model::desired::Wanted;
use crate::model::digest::Digest;
use crate::model::lock::{LockedTool, Package};
use crate::model::names::{PackName, ToolName};
use crate::model::pack::PackPin;
use crate::model::platform::Platform;
use crate::model::profile::Profile;

#[derive(Debug)]
pub struct LockSelection {
    /// `None` means every declared profile.
    pub profile: Option<Profile>,
    pub platforms: BTreeSet<Platform>,
    pub tools: BTreeMap<ToolName, SelectedTool>,
    pub packs: BTreeMap<PackName, PackPin>,
}

#[derive(Debug)]
pub struct SelectedTool {
    pub wanted: Wanted,
    pub locked: LockedTool,
}

/// A package, as one tool has it on one platform.
#[derive(Clone, Copy)]
pub struct PackageUse<'a> {
    pub tool: &'a ToolName,
    pub from: Ecosystem,
    pub platform: Platform,
    pub package: &'a Package,
    /// Whether it is the tool itself.
    pub is_root: bool,
}

impl LockSelection {
    /// Without the tools that only resolve others, which an install from a lock never fetches.
    pub fn without_installers(mut self) -> Self {
        let installers = self.tools.values().filter_map(|tool| tool.wanted.installer.clone());
        let installers = BTreeSet::from_iter(installers);
        self.tools.retain(|name, tool| tool.wanted.exposed || !installers.contains(name));
        self
    }

    /// The content of each pack that is fetched. A pack in a folder travels with the manifest.
    pub fn git_packs(&self) -> BTreeSet<Digest> {
        self.packs.values().filter(|pin| pin.git.is_some()).map(|pin| pin.sha256).collect()
    }

    pub fn packages(&self) -> Vec<PackageUse<'_>> {
        let mut uses = Vec::new();
        for (tool, SelectedTool { locked, .. }) in &self.tools {
            for &platform in &self.platforms {
                uses.extend(locked.packages(platform).map(|package| {
                    let is_root = locked.is_root(package);
                    PackageUse { tool, from: locked.from, platform, package, is_root }
                }));
            }
        }
        uses
    }
}

/// "linux-64, osx-arm64", and the profile if there is one.
pub fn scope(platforms: &BTreeSet<Platform>, profile: Option<Profile>) -> String {
    let platforms = Vec::from_iter(platforms.iter().map(|platform| platform.name())).join(", ");
    match profile {
        Some(profile) => format!("{platforms} (the {profile} profile)"),
        None => platforms,
    }
}
