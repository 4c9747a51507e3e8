//! Requests and runs of a tool, alone or as an operation's `steps`.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use futures::StreamExt;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::backend_secrets::BackendSecrets;
use super::bindings::Bindings;
use super::content::ContentReader;
use super::error::CallError;
use super::network::Network;
use super::request::FilledRequest;
use super::route::Route;
use super::subtitles;
use super::tool::{self, ToolRunner};
use super::{isolation, paging};
use crate::convert::reply_conversions::{ReadBinds, ReplySource};
use crate::convert::{self, Body, Output};
use crate::launch::PrivateHosts;
use crate::model::catalog::operation::{
    ActionTemplate, Cause, Http, OperationStep, Reply, ReplyFormat, TRACK,
};
use crate::model::wording::series;
use crate::net::fetch::FetchError;
use crate::system::private_dir::PrivateDir;

/// The most items of one `for-each`, and how many of them are under way at once.
const ITEM_LIMIT: usize = 50;
const AT_ONCE: usize = 4;

pub struct StepRunner<'a, 'n> {
    network: &'a Network<'n>,
    tools: &'a ToolRunner<'a>,
    secrets: &'a BackendSecrets<'a>,
    /// What the runs of a tool are counted under.
    backend_title: String,
    /// Whether a page ends with a list of all its links.
    pub page_links: bool,
    /// What the result lacks, and why.
    notes: Mutex<Vec<String>>,
    /// Where the tools run, so that a step can read a file that an earlier one wrote.
    folder: OnceLock<PrivateDir>,
}

impl<'a, 'n> StepRunner<'a, 'n> {
    pub fn new(
        route: &Route<'_>,
        network: &'a Network<'n>,
        tools: &'a ToolRunner<'a>,
        secrets: &'a BackendSecrets<'a>,
    ) -> Self {
        let backend_title = format!("{} through {}", route.channel, route.backend_name);
        let notes = Mutex::new(Vec::from_iter(route.operation.reply.note.clone()));
        Self {
            network,
            tools,
            secrets,
            backend_title,
            page_links: false,
            notes,
            folder: OnceLock::new(),
        }
    }

    pub async fn http(
        &self,
        http: &Http,
        reply: &Reply,
        bindings: &Bindings,
    ) -> Result<Output, CallError> {
        let request = FilledRequest::new(http, bindings, self.secrets, self.network)?;
        let (named, deadline) = (bindings.named(), self.network.deadline);
        if reply.format == ReplyFormat::Any {
            let reader = ContentReader { tools: self.tools, reply, page_links: self.page_links };
            return reader.read(&request).await;
        }
        let Some(paging) = &http.paging else {
            let body = request.body(Vec::new(), reply).await?;
            return isolation::read_body(reply, &body, named, deadline).await;
        };
        let (items, note) = paging::items(&request, paging, reply, named, deadline).await?;
        self.note(note);
        isolation::read_parsed(reply, ReplySource::Items(items), named, self.last_moment()).await
    }

    pub async fn run(
        &self,
        command: &str,
        templates: &[ActionTemplate],
        reply: &Reply,
        bindings: &Bindings,
    ) -> Result<Output, CallError> {
        let Network { pacer, deadline, progress, .. } = self.network;
        let inputs = templates.iter().flat_map(|template| template.placeholders());
        let addresses: Vec<_> = inputs.filter_map(|it| bindings.bound_address(&it.name)).collect();
        let mut tools = self.tools.clone();
        // The first host would be the reply's choice, and not the tool's own.
        if tools.private == PrivateHosts::RefusedButFirst && !addresses.is_empty() {
            tools.private = PrivateHosts::Refused;
        }
        self.network.refuse_private(addresses).await?;
        let arguments = bindings.arguments(templates)?;
        pacer
            .take_turn(&self.backend_title, *deadline, *progress)
            .await
            .map_err(FetchError::from)?;
        let fresh = tool::empty_folder()?;
        let folder = self.folder.get_or_init(|| fresh).path();
        tools.read(command, arguments, reply, bindings.named(), folder).await
    }

