//! An empty home and a project folder, with reach run there in an emptied environment.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const REACH: &str = env!("CARGO_BIN_EXE_reach");

/// Nothing listens on this loopback port, so a test that forgot its registry fails.
const NOWHERE: &str = "http://127.0.0.1:9";

const MIRRORS: [&str; 3] = ["REACH_CONDA_MIRROR", "REACH_PYPI_MIRROR", "REACH_NPM_MIRROR"];

pub struct Sandbox {
    _folder: TempDir,
    pub root: PathBuf,
    /// `HOME`. reach's folders follow XDG under it.
    pub home: PathBuf,
    /// The current folder of every command.
    pub project: PathBuf,
    /// The whole environment of every command.
    pub env: BTreeMap<String, OsString>,
}

impl Sandbox {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let [home, project, tmp] = ["home", "project", "tmp"].map(|name| root.join(name));
        for folder in [&home, &project, &tmp] {
            fs::create_dir(folder).unwrap();
        }
        let mut sandbox =
            Self { _folder: folder, root, home: home.clone(), project, env: BTreeMap::new() };
        sandbox.set("HOME", home).set("TMPDIR", tmp).set("PATH", "/usr/bin:/bin");
        // No test asks the real OSV, not even one that uses the real registries.
        sandbox.set("REACH_OSV_MIRROR", NOWHERE);
        for mirror in MIRRORS {
            sandbox.set(mirror, NOWHERE);
        }
        sandbox
    }

    /// A sandbox that reaches the real registries as this machine does. For `#[ignore]`d tests only.
    pub fn online() -> Self {
        let mut sandbox = Self::new();
        let network =
            ["SSL_CERT_FILE", "SSL_CERT_DIR", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"];
        for name in MIRRORS.into_iter().chain(network) {
            sandbox.env.remove(name);
            sandbox.env.extend(std::env::var_os(name).map(|value| (name.to_owned(), value)));
        }
        sandbox
    }

    pub fn set(&mut self, name: &str, value: impl AsRef<OsStr>) -> &mut Self {
        self.env.insert(name.to_owned(), value.as_ref().to_owned());
        self
    }

    /// Writes a file, at a path relative to the project unless it is absolute.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.project.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        let path = self.project.join(path);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    pub fn manifest(&self, text: &str) {
        self.write("reach.yaml", text);
    }

    /// Any program, in the project and with the sandbox's environment.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.env).current_dir(&self.project).stdin(Stdio::null());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(REACH);
        command.args(arguments);
        command
    }

    /// reach as a user whom file modes bind. Under root, that is one who is given the sandbox.
    pub fn unprivileged(&self, arguments: &[&str]) -> Command {
        const NOBODY: u32 = 65534;
        if !rustix::process::geteuid().is_root() {
            return self.command(arguments);
        }
        let copy = self.root.join("reach");
        if !copy.exists() {
            self.program("cp").arg(REACH).arg(&copy).outcome().ok();
        }
        for entry in walkdir::WalkDir::new(&self.root) {
            lchown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut command = self.program(copy);
        command.args(arguments).uid(NOBODY).gid(NOBODY);
        command
    }

    pub fn reach(&self, arguments: &[&str]) -> Outcome {
        self.command(arguments).outcome()
    }

    /// Every file, link and folder under the root, with its bytes, to show that nothing changed.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        snapshot(&self.root)
    }
}

pub fn snapshot(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let describe = |entry: walkdir::DirEntry| {
        let metadata = entry.metadata().unwrap();
        let bytes = if metadata.is_symlink() {
            fs::read_link(entry.path()).unwrap().into_os_string().into_encoded_bytes()
        } else if metadata.is_dir() {
            Vec::new()
        } else if metadata.len() > 4 << 20 {
            // A launcher is all of reach: its size and time will do.
            format!("{} {:?}", metadata.len(), metadata.modified().unwrap()).into_bytes()
        } else {
            fs::read(entry.path()).unwrap()
        };
        (entry.path().strip_prefix(root).unwrap().to_owned(), bytes)
    };
    walkdir::WalkDir::new(root).min_depth(1).into_iter().map(Result::unwrap).map(describe).collect()
}

pub trait Run {
    fn outcome(&mut self) -> Outcome;
    fn outcome_with(&mut self, stdin: impl AsRef<[u8]>) -> Outcome;
}

impl Run for Command {
    fn outcome(&mut self) -> Outcome {
        self.output().unwrap().into()
    }

    fn outcome_with(&mut self, stdin: impl AsRef<[u8]>) -> Outcome {
        self.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.spawn().unwrap();
        // The program may refuse its input without reading all of it.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
        child.wait_with_output().unwrap().into()
    }
}

pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl std::fmt::Debug for Outcome {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "status {:?}\n--- stdout\n{}--- stderr\n{}",
            self.status, self.stdout, self.stderr
        )
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:?}");
        self
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    /// Either stream holds `text`, however its lines were wrapped.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.holds(text), "expected {text:?} in:\n{self:?}");
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.holds(text), "did not expect {text:?} in:\n{self:?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{self:?}"))
    }

    fn holds(&self, text: &str) -> bool {
        let unwrapped =
            |text: &str| text.replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        [&self.stdout, &self.stderr]
            .iter()
            .any(|stream| unwrapped(stream).contains(&unwrapped(text)))
    }
}

/// Whether the process with this id, as a script wrote it down, runs no more.
pub fn has_ended(id: &str) -> bool {
    let id = rustix::process::Pid::from_raw(id.trim().parse().unwrap()).unwrap();
    // Where nothing reaps orphans, a killed one stays as a zombie.
    let status = std::fs::read_to_string(format!("/proc/{}/status", id.as_raw_nonzero()));
    rustix::process::test_kill_process(id).is_err() || status.is_ok_and(|it| it.contains("zombie"))
}
