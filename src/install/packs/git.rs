//! Reading a pack out of a Git repository, with the user's own `git`, settings and credentials.
//!
//! One commit is fetched into an empty, bare repository, and the files are read from its objects.
//! Nothing is checked out, so no filter runs, no link is made and no submodule is fetched.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use regex::Regex;

use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::names::PackName;
use crate::model::pack::{
    self, Commit, ContentBuilder, ENTRY_LIMIT, GitAddress, GitSource, PackContent,
};
use crate::model::wording::quoted;
use crate::model::{codes, secret_name};
use crate::state::project::Project;
use crate::system::command::CommandSpec;
use crate::system::env;
use crate::system::private_dir::PrivateDir;
use crate::system::process::{self, Ending, Finished};

const DEADLINE: Duration = Duration::from_secs(120);
const FETCH_SIZE_LIMIT: u64 = 256 << 20;

/// Git sets these for a hook, and a hook may run reach. They would lead to the hook's repository.
const REPOSITORY_VARIABLES: [&str; 12] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
];

const SETTINGS: [&str; 5] = [
    // The repository is made with no template, so this folder does not exist.
    "core.hooksPath=no-hooks",
    "core.fsmonitor=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "protocol.ext.allow=never",
];

/// A repository on this machine may have come with the project, settings and all. If those make it
/// a partial clone, a git that predates `GIT_NO_LAZY_FETCH` fetches what it lacks, with a command
/// that they name. So the side that serves it is allowed no transport.
const LOCAL_UPLOAD_PACK: &str = "--upload-pack=GIT_ALLOW_PROTOCOL=none git-upload-pack";

/// A temporary repository for one pack.
pub struct Repository<'a> {
    project: &'a Project,
    name: &'a PackName,
    source: &'a GitSource,
    folder: PrivateDir,
    git: CommandSpec,
}

impl<'a> Repository<'a> {
    pub async fn create(
        project: &'a Project,
        name: &'a PackName,
        source: &'a GitSource,
    ) -> Result<Self> {
        let folder = PrivateDir::create().io_context("create a folder in", &env::temp_dir())?;
        let git = command(folder.path())?;
        let repository = Self { project, name, source, folder, git };
        repository.output(&["init", "--quiet", "--bare", "--template="], Stdio::null()).await?;
        Ok(repository)
    }

    /// Fetches `pinned`, or else what the source's ref leads to now.
    pub async fn fetch(&self, pinned: Option<&Commit>) -> Result<Commit> {
        let reference = self.source.reference.as_str();
        let wanted = pinned.map_or_else(|| reference.to_owned(), Commit::to_string);
        let mut fetched = self.run_fetch(&["--depth=1"], &[&wanted]).await?;
        // Some servers give out only whole histories, or only what a branch or a tag names.
        if !fetched.succeeded() && matches!(fetched.ending, Ending::Exited(_)) {
            let all = ["+refs/heads/*:refs/all/heads/*", "+refs/tags/*:refs/all/tags/*"];
            let refs = if pinned.is_some() { &all[..] } else { &[reference] };
            fetched = self.run_fetch(&[], refs).await?;
        }
        if !fetched.succeeded() {
            let help = "check `git` and `ref`, and that `git ls-remote` reads that address without \
                        asking anything: reach can't pass on a prompt. A commit needs its whole id";
            return Err(self.failed(&fetched, help));
        }
        let tip = format!("{}^{{commit}}", if pinned.is_some() { &*wanted } else { "FETCH_HEAD" });
        let found = self.run(&["rev-parse", "--verify", "--quiet", &tip], Stdio::null()).await?;
        Commit::try_from(String::from_utf8_lossy(&found.stdout).trim().to_owned()).map_err(|_| {
            let message = format!("{} has no commit {wanted}", self.source.address.as_str());
            let upgrade = self.project.command(&format!("lock --upgrade {}", self.name));
            let help = format!("if its history was rewritten, `{upgrade}` pins what `ref` is now");
            Diagnostic::new(&codes::PACK_FETCH_FAILED, message, help).into()
        })
    }

    async fn run_fetch(&self, options: &[&str], refs: &[&str]) -> Result<Finished> {
        let mut git = self.git.clone();
        git.args(["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"])
            .args(self.source.address.is_on_this_machine().then_some(LOCAL_UPLOAD_PACK))
            .args(options)
            .arg("--");
        match &self.source.address {
            GitAddress::Remote(address) => git.arg(address),
            GitAddress::Local(path) => git.arg(self.project.root.join(path)),
        };
        git.args(refs);
        tokio::select! {
            finished = process::capture(&git, Stdio::null(), DEADLINE) => {
                finished.io_context("run", &git.program)
            }
            () = outgrown(self.folder.path()) => {
                let message = format!("the fetch is over {} MiB", FETCH_SIZE_LIMIT >> 20);
                let help = "keep the pack in a repository, or on a branch, of its own";
                Err(Diagnostic::new(&codes::PACK_TOO_LARGE, message, help).into())
            }
        }
    }

    pub async fn read(&self, commit: &Commit) -> Result<PackContent> {
        let mut builder = ContentBuilder::default();
        let files = self.list(commit, &mut builder).await?;
        let ids: String = files.iter().map(|file| format!("{}\n", file.id)).collect();
        let list = self.folder.path().join("wanted");
        self.folder.write("wanted", &ids).io_context("write", &list)?;
        let stdin = File::open(&list).io_context("read", &list)?;
        let objects = self.output(&["cat-file", "--batch"], stdin.into()).await?;
        // Each is a line about the object, its bytes, and a line's end.
        let mut rest = &objects[..];
        for TreeEntry { name, id, size, .. } in &files {
            let bytes = rest.strip_prefix(format!("{id} blob {size}\n").as_bytes());
            let (bytes, after) = bytes
                .and_then(|it| it.split_at_checked(*size + 1))
                .ok_or_else(|| unreadable("cat-file"))?;
            builder.add(name, &bytes[..*size])?;
            rest = after;
        }
        builder.finish()
    }

