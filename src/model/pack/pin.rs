//! What a lock records of a pack.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::content::PackContent;
use super::source::GitSource;
use crate::model::digest::Digest;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackPin {
    /// Of the pack's content.
    pub sha256: Digest,
    /// A pack from a folder has none.
    #[serde(default)]
    pub git: Option<GitPin>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GitPin {
    pub commit: Commit,
    /// Of the address, ref and folder that led to the commit. The lock holds no address, so it
    /// can't send reach anywhere that the manifest does not.
    pub source: Digest,
}

/// A pack's content, with what a lock says of it.
#[derive(Debug, Clone)]
pub struct PinnedContent {
    pub pin: PackPin,
    pub content: PackContent,
}

impl PinnedContent {
    pub fn new(content: PackContent, git: Option<GitPin>) -> Self {
        Self { pin: PackPin { sha256: content.digest(), git }, content }
    }
}

impl PackPin {
    /// Whether it was made for `source`, as the manifest has it today.
    pub fn is_for(&self, source: &GitSource) -> bool {
        self.git.as_ref().is_some_and(|git| git.source == source.digest())
    }

    /// The commit, or for a folder the content's digest.
    pub fn revision(&self) -> String {
        self.git.as_ref().map_or_else(|| self.sha256.to_string(), |git| git.commit.to_string())
    }

    /// As much of that as a person compares.
    pub fn short_revision(&self) -> String {
        self.revision()[..12].to_owned()
    }
}

/// A commit's whole id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Commit(String);

impl TryFrom<String> for Commit {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_hex = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        let is_id = is_hex && [40, 64].contains(&text.len());
        if is_id { Ok(Self(text)) } else { Err("a commit has 40 or 64 hex digits") }
    }
}

impl fmt::Display for Commit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
