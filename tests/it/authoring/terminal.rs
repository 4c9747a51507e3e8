//! reach on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::{Outcome, Sandbox};

const END_OF_INPUT: &str = "\x04";

/// Runs reach on a terminal of 60 columns, at which `typed` has been typed. The screen is given as stdout.
pub fn on_terminal(sandbox: &Sandbox, arguments: &str, typed: &str) -> Outcome {
    let mut screen = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    fcntl_setfd(&screen, FdFlags::CLOEXEC).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let (name, flags) = (ptsname(&screen, Vec::new()).unwrap(), OFlags::RDWR | OFlags::NOCTTY);
    let line = File::from(rustix::fs::open(name, flags | OFlags::CLOEXEC, Mode::empty()).unwrap());
    tcsetwinsize(&line, Winsize { ws_row: 24, ws_col: 60, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    // A question too many then fails the test, and does not hang it.
    write!(screen, "{typed}{}", END_OF_INPUT.repeat(3)).unwrap();

    let mut child = (sandbox.command(&arguments.split(' ').collect::<Vec<_>>()))
        .stdin(line.try_clone().unwrap())
        .stdout(line.try_clone().unwrap())
        .stderr(line)
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // Linux reports the other side's closing as an error.
    let _ = screen.read_to_end(&mut shown);
    let stdout = String::from_utf8_lossy(&shown).replace('\r', "");
    Outcome { status: child.wait().unwrap().code(), stdout, stderr: String::new() }
}
