//! What went wrong, as data: a stable code, the place, the reason and the next step.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::codes::{self, Code, FailureKind};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// A file's name as a person would write it, and its decoded text.
#[derive(Debug, Clone)]
pub struct SourceFile {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl SourceFile {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// A remark on a range of bytes in the diagnostic's source.
#[derive(Debug, Clone)]
pub struct Label {
    pub span: Range<usize>,
    pub text: String,
}

#[derive(Debug, Clone)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub message: String,
    /// The next step.
    pub help: String,
    pub source: Option<SourceFile>,
    pub labels: Vec<Label>,
    /// Lines to show as they are: a child's last words, a difference, a list.
    pub detail: Option<String>,
}

impl Diagnostic {
    pub fn new(code: &'static Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            help: help.into(),
            source: None,
            labels: Vec::new(),
            detail: None,
        }
    }

    pub fn in_source(mut self, source: &SourceFile) -> Self {
        self.source = Some(source.clone());
        self
    }

    /// Names a file without showing any of its text.
    pub fn in_file(self, path: &Path) -> Self {
        self.in_source(&SourceFile::new(&path.to_string_lossy(), ""))
    }

    pub fn label(mut self, span: Range<usize>, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn detail(mut self, lines: impl Into<String>) -> Self {
        self.detail = Some(lines.into()).filter(|lines| !lines.trim().is_empty());
        self
    }

    /// The file system refused to `action` (a verb, such as "write") the file at `path`.
    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        let (code, help) = match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => (
                &codes::DISK_FULL,
                "free some space (`reach gc` removes what no project uses), then run the command again",
            ),
            PermissionDenied | ReadOnlyFilesystem => (
                &codes::DISK_DENIED,
                "give yourself access to that path; `REACH_HOME` moves reach's own folders elsewhere",
            ),
            ResourceBusy => (
                &codes::DISK_FAILED,
                "if it is a mount point, as a container's single file is, mount the folder around it instead",
            ),
            _ => (&codes::DISK_FAILED, "check that path, then run the command again"),
        };
        Self::new(code, format!("could not {action} {}: {error}", path.display()), help)
    }

    /// No private folder could be made in `folder`, which holds the system's temporary files.
    pub fn temporary_folder(folder: &Path, error: &io::Error) -> Self {
        Self {
            help: "set `TMPDIR` (`TMP` on Windows) to a folder that exists, has room, and that you may write to".into(),
            ..Self::io("create a temporary folder in", folder, error)
        }
    }

    /// Why the async runtime did not finish its work.
    pub fn stopped(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::Interrupted {
            return Self::new(
                &codes::INTERRUPTED,
                "interrupted",
                "run the command again to finish",
            );
        }
        let help = "raise the limits on processes and open files (`ulimit -u`, `ulimit -n`)";
        Self::new(&codes::RUNTIME, format!("could not start worker threads: {error}"), help)
    }

    /// A full disk at `path`, if `words` tell of one. A child process passes on no more than that.
    pub fn disk_full_in(words: &str, path: &Path) -> Option<Self> {
        let full = ["No space left on device", "Disk quota exceeded", "File too large", "ENOSPC"]
            .iter()
            .any(|sign| words.contains(sign));
        full.then(|| {
            Self::io(
                "write to",
                path,
                &io::Error::new(io::ErrorKind::StorageFull, "No space left on device"),
            )
        })
    }
}

/// Every independent reason why a command stopped.
#[derive(Debug, Clone)]
pub struct Failure {
    pub diagnostics: Vec<Diagnostic>,
}

impl Failure {
    /// Fails with `diagnostics` unless there are none.
    pub fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<()> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { diagnostics }) }
    }

    /// A refusal promises that nothing changed, so one piece of failed work outweighs it.
    pub fn kind(&self) -> FailureKind {
        let refused = |diagnostic: &Diagnostic| diagnostic.code.kind == FailureKind::Refused;
        if self.diagnostics.iter().all(refused) {
            FailureKind::Refused
        } else {
            FailureKind::Failed
        }
    }

    /// Names the file that every diagnostic is about.
    pub fn in_file(self, path: &Path) -> Self {
        Self {
            diagnostics: self
                .diagnostics
                .into_iter()
                .map(|diagnostic| diagnostic.in_file(path))
                .collect(),
        }
    }

    pub fn has(&self, code: &Code) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code == code)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

/// Turns a file system error into a diagnostic: `fs::read(&path).io_context("read", &path)?`.
pub trait IoContext<T> {
    fn io_context(self, action: &str, path: &Path) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn io_context(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|error| Diagnostic::io(action, path, &error).into())
    }
}

/// An error and its causes on one line, without the causes that their parent already quotes.
pub fn causes(error: &dyn std::error::Error) -> String {
    let mut line = error.to_string();
    for cause in std::iter::successors(error.source(), |error| error.source()) {
        let cause = cause.to_string();
        if !line.contains(&cause) {
            line = format!("{line}: {cause}");
        }
    }
    line
}
