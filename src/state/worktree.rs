//! Git worktrees: which other checkouts share their generations and trust with this one.
//!
//! Git's own files say so, and Git is not run. A worktree's `.git` is a file that names a folder
//! `worktrees/ID` in the repository, and the `gitdir` in that folder names the worktree back. Anyone
//! can ship the first, so only the two together count.

use std::path::{Path, PathBuf};

use super::project::Project;
use crate::model::scope::Scope;
use crate::system::fs;

/// The most bytes of a file that holds one path.
const SIZE_LIMIT: u64 = 64 << 10;

/// The same manifest in the main checkout, if `project` is in a linked worktree. A bare repository
/// has no main checkout, and there its other worktrees stand in.
pub fn main_checkouts(project: &Project) -> Vec<Project> {
    let Some(worktree) = Worktree::around(project) else { return Vec::new() };
    let in_checkout = |checkout: PathBuf| {
        // Links are not resolved: one could lead to any project, and records go by real paths.
        let manifest = checkout.join(project.manifest.strip_prefix(&worktree.top).ok()?);
        Project::recorded(&manifest, Scope::Project)
    };
    worktree.main_checkouts().into_iter().filter_map(in_checkout).collect()
}

/// The top of the nearest Git checkout that holds `folder`.
pub fn checkout_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").symlink_metadata().is_ok())
}

/// A linked worktree that its repository knows. Both paths are real.
struct Worktree {
    top: PathBuf,
    /// The main checkout's `.git`, or the bare repository.
    repository: PathBuf,
}

impl Worktree {
    fn around(project: &Project) -> Option<Self> {
        if project.scope == Scope::Global {
            return None;
        }
        Self::at(checkout_around(&project.root)?)
    }

    fn at(top: &Path) -> Option<Self> {
        let entry = git_dir(top)?;
        // The entry's `commondir` is not asked, since it could name a repository that it is not in.
        let repository = entry.parent().filter(|all| all.ends_with("worktrees"))?.parent()?;
        let is_linked_back = worktree_of(&entry)? == top;
        is_linked_back.then(|| Self { top: top.to_owned(), repository: repository.to_owned() })
    }

    fn main_checkouts(&self) -> Vec<PathBuf> {
        let holds_repository = |folder: &&Path| git_dir(folder).as_ref() == Some(&self.repository);
        let main = self.repository.parent().filter(holds_repository);
        let mut checkouts = Vec::from_iter(main.map(Path::to_owned));
        // A bare repository may be called `.git` too, but it has no index.
        if main.is_none() || !self.repository.join("index").exists() {
            checkouts.extend(self.others());
        }
        checkouts
    }

    fn others(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::list(&self.repository.join("worktrees")).into_iter().flatten();
        let all = entries.filter_map(|entry| Self::at(&worktree_of(&entry)?));
        all.filter(|other| other.repository == self.repository && other.top != self.top)
            .map(|other| other.top)
    }
}

/// The real path of the folder that `checkout`'s `.git` is, or names.
fn git_dir(checkout: &Path) -> Option<PathBuf> {
    let dot_git = checkout.join(".git");
    let folder = if dot_git.is_dir() {
        dot_git
    } else {
        checkout.join(read_line(&dot_git)?.strip_prefix("gitdir: ")?)
    };
    fs::canonicalize(folder).ok()
}

/// The real path of the worktree that a repository's `worktrees/ID` stands for.
fn worktree_of(entry: &Path) -> Option<PathBuf> {
    fs::canonicalize(entry.join(read_line(&entry.join("gitdir"))?).parent()?).ok()
}

fn read_line(file: &Path) -> Option<String> {
    let text = String::from_utf8(fs::read_up_to(file, SIZE_LIMIT).ok()?).ok()?;
    Some(text.trim_end_matches(['\r', '\n']).to_owned())
}
