//! A pack's files, each checked for its shape, as one list of definitions.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result, SourceFile};
use crate::model::manifest::document::YamlDocument;
use crate::model::manifest::mistakes::FileMistakes;
use crate::model::manifest::parse::MISTAKE_LIMIT;
use crate::model::manifest::written::PackFile;
use crate::model::manifest::{keys, shape};
use crate::model::pack::ContentBuilder;
use crate::model::pointer::child;
use crate::model::wording::quoted;

const SECTIONS: [&str; 3] = ["channels", "tools", "secrets"];
/// What a pack may come to with its aliases written out. Each file alone may come to half of it.
const EXPANDED_LIMIT: usize = 16 << 20;
const FORM: &str = "a pack's file has `channels`, and may have `tools` and `secrets`";

/// One entry of `channels`, `tools` or `secrets`.
pub struct Definition {
    pub file: SourceFile,
    pub value: Value,
}

/// By section, then by name.
pub struct Definitions(IndexMap<&'static str, IndexMap<String, Definition>>);

impl Definitions {
    /// `files` are each one's name, as a person knows it, and its text.
    pub fn read<'a>(files: impl Iterator<Item = (String, &'a str)>) -> Result<Self> {
        let mut all = Self(SECTIONS.map(|section| (section, IndexMap::new())).into());
        let (mut diagnostics, mut expanded) = (Vec::new(), 0);
        for (name, text) in files {
            let added = match YamlDocument::read(&name, text.as_bytes()) {
                Ok(document) => {
                    expanded += document.value.to_string().len();
                    if expanded > EXPANDED_LIMIT {
                        return Err(ContentBuilder::too_large(
                            "more than 16 MiB after its aliases",
                        ));
                    }
                    all.add(&document)
                }
                Err(_) if !SECTIONS.iter().any(|it| text.contains(it)) => Err(foreign_file(&name)),
                Err(failure) => Err(failure),
            };
            diagnostics.extend(added.err().into_iter().flat_map(|failure| failure.diagnostics));
        }
        diagnostics.truncate(MISTAKE_LIMIT);
        Failure::unless_empty(diagnostics)?;
        all.refuse_redefined().map(|()| all)
    }

    /// A tool or a secret may stand in a section of its own or in a channel, but not in both.
    fn refuse_redefined(&self) -> Result<()> {
        for (channel, Definition { file, value }) in self.of("channels") {
            for section in ["tools", "secrets"] {
                let mut own = value[section].as_object().into_iter().flat_map(|map| map.keys());
                if let Some((name, first)) = own.find_map(|it| self.of(section).get_key_value(it)) {
                    let document = YamlDocument::read(&file.name, file.text.as_bytes())?;
                    let span =
                        document.place(&format!("/channels/{channel}/{section}/{name}")).key();
                    return Err(twice(section, name, first)
                        .in_source(file)
                        .label(span, "again here")
                        .into());
                }
            }
        }
        Ok(())
    }

    pub fn of(&self, section: &str) -> &IndexMap<String, Definition> {
        &self.0[section]
    }

    fn add(&mut self, document: &YamlDocument) -> Result<()> {
        let YamlDocument { source, value, .. } = document;
        if value.is_null() {
            return Ok(());
        }
        let keys = Vec::from_iter(value.as_object().into_iter().flat_map(|map| map.keys()));
        if !keys.iter().any(|key| keys::meant(key, &SECTIONS).is_some()) {
            return Err(foreign_file(&source.name));
        }
        let mut mistakes = FileMistakes::new(document);
        for key in keys.into_iter().filter(|key| !SECTIONS.contains(&key.as_str())) {
            let meant = keys::meant(key, &SECTIONS);
            let help = meant.map_or(FORM.to_owned(), |meant| format!("did you mean `{meant}`?"));
            let message = format!("{} is not a key of a pack's file", quoted(key));
            let diagnostic = Diagnostic::new(&codes::MANIFEST_UNKNOWN_KEY, message, help);
            mistakes.on_key(&child("", key), "unknown key", diagnostic);
        }
        shape::check_pack_file(&mut mistakes);
        for (&section, known) in &mut self.0 {
            for (name, value) in value[section].as_object().into_iter().flatten() {
                let definition = Definition { file: source.clone(), value: value.clone() };
                if let Some(first) = known.insert(name.clone(), definition) {
                    let diagnostic = twice(section, name, &first);
                    mistakes.on_key(&child(&child("", section), name), "again here", diagnostic);
                }
            }
        }
        mistakes.finish()?;
        PackFile::deserialize(value).map(drop).map_err(|_| {
            let message = format!("{} has a value that reach can't use", source.name);
            let help =
                "check that each of its numbers is written without a point, and is not too large";
            Diagnostic::new(&codes::MANIFEST_INVALID, message, help).in_source(source).into()
        })
    }
}

/// `path` can lead to any of the user's folders, so none of the text is shown.
fn foreign_file(name: &str) -> Failure {
    let help = format!("{FORM}; have `path` name a folder with no other YAML in it");
    let diagnostic =
        Diagnostic::new(&codes::PACK_INVALID, format!("{name} is not a pack's file"), help);
    diagnostic.in_source(&SourceFile::new(name, "")).into()
}

fn twice(section: &str, name: &str, first: &Definition) -> Diagnostic {
    let message = format!("{} is in the `{section}` of {} too", quoted(name), first.file.name);
    Diagnostic::new(&codes::MANIFEST_DUPLICATE, message, "delete or rename one of them")
}
