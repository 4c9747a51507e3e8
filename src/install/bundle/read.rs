//! Opening a stranger's bundle, and copying what a lock names from it into the cache.
//!
//! No name in it becomes a path: a file in the cache is named by the hash that its bytes have.
//! Nothing in it is compressed, so no more is written than the bundle's own size.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use sha2::{Sha256, Sha512};
use zip::{CompressionMethod, ZipArchive};

use super::format::{self, BundleHeader, FORMAT, HEADER};
use crate::install::download::{self, ARCHIVE_LIMIT, Partial, patches};
use crate::install::event::{Event, Reporter};
use crate::install::file_locks;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::digest::Digest;
use crate::model::lock::Hash;
use crate::model::supply::selection::{LockSelection, scope};
use crate::model::wording::quoted;
use crate::state::dirs::Dirs;
use crate::system::fs::{Access, FileLock};

const HEADER_LIMIT: u64 = 4 << 20;
const ENTRY_LIMIT: usize = 100_000;
/// How many missing archives a refusal names.
const SHOWN_LIMIT: usize = 20;

type Zip = ZipArchive<BufReader<File>>;

pub struct Bundle {
    path: PathBuf,
    zip: Zip,
    header: BundleHeader,
    /// Each archive's place among the entries, by the hash that its name claims.
    archives: BTreeMap<Hash, usize>,
}

impl Bundle {
    /// Checks its format, and the name and size of each entry.
    pub fn open(path: &Path) -> Result<Self> {
        let mut zip = open_zip(path)?;
        let header = read_header(path, &mut zip)?;
        let archives = list_archives(path, &mut zip)?;
        Ok(Self { path: path.to_owned(), zip, header, archives })
    }

    /// Refuses a bundle that lacks any archive of `selection`, whatever this machine has cached.
    pub fn require_covers(&self, selection: &LockSelection, remake: &str) -> Result<()> {
        let packages = selection.packages();
        let missing = packages.iter().filter(|it| !self.archives.contains_key(&it.package.hash));
        let missing = missing.map(|it| format!("{}: {}", it.tool, it.package.file_name()));
        let mut missing = Vec::from_iter(BTreeSet::from_iter(missing));
        if missing.is_empty() {
            return Ok(());
        }
        let (shown, BundleHeader { platforms, profile, .. }) = (self.path.display(), &self.header);
        let is_for_this = selection.platforms.is_subset(platforms)
            && profile.is_none_or(|own| selection.profile == Some(own));
        let message = if is_for_this {
            format!(
                "{shown} was made from another lock, and lacks {} of this one's archives",
                missing.len()
            )
        } else {
            let wanted = scope(&selection.platforms, selection.profile);
            format!("{shown} was made for {}, and this is {wanted}", scope(platforms, *profile))
        };
        if missing.len() > SHOWN_LIMIT {
            let rest = missing.drain(SHOWN_LIMIT..).count();
            missing.push(format!("and {rest} more"));
        }
        let help = format!("where the registries can be reached, run `{remake}` with this lock");
        Err(Diagnostic::new(&codes::BUNDLE_MISMATCH, message, help)
            .detail(missing.join("\n"))
            .into())
    }

    /// Checks every archive's hash, and writes nothing.
    pub fn verify(&mut self) -> Result<()> {
        self.archives.clone().into_keys().try_for_each(|hash| self.check(hash))
    }

    /// Checks every archive's hash, and puts those of `selection` in the cache. `gc` leaves them
    /// there for as long as the lock that this gives is held.
    pub fn unpack(&mut self, selection: &LockSelection, report: Reporter<'_>) -> Result<FileLock> {
        let dirs = Dirs::find()?;
        let store = file_locks::store(&dirs, Access::Shared, report)?;
        let wanted = BTreeSet::from_iter(selection.packages().iter().map(|it| it.package.hash));
        for hash in self.archives.clone().into_keys() {
            if wanted.contains(&hash) {
                self.cache(hash, &download::archives(&dirs).join(hash.hex()), report)?;
            } else {
                self.check(hash)?;
            }
        }
        Ok(store)
    }

    fn cache(&mut self, hash: Hash, archive: &Path, report: Reporter<'_>) -> Result<()> {
        let lock = archive.with_extension("lock");
        let waiting = || report(Event::Waiting("another reach that is filling the cache"));
        let lock =
            FileLock::acquire(&lock, Access::Exclusive, waiting).io_context("lock", &lock)?;
        if download::hash_file(archive, hash).ok() == Some(hash) {
            self.check(hash)?;
        } else {
            let partial = Partial(archive.with_extension("part"));
            let mut file = File::create(&partial.0).io_context("create", &partial.0)?;
            self.copy(hash, |bytes| file.write_all(bytes).io_context("write", &partial.0))?;
            drop(file);
            std::fs::rename(&partial.0, archive).io_context("write", archive)?;
        }
        match self.header.requires.get(&hash.hex()) {
            Some(patch) if patches::read(archive)? != *patch => {
                patches::write(archive, patch, &lock)
            }
            _ => Ok(()),
        }
    }

    fn check(&mut self, hash: Hash) -> Result<()> {
        self.copy(hash, |_| Ok(()))
    }

