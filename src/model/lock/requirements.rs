//! What a lock must hold for a manifest, and each way in which a given lock falls short.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::contents::{Backends, Lock, LockedBackend, LockedTool, RELOCK};
use super::package::{canonical_pypi_name, same_version};
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::desired::{Desired, Wanted};
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::manifest::Manifest;
use crate::model::names::{ChannelName, PackName, ToolName};
use crate::model::pack::PackPin;
use crate::model::platform::Platform;
use crate::model::profile::Profile;

/// Every declared profile together.
#[derive(Debug, Clone)]
pub struct Requirements {
    pub platforms: BTreeSet<Platform>,
    pub packs: BTreeMap<PackName, PackPin>,
    pub profiles: Backends,
    pub tools: BTreeMap<ToolName, Wanted>,
}

/// A reason why a lock does not match its manifest.
#[derive(Debug, Clone, PartialEq)]
pub enum Stale {
    NoLock,
    PlatformMissing(Platform),
    PlatformUnused(Platform),
    PackMissing(PackName),
    PackUnused(PackName),
    /// Its address, ref or commit is not the lock's.
    PackMoved(PackName),
    /// A folder's content is not the lock's.
    PackEdited(PackName),
    Profile(Profile),
    ChannelAdded(Profile, ChannelName),
    ChannelRemoved(Profile, ChannelName),
    Backend(Profile, ChannelName),
    ToolMissing(ToolName),
    ToolUnused(ToolName),
    /// Its source, extras or range are not those that it was locked with.
    Redefined(ToolName),
    Pin {
        tool: ToolName,
        pinned: String,
        locked: String,
    },
    /// The lock was edited, or the tool's range has narrowed since it was written.
    OutOfRange {
        tool: ToolName,
        range: String,
        locked: String,
    },
    Python(ToolName),
    ToolPlatform(ToolName, Platform),
}

impl Requirements {
    pub fn new(manifest: &Manifest, lock: Option<&Lock>, host: Platform) -> Self {
        let platforms = match &manifest.platforms {
            Some(listed) => listed.iter().copied().collect(),
            // Windows must be named: an older reach can't read a lock that covers it.
            None => {
                let locked = lock.iter().flat_map(|lock| &lock.platforms).copied();
                locked.chain([host]).filter(|platform| platform.is_unix()).collect()
            }
        };
        let packs =
            manifest.packs.iter().map(|(name, it)| (name.clone(), it.pin.clone())).collect();
        let mut requirements =
            Self { platforms, packs, profiles: Backends::new(), tools: BTreeMap::new() };
        for &profile in manifest.profiles.keys() {
            let desired =
                Desired::new(manifest, profile, |channel| lock?.default_backends(profile, channel));
            let backends = desired.channels.into_iter().map(|(channel, selected)| {
                let (backend, fallbacks) = (selected.first().0.clone(), selected.fallbacks());
                (channel, LockedBackend { backend, fallbacks, chosen: selected.chosen })
            });
            requirements.profiles.insert(profile, backends.collect());
            requirements.tools.extend(desired.tools);
        }
        requirements
    }

    /// Says whether the tools are confined while they are locked and built. Profiles may differ in
    /// that, and share their tools.
    pub fn set_sandbox(&mut self, sandbox: bool) {
        self.tools.values_mut().for_each(|wanted| wanted.tool.access.enforced = sandbox);
    }

    /// Every reason why `lock` is stale. One that installs something else is refused outright.
    pub fn compare(&self, lock: Option<&Lock>) -> Result<Vec<Stale>> {
        let Some(lock) = lock else { return Ok(vec![Stale::NoLock]) };
        let swapped = self
            .tools
            .iter()
            .filter_map(|(name, wanted)| swap(name, wanted, lock.tools.get(name)?));
        Failure::unless_empty(swapped.collect())?;

        let mut stale: Vec<_> = self
            .platforms
            .difference(&lock.platforms)
            .copied()
            .map(Stale::PlatformMissing)
            .collect();
        stale
            .extend(lock.platforms.difference(&self.platforms).copied().map(Stale::PlatformUnused));
        stale.extend(self.compare_packs(lock));
        for profile in Profile::ALL {
            match (self.profiles.get(&profile), lock.profiles.get(&profile)) {
                (Some(wanted), Some(locked)) => {
                    let channels: BTreeSet<_> = wanted.keys().chain(locked.keys()).collect();
                    stale.extend(channels.into_iter().filter_map(|channel| {
                        let reason = match (wanted.get(channel), locked.get(channel)) {
                            (Some(_), None) => Stale::ChannelAdded,
                            (None, _) => Stale::ChannelRemoved,
                            (wanted, locked) if wanted != locked => Stale::Backend,
                            _ => return None,
                        };
                        Some(reason(profile, channel.clone()))
                    }));
                }
                (None, None) => {}
                _ => stale.push(Stale::Profile(profile)),
            }
        }
        for name in self.tools.keys() {
            match self.fault(name, lock) {
                Some(fault) => stale.push(fault),
                None => {
                    let uncovered = |&&platform: &&Platform| {
                        lock.tools.get(name).and_then(|tool| tool.version(platform)).is_none()
                    };
                    let missing = self.platforms.intersection(&lock.platforms).filter(uncovered);
                    stale.extend(
                        missing.map(|&platform| Stale::ToolPlatform(name.clone(), platform)),
                    );
                }
            }
        }
        let unused = lock.tools.keys().filter(|&name| !self.tools.contains_key(name));
        stale.extend(unused.cloned().map(Stale::ToolUnused));
        Ok(stale)
    }

