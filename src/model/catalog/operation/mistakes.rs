//! What can be wrong with an operation that its types let through: names that lead nowhere, and
//! templates in which a value could become more than text.

use std::fmt::Display;

use regex::Regex;
use url::Url;

use super::{Action, Format, Http, Operation, Parameter, ParameterKind};
use super::{Piece, RESERVED_OPTIONS, Slot, Template, Transcription};
use crate::model::catalog::channel::{Backend, Need};

/// Collects mistakes, each with a JSON pointer to its place.
pub struct Mistakes<'a> {
    pointer: String,
    found: &'a mut Vec<(String, String)>,
}

impl<'a> Mistakes<'a> {
    pub fn new(found: &'a mut Vec<(String, String)>) -> Self {
        Self { pointer: String::new(), found }
    }

    pub fn at(&mut self, key: impl Display) -> Mistakes<'_> {
        let key = key.to_string().replace('~', "~0").replace('/', "~1");
        Mistakes { pointer: format!("{}/{key}", self.pointer), found: self.found }
    }

    pub fn add(&mut self, message: impl Into<String>) {
        self.found.push((self.pointer.clone(), message.into()));
    }

    pub fn check_regex(&mut self, pattern: Option<&String>) {
        if let Some(Err(error)) = pattern.map(|pattern| Regex::new(pattern)) {
            let error = error.to_string();
            let reason = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            self.add(format!("this is not a regular expression: {reason}"));
        }
    }
}

impl Operation {
    /// `commands` are those of the backend's tools.
    pub(in crate::model::catalog) fn check(
        &self,
        backend: &Backend,
        commands: &[&str],
        mistakes: &mut Mistakes<'_>,
    ) {
        for (name, parameter) in &self.parameters {
            check_parameter(name, parameter, &mut mistakes.at("parameters").at(name));
        }
        let mut checker = Checker { operation: self, backend, commands, used: Vec::new() };
        match self.action() {
            None => return mistakes.add("write exactly one of `run`, `http` and `transcribe`"),
            Some(Action::Run { command, arguments }) => {
                checker.run(command, arguments, &mut mistakes.at("run"));
            }
            Some(Action::Http(http)) => checker.http(http, &mut mistakes.at("http")),
            Some(Action::Transcribe(transcription)) => {
                checker.transcription(transcription, &mut mistakes.at("transcribe"));
            }
        }
        checker.reply(&mut mistakes.at("reply"));
        for name in self.parameters.keys().filter(|name| !checker.used.contains(&&***name)) {
            mistakes.at("parameters").at(name).add(format!("nothing uses the parameter `{name}`"));
        }
    }
}

fn check_parameter(name: &str, parameter: &Parameter, mistakes: &mut Mistakes<'_>) {
    if RESERVED_OPTIONS.contains(&name) && !parameter.is_required() {
        mistakes.add(format!("`--{name}` is an option of reach itself; choose another name"));
    }
    if parameter.max.is_some() && parameter.kind != ParameterKind::Integer {
        mistakes.at("max").add("`max` needs `type: integer`");
    }
    let rewritable = parameter.kind == ParameterKind::Text && parameter.pattern.is_some();
    if parameter.rewrite.is_some() && !rewritable {
        mistakes.at("rewrite").add("`rewrite` needs `type: text` and a `pattern`");
    }
    mistakes.at("pattern").check_regex(parameter.pattern.as_ref());
    if let Some(Err(_)) = parameter.whole_pattern() {
        return;
    }
    for (key, value) in [("default", &parameter.default), ("example", &parameter.example)] {
        if let Some(Err(reason)) = value.as_ref().map(|value| parameter.accept(value)) {
            mistakes.at(key).add(format!("the {key} of `{name}` {reason}"));
        }
    }
}

struct Checker<'a> {
    operation: &'a Operation,
    backend: &'a Backend,
    commands: &'a [&'a str],
    /// The parameters met so far.
    used: Vec<&'a str>,
}

