//! Opening a stranger's bundle, and reading its entries.
//!
//! No name in it becomes a path. Nothing in it is compressed, so no more comes out than its own size.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use sha2::{Sha256, Sha512};
use zip::{CompressionMethod, ZipArchive};

use super::format::{self, BundleEntry, BundleHeader, FORMAT, HEADER};
use crate::install::download::ARCHIVE_LIMIT;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::digest::Digest;
use crate::model::lock::Hash;
use crate::model::pack::PackContent;
use crate::model::wording::quoted;

const HEADER_LIMIT: u64 = 4 << 20;
const ENTRY_LIMIT: usize = 100_000;

type Zip = ZipArchive<BufReader<File>>;

pub struct Bundle {
    pub path: PathBuf,
    pub header: BundleHeader,
    /// Each entry's place in the zip.
    pub entries: BTreeMap<BundleEntry, usize>,
    zip: RefCell<Zip>,
}

impl Bundle {
    /// Checks its format, and the name and size of each entry.
    pub fn open(path: &Path) -> Result<Self> {
        let mut zip = open_zip(path)?;
        let header = read_header(path, &mut zip)?;
        let entries = list_entries(path, &mut zip)?;
        Ok(Self { path: path.to_owned(), header, entries, zip: zip.into() })
    }

    /// Checks an entry's hash.
    pub fn check(&self, entry: BundleEntry) -> Result<()> {
        self.copy(entry, |_| Ok(()))
    }

    /// Hands the bytes of one of its entries to `write`, and fails at the end unless they have their hash.
    pub fn copy(&self, entry: BundleEntry, write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (path, mut zip) = (&self.path, self.zip.borrow_mut());
        let bytes = zip.by_index(self.entries[&entry]);
        let bytes = bytes.map_err(|error| damaged(path, format_args!("{entry}: {error}")))?;
        let actual = match entry.hash() {
            Hash::Sha256(_) => {
                hashed::<Sha256>(bytes, write)?.map(|it| Hash::Sha256(Digest(it.into())))
            }
            Hash::Sha512(_) => hashed::<Sha512>(bytes, write)?.map(|it| Hash::Sha512(it.into())),
        };
        match actual {
            Ok(actual) if actual == entry.hash() => Ok(()),
            // The zip's own checksum fails first where the damage was an accident.
            Err(error) if error.kind() != io::ErrorKind::InvalidData => {
                Err(Diagnostic::io("read", path, &error).into())
            }
            _ => Err(damaged(
                path,
                format_args!("{} does not have its hash", quoted(&entry.to_string())),
            )),
        }
    }

    /// The content with `digest`, if it holds that.
    pub fn pack(&self, digest: Digest) -> Result<Option<PackContent>> {
        let (entry, mut bytes) = (BundleEntry::Pack(digest), Vec::new());
        if !self.entries.contains_key(&entry) {
            return Ok(None);
        }
        self.copy(entry, |more| {
            bytes.extend_from_slice(more);
            Ok(())
        })?;
        let content = PackContent::from_bytes(&bytes, &digest);
        content.map(Some).ok_or_else(|| damaged(&self.path, format_args!("{entry} is not a pack")))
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

fn list_entries(path: &Path, zip: &mut Zip) -> Result<BTreeMap<BundleEntry, usize>> {
    if zip.len() > ENTRY_LIMIT {
        return Err(damaged(path, format_args!("it has over {ENTRY_LIMIT} entries")));
    }
    let mut room = path.metadata().io_context("read", path)?.len();
    let mut entries = BTreeMap::new();
    for index in 1..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged(path, error))?;
        let name = entry.name().map_err(|error| damaged(path, error))?;
        let refuse = |why: &str| damaged(path, format_args!("{} {why}", quoted(&name)));
        let named = BundleEntry::named(&name).ok_or_else(|| refuse("is no part of a bundle"))?;
        if entry.compression() != CompressionMethod::Stored {
            return Err(refuse("is compressed"));
        }
        let limit = match named {
            BundleEntry::Archive(_) => ARCHIVE_LIMIT,
            BundleEntry::Pack(_) => PackContent::BYTES_LIMIT,
        };
        if entry.compressed_size() > limit {
            return Err(refuse(&format!("is over {} MiB", limit >> 20)));
        }
        // Entries that overlap could make a small file take hours.
        room = room
            .checked_sub(entry.compressed_size())
            .ok_or_else(|| refuse("does not fit in it"))?;
        entries.insert(named, index);
    }
    Ok(entries)
}

fn damaged(path: &Path, why: impl Display) -> Failure {
    let message = format!("{} is damaged: {why}", path.display());
    let help = "copy the bundle again, or make a new one with `reach bundle FILE`";
    Diagnostic::new(&codes::BUNDLE_INVALID, message, help).into()
}
