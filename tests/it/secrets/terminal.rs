//! reach on a pseudo-terminal, for the tests of its questions.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Child, Command};

use rustix::fs::OFlags;
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};

pub struct Terminal {
    keyboard: File,
    child: Child,
    screen: Vec<u8>,
}

impl Terminal {
    pub fn start(mut command: Command) -> Self {
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&keyboard, FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
        let mut options = OpenOptions::new();
        options.read(true).write(true).custom_flags(OFlags::NOCTTY.bits().cast_signed());
        let stream = || options.open(&name).unwrap();
        let child = command.stdin(stream()).stdout(stream()).stderr(stream()).spawn().unwrap();
        Self { keyboard: keyboard.into(), child, screen: Vec::new() }
    }

    /// Waits until `question` is on the screen, then types `keys`.
    pub fn answer(mut self, question: &str, keys: &str) -> Self {
        while !self.text().contains(question) {
            assert!(self.read(), "{question:?} never came:\n{}", self.text());
        }
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Checks the exit status and that the terminal echoes again, and gives all that it showed.
    pub fn exits(mut self, status: i32) -> String {
        while self.read() {}
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{}", self.text());
        assert!(tcgetattr(&self.keyboard).unwrap().local_modes.contains(LocalModes::ECHO));
        self.text()
    }

    fn read(&mut self) -> bool {
        let mut chunk = [0; 4096];
        // Linux reports the end of a terminal as an error.
        let count = self.keyboard.read(&mut chunk).unwrap_or(0);
        self.screen.extend(&chunk[..count]);
        count > 0
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.screen).into_owned()
    }
}
