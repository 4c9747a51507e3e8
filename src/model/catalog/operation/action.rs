//! What an operation does: run a tool, make a request, take several steps, or transcribe audio.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::http::Http;
use super::pattern::Pattern;
use super::placeholder::{ActionTemplate, Alternatives};
use super::step::OperationStep;
use crate::model::names::{CommandName, SecretName};

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Run {
        command: String,
        arguments: Vec<ActionTemplate>,
    },
    Http(Box<Http>),
    Steps(Vec<OperationStep>),
    Transcribe(Box<Transcription>),
    /// None was written, or several. The manifest is refused for it, together with its other
    /// mistakes, so this is never applied.
    Unclear,
}

/// Audio to download, cut and send to a service that speaks OpenAI's transcription API.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Transcription {
    /// The address of the audio, or of a page if `link` is given. Written like `http.url`.
    pub url: ActionTemplate,
    /// A regular expression for the audio's address in that page. The first match is taken, or its
    /// group `url`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<Pattern>,
    /// What gets the audio where `url` leads to a page and there is no `link`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub downloader: Option<PageDownloader>,
    /// A regular expression for the words, in that page or on the downloader's stderr, which say that
    /// only a preview is to be had. The call then fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preview: Option<Pattern>,
    /// The command, of one of the backend's tools, that is ffmpeg.
    pub ffmpeg: CommandName,
    /// The address that each part is posted to.
    pub endpoint: String,
    /// The secret to send there as a bearer token.
    pub secret: SecretName,
    /// The other fields of the form, such as `model`. One whose parameter has no value is left out.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub form: IndexMap<String, Alternatives>,
    /// The form's `prompt` for Chinese speech, which some models punctuate only if the prompt is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chinese_prompt: Option<String>,
}

/// Two runs of a command that another channel may have applied, written like `run`. They share a
/// folder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageDownloader {
    /// Prints each address that `download` will ask for, on a line of its own.
    pub find: Vec<ActionTemplate>,
    /// Writes the audio to the file `download`.
    pub download: Vec<ActionTemplate>,
    /// The next step where the command is not applied.
    pub otherwise: String,
}