impl<'a> Checker<'a> {
    fn run(&mut self, command: &str, arguments: &'a [Template], mistakes: &mut Mistakes<'_>) {
        self.command(command, &mut mistakes.at(0));
        let options = arguments.iter().take_while(|argument| argument.text() != "--").count();
        for (index, argument) in arguments.iter().enumerate() {
            let mistakes = &mut mistakes.at(index + 1);
            self.slots(argument, &[Slot::JSON], mistakes);
            let mut before = String::new();
            for piece in argument.pieces() {
                match piece {
                    Piece::Text(text) => before += text,
                    Piece::Slot(slot) if slot.filter.is_none() => {
                        self.argument_slot(slot.name, &before, index < options, mistakes);
                    }
                    Piece::Slot(_) => before += "\"\"",
                }
            }
        }
    }

    fn argument_slot(&self, name: &str, before: &str, option: bool, mistakes: &mut Mistakes<'_>) {
        let Some(parameter) = self.parameter(name) else { return };
        let in_json = before.contains("{\"") || before.contains("[\"");
        let in_name = before.starts_with('-') && !before.contains('=');
        if in_json && parameter.kind != ParameterKind::Integer {
            mistakes.add(format!("`{name}` could break out of this JSON; write `{{{name}:json}}`"));
        } else if option && parameter.is_free_text() && (before.is_empty() || in_name) {
            mistakes.add(format!(
                "`{name}` could become an option; put it after `--`, write `--option={{{name}}}`, \
                 or give it a `pattern`"
            ));
        } else if before.contains("://") && parameter.is_free_text() {
            mistakes.add(format!(
                "`{name}` could become another part of this URL; give it a `pattern`"
            ));
        }
    }

    fn http(&mut self, http: &'a Http, mistakes: &mut Mistakes<'_>) {
        let fixed_host = self.url(&http.url, &mut mistakes.at("url"));
        for (key, value) in &http.query {
            self.slots(value, &[Slot::JSON], &mut mistakes.at("query").at(key));
        }
        for (name, value) in &http.headers {
            let mut headers = mistakes.at("headers");
            let mistakes = &mut headers.at(name);
            self.slots(value, &[Slot::SECRET], mistakes);
            if name.is_empty()
                || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
            {
                mistakes.add(format!("`{name}` is not a header's name"));
            }
            if !fixed_host && value.slots().any(Slot::is_secret) {
                mistakes.add("a parameter chooses the host, so this secret could go anywhere");
            }
        }
        let reply = &self.operation.reply;
        if http.paging.is_some() && (reply.limit.is_none() || reply.format != Format::Json) {
            mistakes.at("paging").add("`paging` needs `format: json` and a `limit` under `reply`");
        }
    }

