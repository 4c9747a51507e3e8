//! The health of one applied backend: its problems, and what was and was not seen.

use std::collections::BTreeMap;

use serde::Serialize;

use super::online;
use super::options::DoctorOptions;
use super::problem::{Health, Problem, ProblemKind};
use super::shadow::{Shadowing, find_shadowing};
use super::user_steps::pending_user_steps;
use crate::model::catalog::channel::Backend;
use crate::model::generation::{Generation, Installed};
use crate::model::names::{BackendName, ChannelName, ToolName};
use crate::state::secrets::Secrets;

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub status: Health,
    pub message: String,
    /// A command to paste.
    pub next: Option<String>,
    /// The code of the failure behind the status, where there was one.
    pub code: Option<&'static str>,
    /// The last lines of a tool that failed.
    pub detail: Option<String>,
    /// Whether one of its tools is damaged or fails its probe.
    #[serde(skip)]
    pub has_broken_tool: bool,
}

impl Finding {
    /// The worst problem leads.
    pub(super) fn new(
        mut problems: Vec<Problem>,
        remarks: Vec<String>,
        has_broken_tool: bool,
    ) -> Self {
        problems.sort_by_key(|problem| std::cmp::Reverse(problem.kind.health()));
        let first = problems.first();
        let sentences: Vec<_> =
            problems.iter().map(|it| it.message.clone()).chain(remarks).collect();
        Self {
            status: first.map_or(Health::Ok, |problem| problem.kind.health()),
            message: sentences.join(" "),
            next: first.map(|problem| problem.next.clone()),
            code: first.and_then(|problem| problem.code),
            detail: first.and_then(|it| it.detail.clone()).filter(|lines| !lines.is_empty()),
            has_broken_tool,
        }
    }

    /// For what is declared, and is not applied as it is declared.
    pub(super) fn off(message: &str, options: &DoctorOptions<'_>) -> Self {
        Self {
            status: Health::Off,
            message: message.into(),
            next: Some((options.command)("apply")),
            code: None,
            detail: None,
            has_broken_tool: false,
        }
    }
}

pub struct BackendCheck<'a> {
    pub channel: &'a ChannelName,
    pub name: &'a BackendName,
    pub backend: &'a Backend,
    pub generation: &'a Generation,
    pub secrets: &'a Secrets,
    pub options: &'a DoctorOptions<'a>,
}

impl BackendCheck<'_> {
    pub async fn run(&self, tool_problems: &BTreeMap<&ToolName, Problem>) -> Finding {
        let Self { channel, name, backend, generation, secrets, options } = *self;
        let mut problems: Vec<_> =
            backend.tools.iter().filter_map(|tool| tool_problems.get(tool)).cloned().collect();
        let runs = problems.is_empty();
        problems.extend(pending_user_steps(channel, backend, generation, secrets, options.command));

        let can_ask =
            options.online && problems.iter().all(|it| it.kind == ProblemKind::Unconfirmed);
        let mut verified = None;
        if let Some(check) = backend.check.as_ref().filter(|_| can_ask) {
            problems.clear();
            match online::ask(generation, (channel, name), check, secrets, options).await {
                Ok(()) => verified = Some(format!("`{}` answered.", check.operation)),
                Err(problem) => problems.push(problem),
            }
        }
        let mut remarks = Vec::new();
        if runs {
            remarks.push(self.installed());
            remarks.extend(verified.or_else(|| self.unverified(&problems)));
            remarks.extend(self.proxy_gaps());
        }
        let commands = self.tools().flat_map(|(_, installed)| installed.commands.keys());
        for command in commands {
            match find_shadowing(command, &generation.bin, options.command) {
                Some(Shadowing::Problem(problem)) => problems.push(problem),
                Some(Shadowing::Remark(remark)) => remarks.push(remark),
                None => {}
            }
        }

        Finding::new(problems, remarks, !runs)
    }

    fn tools(&self) -> impl Iterator<Item = (&ToolName, &Installed)> {
        let names = self.backend.tools.iter();
        names.filter_map(|name| self.generation.tools.get_key_value(name))
    }

    fn installed(&self) -> String {
        let tools: Vec<_> =
            self.tools().map(|(name, it)| format!("{name} {}", it.version)).collect();
        match tools.len() {
            0 => "It needs no tool.".into(),
            1 => format!("{} runs.", tools.concat()),
            _ => format!("{} run.", tools.join(" and ")),
        }
    }

    /// Where there is a problem, it already says that the channel is not known to work.
    fn unverified(&self, problems: &[Problem]) -> Option<String> {
        let backend = self.backend;
        let logins = backend.secrets.keys().filter_map(|name| {
            let own = self.generation.secrets.get(name)?.own_login.as_ref();
            let own = own.filter(|_| !backend.tools.is_empty());
            match self.secrets.source(name) {
                Some(_) => Some(format!("`{name}`")),
                None => own.map(|_| "the tool's own login".to_owned()),
            }
        });
        let what = match logins.collect::<Vec<_>>().join(" and ") {
            none if none.is_empty() => "that the site answers".to_owned(),
            logins => format!("that the site accepts {logins}"),
        };
        let why = if backend.check.is_none() { " (the backend has no `check`)" } else { "" };
        problems.is_empty().then(|| format!("Not verified: {what}{why}."))
    }

    fn proxy_gaps(&self) -> impl Iterator<Item = String> {
        self.tools().filter_map(|(tool, installed)| {
            self.secrets.source(&self.secrets.proxy_name(tool))?;
            Some(format!("Not fully proxied: {}.", installed.tool.launch.proxy.gap.as_ref()?))
        })
    }
}
