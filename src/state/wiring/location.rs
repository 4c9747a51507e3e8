//! Where agent files lie on this machine, with every link on the way resolved and checked.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::model::catalog::host::HostPaths;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::scope::Scope;
use crate::model::wiring::{AgentFile, Disk, FilePart, MachinePaths, Wiring};
use crate::state::dirs::{self, Dirs};
use crate::state::project::Project;
use crate::system::env;
use crate::system::fs::{absent_ok, canonicalize, read_up_to};

/// The most bytes of an agent file. A host's state can run to several megabytes.
const SIZE_LIMIT: u64 = 64 << 20;

/// A project, or the user's folders. Its paths are relative in the first and absolute in the second.
#[derive(Debug, Clone, Copy)]
pub struct WiringRoot<'a> {
    folder: &'a Path,
    pub(super) scope: Scope,
}

impl<'a> WiringRoot<'a> {
    pub fn of(project: &'a Project) -> Self {
        Self { folder: &project.root, scope: project.scope }
    }

    /// The path by which a host reads `file`.
    pub fn locate(self, file: &AgentFile<'_>) -> Result<PathBuf> {
        Ok(first_of(file.place)?.join(&file.below).components().collect())
    }

    /// `path` as a person would name it.
    pub fn show(self, path: &Path) -> String {
        let home = path.is_absolute().then(dirs::home).and_then(Result::ok);
        match home.and_then(|home| path.strip_prefix(home).ok()) {
            Some(rest) => format!("~/{}", rest.display()),
            None => path.display().to_string(),
        }
    }

    pub(super) fn full(self, path: &Path) -> PathBuf {
        self.folder.join(path)
    }

    /// Where `part` of the file at `path` really is. A host's file may be a link, and then its target
    /// is edited; a link in place of a skill's file is a stranger, and is not followed.
    pub(super) fn resolve(self, path: &Path, part: &FilePart) -> Result<PathBuf> {
        match (part, path.parent(), path.file_name()) {
            (FilePart::Skill(_), Some(folder), Some(name)) => Ok(self.follow(folder)?.join(name)),
            _ => self.follow(path),
        }
    }

    /// `path` with no link in it. It need not exist. A project's must stay in the project.
    pub(super) fn follow(self, path: &Path) -> Result<PathBuf> {
        let real = real(&self.full(path)).map_err(|error| self.obstacle(path, &error))?;
        if self.scope == Scope::Global {
            return Ok(real);
        }
        let is_git = |path: &Path| path.iter().any(|name| name.eq_ignore_ascii_case(".git"));
        let way = match real.strip_prefix(self.folder) {
            Ok(inside) if !is_git(inside) => return Ok(inside.to_owned()),
            Ok(_) => "into .git",
            Err(_) => "out of the project",
        };
        let link = path.ancestors().filter(|path| self.full(path).is_symlink()).last();
        let link = link.unwrap_or(path);
        let message = format!("{} is a link that leads {way}", link.display());
        let help = "replace the link with a real file or folder; to wire an agent in your own \
                    folders, name it in the manifest of `--global`";
        Err(Diagnostic::new(&codes::WIRING_OUTSIDE, message, help).in_file(link).into())
    }

    pub(super) fn read(self, path: &Path) -> io::Result<Disk> {
        let full = self.full(path);
        let Some(metadata) = absent_ok(full.symlink_metadata())? else { return Ok(Disk::Absent) };
        if metadata.is_symlink() {
            return fs::read_link(full).map(Disk::Link);
        }
        let bytes = read_up_to(&full, SIZE_LIMIT)?;
        if bytes.len() as u64 > SIZE_LIMIT {
            return Err(io::Error::other(format!("it is over {} MiB", SIZE_LIMIT >> 20)));
        }
        Ok(Disk::File(bytes))
    }

    /// Why the file at `path` can't be reached or read. It names what is in the way, if anything is.
    pub(super) fn obstacle(self, path: &Path, error: &io::Error) -> Diagnostic {
        let file = path.ancestors().find(|path| self.full(path).is_file());
        let (shown, reason) = match file.filter(|_| error.kind() == io::ErrorKind::NotADirectory) {
            Some(file) => (self.show(file), "it is a file, and a folder belongs there".to_owned()),
            None => (self.show(path), error.to_string()),
        };
        let help = "move it away or mend its permissions, then run the command again";
        Diagnostic::new(&codes::WIRING_BLOCKED, format!("can't use {shown}: {reason}"), help)
            .in_file(Path::new(&shown))
    }
}

pub fn record_path(project: &Project, dirs: &Dirs) -> PathBuf {
    project.state(dirs).join("wiring.json")
}

/// What `wiring` pins for a host, whose entries are to start the program `reach`.
pub fn machine_paths(wiring: &Wiring, reach: &Path) -> MachinePaths {
    let variables = wiring.variables().filter_map(|name| Some((name.clone(), env::var(name)?)));
    MachinePaths { variables: variables.collect(), reach: reach.to_string_lossy().into_owned() }
}

/// The first path of `place` that applies. Only this reads a host's config-folder variable.
fn first_of(place: &HostPaths) -> Result<PathBuf> {
    for candidate in &place.0 {
        let (head, rest) = candidate.split_once('/').unwrap_or((candidate, ""));
        let Some(variable) = head.strip_prefix('$') else {
            return Ok(if head == "~" { dirs::home()?.join(rest) } else { candidate.into() });
        };
        match env::path(variable) {
            Some(base) if base.is_absolute() && base.to_str().is_some() => {
                return Ok(base.join(rest));
            }
            Some(base) => {
                let message = format!(
                    "`{variable}` is `{}`, which is not an absolute UTF-8 path",
                    base.display()
                );
                let help = format!(
                    "set `{variable}` to a path that starts with `{}`, or unset it",
                    env::ROOT
                );
                return Err(Diagnostic::new(&codes::WIRING_LOCATION, message, help).into());
            }
            None => {}
        }
    }
    let message = format!("none of these is set: {}", place.0.join(", "));
    Err(Diagnostic::new(&codes::WIRING_LOCATION, message, "set one of them").into())
}

/// As `canonicalize`, for a path whose end, or whose link's target, may not exist yet.
fn real(path: &Path) -> io::Result<PathBuf> {
    let error = match canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => error,
        other => return other,
    };
    let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return Err(error) };
    let parent = real(parent)?;
    match fs::read_link(parent.join(name)) {
        Ok(target) => real(&parent.join(target)),
        Err(_) => Ok(parent.join(name)),
    }
}