    /// Hands the archive's bytes to `write`, and fails at the end unless they have `hash`.
    fn copy(&mut self, hash: Hash, write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (path, name) = (&self.path, quoted(&format::archive_entry(hash)));
        let entry = self.zip.by_index(self.archives[&hash]);
        let entry = entry.map_err(|error| damaged(path, format_args!("{name}: {error}")))?;
        let actual = match hash {
            Hash::Sha256(_) => {
                hashed::<Sha256>(entry, write)?.map(|it| Hash::Sha256(Digest(it.into())))
            }
            Hash::Sha512(_) => hashed::<Sha512>(entry, write)?.map(|it| Hash::Sha512(it.into())),
        };
        match actual {
            Ok(actual) if actual == hash => Ok(()),
            // The zip's own checksum fails first where the damage was an accident.
            Err(error) if error.kind() != io::ErrorKind::InvalidData => {
                Err(Diagnostic::io("read", path, &error).into())
            }
            _ => Err(damaged(path, format_args!("{name} does not have its hash"))),
        }
    }
}

/// The outer error is of `write`, and the inner one of `reader`.
fn hashed<D: sha2::Digest>(
    mut reader: impl Read,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<io::Result<sha2::digest::Output<D>>> {
    let (mut hasher, mut buffer) = (D::new(), vec![0; 256 << 10]);
    loop {
        let bytes = match reader.read(&mut buffer) {
            Ok(0) => return Ok(Ok(hasher.finalize())),
            Ok(count) => &buffer[..count],
            Err(error) => return Ok(Err(error)),
        };
        hasher.update(bytes);
        write(bytes)?;
    }
}

fn open_zip(path: &Path) -> Result<Zip> {
    let refuse = |why: &str| {
        let help = "name a file that `reach bundle FILE` wrote";
        Failure::from(Diagnostic::new(
            &codes::BUNDLE_INVALID,
            format!("{} {why}", path.display()),
            help,
        ))
    };
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Err(refuse("does not exist"));
        }
        Ok(metadata) if !metadata.is_file() => return Err(refuse("is not a regular file")),
        Ok(metadata) if metadata.len() == 0 => return Err(refuse("is empty")),
        _ => {}
    }
    if !format::starts_as_bundle(path).io_context("read", path)? {
        return Err(refuse("is not a bundle, or was compressed or packed again"));
    }
    let file = BufReader::new(File::open(path).io_context("read", path)?);
    // Where the end is lost, the list of entries that is found may be that of a wheel inside.
    let zip = ZipArchive::new(file).ok().filter(|zip| zip.index_for_name(HEADER) == Some(0));
    zip.ok_or_else(|| damaged(path, "it is cut off, or its list of entries is broken"))
}

fn read_header(path: &Path, zip: &mut Zip) -> Result<BundleHeader> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let unreadable =
        |why: &dyn Display| damaged(path, format_args!("its header can't be read ({why})"));
    let mut bytes = Vec::new();
    let entry = zip.by_name(HEADER).map_err(|error| unreadable(&error))?;
    entry.take(HEADER_LIMIT + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
    if bytes.len() as u64 > HEADER_LIMIT {
        return Err(damaged(path, "its header is over 4 MiB"));
    }
    let malformed = |error: serde_json::Error| unreadable(&quoted(&error.to_string()));
    let Versioned { version } = serde_json::from_slice(&bytes).map_err(malformed)?;
    if version > FORMAT {
        let message =
            format!("{} has format {version}, and this reach reads up to {FORMAT}", path.display());
        let help = "upgrade reach, or make the bundle with this version";
        return Err(Diagnostic::new(&codes::BUNDLE_NEWER, message, help).into());
    }
    serde_json::from_slice(&bytes).map_err(malformed)
}

fn list_archives(path: &Path, zip: &mut Zip) -> Result<BTreeMap<Hash, usize>> {
    if zip.len() > ENTRY_LIMIT {
        return Err(damaged(path, format_args!("it has over {ENTRY_LIMIT} entries")));
    }
    let mut room = path.metadata().io_context("read", path)?.len();
    let mut archives = BTreeMap::new();
    for index in 1..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged(path, error))?;
        let name = entry.name().map_err(|error| damaged(path, error))?;
        let refuse = |why: &str| damaged(path, format_args!("{} {why}", quoted(&name)));
        let hash = format::archive_hash(&name).ok_or_else(|| refuse("is no part of a bundle"))?;
        if entry.compression() != CompressionMethod::Stored {
            return Err(refuse("is compressed"));
        }
        if entry.compressed_size() > ARCHIVE_LIMIT {
            return Err(refuse("is over 4 GiB"));
        }
        // Entries that overlap could make a small file take hours.
        room = room
            .checked_sub(entry.compressed_size())
            .ok_or_else(|| refuse("does not fit in it"))?;
        archives.insert(hash, index);
    }
    Ok(archives)
}

fn damaged(path: &Path, why: impl Display) -> Failure {
    let message = format!("{} is damaged: {why}", path.display());
    let help = "copy the bundle again, or make a new one with `reach bundle FILE`";
    Diagnostic::new(&codes::BUNDLE_INVALID, message, help).into()
}
