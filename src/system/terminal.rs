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
        attached && env::var("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn has_colour(self) -> bool {
        self.is_terminal() && env::var_os("NO_COLOR").is_none()
    }

    /// Its width in columns, if it is a terminal.
    pub fn width(self) -> Option<usize> {
        let size = match self {
            Self::Stdout => rustix::termios::tcgetwinsize(io::stdout()),
            Self::Stderr => rustix::termios::tcgetwinsize(io::stderr()),
        };
        size.ok().map(|size| usize::from(size.ws_col)).filter(|&width| width > 0)
    }
}

/// Whether a person is there to answer a question.
pub fn can_prompt() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}
