//! What the streams are connected to.
//!
//! Colour is decided here, not by the crates that draw it: several of them read `CI`.

use std::io::{self, IsTerminal};

use super::env;

#[derive(Debug, Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    /// Whether it is a terminal that can redraw a line.
    pub fn is_terminal(self) -> bool {
        let attached = match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
        };
        attached && env::var("TERM").is_none_or(|term| term != "dumb") && self.takes_escapes()
    }

    #[cfg(unix)]
    fn takes_escapes(self) -> bool {
        true
    }

    /// A console has to be asked to. A terminal that is no console, such as Git Bash's, always does.
    #[cfg(windows)]
    fn takes_escapes(self) -> bool {
        use winapi_util::{HandleRef, console};
        const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
        let handle = match self {
            Self::Stdout => HandleRef::stdout(),
            Self::Stderr => HandleRef::stderr(),
        };
        let Ok(mode) = console::mode(&handle) else { return true };
        console::set_mode(&handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING).is_ok()
    }

    pub fn has_colour(self) -> bool {
        self.is_terminal() && env::var_os("NO_COLOR").is_none()
    }

    /// Its width in columns, if it is a terminal.
    pub fn width(self) -> Option<usize> {
        let size = match self {
            Self::Stdout => terminal_size::terminal_size_of(io::stdout()),
            Self::Stderr => terminal_size::terminal_size_of(io::stderr()),
        };
        size.map(|(width, _)| usize::from(width.0))
    }
}

/// Whether a person is there to answer a question.
pub fn can_prompt() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}
