//! Carrying out an operation, for `reach call`, the MCP server and `doctor --online`.
//!
//! ```text
//! Routes, arguments → for each backend: Bindings → tool | http | steps | transcribe → convert → Output
//! ```
//!
//! Whatever goes wrong on the way is a [`CallError`] with a cause. The cause decides whether the
//! next backend is tried, and `advice` words it with the next step for that backend.

mod advice;
mod audio;
mod backend_secrets;
mod bindings;
mod classify;
mod content;
mod error;
mod fallback;
mod fill;
mod isolation;
pub mod links;
mod network;
mod paging;
mod request;
mod response;
mod route;
pub mod search;
mod steps;
mod subtitles;
mod tool;
mod transcribe;

use std::borrow::Cow;
use std::time::Duration;

use indexmap::IndexMap;
use tokio::time::Instant;
use tracing::debug;

pub use self::advice::relay_offer;
use self::audio::AudioSource;
pub use self::audio::take_local_file;
use self::backend_secrets::BackendSecrets;
use self::bindings::Bindings;
use self::error::CallError;
use self::fallback::Attempt;
pub use self::fallback::{CallFailure, Served};
use self::network::{HostChoice, Network};
pub use self::route::{Route, Routes, find_channel};
use self::steps::StepRunner;
use self::tool::ToolRunner;
use self::transcribe::Transcriber;
use crate::convert::Output;
use crate::model::catalog::operation::Action;
use crate::model::invocation::Invocation;
use crate::state::secrets::Secrets;
use crate::system::private_dir;

pub struct CallOptions<'a> {
    /// Whether a URL may lead to a loopback, private or link-local address.
    pub allow_private: bool,
    /// Told of each stage of a long call.
    pub progress: &'a (dyn Fn(&str) + Send + Sync),
    /// How a next step names the manifest.
    pub invocation: &'a Invocation,
    /// When the caller needs the answer, if that is sooner than the operation allows.
    pub deadline: Option<Instant>,
    /// Whether a page is followed by all its links, with those of its navigation.
    pub page_links: bool,
}

impl CallOptions<'_> {
    /// `time`, or the caller's deadline if that is sooner.
    fn limit(&self, time: Instant) -> Instant {
        self.deadline.map_or(time, |deadline| deadline.min(time))
    }
}

/// The result of the first backend that gives one. `arguments` are by parameter name, and not
/// checked yet. The future is `Send`, and dropping it cancels the call.
///
/// The whole list has as long as its slowest backend would have alone.
pub async fn call(
    routes: &Routes<'_>,
    arguments: &IndexMap<String, String>,
    secrets: &Secrets,
    options: &CallOptions<'_>,
) -> Result<Served, CallFailure> {
    private_dir::sweep();
    let end = Instant::now() + routes.iter().map(Route::timeout).fold(Duration::ZERO, Ord::max);
    let mut end = options.limit(end);
    let mut attempts: Vec<Attempt<'_>> = Vec::new();
    for (index, route) in routes.iter().enumerate() {
        let mut later = Duration::ZERO;
        for next in &routes[index + 1..] {
            if BackendSecrets::new(next, secrets).missing().is_none() {
                later += next.timeout();
            }
        }
        let left = end.saturating_duration_since(Instant::now());
        let allowed = fallback::share(route.timeout(), later, left);
        match call_backend(route, arguments, secrets, options, allowed, &mut end).await {
            Ok(output) => {
                let failed =
                    attempts.iter().map(|it| (it.route.backend_name.clone(), it.error.cause()));
                let backend = route.backend_name.clone();
                return Ok(Served { backend, output, passed_over: failed.collect() });
            }
            Err(error) => {
                let is_final = !fallback::tries_next(error.cause());
                attempts.push(Attempt { route: *route, allowed, error });
                if is_final {
                    break;
                }
            }
        }
    }
    Err(fallback::explain(attempts, secrets, options.invocation))
}

/// The time that a person takes to unlock a password manager is not the service's, so it moves the
/// whole list's `end`.
async fn call_backend(
    route: &Route<'_>,
    arguments: &IndexMap<String, String>,
    secrets: &Secrets,
    options: &CallOptions<'_>,
    allowed: Duration,
    end: &mut Instant,
) -> Result<Output, CallError> {
    let title = route.title();
    debug!("calling `{title}` through the backend {}", route.backend_name);
    let mut operation = Cow::Borrowed(route.operation);
    if let Some(name) = route.local_file.and(route.operation.file_parameter()) {
        operation.to_mut().parameters.shift_remove(name);
    }
    let bindings = Bindings::new(&title, &operation, arguments)?.with_settings(route)?;
    let (own_secrets, asked) = (BackendSecrets::new(route, secrets), Instant::now());
    match options.deadline {
        Some(deadline) => {
            tokio::time::timeout_at(deadline, own_secrets.prepare()).await.map_err(|_| {
                CallError::Timeout {
                    last_lines: "a command of `secret-commands` was still running".into(),
                }
            })?
        }
        None => own_secrets.prepare().await,
    }
    *end = options.limit(*end + asked.elapsed());
    let deadline = options.limit(Instant::now() + allowed);
    perform(route, &bindings, secrets, options, deadline).await.map_err(|mut error| {
        classify::refine(&mut error, &route.backend.causes, &bindings);
        debug!("`{title}` failed, with the cause {}", error.cause().key());
        error
    })
}

async fn perform(
    route: &Route<'_>,
    bindings: &Bindings,
    secrets: &Secrets,
    options: &CallOptions<'_>,
    deadline: Instant,
) -> Result<Output, CallError> {
    let (reply, progress) = (&route.operation.reply, options.progress);
    let own_secrets = BackendSecrets::new(route, secrets);
    own_secrets.check_required()?;
    let network = Network::new(route, secrets, options.allow_private, deadline, progress)?;
    network.refuse_private(bindings.urls().collect()).await?;
    let private = tool::private_hosts(route, bindings, options.allow_private);
    let links = bindings.urls().collect();
    let tools = ToolRunner { generation: route.generation, secrets, deadline, private, links };
    let mut runner = StepRunner::new(route, &network, &tools, &own_secrets);
    runner.page_links = options.page_links;

    let output = match &route.operation.action {
        Action::Run { command, arguments } => {
            runner.run(command, arguments, reply, bindings).await?
        }
        Action::Http(http) => runner.http(http, reply, bindings).await?,
        Action::Steps(steps) => runner.steps(steps, reply, bindings).await?,
        Action::Transcribe(transcription) => {
            let (local_file, network, tools) = (route.local_file, &network, &tools);
            let source = AudioSource { transcription, local_file, bindings, network, tools };
            let transcriber = Transcriber::new(transcription, bindings, &own_secrets, progress)?;
            let service = network.fetcher(&transcriber.endpoint, HostChoice::Definition)?;
            transcriber.run(&source, &service).await?
        }
        Action::Unclear => {
            return Err(CallError::Definition(
                "it needs one of `run`, `http`, `steps` and `transcribe`".into(),
            ));
        }
    };
    Ok(own_secrets.hide_in(runner.add_notes(output)))
}
