//! Finding and removing what no kept generation uses.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::event::Reporter;
use super::orphans::{self, OrphanedFiles};
use super::{download, file_locks};
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::recipe::RecipeKey;
use crate::state::dirs::Dirs;
use crate::state::generations::{self, Generations};
use crate::state::pack_cache::PackCache;
use crate::state::store::{self, Depth, Store};
use crate::state::transcripts::TranscriptCache;
use crate::system::fs::{self, Access};
use crate::system::private_dir;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GarbageKind {
    /// The state of a project whose manifest is gone.
    Project,
    Generation,
    Environment,
    Archive,
    Pack,
    /// Registries' indexes, cached transcripts, and what killed runs left.
    Scratch,
}

#[derive(Debug)]
pub struct GarbageItem {
    pub kind: GarbageKind,
    pub path: PathBuf,
    /// What a person knows it by: a project's manifest, or an environment's key.
    pub name: Option<String>,
}

#[derive(Debug, Default)]
pub struct Garbage {
    /// In an order that never leaves a generation in force without its environments.
    pub items: Vec<GarbageItem>,
    /// The disk space that removing them frees.
    pub bytes: u64,
}

pub fn gc(dry_run: bool, report: Reporter<'_>) -> Result<(Garbage, OrphanedFiles)> {
    let dirs = Dirs::find()?;
    let idle =
        dry_run || ![&dirs.store, &dirs.state, &dirs.cache].iter().any(|folder| folder.exists());
    let _lock = (!idle).then(|| file_locks::store(&dirs, Access::Exclusive, report)).transpose()?;
    let usage = StoreUsage::read(&dirs)?;
    let garbage = usage.unused()?;
    let files = orphans::unwire(&dirs, usage.projects.iter().map(|(project, _)| project), idle)?;
    if !dry_run {
        private_dir::sweep_thoroughly();
    }
    if !idle {
        garbage.remove()?;
        // With the store to itself, `gc` knows that nobody holds these.
        let archive_locks =
            list(&download::archives(&dirs))?.into_iter().filter(|path| is_lock(path));
        for lock in archive_locks.chain([dirs.state.join("locks"), Store::new(&dirs).locks()]) {
            fs::remove_all(&lock).io_context("remove", &lock)?;
        }
    }
    Ok((garbage, files))
}

/// Every project, with the environments that its kept generations use.
pub struct StoreUsage<'a> {
    dirs: &'a Dirs,
    projects: Vec<(Generations, BTreeSet<PathBuf>)>,
}

impl<'a> StoreUsage<'a> {
    pub fn read(dirs: &'a Dirs) -> Result<Self> {
        let store = Store::new(dirs);
        let mut projects = Vec::new();
        for folder in
            list(&dirs.state.join("projects"))?.into_iter().filter(|folder| folder.is_dir())
        {
            let generations = Generations { folder };
            let used = used_by(&generations, &generations.kept(), &store)?;
            projects.push((generations, used));
        }
        Ok(Self { dirs, projects })
    }

    /// The environments that only `project` uses, and then its state. That goes last and is read
    /// whole, so that an uninstall which was cut short still knows what it was removing.
    pub fn only_of(&self, project: &Generations) -> Result<Garbage> {
        let others = self.projects.iter().filter(|(each, _)| each.folder != project.folder);
        let shared: BTreeSet<_> = others.flat_map(|(_, used)| used).collect();
        let own = used_by(project, &project.numbers()?, &Store::new(self.dirs))?;
        let alone = own.into_iter().filter(|prefix| !shared.contains(prefix) && prefix.exists());
        let environments = alone.map(|prefix| (GarbageKind::Environment, prefix));
        Ok(Garbage::of(
            environments.chain([(GarbageKind::Project, project.folder.clone())]).collect(),
        ))
    }

    fn unused(&self) -> Result<Garbage> {
        let store = Store::new(self.dirs);
        let mut items = Vec::new();
        let mut used = BTreeSet::new();
        for (project, environments) in &self.projects {
            if project.is_orphaned() {
                items.push((GarbageKind::Project, project.folder.clone()));
            } else {
                items.extend(
                    project.spare()?.into_iter().map(|folder| (GarbageKind::Generation, folder)),
                );
                used.extend(environments);
            }
        }
        let mut archives = BTreeSet::new();
        for key in list(&store.environments())?.iter().filter(|key| key.is_dir()) {
            let prefixes = list(key)?;
            items.extend(prefixes.is_empty().then(|| (GarbageKind::Scratch, key.clone())));
            for prefix in prefixes {
                if used.contains(&prefix) {
                    archives.extend(store::archives_of(&prefix)?);
                } else {
                    items.push((GarbageKind::Environment, prefix));
                }
            }
        }
        let is_kept = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            is_lock(path) || archives.contains(name.trim_end_matches(download::patches::SUFFIX))
        };
        items.extend(
            list(&download::archives(self.dirs))?
                .into_iter()
                .filter(|path| !is_kept(path))
                .map(|path| (GarbageKind::Archive, path)),
        );
        items.extend(self.unused_packs()?.into_iter().map(|path| (GarbageKind::Pack, path)));
        let scratch = [list(&store.scratch())?, list(&self.dirs.cache.join("indexes"))?].concat();
        let scratch = [scratch, list(&TranscriptCache::of(self.dirs).folder)?].concat();
        let scratch = [scratch, private_dir::abandoned()].concat();
        items.extend(scratch.into_iter().map(|path| (GarbageKind::Scratch, path)));
        Ok(Garbage::of(items))
    }

    fn unused_packs(&self) -> Result<Vec<PathBuf>> {
        let cache = PackCache::new(self.dirs);
        let mut cached = list(&cache.folder)?;
        cached.retain(|path| !is_lock(path));
        for (project, _) in self.projects.iter().filter(|(project, _)| !project.is_orphaned()) {
            for number in project.kept() {
                let generation = generations::read_if_whole(&project.path(number))?;
                for pack in generation.iter().flat_map(|it| &it.inputs.packs) {
                    cached.retain(|path| *path != cache.path(&pack.sha256));
                }
            }
        }
        Ok(cached)
    }
}

