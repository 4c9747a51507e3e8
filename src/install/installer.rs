//! Running uv and npm, from an environment that holds only what reach put there.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::download;
use super::registry::Registry;
use super::session::Session;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::recipe::Environment;
use crate::run::network;
use crate::system::fs::Lock;
use crate::system::process::{self, Finished};
use crate::system::{env, http};

const DEADLINE: Duration = Duration::from_secs(20 * 60);

/// The one command of a runtime or an installer.
pub fn program(environment: &Environment) -> &Path {
    environment.commands.values().next().unwrap_or(&environment.prefix)
}

/// The command of `environment`, with a scratch home and `folder` as its current one.
pub fn command(session: &Session<'_>, environment: &Environment, folder: &Path) -> Result<Command> {
    let home = session.scratch("home")?;
    let mut command = process::command(program(environment));
    command
        .current_dir(folder)
        .env("HOME", &home)
        .env("TMPDIR", &home)
        .env("LC_ALL", "C.UTF-8")
        .env("NO_COLOR", "1");
    command.env("PATH", format!("{}/bin:/usr/bin:/bin", environment.prefix.display()));
    Ok(command)
}

/// Gives `command` the proxy and the certificate authorities that reach itself uses.
pub fn connect(session: &Session<'_>, command: &mut Command) -> Result<()> {
    let bundle = session.scratch("home")?.join("authorities.pem");
    if !bundle.exists() {
        let pem = http::trusted_bundle().map_err(|error| network::explain(&error))?;
        std::fs::write(&bundle, pem).to("write", &bundle)?;
    }
    command.env("SSL_CERT_FILE", &bundle).env("NODE_EXTRA_CA_CERTS", &bundle);
    let stored = session.downloader.proxy.as_ref().map(|proxy| proxy.expose().to_owned());
    let everything = env::var("ALL_PROXY").or_else(|| env::var("all_proxy"));
    for name in http::PROXY_VARIABLES {
        // npm reads no `ALL_PROXY`.
        let own = || {
            env::var(name)
                .or_else(|| env::var(&name.to_uppercase()))
                .or_else(|| env::var(&name.to_lowercase()))
        };
        command.envs(
            stored.clone().or_else(own).or_else(|| everything.clone()).map(|value| (name, value)),
        );
    }
    if let Some(direct) = env::var("NO_PROXY").or_else(|| env::var("no_proxy")) {
        command.env("NO_PROXY", &direct).env("no_proxy", &direct);
    }
    Ok(())
}

/// Runs an installer to its end. It inherits `lock`, which thus outlives a killed reach.
pub async fn run(command: Command, lock: Option<&Lock>) -> Result<Finished> {
    let program = Path::new(command.get_program()).to_owned();
    let stdin = lock
        .map(Lock::inherit)
        .transpose()
        .to("run", &program)?
        .map_or_else(Stdio::null, Stdio::from);
    process::capture(command, stdin, DEADLINE).await.to("run", &program)
}

/// The failure of a resolver whose own words show that the fault is not the tool's.
pub fn connection_failure(
    session: &Session<'_>,
    registry: &Registry,
    subject: &str,
    finished: &Finished,
) -> Option<Failure> {
    let words = finished.last_lines();
    let diagnostic = if download::is_certificate_fault(&String::from_utf8_lossy(&finished.stderr)) {
        download::untrusted(registry)
    } else if session.downloader.offline {
        download::not_cached(&format!("what it takes to lock {subject}"))
    } else {
        Diagnostic::disk_full_in(&words, &session.options.dirs.cache)?
    };
    Some(diagnostic.detail(words).into())
}
