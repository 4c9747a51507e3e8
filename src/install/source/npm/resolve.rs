//! Choosing an npm tool's packages, for Windows or for all other platforms at once.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::future::try_join_all;
use serde::Deserialize;
use serde_json::{Value, json};

use super::index::Npm;
use super::tree::{self, ModulePath};
use crate::install::download::DownloadError;
use crate::install::source::installer;
use crate::install::source::interface::{ResolveError, ResolveRequest, ResolvedPackage};
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::layout::Layout;
use crate::model::lock::{Hash, Package};
use crate::model::platform::{Os, Platform};
use crate::model::recipe::Environment;
use crate::net::error::TransferError;
use crate::system::command::CommandSpec;
use crate::system::process::Finished;

const TRANSFER_SIGNS: &[&str] = &[
    "npm error code E401",
    "npm error code E403",
    "npm error code E407",
    "npm error code E429",
    "npm error code E5",
    "npm error code ECONN",
    "npm error code FETCH_ERROR",
    "npm error code ERR_SOCKET",
    "npm error network",
    "TIMEOUT",
    "EAI_AGAIN",
];

/// npm fetches one document fewer at a time than there are cores, and has no setting for that. On
/// two cores it would wait for each of a hundred in turn. Node loads this first.
const MORE_REQUESTS: &str = "require('os').availableParallelism = () => 16";

/// The entries of a `package-lock.json`.
type LockEntries = BTreeMap<ModulePath, Value>;

pub async fn resolve(
    index: &Npm<'_>,
    request: ResolveRequest<'_>,
    node: &Environment,
) -> Result<Vec<ResolvedPackage>, ResolveError> {
    let entries = ask_npm(index, request, node).await?;
    let family = Platform::ALL.into_iter().filter(|it| it.is_unix() == request.platform.is_unix());
    let required = Vec::from_iter(
        family.map(|platform| (platform, required_on(platform, &request.tool.package, &entries))),
    );
    let mut pending = Vec::new();
    for (path, entry) in &entries {
        let needing = required.iter().filter(|(_, paths)| paths.contains(path));
        let platforms: Vec<_> = needing.map(|&(platform, _)| platform).collect();
        // A bundled package comes inside its parent's tarball.
        if !platforms.is_empty() && entry["inBundle"] != true {
            pending.push(async move {
                let package = package(index, path, entry).await?;
                Ok::<_, ResolveError>(ResolvedPackage { package, platforms, published: None })
            });
        }
    }
    let mut resolved = try_join_all(pending).await?;
    // npm's lock has no dates.
    if request.needs_dates {
        let dates =
            try_join_all(resolved.iter().map(|each| index.published(&each.package))).await?;
        for (each, date) in resolved.iter_mut().zip(dates) {
            each.published = date;
        }
    }
    Ok(resolved)
}

async fn ask_npm(
    Npm { registry, services }: &Npm<'_>,
    ResolveRequest { name, tool, exact, cutoff, .. }: ResolveRequest<'_>,
    node: &Environment,
) -> Result<LockEntries, ResolveError> {
    let folder = services.scratch_folder(&format!("resolve-{name}-{}", cutoff.is_some()))?;
    let range = exact.or(tool.range.as_deref()).unwrap_or("*");
    // The login goes in a file: arguments are public, and npm logs a URL's.
    let scope = &registry.base.as_str()[registry.base.scheme().len() + 1..];
    let login = match registry.basic_login() {
        Some(login) => format!("{scope}:_auth=\"{}\"\n", login.expose()),
        None => String::new(),
    };
    let project =
        json!({"name": "reach-tool", "private": true, "dependencies": {&tool.package: range}});
    for (file, text) in [
        ("package.json", &*project.to_string()),
        ("user.npmrc", &login),
        ("global.npmrc", ""),
        ("preload.cjs", MORE_REQUESTS),
    ] {
        std::fs::write(folder.join(file), text).io_context("write", &folder.join(file))?;
    }

    let mut npm = installer::command(services, node, &folder)?;
    installer::connect(services, registry, &mut npm)?;
    npm.env("npm_config_registry", registry.base.as_str()).env("npm_config_allow_git", "none");
    // The cache of compiled code would go with the scratch folder.
    npm.env("NODE_OPTIONS", "--require=./preload.cjs").env("NODE_DISABLE_COMPILE_CACHE", "1");
    npm.arg(Layout::built_for().npm_script(&node.prefix));
    npm.args(["install", "--package-lock-only", "--omit-lockfile-registry-resolved"]);
    npm.args(["--ignore-scripts", "--prefix=.", "--logs-max=0", "--loglevel=error"]);
    npm.args(["--userconfig=user.npmrc", "--globalconfig=global.npmrc"]);
    npm.args(["--no-audit", "--no-fund", "--no-update-notifier"]);
    npm.args(["--fetch-retries=4", "--fetch-retry-factor=2", "--fetch-retry-mintimeout=200"]);
    npm.arg(format!("--fetch-timeout={}", services.downloader.read_timeout.as_millis()));
    npm.arg(if services.downloader.offline { "--offline" } else { "--prefer-online" });
    npm.arg("--cache").arg(services.index_cache(Ecosystem::Npm));
    npm.args(cutoff.map(|cutoff| format!("--before={cutoff:.3}")));
    let what = format!("the index of {name}");
    let finished = services.downloader.retry(registry, &what, async || run_npm(&npm).await).await?;
    if !finished.succeeded() {
        return Err(installer::resolve_error(services, registry, name, &finished, TRANSFER_SIGNS));
    }
    let path = folder.join("package-lock.json");
    read_entries(&std::fs::read(&path).io_context("read", &path)?)
        .map_err(|error| ResolveError::NoSolution(error.to_string()))
}