    fn compare_packs(&self, lock: &Lock) -> Vec<Stale> {
        let names: BTreeSet<_> = self.packs.keys().chain(lock.packs.keys()).collect();
        let fault = |name: &PackName| {
            let reason = match (self.packs.get(name), lock.packs.get(name)) {
                (wanted, locked) if wanted == locked => return None,
                (None, _) => Stale::PackUnused,
                (_, None) => Stale::PackMissing,
                (Some(wanted), Some(locked)) if wanted.git == locked.git => Stale::PackEdited,
                _ => Stale::PackMoved,
            };
            Some(reason(name.clone()))
        };
        names.into_iter().filter_map(fault).collect()
    }

    /// Why what `lock` holds for a tool can't be kept on any platform.
    pub fn fault(&self, name: &ToolName, lock: &Lock) -> Option<Stale> {
        let wanted = self.tools.get(name)?;
        let Some(locked) = lock.tools.get(name) else {
            return Some(Stale::ToolMissing(name.clone()));
        };
        let tool = &wanted.tool;
        let redefined = (locked.from, &locked.package, &locked.extras)
            != (tool.from, &tool.package, &tool.extras)
            || locked.range.as_ref() != tool.range.as_ref().filter(|_| wanted.custom)
            || forbidden_source(wanted, locked).is_some();
        if redefined {
            return Some(Stale::Redefined(name.clone()));
        }
        if let Some(pin) = &wanted.pin
            && let Some(version) =
                locked.versions().find(|version| !same_version(tool.from, pin, version))
        {
            return Some(Stale::Pin {
                tool: name.clone(),
                pinned: pin.clone(),
                locked: version.to_owned(),
            });
        }
        for version in locked.versions() {
            if let Some(range) = tool.range_excluding(version) {
                let (tool, range, locked) = (name.clone(), range.into(), version.into());
                return Some(Stale::OutOfRange { tool, range, locked });
            }
        }
        let runtime = wanted.runtime.as_ref().and_then(|runtime| lock.tools.get(runtime));
        let series = runtime.filter(|_| tool.from == Ecosystem::Pypi).map(python_series);
        series.is_some_and(|series| series != locked.python).then(|| Stale::Python(name.clone()))
    }
}

/// A custom tool may be redefined, and is then locked anew. A catalog tool that differs was tampered with.
fn swap(name: &ToolName, wanted: &Wanted, locked: &LockedTool) -> Option<Diagnostic> {
    let tool = &wanted.tool;
    let message = if wanted.custom {
        return None;
    } else if (locked.from, &locked.package) != (tool.from, &tool.package) {
        format!(
            "the lock installs `{}` from {} as {name}, which is `{}` from {}",
            locked.package, locked.from, tool.package, tool.from
        )
    } else {
        format!(
            "the lock builds `{}` from source for {name}, and the catalog does not",
            forbidden_source(wanted, locked)?
        )
    };
    Some(Diagnostic::new(&codes::LOCK_SWAPPED, message, RELOCK))
}

fn forbidden_source<'a>(wanted: &Wanted, locked: &'a LockedTool) -> Option<&'a str> {
    let allowed = |name: &String| {
        wanted.tool.build.iter().any(|allowed| canonical_pypi_name(allowed) == *name)
    };
    let mut sources = locked.all_packages().filter(|package| package.is_source());
    sources.find(|package| package.builder || !allowed(&package.name)).map(|package| &*package.name)
}

/// `3.13`, for a locked Python 3.13.16.
pub fn python_series(python: &LockedTool) -> Option<String> {
    Some(python.versions().next()?.split('.').take(2).collect::<Vec<_>>().join("."))
}

impl fmt::Display for Stale {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLock => write!(out, "there is no lock"),
            Self::PlatformMissing(platform) => write!(out, "{platform} is not locked"),
            Self::PlatformUnused(platform) => {
                write!(out, "{platform} is locked and not in `platforms`")
            }
            Self::PackMissing(pack) => write!(out, "the pack {pack} is not locked"),
            Self::PackUnused(pack) => write!(out, "the pack {pack} is locked and not in `packs`"),
            Self::PackMoved(pack) => write!(out, "the pack {pack} was locked from another source"),
            Self::PackEdited(pack) => write!(out, "the content of the pack {pack} has changed"),
            Self::Profile(profile) => write!(out, "the profile {profile} was added or removed"),
            Self::ChannelAdded(profile, channel) => write!(out, "{channel} was added to {profile}"),
            Self::ChannelRemoved(profile, channel) => {
                write!(out, "{channel} was removed from {profile}")
            }
            Self::Backend(profile, channel) => {
                write!(out, "the backend of {channel} changed on {profile}")
            }
            Self::ToolMissing(tool) => write!(out, "{tool} is not locked"),
            Self::ToolUnused(tool) => write!(out, "{tool} is locked and no channel uses it"),
            Self::Redefined(tool) => write!(out, "{tool} was locked under another definition"),
            Self::Pin { tool, pinned, locked } => {
                write!(out, "{tool} is pinned to {pinned} and locked at {locked}")
            }
            Self::OutOfRange { tool, range, locked } => {
                write!(out, "{tool} is locked at {locked}, outside its range `{range}`")
            }
            Self::Python(tool) => write!(out, "{tool} was locked for another Python"),
            Self::ToolPlatform(tool, platform) => {
                write!(out, "{tool} is not locked for {platform}")
            }
        }
    }
}
