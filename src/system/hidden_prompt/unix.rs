//! The terminal at standard input, with its echo and line editing off.

use std::io;
use std::time::Duration;

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

pub struct QuietTerminal {
    original: Termios,
    quiet: Termios,
}

impl QuietTerminal {
    pub fn open() -> io::Result<Self> {
        let original = termios::tcgetattr(io::stdin())?;
        let mut quiet = original.clone();
        // With signals off, Ctrl-C can't leave the terminal without its echo.
        quiet.local_modes -= LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &quiet)?;
        Ok(Self { original, quiet })
    }

    /// The next keys. There are none if the input has ended, or `timeout` has passed.
    pub fn read(&mut self, timeout: Option<Duration>) -> io::Result<Vec<u8>> {
        let tenths = timeout.map(|timeout| u8::try_from(timeout.as_millis() / 100));
        let (bytes, time) = tenths.map_or((1, 0), |tenths| (0, tenths.unwrap_or(u8::MAX)));
        self.quiet.special_codes[SpecialCodeIndex::VMIN] = bytes;
        self.quiet.special_codes[SpecialCodeIndex::VTIME] = time;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.quiet)?;
        let mut keys = [0; 4096];
        let count = rustix::io::retry_on_intr(|| rustix::io::read(io::stdin(), &mut keys))?;
        Ok(keys[..count].to_vec())
    }

    pub fn restore(self) -> io::Result<()> {
        Ok(termios::tcsetattr(io::stdin(), OptionalActions::Flush, &self.original)?)
    }
}
