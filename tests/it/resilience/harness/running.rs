//! A reach that is still running, and gates that hold it at a known point.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use crate::support::{Outcome, Run, Sandbox, Server};

/// Waits for `condition`. The limit is there only so that a failing test ends.
#[track_caller]
pub fn until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// It is killed when dropped.
pub struct Running {
    child: Child,
    streams: [NamedTempFile; 2],
}

impl Running {
    pub fn start(command: Command) -> Self {
        Self::start_with(command, |command| command)
    }

    /// `redirect` may send a stream somewhere else than to the outcome.
    pub fn start_with(
        mut command: Command,
        redirect: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Self {
        // A shell starts a background job with Ctrl-C ignored. Children don't inherit a handler.
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let always = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(Signal::INT.as_raw(), always).unwrap();
        });
        let streams = [(); 2].map(|()| NamedTempFile::new().unwrap());
        command.stdout(streams[0].reopen().unwrap()).stderr(streams[1].reopen().unwrap());
        Self { child: redirect(&mut command).spawn().unwrap(), streams }
    }

    #[track_caller]
    pub fn until_it_says(&mut self, text: &str) {
        until(&format!("it says {text:?}"), || {
            let (has_ended, said) = (self.ended().is_some(), self.stream(1));
            assert!(said.contains(text) || !has_ended, "it ended without {text:?}:\n{said}");
            said.contains(text)
        });
    }

    pub fn signal(&mut self, signal: Signal) {
        // Once it is reaped, its number may be another's.
        if self.ended().is_none() {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
        }
    }

    pub fn ended(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        until("it ends", || self.ended().is_some());
        let status = self.ended().unwrap().code();
        Outcome { status, stdout: self.stream(0), stderr: self.stream(1) }
    }

    fn stream(&self, index: usize) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.streams[index]).unwrap()).into_owned()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// Holds the first request whose path contains a given text, until it is dropped.
pub struct Gate {
    reached: Arc<AtomicBool>,
    open: Arc<AtomicBool>,
}

impl Gate {
    pub fn at(server: &Server, part: &'static str) -> Self {
        let gate = Self { reached: Arc::default(), open: Arc::default() };
        let (reached, open) = (gate.reached.clone(), gate.open.clone());
        server.handle(move |request| {
            if request.path().contains(part) && !reached.swap(true, Ordering::SeqCst) {
                until("the gate opens", || open.load(Ordering::SeqCst));
            }
            None
        });
        gate
    }

    #[track_caller]
    pub fn until_reached(&self) {
        until("a request is at the gate", || self.reached.load(Ordering::SeqCst));
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.open.store(true, Ordering::SeqCst);
    }
}

/// Watches a script that hangs the first time that it runs, and a child of it, through a named pipe.
/// A process number would not do: a killed orphan keeps its own until something reaps it.
pub struct Hang {
    pipe: PathBuf,
    reader: JoinHandle<()>,
    started: Arc<AtomicBool>,
}

impl Hang {
    pub fn new(sandbox: &Sandbox) -> Self {
        let (pipe, started) = (sandbox.root.join("hang"), Arc::new(AtomicBool::new(false)));
        sandbox.program("mkfifo").arg(&pipe).outcome().ok();
        let (path, flag) = (pipe.clone(), started.clone());
        let reader = thread::spawn(move || {
            let mut file = File::open(&path).unwrap();
            file.read_exact(&mut [0]).unwrap();
            std::fs::remove_file(path).unwrap();
            flag.store(true, Ordering::SeqCst);
            file.read_to_end(&mut Vec::new()).unwrap();
        });
        Self { pipe, reader, started }
    }

    pub fn script(&self) -> String {
        let pipe = self.pipe.display();
        format!("if [ -p '{pipe}' ]; then exec 3>'{pipe}'; /bin/sleep 120 & echo >&3; wait; fi")
    }

    #[track_caller]
    pub fn until_started(&self) {
        until("the script hangs", || self.started.load(Ordering::SeqCst));
    }

    #[track_caller]
    pub fn until_all_have_gone(&self) {
        until("the script and its child have gone", || self.reader.is_finished());
    }
}

/// Writes to `stream` until the next write to it would block.
pub fn clog(mut stream: &UnixStream) {
    stream.set_nonblocking(true).unwrap();
    while stream.write(&[b' '; 1024]).is_ok() {}
    while stream.write(b" ").is_ok() {}
    stream.set_nonblocking(false).unwrap();
}
