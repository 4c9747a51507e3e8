//! The one place where a [`CallError`] becomes a diagnostic, with the next step for its backend.

use std::time::Duration;

use super::backend_secrets::BackendSecrets;
use super::error::CallError;
use super::route::{Route, how_to_add, spare_backends};
use crate::convert::Textless;
use crate::model::catalog::channel::{Backend, Need};
use crate::model::catalog::operation::{Cause, ParameterKind};
use crate::model::codes;
use crate::model::desired::Selected;
use crate::model::diagnostic::{Diagnostic, Failure};
use crate::model::generation::Generation;
use crate::model::invocation::Invocation;
use crate::model::profile::Profile;
use crate::model::secret_name::variable;
use crate::state::secrets::{SecretOrigin, Secrets};

/// `allowed` is the time that the backend had.
pub fn diagnose(
    error: CallError,
    route: &Route<'_>,
    allowed: Duration,
    secrets: &Secrets,
    invocation: &Invocation,
) -> Failure {
    let (code, message) = (error.cause().code(), format!("{}: {error}", route.title()));
    let is_kept_out = matches!(
        error.cause(),
        Cause::SecretMissing | Cause::Setup | Cause::Login | Cause::Blocked
    );
    let mut diagnostics = match error {
        CallError::Local(failure) => return failure,
        CallError::Arguments(problems) => {
            let help = route.usage(invocation);
            problems.into_iter().map(|problem| Diagnostic::new(code, problem, &help)).collect()
        }
        CallError::Definition(_) => {
            vec![Diagnostic::new(code, message, "mend the operation, then run `reach apply`")]
        }
        CallError::SecretMissing(name) => {
            let message = format!("{} needs the secret `{name}`", route.channel);
            let what = route.generation.secrets.get(&name).map_or("", |spec| &spec.summary);
            let help = format!(
                "run `reach secret set {name}`{}",
                or_log_in(&name, route.channel, route.generation)
            );
            vec![Diagnostic::new(code, message, help).detail(what)]
        }
        CallError::Unset { help, .. } | CallError::Advised { help, .. } => {
            vec![Diagnostic::new(code, message, help)]
        }
        CallError::Denied { denial, last_lines } => {
            vec![Diagnostic::new(&codes::SANDBOX_DENIED, message, denial.help).detail(last_lines)]
        }
        CallError::Unfinished { error, so_far } => {
            let mut diagnostics = diagnose(*error, route, allowed, secrets, invocation).diagnostics;
            if let Some(Diagnostic { detail, .. }) = diagnostics.last_mut() {
                let said = detail.take().map_or(String::new(), |it| it + "\n\n");
                *detail = Some(said + &so_far);
            }
            diagnostics
        }
        CallError::Timeout { last_lines } => {
            let message = format!("{message} within {:.0} s", allowed.as_secs_f32().max(1.0));
            vec![Diagnostic::new(code, message, "try again, or ask for less").detail(last_lines)]
        }
        CallError::Textless { kind, .. } => {
            vec![Diagnostic::new(code, message, textless_step(kind, route))]
        }
        CallError::NoResult { cause: Cause::Argument, detail, .. } => {
            vec![Diagnostic::new(code, message, route.usage(invocation)).detail(detail)]
        }
        CallError::NoResult { cause, detail, .. } => {
            vec![Diagnostic::new(code, message, next_step(cause, route, secrets)).detail(detail)]
        }
    };
    if is_kept_out
        && let Some(offer) =
            relay_offer(route.generation, route.channel, route.selected, Some(route.name))
    {
        diagnostics.iter_mut().for_each(|it| it.help = format!("{}. {offer}", it.help));
    }
    let redactor = secrets.redactor();
    for Diagnostic { message, detail, .. } in &mut diagnostics {
        for text in std::iter::once(message).chain(detail) {
            *text = redactor.redact(&text.replace(|c: char| c.is_control() && c != '\n', ""));
        }
    }
    Failure { diagnostics }
}

/// How to read a channel with no login, if the catalog has a relay for it that is not applied. With
/// an `operation`, the relay must have that.
pub fn relay_offer(
    generation: &Generation,
    channel: &str,
    selected: &Selected,
    operation: Option<&str>,
) -> Option<String> {
    let spare = spare_backends(generation, channel, selected);
    let (name, relay) = spare.into_iter().find(|(_, backend)| {
        backend.relay.is_some()
            && !backend.secrets.values().any(|&need| need == Need::Required)
            && operation.is_none_or(|operation| backend.operations.contains_key(operation))
    })?;
    Some(format!(
        "To read what is public with no login, {}",
        how_to_add(channel, selected, name, relay)
    ))
}

