//! The console at standard input, with its echo and line editing off.

use std::io::{self, Read};
use std::sync::mpsc;
use std::time::Duration;

use winapi_util::{HandleRef, console};

const ENABLE_PROCESSED_INPUT: u32 = 0x1;
const ENABLE_LINE_INPUT: u32 = 0x2;
const ENABLE_ECHO_INPUT: u32 = 0x4;

const CTRL_C: u8 = 0x03;

pub struct QuietTerminal {
    original: u32,
}

impl QuietTerminal {
    pub fn open() -> io::Result<Self> {
        let original = console::mode(HandleRef::stdin())?;
        // Unprocessed, Ctrl-C is a key, and can't leave the console without its echo.
        let quiet = original & !(ENABLE_PROCESSED_INPUT | ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT);
        console::set_mode(HandleRef::stdin(), quiet)?;
        Ok(Self { original })
    }

    /// The next keys. There are none if `timeout` has passed.
    pub fn read(&mut self, timeout: Option<Duration>) -> io::Result<Vec<u8>> {
        // A read of a console has no timeout, so a thread waits in it. After a timeout that thread
        // takes the next key, so this must be the last thing that a command asks.
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || drop(sender.send(next_keys())))?;
        let Ok(keys) = receiver.recv_timeout(timeout.unwrap_or(Duration::MAX)) else {
            return Ok(Vec::new());
        };
        // A console gives a line's end as a carriage return alone.
        Ok(keys?.into_iter().map(|key| if key == b'\r' { b'\n' } else { key }).collect())
    }

    pub fn restore(self) -> io::Result<()> {
        console::set_mode(HandleRef::stdin(), self.original)
    }
}

fn next_keys() -> io::Result<Vec<u8>> {
    let mut keys = [0; 4096];
    let count = io::stdin().read(&mut keys)?;
    // A read that was broken off must not pass for the end of the value.
    Ok(if count == 0 { vec![CTRL_C] } else { keys[..count].to_vec() })
}
