//! One cheap operation per backend, and what its failure asks of a person.

use std::time::Duration;

use super::options::DoctorOptions;
use super::problem::{Problem, ProblemKind};
use super::user_steps::{login_remark, manual_command};
use crate::model::catalog::channel::Check;
use crate::model::catalog::operation::Cause;
use crate::model::diagnostic::Diagnostic;
use crate::model::generation::Generation;
use crate::model::secret_name;
use crate::read::{self, CallFailure, CallOptions, Route, Routes};
use crate::state::secrets::Secrets;

pub async fn ask(
    generation: &Generation,
    (channel, backend): (&str, &str),
    check: &Check,
    secrets: &Secrets,
    options: &DoctorOptions<'_>,
) -> Result<(), Problem> {
    let routes =
        Routes::find(generation, channel, &check.operation, Some(backend)).map_err(|failure| {
            Problem::from_failure(&failure, ProblemKind::Broken, (options.command)("apply"))
        })?;
    let arguments =
        check.arguments.iter().map(|(name, it)| (name.to_string(), it.clone())).collect();
    let call_options = CallOptions {
        // The arguments are the catalog's or a trusted entry's, and a team's wiki is private.
        allow_private: true,
        progress: &|_| (),
        invocation: options.invocation,
        deadline: None,
        page_links: false,
    };
    let call = read::call(&routes, &arguments, secrets, &call_options);
    let deadline = options.deadline.unwrap_or(Duration::MAX);
    let (cause, failure) = match tokio::time::timeout(deadline, call).await {
        Ok(Ok(_)) => return Ok(()),
        // Doctor shows its own next step in place of the diagnostic's.
        Ok(Err(CallFailure { cause, failure })) => (cause, failure),
        Err(_) => {
            let message = format!("no answer came within {} s", deadline.as_secs());
            (Cause::Network, Diagnostic::new(Cause::Network.code(), message, "").into())
        }
    };
    let (kind, heading, next) = advise(cause, routes.first(), secrets, options.command);
    let next = next.unwrap_or_else(|| (options.command)("doctor --online"));
    let problem = Problem::from_failure(&failure, kind, next);
    let renewable = routes.first().backend.secrets.keys().next().filter(|_| cause == Cause::Login);
    let remark = renewable
        .map_or(String::new(), |name| login_remark(channel, name, generation, options.command));
    Err(Problem { message: format!("{heading}. {}{remark}", problem.message), ..problem })
}

/// How bad `cause` is, what to call it, and the next step if there is one besides trying again.
fn advise(
    cause: Cause,
    route: &Route<'_>,
    secrets: &Secrets,
    command: &dyn Fn(&str) -> String,
) -> (ProblemKind, &'static str, Option<String>) {
    use ProblemKind::{Broken, Step};
    let backend = route.backend;
    let set = |name: &str| command(&format!("secret set {name}"));
    let given = backend.secrets.keys().find(|name| secrets.source(name).is_some());
    let unset = backend.secrets.keys().find(|name| secrets.source(name).is_none());
    let manual = backend.manual.as_ref().map(|step| manual_command(step, command));
    match (cause, given) {
        (Cause::Login, Some(name)) => (Step, "Login rejected", Some(set(name))),
        (Cause::Login, None) => (Step, "Login needed", unset.map(|name| set(name)).or(manual)),
        (Cause::Setup, _) => (Step, "Not set up", manual),
        (Cause::RateLimited, _) => (Step, "Rate limited", unset.map(|name| set(name))),
        (Cause::Blocked, _) if backend.desktop => (Broken, "Blocked", None),
        (Cause::Blocked, _) => (Broken, "Blocked", Some(set(&proxy_name(route)))),
        (Cause::Network | Cause::Timeout, _) => (Broken, "Network fault", None),
        _ => (Broken, "Failed", None),
    }
}

/// The narrowest proxy that the call went through.
fn proxy_name(route: &Route<'_>) -> String {
    let command = route.operation.command();
    let found = route.generation.commands().find(|(name, ..)| Some(&***name) == command);
    found.map_or(secret_name::PROXY.to_owned(), |(_, tool, _)| secret_name::proxy_of(tool))
}
