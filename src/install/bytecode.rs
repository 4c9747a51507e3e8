//! Sparing Python the compiling of modules that are compiled already.
//!
//! Python takes a `.pyc` file only if its header holds the time and the size of its source
//! (PEP 552). The same source has another time in each place, so reach puts that in the header.

use std::fs::OpenOptions;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::sharing::FileIndex;
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::generation::Installed;
use crate::model::layout::Layout;
use crate::state::inventory::is_bytecode;
use crate::system::command::CommandSpec;
use crate::system::{fs, process, runtime};

const COMPILE_DEADLINE: Duration = Duration::from_secs(300);

/// The first 16 bytes of a `.pyc` file: a magic number, flags, and its source's time and size.
type PycHeader = [[u8; 4]; 4];

const BY_TIME: [u8; 4] = [0; 4];

/// Makes the bytecode that came in `new`'s own archives count. conda-forge compiles the whole
/// standard library, but packs the sources with other times.
pub fn adopt_shipped(new: &FileIndex) -> Result<()> {
    for path in new.digests.keys().filter(|path| is_bytecode(path)) {
        let path = new.prefix.join(path);
        let is_file = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
        if let Some(stamp) = source_of(&path).filter(|_| is_file).and_then(|it| stamp(&it)) {
            restamp(&path, stamp).io_context("write", &path)?;
        }
    }
    Ok(())
}

/// Copies into `new` what the probes of `others` have compiled from the same sources. They must
/// be of this run: no hash covers bytecode, so older bytecode could carry damage over.
pub fn borrow(new: &FileIndex, others: &[&FileIndex]) -> Result<()> {
    let is_source = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "py");
    let has_same_source = |other: &&&FileIndex| {
        new.digests.iter().any(|(path, digest)| is_source(path) && other.find(digest).is_some())
    };
    for other in others.iter().filter(has_same_source) {
        for entry in WalkDir::new(&other.prefix).into_iter().flatten() {
            if entry.file_type().is_file()
                && let Some((path, bytes)) = copy_for(new, other, entry.path())
            {
                let folder = path.parent().expect("bytecode lies in `__pycache__`");
                let write =
                    std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, bytes));
                write.io_context("write", &path)?;
            }
        }
    }
    Ok(())
}

/// Compiles every module of those of `tools` that are confined, since they can't save bytecode
/// themselves. It runs none of their code. Without it they would only start slower, so a module
/// that does not compile, or a store that is read-only, is no failure.
pub fn compile_confined<'a>(tools: impl Iterator<Item = &'a Installed>) -> Result<()> {
    let is_confined = |it: &&Installed| it.tool.from == Ecosystem::Pypi && it.tool.access.enforced;
    for Installed { prefix, .. } in tools.filter(is_confined) {
        let layout = Layout::built_for();
        let link = layout.scripts(prefix).join(layout.program_file("python"));
        // The runtime's own, since a package's `python._pth` beside the link would choose its code.
        let mut python = CommandSpec::new(fs::canonicalize(&link).io_context("read", &link)?);
        python.args(["-I", "-S", "-m", "compileall", "-qq", "-j0"]).arg(prefix);
        let compiling = process::capture(&python, Stdio::null(), COMPILE_DEADLINE);
        if let Err(error) = runtime::block_on(compiling).map_err(Diagnostic::stopped)? {
            tracing::debug!("could not compile the modules of {}: {error}", prefix.display());
        }
    }
    Ok(())
}

/// The path and the bytes in `new` of `other`'s file `compiled`, if `new` lacks it and can use it.
fn copy_for(new: &FileIndex, other: &FileIndex, compiled: &Path) -> Option<(PathBuf, Vec<u8>)> {
    let source = source_of(compiled)?;
    let own = new.find(other.digests.get(source.strip_prefix(&other.prefix).ok()?)?)?;
    let path = own.with_file_name("__pycache__").join(compiled.file_name()?);
    if own.file_name() != source.file_name() || path.exists() {
        return None;
    }
    let mut bytes = std::fs::read(compiled).ok()?;
    let [_magic, flags, time, size] = bytes.as_chunks_mut::<4>().0.first_chunk_mut::<4>()?;
    if *flags != BY_TIME || [*time, *size] != stamp(&source)? {
        return None;
    }
    [*time, *size] = stamp(&own)?;
    Some((path, bytes))
}