    /// Tells whether the host is the same in every call.
    fn url(&mut self, url: &'a Template, mistakes: &mut Mistakes<'_>) -> bool {
        self.slots(url, &[], mistakes);
        let omissible = |slot: &Slot<'_>| {
            self.parameter(slot.name).is_some_and(|it| it.optional && it.default.is_none())
        };
        for slot in url.slots().filter(omissible) {
            mistakes.add(format!("the address needs `{}`, so give it a `default`", slot.name));
        }
        if let [Piece::Slot(slot)] = url.pieces()[..] {
            if self.parameter(slot.name).is_some_and(|it| it.kind != ParameterKind::Url) {
                mistakes
                    .add(format!("`{}` is the whole address, so it needs `type: url`", slot.name));
            }
            return false;
        }
        let origin = |value: &str| {
            let url = Url::parse(&url.fill(|_, _| Some(value.into()))?).ok()?;
            matches!(url.scheme(), "http" | "https").then(|| url.origin())
        };
        let fixed = origin("a").is_some() && origin("a") == origin("b");
        if origin("a").is_none() {
            mistakes.add("write an address that starts with http:// or https://");
        } else if !fixed && !self.has_subdomain_slot(url) {
            mistakes.add(
                "a parameter could choose the host; only a subdomain may be one, with a `pattern` \
                 or `choices`",
            );
        }
        fixed
    }

    /// Whether `url` starts like `https://{language}.example.com/`.
    fn has_subdomain_slot(&self, url: &Template) -> bool {
        let [Piece::Text("https://"), Piece::Slot(slot), Piece::Text(rest), ..] = url.pieces()[..]
        else {
            return false;
        };
        let domain = rest.strip_prefix('.').and_then(|rest| rest.split_once('/'));
        domain.is_some_and(|(domain, _)| domain.contains('.'))
            && self.parameter(slot.name).is_none_or(|parameter| !parameter.is_free_text())
    }

    fn transcription(&mut self, transcription: &'a Transcription, mistakes: &mut Mistakes<'_>) {
        let Transcription { url, link, ffmpeg, endpoint, secret, form } = transcription;
        self.url(url, &mut mistakes.at("url"));
        mistakes.at("link").check_regex(link.as_ref());
        self.command(ffmpeg, &mut mistakes.at("ffmpeg"));
        if !Url::parse(endpoint).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            mistakes.at("endpoint").add("write an address that starts with http:// or https://");
        }
        if self.backend.secrets.get(secret) != Some(&Need::Required) {
            mistakes
                .at("secret")
                .add(format!("the backend's `secrets` lacks `{secret}: required`"));
        }
        for (key, value) in form {
            self.slots(value, &[], &mut mistakes.at("form").at(key));
        }
    }

    fn reply(&mut self, mistakes: &mut Mistakes<'_>) {
        let reply = &self.operation.reply;
        if self.operation.transcribe.is_some() && !reply.is_plain() {
            return mistakes.add("`transcribe` gives text, and takes no `reply`");
        }
        mistakes.at("fails-on").check_regex(reply.fails_on.as_ref());
        if reply.format == Format::Subtitles && self.operation.run.is_empty() {
            mistakes
                .at("format")
                .add("`subtitles` reads a file that a command wrote, so it needs `run`");
        }
        for (key, given) in [
            ("error", reply.error.is_some()),
            ("at", reply.at.is_some()),
            ("fields", !reply.fields.is_empty()),
            ("replies", reply.replies.is_some()),
            ("limit", reply.limit.is_some()),
        ] {
            if given && !reply.format.is_structured() {
                mistakes
                    .at(key)
                    .add(format!("`{key}` needs a `format` of json, json-lines or feed"));
            }
        }
        if reply.replies.is_some() && reply.fields.is_empty() {
            mistakes.at("replies").add("`replies` needs `fields`");
        }
        for (name, field) in &reply.fields {
            let slots: Vec<_> = field.slots().chain(Slot::parse(field.text())).collect();
            let known = |slot: &Slot<'_>| {
                matches!(slot.filter, None | Some(Slot::HTML | Slot::TIME | Slot::KEYS))
            };
            if slots.is_empty() || !slots.iter().all(known) {
                let forms = "write a path, with `:html`, `:time` or `:keys` if wanted, or text with `{path}`";
                mistakes.at("fields").at(name).add(forms);
            }
        }
        if let Some(name) = &reply.limit {
            self.used.push(name);
            if self.parameter(name).is_none_or(|it| it.kind != ParameterKind::Integer) {
                mistakes
                    .at("limit")
                    .add(format!("the operation has no integer parameter `{name}`"));
            }
        }
    }

    fn command(&self, command: &str, mistakes: &mut Mistakes<'_>) {
        if !self.commands.contains(&command) {
            mistakes.add(format!("none of the backend's `tools` has the command `{command}`"));
        }
    }

    /// Checks that each slot names something, with no filter other than `filters`.
    fn slots(&mut self, template: &'a Template, filters: &[&str], mistakes: &mut Mistakes<'_>) {
        for slot in template.slots() {
            let name = slot.name;
            self.used.push(name);
            match slot.filter {
                Some(Slot::SECRET) if !filters.contains(&Slot::SECRET) => mistakes
                    .add("a secret goes in `http.headers`, or to a tool through its `launch`"),
                Some(Slot::SECRET) if self.backend.secrets.contains_key(name) => {}
                Some(Slot::SECRET) => {
                    mistakes.add(format!("the backend's `secrets` lacks `{name}`"))
                }
                Some(filter) if !filters.contains(&filter) => {
                    mistakes.add(format!("`:{filter}` means nothing here"));
                }
                _ if self.parameter(name).is_none() => {
                    mistakes.add(format!("the operation has no parameter `{name}`"));
                }
                _ => {}
            }
        }
    }

    fn parameter(&self, name: &str) -> Option<&'a Parameter> {
        self.operation.parameters.get(name)
    }
}
