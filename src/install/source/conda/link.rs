//! Filling a prefix with locked conda packages.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use futures::future::try_join_all;
use rattler::install::{InstallOptions, PythonInfo, link_package_sync};
use rattler_conda_types::package::{IndexJson, PackageFile};
use rattler_conda_types::prefix::Prefix;
use rattler_package_streaming::read::extract_tar_bz2;
use tokio::sync::OnceCell;

use super::index::{Conda, SharedFolder, subdir};
use super::requirements;
use crate::install::source::dependency_check;
use crate::install::source::errors::unpack_failure;
use crate::install::source::interface::BuildTarget;
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::model::lock::{Hash, Package};
use crate::model::platform::Platform;
use crate::model::recipe::Environment;
use crate::state::inventory::KnownDigests;

struct Unpacked {
    package: Package,
    folder: PathBuf,
    index: IndexJson,
}

pub async fn install(
    channel: &Conda<'_>,
    target: BuildTarget<'_>,
) -> Result<(Environment, KnownDigests)> {
    let packages = &target.recipe.packages;
    let folders: Vec<_> = packages.iter().map(|package| share(channel, package.hash)).collect();
    let unpacking = packages
        .iter()
        .zip(&folders)
        .map(|(package, folder)| unpack(channel, target, package, folder));
    let unpacked = try_join_all(unpacking).await?;
    let declared = Vec::from_iter(unpacked.iter().map(|each| (&each.package, &each.index)));
    requirements::check(channel, &target.recipe.wanted.tool.package, target.host, &declared)
        .await?;
    let (prefix, host) = (Arc::clone(target.prefix), target.host);
    let work = move || link(prefix.path(), host, unpacked);
    let digests = channel.services.workers.compute(target.priority, work).await?;
    for folder in folders {
        if let Some(Ok(folder)) = Rc::into_inner(folder).and_then(OnceCell::into_inner) {
            channel.services.discard(folder);
        }
    }
    let bin = target.prefix.path().join("bin");
    Ok((target.environment(|command| Some(bin.join(&**command))), digests))
}

fn share(channel: &Conda<'_>, hash: Hash) -> Rc<SharedFolder> {
    let mut folders = channel.unpacked.borrow_mut();
    let folder = folders.get(&hash).and_then(Weak::upgrade).unwrap_or_default();
    folders.insert(hash, Rc::downgrade(&folder));
    folder
}

async fn unpack(
    channel: &Conda<'_>,
    target: BuildTarget<'_>,
    package: &Package,
    folder: &SharedFolder,
) -> Result<Unpacked> {
    let services = channel.services;
    let fetch = async || {
        let archive = channel.fetch(package, target.host).await?;
        let folder = services.scratch_folder(&format!("{}-{}", target.recipe.key, package.name))?;
        let package = package.clone();
        let work = move || match extract(&package, &archive, &folder) {
            Ok(()) => Ok(folder),
            Err(error) => Err(unpack_failure(&package, &folder, &*error)),
        };
        services.workers.compute(target.priority, work).await
    };
    let folder = folder.get_or_init(fetch).await.clone()?;
    let index = IndexJson::from_package_directory(&folder)
        .map_err(|error| unpack_failure(package, &folder, &error))?;
    dependency_check::require_identity(
        Ecosystem::Conda,
        package,
        index.name.as_normalized(),
        &index.version.as_str(),
    )?;
    Ok(Unpacked { package: package.clone(), folder, index })
}

fn extract(package: &Package, archive: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    let file = BufReader::with_capacity(128 << 10, File::open(archive)?);
    if !package.file_name().ends_with(".conda") {
        return Ok(extract_tar_bz2(file, folder).map(drop)?);
    }
    // Of rattler's readers, one needs each size in its entry's header, one needs the entries
    // uncompressed, and the third copies the archive first.
    let mut zip = zip::ZipArchive::new(file)?;
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        if entry.name()?.ends_with(".tar.zst") {
            tar::Archive::new(zstd::Decoder::new(entry)?).unpack(folder)?;
        }
    }
    Ok(())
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
    for Unpacked { package, folder, index } in unpacked {
        let options = InstallOptions {
            index_json: Some(index),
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
        extract(&Package { file: Some("a-1-0.conda".into()), ..package }, &archive, &out).unwrap();
        for file in ["info/file", "pkg/file"] {
            assert_eq!(std::fs::read(out.join(file)).unwrap(), b"text");
        }
    }
}