/// The prefixes that the generations `numbers` use, spelled as they are in this store.
///
/// One home can have several names, through links, and a generation records the one that it saw.
fn used_by(project: &Generations, numbers: &[u32], store: &Store) -> Result<BTreeSet<PathBuf>> {
    let here = |prefix: &Path| {
        Some(store.environments().join(prefix.parent()?.file_name()?).join(prefix.file_name()?))
    };
    let mut used = BTreeSet::new();
    for &number in numbers {
        let Some(generation) = generations::read_if_whole(&project.path(number))? else { continue };
        used.extend(generation.tools.values().filter_map(|installed| here(&installed.prefix)));
        if !generation.tools.is_empty() || generation.wiring.pins_reach() {
            let key = RecipeKey::launcher_of(&generation.inputs.build);
            match store.find(&key, None, Depth::Metadata)?.ready() {
                Some(launcher) => used.extend(here(&launcher.prefix)),
                None => used.extend(list(&store.environments().join(key.to_string()))?),
            }
        }
    }
    Ok(used)
}

impl GarbageItem {
    fn new((kind, path): (GarbageKind, PathBuf)) -> Self {
        let name = match kind {
            GarbageKind::Project => Generations { folder: path.clone() }.manifest(),
            GarbageKind::Environment => path.parent().and_then(Path::file_name).map(PathBuf::from),
            GarbageKind::Generation
            | GarbageKind::Archive
            | GarbageKind::Pack
            | GarbageKind::Scratch => None,
        };
        Self { kind, path, name: name.map(|name| name.to_string_lossy().into_owned()) }
    }
}

impl Garbage {
    fn of(items: Vec<(GarbageKind, PathBuf)>) -> Self {
        // A file's space is freed only when all its links go.
        let mut files = HashMap::new();
        let entries = items
            .iter()
            .flat_map(|(_, path)| walkdir::WalkDir::new(path).follow_root_links(false))
            .flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            let (path, Ok(metadata)) = (entry.path(), entry.metadata()) else { continue };
            let (Ok(id), Ok(count)) =
                (fs::file_id(path, &metadata), fs::link_count(path, &metadata))
            else {
                continue;
            };
            let (links, _) = files.entry(id).or_insert((count, metadata.len()));
            *links = links.saturating_sub(1);
        }
        Self {
            bytes: files.values().filter(|(links, _)| *links == 0).map(|(_, size)| size).sum(),
            items: items.into_iter().map(GarbageItem::new).collect(),
        }
    }

    /// Removes all that it can, and reports each thing that it can't. The caller holds the store.
    pub fn remove(&self) -> Result<()> {
        let (mut failures, mut removed, mut is_stuck) = (Vec::new(), 0, false);
        for GarbageItem { kind, path, .. } in &self.items {
            tracing::debug!(?kind, ?path, "removing");
            let outcome = match kind {
                // Its state is how the next uninstall knows the environment that is left.
                GarbageKind::Project if is_stuck => continue,
                GarbageKind::Environment => {
                    remove_environment(path).inspect_err(|_| is_stuck = true)
                }
                _ => fs::remove_all(path),
            };
            match outcome {
                Ok(()) => removed += 1,
                Err(error) => failures.push(Diagnostic::io("remove", path, &error)),
            }
        }
        if let Some(last) = failures.last_mut() {
            last.detail = Some(format!("{removed} of {} entries were removed", self.items.len()));
        }
        Failure::unless_empty(failures)
    }
}

fn remove_environment(prefix: &Path) -> std::io::Result<()> {
    store::remove(prefix)?;
    // This fails, as it should, while the key has another serial.
    let _ = prefix.parent().map(std::fs::remove_dir);
    Ok(())
}

fn is_lock(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "lock")
}

fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::list(folder).io_context("list", folder)
}
