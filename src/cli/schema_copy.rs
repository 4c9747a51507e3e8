//! The copy of the schema that lies beside a manifest, for editors.

use serde_json::Value;

use super::output;
use crate::model::manifest::{Manifest, schema};
use crate::state::project::Project;
use crate::system::fs;

/// Far more than any copy of the schema has.
const SIZE_LIMIT: u64 = 4 << 20;

/// Says on stderr when that copy is stale, and how to refresh it.
pub fn note_if_stale(project: &Project, manifest: &Manifest) {
    let is_named = || manifest.source.text.contains(&schema::modeline());
    let state =
        match fs::absent_ok(fs::read_up_to(&project.root.join(schema::FILE_NAME), SIZE_LIMIT)) {
            Ok(Some(copy)) if is_current(&copy) => return,
            Ok(None) if !is_named() => return,
            Ok(None) => "is missing, so editors can't complete the manifest; write it",
            Ok(Some(_)) | Err(_) => "is stale, so editors may disagree with reach; refresh it",
        };
    let shown = project.shown.with_file_name(schema::FILE_NAME);
    let shown = shown.to_string_lossy();
    output::note(format_args!(
        "note: {shown} {state} with `reach schema > {}`",
        output::shell_word(&shown)
    ));
}

/// A formatter or a checkout with other line ends changes the bytes and not the schema.
pub fn is_current(copy: &[u8]) -> bool {
    let copy = copy.strip_prefix("\u{feff}".as_bytes()).unwrap_or(copy);
    serde_json::from_slice::<Value>(copy).is_ok_and(|copy| copy == *schema::manifest())
}
