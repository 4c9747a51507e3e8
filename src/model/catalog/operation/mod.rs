//! An operation: one thing to read from a channel, spelled the same whichever backend serves it.
//!
//! It has three parts: typed [parameters](Parameter), one [action](Action) whose templates they
//! fill, and a [reply](Reply) that says how to read what comes back.

mod action;
mod mistakes;
mod parameter;
mod reply;
mod template;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::action::{Action, Http, Paging, Transcription};
pub(super) use self::mistakes::Mistakes;
pub use self::parameter::{Parameter, ParameterKind};
pub use self::reply::{Cause, Format, Reply};
pub use self::template::{Piece, Slot, Template};
use crate::model::names::ParameterName;

/// The options of reach itself, which `reach call` could not tell from an operation's.
pub const RESERVED_OPTIONS: [&str; 6] = ["env", "file", "global", "help", "json", "profile"];

/// One thing to read from a channel. It has exactly one of `run`, `http` and `transcribe`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Operation {
    /// What it returns, as a sentence.
    pub summary: String,
    /// Its inputs. Required ones are given in this order, the others as `--NAME VALUE`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub parameters: IndexMap<ParameterName, Parameter>,
    /// A command of one of the backend's tools, then its arguments. No shell reads them. Put text
    /// after `--`, in `--option={name}`, or in JSON as `{name:json}`. An argument whose parameter
    /// has no value is left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub run: Vec<Template>,
    /// A GET request, made by reach itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub http: Option<Http>,
    /// Audio to download, cut and send to a speech-to-text service.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcribe: Option<Transcription>,
    /// How to read what comes back. Absent means as text, unchanged.
    #[serde(default, skip_serializing_if = "Reply::is_plain")]
    pub reply: Reply,
    /// The seconds that it may take. Absent means 90 for `run`, 30 for `http` and 3600 for
    /// `transcribe`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 86400))]
    pub timeout: Option<u32>,
}

impl Operation {
    /// What it does, unless it names none or several.
    pub fn action(&self) -> Option<Action<'_>> {
        match (self.run.split_first(), &self.http, &self.transcribe) {
            (Some((command, arguments)), None, None) => {
                Some(Action::Run { command: command.text(), arguments })
            }
            (None, Some(http), None) => Some(Action::Http(http)),
            (None, None, Some(transcription)) => Some(Action::Transcribe(transcription)),
            _ => None,
        }
    }

    pub fn seconds(&self) -> u32 {
        self.timeout.unwrap_or(match self.action() {
            Some(Action::Run { .. }) | None => 90,
            Some(Action::Http(_)) => 30,
            Some(Action::Transcribe(_)) => 3600,
        })
    }

    /// Its arguments as a command line takes them: `QUERY [--limit N]`.
    pub fn usage(&self) -> String {
        let (required, optional): (Vec<_>, Vec<_>) =
            self.parameters.iter().partition(|(_, parameter)| parameter.is_required());
        let required = required.into_iter().map(|(name, _)| name.to_uppercase());
        let optional = optional.into_iter().map(|(name, parameter)| {
            let value = match parameter.kind {
                _ if !parameter.choices.is_empty() => parameter.choices.join("|"),
                ParameterKind::Integer => "N".into(),
                ParameterKind::Text | ParameterKind::Url => name.to_uppercase(),
            };
            format!("[--{name} {value}]")
        });
        required.chain(optional).collect::<Vec<_>>().join(" ")
    }
}
