//! Reading the manifest and the lock, and comparing them.

use super::applied::{self, Applied};
use super::dirs::Dirs;
use super::generations::{self, Generations};
use super::lockfile::{self, Lockfile};
use super::packs::{CachedPacks, GitPacks};
use super::project::Project;
use crate::model::codes;
use crate::model::desired::Desired;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::digest::Digest;
use crate::model::lock::{Lock, Requirements, Stale};
use crate::model::manifest::Manifest;
use crate::model::platform::Platform;
use crate::model::profile::{Choice, Chosen, Origin};

/// The two files that a team commits, and how they compare.
#[derive(Debug)]
pub struct ProjectFiles {
    pub manifest: Manifest,
    /// Of the manifest's bytes.
    pub digest: Digest,
    pub lockfile: Option<Lockfile>,
    pub host: Platform,
    pub requirements: Requirements,
    pub stale: Vec<Stale>,
}

impl ProjectFiles {
    /// It makes no connection, and so refuses a Git pack that is not in the cache.
    pub fn read(project: &Project) -> Result<Self> {
        Self::read_with(project, &CachedPacks)
    }

    pub fn read_with(project: &Project, git: &dyn GitPacks) -> Result<Self> {
        let bytes = project.read()?;
        let manifest = project.parse(&bytes, git)?;
        manifest.require_packs(&project.command("lock"))?;
        let host = Platform::built_for()?;
        let lockfile = Lockfile::read(project)?;
        let lock = lockfile.as_ref().map(|file| &file.lock);
        let requirements = Requirements::new(&manifest, lock, host);
        let stale =
            requirements.compare(lock).map_err(|failure| failure.in_file(&project.shown_lock()))?;
        Ok(Self { manifest, digest: Digest::of(bytes), lockfile, host, requirements, stale })
    }

    /// As [`Self::read_with`], but it parses nothing while both files have the bytes of `self`.
    pub fn read_again(self, project: &Project, git: &dyn GitPacks) -> Result<Self> {
        // A pack's folder can change while neither file does.
        let is_same = self.manifest.packs.is_empty()
            && Digest::of(project.read()?) == self.digest
            && lockfile::bytes(project)?.map(Digest::of)
                == self.lockfile.as_ref().map(|file| file.digest);
        if is_same { Ok(self) } else { Self::read_with(project, git) }
    }

    pub fn lock(&self) -> Option<&Lock> {
        self.lockfile.as_ref().map(|file| &file.lock)
    }

    /// The same files, asking for the catalog's default backends in place of the lock's.
    pub fn with_current_defaults(mut self) -> Result<Self> {
        let lock = self.lockfile.as_ref().map(|file| &file.lock);
        let platforms = self.requirements.platforms;
        self.requirements =
            Requirements { platforms, ..Requirements::new(&self.manifest, None, self.host) };
        self.stale = self.requirements.compare(lock)?;
        Ok(self)
    }

    /// Refuses a pack whose folder differs from the lock. A manifest's edit is its owner's own, but
    /// a pack's folder may be another checkout, which is only ahead or behind.
    pub fn refuse_edited_packs(&self, project: &Project) -> Result<()> {
        let edited = self.stale.iter().filter_map(|reason| {
            let Stale::PackEdited(name) = reason else { return None };
            let message = format!("the pack `{name}` is not the content that the lock pins");
            let lock = project.command("lock");
            let help = format!("restore its folder, or take it as it is now with `{lock}`");
            let diagnostic = Diagnostic::new(&codes::PACK_CHANGED, message, help);
            Some(self.manifest.point(
                diagnostic,
                &format!("/packs/{name}"),
                "changed since it was locked",
            ))
        });
        Failure::unless_empty(edited.collect())
    }

    /// Refuses a machine that the manifest's `platforms` leave out.
    pub fn require_host(&self) -> Result<()> {
        let host = self.host;
        if self.requirements.platforms.contains(&host) {
            return Ok(());
        }
        if self.manifest.platforms.is_none() {
            let all = self.requirements.platforms.iter().chain([&host]).map(|each| each.name());
            let all = Vec::from_iter(all).join(", ");
            let message = format!("this machine is {host}, which a manifest must name");
            let help = format!(
                "write `platforms: [{all}]` in the manifest, with any others that the team uses"
            );
            return Err(Diagnostic::new(&codes::PLATFORM_UNLISTED, message, help).into());
        }
        let message = format!("this machine is {host}, which `platforms` leaves out");
        let help = format!("add `{host}` to the list");
        let diagnostic = Diagnostic::new(&codes::PLATFORM_UNLISTED, message, help);
        Err(self.manifest.point(diagnostic, "/platforms", "the lock covers only these").into())
    }

    /// The applied profile, or as `plan` chooses where none is.
    pub fn choose_applied(&self, project: &Project, choice: Option<&Choice>) -> Result<Chosen> {
        let current =
            generations::read_if_whole(&Generations::of(project, &Dirs::find()?).current())?;
        let current = current.or_else(|| Some(Applied::open(project, choice).ok()?.generation));
        match current.map(|current| current.profile) {
            Some(profile) if self.manifest.profiles.contains_key(&profile) => {
                applied::require_profile(project, profile, choice)?;
                Ok(Chosen { profile, origin: Origin::Manifest })
            }
            _ => self.manifest.choose(choice),
        }
    }

    pub fn desired(&self, Chosen { profile, .. }: Chosen) -> Desired {
        Desired::new(&self.manifest, profile, |channel| {
            self.lock()?.default_backends(profile, channel)
        })
    }
}
