//! Running uv, npm and source builds, from an environment that holds only what reach put there.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use super::interface::ResolveError;
use crate::install::download;
use crate::install::registry::Registry;
use crate::install::services::Services;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::layout::Layout;
use crate::model::recipe::Environment;
use crate::net::certificates;
use crate::system::command::CommandSpec;
use crate::system::env;
use crate::system::fs::{self, FileLock};
use crate::system::process::{self, Finished};

const DEADLINE: Duration = Duration::from_secs(20 * 60);

/// The command of `installer`, with a scratch home and `folder` as its current one.
pub fn command(
    services: &Services<'_>,
    installer: &Environment,
    folder: &Path,
) -> Result<CommandSpec> {
    let home = services.scratch_folder("home")?;
    let mut folders = Layout::built_for().program_folders(&installer.prefix);
    folders.extend(env::split_search_path(None));
    let mut command = CommandSpec::new(installer.program());
    command
        .current_dir(folder)
        .home(&home)
        .temp_dir(&home)
        .env("LC_ALL", "C.UTF-8")
        .env("NO_COLOR", "1")
        .env("PATH", env::join_search_path(&folders));
    Ok(command)
}

/// Gives `command` the proxy and the certificate authorities with which reach gets to `registry`.
pub fn connect(
    services: &Services<'_>,
    registry: &Registry,
    command: &mut CommandSpec,
) -> Result<()> {
    let bundle = services.scratch_folder("home")?.join("authorities.pem");
    if !bundle.exists() {
        let pem = certificates::trusted_bundle()?;
        std::fs::write(&bundle, pem).io_context("write", &bundle)?;
    }
    command.env("SSL_CERT_FILE", &bundle).env("NODE_EXTRA_CA_CERTS", &bundle);

    let proxies = services.downloader.proxies()?;
    for (name, proxy) in [("HTTP_PROXY", &proxies.http), ("HTTPS_PROXY", &proxies.https)] {
        command.envs(proxy.as_ref().map(|proxy| (name, proxy.url.as_str())));
    }
    // npm knows no address ranges, and takes `HTTPS_PROXY` for plain HTTP too.
    let own = registry.base.host_str().filter(|_| proxies.route(&registry.base).is_none());
    let hosts = own.into_iter().chain(proxies.direct.iter().map(|s| &**s));
    command.env("NO_PROXY", Vec::from_iter(hosts).join(","));
    Ok(())
}

/// Runs an installer to its end. It inherits `lock`, which thus outlives a killed reach.
pub async fn run(command: &CommandSpec, lock: Option<&FileLock>) -> Result<Finished> {
    let stdin = match lock {
        Some(lock) => lock.inherit().io_context("run", &command.program)?.into(),
        None => Stdio::null(),
    };
    process::capture(command, stdin, DEADLINE).await.io_context("run", &command.program)
}

/// Why the resolver of `tool` failed, by its output. `transfer_signs` are its words for a request
/// that failed for another reason than a missing package.
pub fn resolve_error(
    services: &Services<'_>,
    registry: &Registry,
    tool: &str,
    finished: &Finished,
    transfer_signs: &[&str],
) -> ResolveError {
    let (words, all) = (finished.last_lines(), String::from_utf8_lossy(&finished.stderr));
    let diagnostic = if is_certificate_fault(&all) {
        download::untrusted(registry)
    } else if let Some(full) = Diagnostic::disk_full_in(&all, &services.cache) {
        full
    } else if services.downloader.offline {
        download::not_cached(&format!("what it takes to lock {tool}"))
    } else if transfer_signs.iter().any(|sign| all.contains(sign)) {
        let what = format!("the index of {tool}");
        services.downloader.unavailable(registry, &what, "the resolver gave up")
    } else {
        return ResolveError::NoSolution(words);
    };
    ResolveError::Failed(diagnostic.detail(words).into())
}

/// Whether the commands of `environment` are to be given to `runtime`. Where some are not its
/// scripts, each starts by its `#!` header, but Windows knows none: there only an `.exe` starts alone.
pub fn needs_interpreter(runtime: &str, environment: &Environment) -> Result<bool> {
    let scripts = environment.commands.values().map(|file| is_script_for(runtime, file));
    let scripts = scripts.collect::<Result<Vec<_>>>()?;
    Ok(match Layout::built_for() {
        Layout::Unix => !scripts.contains(&false),
        Layout::Windows => scripts.contains(&true),
    })
}

/// Whether `runtime` is to run `file`: its `#!` header names it, or it is text with no header.
/// Registries of scripts also carry native programs and shell scripts, which run by themselves.
fn is_script_for(runtime: &str, file: &Path) -> Result<bool> {
    let head = fs::read_up_to(file, 1024).io_context("read", file)?;
    Ok(if head.starts_with(b"#!") {
        header_names(runtime, &String::from_utf8_lossy(&head))
    } else {
        !head.contains(&0)
    })
}

/// A script may start as a shell's and name its runtime further down, in what that runtime takes
/// for a string or a comment. Any other mention is a shell script's own business.
fn header_names(runtime: &str, script: &str) -> bool {
    let (first, rest) = script.split_once('\n').unwrap_or((script, ""));
    let starts = ["'''", "\"\"\"", "':'", "\":\"", "//", "'exec'", "\"exec\"", "\"true\""];
    first.contains(runtime)
        || (starts.iter().any(|it| rest.starts_with(it)) && rest.contains(runtime))
}

/// Whether uv or Node is saying that it does not trust a certificate.
fn is_certificate_fault(text: &str) -> bool {
    let signs = [
        "invalid peer certificate",
        "SELF_SIGNED_CERT",
        "UNABLE_TO_GET_ISSUER_CERT",
        "UNABLE_TO_VERIFY_LEAF",
        "CERT_HAS_EXPIRED",
        "ERR_TLS_CERT_ALTNAME_INVALID",
    ];
    signs.iter().any(|sign| text.contains(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_script_that_mentions_the_runtime_is_not_the_runtimes() {
        for (runtime, script, expected) in [
            ("python", "#!/usr/bin/env python3", true),
            ("python", "#!/bin/sh\n'''exec' '/a b/python' \"$0\"\n' '''", true),
            ("node", "#!/bin/sh\n':' //; exec node \"$0\"", true),
            ("python", "#!/bin/sh\nexec python -m tool", false),
            ("python", "#!/bin/sh\n\"$(dirname \"$0\")/python\" -m tool", false),
            ("node", "#!/bin/sh\n/usr/bin/env node tool.js", false),
            ("node", "#!/bin/bash\nexec ../node_modules/a/tool", false),
        ] {
            assert_eq!(header_names(runtime, script), expected, "{script}");
        }
    }
}
