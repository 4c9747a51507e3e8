//! A tool's start as plain data. Making it reads and changes nothing on the machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::values::LaunchValues;
use super::variables::{self, CERTIFICATE_VARIABLES, PROXY_VARIABLES};
use crate::model::catalog::tool::Ecosystem;
use crate::model::generation::Installed;
use crate::model::layout::Layout;
use crate::model::secret::Secret;
use crate::system::command::{CommandSpec, Variables};
use crate::system::env;
use crate::system::private_dir::PrivatePath;

/// The ways to the user's own files and keyring that are left once `HOME` has moved.
const HOME_VARIABLES: [&str; 6] = [
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "XDG_CACHE_HOME",
    "XDG_RUNTIME_DIR",
    "DBUS_SESSION_BUS_ADDRESS",
];

/// With these, a tool would print for a terminal although its output is read.
const TERMINAL_SWITCHES: [&str; 3] = ["FORCE_COLOR", "CLICOLOR_FORCE", "GH_FORCE_TTY"];

/// All that happens when a tool starts. Its `Debug` shows no secret.
#[derive(Debug)]
pub struct LaunchSpec {
    pub command: CommandSpec,
    /// The folder to make first, if the tool needs one. Tools rewrite, expire and delete their
    /// credential files, so no two runs share it, and nothing in it is ever read back.
    pub private: Option<PrivatePath>,
    /// The files to write into that folder, by their paths inside it.
    pub files: Vec<(String, Secret)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Purpose<'a> {
    /// `reach run` or a launcher: the tool has the caller's streams and folder.
    Foreground,
    /// reach reads the output, and the tool works in `folder`.
    Operation { folder: &'a Path },
    /// The tool only shows that it starts, with nothing but the empty folder `home`.
    Probe { home: &'a Path },
}

/// What a start is made from.
pub struct LaunchInputs<'a> {
    pub installed: &'a Installed,
    /// The program or script behind the command.
    pub program: &'a Path,
    /// They go after the catalog's own.
    pub arguments: &'a [OsString],
    pub purpose: Purpose<'a>,
    pub inherited: Variables,
    /// The caller's `PATH`, less the folders with a program that the tool must not find.
    pub search_path: Vec<PathBuf>,
    pub values: LaunchValues,
}

impl LaunchSpec {
    pub fn new(inputs: LaunchInputs<'_>) -> Self {
        let LaunchInputs { installed, program, mut values, .. } = inputs;
        let rules = &installed.tool.launch;
        let files = values.fill_files(&rules.files);

        let interpreter = installed.interpreter.as_deref();
        let interpreter = interpreter.filter(|_| !Layout::built_for().is_native(program));
        let mut command = CommandSpec::new(interpreter.unwrap_or(program));
        if interpreter.is_some() {
            command.arg(program);
        }
        command.args(rules.arguments.iter().filter_map(|group| values.arguments(group)).flatten());
        command.args(inputs.arguments);

        command.variables = inputs.inherited;
        if let Purpose::Probe { home } = inputs.purpose {
            command.current_dir(home).home(home).temp_dir(home);
        }
        set_network(&mut command, &values);
        set_code_paths(&mut command, installed, inputs.search_path);
        let is_confined = installed.tool.access.enforced;
        if is_confined {
            command.temp_dir(values.private.path());
        }
        let private_home = rules.private_home || is_confined;
        if private_home {
            command.home(values.private.path()).remove_envs(HOME_VARIABLES);
        }
        command.remove_envs(&rules.unset);
        command.envs(rules.env.iter().filter_map(|(name, it)| Some((name, values.fill(it)?))));
        if let Purpose::Operation { folder } = inputs.purpose {
            command.current_dir(folder).env("PWD", folder);
            command.env("NO_COLOR", "1").remove_envs(TERMINAL_SWITCHES);
        }

        let needs_folder = private_home || rules.names_private_folder() || !files.is_empty();
        Self { command, private: needs_folder.then_some(values.private), files }
    }
}

/// Sets the stored proxy, and passes `SSL_CERT_FILE` on under the names that the caller did not set.
fn set_network(command: &mut CommandSpec, values: &LaunchValues) {
    if let Some(proxy) = &values.proxy {
        command.envs(PROXY_VARIABLES.map(|name| (name, proxy.expose())));
    }
    if let Some(file) = &values.certificates {
        command.env("SSL_CERT_FILE", file);
        for name in CERTIFICATE_VARIABLES {
            if variables::value(&command.variables, name).is_none() {
                command.env(name, file);
            }
        }
    }
}

/// Puts the tool's own programs first on `PATH`, and keeps Python to the locked packages.
fn set_code_paths(command: &mut CommandSpec, installed: &Installed, search_path: Vec<PathBuf>) {
    let interpreter_folder = installed.interpreter.as_deref().and_then(Path::parent);
    let mut folders = Vec::from_iter(interpreter_folder.map(Path::to_owned));
    folders.extend(Layout::built_for().program_folders(&installed.prefix));
    folders.dedup();
    folders.extend(search_path);
    command.env("PATH", env::join_search_path(&folders)).env("PYTHONNOUSERSITE", "1");
    if installed.tool.from == Ecosystem::Pypi {
        // Unlike `-I`, this reaches the `python -c` that a tool starts in the current folder.
        command.env("PYTHONSAFEPATH", "1");
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::launch::values::tests::values;

    /// The start of a PyPI tool, beside another that takes its key from `OTHER_KEY`.
    fn spec(rules: &Value, caller: &str, purpose: Purpose<'_>) -> LaunchSpec {
        let tool = json!({
            "summary": "", "from": "pypi", "package": "t", "commands": ["t"], "probe": [],
            "launch": rules,
        });
        let installed = Installed {
            tool: serde_json::from_value(tool).unwrap(),
            version: "1".into(),
            exposed: true,
            prefix: "/t".into(),
            interpreter: Some("/t/bin/python".into()),
            commands: Default::default(),
        };
        let other = serde_json::from_value(json!({"env": {"OTHER_KEY": "{o:secret}"}})).unwrap();
        let caller = caller.split(' ').filter_map(|pair| pair.split_once('='));
        let caller = caller.map(|(name, value)| (name.into(), value.into()));
        LaunchSpec::new(LaunchInputs {
            installed: &installed,
            program: Path::new("/t/bin/t"),
            arguments: &["last".into()],
            purpose,
            inherited: variables::inherited(caller, &installed.tool.launch, [&other].into_iter()),
            search_path: vec!["/usr/bin".into()],
            values: values(),
        })
    }

    #[test]
    fn variables_follow_from_the_caller_the_rules_and_the_purpose() {
        let (run, folder) = (Purpose::Foreground, Path::new("/f"));
        let (call, probe) = (Purpose::Operation { folder }, Purpose::Probe { home: folder });
        let cases = [
            (json!({}), "A=1 PYTHONUTF8=1 FORCE_COLOR=1", run, "A=1 FORCE_COLOR=1 PYTHONUTF8=1"),
            (json!({}), "REACH_SECRET_A=1 NODE_OPTIONS=1 PYTHONPATH=1 OTHER_KEY=1", run, ""),
            (json!({"env": {"OTHER_KEY": "{unset:secret}"}}), "OTHER_KEY=1", run, "OTHER_KEY=1"),
            (json!({"env": {"A": "{jar:cookie:a}"}, "unset": ["B"]}), "A=0 B=0", run, "A=1"),
            (json!({"private-home": true}), "HOME=/h XDG_DATA_HOME=/d", run, "HOME=PRIVATE"),
            (json!({"env": {"NO_COLOR": ""}}), "FORCE_COLOR=1", call, "NO_COLOR=1 PWD=/f"),
            (json!({}), "", probe, "HOME=/f TMPDIR=/f"),
        ];
        for (rules, caller, purpose, expected) in cases {
            let LaunchSpec { mut command, private, .. } = spec(&rules, caller, purpose);
            assert_eq!(variables::value(&command.variables, "PATH").unwrap(), "/t/bin:/usr/bin");
            command.remove_envs(["PATH", "PYTHONNOUSERSITE", "PYTHONSAFEPATH"]);
            let pairs = command.variables.iter();
            let pairs = pairs.map(|(name, it)| format!("{}={}", name.display(), it.display()));
            let private = private.map_or(String::new(), |it| it.path().display().to_string());
            assert_eq!(Vec::from_iter(pairs).join(" "), expected.replace("PRIVATE", &private));
            assert_eq!(command.folder.is_some(), !matches!(purpose, Purpose::Foreground));
        }
    }

    #[test]
    fn a_file_and_its_arguments_are_there_only_with_their_secret_which_debug_never_shows() {
        for (secret, is_set) in [("jar", true), ("unset", false)] {
            let value = format!("{{{secret}:secret}}");
            let rules = json!({
                "env": {"LOGIN": value},
                "files": {"login": {"template": value}},
                "arguments": [{"add": ["--login"], "if": "{login:file}"}],
            });
            let spec = spec(&rules, "", Purpose::Foreground);
            let login = if is_set { &["--login"][..] } else { &[] };
            assert_eq!(spec.command.arguments, [&["/t/bin/t"], login, &["last"]].concat());
            assert_eq!((spec.private.is_some(), spec.files.len() == 1), (is_set, is_set));
            let shown = format!("{spec:?}");
            assert!(shown.contains("LOGIN") == is_set && !shown.contains("b=2"), "{shown}");
        }
    }
}
