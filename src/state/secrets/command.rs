//! A password manager's own command, which `secret-commands` in the user's settings names.
//!
//! It runs when its secret is first needed, and what it printed is kept in memory for that one call.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fmt, io, thread};

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::redactor::Redactor;
use crate::model::secret::{self, Secret};
use crate::model::secret_name;
use crate::model::wording::quoted;
use crate::state::applied;
use crate::system::command::CommandSpec;
use crate::system::process::{Ending, Finished};
use crate::system::{attended, env, fs};

/// Long enough for a person to type a passphrase or touch a key.
const DEADLINE: Duration = Duration::from_secs(60);

/// The secrets whose commands have led to this process, so that none can wait for itself.
const FETCHING: &str = "REACH_FETCHING_SECRETS";

pub struct SecretCommand {
    name: String,
    /// The program, then its arguments.
    words: Vec<String>,
    /// Where it runs, so that no file of a repository has a say in it.
    config_dir: PathBuf,
    /// Calls that go on at the same time ask the person once.
    turn: tokio::sync::Mutex<()>,
    printed: OnceLock<Result<Vec<u8>>>,
}

impl SecretCommand {
    pub fn new(name: &str, words: Vec<String>, config_dir: &Path) -> Self {
        let (name, config_dir) = (name.to_owned(), config_dir.to_owned());
        Self { name, words, config_dir, turn: Default::default(), printed: OnceLock::new() }
    }

    /// Runs it unless it has run, without holding up other work.
    pub async fn run_once(&self) {
        let _turn = self.turn.lock().await;
        if self.printed.get().is_none() {
            // A caller that could not wait may have been quicker.
            let _ = self.printed.set(self.run(DEADLINE).await);
        }
    }

    /// What it prints. If it has not run yet, this waits for it.
    pub fn output(&self) -> Result<&[u8]> {
        self.printed.get_or_init(|| self.run_and_wait()).as_deref().map_err(Failure::clone)
    }

    /// What it printed, if it has run.
    pub fn printed(&self) -> Option<&[u8]> {
        self.printed.get()?.as_deref().ok()
    }

    /// The program's file. Finding it starts nothing.
    pub fn program(&self) -> Result<PathBuf> {
        let path = env::join_search_path(&search_path());
        which::which_in(&self.words[0], Some(path), &self.config_dir).map_err(|_| {
            let help = "install it, or write its whole path under `secret-commands` in reach's \
                        config.yaml; no shell expands `~` there, and reach's launchers don't count";
            self.failure("was not found", help).into()
        })
    }

    /// On a thread of its own, since the caller may or may not be inside the async runtime.
    fn run_and_wait(&self) -> Result<Vec<u8>> {
        let run = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            io::Result::Ok(runtime.block_on(self.run(DEADLINE)))
        };
        let outcome = thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, run)?.join().expect("it does not panic")
        });
        outcome.map_err(Diagnostic::stopped)?
    }

    async fn run(&self, deadline: Duration) -> Result<Vec<u8>> {
        let fetching = env::var(FETCHING).unwrap_or_default();
        if fetching.split(' ').any(|name| name == self.name) {
            let help = "name a program that does not start reach for the same secret";
            return Err(self.failure("needs that secret itself", help).into());
        }
        let is_secret = |name: &str| name.starts_with(secret_name::VARIABLE_PREFIX);
        let mut command = CommandSpec::new(self.program()?);
        command.args(&self.words[1..]).current_dir(&self.config_dir);
        command.envs(env::vars().filter(|(name, _)| !name.to_str().is_some_and(is_secret)));
        command.env("PATH", env::join_search_path(&search_path())).env("PWD", &self.config_dir);
        command.env(FETCHING, format!("{fetching} {}", self.name).trim_start());

        let try_it = "run it by hand, or mend it under `secret-commands` in reach's config.yaml";
        let finished = attended::capture(&command, secret::SIZE_LIMIT + 1, deadline).await;
        let finished = finished
            .map_err(|error| self.failure(&format!("could not be started: {error}"), try_it))?;
        let failure = match finished.ending {
            _ if finished.succeeded() => return Ok(finished.stdout),
            Ending::TimedOut => self.failure(
                &format!("did not finish within {} s", deadline.as_secs()),
                "unlock the password manager first: it may be waiting for an answer",
            ),
            _ => self.failure(&finished.how(), try_it),
        };
        Err(failure.detail(complaint(finished)).into())
    }

    fn failure(&self, reason: &str, help: &str) -> Diagnostic {
        let (program, name) = (quoted(&self.words[0]), quoted(&self.name));
        let message = format!("{program}, the command for the secret {name}, {reason}");
        Diagnostic::new(&codes::SECRET_COMMAND, message, help)
    }
}

/// The end of what it wrote to stderr. Its stdout may hold the secret, although it failed.
fn complaint(mut finished: Finished) -> String {
    let (stdout, mut redactor) = (std::mem::take(&mut finished.stdout), Redactor::default());
    for line in String::from_utf8_lossy(&stdout[..stdout.len().min(1 << 16)]).lines().take(100) {
        redactor.hide(&Secret::new(line), None);
    }
    redactor.redact(&finished.last_lines().replace(|c: char| c.is_control() && c != '\n', ""))
}

/// `PATH` without any project's launchers: the launcher of `gh` would ask for the token that
/// `gh auth token` is to give.
fn search_path() -> Vec<PathBuf> {
    let holds_launchers = |folder: &Path| {
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        matches!(applied::of_launcher(&folder.join("any")), Ok(Some(_)))
    };
    let folders = env::split_search_path(env::var_os("PATH").as_deref()).collect::<Vec<_>>();
    folders.into_iter().filter(|it| it.is_absolute() && !holds_launchers(it)).collect()
}

impl fmt::Debug for SecretCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("SecretCommand(…)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_command_that_hangs_is_ended_at_the_deadline() {
        let folder = tempfile::tempdir().unwrap();
        let command = SecretCommand::new("key", vec!["sleep".into(), "600".into()], folder.path());
        let failure = command.run(Duration::from_millis(50)).await.unwrap_err();
        assert!(failure.diagnostics[0].message.contains("did not finish within"));
    }
}
