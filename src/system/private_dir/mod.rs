//! Temporary folders for their owner alone: a run's credential files, or work in progress.
//!
//! A folder is locked for as long as its process lives, and removed when it is dropped. What a
//! killed process leaves is removed by the next one that makes a folder in the same place.
//!
//! Among the system's temporary files they lie in one folder for each user, which is there only
//! while it holds any. So looking for abandoned ones costs the same however full `TMPDIR` is.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use self::os::{
    create_file, create_folder, is_own_folder, is_unlocked, lock_folder, make_inheritable,
    users_folder_name,
};
#[cfg(unix)]
use self::unix as os;
#[cfg(windows)]
use self::windows as os;
use super::env;
use super::fs::{create_private_dir, remove_all};

const PREFIX: &str = "reach-run-";

/// The first release's working folders. They have no lock, so only their age tells.
const UNLOCKED_PREFIX: &str = "reach-call-";
const LONGEST_CALL: Duration = Duration::from_secs(24 * 60 * 60);

/// The folders of this process, or `None` once it is ending.
static LIVE: Mutex<Option<BTreeSet<PrivatePath>>> = Mutex::new(Some(BTreeSet::new()));

#[derive(Debug)]
pub struct PrivateDir {
    path: PrivatePath,
    lock: File,
}

/// Where a private folder will be, so that a command can name it before it exists.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PrivatePath {
    /// The user's folder around it, if it has one.
    users: Option<PathBuf>,
    /// The folder that is locked. It stays empty until then, and an empty one is never swept.
    outer: PathBuf,
    inner: PathBuf,
}

impl PrivatePath {
    /// A name that nobody can guess, under `temporary`, which other users may share.
    pub fn new(temporary: &Path) -> Self {
        match users_folder(temporary) {
            Some(users) => Self { users: Some(users.clone()), ..Self::directly_in(&users) },
            None => Self::directly_in(temporary),
        }
    }

    /// The name is short, since a socket's path has a limit.
    fn directly_in(parent: &Path) -> Self {
        let name = format!("{PREFIX}{:08x}", RandomState::new().hash_one(()) as u32);
        let outer = absolute(parent).join(name);
        Self { users: None, inner: outer.join("run"), outer }
    }

    pub fn path(&self) -> &Path {
        &self.inner
    }

    pub fn create(self) -> io::Result<PrivateDir> {
        if let Some(parent) = self.outer.parent() {
            remove_each(abandoned_in(parent));
        }
        let mut live = live();
        let live = live.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        self.create_outer()?;
        let lock = lock_folder(&self.outer)
            .and_then(|lock| create_folder(&self.inner).map(|()| lock))
            .inspect_err(|_| self.remove())?;
        live.insert(self.clone());
        Ok(PrivateDir { path: self, lock })
    }

    fn create_outer(&self) -> io::Result<()> {
        let Some(users) = &self.users else { return create_folder(&self.outer) };
        loop {
            match create_folder(users) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
            match create_folder(&self.outer) {
                // Another reach has just removed the user's folder, as it was empty.
                Err(error) if error.kind() == io::ErrorKind::NotFound && !users.is_symlink() => {}
                other => break other?,
            }
        }
        // Only now is it sure to stay the same folder.
        if is_own_folder(&fs::symlink_metadata(users)?) {
            return Ok(());
        }
        self.remove();
        Err(io::Error::other(format!("{} is another user's", users.display())))
    }

    /// What can't be removed now is swept later.
    fn remove(&self) {
        let _ = remove_all(&self.outer);
        let _ = self.users.as_ref().map(fs::remove_dir);
    }
}

impl PrivateDir {
    /// An empty folder among the system's temporary files.
    pub fn create() -> io::Result<Self> {
        PrivatePath::new(&env::temp_dir()).create()
    }

    /// An empty folder in `parent`, which is reach's own and is made if it is missing.
    pub fn create_in(parent: &Path) -> io::Result<Self> {
        create_private_dir(parent)?;
        PrivatePath::directly_in(parent).create()
    }

    pub fn path(&self) -> &Path {
        self.path.path()
    }

    /// All that there is to remove of it, for a process that does so should this one be killed.
    #[cfg(unix)]
    pub(super) fn whole(&self) -> &Path {
        &self.path.outer
    }

