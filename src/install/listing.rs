//! An installed tool's size and licence, as the disk has them.

use super::{download, source};
use crate::model::diagnostic::Result;
use crate::model::generation::Installed;
use crate::state::dirs::Dirs;
use crate::state::store;

pub struct ToolFacts {
    /// The length of all its environment's files. Its runtime is a tool of its own.
    pub bytes: u64,
    /// What its own package declares.
    pub license: Option<String>,
}

/// `None` if its environment is missing or damaged.
pub fn facts(dirs: &Dirs, installed: &Installed) -> Result<Option<ToolFacts>> {
    let Installed { tool, prefix, .. } = installed;
    if store::at(prefix)?.ready().is_none() {
        return Ok(None);
    }
    let files = walkdir::WalkDir::new(prefix).into_iter().flatten();
    let files = files.filter(|entry| entry.file_type().is_file());
    let bytes = files.filter_map(|entry| entry.metadata().ok()).map(|it| it.len()).sum();
    let cache = download::archives(dirs);
    let archives = Vec::from_iter(store::archives_of(prefix)?.iter().map(|hash| cache.join(hash)));
    Ok(Some(ToolFacts { bytes, license: source::license(tool, prefix, &archives) }))
}
