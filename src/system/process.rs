//! Running a program to its end, with a deadline that covers everything that it starts.

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncRead, AsyncReadExt};

/// The most that is kept of each stream.
const OUTPUT_LIMIT: usize = 64 << 20;

/// How long output may still arrive once the program has ended.
const DRAIN: Duration = Duration::from_millis(500);

/// A command with an empty environment, so that whatever reaches the program was put there.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    command
}

/// Another [`command`] with the same program, arguments, variables and folder.
pub fn copy_of(original: &Command) -> Command {
    let mut copy = command(original.get_program());
    let variables = original.get_envs().filter_map(|(name, value)| Some((name, value?)));
    copy.args(original.get_args()).envs(variables);
    if let Some(folder) = original.get_current_dir() {
        copy.current_dir(folder);
    }
    copy
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It printed more than reach keeps.
    TooMuchOutput,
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

    /// How it ended, to follow its name: "exited with status 2".
    pub fn how(&self) -> String {
        match self.ending {
            Ending::Exited(status) => match status.code() {
                Some(code) => format!("exited with status {code}"),
                None => format!("was stopped by {status}"),
            },
            Ending::TimedOut => "did not finish in time".into(),
            Ending::TooMuchOutput => format!("printed more than {} MiB", OUTPUT_LIMIT >> 20),
        }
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
pub async fn capture(
    mut command: Command,
    stdin: Stdio,
    deadline: Duration,
) -> io::Result<Finished> {
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut child = spawn(command.into()).await?;
    let group = child.id().and_then(Group::watch);
    let pipes = (child.stdout.take(), child.stderr.take());
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());

    let ending = {
        let read = async {
            tokio::try_join!(collect(pipes.0, &mut stdout), collect(pipes.1, &mut stderr))
        };
        let mut read = std::pin::pin!(futures::future::maybe_done(read));
        let mut timeout = std::pin::pin!(tokio::time::sleep(deadline));
        let mut reading = true;
        let ending = loop {
            tokio::select! {
                status = child.wait() => break Ending::Exited(status?),
                () = &mut timeout => break Ending::TimedOut,
                () = &mut read, if reading => {
                    reading = false;
                    if let Some(Err(ending)) = read.as_mut().output_mut() {
                        break *ending;
                    }
                }
            }
        };
        drop(group);
        // A daemon that left the group may hold the pipes open for ever.
        let _ = tokio::time::timeout(DRAIN, &mut read).await;
        read.take_output().and_then(Result::err).unwrap_or(ending)
    };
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

async fn collect(pipe: Option<impl AsyncRead + Unpin>, bytes: &mut Vec<u8>) -> Result<(), Ending> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    while pipe.read_buf(bytes).await.is_ok_and(|count| count > 0) {
        if bytes.len() > OUTPUT_LIMIT {
            return Err(Ending::TooMuchOutput);
        }
    }
    Ok(())
}

/// A process group, with a watcher inside it that kills it once reach's end of a pipe closes.
///
/// That covers SIGKILL, after which no `Drop` runs. An orphaned installer would otherwise keep its
/// environment's lock for as long as it hung.
struct Group {
    leader: Pid,
    /// `None` where there is no shell, or the group has already ended.
    _watcher: Option<tokio::process::Child>,
}

impl Group {
    fn watch(leader: u32) -> Option<Self> {
        let leader = Pid::from_raw(leader.try_into().ok()?)?;
        let mut watcher = command("/bin/sh");
        watcher.args(["-c", "read -r line; kill -s KILL 0"]).process_group(leader.as_raw_pid());
        watcher.current_dir("/").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Some(Self { leader, _watcher: tokio::process::Command::from(watcher).spawn().ok() })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // An error means that the group is already empty.
        let _ = kill_process_group(self.leader, Signal::KILL);
    }
}
