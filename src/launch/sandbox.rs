//! From a tool's `access` to the paths of its confinement.

use std::fs;
use std::path::{Path, PathBuf};

use super::variables::CERTIFICATE_VARIABLES;
use crate::model::catalog::access::{AccessPath, PathStart, ToolAccess};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::generation::Installed;
use crate::system::command::CommandSpec;
use crate::system::env;
use crate::system::fs::{canonicalize, create_private_dir};
use crate::system::private_dir::PrivatePath;
use crate::system::sandbox::{self, Confinement};

#[derive(Clone, Copy, PartialEq)]
enum Right {
    Read,
    Write,
}

/// What a confined start is given so far.
pub(super) struct Grants {
    confinement: Confinement,
    /// The folder with the secrets, without links.
    config_dir: PathBuf,
    /// What no tool may change: the store, and the generation.
    installed: Vec<PathBuf>,
}

impl Grants {
    /// The certificates that the caller named, for a tool with the proxy at `port`.
    pub fn new(config_dir: &Path, launchers: Option<&Path>, port: Option<u16>) -> Result<Self> {
        let config_dir = resolved(config_dir);
        if sandbox::is_open_to_all(&config_dir) {
            let message = format!(
                "the secrets are in {}, among the system's files, which every tool can read",
                config_dir.display()
            );
            return Err(refusal(message, "move `REACH_HOME` elsewhere, and run `reach apply`"));
        }
        let confinement = Confinement { port, ..Confinement::default() };
        let installed = Vec::from_iter(launchers.and_then(Path::parent).map(resolved));
        let mut grants = Self { confinement, config_dir, installed };
        let files =
            CERTIFICATE_VARIABLES.into_iter().chain(["SSL_CERT_FILE"]).filter_map(env::path);
        let folders = env::var_os("SSL_CERT_DIR");
        let folders = folders.iter().flat_map(|list| env::split_search_path(Some(list)));
        for path in files.chain(folders) {
            grants.grant(&path, Right::Read)?;
        }
        Ok(grants)
    }

    /// Adds a tool's environment and its `access`. `home` is its private folder.
    pub fn add_tool(
        &mut self,
        installed: &Installed,
        access: &ToolAccess,
        home: &Path,
    ) -> Result<()> {
        self.confinement.read.extend(environments(installed));
        self.installed.extend(installed.prefix.ancestors().nth(2).map(resolved));
        self.add_private(home);
        for (paths, right) in [(&access.read, Right::Read), (&access.write, Right::Write)] {
            for declared in paths {
                let path = locate(declared)?;
                self.grant(&path, right)?;
                if right == Right::Write && !path.exists() {
                    create_private_dir(&path).io_context("create", &path)?;
                }
                show_in_home(&path, home)?;
            }
        }
        Ok(())
    }

    /// Adds a folder that reach made for this run.
    pub fn add_private(&mut self, folder: &Path) {
        self.confinement.write.push(folder.to_owned());
    }

    /// Adds a path that a person named for this run.
    pub fn allow(&mut self, path: &Path, home: &Path) -> Result<()> {
        let path = canonicalize(path).io_context("allow the tool into", path)?;
        self.grant(&path, Right::Write)?;
        show_in_home(&path, home)
    }

    pub fn confine(&self, command: &CommandSpec) -> Result<CommandSpec> {
        confine(command, &self.confinement)
    }

    /// Refuses a path with which the tool would get at what the sandbox is there to keep from it.
    fn grant(&mut self, path: &Path, right: Right) -> Result<()> {
        let path = resolved(path);
        let overlaps = |other: &PathBuf| other.starts_with(&path) || path.starts_with(other);
        let exposed = if overlaps(&self.config_dir) {
            Some("read every secret")
        } else if resolved(PrivatePath::new(&env::temp_dir()).path()).starts_with(&path) {
            Some("read other tools' private folders")
        } else {
            (right == Right::Write && self.installed.iter().any(overlaps))
                .then_some("change the installed tools")
        };
        if let Some(exposed) = exposed {
            let message = format!("with access to {}, a tool could {exposed}", path.display());
            return Err(refusal(message, "name a folder that holds only what the tool needs"));
        }
        match right {
            Right::Read => self.confinement.read.push(path),
            Right::Write => self.confinement.write.push(path),
        }
        Ok(())
    }
}