    /// Writes a new file for its owner alone, at a path that was checked to stay inside the folder.
    pub fn write(&self, relative: &str, text: &str) -> io::Result<()> {
        // Held to the end, so that no file appears after `remove_remaining`.
        let live = live();
        live.as_ref().ok_or(io::ErrorKind::Interrupted)?;
        // The check knows only `/`, and Windows has more ways out: `..\`, `\` and `C:`.
        if !Path::new(relative).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "it leaves the folder"));
        }
        let path = self.path().join(relative);
        create_private_dir(path.parent().unwrap_or(self.path()))?;
        create_file(&path)?.write_all(text.as_bytes())
    }

    /// Lets every program that is started from now on hold the lock too. A tool that outlives a
    /// killed launcher then keeps its folder.
    pub fn share_with_children(&self) -> io::Result<()> {
        make_inheritable(&self.lock)
    }
}

impl Drop for PrivateDir {
    fn drop(&mut self) {
        self.path.remove();
        if let Some(live) = live().as_mut() {
            live.remove(&self.path);
        }
    }
}

/// Removes this process's folders just before it ends. A thread that is still busy then never gets
/// to drop its own.
pub fn remove_remaining() {
    let remaining = live().take();
    remaining.iter().flatten().for_each(PrivatePath::remove);
}

/// Removes the temporary folders whose processes have gone. With none, it is one system call.
pub fn sweep() {
    let users = env::temp_dir().join(users_folder_name());
    if fs::symlink_metadata(&users).is_ok_and(|folder| is_own_folder(&folder)) {
        remove_each(abandoned_in(&users));
        let _ = fs::remove_dir(users);
    }
}

/// As [`sweep`], with those that lie directly among the temporary files, where the first release
/// put them. That means listing them all.
pub fn sweep_thoroughly() {
    sweep();
    remove_each(abandoned_in(&env::temp_dir()));
}

/// What [`sweep_thoroughly`] would remove.
pub fn abandoned() -> Vec<PathBuf> {
    let temporary = absolute(&env::temp_dir());
    users_folder(&temporary)
        .into_iter()
        .chain([temporary])
        .flat_map(|it| abandoned_in(&it))
        .collect()
}

fn live() -> MutexGuard<'static, Option<BTreeSet<PrivatePath>>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It fails only if the current folder has gone, and creating anything there then fails too.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Where this user's folders go, unless someone else has taken that name.
fn users_folder(temporary: &Path) -> Option<PathBuf> {
    let folder = absolute(temporary).join(users_folder_name());
    let is_taken = fs::symlink_metadata(&folder).is_ok_and(|found| !is_own_folder(&found));
    (!is_taken).then_some(folder)
}

/// This user's folders in `parent` whose processes have gone.
fn abandoned_in(parent: &Path) -> Vec<PathBuf> {
    let is_abandoned = |entry: &fs::DirEntry| {
        let named =
            |prefix: &str| entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes());
        let own = || entry.metadata().ok().filter(is_own_folder);
        if named(UNLOCKED_PREFIX) {
            let age = own().and_then(|folder| folder.modified().ok()?.elapsed().ok());
            return age.is_some_and(|age| age > LONGEST_CALL);
        }
        named(PREFIX)
            && own().is_some()
            && fs::read_dir(entry.path()).is_ok_and(|mut entries| entries.next().is_some())
            && is_unlocked(&entry.path())
    };
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries.filter(is_abandoned).map(|entry| entry.path()).collect()
}

fn remove_each(folders: Vec<PathBuf>) {
    for folder in folders {
        let _ = remove_all(&folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_whose_process_has_gone_is_swept() {
        let parent = tempfile::tempdir().unwrap();
        let live = PrivateDir::create_in(parent.path()).unwrap();
        let cases = [("reach-run-left/run", false), ("reach-run-new", true), ("other/a", true)];
        for (folder, _) in cases {
            fs::create_dir_all(parent.path().join(folder)).unwrap();
        }
        drop(PrivateDir::create_in(parent.path()).unwrap());
        for (folder, stays) in cases {
            assert_eq!(parent.path().join(folder).exists(), stays, "{folder}");
        }
        assert_eq!(fs::read_dir(live.path()).unwrap().count(), 0);
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 3);
    }

    #[test]
    fn the_users_folder_comes_and_goes_and_a_taken_name_is_left_alone() {
        let temporary = tempfile::tempdir().unwrap();
        let users = temporary.path().join(users_folder_name());
        let create = || PrivatePath::new(temporary.path()).create().unwrap();
        assert!(create().path().starts_with(&users));
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);

        fs::write(&users, "taken").unwrap();
        assert!(!create().path().starts_with(&users));
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 1);
    }
}
