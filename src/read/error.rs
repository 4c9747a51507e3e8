//! What can go wrong in a call. `advice` words it for a person.

use crate::convert::{ConvertError, Textless};
use crate::launch::Denial;
use crate::model::catalog::operation::Cause;
use crate::model::diagnostic::Failure;
use crate::model::names::SecretName;
use crate::net::fetch::FetchError;

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// Each thing that is wrong with the arguments.
    #[error("{}", .0.join("; "))]
    Arguments(Vec<String>),
    /// The operation itself is written wrongly.
    #[error("{0}")]
    Definition(String),
    #[error("the secret `{0}` is not set")]
    SecretMissing(SecretName),
    /// A setting of the manifest or of the machine is needed first.
    #[error("{what}")]
    Unset { what: String, help: String },
    /// The deadline passed. A tool's last lines may say what it waited for.
    #[error("no result")]
    Timeout { last_lines: String },
    /// The work was begun, and gave no result.
    #[error("{reason}")]
    NoResult {
        cause: Cause,
        /// One line.
        reason: String,
        /// What the tool or the service said.
        detail: String,
    },
    /// What came holds no text that reach can read.
    #[error("{reason}")]
    Textless { kind: Textless, reason: String },
    /// Its cause and its next step are known where it happens.
    #[error("{reason}")]
    Advised { cause: Cause, reason: String, help: String },
    /// The sandbox kept something from a tool, which then failed.
    #[error("{}", .denial.reason)]
    Denied { denial: Denial, last_lines: String },
    /// A failure after part of the result was had, which is shown with it.
    #[error("{error}")]
    Unfinished { error: Box<CallError>, so_far: String },
    /// Something on this machine failed, such as a file, a stored secret or a tool's start.
    #[error("a failure on this machine")]
    Local(Failure),
}

impl CallError {
    pub fn new(cause: Cause, reason: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::NoResult { cause, reason: reason.into(), detail: detail.into() }
    }

    pub fn argument(problem: String) -> Self {
        Self::Arguments(vec![problem])
    }

    pub fn cause(&self) -> Cause {
        match self {
            Self::Arguments(_) => Cause::Argument,
            Self::SecretMissing(_) => Cause::SecretMissing,
            Self::Unset { .. } => Cause::Setup,
            Self::Timeout { .. } => Cause::Timeout,
            Self::NoResult { cause, .. } | Self::Advised { cause, .. } => *cause,
            Self::Unfinished { error, .. } => error.cause(),
            Self::Textless { .. } => Cause::Unreadable,
            Self::Definition(_) | Self::Denied { .. } | Self::Local(_) => Cause::Failed,
        }
    }
}

impl From<Failure> for CallError {
    fn from(failure: Failure) -> Self {
        Self::Local(failure)
    }
}

impl From<ConvertError> for CallError {
    fn from(error: ConvertError) -> Self {
        let reason = error.to_string();
        match error {
            ConvertError::Empty | ConvertError::Reported { code: None, .. } => {
                Self::new(Cause::Failed, reason, "")
            }
            ConvertError::Reported { code: Some(code), .. } => {
                Self::new(Cause::Failed, reason, format!("code: {code}"))
            }
            ConvertError::Blocked { words } => Self::new(Cause::Blocked, reason, words),
            ConvertError::Login { words } => Self::new(Cause::Login, reason, words),
            ConvertError::NoSuchPage { words } => Self::new(Cause::NotFound, reason, words),
            ConvertError::Textless { kind, .. } => Self::Textless { kind, reason },
            ConvertError::Missing { path, found } => {
                Self::new(Cause::NotFound, reason, format!("the reply has no `{path}`: {found}"))
            }
            ConvertError::Unreadable { found, .. } => Self::new(Cause::Unreadable, reason, found),
            ConvertError::TooLarge(_) => Self::new(Cause::TooLarge, reason, ""),
            ConvertError::Pattern(_) => Self::Definition(reason),
        }
    }
}

impl From<FetchError> for CallError {
    fn from(error: FetchError) -> Self {
        let reason = error.to_string();
        match error {
            FetchError::Setup(failure) => Self::Local(failure),
            FetchError::Deadline => Self::Timeout { last_lines: String::new() },
            FetchError::PrivateAddress { .. } => Self::new(Cause::PrivateAddress, reason, ""),
            FetchError::MustWait(_) => Self::new(Cause::RateLimited, reason, ""),
            FetchError::TooLarge => Self::new(Cause::TooLarge, reason, ""),
            FetchError::Unreachable { detail, .. } | FetchError::BrokenOff { detail, .. } => {
                Self::new(Cause::Network, reason, detail)
            }
            FetchError::TooManyRedirects { .. } | FetchError::BadRedirect { .. } => {
                Self::new(Cause::Failed, reason, "")
            }
        }
    }
}
