//! The `packs` key alone. It is read before the rest, which can't be checked without the packs.

use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::model::catalog::Catalog;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::manifest::document::YamlDocument;
use crate::model::manifest::mistakes::FileMistakes;
use crate::model::manifest::written::WrittenPack;
use crate::model::manifest::{lookup, rules, shape};
use crate::model::names::{ChannelName, PackName};
use crate::model::pack::{GitAddress, GitFolder, GitRef, GitSource, PackSource, has_credentials};
use crate::model::pointer::child;
use crate::model::text::is_invisible;

const POINTER: &str = "/packs";
const PACK_LIMIT: usize = 32;

/// The packs of a manifest whose `packs` key is sound.
pub struct DeclaredPacks<'a> {
    pub(super) document: &'a YamlDocument,
    pub(super) packs: IndexMap<PackName, DeclaredPack>,
}

pub struct DeclaredPack {
    pub source: PackSource,
    pub replaces: Vec<ChannelName>,
    pub except: Vec<ChannelName>,
}

impl<'a> DeclaredPacks<'a> {
    pub fn of(document: &'a YamlDocument) -> Result<Self> {
        rules::requires::admit(document)?;
        let mut packs = IndexMap::new();
        let Some(value) = document.value.get("packs").filter(|value| !value.is_null()) else {
            return Ok(Self { document, packs });
        };
        let mut mistakes = FileMistakes::new(document);
        refuse_credentials(&mut mistakes, POINTER, value);
        match IndexMap::<PackName, WrittenPack>::deserialize(value) {
            Ok(written) if written.len() > PACK_LIMIT => {
                let message = format!("a manifest may have up to {PACK_LIMIT} packs");
                let diagnostic = Diagnostic::new(&codes::PACK_TOO_LARGE, message, "join some");
                mistakes.on_key(POINTER, "too many", diagnostic);
            }
            Ok(written) => {
                for (name, pack) in written {
                    let pointer = child(POINTER, &name);
                    packs.extend(
                        DeclaredPack::check(&mut mistakes, &pointer, pack).map(|it| (name, it)),
                    );
                }
            }
            Err(_) => shape::check(&mut mistakes),
        }
        mistakes.finish()?;
        Ok(Self { document, packs })
    }

    pub fn sources(&self) -> impl Iterator<Item = (&PackName, &PackSource)> {
        self.packs.iter().map(|(name, pack)| (name, &pack.source))
    }

    /// Puts what has no file of its own on the line that declares the pack.
    pub fn place(&self, name: &PackName, failure: Failure) -> Failure {
        let span = self.document.place(&child(POINTER, name)).key();
        let placed = failure.diagnostics.into_iter().map(|it| match it.source {
            Some(_) => it,
            None => it.in_source(&self.document.source).label(span.clone(), "this pack"),
        });
        Failure { diagnostics: placed.collect() }
    }

    /// How a person finds a pack's `file`: by its path, or for Git as `PACK:PATH`.
    pub(super) fn shown(&self, name: &PackName, file: &str) -> String {
        match &self.packs[name].source {
            PackSource::Folder(folder) => {
                let beside = Path::new(&*self.document.source.name).with_file_name("");
                beside.join(folder).join(file).to_string_lossy().into_owned()
            }
            PackSource::Git(source) => match source.folder.as_str() {
                "" => format!("{name}:{file}"),
                folder => format!("{name}:{folder}/{file}"),
            },
        }
    }
}

impl DeclaredPack {
    fn check(mistakes: &mut FileMistakes<'_>, pointer: &str, written: WrittenPack) -> Option<Self> {
        for (index, name) in written.replaces.iter().enumerate() {
            let at = child(&child(pointer, "replaces"), index);
            if !Catalog::builtin().channels.contains_key(name) {
                let unknown = lookup::unknown_channel(Catalog::builtin(), name);
                let message = format!("the catalog has no channel `{name}` to replace");
                let diagnostic = Diagnostic::new(&codes::PACK_CHANNEL, message, unknown.help);
                mistakes.on_value(&at, "not the catalog's", diagnostic);
            } else if written.except.contains(name) {
                let message = format!("`{name}` is in both `replaces` and `except`");
                let diagnostic = Diagnostic::new(&codes::PACK_CHANNEL, message, "keep one of them");
                mistakes.on_value(&at, "also left out", diagnostic);
            }
        }
        let source = source(mistakes, pointer, &written)?;
        Some(Self { source, replaces: written.replaces, except: written.except })
    }
}

fn source(
    mistakes: &mut FileMistakes<'_>,
    pointer: &str,
    written: &WrittenPack,
) -> Option<PackSource> {
    let mut refuse = |key: &str, why: &str, help: &str| {
        let diagnostic = Diagnostic::new(
            &codes::PACK_SOURCE,
            format!("reach can't use this `{key}`: {why}"),
            help,
        );
        mistakes.on_value(&child(pointer, key), "here", diagnostic);
    };
    match (&written.git, &written.reference, &written.path) {
        (Some(address), reference, folder) => {
            let help = "write an `https`, `ssh` or `file` URL, `user@host:path`, or a local path";
            let address = GitAddress::parse(address).map_err(|why| refuse("git", why, help));
            let help = "write a name such as `main` or `v3`, or a commit's whole id";
            let reference = GitRef::parse(reference.as_deref().unwrap_or("HEAD"))
                .map_err(|why| refuse("ref", why, help));
            let help = "write the path of the pack's folder, from the top of the repository";
            let folder = GitFolder::parse(folder.as_deref().unwrap_or("."))
                .map_err(|why| refuse("path", why, help));
            let (address, reference, folder) = (address.ok()?, reference.ok()?, folder.ok()?);
            return Some(PackSource::Git(GitSource { address, reference, folder }));
        }
        (None, Some(_), _) => refuse("ref", "the pack has no `git`", "add `git`, or delete `ref`"),
        (None, None, Some(folder))
            if folder.is_empty() || folder.contains("://") || folder.contains(is_invisible) =>
        {
            refuse(
                "path",
                "it is not a folder's",
                "write a folder here, or a repository's address under `git`",
            );
        }
        // One manifest serves every system.
        (None, None, Some(folder)) => return Some(PackSource::Folder(folder.replace('\\', "/"))),
        (None, None, None) => {
            let help = "write `{git: ADDRESS}` for a repository, or `{path: FOLDER}`";
            let diagnostic =
                Diagnostic::new(&codes::PACK_SOURCE, "the pack has neither `git` nor `path`", help);
            mistakes.on_key(pointer, "this pack", diagnostic);
        }
    }
    None
}

/// Under any key, since a misspelt one is shown too.
fn refuse_credentials(mistakes: &mut FileMistakes<'_>, pointer: &str, value: &Value) {
    match value {
        Value::String(text) if has_credentials(text) => {
            let message = "a pack's address can't hold a password, a token or a web user's name";
            let help = "write the address alone, and leave the login to git's credential helper \
                        or an SSH key. Replace the secret if this file was ever shared";
            mistakes.hide(pointer);
            let diagnostic = Diagnostic::new(&codes::PACK_CREDENTIALS, message, help);
            mistakes.on_value(pointer, "everyone with the repository can read this", diagnostic);
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                refuse_credentials(mistakes, &child(pointer, index), item);
            }
        }
        Value::Object(map) => {
            for (key, item) in map {
                refuse_credentials(mistakes, &child(pointer, key), item);
            }
        }
        _ => {}
    }
}
