//! The store: one environment for each recipe, shared by all projects.
//!
//! An environment lies at `environments/KEY/SERIAL`. It is built there, since prefixes embed their
//! own path, and counts only once its marker is written. After that it never changes: a repair
//! builds the next serial.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::dirs::Dirs;
use super::format;
use super::inventory::{self, Inventory, KnownDigests, RECORDS};
use crate::model::diagnostic::{IoContext, Result};
use crate::model::recipe::{Environment, EnvironmentState, RecipeKey};
use crate::system::fs::{self, FileLock, Mode};

const FORMAT: u32 = 1;

/// How closely installed files are looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The commands and the interpreter are there, at their size.
    Metadata,
    /// Every file has its hash.
    Verify,
}

/// Written last, so that it means "complete".
#[derive(Serialize, Deserialize)]
struct Marker {
    version: u32,
    environment: Environment,
    /// The size and mode of the files that every check looks at.
    entries: BTreeMap<PathBuf, (u64, bool)>,
    /// The hashes of the archives that it was made from, which `gc` keeps for a repair.
    archives: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Files {
    version: u32,
    files: Inventory,
}

#[derive(Debug, Clone)]
pub struct Store {
    root: PathBuf,
}

impl Store {
    pub fn new(dirs: &Dirs) -> Self {
        Self { root: dirs.store.clone() }
    }

    /// A store that lies in `folder`, and goes with it.
    pub fn temporary(folder: PathBuf) -> Self {
        Self { root: folder }
    }

    /// The folder of all keys' folders.
    pub fn environments(&self) -> PathBuf {
        self.root.join("environments")
    }

    /// Room for work in progress, on the store's own file system.
    pub fn scratch(&self) -> PathBuf {
        self.root.join("scratch")
    }

    pub fn locks(&self) -> PathBuf {
        self.root.join("locks")
    }

    /// The state of the newest complete environment for `key`, which must stand on `runtime`.
    pub fn find(
        &self,
        key: &RecipeKey,
        runtime: Option<&Path>,
        depth: Depth,
    ) -> Result<EnvironmentState> {
        state_of(self.newest(key)?, |own| own == runtime, depth)
    }

    /// The state of each of `keys`. An environment's runtime must be among them, and be whole.
    pub fn find_all<'a>(
        &self,
        keys: impl Iterator<Item = &'a RecipeKey>,
        depth: Depth,
    ) -> Result<BTreeMap<RecipeKey, EnvironmentState>> {
        let mut all = keys.map(|key| Ok((key, self.newest(key)?))).collect::<Result<Vec<_>>>()?;
        // Runtimes first.
        all.sort_by_key(|(_, newest)| {
            newest.as_ref().is_some_and(|(_, marker)| marker.environment.runtime.is_some())
        });
        let mut states = BTreeMap::<RecipeKey, EnvironmentState>::new();
        for (key, newest) in all {
            let mut ready = states.values().filter_map(EnvironmentState::ready);
            let is_whole =
                |runtime: Option<&Path>| runtime.is_none_or(|own| ready.any(|it| it.prefix == own));
            let state = state_of(newest, is_whole, depth)?;
            states.insert(key.clone(), state);
        }
        Ok(states)
    }

    /// The prefixes and files of the few environments that were made from the most of `archives`.
    /// One whose records can't be read is left out, since nothing depends on the answer.
    pub fn most_alike(&self, archives: &[String]) -> Vec<(PathBuf, KnownDigests)> {
        const FEW: usize = 3;
        let list = |folder: &Path| fs::list(folder).into_iter().flatten();
        let mut alike = Vec::new();
        for prefix in list(&self.environments()).flat_map(|key| list(&key)) {
            let own = archives_of(&prefix).into_iter().flatten();
            alike.push((own.filter(|hash| archives.contains(hash)).count(), prefix));
        }
        alike.sort();
        let best = alike.into_iter().rev().take_while(|(common, _)| *common > 0).take(FEW);
        best.filter_map(|(_, prefix)| {
            let files = record::<Files>(&prefix, "files.json").ok()??.files;
            Some((prefix, inventory::digests(files)))
        })
        .collect()
    }

    /// The prefix and marker of the last complete serial.
    fn newest(&self, key: &RecipeKey) -> Result<Option<(PathBuf, Marker)>> {
        let folder = self.environments().join(key.to_string());
        for serial in fs::list_numbered(&folder).io_context("list", &folder)? {
            let prefix = folder.join(serial.to_string());
            if let Some(marker) = record(&prefix, "complete.json")? {
                return Ok(Some((prefix, marker)));
            }
        }
        Ok(None)
    }

    /// Makes the folder of the next serial, and clears unfinished ones. `lock` is the key's.
    pub fn begin(&self, key: &RecipeKey, lock: FileLock) -> Result<UnfinishedPrefix> {
        let folder = self.environments().join(key.to_string());
        let serials = fs::list_numbered(&folder).io_context("list", &folder)?;
        for prefix in serials.iter().map(|serial| folder.join(serial.to_string())) {
            if !prefix.join(RECORDS).join("files.json").exists() {
                // What can't be removed is in nobody's way, and `gc` reports it.
                let _ = fs::remove_all(&prefix);
            }
        }
        let prefix =
            folder.join(serials.first().map_or(1, |last| last.saturating_add(1)).to_string());
        std::fs::create_dir_all(&prefix).io_context("create", &prefix)?;
        Ok(UnfinishedPrefix { path: prefix, lock, is_complete: AtomicBool::new(false) })
    }
}

