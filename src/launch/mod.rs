//! Starting a locked tool with its own credentials and proxy.
//!
//! `run`, the launchers, operations and probes all come through here, so a secret reaches a tool
//! in one way only: as the catalog's launch rules say, read afresh for each run.
//!
//! ```text
//! the machine and the secrets → LaunchInputs → LaunchSpec → Start → the process
//! ```

mod network;
mod obstacle;
pub mod sandbox;
mod spec;
mod start;
mod values;
mod variables;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use url::Url;

pub use self::network::PrivateHosts;
use self::obstacle::ProxyLog;
pub use self::obstacle::{Denial, Obstacle};
use self::sandbox::Grants;
use self::spec::{LaunchInputs, LaunchSpec, Purpose};
use self::start::Start;
use self::values::LaunchValues;
use crate::model::catalog::access::ToolAccess;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::generation::{Generation, Installed};
use crate::model::layout::Layout;
use crate::model::names::{ToolName, nearest};
use crate::model::secret::Secret;
use crate::model::secret_name;
use crate::net::tool_proxy::{ProxyFault, ToolProxy};
use crate::state::dirs::Dirs;
use crate::state::secrets::Secrets;
use crate::system::command::Variables;
use crate::system::private_dir::{PrivateDir, PrivatePath};
use crate::system::process::Finished;
use crate::system::{env, foreground, fs};

/// How `reach run`, a launcher or a server's entry runs a tool.
pub struct ForegroundOptions<'a> {
    /// The paths that a person opens to a confined tool, for this run.
    pub allow: &'a [PathBuf],
    /// Told at once of each host that the sandbox refuses.
    pub note: fn(&Denial),
}

/// How an operation runs a tool.
pub struct CaptureOptions<'a> {
    /// Where it works.
    pub folder: &'a Path,
    pub deadline: Duration,
    pub private: PrivateHosts,
    /// The links that the call was given. A later step may have them only in a file.
    pub links: &'a [Url],
}

/// Runs `command` in reach's place. It returns only where reach had to stay until the tool's end.
pub fn run_tool(
    generation: &Generation,
    command: &str,
    arguments: &[OsString],
    ForegroundOptions { allow, note }: ForegroundOptions<'_>,
) -> Result<u8> {
    let secrets = Secrets::of(generation)?;
    let inputs = applied_inputs(generation, &secrets, command, arguments, Purpose::Foreground)?;
    let links = Vec::from_iter(arguments.iter().filter_map(|word| Url::parse(word.to_str()?).ok()));
    let start = prepare(generation, &secrets, inputs, PrivateHosts::Allowed, &links, allow)?;
    let (tool, program) = (find(generation, command)?.0.clone(), start.command.program.clone());
    let status = start.run(move |fault| {
        if let Some(ProxyFault::Undeclared(host) | ProxyFault::Private(host)) = fault {
            note(&Denial::of_host(&tool, &host));
        }
    });
    Ok(foreground::exit_like(status.map_err(|error| not_run(command, &program, &error))?))
}

/// Runs `command` for an operation. It gives its output, and what stood in its way if anything did.
pub async fn capture(
    generation: &Generation,
    secrets: &Secrets,
    command: &str,
    arguments: &[OsString],
    CaptureOptions { folder, deadline, private, links }: CaptureOptions<'_>,
) -> Result<(Finished, Option<Obstacle>)> {
    let purpose = Purpose::Operation { folder };
    let inputs = applied_inputs(generation, secrets, command, arguments, purpose)?;
    let start = prepare(generation, secrets, inputs, private, links, &[])?;
    let (finished, log) = collect(command, start, deadline).await?;
    let (tool, installed) = find(generation, command)?;
    let obstacle = log.obstacle(tool, &finished, private).or_else(|| {
        Denial::of_path(generation, (tool, installed), &finished).map(Obstacle::Denied)
    });
    Ok((finished, obstacle))
}

/// Runs a tool's probe with no secret, in an empty home, under a deadline. A confined one has no
/// network, and of its `access` only the absolute paths to read.
pub async fn probe(installed: &Installed, deadline: Duration) -> Result<Finished> {
    let command = installed.tool.commands.first().map_or("", |name| name);
    let home = PrivateDir::create()
        .map_err(|error| Diagnostic::temporary_folder(&env::temp_dir(), &error))?;
    let arguments: Vec<_> = installed.tool.probe.iter().map(OsString::from).collect();
    let purpose = Purpose::Probe { home: home.path() };
    let inputs = inputs(installed, command, &arguments, purpose, Variables::new())?;
    let own_folder = inputs.values.private.path().to_owned();
    let mut start = Start::new(LaunchSpec::new(inputs), None)?;
    if installed.tool.access.enforced {
        let mut grants = Grants::new(&Dirs::find()?.config, None, None)?;
        grants.add_tool(installed, &installed.tool.access.for_probe(), &own_folder)?;
        grants.add_private(home.path());
        start.command = grants.confine(&start.command)?;
    }
    Ok(collect(command, start, deadline).await?.0)
}

