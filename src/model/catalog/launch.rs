//! How a tool is started: its settings, credentials and proxy.
//!
//! Values are [`Template`]s. One rule covers all that is optional: a variable, a group of
//! arguments, a JSON member or a file is left out when a placeholder in it has no value.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Launch {
    /// Variables to set. A value may hold `{NAME:secret}`, `{SECRET:cookie:NAME}`, `{proxy}`,
    /// `{certificates}`, `{PATH:file}`, `{private}`, `{launchers}` or `{now}`, and is left out
    /// when one of them has no value.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub env: IndexMap<String, Template>,
    /// The caller's variables that must not reach it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unset: Vec<String>,
    /// Arguments that go before the caller's. They can't hold a secret.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<Arguments>,
    /// Files written for each run into a private folder, by their paths inside it.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub files: IndexMap<String, File>,
    /// Whether the private folder is its `HOME`, which hides the user's browsers from it.
    pub private_home: bool,
    /// Programs that it must not find on `PATH`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hide: Vec<String>,
    /// The limits of its support for proxies.
    pub proxy: ProxyLimits,
}

/// Arguments that are given together or not at all.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    /// The arguments.
    pub add: Vec<Template>,
    /// A placeholder that must have a value for them to be given.
    #[serde(rename = "if", default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Template>,
}

/// What a private file holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum File {
    /// This text, as it is written.
    Text(String),
    /// This text, with its placeholders filled.
    Template(Template),
    /// This JSON, with placeholders filled in its strings. A string that is only `{SECRET:cookies}`
    /// becomes a map of names to values, and one that is only `{now}` a number.
    Json(Value),
    /// The cookies of this secret, in Netscape's format.
    Netscape(String),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ProxyLimits {
    /// Whether it can't use a SOCKS proxy. It is then not started with one.
    pub http_only: bool,
    /// Which of its traffic goes around a proxy, as a clause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<String>,
}

/// Text with `{placeholders}`. `{{` and `}}` stand for the braces themselves.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Template(pub String);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Fill(Placeholder<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placeholder<'a> {
    /// A key, or cookies as a header's value.
    Secret(&'a str),
    /// One cookie's value.
    Cookie { secret: &'a str, name: &'a str },
    /// All of a secret's cookies, as a JSON map.
    Cookies(&'a str),
    /// The proxy that is stored for the tool, or for everything.
    Proxy,
    /// The file that `SSL_CERT_FILE` names.
    Certificates,
    /// Where one of `files` was written.
    File(&'a str),
    /// The run's private folder.
    Private,
    /// The folder of launchers, for a tool that starts another.
    Launchers,
    /// Seconds since 1970.
    Now,
}

impl<'a> Placeholder<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        Some(match text.split_once(':') {
            Some((name, "secret")) => Self::Secret(name),
            Some((name, "cookies")) => Self::Cookies(name),
            Some((path, "file")) => Self::File(path),
            Some((secret, rest)) => Self::Cookie { secret, name: rest.strip_prefix("cookie:")? },
            None => match text {
                "proxy" => Self::Proxy,
                "certificates" => Self::Certificates,
                "private" => Self::Private,
                "launchers" => Self::Launchers,
                "now" => Self::Now,
                _ => return None,
            },
        })
    }

    /// The catalog secret that it draws on.
    pub fn secret(self) -> Option<&'a str> {
        match self {
            Self::Secret(secret) | Self::Cookies(secret) | Self::Cookie { secret, .. } => {
                Some(secret)
            }
            _ => None,
        }
    }
}

