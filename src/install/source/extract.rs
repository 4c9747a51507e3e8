//! Writing an archive's files into a folder, in one pass and never outside it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use sha2::{Digest as _, Sha256};
use tar::EntryType;

use crate::model::digest::Digest;
use crate::state::inventory::KnownDigests;
use crate::system::fs;

const CHUNK: usize = 128 << 10;

/// The most that one archive may unpack to. A small one could otherwise fill the disk.
const LIMIT_GIB: u64 = 16;

/// By path under the folder: a file's hash and size.
pub type WrittenFiles = BTreeMap<PathBuf, (Digest, u64)>;

/// Writes files under one folder, with one of them open at a time.
pub struct Extractor<'a> {
    root: &'a Path,
    folders: HashSet<PathBuf>,
    buffer: Vec<u8>,
    /// Each symbolic link that is still to be made, with its target.
    symlinks: Vec<(PathBuf, PathBuf)>,
    left_out: HashSet<PathBuf>,
    bytes_left: u64,
    /// Whether a wanted file was a hard link to an omitted one, and so could not be written.
    pub lacks_a_file: bool,
    pub written: WrittenFiles,
}

impl<'a> Extractor<'a> {
    pub fn new(root: &'a Path) -> Self {
        let (folders, symlinks, left_out, written) = Default::default();
        let (buffer, bytes_left) = (vec![0; CHUNK], LIMIT_GIB << 30);
        Self { root, folders, buffer, symlinks, left_out, bytes_left, lacks_a_file: false, written }
    }

    /// Writes the file `path`, which has passed [`inside`], and hashes it on the way.
    pub fn file(&mut self, path: PathBuf, executable: bool, content: impl Read) -> io::Result<()> {
        let (mut hasher, mut size) = (Sha256::new(), 0);
        self.write(&path, executable, content, |chunk| {
            hasher.update(chunk);
            size += chunk.len() as u64;
        })?;
        self.written.insert(path, (Digest(hasher.finalize().into()), size));
        Ok(())
    }

    /// Unpacks a tar archive with its times, and hashes nothing. [`Self::finish`] must follow.
    pub fn tar(
        &mut self,
        mut archive: tar::Archive<impl Read>,
        omits: impl Fn(&Path) -> bool,
    ) -> io::Result<()> {
        for entry in archive.entries()? {
            let mut entry = entry?;
            let (path, kind) = (inside(&entry.path()?)?, entry.header().entry_type());
            if omits(&path) {
                self.left_out.insert(path);
            } else if kind.is_dir() || entry.path_bytes().ends_with(b"/") {
                std::fs::create_dir_all(self.root.join(path))?;
            } else if let Some(target) = entry.link_name()?.filter(|_| kind.is_symlink()) {
                self.make_room(&path)?;
                self.symlinks.push((path, target.into_owned()));
            } else if let Some(target) = entry.link_name()?.filter(|_| kind.is_hard_link()) {
                let target = inside(&target)?;
                if self.left_out.contains(&target) {
                    self.lacks_a_file = true;
                } else {
                    let size = std::fs::copy(self.root.join(target), self.make_room(&path)?)?;
                    self.count(size)?;
                }
            } else if matches!(
                kind,
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse
            ) {
                let (executable, time) = (is_executable(entry.header()), time_of(entry.header()));
                let file = self.write(&path, executable, &mut entry, |_| {})?;
                time.map_or(Ok(()), |time| file.set_modified(time))?;
            }
        }
        Ok(())
    }

    /// Makes the symbolic links, now that every file and folder is there and none can be written
    /// through one. Gives the paths that were omitted, and those of links that the system can't make.
    pub fn finish(mut self) -> io::Result<HashSet<PathBuf>> {
        for (path, target) in self.symlinks {
            match fs::symlink(target, self.root.join(&path)) {
                Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                    self.left_out.insert(path);
                }
                other => other?,
            }
        }
        Ok(self.left_out)
    }

    fn write(
        &mut self,
        path: &Path,
        executable: bool,
        mut content: impl Read,
        mut observe: impl FnMut(&[u8]),
    ) -> io::Result<File> {
        let mut file = fs::create_file(&self.make_room(path)?, executable)?;
        loop {
            let filled = fill(&mut content, &mut self.buffer)?;
            self.count(filled as u64)?;
            observe(&self.buffer[..filled]);
            file.write_all(&self.buffer[..filled])?;
            if filled < CHUNK {
                return Ok(file);
            }
        }
    }

    fn count(&mut self, bytes: u64) -> io::Result<()> {
        let refuse = || io::Error::other(format!("it holds more than {LIMIT_GIB} GiB"));
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(refuse)?;
        Ok(())
    }

    /// Makes the folder of `path`, and gives the whole path.
    fn make_room(&mut self, path: &Path) -> io::Result<PathBuf> {
        let folder =
            path.parent().ok_or_else(|| io::Error::other("it holds a file with no name"))?;
        if !self.folders.contains(folder) {
            std::fs::create_dir_all(self.root.join(folder))?;
            self.folders.insert(folder.to_owned());
        }
        Ok(self.root.join(path))
    }
}

