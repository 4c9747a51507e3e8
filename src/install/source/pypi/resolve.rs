//! Choosing a PyPI tool's packages, and one file of each, for one platform.

use serde::Deserialize;
use url::Url;

use super::index::{self, Pypi};
use super::{metadata, uv};
use crate::install::registry::without_login;
use crate::install::source::installer;
use crate::install::source::interface::{
    BuiltToolchain, ResolveError, ResolveRequest, ResolvedPackage,
};
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::model::lock::{Hash, Package};
use crate::model::platform::{Os, Platform};
use crate::system::private_dir::PrivateDir;

const TRANSFER_SIGNS: &[&str] =
    &["Failed to fetch", "Request failed after", "could not be queried"];

/// The parts that reach reads of uv's answer, a `pylock.toml`.
#[derive(Deserialize)]
struct Pylock {
    #[serde(default)]
    packages: Vec<PylockPackage>,
}

#[derive(Deserialize)]
struct PylockPackage {
    name: String,
    #[serde(default)]
    version: String,
    /// Those that suit the platform.
    #[serde(default)]
    wheels: Vec<PylockFile>,
    sdist: Option<PylockFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct PylockFile {
    name: Option<String>,
    url: Option<String>,
    path: Option<String>,
    upload_time: Option<toml_edit::Datetime>,
    #[serde(default)]
    hashes: PylockHashes,
}

#[derive(Default, Deserialize)]
struct PylockHashes {
    sha256: Option<Digest>,
}

impl PylockFile {
    fn name(&self) -> Option<String> {
        let address = self.url.as_ref().or(self.path.as_ref());
        self.name.clone().or_else(|| Some(index::file_name(address?).into_owned()))
    }
}

pub async fn resolve(
    index: &Pypi<'_>,
    request: ResolveRequest<'_>,
    toolchain: &BuiltToolchain,
) -> Result<Vec<ResolvedPackage>, ResolveError> {
    let mut requirement = format!("{}[{}]", request.tool.package, request.tool.extras.join(","));
    requirement.extend(request.range());
    let mut resolved = compile(index, request, toolchain, &[requirement], false).await?;

    let mut builders = Vec::new();
    for source in resolved.iter().map(|each| &each.package).filter(|package| package.is_source()) {
        builders.extend(metadata::build_requirements(source, &index.fetch(source).await?)?);
    }
    if !builders.is_empty() {
        resolved.extend(compile(index, request, toolchain, &builders, true).await?);
    }
    Ok(resolved)
}

async fn compile(
    index: &Pypi<'_>,
    request: ResolveRequest<'_>,
    toolchain: &BuiltToolchain,
    requirements: &[String],
    builder: bool,
) -> Result<Vec<ResolvedPackage>, ResolveError> {
    let Pypi { registry, services, .. } = index;
    let mut folder = services.scratch_folder(&format!("resolve-{}", request.name))?;
    let mut cache = services.index_cache(Ecosystem::Pypi);
    // A confined build shares no cache with other tools, and reach never writes where one has run.
    let is_confined = request.tool.access.enforced && !builder && !request.tool.build.is_empty();
    let fresh = is_confined.then(|| PrivateDir::create_in(&folder)).transpose();
    let fresh = fresh.io_context("create a folder in", &folder)?;
    if let Some(fresh) = &fresh {
        cache = services.scratch_folder(&format!("resolve-{}/cache", request.name))?;
        folder = fresh.path().to_owned();
    }
    let (input, output) = (folder.join("requirements.in"), folder.join("pylock.toml"));
    std::fs::write(&input, requirements.join("\n")).io_context("write", &input)?;
    // uv keeps the versions that it finds in its output file, where they still fit.
    std::fs::write(&output, preferences(request.preferred, builder))
        .io_context("write", &output)?;

    let mut uv = uv::command(services, toolchain, &folder, &cache)?;
    installer::connect(services, registry, &mut uv)?;
    uv.env(
        "UV_DEFAULT_INDEX",
        registry.mirror.as_ref().map_or(registry.base.as_str(), |mirror| mirror.expose()),
    );
    uv.env("UV_HTTP_TIMEOUT", services.downloader.read_timeout.as_secs().to_string());
    let (major, minor) = request.tool.oldest_system(request.platform);
    if request.platform.os() == Os::Mac {
        uv.env("MACOSX_DEPLOYMENT_TARGET", format!("{major}.{minor}"));
    }
    uv.args(["pip", "compile", "requirements.in", "--output-file", "pylock.toml"]);
    uv.args(["--quiet", "--no-header", "--generate-hashes"]);
    uv.arg("--python").arg(toolchain.runtime.program());
    uv.args([
        "--python-platform",
        &triple(request.platform, (major, minor)),
        "--only-binary",
        ":all:",
    ]);
    uv.arg(if services.downloader.offline { "--offline" } else { "--refresh" });
    if !builder {
        uv.args(request.tool.build.iter().map(|source| format!("--no-binary={source}")));
    }
    uv.args(request.cutoff.map(|cutoff| format!("--exclude-newer={cutoff}")));
    let finished = match is_confined {
        true => uv::run_confined(services, registry, toolchain, uv, [&folder, &cache]).await?,
        false => installer::run(&uv, None).await?,
    };
    if !finished.succeeded() {
        let name = request.name;
        return Err(installer::resolve_error(services, registry, name, &finished, TRANSFER_SIGNS));
    }

    let text = std::fs::read_to_string(&output).io_context("read", &output)?;
    let pylock: Pylock = toml_edit::de::from_str(&text)
        .map_err(|error| ResolveError::NoSolution(error.message().to_owned()))?;
    pylock.packages.iter().map(|release| choose(index, request, release, builder)).collect()
}

fn preferences(preferred: &[Package], builder: bool) -> String {
    let mut seen = std::collections::BTreeSet::new();
    let first_of_each =
        preferred.iter().filter(|package| package.builder == builder && seen.insert(&package.name));
    let entry = |package: &Package| {
        format!("{{ name = {:?}, version = {:?} }}", package.name, package.version)
    };
    let entries = Vec::from_iter(first_of_each.map(entry)).join(", ");
    format!("lock-version = \"1.0\"\ncreated-by = \"reach\"\npackages = [{entries}]\n")
}

fn triple(platform: Platform, (major, minor): (u32, u32)) -> String {
    let processor = if platform.is_arm() { "aarch64" } else { "x86_64" };
    match platform.os() {
        Os::Linux => format!("{processor}-manylinux_{major}_{minor}"),
        Os::Mac => format!("{processor}-apple-darwin"),
        Os::Windows => format!("{processor}-pc-windows-msvc"),
    }
}

fn choose(
    index: &Pypi<'_>,
    request: ResolveRequest<'_>,
    release: &PylockPackage,
    builder: bool,
) -> Result<ResolvedPackage, ResolveError> {
    let PylockPackage { name, version, wheels, sdist } = release;
    let refuse = |why| ResolveError::Unlockable { package: format!("{name} {version}"), why };
    let source = sdist.as_ref().filter(|_| request.tool.build.contains(name));
    let best =
        wheels.iter().max_by_key(|wheel| wheel.name().map(|name| (specificity(&name), name)));
    let file = source.or(best).ok_or_else(|| refuse("it has no wheel in the registry"))?;
    let sha256 = file.hashes.sha256.ok_or_else(|| refuse("the index gives no SHA-256 for it"))?;
    let package =
        Package { file: file.name(), builder, ..Package::new(name, version, Hash::Sha256(sha256)) };
    if let Some(Ok(url)) = file.url.as_deref().map(Url::parse)
        && url.scheme() != "file"
    {
        index.addresses.borrow_mut().insert(package.hash, without_login(url));
    }
    let published = file.upload_time.and_then(|time| time.to_string().parse().ok());
    Ok(ResolvedPackage { package, platforms: vec![request.platform], published })
}

/// Among wheels that all suit, installers prefer native code, for this very Python and processor.
fn specificity(wheel: &str) -> Option<[bool; 4]> {
    let mut tags = wheel.trim_end_matches(".whl").rsplit('-');
    let (platform, abi) = (tags.next()?, tags.next()?);
    Some([platform != "any", abi != "none", abi != "abi3", !platform.contains("universal")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_specific_wheel_is_preferred() {
        let worst_first = [
            "a-1-py3-none-any.whl",
            "a-1-py3-none-macosx_11_0_arm64.whl",
            "a-1-cp37-abi3-macosx_11_0_arm64.whl",
            "a-1-cp313-cp313-macosx_10_13_universal2.whl",
            "a-1-cp313-cp313-macosx_11_0_arm64.whl",
        ];
        assert!(worst_first.map(specificity).is_sorted_by(|left, right| left < right));
    }
}
