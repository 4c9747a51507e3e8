//! A value that must never be printed, and what makes one fit to store.

use url::Url;

use super::address::proxy_url;
use super::catalog::Catalog;
use super::catalog::secret::{CookieSpec, SecretSpec};
use super::codes::{self, Code};
use super::cookies::{self, CookieError};
use super::diagnostic::{Diagnostic, Result};
use super::secret_name::{PROXY, proxy_of};
use super::text::decode;

/// The most bytes that a secret may have.
pub const SIZE_LIMIT: u64 = 1 << 20;

/// How password managers start the address of a secret.
const REFERENCE_SCHEMES: [&str; 7] = ["op", "bw", "bws", "pass", "keeper", "keyring", "vault"];

/// A key, a cookie or a proxy address. It has no `Display`, and its `Debug` shows nothing of it.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn new(value: impl Into<String>) -> Self {
        Self(value.into())
    }

    /// The value itself, for the one place that it is meant to reach.
    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn is_socks(&self) -> bool {
        self.0.starts_with("socks")
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Secret(…)")
    }
}

/// What a secret's value must be.
#[derive(Debug, Clone, Copy)]
pub enum Shape<'a> {
    Key,
    Cookies(&'a CookieSpec),
    Proxy,
}

/// How closely a value is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strictness {
    /// What looks like a slip is refused.
    New,
    /// Only what can't be a secret is, since it may have been working.
    InUse,
}

impl<'a> From<&'a SecretSpec> for Shape<'a> {
    fn from(spec: &'a SecretSpec) -> Self {
        spec.cookies.as_ref().map_or(Self::Key, Self::Cookies)
    }
}

impl<'a> Shape<'a> {
    /// The shape of the secret `name`, if there is such a secret.
    pub fn of(name: &str, catalog: &'a Catalog) -> Option<Self> {
        let is_proxy = name == PROXY || catalog.tools.keys().any(|tool| name == proxy_of(tool));
        if is_proxy { Some(Self::Proxy) } else { catalog.secrets.get(name).map(Self::from) }
    }

    /// The value to store and to hand on, of what a person gave for `subject`.
    ///
    /// A refusal quotes nothing of `bytes`.
    pub fn accept(self, subject: &str, bytes: &[u8]) -> Result<Secret> {
        self.check(subject, bytes, Strictness::New)
    }

    /// As [`Self::accept`], for a value that is already stored or set. One that only looks like a
    /// slip passes.
    pub fn accept_in_use(self, subject: &str, bytes: &[u8]) -> Result<Secret> {
        self.check(subject, bytes, Strictness::InUse)
    }

    fn check(self, subject: &str, bytes: &[u8], strictness: Strictness) -> Result<Secret> {
        let is_new = strictness == Strictness::New;
        let select = if is_new { cookies::select } else { cookies::select_sendable };
        let refuse = |code: &'static Code, reason: &str, help: &str| {
            Diagnostic::new(code, format!("{subject} {reason}"), help)
        };
        let invalid = |reason, help| refuse(&codes::SECRET_INVALID, reason, help).into();
        if bytes.len() as u64 > SIZE_LIMIT {
            let help = "give the key alone, or export the cookies of that one site";
            return Err(refuse(&codes::SECRET_TOO_LARGE, "is over 1 MiB", help).into());
        }
        let text = decode(bytes).ok_or_else(|| invalid("is not text", "save it as UTF-8"))?;
        // Web pages and editors add invisible characters to what is copied from them.
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
        match self {
            _ if text.is_empty() => Err(invalid(
                "is empty",
                "type it at the prompt or pipe it in; `reach secret unset` removes a secret",
            )),
            _ if is_reference(text) || (is_new && is_unexpanded(text)) => Err(invalid(
                "says where a secret is, and is not the secret",
                "give the value itself, or name the command that prints it under `secret-commands` \
                 in reach's config.yaml: `secret-commands: {NAME: [op, read, \"op://…\"]}`",
            )),
            Self::Cookies(spec) => {
                select(text, spec).map(|kept| Secret(cookies::header(&kept))).map_err(|refusal| {
                    let (code, reason, help) = explain(&refusal, spec);
                    refuse(code, &reason, &help).into()
                })
            }
            _ if text.contains(char::is_control) => Err(invalid(
                "has more than one line, or a control character",
                "give the value alone",
            )),
            Self::Key if is_new && text.contains(['…', '•']) => Err(invalid(
                "is a key as a page shows it, with part of it left out",
                "copy it with the page's own button, or make a new one",
            )),
            Self::Key => Ok(Secret::new(text)),
            Self::Proxy if storable_proxy(text).is_none() => Err(invalid(
                "is not a proxy's address",
                "write `http://HOST:PORT` or `http://USER:PASSWORD@HOST:PORT`, or use `https`, \
                 `socks5` or `socks5h`; in a password, write `/`, `?` and `#` as `%2F`, `%3F` and `%23`",
            )),
            Self::Proxy => Ok(Secret(tidy_proxy(text))),
        }
    }
}

/// Whether it is a password manager's address.
fn is_reference(text: &str) -> bool {
    let text = text.trim_matches(['"', '\'']);
    text.split_once("://").is_some_and(|(scheme, _)| REFERENCE_SCHEMES.contains(&scheme))
}