    /// `reply` is the operation's, which reads the last answer.
    pub async fn steps(
        &self,
        steps: &[OperationStep],
        reply: &Reply,
        bindings: &Bindings,
    ) -> Result<Output, CallError> {
        let (mut bindings, mut answer) = (bindings.clone(), Value::Null);
        let mut label = None;
        for (index, step) in steps.iter().enumerate() {
            if step.condition.as_ref().is_some_and(|name| !bindings.has(name)) {
                continue;
            }
            let is_last = index + 1 == steps.len();
            let parser = step.parser(reply, is_last);
            let outcome = match &step.for_each {
                Some(name) => {
                    let most = convert::reply::limit(reply, bindings.named());
                    let items = bindings.items(name).take(if is_last { most } else { usize::MAX });
                    let each = items.take(ITEM_LIMIT + 1).map(|item| bindings.with(name, item));
                    let each: Vec<_> = each.collect();
                    self.for_each(step, &parser, each).await
                }
                None => self.step(step, &parser, &bindings).await,
            };
            let output = match outcome {
                Err(error) if step.optional && error.cause() != Cause::PrivateAddress => {
                    let lacking = series(step.bind.keys().chain(&step.name).map(|it| &**it), "and");
                    self.note(Some(format!("{lacking} could not be read: {error}")));
                    continue;
                }
                outcome => outcome?,
            };
            if is_last && (step.leaves_parsing() || reply.is_plain()) {
                return Ok(match label {
                    Some(label) => Output::Text(format!("[{label}]\n{}", output.into_text())),
                    None => output,
                });
            }
            answer = output.into_value();
            if let Some(listing) = &step.tracks {
                let track = subtitles::choose(listing, &answer, &bindings)?;
                bindings = bindings.with(TRACK, track.name.into());
                match track.is_sole {
                    true => (self.network.progress)(&track.label),
                    false => label = Some(track.label),
                }
            }
            for (name, value) in self.bind(step, &answer, &bindings).await? {
                bindings = bindings.with(&name, value);
            }
            if let Some(name) = &step.name {
                bindings = bindings.with(name, answer.clone());
            }
        }
        let source = ReplySource::Document(answer);
        isolation::read_parsed(reply, source, bindings.named(), self.last_moment()).await
    }

    async fn bind(
        &self,
        step: &OperationStep,
        answer: &Value,
        bindings: &Bindings,
    ) -> Result<Vec<(String, Value)>, CallError> {
        if step.bind.is_empty() {
            return Ok(Vec::new());
        }
        let (fields, named) = (step.bind.clone(), bindings.named().clone());
        let binds = ReadBinds { fields, named, answer: answer.clone() };
        isolation::convert(&binds, &Body::default(), self.network.deadline).await
    }

    async fn step(
        &self,
        step: &OperationStep,
        reply: &Reply,
        bindings: &Bindings,
    ) -> Result<Output, CallError> {
        for input in step.inputs().iter().filter(|input| !input.is_secret()) {
            // Asking for none of a list would get the service's default, or its refusal.
            if bindings.is_empty_list(&input.name) {
                return Ok(Output::Json(json!([])));
            }
            bindings.check_bound(&input.name)?;
        }
        match (&step.http, step.run.split_first()) {
            (Some(http), _) => self.http(http, reply, bindings).await,
            (_, Some((command, rest))) => self.run(command.text(), rest, reply, bindings).await,
            (None, None) => Ok(Output::Json(Value::Null)),
        }
    }

    /// An item that fails costs the others nothing, unless they all fail.
    async fn for_each(
        &self,
        step: &OperationStep,
        reply: &Reply,
        mut each: Vec<Bindings>,
    ) -> Result<Output, CallError> {
        if each.len() > ITEM_LIMIT {
            each.truncate(ITEM_LIMIT);
            self.note(Some(format!("a list has more, but reach reads at most {ITEM_LIMIT} items")));
        }
        let mut calls = Vec::new();
        for bindings in &each {
            calls.push(self.step(step, reply, bindings));
        }
        let (mut answers, mut errors) = (Vec::new(), Vec::new());
        let mut outcomes = futures::stream::iter(calls).buffered(AT_ONCE);
        while let Some(outcome) = outcomes.next().await {
            match outcome {
                Ok(output) => answers.push(output.into_value()),
                Err(error) if error.cause() == Cause::PrivateAddress => return Err(error),
                Err(error) => errors.push(error),
            }
        }
        let (failed, all) = (errors.len(), each.len());
        match errors.into_iter().next() {
            Some(error) if answers.is_empty() => return Err(error),
            first => {
                self.note(first.map(|it| format!("{failed} of {all} items are missing: {it}")))
            }
        }
        Ok(Output::Json(answers.into()))
    }

    /// The deadline for trimming what was fetched, which must not be lost to a later request that
    /// used up the time.
    fn last_moment(&self) -> Instant {
        self.network.deadline.max(Instant::now() + Duration::from_secs(2))
    }

    fn note(&self, note: Option<String>) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).extend(note);
    }

    /// `output` with what it lacks said in it, where every reader will see that.
    pub fn add_notes(&self, output: Output) -> Output {
        let note = self.notes.lock().unwrap_or_else(PoisonError::into_inner).join("; ");
        match output {
            whole if note.is_empty() => whole,
            Output::Json(Value::Array(mut items)) => {
                items.push(json!({"note": note}));
                Output::Json(items.into())
            }
            Output::Json(Value::Object(mut entries)) if !entries.contains_key("note") => {
                entries.insert("note".into(), note.into());
                Output::Json(entries.into())
            }
            other => Output::Text(format!("{}\n\n[{note}]", other.into_text())),
        }
    }
}
