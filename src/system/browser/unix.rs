//! Chromium reads commands from descriptor 3 and answers on 4. Each message is JSON, then a zero.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use command_fds::{CommandFdExt, FdMapping};
use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::pipe;

use crate::system::command::CommandSpec;
use crate::system::env;
use crate::system::private_dir::PrivateDir;

/// They keep it from the person's keyring and account, and from asking anything at its first start.
const SWITCHES: [&str; 8] = [
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
];

const PROFILE: &str = "profile";
const LOG: &str = "log";
const MESSAGE_LIMIT: u64 = 16 << 20;

/// How long it may take to close by itself.
const GRACE: Duration = Duration::from_secs(3);

/// Reads the browser's process group. If its input then ends, reach was killed, and it cleans up.
/// The folder around the profile goes only if that leaves it empty.
const WATCH: &str = r#"read -r group; read -r _; sleep 1
[ -n "$group" ] && kill -s KILL -- "-$group" && sleep 1
rm -rf -- "$1"; rmdir -- "${1%/*}""#;

/// Dropping it closes the browser and deletes its profile. Fields are dropped in this order.
pub struct Browser {
    /// Chromium closes once this does.
    commands: pipe::Sender,
    answers: BufReader<pipe::Receiver>,
    _process: BrowserProcess,
    folder: PrivateDir,
    _watcher: Watcher,
    last_id: u64,
}

struct BrowserProcess(Child);

struct Watcher(Child);

pub fn check_supported() -> io::Result<()> {
    Ok(())
}

impl Browser {
    /// Starts the program of `spec` at `page`. It must be called inside the async runtime.
    pub fn open(mut spec: CommandSpec, page: &url::Url) -> io::Result<Self> {
        let folder = PrivateDir::create()?;
        let mut watcher = Watcher::start(folder.whole())?;
        let mut profile = OsString::from("--user-data-dir=");
        profile.push(folder.path().join(PROFILE));
        // Chromium refuses to run as root inside its sandbox.
        let as_root = geteuid().is_root().then_some("--no-sandbox");
        spec.args(SWITCHES).arg(profile).args(as_root).arg(page.as_str());
        // Crash reports would still go into the person's own profile.
        spec.env("CHROME_CONFIG_HOME", folder.path());

        let ((commands, its_input), (its_output, answers)) = (pipe::pipe()?, pipe::pipe()?);
        let descriptors = vec![
            FdMapping { parent_fd: its_input.into_blocking_fd()?, child_fd: 3 },
            FdMapping { parent_fd: its_output.into_blocking_fd()?, child_fd: 4 },
        ];
        let mut command = spec.starting();
        command.fd_mappings(descriptors).expect("the two numbers differ").process_group(0);
        command.stdin(Stdio::null()).stdout(Stdio::null());
        let process =
            BrowserProcess(command.stderr(File::create(folder.path().join(LOG))?).spawn()?);
        writeln!(watcher.0.stdin.as_mut().expect("it was piped"), "{}", process.0.id())?;
        let answers = BufReader::new(answers);
        Ok(Self { commands, answers, _process: process, folder, _watcher: watcher, last_id: 0 })
    }

    /// The result of a method that takes no parameters. Once the browser has gone, the error is
    /// `BrokenPipe`.
    pub async fn ask(&mut self, method: &str) -> io::Result<Value> {
        self.last_id += 1;
        let message = format!("{}\0", json!({"id": self.last_id, "method": method}));
        self.commands.write_all(message.as_bytes()).await?;
        loop {
            let mut bytes = Vec::new();
            (&mut self.answers).take(MESSAGE_LIMIT).read_until(0, &mut bytes).await?;
            if bytes.last() != Some(&0) && (bytes.len() as u64) < MESSAGE_LIMIT {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            let mut answer = serde_json::from_slice::<Value>(&bytes[..bytes.len() - 1])
                .map_err(|_| io::Error::other("its answer is not JSON"))?;
            if answer["id"] == self.last_id {
                let result = answer.get_mut("result").map(Value::take);
                return result.ok_or_else(|| io::Error::other(format!("it refused `{method}`")));
            }
        }
    }

    /// Whether it has written to the profile that it was given. A policy, a wrapper or a confined
    /// package can make it use another.
    pub fn uses_new_profile(&self) -> bool {
        fs::read_dir(self.folder.path().join(PROFILE)).is_ok_and(|mut it| it.next().is_some())
    }

    /// The end of what it wrote to stderr.
    pub fn last_lines(&self) -> String {
        let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines = Vec::from_iter(log.lines().filter(|line| !line.trim().is_empty()));
        lines[lines.len().saturating_sub(5)..].join("\n")
    }
}

impl Drop for BrowserProcess {
    fn drop(&mut self) {
        let started = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && started.elapsed() < GRACE {
            std::thread::sleep(Duration::from_millis(20));
        }
        // An error means that the group is already empty.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

impl Watcher {
    /// In a process group of its own, so that it outlives whatever ends reach's.
    fn start(folder: &Path) -> io::Result<Self> {
        let mut watcher = Command::new("/bin/sh");
        watcher.args(["-c", WATCH, "sh"]).arg(folder).current_dir("/").process_group(0);
        watcher.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        watcher.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
