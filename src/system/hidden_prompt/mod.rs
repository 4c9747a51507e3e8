//! A hidden prompt that takes what people really paste.
//!
//! A terminal's own line editing cuts a line at 1,024 or 4,096 bytes, which cookies exceed. And a
//! prompt that stops at the first line end leaves the rest of a pasted export to the shell, which
//! runs it and keeps it in its history.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::time::Duration;

#[cfg(unix)]
use self::unix::QuietTerminal;
#[cfg(windows)]
use self::windows::QuietTerminal;

/// The silence after a line end that shows that a paste is over.
const PAUSE: Duration = Duration::from_millis(300);

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const CTRL_U: u8 = 0x15;
const ERASE: [u8; 2] = [0x08, 0x7f];

/// What was typed or pasted on the terminal at standard input, or `None` after Ctrl-C.
pub fn ask(prompt: &str) -> io::Result<Option<Vec<u8>>> {
    let mut terminal = QuietTerminal::open()?;
    let typed = write!(io::stderr(), "{prompt}").and_then(|()| read(&mut terminal));
    terminal.restore()?;
    let _ = writeln!(io::stderr());
    typed
}

fn read(terminal: &mut QuietTerminal) -> io::Result<Option<Vec<u8>>> {
    let mut typed = Vec::new();
    loop {
        let is_at_line_end = typed.ends_with(b"\n") || typed.ends_with(b"\r");
        let keys = terminal.read(is_at_line_end.then_some(PAUSE))?;
        if keys.is_empty() {
            return Ok(Some(typed));
        }
        for byte in keys {
            match byte {
                CTRL_C => return Ok(None),
                CTRL_D => return Ok(Some(typed)),
                CTRL_U => typed.clear(),
                // The bytes after a character's first are those of the form 10xxxxxx.
                _ if ERASE.contains(&byte) => while typed.pop().is_some_and(|b| b >> 6 == 2) {},
                _ => typed.push(byte),
            }
        }
    }
}
