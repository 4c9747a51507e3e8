//! Packs: folders of YAML in the catalog's form, which several manifests can share.
//!
//! This is where a pack comes from, what it holds and how a lock pins it. `manifest::packs` reads
//! its channels.

mod content;
mod pin;
mod source;

pub use self::content::{ContentBuilder, ENTRY_LIMIT, FILE_SIZE_LIMIT, FileChange, PackContent};
pub use self::content::{is_hidden, is_yaml, link_refused};
pub use self::pin::{Commit, GitPin, PackPin, PinnedContent};
pub use self::source::{GitAddress, GitFolder, GitRef, GitSource, PackSource, has_credentials};
