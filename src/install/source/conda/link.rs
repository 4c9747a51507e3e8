//! Filling a prefix with locked conda packages.

use std::collections::HashSet;
use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::future::try_join_all;
use rattler::install::{InstallOptions, PythonInfo, link_package_sync};
use rattler_conda_types::package::{IndexJson, PackageFile, PathsJson};
use rattler_conda_types::prefix::Prefix;
use rattler_package_streaming::read::stream_tar_bz2;

use super::index::{Conda, subdir};
use super::requirements;
use crate::install::source::dependency_check;
use crate::install::source::errors::unpack_failure;
use crate::install::source::extract::Extractor;
use crate::install::source::interface::BuildTarget;
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::model::layout::Layout;
use crate::model::lock::Package;
use crate::model::platform::Platform;
use crate::model::recipe::Environment;
use crate::state::inventory::KnownDigests;

/// The parts of a package that describe it to people, and are in no environment.
const UNREAD_INFO: [&str; 3] = ["info/licenses", "info/recipe", "info/test"];

struct Unpacked {
    package: Package,
    folder: PathBuf,
    index: IndexJson,
    /// Its files, less those that were left out.
    paths: PathsJson,
}

pub async fn install(
    channel: &Conda<'_>,
    target: BuildTarget<'_>,
) -> Result<(Environment, KnownDigests)> {
    let scratch = channel.services.scratch_folder(&target.recipe.key.to_string())?;
    let packages = target.recipe.packages.iter();
    let unpacking = packages.map(|it| unpack(channel, target, it, scratch.join(&it.name)));
    let unpacked = try_join_all(unpacking).await?;
    let declared = Vec::from_iter(unpacked.iter().map(|each| (&each.package, &each.index)));
    requirements::check(channel, &target.recipe.wanted.tool.package, target.host, &declared)
        .await?;
    let (prefix, host) = (Arc::clone(target.prefix), target.host);
    let work = move || link(prefix.path(), host, unpacked);
    let digests = channel.services.workers.compute(target.priority, work).await?;
    channel.services.discard(scratch);
    let layout = Layout::built_for();
    let folders = layout.program_folders(target.prefix.path());
    let environment = target.environment(|command| {
        let mut files = folders.iter().map(|folder| folder.join(layout.program_file(command)));
        files.find(|file| file.is_file())
    });
    Ok((environment, digests))
}

async fn unpack(
    channel: &Conda<'_>,
    target: BuildTarget<'_>,
    package: &Package,
    folder: PathBuf,
) -> Result<Unpacked> {
    let archive = channel.fetch(package, target.host).await?;
    let (package, omissions) = (package.clone(), Arc::clone(target.omissions));
    let work = move || {
        let read = || -> Result<_, Box<dyn Error>> {
            let omits = |path: &Path| {
                UNREAD_INFO.iter().any(|part| path.starts_with(part)) || omissions.contains(path)
            };
            let left_out = extract(&package, &archive, &folder, &omits)?;
            let mut paths = PathsJson::from_package_directory_with_deprecated_fallback(&folder)?;
            paths.paths.retain(|entry| !left_out.contains(&entry.relative_path));
            Ok((IndexJson::from_package_directory(&folder)?, paths))
        };
        let (index, paths) = read().map_err(|error| unpack_failure(&package, &folder, &*error))?;
        let (name, version) = (index.name.as_normalized(), index.version.as_str());
        dependency_check::require_identity(Ecosystem::Conda, &package, name, &version)?;
        Ok(Unpacked { package, folder, index, paths })
    };
    channel.services.workers.compute(target.priority, work).await
}

/// Gives the paths that were left out. The package's own list has the hashes of the others.
fn extract(
    package: &Package,
    archive: &Path,
    folder: &Path,
    omits: &dyn Fn(&Path) -> bool,
) -> Result<HashSet<PathBuf>, Box<dyn Error>> {
    let file = BufReader::with_capacity(128 << 10, File::open(archive)?);
    let mut extractor = Extractor::new(folder);
    if package.file_name().ends_with(".conda") {
        // Of rattler's readers, one needs each size in its entry's header, one needs the entries
        // uncompressed, and the third copies the archive first.
        let mut zip = zip::ZipArchive::new(file)?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            if entry.name()?.ends_with(".tar.zst") {
                extractor.tar(tar::Archive::new(zstd::Decoder::new(entry)?), omits)?;
            }
        }
    } else {
        extractor.tar(stream_tar_bz2(file), omits)?;
    }
    if extractor.lacks_a_file {
        // Its bytes have gone by. That is rare enough to read the archive again, whole.
        return extract(package, archive, folder, &|_| false);
    }
    Ok(extractor.finish()?)
}