/// The folder of an environment that is being built. Unless it was completed, it is removed when
/// this is dropped. What a kill leaves, the next build or `gc` removes.
pub struct UnfinishedPrefix {
    path: PathBuf,
    lock: FileLock,
    is_complete: AtomicBool,
}

impl Drop for UnfinishedPrefix {
    fn drop(&mut self) {
        if !*self.is_complete.get_mut() {
            let _ = remove(&self.path);
        }
    }
}

impl UnfinishedPrefix {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The key's lock, for a source build to inherit.
    pub fn lock(&self) -> &FileLock {
        &self.lock
    }

    /// Notes, by the disk's own clock, that its files are all there. One that a probe then changes
    /// is hashed again. Any records that a package brought are dropped.
    pub fn mark_filled(&self) -> Result<()> {
        let records = self.path.join(RECORDS);
        let create = fs::remove_all(&records).and_then(|()| std::fs::create_dir(&records));
        create.io_context("create", &records)
    }

    /// Puts the built environment and the hashes of its files on disk, and then marks it complete.
    pub fn complete(
        &self,
        environment: &Environment,
        known: &KnownDigests,
        archives: Vec<String>,
    ) -> Result<()> {
        let records = environment.prefix.join(RECORDS);
        std::fs::create_dir_all(&records).io_context("create", &records)?;
        let filled =
            records.metadata().and_then(|it| it.modified()).io_context("read", &records)?;
        let files = inventory::take_with(&environment.prefix, known, filled)?;
        fs::sync_tree(&environment.prefix).io_context("sync", &environment.prefix)?;
        format::write(&records.join("files.json"), &Files { version: FORMAT, files }, Mode::Keep)?;
        let paths = environment.commands.values().chain(&environment.interpreter);
        let entries = paths
            .map(|path| Ok((path.clone(), size_and_mode(path).io_context("read", path)?)))
            .collect::<Result<_>>()?;
        let marker =
            Marker { version: FORMAT, environment: environment.clone(), entries, archives };
        format::write(&records.join("complete.json"), &marker, Mode::Keep)?;
        self.is_complete.store(true, Ordering::Relaxed);
        Ok(())
    }
}

/// The state of the environment at `prefix`, by its metadata and whatever its runtime.
pub fn at(prefix: &Path) -> Result<EnvironmentState> {
    let marker = record(prefix, "complete.json")?;
    state_of(marker.map(|marker| (prefix.to_owned(), marker)), |_| true, Depth::Metadata)
}

fn state_of(
    complete: Option<(PathBuf, Marker)>,
    accepts_runtime: impl FnOnce(Option<&Path>) -> bool,
    depth: Depth,
) -> Result<EnvironmentState> {
    let Some((prefix, marker)) = complete else { return Ok(EnvironmentState::Missing) };
    if !accepts_runtime(marker.environment.runtime.as_deref()) {
        return Ok(EnvironmentState::Damaged("its runtime is missing or damaged".to_owned()));
    }
    Ok(damage(&prefix, &marker, depth)?
        .map_or(EnvironmentState::Ready(marker.environment), EnvironmentState::Damaged))
}

/// The hashes of the archives that the environment at `prefix` was made from.
pub fn archives_of(prefix: &Path) -> Result<Vec<String>> {
    let marker = record::<Marker>(prefix, "complete.json")?;
    Ok(marker.into_iter().flat_map(|marker| marker.archives).collect())
}

/// Removes an environment, its marker first, so that a kill leaves an unfinished one.
pub fn remove(prefix: &Path) -> std::io::Result<()> {
    let marker = prefix.join(RECORDS).join("complete.json");
    if marker.exists() {
        std::fs::remove_file(&marker)?;
        fs::sync_parent(&marker)?;
    }
    fs::remove_all(prefix)
}

fn damage(prefix: &Path, marker: &Marker, depth: Depth) -> Result<Option<String>> {
    // One home can have several names, through links.
    let own = &marker.environment.prefix;
    if own != prefix && own.canonicalize().ok() != prefix.canonicalize().ok() {
        return Ok(Some("the store was moved".to_owned()));
    }
    if marker.environment.commands.is_empty() {
        return Ok(Some("its record names no command".to_owned()));
    }
    for (path, recorded) in &marker.entries {
        let shown = path.strip_prefix(own).unwrap_or(path).display();
        match size_and_mode(path) {
            Ok(entry) if entry == *recorded => {}
            Ok(_) => return Ok(Some(format!("{shown} was changed"))),
            Err(_) => return Ok(Some(format!("{shown} is missing"))),
        }
    }
    if depth == Depth::Metadata {
        return Ok(None);
    }
    let Some(recorded) = record::<Files>(prefix, "files.json")? else {
        return Ok(Some("the list of its files is missing".to_owned()));
    };
    Ok(match inventory::take(prefix) {
        Ok(actual) => inventory::difference(&recorded.files, &actual),
        Err(_) => Some("some of its files can't be read".to_owned()),
    })
}

fn size_and_mode(path: &Path) -> std::io::Result<(u64, bool)> {
    let metadata = path.metadata()?;
    Ok((metadata.len(), fs::is_executable(&metadata)))
}

/// A damaged record counts as none, so that the environment is built again.
fn record<T: serde::de::DeserializeOwned>(prefix: &Path, name: &str) -> Result<Option<T>> {
    format::read_if_whole(&prefix.join(RECORDS).join(name), FORMAT)
}