/// The command that runs `command` within `confinement`, or a refusal where this machine can't.
pub fn confine(command: &CommandSpec, confinement: &Confinement) -> Result<CommandSpec> {
    sandbox::wrap(command, confinement).map_err(|reason| {
        let help = "apply a profile that has no `sandbox: true`, or use a machine that has it";
        refusal(format!("this machine has no sandbox: {reason}"), help)
    })
}

/// Puts a program called `name` into `folder`, with which a confined tool starts `command`.
pub(super) fn write_launcher(folder: &Path, name: &str, command: &CommandSpec) -> Result<()> {
    let path = folder.join(name);
    let written = create_private_dir(folder).and_then(|()| sandbox::write_launcher(&path, command));
    written.io_context("write", &path)
}

fn refusal(message: String, help: &str) -> Failure {
    Diagnostic::new(&codes::SANDBOX_UNSUPPORTED, message, help).into()
}

/// The tool's own environment, and that of the runtime which its interpreter leads to.
fn environments(installed: &Installed) -> Vec<PathBuf> {
    let prefix = resolved(&installed.prefix);
    // A PyPI tool with a native command has no interpreter on record, and may still start Python.
    let interpreter = installed.interpreter.clone().unwrap_or_else(|| prefix.join("bin/python"));
    let interpreter = resolved(&interpreter);
    let level = prefix.components().count();
    let runtime = interpreter.ancestors().find(|folder| folder.components().count() == level);
    let runtime = runtime.filter(|it| it.ancestors().nth(2) == prefix.ancestors().nth(2));
    Vec::from_iter(runtime.map(Path::to_owned).into_iter().chain([prefix.clone()]))
}

/// Where a declared path is on this machine.
fn locate(declared: &AccessPath) -> Result<PathBuf> {
    let unusable =
        |why: &str, help| refusal(format!("`{}` in `access` {why}", declared.text()), help);
    match declared.start() {
        PathStart::Root(path) => Ok(path.into()),
        PathStart::Home(rest) => (env::path("HOME").map(|home| home.join(rest)))
            .ok_or_else(|| unusable("is in the home, and `HOME` is not set", "set `HOME`")),
        PathStart::CurrentFolder(rest) => {
            let folder = env::current_dir().io_context("find", Path::new("."))?;
            let path = resolved(&folder.join(rest));
            // A repository could otherwise aim it at the home, long after it was trusted.
            let help = "remove the link, or name the place that it leads to";
            let is_inside = path.starts_with(&folder);
            if is_inside { Ok(path) } else { Err(unusable("links out of this folder", help)) }
        }
    }
}

/// A tool looks for what is in the user's home under `HOME`, which is its private folder.
fn show_in_home(path: &Path, private_home: &Path) -> Result<()> {
    let inside = env::path("HOME").and_then(|home| Some(path.strip_prefix(home).ok()?.to_owned()));
    let Some(link) = inside.map(|inside| private_home.join(inside)) else { return Ok(()) };
    let is_shown = link.ancestors().take_while(|it| *it != private_home).any(Path::is_symlink);
    if is_shown || link.exists() || !path.exists() {
        return Ok(());
    }
    let folder = link.parent().expect("it is inside the private folder");
    let made = fs::create_dir_all(folder).and_then(|()| sandbox::link(path, &link));
    made.io_context("create", &link)
}

/// `path` with the links resolved in as much of it as exists.
fn resolved(path: &Path) -> PathBuf {
    let existing = path.ancestors().find_map(|start| {
        let rest = path.strip_prefix(start).ok()?.components();
        Some(PathBuf::from_iter(canonicalize(start).ok()?.components().chain(rest)))
    });
    existing.unwrap_or_else(|| path.to_owned())
}