/// A body that was cut or stalled is an error to retry: npm itself retries every other.
async fn run_npm(npm: &CommandSpec) -> Result<Finished, DownloadError> {
    let finished = installer::run(npm, None).await?;
    let words = String::from_utf8_lossy(&finished.stderr);
    if finished.succeeded() || !words.contains("Invalid response body") {
        Ok(finished)
    } else if words.contains("TIMEOUT") {
        Err(TransferError::Stalled("npm timed out".to_owned()).into())
    } else {
        Err(TransferError::Broken("npm got an incomplete answer".to_owned()).into())
    }
}

fn read_entries(package_lock: &[u8]) -> serde_json::Result<LockEntries> {
    #[derive(Deserialize)]
    struct PackageLock {
        packages: BTreeMap<String, Value>,
    }
    let PackageLock { packages } = serde_json::from_slice(package_lock)?;
    let entries = packages.into_iter().filter_map(|(folder, entry)| {
        let names = folder.strip_prefix("node_modules/")?.split("/node_modules/");
        Some((names.map(str::to_owned).collect(), entry))
    });
    Ok(entries.collect())
}

fn required_on(platform: Platform, root: &str, entries: &LockEntries) -> BTreeSet<ModulePath> {
    let (os, libc) = match platform.os() {
        Os::Linux => ("linux", Some("glibc")),
        Os::Mac => ("darwin", None),
        Os::Windows => ("win32", None),
    };
    let cpu = if platform.is_arm() { "arm64" } else { "x64" };
    let suited = entries.iter().filter(|(_, entry)| {
        allows(&entry["os"], os)
            && allows(&entry["cpu"], cpu)
            && libc.is_none_or(|libc| allows(&entry["libc"], libc))
    });
    let nodes = suited.map(|(path, entry)| {
        (path.clone(), (name(path, entry).to_owned(), tree::dependencies(entry)))
    });
    tree::required(root, &nodes.collect())
}

/// Whether a list such as `["linux", "darwin"]` or `["!win32"]` lets `value` through.
fn allows(list: &Value, value: &str) -> bool {
    let items = list
        .as_array()
        .map_or(std::slice::from_ref(list), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str);
    let (denied, allowed): (Vec<_>, Vec<_>) = items.partition(|item| item.starts_with('!'));
    !denied.contains(&&*format!("!{value}"))
        && (allowed.is_empty() || allowed.contains(&value) || allowed.contains(&"any"))
}

fn name<'a>(path: &'a ModulePath, entry: &'a Value) -> &'a str {
    entry["name"].as_str().unwrap_or_else(|| path.last().expect("a module's path ends in its name"))
}

async fn package(
    index: &Npm<'_>,
    path: &ModulePath,
    entry: &Value,
) -> Result<Package, ResolveError> {
    let name = name(path, entry);
    let Some(version) = entry["version"].as_str() else {
        let why = "it is no release in the registry";
        return Err(ResolveError::Unlockable { package: name.to_owned(), why });
    };
    let refuse = |why| ResolveError::Unlockable { package: format!("{name} {version}"), why };
    if entry.get("resolved").is_some() {
        return Err(refuse("it comes from outside the registry"));
    }
    let mut under = path.clone();
    let alias = under.pop().filter(|folder| folder != name);
    let unhashed = Package { under, alias, ..Package::new(name, version, Hash::Sha512([0; 64])) };
    let integrity = entry["integrity"].as_str();
    let hash = match (integrity.and_then(Hash::from_integrity), integrity.and_then(sha1)) {
        (Some(hash), _) => hash,
        // Some mirrors publish nothing better, and SHA-1 is too weak for a lock.
        (None, Some(sha1)) => {
            // Its name and version are about to become an address.
            unhashed.check(Ecosystem::Npm).map_err(refuse)?;
            index.sha512(&unhashed, &sha1).await?
        }
        (None, None) => return Err(refuse("the registry gives no SHA-512 or SHA-1 for it")),
    };
    Ok(Package { hash, ..unhashed })
}

fn sha1(integrity: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(integrity.split(' ').find_map(|hash| hash.strip_prefix("sha1-"))?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_platforms_binary_is_left_out_with_all_that_only_it_needs() {
        let entries: LockEntries = [
            (
                "tool",
                json!({"optionalDependencies": {"gnu": "1", "musl": "1", "mac": "1", "unix": "1"}}),
            ),
            ("gnu", json!({"os": ["linux"], "cpu": ["x64"], "libc": ["glibc"]})),
            ("musl", json!({"os": ["linux"], "cpu": ["x64"], "libc": ["musl"]})),
            ("mac", json!({"os": "darwin", "dependencies": {"helper": "1"}})),
            ("helper", json!({})),
            ("unix", json!({"os": ["!win32"]})),
        ]
        .map(|(name, entry)| (vec![name.to_owned()], entry))
        .into();
        let on = |platform| {
            Vec::from_iter(required_on(platform, "tool", &entries).into_iter().flatten())
        };
        assert_eq!(on(Platform::Linux64), ["gnu", "tool", "unix"]);
        assert_eq!(on(Platform::LinuxAarch64), ["tool", "unix"]);
        assert_eq!(on(Platform::OsxArm64), ["helper", "mac", "tool", "unix"]);
        assert_eq!(on(Platform::Win64), ["tool"]);
    }
}
