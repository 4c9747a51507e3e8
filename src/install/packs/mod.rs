//! Fetching the Git packs that the cache lacks, or that are to move.

mod git;

use std::cell::RefCell;

use self::git::Repository;
use super::event::{Event, Reporter};
use super::file_locks;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::manifest::Manifest;
use crate::model::names::PackName;
use crate::model::pack::{GitPin, GitSource, PackContent, PackPin, PackSource, PinnedContent};
use crate::state::dirs::Dirs;
use crate::state::pack_cache::PackCache;
use crate::state::packs::{CachedPacks, GitPacks};
use crate::state::project::Project;
use crate::system::fs::Access;
use crate::system::runtime;

pub struct PackFetcher<'a> {
    project: &'a Project,
    report: Reporter<'a>,
    /// The packs whose pins may move. An empty list means all.
    upgrade: Option<&'a [String]>,
    dry_run: bool,
    /// What each ref led to. A command reads the manifest twice, and what a person agreed to the
    /// first time must be what it gets the second.
    newest: RefCell<Vec<PinnedContent>>,
}

impl<'a> PackFetcher<'a> {
    pub fn new(project: &'a Project, report: Reporter<'a>) -> Self {
        Self { project, report, upgrade: None, dry_run: false, newest: RefCell::default() }
    }

    /// For `lock`. A dry run leaves the cache as it is.
    pub fn for_locking(self, upgrade: Option<&'a [String]>, dry_run: bool) -> Self {
        Self { upgrade, dry_run, ..self }
    }

    /// What a pack held at an `earlier` pin, if that can still be had. It serves only to show a change.
    pub fn earlier(
        &self,
        name: &PackName,
        source: &PackSource,
        earlier: &PackPin,
    ) -> Option<PackContent> {
        match source {
            PackSource::Git(source) if earlier.is_for(source) => {
                self.pinned(name, source, earlier).ok().map(|pinned| pinned.content)
            }
            _ => PackCache::new(&Dirs::find().ok()?).get(&earlier.sha256).ok()?,
        }
    }

    /// Caches the packs that come from folders too, so that a later `lock` can show what changed.
    pub fn keep_folders(&self, manifest: &Manifest) -> Result<()> {
        for pack in manifest.packs.values().filter(|pack| pack.source.folder().is_some()) {
            if !PackCache::new(&Dirs::find()?).path(&pack.pin.sha256).exists() {
                self.keep(&pack.content)?;
            }
        }
        Ok(())
    }

    /// The content that `pin` stands for.
    fn pinned(&self, name: &PackName, source: &GitSource, pin: &PackPin) -> Result<PinnedContent> {
        if let Some(cached) = CachedPacks.get(name, source, Some(pin))? {
            return Ok(cached);
        }
        let fetched = self.fetch(name, source, pin.git.as_ref())?;
        if fetched.pin != *pin {
            let commit = pin.short_revision();
            let message =
                format!("the pack `{name}` at {commit} is not the content that the lock pins");
            let upgrade = self.project.command(&format!("lock --upgrade {name}"));
            let help = format!(
                "restore the lock from version control, or pin the pack anew with `{upgrade}`"
            );
            let detail = format!("locked:  {}\nfetched: {}", pin.sha256, fetched.pin.sha256);
            return Err(Diagnostic::new(&codes::PACK_CHANGED, message, help).detail(detail).into());
        }
        self.keep(&fetched.content)?;
        Ok(fetched)
    }

    fn newest(&self, name: &PackName, source: &GitSource) -> Result<PinnedContent> {
        if let Some(known) = self.newest.borrow().iter().find(|it| it.pin.is_for(source)) {
            return Ok(known.clone());
        }
        let fetched = self.fetch(name, source, None)?;
        self.keep(&fetched.content)?;
        self.newest.borrow_mut().push(fetched.clone());
        Ok(fetched)
    }

    fn fetch(
        &self,
        name: &PackName,
        source: &GitSource,
        pin: Option<&GitPin>,
    ) -> Result<PinnedContent> {
        (self.report)(Event::Fetching(name));
        let work = async {
            let repository = Repository::create(self.project, name, source).await?;
            let commit = repository.fetch(pin.map(|pin| &pin.commit)).await?;
            let content = repository.read(&commit).await?;
            Ok(PinnedContent::new(content, Some(GitPin { commit, source: source.digest() })))
        };
        runtime::block_on(work).map_err(Diagnostic::stopped)?
    }

    fn keep(&self, content: &PackContent) -> Result<()> {
        if self.dry_run {
            return Ok(());
        }
        let dirs = Dirs::find()?;
        let _store = file_locks::store(&dirs, Access::Shared, self.report)?;
        PackCache::new(&dirs).put(content)
    }
}

impl GitPacks for PackFetcher<'_> {
    fn get(
        &self,
        name: &PackName,
        source: &GitSource,
        pin: Option<&PackPin>,
    ) -> Result<Option<PinnedContent>> {
        let is_named = |named: &[String]| named.is_empty() || named.iter().any(|it| *it == **name);
        match pin.filter(|_| !self.upgrade.is_some_and(is_named)) {
            Some(pin) => self.pinned(name, source, pin).map(Some),
            None => self.newest(name, source).map(Some),
        }
    }
}
