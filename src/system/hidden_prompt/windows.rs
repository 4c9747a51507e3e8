//! The console at standard input, with its echo and line editing off.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use winapi_util::{HandleRef, console};

const ENABLE_PROCESSED_INPUT: u32 = 0x1;
const ENABLE_LINE_INPUT: u32 = 0x2;
const ENABLE_ECHO_INPUT: u32 = 0x4;

pub struct QuietTerminal {
    original: u32,
    keys: Receiver<io::Result<Vec<u8>>>,
}

impl QuietTerminal {
    pub fn open() -> io::Result<Self> {
        let original = console::mode(HandleRef::stdin())?;
        // Unprocessed, Ctrl-C is a key, and can't leave the console without its echo.
        let quiet = original & !(ENABLE_PROCESSED_INPUT | ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT);
        console::set_mode(HandleRef::stdin(), quiet)?;
        // A read of a console has no timeout, so a thread waits in it. That thread takes the next
        // key too, so this must be the last thing that a command asks.
        let (sender, keys) = mpsc::channel();
        std::thread::spawn(move || while sender.send(next_keys()).is_ok() {});
        Ok(Self { original, keys })
    }

    /// The next keys. There are none if the input has ended, or `timeout` has passed.
    pub fn read(&mut self, timeout: Option<Duration>) -> io::Result<Vec<u8>> {
        let keys = self.keys.recv_timeout(timeout.unwrap_or(Duration::MAX));
        let keys = keys.unwrap_or(Ok(Vec::new()))?;
        // A console gives a line's end as a carriage return alone.
        Ok(keys.into_iter().map(|key| if key == b'\r' { b'\n' } else { key }).collect())
    }

    pub fn restore(self) -> io::Result<()> {
        console::set_mode(HandleRef::stdin(), self.original)
    }
}

fn next_keys() -> io::Result<Vec<u8>> {
    let mut keys = [0; 4096];
    let count = io::stdin().read(&mut keys)?;
    Ok(keys[..count].to_vec())
}