fn next_step(cause: Cause, route: &Route<'_>, secrets: &Secrets) -> String {
    let (renew, add) = secret_steps(route, secrets);
    let manual = route.backend.manual.as_ref();
    let manual = manual
        .map(|step| format!("{}; run `{}`", step.summary.trim_end_matches('.'), step.command));
    let or = |step: Option<String>| step.map_or(String::new(), |step| format!(", or {step}"));
    let takes_url = route.operation.parameters.values().any(|it| it.kind == ParameterKind::Url);
    match cause {
        Cause::Login => {
            let none = "this backend has no login, and reads only what is public";
            renew.or(add).or(manual).unwrap_or(none.into())
        }
        Cause::Blocked => format!(
            "the page was blocked for this visitor: try later, use a proxy (`reach secret set proxy`){}",
            or(renew.or(add))
        ),
        Cause::RateLimited => format!("wait before the next call{}", or(add)),
        Cause::Network => {
            "check the address and the connection; `reach secret set proxy` stores a proxy".into()
        }
        Cause::NotFound => "check the arguments, and that the item is public".into(),
        Cause::PrivateAddress => {
            "a person can allow such addresses by starting `reach mcp` with `--allow-private`"
                .into()
        }
        Cause::TooLarge => "ask for less, or for something smaller".into(),
        Cause::Unreadable if takes_url => "check the address".into(),
        Cause::Setup => manual.unwrap_or_else(|| general_step(route)),
        _ => general_step(route),
    }
}

fn textless_step(kind: Textless, route: &Route<'_>) -> String {
    let download = "download it, such as with `curl -LO`, and";
    match kind {
        Textless::Shell => browser_step(route),
        Textless::Blank => "check the address; the page may show only pictures".into(),
        Textless::Frames => "read the address of the frame that you want".into(),
        Textless::Scan => format!("{download} look at its pages, or run an OCR program on it"),
        Textless::Image => format!("{download} look at it with a tool that shows images"),
        Textless::File => format!("{download} open it with a program for its kind"),
        Textless::Recording => "`reach call transcribe transcript URL` gives its words, \
            once `reach add transcribe` and `reach apply` have been run"
            .into(),
    }
}

/// How to have a page's scripts run.
fn browser_step(route: &Route<'_>) -> String {
    let (channel, selected) = (route.channel, route.selected);
    let renders = |backend: &Backend| {
        backend.operations.get(route.name).is_some_and(|it| it.reply.render.is_some())
    };
    let spare = spare_backends(route.generation, channel, selected);
    if let Some((name, _)) = selected.backends.iter().find(|(_, backend)| renders(backend)) {
        format!("the backend {name} runs scripts: `--backend {name}` shows what it finds")
    } else if let Some((name, backend)) = spare.into_iter().find(|(_, backend)| renders(backend)) {
        format!("the backend {name} runs scripts: {}", how_to_add(channel, selected, name, backend))
    } else {
        "read the address through the channel `web`, whose backend browser runs scripts".into()
    }
}

/// How to renew the backend's first secret that is set, and how to add the first that is not.
fn secret_steps(route: &Route<'_>, secrets: &Secrets) -> (Option<String>, Option<String>) {
    let own = BackendSecrets::new(route, secrets);
    let (set, unset): (Vec<_>, Vec<_>) =
        (route.backend.secrets.keys()).partition(|name| own.is_set(name));
    let renew = set.first().map(|name| {
        let step = format!(
            "renew `{name}` with `reach secret set {name}`{}",
            or_log_in(name, route.channel, route.generation)
        );
        match secrets.source(name) {
            Some(SecretOrigin::Command) => {
                format!("renew `{name}` in the password manager that `secret-commands` names")
            }
            Some(SecretOrigin::Variable) => {
                format!("{step}, or in `{}`, which overrides it", variable(name))
            }
            _ => step,
        }
    });
    let add = unset.first().map(|name| {
        format!(
            "store `{name}` with `reach secret set {name}`{}",
            or_log_in(name, route.channel, route.generation)
        )
    });
    (renew, add)
}

/// The other way to a secret that holds cookies.
pub fn or_log_in(secret: &str, channel: &str, generation: &Generation) -> String {
    if generation.secrets.get(secret).is_none_or(|spec| spec.cookies.is_none()) {
        return String::new();
    }
    let place = if generation.profile == Profile::Server { " on a desktop" } else { "" };
    format!(" or `reach login {channel}`{place}")
}

/// The step for a failure of no known kind. Sites change, and tools follow them.
fn general_step(route: &Route<'_>) -> String {
    let doctor = "`reach doctor --online` tells whether the channel works at all";
    match route.operation.command().and(route.backend.tools.first()) {
        Some(tool) => format!("{doctor}; `reach lock --upgrade {tool}` locks a newer {tool}"),
        None => format!("try again; {doctor}"),
    }
}