/// `a/b.py` for `a/__pycache__/b.cpython-313.pyc`.
fn source_of(compiled: &Path) -> Option<PathBuf> {
    let folder = compiled.parent().filter(|folder| folder.ends_with("__pycache__"))?;
    let (module, _tag) = compiled.file_name()?.to_str()?.strip_suffix(".pyc")?.split_once('.')?;
    Some(folder.with_file_name(format!("{module}.py")))
}

/// The time and the size of `source`, as a header holds them.
fn stamp(source: &Path) -> Option<[[u8; 4]; 2]> {
    let metadata = source.metadata().ok()?;
    let time = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    Some([time.as_secs(), metadata.len()].map(|number| (number as u32).to_le_bytes()))
}

/// A source of another size had the prefix written into it, and Python must compile it again.
fn restamp(compiled: &Path, [time, size]: [[u8; 4]; 2]) -> io::Result<()> {
    let mut file = OpenOptions::new().read(true).write(true).open(compiled)?;
    let mut header = PycHeader::default();
    match file.read_exact(header.as_flattened_mut()) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
        other => other?,
    }
    let [magic, flags, old_time, old_size] = header;
    if flags == BY_TIME && old_size == size && old_time != time {
        file.rewind()?;
        file.write_all([magic, flags, time, size].as_flattened())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::digest::Digest;

    const COMPILED: &str = "__pycache__/a.cpython-313.pyc";

    fn bytecode(time: u32, size: u32) -> Vec<u8> {
        [[1; 4], BY_TIME, time.to_le_bytes(), size.to_le_bytes(), *b"code"].concat()
    }

    /// An environment whose `a.py` holds `source` and was written at `time`.
    fn environment(
        prefix: PathBuf,
        source: &str,
        time: u64,
        compiled: Option<Vec<u8>>,
    ) -> FileIndex {
        std::fs::create_dir_all(prefix.join("__pycache__")).unwrap();
        let mut file = std::fs::File::create(prefix.join("a.py")).unwrap();
        file.write_all(source.as_bytes()).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(time)).unwrap();
        let mut digests = vec![("a.py".into(), Digest::of(source))];
        if let Some(bytes) = compiled {
            std::fs::write(prefix.join(COMPILED), &bytes).unwrap();
            digests.push((COMPILED.into(), Digest::of(bytes)));
        }
        FileIndex::new(prefix, digests.into_iter().collect())
    }

    #[test]
    fn shipped_bytecode_takes_its_sources_time_unless_the_source_was_rewritten() {
        for (source, expected) in [("pass", bytecode(9, 4)), ("longer", bytecode(8, 4))] {
            let folder = tempfile::tempdir().unwrap();
            let new = environment(folder.path().into(), source, 9, Some(bytecode(8, 4)));
            adopt_shipped(&new).unwrap();
            assert_eq!(std::fs::read(new.prefix.join(COMPILED)).unwrap(), expected);
        }
    }

    #[test]
    fn only_fresh_bytecode_of_the_same_source_is_borrowed() {
        for (source, compiled_at, expected) in
            [("pass", 5, Some(bytecode(9, 4))), ("exit", 5, None), ("pass", 4, None)]
        {
            let folder = tempfile::tempdir().unwrap();
            let compiled = Some(bytecode(compiled_at, 4));
            let other = environment(folder.path().join("other"), source, 5, compiled);
            let new = environment(folder.path().join("new"), "pass", 9, None);
            borrow(&new, &[&other]).unwrap();
            assert_eq!(std::fs::read(new.prefix.join(COMPILED)).ok(), expected);
        }
    }
}
