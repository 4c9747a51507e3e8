//! Starting the locked uv.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::install::registry::Registry;
use crate::install::services::Services;
use crate::install::source::installer;
use crate::install::source::interface::BuiltToolchain;
use crate::launch;
use crate::model::catalog::access::HostRule;
use crate::model::diagnostic::{IoContext, Result};
use crate::net::tool_proxy::{HostPolicy, OtherHosts, ToolProxy};
use crate::system::command::CommandSpec;
use crate::system::process::Finished;
use crate::system::sandbox::Confinement;

/// uv, which reads no configuration file and has no way to fetch a Python of its own.
pub fn command(
    services: &Services<'_>,
    toolchain: &BuiltToolchain,
    folder: &Path,
    cache: &Path,
) -> Result<CommandSpec> {
    let mut command = installer::command(services, &toolchain.installer, folder)?;
    command
        .env("UV_NO_CONFIG", "1")
        .env("UV_PYTHON_DOWNLOADS", "never")
        .env("UV_NO_PROGRESS", "1")
        // An address that is wrapped over two lines would escape redaction.
        .env("UV_NO_WRAP", "1")
        .env("UV_CACHE_DIR", cache);
    Ok(command)
}

/// Runs a uv that will build source archives, and so run their code, in the sandbox. It may change
/// `folders`, and reach `registry` and the public hosts that files are served from.
pub async fn run_confined(
    services: &Services<'_>,
    registry: &Registry,
    toolchain: &BuiltToolchain,
    mut uv: CommandSpec,
    folders: [&Path; 2],
) -> Result<Finished> {
    let own = Vec::from_iter(HostRule::of_link(&registry.base));
    let policy = HostPolicy::new(own, OtherHosts::Public);
    let proxy = ToolProxy::bind(policy, services.downloader.proxies()?)?;
    let address = proxy.address();
    uv.envs(["HTTP_PROXY", "HTTPS_PROXY"].map(|name| (name, address.expose())));
    uv.remove_envs(["NO_PROXY"]).home(folders[0]).temp_dir(folders[0]);

    let mut read = vec![toolchain.runtime.prefix.clone(), toolchain.installer.prefix.clone()];
    read.extend(uv.variables.get(OsStr::new("SSL_CERT_FILE")).map(PathBuf::from));
    read.extend(registry.base.to_file_path().ok().filter(|_| registry.base.scheme() == "file"));
    let write = folders.map(Path::to_owned).into();
    let confinement = Confinement { read, write, may_link: true, port: Some(proxy.port()) };
    let confined = launch::sandbox::confine(&uv, &confinement)?;
    let served = proxy.serve_during(installer::run(&confined, None), &|_| ()).await;
    served.io_context("run", &uv.program)?
}
