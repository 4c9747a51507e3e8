//! A project's generations, and the one pointer that says which is in force.
//!
//! ```text
//! manifest -> /path/to/reach.yaml       for `gc`, to tell when the project is gone
//! current -> generations/7
//! generations/7/generation.json
//! generations/7/bin/gh                  a launcher
//! generations/7/previous -> ../5        where `rollback` goes
//! ```

mod file;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

pub use self::file::{FILE_NAME, read, read_if_whole, read_tools};
use super::dirs::Dirs;
use super::project::Project;
use super::store::Depth;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::generation::Generation;
use crate::model::layout::Layout;
use crate::model::names::CommandName;
use crate::system::{fs, pointer};

/// How many generations a project keeps, the current one included.
const KEPT: usize = 5;

#[derive(Debug, Clone)]
pub struct Generations {
    pub folder: PathBuf,
}

impl Generations {
    pub fn of(project: &Project, dirs: &Dirs) -> Self {
        Self { folder: project.state(dirs) }
    }

    /// A path by which to read the generation in force.
    pub fn current(&self) -> PathBuf {
        pointer::follow(&self.pointer())
    }

    /// What says which generation is in force. Its `bin` is the folder for `PATH`.
    pub fn pointer(&self) -> PathBuf {
        self.folder.join("current")
    }

    pub fn path(&self, number: u32) -> PathBuf {
        self.all().join(number.to_string())
    }

    /// The generation in force, then those that `rollback` would go to in turn.
    pub fn kept(&self) -> Vec<u32> {
        let first = self.follow(&self.pointer());
        std::iter::successors(first, |&number| self.follow(&self.path(number).join("previous")))
            .take(KEPT)
            .collect()
    }

    /// The folders of all generations but the kept ones.
    pub fn spare(&self) -> Result<Vec<PathBuf>> {
        let kept = self.kept();
        let spare = self.numbers()?.into_iter().filter(|number| !kept.contains(number));
        Ok(spare.map(|number| self.path(number)).collect())
    }

    /// Every generation on disk, newest first.
    pub fn numbers(&self) -> Result<Vec<u32>> {
        fs::list_numbered(&self.all()).io_context("list", &self.all())
    }

    /// The manifest that these were applied from.
    pub fn manifest(&self) -> Option<PathBuf> {
        pointer::read(&self.folder.join("manifest")).ok()
    }

    /// Whether the manifest that these were applied from is gone. It is not while its folder can't
    /// be read, or while it is a link whose target is away.
    pub fn is_orphaned(&self) -> bool {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        let manifest = self.manifest().unwrap_or_else(|| self.folder.join("manifest"));
        let found = manifest.symlink_metadata();
        found.is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory))
    }

    /// Writes a whole generation to disk without putting it in force. Its launchers are links to `reach`.
    pub fn create(
        &self,
        project: &Project,
        generation: &Generation,
        reach: Option<&Path>,
        previous: Option<u32>,
    ) -> Result<u32> {
        let number = self.numbers()?.first().map_or(1, |highest| highest.saturating_add(1));
        let folder = self.path(number);
        let written = self
            .link(&folder, &project.manifest, previous)
            .and_then(|()| create_launchers(&folder, generation, reach))
            .io_context("create", &folder)
            .and_then(|()| file::write(&folder, generation))
            .and_then(|()| sync_folders(&folder).io_context("create", &folder));
        written.inspect_err(|_| drop(fs::remove_all(&folder)))?;
        Ok(number)
    }

    /// Makes a generation's folder, with its pointer back and the project's pointer to its manifest.
    fn link(&self, folder: &Path, manifest: &Path, previous: Option<u32>) -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        if self.manifest().is_none() {
            pointer::create(&self.folder.join("manifest"), manifest)?;
        }
        if let Some(previous) = previous {
            pointer::create(&folder.join("previous"), &Path::new("..").join(previous.to_string()))?;
        }
        Ok(())
    }

    /// Puts a generation in force, in one step.
    pub fn switch(&self, number: u32) -> Result<()> {
        let target = Path::new("generations").join(number.to_string());
        pointer::switch(&self.pointer(), &target, "bin").io_context("switch", &self.pointer())
    }

    /// Leaves no generation in force, for good, so that their environments can go.
    pub fn retire(&self) -> Result<()> {
        pointer::remove(&self.pointer()).io_context("remove", &self.pointer())
    }

    /// The commands of the generation in `folder` whose launcher is not the store's `reach`.
    ///
    /// Without that to compare with, a launcher only has to be there.
    pub fn broken_launchers(
        folder: &Path,
        generation: &Generation,
        reach: Option<&Path>,
        depth: Depth,
    ) -> BTreeSet<CommandName> {
        let original = reach.and_then(|path| Some((path, path.metadata().ok()?)));
        let is_sound = |launcher: &Path| {
            let Ok(metadata) = launcher.symlink_metadata() else { return false };
            let same = original.as_ref().is_none_or(|(path, original)| {
                let ids =
                    fs::file_id(launcher, &metadata).ok().zip(fs::file_id(path, original).ok());
                let linked = ids.is_some_and(|(one, other)| one == other);
                let copied = || {
                    metadata.len() == original.len()
                        && (depth == Depth::Metadata
                            || std::fs::read(launcher).ok() == std::fs::read(path).ok())
                };
                linked || copied()
            });
            same && metadata.is_file() && metadata.len() > 0 && fs::is_executable(&metadata)
        };
        let commands = generation.commands().map(|(command, ..)| command);
        commands
            .filter(|command| {
                !is_sound(&folder.join("bin").join(Layout::built_for().program_file(command)))
            })
            .cloned()
            .collect()
    }

    fn all(&self) -> PathBuf {
        self.folder.join("generations")
    }

    fn follow(&self, from: &Path) -> Option<u32> {
        let number = pointer::read(from).ok()?.file_name()?.to_str()?.parse().ok()?;
        self.path(number).is_dir().then_some(number)
    }
}

fn create_launchers(
    folder: &Path,
    generation: &Generation,
    reach: Option<&Path>,
) -> io::Result<()> {
    let bin = folder.join("bin");
    std::fs::create_dir(&bin)?;
    let mut copy: Option<PathBuf> = None;
    for (command, ..) in generation.commands() {
        let source = copy.as_deref().or(reach);
        let source = source.ok_or_else(|| io::Error::other("the store has no copy of reach"))?;
        let launcher = bin.join(Layout::built_for().program_file(command));
        // Where the store is on another file system, one copy serves the whole generation.
        if std::fs::hard_link(source, &launcher).is_err() {
            std::fs::copy(source, &launcher)?;
            fs::sync(&launcher)?;
            copy = Some(launcher);
        }
    }
    Ok(())
}

/// With every write before the first sync, a file system with a journal waits for the disk once.
fn sync_folders(folder: &Path) -> io::Result<()> {
    // At a first apply, the project's own folder is new too.
    folder.join("bin").ancestors().take(5).try_for_each(fs::sync)
}
