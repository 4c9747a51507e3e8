//! Converting a reply in a child process, where no parser can take reach down with it.
//!
//! A thread could not be stopped at a deadline, and its stack overflow or failed allocation would
//! end the whole process, with every other call of an MCP server.

use tokio::time::Instant;

use super::error::CallError;
use crate::convert::reply_conversions::{ReadReply, ReplySource};
use crate::convert::{Body, Conversion, ConvertError, NamedValues, Output, excerpt};
use crate::model::catalog::operation::{Cause, Reply};
use crate::system::process::{Ending, Finished};
use crate::system::worker::{self, MEMORY_LIMIT};

/// Dropping the future kills the child.
pub async fn convert<C: Conversion>(
    conversion: &C,
    body: &Body,
    deadline: Instant,
) -> Result<C::Result, CallError> {
    Ok(in_child(conversion, body, deadline).await??)
}

/// The outer error is the child's own failure, and the inner one its verdict on the reply.
async fn in_child<C: Conversion>(
    conversion: &C,
    body: &Body,
    deadline: Instant,
) -> Result<Result<C::Result, ConvertError>, CallError> {
    let left = deadline.saturating_duration_since(Instant::now());
    let finished = worker::capture(C::NAME, conversion.request(body), left).await;
    let finished = finished.map_err(|error| not_started(&error.to_string()))?;
    if !finished.succeeded() {
        return Err(failure(&finished));
    }
    C::result(&finished.stdout).map_err(|error| not_started(&error.to_string()))
}

/// The result that `body` holds, as `reply` says to read it.
pub async fn read_body(
    reply: &Reply,
    body: &Body,
    named: &NamedValues,
    deadline: Instant,
) -> Result<Output, CallError> {
    let read = ReadReply { reply: reply.clone(), named: named.clone(), source: ReplySource::Body };
    Ok(convert(&read, body, deadline).await?.0)
}

/// The same, or nothing if `body` holds no text.
pub async fn read_unless_empty(
    reply: &Reply,
    body: &Body,
    named: &NamedValues,
    deadline: Instant,
) -> Result<Option<Output>, CallError> {
    let read = ReadReply { reply: reply.clone(), named: named.clone(), source: ReplySource::Body };
    match in_child(&read, body, deadline).await? {
        Err(ConvertError::Empty) => Ok(None),
        output => Ok(Some(output?.0)),
    }
}

/// The result in what is parsed already. Its fields may still hold HTML.
pub async fn read_parsed(
    reply: &Reply,
    source: ReplySource,
    named: &NamedValues,
    deadline: Instant,
) -> Result<Output, CallError> {
    let read = ReadReply { reply: reply.clone(), named: named.clone(), source };
    Ok(convert(&read, &Body::default(), deadline).await?.0)
}

fn not_started(detail: &str) -> CallError {
    let reason = "reach could not run itself to convert the reply; \
        if it was upgraded or removed while it ran, start it again";
    CallError::new(Cause::Failed, reason, detail)
}

/// The words are those with which Rust's runtime ends a process.
fn failure(finished: &Finished) -> CallError {
    let words = String::from_utf8_lossy(&finished.stderr);
    let too_large = |reason: String| CallError::new(Cause::TooLarge, reason, "");
    match finished.ending {
        Ending::TimedOut => {
            CallError::Timeout { last_lines: "The reply came, and was still being read.".into() }
        }
        Ending::TooMuchOutput => too_large(format!("converting the reply {}", finished.how())),
        _ if words.contains("memory allocation of") => {
            too_large(format!("reading the reply takes over {} MiB of memory", MEMORY_LIMIT >> 20))
        }
        _ if words.contains("overflowed its stack") => {
            too_large("the reply is nested too deeply".into())
        }
        Ending::Exited(status) if status.code() == Some(worker::REFUSED.into()) => not_started(""),
        Ending::Exited(_) => {
            let reason = format!("the parser could not read the reply, and {}", finished.how());
            CallError::new(Cause::Unreadable, reason, excerpt(&words))
        }
    }
}
