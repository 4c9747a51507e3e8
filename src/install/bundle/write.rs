//! Making a bundle: downloading what the cache lacks, and copying it into one file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use futures::future::try_join_all;
use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use super::format::{self, BundleEntry, BundleHeader};
use crate::install::event::Reporter;
use crate::install::services::Services;
use crate::install::source::{self, PackageSource};
use crate::install::{download, file_locks, registry};
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::supply::selection::LockSelection;
use crate::state::dirs::Dirs;
use crate::state::pack_cache::PackCache;
use crate::state::secrets::Secrets;
use crate::state::settings::Settings;
use crate::system::fs::{self, Access};
use crate::system::runtime;

pub struct WrittenBundle {
    pub archives: usize,
    pub packs: usize,
    pub bytes: u64,
}

/// Writes the bundle of `selection` to `path`, whole or not at all. Its packs must be cached.
pub fn create(
    path: &Path,
    selection: &LockSelection,
    report: Reporter<'_>,
) -> Result<WrittenBundle> {
    let dirs = Dirs::find()?;
    let settings = Settings::load(&dirs)?;
    let secrets = Secrets::load(&dirs.config, &Default::default())?;
    // Before the downloads, so that a wrong path costs nothing.
    let unfinished = begin(path)?;
    let _store = file_locks::store(&dirs, Access::Shared, report)?;
    let services = Services::new(&dirs, &settings, &secrets, false, report)?;
    let mut sources = BTreeMap::new();
    let mut redactor = secrets.redactor();
    for ecosystem in BTreeSet::from_iter(selection.tools.values().map(|tool| tool.locked.from)) {
        let source = source::open(ecosystem, &settings, &services, false);
        redactor.merge(&source.registry().redactor);
        sources.insert(ecosystem, source);
    }
    let files = cached_files(selection, &dirs);
    let outcome = runtime::block_on(async {
        let header = download_all(selection, &sources).await?;
        write(unfinished.as_file(), &header, &files).io_context("write", path)
    });
    let outcome = outcome.map_err(Diagnostic::stopped)?;
    outcome.map_err(|failure| registry::redact(failure, &redactor))?;
    let file = unfinished.persist(path).map_err(io::Error::from).io_context("write", path)?;
    let bytes = file.metadata().io_context("read", path)?.len();
    let packs = selection.git_packs().len();
    Ok(WrittenBundle { archives: files.len() - packs, packs, bytes })
}

/// Where each entry's bytes are, once they have been fetched.
fn cached_files(selection: &LockSelection, dirs: &Dirs) -> BTreeMap<BundleEntry, PathBuf> {
    let (archives, packs) = (download::archives(dirs), PackCache::new(dirs));
    let hashes = selection.packages().into_iter().map(|each| each.package.hash);
    let archives = hashes.map(|hash| (BundleEntry::Archive(hash), archives.join(hash.hex())));
    let digests = selection.git_packs().into_iter();
    archives.chain(digests.map(|it| (BundleEntry::Pack(it), packs.path(&it)))).collect()
}

/// An empty file beside `path`, which goes unless it is put in its place.
fn begin(path: &Path) -> Result<NamedTempFile> {
    if let Some(old) = fs::absent_ok(path.metadata()).io_context("write", path)? {
        let is_replaceable = old.is_file()
            && (old.len() == 0 || format::starts_as_bundle(path).io_context("read", path)?);
        if !is_replaceable {
            let message = format!("{} exists, and is not a bundle", path.display());
            let help = "name a new file, such as `tools.bundle`, or an earlier bundle to replace";
            return Err(Diagnostic::new(&codes::BUNDLE_INVALID, message, help).into());
        }
    }
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    // As any new file, and not for its owner alone: it is made to be handed on.
    builder
        .suffix(".reach-tmp")
        .make_in(folder, |at| File::create_new(at))
        .io_context("write", path)
}

async fn download_all(
    selection: &LockSelection,
    sources: &BTreeMap<Ecosystem, Box<dyn PackageSource + '_>>,
) -> Result<BundleHeader> {
    let LockSelection { profile, platforms, tools, .. } = selection;
    let mut requires = BTreeMap::new();
    // One platform at a time, since what they share is then downloaded by the first alone.
    for &platform in platforms {
        let locked = tools.values().map(|tool| &tool.locked);
        let downloads = locked.map(|tool| sources[&tool.from].download(tool, platform));
        let patches = try_join_all(downloads).await?.into_iter().flatten();
        requires.extend(patches.map(|(hash, patch)| (hash.hex(), patch)));
    }
    let platforms = platforms.clone();
    Ok(BundleHeader { version: format::FORMAT, platforms, profile: *profile, requires })
}

fn write(
    file: &File,
    header: &BundleHeader,
    files: &BTreeMap<BundleEntry, PathBuf>,
) -> io::Result<()> {
    // With one time and one system in every entry, the same archives give the same bytes.
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Stored)
        .system(System::Unix);
    let mut zip = ZipWriter::new(BufWriter::with_capacity(256 << 10, file));
    zip.start_file(format::HEADER, options)?;
    zip.write_all(&serde_json::to_vec(header)?)?;
    for (entry, cached) in files {
        zip.start_file(entry, options)?;
        io::copy(&mut File::open(cached)?, &mut zip)?;
    }
    zip.finish()?.flush()?;
    file.sync_all()
}
