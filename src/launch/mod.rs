//! Starting a locked tool with its own credentials and proxy.
//!
//! `run`, the launchers, operations and probes all come through here, so a secret reaches a tool
//! in one way only: as the catalog's launch rules say, read afresh for each run.
//!
//! ```text
//! the machine and the secrets → LaunchInputs → LaunchSpec → private files → the process
//! ```

mod spec;
mod values;
mod variables;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use self::spec::{LaunchInputs, LaunchSpec, Purpose};
use self::values::LaunchValues;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::generation::{Generation, Installed};
use crate::model::names::{ToolName, nearest};
use crate::model::secret::Secret;
use crate::model::secret_name;
use crate::state::secrets::Secrets;
use crate::system::command::Variables;
use crate::system::private_dir::{PrivateDir, PrivatePath};
use crate::system::process::{self, Finished};
use crate::system::{env, foreground, fs};

/// Runs `command` in reach's place. It returns only where private files had to be removed after it.
pub fn run_tool(generation: &Generation, command: &str, arguments: &[OsString]) -> Result<u8> {
    let secrets = Secrets::of(generation)?;
    let inputs = applied_inputs(generation, &secrets, command, arguments, Purpose::Foreground)?;
    let spec = LaunchSpec::new(inputs);
    let status = match write_private_files(&spec)? {
        None => Err(foreground::exec(&spec.command)),
        Some(private) => (private.share_with_children())
            .and_then(|()| foreground::spawn_and_forward_signals(&spec.command)),
    };
    Ok(foreground::exit_like(status.map_err(|error| not_run(command, &spec, &error))?))
}

/// Runs `command` in `folder` for an operation, and collects its output.
pub async fn capture(
    generation: &Generation,
    secrets: &Secrets,
    command: &str,
    arguments: &[OsString],
    folder: &Path,
    deadline: Duration,
) -> Result<Finished> {
    let purpose = Purpose::Operation { folder };
    let spec = LaunchSpec::new(applied_inputs(generation, secrets, command, arguments, purpose)?);
    capture_spec(command, &spec, deadline).await
}

/// Runs a tool's probe with no secret, in an empty home, under a deadline.
pub async fn probe(installed: &Installed, deadline: Duration) -> Result<Finished> {
    let command = installed.tool.commands.first().map_or("", |name| name);
    let home = PrivateDir::create()
        .map_err(|error| Diagnostic::temporary_folder(&env::temp_dir(), &error))?;
    let arguments: Vec<_> = installed.tool.probe.iter().map(OsString::from).collect();
    let purpose = Purpose::Probe { home: home.path() };
    let spec = LaunchSpec::new(inputs(installed, command, &arguments, purpose, Variables::new())?);
    capture_spec(command, &spec, deadline).await
}

/// The inputs of an applied command, with the caller's variables and the tool's secrets.
fn applied_inputs<'a>(
    generation: &'a Generation,
    secrets: &Secrets,
    command: &str,
    arguments: &'a [OsString],
    purpose: Purpose<'a>,
) -> Result<LaunchInputs<'a>> {
    let found = generation.commands().find(|(name, ..)| &***name == command);
    let (_, tool, installed) = found.ok_or_else(|| unknown_command(generation, command))?;
    let rules = &installed.tool.launch;
    let all_rules = generation.tools.values().map(|other| &other.tool.launch);
    let inherited = variables::inherited(env::vars(), rules, all_rules);

    let mut inputs = inputs(installed, command, arguments, purpose, inherited)?;
    inputs.values.launchers = Some(generation.bin.clone());
    inputs.values.proxy = stored_proxy(secrets, tool, installed)?;
    for name in rules.secrets() {
        // A secret that no applied backend lists is not this project's to hand out.
        if let Some(spec) = generation.secrets.get(name.as_str())
            && let Some(value) = secrets.header_value(&name, spec)?
        {
            let site = spec.cookies.as_ref().and_then(|cookies| cookies.domains.first());
            inputs.values.secrets.insert(name, (value, site.cloned()));
        }
    }
    Ok(inputs)
}

