//! An operation that runs a locked tool, in an empty folder that is removed afterwards.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use tokio::time::Instant;
use url::Url;

use super::bindings::Bindings;
use super::error::CallError;
use super::isolation;
use super::route::Route;
use crate::convert::{self, Body, NamedValues, Output, excerpt};
use crate::launch::{self, CaptureOptions, Obstacle, PrivateHosts};
use crate::model::catalog::operation::{Action, Cause, Reply, ReplyFormat};
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::generation::Generation;
use crate::net::fetch::FetchError;
use crate::state::secrets::Secrets;
use crate::system::env;
use crate::system::private_dir::PrivateDir;
use crate::system::process::{Ending, Finished};

/// Runs the applied tools, with their credentials, until a deadline.
#[derive(Clone)]
pub struct ToolRunner<'a> {
    pub generation: &'a Generation,
    pub secrets: &'a Secrets,
    pub deadline: Instant,
    pub private: PrivateHosts,
    /// The links that the call was given.
    pub links: Vec<Url>,
}

impl ToolRunner<'_> {
    /// Runs a command, and reads what it gives as `reply` says.
    pub async fn read(
        &self,
        command: &str,
        arguments: Vec<String>,
        reply: &Reply,
        named: &NamedValues,
        folder: &Path,
    ) -> Result<Output, CallError> {
        let finished = self.run(command, arguments, folder).await?;
        if !finished.succeeded() {
            let document = serde_json::from_slice(&finished.stdout).ok();
            let reported = document.and_then(|it| convert::reply::reported_error(reply, &it));
            let reason = format!("{command} {}", finished.how());
            return Err(match reported {
                Some(error) => error.into(),
                None => CallError::new(Cause::Failed, reason, last_lines(&finished)),
            });
        }
        convert::reply::check_words(reply, &String::from_utf8_lossy(&finished.stderr))?;
        if reply.format == ReplyFormat::Subtitles {
            return subtitles(reply, named, folder, &finished, self.deadline).await;
        }
        let may_be_empty = reply.format == ReplyFormat::JsonLines || reply.default.is_some();
        if finished.stdout.trim_ascii().is_empty() && !may_be_empty {
            let reason = format!("{command} printed nothing");
            return Err(CallError::new(Cause::Failed, reason, finished.last_lines()));
        }
        isolation::read_body(reply, &finished.stdout.into(), named, self.deadline).await
    }

    /// Runs a command to its end, whatever its status.
    pub async fn run(
        &self,
        command: &str,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        folder: &Path,
    ) -> Result<Finished, CallError> {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        let left = self.deadline.saturating_duration_since(Instant::now());
        let options =
            CaptureOptions { folder, deadline: left, private: self.private, links: &self.links };
        let (finished, obstacle) =
            launch::capture(self.generation, self.secrets, command, &arguments, options).await?;
        if let Some(obstacle) = obstacle {
            return Err(match obstacle {
                Obstacle::PrivateAddress { host } => FetchError::PrivateAddress { host }.into(),
                Obstacle::Unreachable { host, detail } => {
                    FetchError::Unreachable { host, detail }.into()
                }
                Obstacle::Denied(denial) => {
                    CallError::Denied { denial, last_lines: last_lines(&finished) }
                }
            });
        }
        match finished.ending {
            Ending::Exited(_) => Ok(finished),
            Ending::TimedOut => Err(CallError::Timeout { last_lines: last_lines(&finished) }),
            Ending::TooMuchOutput => {
                Err(CallError::new(Cause::TooLarge, format!("{command} {}", finished.how()), ""))
            }
        }
    }
}

/// What becomes of the requests that a call's tools make to private addresses.
pub fn private_hosts(route: &Route<'_>, bindings: &Bindings, allow_private: bool) -> PrivateHosts {
    let has_link =
        bindings.urls().next().is_some() || bindings.texts().any(|it| it.contains("://"));
    match &route.operation.action {
        // Its tool talks to a browser on this machine, and the browser loads the pages.
        _ if allow_private || route.backend.desktop => PrivateHosts::Allowed,
        _ if route.operation.reply.render.is_some() => PrivateHosts::LeftOut,
        Action::Run { .. } if !has_link => PrivateHosts::RefusedButFirst,
        Action::Steps(steps) if !has_link && steps.iter().all(|step| step.http.is_none()) => {
            PrivateHosts::RefusedButFirst
        }
        _ => PrivateHosts::Refused,
    }
}

/// Several tools load settings from the folder that they run in.
pub fn empty_folder() -> Result<PrivateDir> {
    Ok(PrivateDir::create()
        .map_err(|error| Diagnostic::temporary_folder(&env::temp_dir(), &error))?)
}

/// The end of a tool's output, with each long line cut.
pub fn last_lines(finished: &Finished) -> String {
    finished.last_lines().lines().map(excerpt).collect::<Vec<_>>().join("\n")
}

/// The files in `folder` that have one of `extensions`, in order of name.
pub fn files(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let paths =
        fs::read_dir(folder).io_context("list", folder)?.flatten().map(|entry| entry.path());
    let wanted =
        |path: &PathBuf| path.extension().is_some_and(|it| extensions.iter().any(|e| it == *e));
    let mut files: Vec<_> = paths.filter(wanted).collect();
    files.sort();
    Ok(files)
}

/// The words of the first subtitle file in `folder` that has any, else of what the tool printed.
async fn subtitles(
    reply: &Reply,
    named: &NamedValues,
    folder: &Path,
    finished: &Finished,
    deadline: Instant,
) -> Result<Output, CallError> {
    let files = files(folder, &["vtt", "srt"])?;
    for index in 0..=files.len() {
        let body = Body::from(match files.get(index) {
            Some(file) => fs::read(file).io_context("read", file)?,
            None => finished.stdout.clone(),
        });
        if let Some(words) = isolation::read_unless_empty(reply, &body, named, deadline).await? {
            return Ok(words);
        }
    }
    Err(CallError::new(Cause::NotFound, "no subtitles were found", finished.last_lines()))
}
