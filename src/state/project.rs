//! Finding the manifest, and the places that follow from it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::dirs::Dirs;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::digest::Digest;
use crate::model::invocation::Invocation;
use crate::model::manifest;
use crate::model::scope::Scope;
use crate::system::{env, fs};

pub const MANIFEST_NAMES: [&str; 2] = ["reach.yaml", "reach.yml"];

#[derive(Debug, Clone)]
pub struct Project {
    /// The real path of the manifest's folder. reach writes nothing of a project's outside it.
    pub root: PathBuf,
    pub manifest: PathBuf,
    /// The manifest as a person would name it from the current folder.
    pub shown: PathBuf,
    pub scope: Scope,
    /// How a command in the current folder finds this manifest.
    pub invocation: Invocation,
}

impl Project {
    pub fn find(invocation: &Invocation) -> Result<Self> {
        match invocation {
            Invocation::File(file) if file.symlink_metadata().is_ok() => {
                Self::at(file, Scope::Project)
            }
            Invocation::File(file) => Err(not_found(
                format!("there is no manifest at {}", file.display()),
                "check the path after `-f`",
            )),
            Invocation::Global => {
                let config = Dirs::find()?.config;
                let file = manifest_in(&config)?.ok_or_else(|| {
                    not_found(
                        format!("there is no reach.yaml in {}", config.display()),
                        "write one with `reach init --global --profile local` (or `server`)",
                    )
                })?;
                Self::at(&file, Scope::Global)
            }
            Invocation::Nearest => {
                let here =
                    env::current_dir().io_context("find", Path::new("the current folder"))?;
                let mut up = PathBuf::new();
                for folder in here.ancestors() {
                    if let Some(file) = manifest_in(folder)? {
                        let shown = up.join(file.file_name().unwrap_or_default());
                        let invocation = Invocation::Nearest;
                        return Ok(Self { shown, invocation, ..Self::at(&file, Scope::Project)? });
                    }
                    up.push("..");
                }
                Err(not_found(
                    "there is no reach.yaml in this folder or any above it".into(),
                    "write one with `reach init --profile local` (or `server`), name one with \
                     `-f FILE`, or use your own with `--global`",
                ))
            }
        }
    }

    /// As [`Self::find`], for commands that only use what is applied. A bare file name is looked for
    /// in the folders above too, so that an agent's `-f team.yaml` works in a subfolder.
    pub fn find_to_use(invocation: &Invocation) -> Result<Self> {
        Self::find(&search_upwards(invocation))
    }

    /// The project of the manifest at `file`, whose folder must exist.
    pub fn at(file: &Path, scope: Scope) -> Result<Self> {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        let root = fs::canonicalize(folder).io_context("find", folder)?;
        let manifest = root.join(file.file_name().unwrap_or_default());
        tracing::debug!("the manifest is {}", manifest.display());
        let invocation = match scope {
            Scope::Project => Invocation::File(file.to_owned()),
            Scope::Global => Invocation::Global,
        };
        Ok(Self { root, manifest, shown: file.to_owned(), scope, invocation })
    }

    /// The project whose records are filed under `manifest`. Neither it nor its folder need exist.
    pub fn recorded(manifest: &Path, scope: Scope) -> Option<Self> {
        Some(Self {
            root: manifest.parent()?.to_owned(),
            manifest: manifest.to_owned(),
            shown: manifest.to_owned(),
            scope,
            invocation: Invocation::File(manifest.to_owned()),
        })
    }

    /// The lock lies beside the manifest and takes its name.
    pub fn lock(&self) -> PathBuf {
        lock_beside(&self.manifest)
    }

    pub fn shown_lock(&self) -> PathBuf {
        lock_beside(&self.shown)
    }

    pub fn lock_name(&self) -> String {
        self.lock().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A command line for a person to paste, on this manifest.
    pub fn command(&self, rest: &str) -> String {
        self.invocation.command(rest)
    }

    /// The folder for this project's generations and records. It may not exist.
    pub fn state(&self, dirs: &Dirs) -> PathBuf {
        dirs.state.join("projects").join(self.id())
    }

    /// What its records are filed under.
    pub fn id(&self) -> String {
        Digest::of(self.manifest.as_os_str().as_encoded_bytes()).short()
    }

    /// The manifest's bytes, up to one past the limit.
    pub fn read(&self) -> Result<Vec<u8>> {
        fs::read_up_to(&self.manifest, manifest::SIZE_LIMIT).map_err(|error| {
            let message = format!("could not read {}: {error}", self.shown.display());
            let help = "the manifest must be a regular file that you may read";
            Diagnostic::new(&codes::MANIFEST_UNREADABLE, message, help).in_file(&self.shown).into()
        })
    }
}

/// `invocation`, with the path of a bare file name that only a folder above this one holds.
pub fn search_upwards(invocation: &Invocation) -> Invocation {
    if let Invocation::File(name) = invocation
        && name.file_name() == Some(name.as_os_str())
        && !name.exists()
        && let Ok(here) = env::current_dir()
        && let Some(file) = here.ancestors().map(|up| up.join(name)).find(|file| file.exists())
    {
        return Invocation::File(file);
    }
    invocation.clone()
}

/// The manifest that lies in `folder` itself.
pub fn manifest_in(folder: &Path) -> Result<Option<PathBuf>> {
    let present = |name| Some(folder.join(name)).filter(|file| file.symlink_metadata().is_ok());
    match MANIFEST_NAMES.map(present) {
        [Some(_), Some(_)] => Err(Diagnostic::new(
            &codes::MANIFEST_AMBIGUOUS,
            format!("{} holds both reach.yaml and reach.yml", folder.display()),
            "keep one of them",
        )
        .into()),
        [yaml, yml] => Ok(yaml.or(yml)),
    }
}

fn lock_beside(manifest: &Path) -> PathBuf {
    match manifest.extension().and_then(OsStr::to_str) {
        Some("yaml" | "yml") => manifest.with_extension("lock"),
        // Replacing any other ending could give two manifests one lock, or the manifest's own name.
        _ => manifest.with_added_extension("lock"),
    }
}

fn not_found(message: String, help: &str) -> crate::model::diagnostic::Failure {
    Diagnostic::new(&codes::MANIFEST_NOT_FOUND, message, help).into()
}
