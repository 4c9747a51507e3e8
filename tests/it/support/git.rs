//! A local Git repository, made with the real `git`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Run;

pub struct GitRepository {
    pub folder: PathBuf,
}

impl GitRepository {
    pub fn create(folder: &Path) -> Self {
        fs::create_dir_all(folder).unwrap();
        let repository = Self { folder: folder.to_owned() };
        repository.git(&["init", "--initial-branch=main"]);
        repository
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", "/usr/bin:/bin").env("GIT_CONFIG_NOSYSTEM", "1");
        git.current_dir(&self.folder).args([
            "-c",
            "user.name=Ann",
            "-c",
            "user.email=ann@example.com",
        ]);
        git.args(arguments).outcome().ok().stdout.trim().to_owned()
    }

    /// Commits this file and whatever else has changed. Gives the commit.
    pub fn commit(&self, file: &str, text: &str) -> String {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self.git(&["add", "--all"]);
        self.git(&["commit", "--message=Change"]);
        self.git(&["rev-parse", "HEAD"])
    }

    pub fn url(&self) -> String {
        format!("file://{}", self.folder.display())
    }
}
