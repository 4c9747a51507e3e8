//! The hash of every file of an environment, taken when it was built and compared by `--verify`.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rattler_digest::{Sha256, compute_file_digest};
use walkdir::{DirEntry, WalkDir};

use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::system::fs;

/// The folder of an environment that holds reach's records of it.
pub const RECORDS: &str = ".reach";

const BYTECODE: &str = "__pycache__";
const EXECUTABLE: &str = " x";

/// By path under the prefix: a file's hash and whether it is executable, or a link's target.
pub type Inventory = BTreeMap<String, String>;

/// By path under the prefix: the hashes that were taken or given as a checked archive was unpacked,
/// which need not be taken again.
pub type KnownDigests = HashMap<PathBuf, Digest>;

/// Lists what is under `prefix`, and hashes each file.
pub fn take(prefix: &Path) -> Result<Inventory> {
    take_with(prefix, &KnownDigests::new(), SystemTime::UNIX_EPOCH)
}

/// As [`take`], but `known` has the hash of a file that was last written before `until`.
pub fn take_with(prefix: &Path, known: &KnownDigests, until: SystemTime) -> Result<Inventory> {
    let counts = |entry: &DirEntry| {
        entry.file_name() != BYTECODE && (entry.depth() != 1 || entry.file_name() != RECORDS)
    };
    let mut inventory = Inventory::new();
    for entry in WalkDir::new(prefix).into_iter().filter_entry(counts) {
        let entry = entry.map_err(io::Error::from).io_context("list", prefix)?;
        if !entry.file_type().is_dir() {
            let path = entry.path().strip_prefix(prefix).expect("the walk starts at the prefix");
            let content =
                describe(&entry, known.get(path), until).io_context("read", entry.path())?;
            inventory.insert(path.to_string_lossy().into_owned(), content);
        }
    }
    Ok(inventory)
}

/// The first way in which `actual` is not `recorded`.
pub fn difference(recorded: &Inventory, actual: &Inventory) -> Option<String> {
    let lost = recorded.iter().find_map(|(path, content)| match actual.get(path) {
        None => Some(format!("{path} is missing")),
        Some(now) => (now != content).then(|| format!("{path} was changed")),
    });
    lost.or_else(|| {
        Some(format!("{} was added", actual.keys().find(|&path| !recorded.contains_key(path))?))
    })
}

/// The hash of each regular file of `inventory`.
pub fn digests(inventory: Inventory) -> KnownDigests {
    let digest = |(path, content): (String, String)| {
        let hex = content.strip_suffix(EXECUTABLE).unwrap_or(&content);
        Some((path.into(), Digest::try_from(hex.to_owned()).ok()?))
    };
    inventory.into_iter().filter_map(digest).collect()
}

pub fn hash(file: &Path) -> io::Result<Digest> {
    Ok(Digest(compute_file_digest::<Sha256>(file)?.into()))
}

/// Python writes bytecode beside its sources whenever it likes, so no inventory has it.
pub fn is_bytecode(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(BYTECODE))
}

fn describe(entry: &DirEntry, known: Option<&Digest>, until: SystemTime) -> io::Result<String> {
    if entry.file_type().is_symlink() {
        return Ok(format!("link to {}", std::fs::read_link(entry.path())?.display()));
    }
    if !entry.file_type().is_file() {
        return Ok("not a file".to_owned());
    }
    let metadata = entry.metadata()?;
    let digest = match known {
        Some(&digest) if metadata.modified()? < until => digest,
        _ => hash(entry.path())?,
    };
    Ok(format!("{digest}{}", if fs::is_executable(&metadata) { EXECUTABLE } else { "" }))
}