/// Reads until `buffer` is full or `content` ends. A decoder gives a little at a time.
fn fill(content: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match content.read(&mut buffer[filled..])? {
            0 => break,
            count => filled += count,
        }
    }
    Ok(filled)
}

pub fn is_executable(header: &tar::Header) -> bool {
    header.mode().is_ok_and(|mode| mode & 0o111 != 0)
}

fn time_of(header: &tar::Header) -> Option<SystemTime> {
    // Every system can store this range, and some build tools take a time of 0 for a missing file.
    let seconds = header.mtime().ok()?.clamp(1, u32::MAX.into());
    Some(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))
}

/// `path`, if it can't lead out of the folder that it is joined to.
pub fn inside(path: &Path) -> io::Result<PathBuf> {
    // On Windows, joining a later part such as `C:` would start the path afresh.
    let is_name = |part: &Component<'_>| {
        matches!(Path::new(part).components().next(), Some(Component::Normal(_)))
    };
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let path: Option<PathBuf> = parts.map(|part| is_name(&part).then_some(part)).collect();
    path.ok_or_else(|| io::Error::other("it holds a path that leaves its folder"))
}

/// The paths that were written more than once, on a disk that may ignore case.
pub fn contested<'a>(packages: impl Iterator<Item = &'a WrittenFiles>) -> HashSet<PathBuf> {
    let (mut first, mut contested) = (HashMap::new(), HashSet::new());
    for path in packages.flat_map(WrittenFiles::keys) {
        if let Some(earlier) = first.insert(path.to_string_lossy().to_lowercase(), path) {
            contested.extend([earlier.clone(), path.clone()]);
        }
    }
    contested
}

/// The hash of each file that only one of `packages` wrote.
pub fn digests(packages: Vec<WrittenFiles>) -> KnownDigests {
    let contested = contested(packages.iter());
    let certain = packages.into_iter().flatten().filter(|(path, _)| !contested.contains(path));
    certain.map(|(path, (digest, _))| (path, digest)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entry is a path, and `-> TARGET` for a link or else a file's text.
    fn unpack(root: &Path, entries: &[(&str, &str)]) -> io::Result<HashSet<PathBuf>> {
        let mut builder = tar::Builder::new(Vec::new());
        for (path, content) in entries {
            let mut header = tar::Header::new_gnu();
            header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
            let target = content.strip_prefix("-> ");
            let content = if target.is_some() { "" } else { content };
            header.set_entry_type(target.map_or(EntryType::Regular, |_| EntryType::Symlink));
            target.inspect(|target| header.set_link_name(target).unwrap());
            header.set_size(content.len() as u64);
            header.set_cksum();
            builder.append(&header, content.as_bytes()).unwrap();
        }
        let bytes = builder.into_inner().unwrap();
        let mut extractor = Extractor::new(root);
        extractor.tar(tar::Archive::new(&*bytes), |path| path.ends_with("omitted"))?;
        extractor.finish()
    }

    #[test]
    fn an_archive_writes_nothing_outside_its_folder() {
        for entries in [
            &[("../escaped", "text")][..],
            &[("up", "-> .."), ("up/escaped", "text")],
            &[("up", "-> .."), ("up/escaped", "-> /")],
            &[("file", "-> ../escaped"), ("file", "text")],
        ] {
            let folder = tempfile::tempdir().unwrap();
            // A system that makes no links leaves them out instead of refusing them.
            let outcome = unpack(&folder.path().join("root"), entries);
            assert!(!outcome.is_ok_and(|left_out| left_out.is_empty()), "{entries:?}");
            assert!(folder.path().join("escaped").symlink_metadata().is_err(), "{entries:?}");
        }
    }

    #[test]
    fn an_endless_file_is_refused_at_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let mut extractor = Extractor { bytes_left: 1 << 20, ..Extractor::new(folder.path()) };
        let error = extractor.file("endless".into(), false, io::repeat(0)).unwrap_err();
        assert!(error.to_string().contains("more than"), "{error}");
        assert_eq!(folder.path().join("endless").metadata().unwrap().len(), 1 << 20);
    }

    #[test]
    fn what_is_left_out_is_named_and_not_written() {
        let folder = tempfile::tempdir().unwrap();
        let left_out = unpack(folder.path(), &[("a/omitted", "1"), ("./b/kept", "2")]).unwrap();
        assert_eq!(left_out, [PathBuf::from("a/omitted")].into());
        assert_eq!(fs::list(folder.path()).unwrap(), [folder.path().join("b")]);
    }

    #[test]
    fn a_file_is_hashed_as_it_is_written_unless_another_may_have_replaced_it() {
        let folder = tempfile::tempdir().unwrap();
        let long = vec![7; 2 * CHUNK];
        let packages = [["one", "Both"], ["two", "both"]].map(|names| {
            let mut extractor = Extractor::new(folder.path());
            names.into_iter().for_each(|name| extractor.file(name.into(), false, &*long).unwrap());
            extractor.written
        });
        let expected = ["one", "two"].map(|name| (PathBuf::from(name), Digest::of(&long)));
        assert_eq!(digests(packages.into()), expected.into());
        assert_eq!(std::fs::read(folder.path().join("one")).unwrap(), long);
    }
}
