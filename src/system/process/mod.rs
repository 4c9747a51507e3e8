//! Running a program to its end, with a deadline that covers everything that it starts.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, io};

use futures::future::{FusedFuture, FutureExt};
use tokio::io::{AsyncRead, AsyncReadExt};

#[cfg(unix)]
use self::unix::Group;
#[cfg(windows)]
use self::windows::Group;
use super::command::CommandSpec;

/// The most that is kept of each stream.
const OUTPUT_LIMIT: usize = 64 << 20;

/// How long output may still arrive once the program has ended.
const DRAIN: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It printed more than reach keeps.
    TooMuchOutput,
}

/// Words that follow the program's name: "exited with status 2".
impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => write!(formatter, "exited with status {code}"),
                None => write!(formatter, "was stopped by {status}"),
            },
            Self::TimedOut => write!(formatter, "did not finish in time"),
            Self::TooMuchOutput => {
                write!(formatter, "printed more than {} MiB", OUTPUT_LIMIT >> 20)
            }
        }
    }
}

#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    pub fn how(&self) -> String {
        self.ending.to_string()
    }

    /// The end of stderr, or of stdout if that is all there is.
    pub fn last_lines(&self) -> String {
        let stream = if self.stderr.trim_ascii().is_empty() { &self.stdout } else { &self.stderr };
        let text = String::from_utf8_lossy(stream);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(15)..].join("\n")
    }
}

/// Runs `command` in a process group of its own and collects its output.
///
/// The whole group is killed when the program ends, when `deadline` passes, when this future is
/// dropped, and when reach itself is killed.
pub async fn capture(spec: &CommandSpec, stdin: Stdio, deadline: Duration) -> io::Result<Finished> {
    let (mut command, started) = (spec.starting(), Instant::now());
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::prepare(&mut command)?;
    let mut child = spawn(command.into()).await?;
    group.admit(&mut child)?;
    let pipes = (child.stdout.take(), child.stderr.take());
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());

    let ending = {
        let read = async {
            tokio::try_join!(collect(pipes.0, &mut stdout), collect(pipes.1, &mut stderr))
        };
        let mut read = std::pin::pin!(read.fuse());
        let mut ending = tokio::select! {
            status = child.wait() => Ending::Exited(status?),
            () = tokio::time::sleep(deadline) => Ending::TimedOut,
            Err(cut_short) = &mut read => cut_short.ending()?,
        };
        drop(group);
        // A daemon that left the group may hold the pipes open for ever.
        if !read.is_terminated()
            && let Ok(Err(cut_short)) = tokio::time::timeout(DRAIN, read).await
        {
            ending = cut_short.ending()?;
        }
        ending
    };
    spec.log_end(ending, started);
    Ok(Finished { ending, stdout, stderr })
}

/// A program that was just written is "busy" while another thread's fork still holds it open.
async fn spawn(mut command: tokio::process::Command) -> io::Result<tokio::process::Child> {
    for _ in 0..50 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            other => return other,
        }
    }
    command.spawn()
}

/// Why a stream was not read to its end.
enum CutShort {
    TooMuchOutput,
    Unreadable(io::Error),
}

impl CutShort {
    fn ending(self) -> io::Result<Ending> {
        match self {
            Self::TooMuchOutput => Ok(Ending::TooMuchOutput),
            Self::Unreadable(error) => {
                Err(io::Error::other(format!("its output could not be read: {error}")))
            }
        }
    }
}

async fn collect(
    pipe: Option<impl AsyncRead + Unpin>,
    bytes: &mut Vec<u8>,
) -> Result<(), CutShort> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    while pipe.read_buf(bytes).await.map_err(CutShort::Unreadable)? > 0 {
        if bytes.len() > OUTPUT_LIMIT {
            return Err(CutShort::TooMuchOutput);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::pin::Pin;
    use std::task::{Context, Poll};

    use super::*;

    struct Broken;

    impl AsyncRead for Broken {
        fn poll_read(
            self: Pin<&mut Self>,
            _: &mut Context<'_>,
            _: &mut tokio::io::ReadBuf<'_>,
        ) -> Poll<io::Result<()>> {
            Poll::Ready(Err(io::Error::other("broken")))
        }
    }

    #[tokio::test]
    async fn a_read_error_is_not_the_end_of_the_output() {
        let outcome = collect(Some(b"half".chain(Broken)), &mut Vec::new()).await;
        let error = outcome.unwrap_err().ending().unwrap_err();
        assert_eq!(error.to_string(), "its output could not be read: broken");
    }
}