/// Whether it looks like what a shell or an agent host was to expand.
pub fn is_unexpanded(text: &str) -> bool {
    let text = text.trim_matches(['"', '\'']);
    let is_inside = |open: &str, close: char| text.starts_with(open) && text.ends_with(close);
    is_inside("$(", ')') || is_inside("${", '}')
}

/// A stored proxy goes to every tool, so it must be plainer than reach itself needs: no SOCKS 4,
/// nothing after the port, and a scheme or a port to tell it from a pasted key.
pub fn storable_proxy(text: &str) -> Option<Url> {
    let url = proxy_url(text)?;
    let has_port = text.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    let is_bare = ["", "/"].contains(&&url[url::Position::BeforePath..]);
    let is_plain = is_bare && !url.scheme().starts_with("socks4");
    (is_plain && (has_port || text.contains("://"))).then_some(url)
}

/// The one spelling that every tool reads alike: a scheme, an escaped login, and a port.
fn tidy_proxy(text: &str) -> String {
    let Some(url) = storable_proxy(text) else { return text.to_owned() };
    let start = &url[..url::Position::AfterHost];
    // Tools disagree on a proxy's default port, so the one that parsing dropped is written out.
    format!("{start}:{}", url.port_or_known_default().unwrap_or(1080))
}

fn explain(refusal: &CookieError, spec: &CookieSpec) -> (&'static Code, String, String) {
    let site = spec.domains.first().map_or("the site", String::as_str);
    let again = format!(
        "log in to {site}, then copy a request's whole `Cookie` header or its \"Copy as cURL (bash)\" \
         from the browser's network tab, or export that site's cookies as JSON or in Netscape's \
         format; `reach login` takes them from a browser for you"
    );
    let invalid = &codes::SECRET_INVALID;
    let (code, reason) = match refusal {
        CookieError::Unrecognised if spec.required.is_empty() => {
            (invalid, "holds no cookies".into())
        }
        CookieError::Unrecognised => {
            let pairs: Vec<_> = spec.required.iter().map(|name| format!("{name}=…")).collect();
            (invalid, format!("holds no cookies: it should look like `{}`", pairs.join("; ")))
        }
        CookieError::BadJson(line, column) => {
            (invalid, format!("is JSON that is damaged at line {line}, column {column}"))
        }
        CookieError::OtherSites => {
            (&codes::SECRET_INCOMPLETE, format!("holds no cookie of {site}"))
        }
        CookieError::Missing(names) => {
            let plural = if names.len() == 1 { "" } else { "s" };
            let reason = format!("lacks the cookie{plural} `{}` of {site}", names.join("` and `"));
            (&codes::SECRET_INCOMPLETE, reason)
        }
        CookieError::Twice(name) => (invalid, format!("has two different values for `{name}`")),
        CookieError::Unclear(reason) => (invalid, (*reason).into()),
        CookieError::BadCharacter => {
            (invalid, "has a cookie that was cut short, runs on into other text, or that no browser would send".into())
        }
    };
    (code, reason, again)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepted(shape: Shape, bytes: &[u8]) -> Result<String, &'static str> {
        let outcome = shape.accept("it", bytes);
        outcome.map(|secret| secret.0).map_err(|failure| failure.diagnostics[0].code.name)
    }

    #[test]
    fn a_key_loses_only_what_surrounds_it() {
        let saved: [&[u8]; 4] =
            [b"k'= $\n", b"\xef\xbb\xbf k'= $\r\n", b"\xff\xfek\0'\0=\0 \0$\0\n\0", b"k'= $"];
        for bytes in saved {
            assert_eq!(accepted(Shape::Key, bytes).as_deref(), Ok("k'= $"));
        }
        let refused: [&[u8]; 4] = [b" \n", b"a\nb", b"a\0b", b"\xffa"];
        for bytes in refused {
            assert_eq!(accepted(Shape::Key, bytes), Err("reach::secret::invalid"));
        }
    }

    #[test]
    fn a_proxy_gets_one_spelling() {
        let cases = [
            ("http://u:p@host:8080/\n", "http://u:p@host:8080"),
            ("127.0.0.1:7890", "http://127.0.0.1:7890"),
            ("u:p@host:80", "http://u:p@host:80"),
            ("HTTP://me:p@ss@Host", "http://me:p%40ss@host:80"),
            ("socks5h://[::1]", "socks5h://[::1]:1080"),
        ];
        for (typed, stored) in cases {
            assert_eq!(accepted(Shape::Proxy, typed.as_bytes()).as_deref(), Ok(stored));
        }
        for typed in ["host", "not a proxy", "ftp://host:21", "http://u:1/2@host:3", "http://"] {
            assert_eq!(accepted(Shape::Proxy, typed.as_bytes()), Err("reach::secret::invalid"));
        }
    }

    #[test]
    fn a_reference_or_a_masked_key_is_not_the_key() {
        let refused =
            ["op://Work/Jira/token", "\"op://Work/a b/c\"", "$(pass show a)", "${KEY}", "sk-…abcd"];
        for text in refused {
            assert_eq!(accepted(Shape::Key, text.as_bytes()), Err("reach::secret::invalid"));
        }
        for text in ["https://hooks.test/T0/B1", "$2b$12$abc", "op:1"] {
            assert_eq!(accepted(Shape::Key, text.as_bytes()).as_deref(), Ok(text));
        }
    }

    #[test]
    fn debug_shows_nothing() {
        assert_eq!(format!("{:?}", Secret::new("aa11")), "Secret(…)");
    }
}
