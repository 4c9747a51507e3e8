//! Pointers as folders. `unix.rs` says what each function is for.
//!
//! ```text
//! current\target        generations\7
//! current\bin\gh.exe    a hard link to generations\7\bin\gh.exe
//! current\replaced\     programs that were running when others took their names
//! ```

use std::io;
use std::path::{Path, PathBuf};

use crate::system::fs::{self, Mode};

const TARGET: &str = "target";

pub fn create(pointer: &Path, target: &Path) -> io::Result<()> {
    let not_text = || io::Error::new(io::ErrorKind::InvalidInput, "the path is not valid Unicode");
    let text = target.to_str().ok_or_else(not_text)?;
    std::fs::create_dir_all(pointer)?;
    fs::write_atomic(&pointer.join(TARGET), text.as_bytes(), Mode::Keep)
}

pub fn read(pointer: &Path) -> io::Result<PathBuf> {
    std::fs::read_to_string(pointer.join(TARGET)).map(PathBuf::from)
}

pub fn follow(pointer: &Path) -> PathBuf {
    read(pointer).map_or_else(|_| pointer.to_owned(), |target| resolve(pointer, &target))
}

/// The new programs come before the switch and the old ones go after it, so that a kill leaves all
/// of the target's in place. They must ask the pointer what to run, as launchers do.
pub fn switch(pointer: &Path, target: &Path, programs: &str) -> io::Result<()> {
    let (from, to) = (resolve(pointer, target).join(programs), pointer.join(programs));
    let replaced = pointer.join("replaced");
    std::fs::create_dir_all(&to)?;
    std::fs::create_dir_all(&replaced)?;
    let name = |path: &Path| path.file_name().expect("it is in a folder").to_owned();
    for program in fs::list(&from)? {
        put(&program, &to.join(name(&program)), &replaced)?;
    }
    create(pointer, target)?;
    for program in fs::list(&to)?.iter().filter(|program| !from.join(name(program)).exists()) {
        set_aside(program, &replaced)?;
    }
    for program in fs::list(&replaced)? {
        // One that still runs goes at a later switch.
        let _ = std::fs::remove_file(program);
    }
    Ok(())
}

pub fn remove(pointer: &Path) -> io::Result<()> {
    fs::remove_all(&pointer.join(TARGET))?;
    fs::remove_all(pointer)
}

fn resolve(pointer: &Path, target: &Path) -> PathBuf {
    pointer.parent().expect("a pointer is in a folder").join(target)
}

/// Makes `place` another name of `program`.
fn put(program: &Path, place: &Path, replaced: &Path) -> io::Result<()> {
    let id = |path: &Path| fs::file_id(path, &path.metadata()?);
    if id(place).ok() == Some(id(program)?) {
        return Ok(());
    }
    let temporary = unused_name(replaced)?;
    fs::link_file(program, &temporary)?;
    fs::sync(&temporary)?;
    std::fs::rename(&temporary, place).or_else(|_| {
        fs::absent_ok(set_aside(place, replaced))?;
        fs::rename(&temporary, place)
    })
}

/// A program that runs can't be deleted or replaced, but it can be moved.
fn set_aside(program: &Path, replaced: &Path) -> io::Result<()> {
    fs::rename(program, &unused_name(replaced)?)
}

fn unused_name(folder: &Path) -> io::Result<PathBuf> {
    let highest = fs::list_numbered(folder)?.first().copied();
    Ok(folder.join(highest.map_or(1, |highest| highest.saturating_add(1)).to_string()))
}
