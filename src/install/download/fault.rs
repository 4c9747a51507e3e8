//! Why a transfer failed, whether it is worth another attempt, and what to tell a person.

use std::time::Duration;

use reqwest::StatusCode;

use crate::install::registry::Registry;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, causes};

/// Each failed attempt spends some of this, more for a fault that is slow or unlikely to pass.
pub const PATIENCE: u32 = 6;

/// Why one attempt failed.
#[derive(Debug)]
pub enum Fault {
    /// The answer, and the pause that it asked for.
    Status(StatusCode, Option<Duration>),
    /// Nothing came for as long as `http-timeout` allows.
    Stalled,
    /// There was no connection. This holds the error and its causes, as `Broken` does.
    Unreachable(String),
    Broken(String),
    Untrusted(String),
    /// A body that gave no length has the wrong hash, so it may only have been cut short.
    Doubtful(Failure),
    Final(Failure),
}

impl Fault {
    /// Sorts an error by its words, which are all that rattler passes on.
    pub fn of(words: String) -> Self {
        let has = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
        let status = words
            .split_once("HTTP status")
            .and_then(|(_, rest)| rest.split_once('(')?.1.get(..3)?.parse::<StatusCode>().ok());
        match status {
            Some(status) => Self::Status(status, None),
            None if is_certificate_fault(&words) => Self::Untrusted(words),
            None if has(&["proxy authorization required"]) => {
                Self::Status(StatusCode::PROXY_AUTHENTICATION_REQUIRED, None)
            }
            None if has(&["timed out", "deadline has elapsed"]) => Self::Stalled,
            None if has(&["dns error", "tcp connect error"]) => Self::Unreachable(words),
            None => Self::Broken(words),
        }
    }

    /// How much of [`PATIENCE`] it spends.
    pub fn cost(&self) -> u32 {
        match self {
            Self::Status(status, _)
                if status.is_server_error() || matches!(status.as_u16(), 408 | 429) =>
            {
                1
            }
            Self::Broken(_) => 1,
            Self::Unreachable(_) => 2,
            Self::Stalled | Self::Doubtful(_) => 3,
            Self::Status(..) | Self::Untrusted(_) | Self::Final(_) => PATIENCE,
        }
    }

    pub fn why(&self, timeout: Duration) -> String {
        match self {
            Self::Status(status, _) => format!("it answered {status}"),
            Self::Stalled => format!("the transfer stalled for {} s", timeout.as_secs()),
            Self::Unreachable(words) | Self::Broken(words) | Self::Untrusted(words) => {
                words.clone()
            }
            Self::Doubtful(_) | Self::Final(_) => "it may have been cut short".to_owned(),
        }
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        Self::of(causes(&error.without_url()))
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Final(failure)
    }
}

/// Whether rustls, uv or Node is saying that it does not trust a certificate.
pub fn is_certificate_fault(text: &str) -> bool {
    let signs = [
        "invalid peer certificate",
        "SELF_SIGNED_CERT",
        "UNABLE_TO_GET_ISSUER_CERT",
        "UNABLE_TO_VERIFY_LEAF",
        "CERT_HAS_EXPIRED",
        "ERR_TLS_CERT_ALTNAME_INVALID",
    ];
    signs.iter().any(|sign| text.contains(sign))
}

pub fn untrusted(registry: &Registry) -> Diagnostic {
    let message = format!("the certificate of {} is not trusted", registry.name());
    let help = "set `SSL_CERT_FILE` to a PEM file that holds your company's certificate authority";
    Diagnostic::new(&codes::DOWNLOAD_CERTIFICATE, message, help)
}

pub fn not_cached(what: &str) -> Diagnostic {
    let message = format!("the cache lacks {what}, and `--offline` forbids fetching");
    Diagnostic::new(&codes::DOWNLOAD_OFFLINE, message, "run the command once without `--offline`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_gets_as_many_attempts_as_it_deserves() {
        for (words, attempts) in [
            ("HTTP status server error (503 Service Unavailable) for url (x)", 6),
            ("HTTP status client error (429 Too Many Requests) for url (x)", 6),
            ("HTTP status client error (401 Unauthorized) for url (x)", 1),
            ("client error (SendRequest): connection closed before message completed", 6),
            ("client error (Connect): tcp connect error: Connection refused", 3),
            ("client error (Connect): tunnel error: proxy authorization required", 1),
            ("client error (Connect): invalid peer certificate: UnknownIssuer", 1),
            ("error decoding response body: operation timed out", 2),
        ] {
            assert_eq!(PATIENCE.div_ceil(Fault::of(words.into()).cost()), attempts, "{words}");
        }
    }
}
