//! Finding the content of each pack that a manifest declares.

use super::dirs::Dirs;
use super::lockfile::Lockfile;
use super::pack_cache::PackCache;
use super::pack_folder;
use super::project::Project;
use crate::model::diagnostic::Result;
use crate::model::manifest::{DeclaredPacks, Manifest, PackContents};
use crate::model::names::PackName;
use crate::model::pack::{GitSource, PackPin, PackSource, PinnedContent};

/// A way to come by Git packs.
pub trait GitPacks {
    /// `pin` is the lock's, if it has one for this source. `None` leaves the pack unfetched.
    fn get(
        &self,
        name: &PackName,
        source: &GitSource,
        pin: Option<&PackPin>,
    ) -> Result<Option<PinnedContent>>;
}

/// Only what is locked and in the cache.
pub struct CachedPacks;

impl GitPacks for CachedPacks {
    fn get(
        &self,
        _: &PackName,
        _: &GitSource,
        pin: Option<&PackPin>,
    ) -> Result<Option<PinnedContent>> {
        let Some(pin) = pin else { return Ok(None) };
        let content = PackCache::new(&Dirs::find()?).get(&pin.sha256)?;
        Ok(content.map(|content| PinnedContent { pin: pin.clone(), content }))
    }
}

/// The lock is read only if there is a Git pack.
pub fn contents(
    project: &Project,
    declared: &DeclaredPacks,
    git: &dyn GitPacks,
) -> Result<PackContents> {
    let uses_git = declared.sources().any(|(_, source)| matches!(source, PackSource::Git(_)));
    let lockfile = if uses_git { Lockfile::read(project)? } else { None };
    let mut contents = PackContents::new();
    for (name, source) in declared.sources() {
        let found = match source {
            PackSource::Folder(folder) => pack_folder::read(&project.root, folder)
                .map(|content| Some(PinnedContent::new(content, None))),
            PackSource::Git(source) => {
                let pin = lockfile.as_ref().and_then(|file| file.lock.packs.get(name));
                git.get(name, source, pin.filter(|pin| pin.is_for(source)))
            }
        };
        let found = found.map_err(|failure| declared.place(name, failure))?;
        contents.extend(found.map(|found| (name.clone(), found)));
    }
    Ok(contents)
}

impl Project {
    /// The manifest that `bytes` are, with its packs.
    pub fn parse(&self, bytes: &[u8], git: &dyn GitPacks) -> Result<Manifest> {
        let name = self.shown.to_string_lossy();
        Manifest::parse_with(&name, bytes, |declared| contents(self, declared, git))
    }

    /// The manifest, with the packs that are on this machine.
    pub fn load(&self) -> Result<Manifest> {
        self.parse(&self.read()?, &CachedPacks)
    }
}