fn link(prefix: &Path, platform: Platform, unpacked: Vec<Unpacked>) -> Result<KnownDigests> {
    let target = Prefix::create(prefix).io_context("create", prefix)?;
    // Pure Python packages go where the environment's own Python, if it has one, will look.
    let python = unpacked.iter().find(|each| each.package.name == "python").and_then(|python| {
        PythonInfo::from_version(
            python.index.version.version(),
            python.index.python_site_packages_path.as_deref(),
            subdir(platform),
        )
        .ok()
    });
    // Where two packages hold one path, this gives it to the first, the same on every machine.
    let claimed = Default::default();
    let mut hashes = KnownDigests::new();
    for Unpacked { package, folder, index, paths } in unpacked {
        let options = InstallOptions {
            index_json: Some(index),
            paths_json: Some(paths),
            python_info: python.clone(),
            platform: Some(subdir(platform)),
            allow_symbolic_links: Some(true),
            allow_ref_links: Some(false),
            ..InstallOptions::default()
        };
        let (paths, _) = link_package_sync(&folder, &target, Arc::clone(&claimed), options)
            .map_err(|error| unpack_failure(&package, prefix, &error))?;
        for path in paths {
            let digest = path.sha256_in_prefix.or(path.sha256).map(|hash| Digest(hash.into()));
            hashes.extend(digest.map(|digest| (path.relative_path, digest)));
        }
    }
    Ok(hashes)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::CompressionMethod::{Deflated, Stored};
    use zip::write::SimpleFileOptions;

    use super::*;
    use crate::model::lock::Hash;

    #[test]
    fn a_hard_link_to_an_omitted_file_is_not_lost() {
        let mut tar = tar::Builder::new(Vec::new());
        let mut header = tar::Header::new_gnu();
        header.set_size(4);
        header.set_entry_type(tar::EntryType::Regular);
        tar.append_data(&mut header, "omitted", &b"text"[..]).unwrap();
        header.set_size(0);
        header.set_entry_type(tar::EntryType::Link);
        tar.append_link(&mut header, "wanted", "omitted").unwrap();

        let folder = tempfile::tempdir().unwrap();
        let (archive, out) = (folder.path().join("archive"), folder.path().join("out"));
        let mut zip = zip::ZipWriter::new(File::create(&archive).unwrap());
        zip.start_file("pkg-a-1-0.tar.zst", SimpleFileOptions::default()).unwrap();
        zip.write_all(&zstd::encode_all(&*tar.into_inner().unwrap(), 1).unwrap()).unwrap();
        zip.finish().unwrap();
        let package = Package::new("a", "1", Hash::Sha256(Digest::of("")));
        let package = Package { file: Some("a-1-0.conda".into()), ..package };
        let left_out = extract(&package, &archive, &out, &|path| path.ends_with("omitted"));
        assert!(left_out.unwrap().is_empty());
        assert_eq!(std::fs::read(out.join("wanted")).unwrap(), b"text");
    }

    #[test]
    fn a_zip_is_unpacked_though_its_sizes_follow_its_entries_or_one_is_deflated() {
        let folder = tempfile::tempdir().unwrap();
        let (archive, out) = (folder.path().join("archive"), folder.path().join("out"));
        let mut zip = zip::ZipWriter::new_stream(File::create(&archive).unwrap());
        for (part, method) in [("info", Stored), ("pkg", Deflated)] {
            let options = SimpleFileOptions::default().compression_method(method);
            let mut tar = tar::Builder::new(Vec::new());
            let mut header = tar::Header::new_gnu();
            header.set_size(4);
            header.set_mode(0o644);
            header.set_entry_type(tar::EntryType::Regular);
            tar.append_data(&mut header, format!("{part}/file"), &b"text"[..]).unwrap();
            zip.start_file(format!("{part}-a-1-0.tar.zst"), options).unwrap();
            zip.write_all(&zstd::encode_all(&*tar.into_inner().unwrap(), 1).unwrap()).unwrap();
        }
        zip.finish().unwrap();
        let package = Package::new("a", "1", Hash::Sha256(Digest::of("")));
        let package = Package { file: Some("a-1-0.conda".into()), ..package };
        extract(&package, &archive, &out, &|_| false).unwrap();
        for file in ["info/file", "pkg/file"] {
            assert_eq!(std::fs::read(out.join(file)).unwrap(), b"text");
        }
    }
}
