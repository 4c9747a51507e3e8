//! A pack's YAML files, as text that is the same in every checkout.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::Serialize;

use crate::model::change::ChangeKind;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::digest::Digest;
use crate::model::wording::quoted;
use crate::model::{codes, text};

/// The most files and folders of any kind that a pack's folder may hold.
pub const ENTRY_LIMIT: usize = 10_000;
pub const FILE_SIZE_LIMIT: u64 = 1 << 20;
const FILE_LIMIT: usize = 500;
const SIZE_LIMIT: u64 = 4 << 20;
/// After this, a file's difference is still right but no longer the shortest.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// Each file's text, by its path in the pack. A path is only ever shown, never opened.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PackContent(BTreeMap<String, String>);

#[derive(Debug, Serialize)]
pub struct FileChange {
    pub file: String,
    pub action: ChangeKind,
    /// In the unified format.
    pub diff: String,
}

impl PackContent {
    /// More than [`Self::to_bytes`] ever gives: JSON takes up to six bytes for one.
    pub const BYTES_LIMIT: u64 = 8 * SIZE_LIMIT;

    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (&**name, &**text))
    }

    /// What is hashed, cached and bundled: one JSON object, in order of path and with no spaces.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&self.0).expect("a map of strings is plain data")
    }

    /// The content that `bytes` hold, if it is the one with `digest`.
    pub fn from_bytes(bytes: &[u8], digest: &Digest) -> Option<Self> {
        let files: BTreeMap<String, String> = serde_json::from_slice(bytes).ok()?;
        // Whoever wrote the bytes may have written the lock too, so the limits hold here as well.
        let mut builder = ContentBuilder::default();
        for (name, text) in &files {
            builder.reserve(name, text.len() as u64).ok()?;
            builder.add(name, text.as_bytes()).ok()?;
        }
        builder.finish().ok().filter(|content| content.digest() == *digest)
    }

    pub fn digest(&self) -> Digest {
        Digest::of(self.to_bytes())
    }

    pub fn changes_since(&self, before: &Self) -> Vec<FileChange> {
        let names: BTreeSet<_> = before.0.keys().chain(self.0.keys()).collect();
        let change = |name: &String| {
            let (action, old, new) = match (before.0.get(name), self.0.get(name)) {
                (None, Some(new)) => (ChangeKind::Add, "", &**new),
                (Some(old), None) => (ChangeKind::Remove, &**old, ""),
                (Some(old), Some(new)) if old != new => (ChangeKind::Change, &**old, &**new),
                _ => return None,
            };
            let lines = similar::TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
            let diff = lines.unified_diff().context_radius(2).to_string();
            Some(FileChange { file: name.clone(), action, diff })
        };
        names.into_iter().filter_map(change).collect()
    }
}

/// Gathers a pack's files, within the limits.
#[derive(Debug, Default)]
pub struct ContentBuilder {
    content: PackContent,
    files: usize,
    bytes: u64,
}

impl ContentBuilder {
    /// Counts a file before it is read.
    pub fn reserve(&mut self, name: &str, size: u64) -> Result<()> {
        if name.contains(text::is_invisible) {
            let message =
                format!("the pack's file {} has an invisible character in its name", quoted(name));
            return Err(Diagnostic::new(&codes::PACK_INVALID, message, "rename it").into());
        }
        self.files += 1;
        self.bytes = self.bytes.saturating_add(size);
        if size > FILE_SIZE_LIMIT {
            Err(Self::too_large(&format!("a file over 1 MiB: {}", quoted(name))))
        } else if self.files > FILE_LIMIT {
            Err(Self::too_large(&format!("more than {FILE_LIMIT} YAML files")))
        } else if self.bytes > SIZE_LIMIT {
            Err(Self::too_large(&format!("more than {} MiB of YAML", SIZE_LIMIT >> 20)))
        } else {
            Ok(())
        }
    }

    /// A byte-order mark and the kind of line ending are no part of the content.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let Some(text) = text::decode(bytes) else {
            let message = format!("the pack's file {} is not UTF-8 text", quoted(name));
            let help = "save it with the encoding UTF-8";
            return Err(Diagnostic::new(&codes::PACK_INVALID, message, help).into());
        };
        let lines = text.trim_start_matches('\u{feff}').split('\n');
        let lines = Vec::from_iter(lines.map(|line| line.trim_end_matches('\r')));
        self.content.0.insert(name.to_owned(), lines.join("\n"));
        Ok(())
    }

    pub fn finish(self) -> Result<PackContent> {
        if self.content.0.is_empty() {
            let message = "the pack has no `.yaml` or `.yml` file";
            return Err(Diagnostic::new(&codes::PACK_INVALID, message, NAME_THE_FOLDER).into());
        }
        Ok(self.content)
    }

    pub fn too_large(what: &str) -> Failure {
        Diagnostic::new(&codes::PACK_TOO_LARGE, format!("the pack has {what}"), NAME_THE_FOLDER)
            .into()
    }
}

const NAME_THE_FOLDER: &str =
    "have `path` name a folder that holds the pack's files and little else";

/// Whether a path in a pack is, or lies in, something like `.git` or `.github`. Those are not read.
pub fn is_hidden(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.'))
}

pub fn is_yaml(name: &str) -> bool {
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    matches!(ending.as_deref(), Some("yaml" | "yml"))
}

/// Following a link could leave the pack, and passing over it could lose a channel.
pub fn link_refused(name: &str, kind: &str) -> Failure {
    let message = format!("the pack's {} is a {kind}, which reach does not follow", quoted(name));
    let help = format!("put the files themselves there, or {NAME_THE_FOLDER}");
    Diagnostic::new(&codes::PACK_LINK, message, help).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn content(bytes: &[u8]) -> PackContent {
        let mut builder = ContentBuilder::default();
        builder.add("a.yaml", bytes).unwrap();
        builder.finish().unwrap()
    }

    #[test]
    fn the_digest_is_of_one_fixed_form() {
        let expected = Digest::of(r#"{"a.yaml":"a\n"}"#);
        for bytes in [&b"a\n"[..], b"a\r\n", b"\xef\xbb\xbfa\r\n", b"\xff\xfea\0\r\0\n\0"] {
            assert_eq!(content(bytes).digest(), expected, "{bytes:?}");
        }
    }

    #[test]
    fn bytes_are_taken_only_for_their_own_digest() {
        let (one, other) = (content(b"a\n"), content(b"b\n"));
        assert_eq!(PackContent::from_bytes(&other.to_bytes(), &one.digest()), None);
        assert_eq!(PackContent::from_bytes(&one.to_bytes(), &one.digest()), Some(one));
    }
}
