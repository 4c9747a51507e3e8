//! An operation: one thing to read from a channel, spelled the same whichever backend serves it.
//!
//! It has three parts: typed [parameters](Parameter), one [action](Action) whose templates they
//! fill, and a [reply](Reply) that says how to read what comes back.

mod action;
mod cause;
mod field;
mod http;
mod parameter;
mod path;
mod pattern;
mod placeholder;
mod renderer;
mod reply;
mod selector;
mod step;
mod track;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::action::{Action, PageDownloader, Transcription};
pub use self::cause::Cause;
pub use self::field::{Conditions, Extract, FieldRules, FieldText, ReplyField, ReplyFields};
pub use self::http::{Http, HttpMethod, Paging};
pub use self::parameter::{LONGEST_VALUE, Parameter, ParameterKind};
pub use self::path::{FieldFilter, JsonPath, NAMED};
pub use self::pattern::{Anchor, Pattern};
pub use self::placeholder::{ActionTemplate, Alternatives, Input};
pub use self::renderer::Renderer;
pub use self::reply::{Reply, ReplyFormat};
pub use self::selector::Selector;
pub use self::step::{OperationStep, STEP_LIMIT};
pub use self::track::{TRACK, TrackListing};
use crate::model::names::ParameterName;

/// The options of reach itself, which `reach call` could not tell from an operation's.
pub const RESERVED_OPTIONS: [&str; 6] = ["env", "file", "global", "help", "json", "profile"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "WrittenOperation", into = "WrittenOperation")]
pub struct Operation {
    pub summary: String,
    pub parameters: IndexMap<ParameterName, Parameter>,
    pub action: Action,
    pub reply: Reply,
    timeout: Option<u32>,
}

/// One thing to read from a channel. It has exactly one of `run`, `http`, `steps` and `transcribe`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(inline)]
struct WrittenOperation {
    /// What it returns, as a sentence.
    summary: String,
    /// Its inputs. Required ones are given in this order, the others as `--NAME VALUE`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    parameters: IndexMap<ParameterName, Parameter>,
    /// A command of one of the backend's tools, then its arguments. No shell reads them. Put text
    /// after `--`, in `--option={name}`, or in JSON as `{name:json}`. An argument whose parameter
    /// has no value is left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    run: Vec<ActionTemplate>,
    /// A request, made by reach itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    http: Option<Box<Http>>,
    /// Up to 8 requests or runs, each of which can use what the earlier ones gave. `reply` reads the
    /// last answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<OperationStep>,
    /// Audio to download, cut and send to a speech-to-text service.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    transcribe: Option<Box<Transcription>>,
    /// How to read what comes back. Absent means as text, unchanged.
    #[serde(default, skip_serializing_if = "Reply::is_plain")]
    reply: Reply,
    /// The seconds that it may take. Absent means 30 for `http`, 90 for `run` and `steps`, and 3600
    /// for `transcribe`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 86400))]
    timeout: Option<u32>,
}

impl From<WrittenOperation> for Operation {
    fn from(written: WrittenOperation) -> Self {
        let WrittenOperation { summary, parameters, run, http, steps, transcribe, reply, timeout } =
            written;
        let mut run = run.into_iter();
        let action = match (run.next(), http, steps.is_empty(), transcribe) {
            (Some(command), None, true, None) => {
                Action::Run { command: command.text().into(), arguments: run.collect() }
            }
            (None, Some(http), true, None) => Action::Http(http),
            (None, None, false, None) => Action::Steps(steps),
            (None, None, true, Some(transcription)) => Action::Transcribe(transcription),
            _ => Action::Unclear,
        };
        Self { summary, parameters, action, reply, timeout }
    }
}

impl From<Operation> for WrittenOperation {
    fn from(Operation { summary, parameters, action, reply, timeout }: Operation) -> Self {
        let (mut run, mut http, mut steps, mut transcribe) = (Vec::new(), None, Vec::new(), None);
        match action {
            Action::Run { command, arguments } => {
                run.push(ActionTemplate::parse(command));
                run.extend(arguments);
            }
            Action::Http(request) => http = Some(request),
            Action::Steps(all) => steps = all,
            Action::Transcribe(transcription) => transcribe = Some(transcription),
            Action::Unclear => {}
        }
        Self { summary, parameters, run, http, steps, transcribe, reply, timeout }
    }
}

impl Operation {
    pub fn seconds(&self) -> u32 {
        self.timeout.unwrap_or(match self.action {
            Action::Run { .. } | Action::Steps(_) | Action::Unclear => 90,
            Action::Http(_) => 30,
            Action::Transcribe(_) => 3600,
        })
    }

    /// The first command that it runs, if it runs a tool.
    pub fn command(&self) -> Option<&str> {
        match &self.action {
            Action::Run { command, .. } => Some(command),
            Action::Steps(steps) => steps.iter().find_map(|step| Some(step.run.first()?.text())),
            _ => None,
        }
    }

    /// The parameter that may be a file's path on the command line: the audio to transcribe.
    pub fn file_parameter(&self) -> Option<&str> {
        let Action::Transcribe(transcription) = &self.action else { return None };
        let input =
            transcription.url.only_placeholder().filter(|_| transcription.link.is_none())?;
        Some(&input.name)
    }

    /// Whether its action has the parameter or the setting `name` in it.
    pub fn uses(&self, name: &str) -> bool {
        self.inputs().iter().any(|input| input.name == name && !input.is_secret())
    }

    fn inputs(&self) -> Vec<Input> {
        let of = |template: &ActionTemplate| Vec::from_iter(template.placeholders().cloned());
        match &self.action {
            Action::Run { arguments, .. } => arguments.iter().flat_map(of).collect(),
            Action::Http(http) => http.inputs(),
            Action::Steps(steps) => steps.iter().flat_map(OperationStep::inputs).collect(),
            Action::Transcribe(transcription) => {
                let Transcription { url, form, .. } = &**transcription;
                form.values().flat_map(Alternatives::templates).chain([url]).flat_map(of).collect()
            }
            Action::Unclear => Vec::new(),
        }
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
                _ => name.to_uppercase(),
            };
            format!("[--{name} {value}]")
        });
        required.chain(optional).collect::<Vec<_>>().join(" ")
    }
}