/// Splits a template's text, or gives the part of it that is no placeholder.
pub fn pieces(mut text: &str) -> Result<Vec<Piece<'_>>, &str> {
    let mut pieces = Vec::new();
    while let Some(at) = text.find(['{', '}']) {
        let (plain, rest) = text.split_at(at);
        pieces.extend((!plain.is_empty()).then_some(Piece::Text(plain)));
        let (piece, length) = if rest.starts_with("{{") || rest.starts_with("}}") {
            (Piece::Text(&rest[..1]), 2)
        } else {
            let whole = rest.find('}').map_or(rest, |end| &rest[..=end]);
            let inside = whole.strip_prefix('{').and_then(|inside| inside.strip_suffix('}'));
            (Piece::Fill(inside.and_then(Placeholder::parse).ok_or(whole)?), whole.len())
        };
        pieces.push(piece);
        text = &rest[length..];
    }
    pieces.extend((!text.is_empty()).then_some(Piece::Text(text)));
    Ok(pieces)
}

/// The placeholders of a template's text.
pub fn placeholders(text: &str) -> impl Iterator<Item = Placeholder<'_>> {
    pieces(text).into_iter().flatten().filter_map(|piece| match piece {
        Piece::Fill(placeholder) => Some(placeholder),
        Piece::Text(_) => None,
    })
}

impl Template {
    /// Whether a secret's value, or a part of one, goes into it.
    pub fn holds_secret(&self) -> bool {
        placeholders(&self.0).any(|placeholder| placeholder.secret().is_some())
    }

    pub fn holds_proxy(&self) -> bool {
        placeholders(&self.0).any(|placeholder| placeholder == Placeholder::Proxy)
    }
}

impl Arguments {
    pub fn templates(&self) -> impl Iterator<Item = &str> {
        self.add.iter().chain(&self.condition).map(|template| template.0.as_str())
    }
}

impl File {
    pub fn templates(&self) -> Vec<&str> {
        fn strings(value: &Value) -> Vec<&str> {
            match value {
                Value::String(text) => vec![text],
                Value::Array(items) => items.iter().flat_map(strings).collect(),
                Value::Object(members) => members.values().flat_map(strings).collect(),
                _ => Vec::new(),
            }
        }
        match self {
            Self::Text(_) | Self::Netscape(_) => Vec::new(),
            Self::Template(template) => vec![&template.0],
            Self::Json(value) => strings(value),
        }
    }
}

impl Launch {
    /// The secrets that the tool is given.
    pub fn secrets(&self) -> BTreeSet<&str> {
        let jars = self.files.values().filter_map(|file| match file {
            File::Netscape(secret) => Some(secret.as_str()),
            _ => None,
        });
        self.placeholders().filter_map(Placeholder::secret).chain(jars).collect()
    }

    pub fn names_private_folder(&self) -> bool {
        self.placeholders().any(|placeholder| placeholder == Placeholder::Private)
    }

    fn placeholders(&self) -> impl Iterator<Item = Placeholder<'_>> {
        let env = self.env.values().map(|template| template.0.as_str());
        let arguments = self.arguments.iter().flat_map(Arguments::templates);
        let files = self.files.values().flat_map(File::templates);
        env.chain(arguments).chain(files).flat_map(placeholders)
    }
}

#[cfg(test)]
mod tests {
    use super::Piece::{Fill, Text};
    use super::*;

    #[test]
    fn templates_split_into_text_and_placeholders() {
        let cookie = Fill(Placeholder::Cookie { secret: "x-cookies", name: "a:b" });
        let cases: [(&str, &[Piece]); 5] = [
            ("", &[]),
            ("Bearer {key:secret}", &[Text("Bearer "), Fill(Placeholder::Secret("key"))]),
            ("{x-cookies:cookie:a:b}", &[cookie]),
            ("{private}/网", &[Fill(Placeholder::Private), Text("/网")]),
            ("{{{now}}}", &[Text("{"), Fill(Placeholder::Now), Text("}")]),
        ];
        for (text, expected) in cases {
            assert_eq!(pieces(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn what_is_no_placeholder_is_named() {
        let cases =
            [("a {home} b", "{home}"), ("{x:cookie}", "{x:cookie}"), ("{now", "{now"), ("a}", "}")];
        for (text, bad) in cases {
            assert_eq!(pieces(text), Err(bad), "{text}");
        }
    }
}
