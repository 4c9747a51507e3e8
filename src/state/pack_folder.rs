//! Reading a pack from a folder on disk.

use std::io;
use std::path::Path;

use walkdir::WalkDir;

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::generation::PackInput;
use crate::model::pack::{self, ContentBuilder, ENTRY_LIMIT, FILE_SIZE_LIMIT, PackContent};
use crate::model::wording::quoted;
use crate::system::fs;

/// The pack that a manifest in `root` names with `path: folder`.
pub fn read(root: &Path, folder: &str) -> Result<PackContent> {
    let top = root.join(folder);
    if !top.is_dir() {
        let message = format!("there is no folder {}", quoted(folder));
        let help = "write the path of the pack's folder, from the manifest's own";
        return Err(Diagnostic::new(&codes::PACK_NOT_FOUND, message, help).into());
    }
    let walk = WalkDir::new(&top).min_depth(1).into_iter();
    let visible = walk.filter_entry(|it| !pack::is_hidden(&it.file_name().to_string_lossy()));
    let mut builder = ContentBuilder::default();
    for (count, entry) in visible.enumerate() {
        if count == ENTRY_LIMIT {
            return Err(ContentBuilder::too_large(&format!("more than {ENTRY_LIMIT} entries")));
        }
        let entry = entry.map_err(io::Error::from).io_context("list", &top)?;
        let path = entry.path();
        let inside = path.strip_prefix(&top).expect("the walk stays under its top");
        let name = Vec::from_iter(inside.iter().map(|part| part.to_string_lossy())).join("/");
        if entry.path_is_symlink() {
            return Err(pack::link_refused(&name, "symbolic link"));
        }
        if !entry.file_type().is_dir() && pack::is_yaml(&name) {
            let bytes = fs::read_up_to(path, FILE_SIZE_LIMIT).io_context("read", path)?;
            builder.reserve(&name, bytes.len() as u64)?;
            builder.add(&name, &bytes)?;
        }
    }
    builder.finish()
}

/// Whether each of these that comes from a folder still has the content that it had.
pub fn are_unchanged(root: &Path, packs: &[PackInput]) -> bool {
    packs.iter().all(|PackInput { sha256, folder }| {
        folder.as_ref().is_none_or(|it| read(root, it).is_ok_and(|now| now.digest() == *sha256))
    })
}