async fn collect(command: &str, start: Start, deadline: Duration) -> Result<(Finished, ProxyLog)> {
    let program = start.command.program.clone();
    start.capture(deadline).await.map_err(|error| not_run(command, &program, &error))
}

/// Makes the start of an applied command ready.
fn prepare(
    generation: &Generation,
    secrets: &Secrets,
    mut inputs: LaunchInputs<'_>,
    private: PrivateHosts,
    links: &[Url],
    allow: &[PathBuf],
) -> Result<Start> {
    let LaunchInputs { installed, purpose, .. } = inputs;
    let access = &installed.tool.access;
    if !access.enforced {
        let proxy = network::route(&mut inputs, access.hosts.clone(), private, links)?;
        return Start::new(LaunchSpec::new(inputs), proxy);
    }
    let others = generation.commands().filter(|(name, ..)| access.commands.contains(name));
    let others = Vec::from_iter(others);
    let all = others.iter().map(|(.., other)| &other.tool.access).chain([access]);
    let proxy = network::route(&mut inputs, ToolAccess::joined_hosts(all), private, links)?;
    let port = proxy.as_ref().map(ToolProxy::port);
    let mut grants = Grants::new(&generation.config_dir, Some(&generation.bin), port)?;

    // A real launcher would need the secrets' file. These get their tools' secrets from here.
    let home = inputs.values.private.path().to_owned();
    let launchers = home.join(".launchers");
    if !others.is_empty() {
        inputs.search_path.insert(0, launchers.clone());
        inputs.values.launchers = Some(launchers.clone());
    }
    let mut start = Start::new(LaunchSpec::new(inputs), proxy)?;
    grants.add_tool(installed, access, &home)?;
    for (command, _, other) in others {
        let mut inputs = applied_inputs(generation, secrets, command, &[], Purpose::Foreground)?;
        network::go_through(&mut inputs, start.proxy.as_ref());
        let its_home = inputs.values.private.path().to_owned();
        let its_start = Start::new(LaunchSpec::new(inputs), None)?;
        grants.add_tool(other, &other.tool.access, &its_home)?;
        sandbox::write_launcher(&launchers, command, &its_start.command)?;
        start.private.extend(its_start.private);
    }
    if let Purpose::Operation { folder } = purpose {
        grants.add_private(folder);
    }
    allow.iter().try_for_each(|path| grants.allow(path, &home))?;
    start.command = grants.confine(&start.command)?;
    Ok(start)
}

/// The tool that has `command`.
fn find<'a>(generation: &'a Generation, command: &str) -> Result<(&'a ToolName, &'a Installed)> {
    let found = generation.commands().find(|(name, ..)| &***name == command);
    let (_, tool, installed) = found.ok_or_else(|| unknown_command(generation, command))?;
    Ok((tool, installed))
}

/// The inputs of an applied command, with the caller's variables and the tool's secrets.
fn applied_inputs<'a>(
    generation: &'a Generation,
    secrets: &Secrets,
    command: &str,
    arguments: &'a [OsString],
    purpose: Purpose<'a>,
) -> Result<LaunchInputs<'a>> {
    let (tool, installed) = find(generation, command)?;
    let rules = &installed.tool.launch;
    let all_rules = generation.tools.values().map(|other| &other.tool.launch);
    let mut inherited = variables::inherited(env::vars(), rules, all_rules);
    if installed.tool.access.enforced {
        variables::keep_declared(&mut inherited, &installed.tool);
    }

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

    let hidden = installed.tool.launch.hide.iter().map(|it| Layout::built_for().program_file(it));
    let hidden = Vec::from_iter(hidden);
    let search_path: Vec<PathBuf> = env::split_search_path(variables::value(&inherited, "PATH"))
        .filter(|folder| !hidden.iter().any(|program| folder.join(program).exists()))
        .collect();

    let mut values = LaunchValues::new(PrivatePath::new(&env::temp_dir()), env::now().as_second());
    // An operation runs in another folder.
    values.certificates = variables::value(&inherited, "SSL_CERT_FILE")
        .and_then(|file| std::path::absolute(file).ok());
    Ok(LaunchInputs { installed, program, arguments, purpose, inherited, search_path, values })
}

/// The tool's proxy. One that it would ignore is refused, since its requests would then go direct.
/// A confined tool can't, and takes any through reach's own.
pub fn stored_proxy(
    secrets: &Secrets,
    tool: &ToolName,
    installed: &Installed,
) -> Result<Option<Secret>> {
    let proxy = secrets.proxy_for(tool)?;
    let socks = proxy.as_ref().is_some_and(Secret::is_socks);
    if socks && installed.tool.launch.proxy.http_only && !installed.tool.access.enforced {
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

/// Why the system did not start `program`.
fn not_run(command: &str, program: &Path, error: &io::Error) -> Failure {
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
