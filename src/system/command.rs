//! A program to start, as plain data that can be copied, compared and logged.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::env;

/// Values by their variables' [`env::normal_name`].
pub type Variables = BTreeMap<OsString, OsString>;

/// What a program needs to work at all. Without `SYSTEMROOT`, one on Windows has no sockets.
const SYSTEM_VARIABLES: &[&str] = if cfg!(windows) {
    &["SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"]
} else {
    &[]
};

/// The variables by which programs find the user's files.
const HOME_VARIABLES: &[&str] =
    if cfg!(windows) { &["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"] } else { &["HOME"] };

const TEMP_VARIABLES: &[&str] =
    if cfg!(windows) { &["TMPDIR", "TEMP", "TMP"] } else { &["TMPDIR"] };

/// Its `Debug` shows only the names of the variables, since their values may be secrets.
#[derive(Clone, PartialEq, Eq)]
pub struct CommandSpec {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// All that the program gets: it inherits none, apart from those that Windows itself needs.
    pub variables: Variables,
    /// Where it runs, if not in reach's own folder.
    pub folder: Option<PathBuf>,
}

impl CommandSpec {
    pub fn new(program: impl AsRef<Path>) -> Self {
        let program = program.as_ref().to_owned();
        Self { program, arguments: Vec::new(), variables: Variables::new(), folder: None }
    }

    pub fn arg(&mut self, argument: impl AsRef<OsStr>) -> &mut Self {
        self.args([argument])
    }

    pub fn args(&mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    pub fn env(&mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> &mut Self {
        self.envs([(name, value)])
    }

    pub fn envs(
        &mut self,
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> &mut Self {
        for (name, value) in variables {
            self.variables.insert(env::normal_name(name), value.as_ref().into());
        }
        self
    }

    pub fn remove_envs(&mut self, names: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Self {
        for name in names {
            self.variables.remove(&env::normal_name(name));
        }
        self
    }

    /// Makes `folder` the program's home.
    pub fn home(&mut self, folder: &Path) -> &mut Self {
        self.envs(HOME_VARIABLES.iter().map(|name| (name, folder)))
    }

    /// Makes `folder` the place for the program's temporary files.
    pub fn temp_dir(&mut self, folder: &Path) -> &mut Self {
        self.envs(TEMP_VARIABLES.iter().map(|name| (name, folder)))
    }

    pub fn current_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.folder = Some(folder.as_ref().to_owned());
        self
    }

    /// The command to start at once, which is logged as started.
    pub(super) fn starting(&self) -> Command {
        tracing::debug!("starting {self:?}");
        let mut command = Command::new(&self.program);
        let needed = SYSTEM_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
        command.args(&self.arguments).env_clear().envs(needed);
        if cfg!(windows) {
            // Python would write to a pipe in the local code page, and fail on most other scripts.
            command.env("PYTHONUTF8", "1");
        }
        command.envs(&self.variables);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    pub(super) fn log_end(&self, how: impl fmt::Display, started: std::time::Instant) {
        tracing::debug!("{} {how} after {:.1?}", self.program.display(), started.elapsed());
    }
}

impl fmt::Debug for CommandSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.program.display())?;
        for argument in &self.arguments {
            // Escaped, a secret that a person passed here would not be found by the log's redactor.
            write!(formatter, " \"{}\"", argument.display())?;
        }
        if let Some(folder) = &self.folder {
            write!(formatter, " in {}", folder.display())?;
        }
        write!(formatter, " with the variables {:?}", self.variables.keys())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn debug_shows_arguments_as_they_are_and_no_value_of_a_variable() {
        let shown = format!("{:?}", CommandSpec::new("/t").arg(r#"a="b\c"#).env("KEY", "value"));
        assert_eq!(shown, r#"/t "a="b\c" with the variables ["KEY"]"#);
    }
}