    /// The pack's YAML files, each counted by `builder`.
    async fn list(&self, commit: &Commit, builder: &mut ContentBuilder) -> Result<Vec<TreeEntry>> {
        let folder = self.source.folder.as_str();
        let tree = format!("{commit}:{folder}");
        if self.run(&["cat-file", "-t", &tree], Stdio::null()).await?.stdout.trim_ascii() != b"tree"
        {
            let message = format!("the commit {commit} has no folder {}", quoted(folder));
            let help = "write the path of the pack's folder, from the top of the repository";
            return Err(Diagnostic::new(&codes::PACK_NOT_FOUND, message, help).into());
        }
        let listing = self.output(&["ls-tree", "-r", "-z", "--long", &tree], Stdio::null()).await?;
        let (mut files, mut count) = (Vec::new(), 0);
        for line in String::from_utf8_lossy(&listing).split_terminator('\0') {
            let entry = TreeEntry::parse(line).ok_or_else(|| unreadable("ls-tree"))?;
            if pack::is_hidden(&entry.name) {
                continue;
            }
            count += 1;
            match &*entry.mode {
                _ if count > ENTRY_LIMIT => {
                    return Err(ContentBuilder::too_large(&format!(
                        "more than {ENTRY_LIMIT} entries"
                    )));
                }
                "120000" => return Err(pack::link_refused(&entry.name, "symbolic link")),
                "160000" => return Err(pack::link_refused(&entry.name, "submodule")),
                _ if pack::is_yaml(&entry.name) => {
                    builder.reserve(&entry.name, entry.size as u64)?;
                    files.push(entry);
                }
                _ => {}
            }
        }
        Ok(files)
    }

    async fn run(&self, arguments: &[&str], stdin: Stdio) -> Result<Finished> {
        let mut git = self.git.clone();
        process::capture(git.args(arguments), stdin, DEADLINE)
            .await
            .io_context("run", &self.git.program)
    }

    /// What a command prints that has no reason to fail.
    async fn output(&self, arguments: &[&str], stdin: Stdio) -> Result<Vec<u8>> {
        let finished = self.run(arguments, stdin).await?;
        if !finished.succeeded() {
            return Err(self.failed(&finished, "see git's own words above"));
        }
        Ok(finished.stdout)
    }

    fn failed(&self, finished: &Finished, help: &str) -> Failure {
        let message = format!("could not fetch the pack `{}`: git {}", self.name, finished.how());
        // The user's `insteadOf` may have put a token into the address.
        let user = Regex::new(r"://[^/\s]*@").expect("the pattern is valid");
        let words = user.replace_all(&finished.last_lines(), "://***@").into_owned();
        Diagnostic::new(&codes::PACK_FETCH_FAILED, message, help).detail(words).into()
    }
}

/// The user's `git`, at work on the bare repository in `folder`.
fn command(folder: &Path) -> Result<CommandSpec> {
    // A relative folder on `PATH` would let the project supply the program.
    let folders = Vec::from_iter(env::search_path().into_iter().filter(|it| it.is_absolute()));
    let program =
        which::which_in("git", Some(env::join_search_path(&folders)), folder).map_err(|_| {
            let message = "a pack comes from Git, and there is no `git` on PATH";
            Diagnostic::new(&codes::PACK_FETCH_FAILED, message, "install Git")
        })?;
    let is_secret = |name: &OsStr| name.to_string_lossy().starts_with(secret_name::VARIABLE_PREFIX);
    let mut git = CommandSpec::new(program);
    // A child has no terminal to ask on, and would wait for one until the deadline.
    git.env("SSH_ASKPASS_REQUIRE", "force");
    git.envs(env::vars().filter(|(name, _)| !is_secret(name))).remove_envs(REPOSITORY_VARIABLES);
    git.env("GIT_TERMINAL_PROMPT", "0").env("GIT_NO_LAZY_FETCH", "1");
    git.current_dir(folder).args(["--git-dir=.", "--no-replace-objects"]);
    git.args(SETTINGS.iter().flat_map(|&setting| ["-c", setting]));
    Ok(git)
}

/// Ends once the files under `folder` are over the limit.
async fn outgrown(folder: &Path) {
    let size = || -> u64 {
        let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
        entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
    };
    while size() <= FETCH_SIZE_LIMIT {
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}

/// A line of `git ls-tree --long`.
struct TreeEntry {
    mode: String,
    id: String,
    size: usize,
    name: String,
}

impl TreeEntry {
    fn parse(line: &str) -> Option<Self> {
        let (facts, name) = line.split_once('\t')?;
        let [mode, _, id, size] = Vec::from_iter(facts.split_whitespace())[..] else { return None };
        // A submodule has no size.
        let size = if size == "-" { 0 } else { size.parse().ok()? };
        Some(Self { mode: mode.into(), id: id.into(), size, name: name.into() })
    }
}

fn unreadable(command: &str) -> Diagnostic {
    let message = format!("`git {command}` printed something that reach can't read");
    Diagnostic::new(&codes::PACK_FETCH_FAILED, message, "check the repository with `git fsck`")
}
