//! Taking what a lock names out of a bundle, and into the caches.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::format::{BundleEntry, BundleHeader};
use super::read::Bundle;
use crate::install::download::{self, Partial, patches};
use crate::install::event::{Event, Reporter};
use crate::install::file_locks;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::lock::Hash;
use crate::model::names::PackName;
use crate::model::pack::{GitSource, PackPin, PinnedContent};
use crate::model::supply::selection::{LockSelection, scope};
use crate::state::dirs::Dirs;
use crate::state::pack_cache::PackCache;
use crate::state::packs::GitPacks;
use crate::system::fs::{self, Access, FileLock};

/// How many missing archives a refusal names.
const SHOWN_LIMIT: usize = 20;

impl Bundle {
    /// Refuses a bundle that lacks any archive of `selection`, whatever this machine has cached.
    pub fn require_covers(&self, selection: &LockSelection) -> Result<()> {
        let mut missing = selection.packages();
        missing.retain(|it| !self.entries.contains_key(&BundleEntry::Archive(it.package.hash)));
        let lines = missing.iter().map(|it| format!("{}: {}", it.tool, it.package.file_name()));
        let mut lines = Vec::from_iter(BTreeSet::from_iter(lines));
        if lines.is_empty() {
            return Ok(());
        }
        let BundleHeader { platforms, profile, .. } = &self.header;
        let is_for_this = selection.platforms.is_subset(platforms)
            && profile.is_none_or(|own| selection.profile.is_none_or(|chosen| chosen == own));
        let why = if is_for_this {
            format!("was made from another lock, and lacks {} of this one's archives", lines.len())
        } else {
            let wanted = scope(&selection.platforms, selection.profile);
            format!("was made for {}, and this is {wanted}", scope(platforms, *profile))
        };
        if lines.len() > SHOWN_LIMIT {
            let rest = lines.drain(SHOWN_LIMIT..).count();
            lines.push(format!("and {rest} more"));
        }
        let option = format!(" --platform {}", scope(&selection.platforms, None));
        Err(self.mismatch(&why, &option).detail(lines.join("\n")).into())
    }

    /// Checks every entry's hash, and writes nothing.
    pub fn verify(&self) -> Result<()> {
        self.entries.keys().try_for_each(|&entry| self.check(entry))
    }

    /// Checks every entry's hash, and caches those of `selection`. `gc` leaves them there for as
    /// long as the lock that this gives is held.
    pub fn unpack(&self, selection: &LockSelection, report: Reporter<'_>) -> Result<FileLock> {
        let dirs = Dirs::find()?;
        let store = file_locks::store(&dirs, Access::Shared, report)?;
        let (packs, pack_cache) = (selection.git_packs(), PackCache::new(&dirs));
        let archives = BTreeSet::from_iter(selection.packages().iter().map(|it| it.package.hash));
        for &entry in self.entries.keys() {
            match entry {
                BundleEntry::Archive(hash) if archives.contains(&hash) => {
                    self.cache(hash, &download::archives(&dirs).join(hash.hex()), report)?;
                }
                BundleEntry::Pack(digest)
                    if packs.contains(&digest) && pack_cache.get(&digest)?.is_none() =>
                {
                    pack_cache.put(&self.pack(digest)?.expect("it is among the entries"))?;
                }
                _ => self.check(entry)?,
            }
        }
        Ok(store)
    }

    fn cache(&self, hash: Hash, archive: &Path, report: Reporter<'_>) -> Result<()> {
        let (entry, lock) = (BundleEntry::Archive(hash), archive.with_extension("lock"));
        let waiting = || report(Event::Waiting("another reach that is filling the cache"));
        let lock =
            FileLock::acquire(&lock, Access::Exclusive, waiting).io_context("lock", &lock)?;
        if download::hash_file(archive, hash).ok() == Some(hash) {
            self.check(entry)?;
        } else {
            let partial = Partial(archive.with_extension("part"));
            let mut file = File::create(&partial.0).io_context("create", &partial.0)?;
            self.copy(entry, |bytes| file.write_all(bytes).io_context("write", &partial.0))?;
            drop(file);
            fs::rename(&partial.0, archive).io_context("write", archive)?;
        }
        match self.header.requires.get(&hash.hex()) {
            Some(patch) if patches::read(archive)? != *patch => {
                patches::write(archive, patch, &lock)
            }
            _ => Ok(()),
        }
    }

    fn mismatch(&self, why: &str, options: &str) -> Diagnostic {
        let help = format!(
            "where the registries can be reached, run `reach bundle FILE{options}` with this lock"
        );
        Diagnostic::new(&codes::BUNDLE_MISMATCH, format!("{} {why}", self.path.display()), help)
    }
}

impl GitPacks for Bundle {
    fn get(
        &self,
        name: &PackName,
        _: &GitSource,
        pin: Option<&PackPin>,
    ) -> Result<Option<PinnedContent>> {
        let Some(pin) = pin else { return Ok(None) };
        let content = self.pack(pin.sha256)?.ok_or_else(|| {
            let revision = pin.short_revision();
            self.mismatch(
                &format!("was made from another lock, and lacks the pack `{name}` at {revision}"),
                "",
            )
        })?;
        Ok(Some(PinnedContent { pin: pin.clone(), content }))
    }
}
