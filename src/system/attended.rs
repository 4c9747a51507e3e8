//! Running a program that may ask the person at the terminal something, such as a passphrase.

use std::io;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::io::AsyncReadExt;

use super::command::CommandSpec;
use super::process::{self, Ending, Finished};
use super::terminal;

/// How long output may still arrive once the program has ended.
const DRAIN: Duration = Duration::from_millis(500);

/// As [`process::capture`], but where a person is there, the program has the terminal as its stdin
/// and stderr. Only reach's own process group may read from that, so the deadline then ends the
/// program alone. It stops reading after `limit` bytes.
pub async fn capture(spec: &CommandSpec, limit: u64, deadline: Duration) -> io::Result<Finished> {
    if !terminal::can_prompt() {
        return process::capture(spec, Stdio::null(), deadline).await;
    }
    let (mut command, started) = (tokio::process::Command::from(spec.starting()), Instant::now());
    let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let mut pipe = child.stdout.take().expect("it was piped").take(limit);
    let mut stdout = Vec::new();
    let run = async {
        let status = tokio::select! {
            status = child.wait() => status?,
            read = pipe.read_to_end(&mut stdout) => {
                read?;
                drop(pipe);
                return child.wait().await;
            }
        };
        // An agent that it started may hold the pipe open for ever.
        if let Ok(read) = tokio::time::timeout(DRAIN, pipe.read_to_end(&mut stdout)).await {
            read?;
        }
        Ok(status)
    };
    let ending = match tokio::time::timeout(deadline, run).await {
        Ok(status) => Ending::Exited(status?),
        Err(_) => Ending::TimedOut,
    };
    spec.log_end(ending, started);
    Ok(Finished { ending, stdout, stderr: Vec::new() })
}
