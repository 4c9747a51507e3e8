//! The two streams: results on stdout, the rest on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};

use crate::model::diagnostic::{IoContext, Result};
pub use crate::model::shell::pasted_word as shell_word;
use crate::system::terminal::Stream;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// Writes a result and a line end to stdout. A reader that has left, such as `head`, is no failure.
pub fn result(text: impl Display) -> Result<()> {
    let text = text.to_string();
    let end = if text.ends_with('\n') { "" } else { "\n" };
    let mut stdout = io::stdout().lock();
    match write!(stdout, "{text}{end}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.io_context("write to", Path::new("standard output")),
    }
}

/// Writes what a site gave as a result. It must not be able to send a terminal commands.
pub fn content(text: &str) -> Result<()> {
    if Stream::Stdout.is_terminal() {
        return result(text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), ""));
    }
    result(text)
}

/// Writes the one document of a `--json` run.
pub fn json(document: &serde_json::Value) -> Result<()> {
    result(format_args!("{document:#}"))
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// `text` in `style`, where `stream` shows colour.
pub fn paint(stream: Stream, style: Style, text: impl Display) -> String {
    if stream.has_colour() { format!("{style}{text}{style:#}") } else { text.to_string() }
}
