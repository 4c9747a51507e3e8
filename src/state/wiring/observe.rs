//! Reading the agent files that are wanted, that reach wrote before, and that a teammate's reach left.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::location::{WiringRoot, machine_paths, record_path};
use super::stored_reach;
use crate::model::codes;
use crate::model::diagnostic::{Failure, Result};
use crate::model::scope::Scope;
use crate::model::skill::{Owner, REFERENCES};
use crate::model::wiring::{
    Disk, FORMAT, FilePart, FoundFile, ObservedWiring, Owned, Wiring, WiringRecord,
};
use crate::state::dirs::Dirs;
use crate::state::format;
use crate::state::project::Project;
use crate::system::fs::is_writable;

/// Reads each file that `wiring` names or that reach wrote before. It writes nothing.
pub fn observe(project: &Project, dirs: &Dirs, wiring: &Wiring) -> Result<ObservedWiring> {
    let record = read_record(project, dirs)?;
    let mut finder =
        FileFinder { root: WiringRoot::of(project), files: Vec::new(), by_path: HashMap::new() };
    let mut failures = Vec::new();
    let paths = machine_paths(wiring, &stored_reach::path(project, dirs));
    for (index, file) in wiring.files(&paths).iter().enumerate() {
        let named = finder.root.locate(file)?;
        failures.extend(finder.add_wanted(&named, file.content.part(), index).err());
    }
    for owned in &record.files {
        failures.extend(finder.add_owned(owned).err());
    }
    // One link can be in the way of every file of a skill.
    let mut said = BTreeSet::new();
    let refusals = failures.into_iter().flat_map(|failure| failure.diagnostics);
    Failure::unless_empty(refusals.filter(|it| said.insert(it.message.clone())).collect())?;
    finder.add_neighbours();
    finder.note_folders();
    Ok(ObservedWiring {
        owner: Owner::new(project.scope, &project.manifest),
        record,
        paths,
        files: finder.files,
    })
}

/// Which agent files are reach's. With no record, none is.
pub fn read_record(project: &Project, dirs: &Dirs) -> Result<WiringRecord> {
    let mend = "delete it; the next `reach apply` knows the files that it wants as its own again";
    Ok(format::read(&record_path(project, dirs), FORMAT, mend)?.unwrap_or_default())
}

struct FileFinder<'a> {
    root: WiringRoot<'a>,
    files: Vec<FoundFile>,
    /// Where in `files` the parts of each path are.
    by_path: HashMap<PathBuf, Vec<usize>>,
}

impl FileFinder<'_> {
    fn push(&mut self, found: FoundFile) {
        self.by_path.entry(found.path.clone()).or_default().push(self.files.len());
        self.files.push(found);
    }

    /// Where links make two hosts' files one, the first host's content stands for both.
    fn add_wanted(&mut self, named: &Path, part: FilePart, index: usize) -> Result<()> {
        let path = self.root.resolve(named, &part)?;
        if self.position(&path, &part).is_none() {
            let disk = self.root.read(&path).map_err(|error| self.root.obstacle(named, &error))?;
            self.push(FoundFile { wanted: Some(index), ..self.found(named, path, part, disk) });
        }
        Ok(())
    }

    fn add_owned(&mut self, owned: &Owned) -> Result<()> {
        let Owned { path: named, part, .. } = owned;
        if self.claim(named, owned) {
            return Ok(());
        }
        // Where a folder, a file or a link out of the project has taken its way, reach's file is gone.
        let is_gone = |kind| matches!(kind, ErrorKind::NotADirectory | ErrorKind::InvalidInput);
        let path = match self.root.resolve(named, part) {
            Ok(path) => path,
            Err(refusal) if refusal.has(&codes::WIRING_OUTSIDE) => return Ok(()),
            Err(_) if self.root.read(named).is_err_and(|error| is_gone(error.kind())) => {
                return Ok(());
            }
            Err(refusal) => return Err(refusal),
        };
        if self.claim(&path, owned) {
            return Ok(());
        }
        let disk = match self.root.read(&path) {
            Ok(disk) => disk,
            Err(error) if is_gone(error.kind()) => return Ok(()),
            Err(error) => return Err(self.root.obstacle(named, &error).into()),
        };
        let found = self.found(named, path, part.clone(), disk);
        self.push(FoundFile { owned: Some(owned.clone()), ..found });
        Ok(())
    }

    /// Gives `owned` to the file at `path`, if that has been read.
    fn claim(&mut self, path: &Path, owned: &Owned) -> bool {
        let Some(index) = self.position(path, &owned.part) else { return false };
        self.files[index].owned = Some(owned.clone());
        true
    }

    /// Adds the other files in each `references` folder. A clone or a pull can bring one for a channel
    /// that has since gone, and the planner knows it by its seal.
    fn add_neighbours(&mut self) {
        let mut folders = BTreeSet::new();
        for found in &self.files {
            if matches!(&found.part, FilePart::Skill(path) if path.contains('/')) {
                folders.extend(found.path.parent().map(Path::to_owned));
            }
        }
        for folder in folders {
            let entries = fs::read_dir(self.root.full(&folder)).into_iter().flatten().flatten();
            let names: BTreeSet<_> =
                entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            for name in names.into_iter().filter(|name| name.ends_with(".md")) {
                let (path, part) =
                    (folder.join(&name), FilePart::Skill(format!("{REFERENCES}/{name}")));
                if self.position(&path, &part).is_none()
                    && let Ok(disk) = self.root.read(&path)
                {
                    self.push(self.found(&path, path.clone(), part, disk));
                }
            }
        }
    }

    /// A file that is to be written brings the folders that are missing. One that came with a clone
    /// brings those that came with it, since Git keeps no empty folder. reach removes only empty ones.
    fn note_folders(&mut self) {
        let root = self.root;
        for found in &mut self.files {
            let above = found.path.ancestors().skip(1).filter(|path| !path.as_os_str().is_empty());
            let count = match (&found.disk, &found.owned, root.scope, &found.part) {
                (Disk::Absent, ..) => {
                    above.clone().take_while(|path| !root.full(path).exists()).count()
                }
                (_, None, Scope::Project, _) => usize::MAX,
                (_, None, Scope::Global, FilePart::Skill(path)) => path.split('/').count(),
                _ => 0,
            };
            found.folders = above.take(count).map(Into::into).collect();
        }
    }

    fn position(&self, path: &Path, part: &FilePart) -> Option<usize> {
        self.by_path.get(path)?.iter().copied().find(|&index| self.files[index].part == *part)
    }

    fn found(&self, named: &Path, path: PathBuf, part: FilePart, disk: Disk) -> FoundFile {
        let read_only = matches!(part, FilePart::Entry(_)) && is_read_only(&self.root.full(&path));
        let shown = self.root.show(named);
        FoundFile {
            path,
            shown,
            part,
            disk,
            read_only,
            wanted: None,
            owned: None,
            folders: Vec::new(),
        }
    }
}

/// A rename would replace a file whatever its mode, and root may write anything, so the mode counts too.
pub fn is_read_only(file: &Path) -> bool {
    let is_locked = |path: &Path| {
        let mode = path.metadata().map(|metadata| metadata.permissions());
        mode.is_ok_and(|mode| mode.readonly() || !is_writable(path))
    };
    is_locked(file) || file.ancestors().skip(1).find(|path| path.exists()).is_some_and(is_locked)
}