/// Asks the machine all that a start depends on, apart from secrets.
fn inputs<'a>(
    installed: &'a Installed,
    command: &str,
    arguments: &'a [OsString],
    purpose: Purpose<'a>,
    inherited: Variables,
) -> Result<LaunchInputs<'a>> {
    // An interpreter would report a missing script as the tool's own failure.
    let program = installed.commands.get(command).filter(|file| file.exists());
    let program = program.ok_or_else(|| not_started(command, &io::ErrorKind::NotFound.into()))?;

    let hidden = &installed.tool.launch.hide;
    let search_path: Vec<PathBuf> = env::split_search_path(variables::value(&inherited, "PATH"))
        .filter(|folder| !hidden.iter().any(|program| folder.join(program).exists()))
        .collect();

    let mut values = LaunchValues::new(PrivatePath::new(&env::temp_dir()), env::now().as_second());
    // An operation runs in another folder.
    values.certificates = variables::value(&inherited, "SSL_CERT_FILE")
        .and_then(|file| std::path::absolute(file).ok());
    Ok(LaunchInputs { installed, program, arguments, purpose, inherited, search_path, values })
}

async fn capture_spec(command: &str, spec: &LaunchSpec, deadline: Duration) -> Result<Finished> {
    let _private = write_private_files(spec)?;
    let finished = process::capture(&spec.command, Stdio::null(), deadline).await;
    finished.map_err(|error| not_run(command, spec, &error))
}

/// The folder is removed when it is dropped, so keep it until the tool has ended.
fn write_private_files(spec: &LaunchSpec) -> Result<Option<PrivateDir>> {
    let Some(path) = spec.private.clone() else { return Ok(None) };
    let folder =
        path.create().map_err(|error| Diagnostic::temporary_folder(&env::temp_dir(), &error))?;
    for (path, text) in &spec.files {
        folder.write(path, text.expose()).io_context("write", &folder.path().join(path))?;
    }
    Ok(Some(folder))
}

/// The tool's proxy. One that it would ignore is refused, since its requests would then go direct.
pub fn stored_proxy(
    secrets: &Secrets,
    tool: &ToolName,
    installed: &Installed,
) -> Result<Option<Secret>> {
    let proxy = secrets.proxy_for(tool)?;
    let socks = proxy.as_ref().is_some_and(Secret::is_socks);
    if socks && installed.tool.launch.proxy.http_only {
        let help =
            format!("give it an HTTP proxy: `reach secret set {}`", secret_name::proxy_of(tool));
        let message = format!("{tool} can't use a SOCKS proxy");
        return Err(Diagnostic::new(&codes::PROXY_UNSUPPORTED, message, help).into());
    }
    Ok(proxy)
}

fn unknown_command(generation: &Generation, typed: &str) -> Failure {
    let all: Vec<&str> = generation.commands().map(|(name, ..)| &**name).collect();
    let of_tool = generation.commands().find(|(_, tool, _)| &***tool == typed);
    let help = match (of_tool, nearest(typed, all.iter().copied())) {
        (Some((command, ..)), _) => format!("that is a tool's name; its command is `{command}`"),
        (None, Some(close)) => format!("did you mean `{close}`?"),
        (None, None) if all.is_empty() => {
            "the applied channels need no tools; use `reach call`".into()
        }
        (None, None) => format!(
            "the commands are `{}`; for another, add its channel and run `reach apply`",
            all.join("`, `")
        ),
    };
    let message = format!("no applied tool has the command `{}`", typed.escape_debug());
    Diagnostic::new(&codes::COMMAND_UNKNOWN, message, help).into()
}

/// Why the system did not start `spec`.
fn not_run(command: &str, spec: &LaunchSpec, error: &io::Error) -> Failure {
    let program = &spec.command.program;
    if error.kind() != io::ErrorKind::PermissionDenied || !fs::is_on_noexec_mount(program) {
        return not_started(command, error);
    }
    let message = format!(
        "could not start `{command}`: {} is on a file system that is mounted `noexec`",
        program.display()
    );
    let help = "set `REACH_HOME` to a folder where programs may run (`TMPDIR` too, for `lock \
                --dry-run`) and apply again, or mount that file system with `exec`";
    Diagnostic::new(&codes::DISK_DENIED, message, help).into()
}

fn not_started(command: &str, error: &io::Error) -> Failure {
    let (reason, help) = match error.kind() {
        io::ErrorKind::NotFound => ("a file of it is missing".into(), "`reach apply` repairs it"),
        io::ErrorKind::ArgumentListTooLong => (
            error.to_string(),
            "give it fewer arguments, or check that its secret is the key alone",
        ),
        _ => (error.to_string(), "`reach apply --verify` repairs a damaged tool"),
    };
    let message = format!("could not start `{command}`: {reason}");
    Diagnostic::new(&codes::LAUNCH_FAILED, message, help).into()
}
