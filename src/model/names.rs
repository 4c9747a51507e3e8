//! Names that are safe as a file name, a shell word and an argument, because no other can be made.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

const PATTERN: &str = "^[a-z0-9][a-z0-9._-]{0,63}$";
const RULE: &str = "a name has up to 64 lower-case letters, digits, `-`, `_` and `.`, and starts with a letter or digit";

fn is_name(text: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    text.len() <= 64
        && text.bytes().next().is_some_and(plain)
        && text.bytes().all(|byte| plain(byte) || b"._-".contains(&byte))
}

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl TryFrom<String> for $name {
            type Error = &'static str;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                if is_name(&text) { Ok(Self(text)) } else { Err(RULE) }
            }
        }

        impl FromStr for $name {
            type Err = &'static str;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.to_owned().try_into()
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(&self.0)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": "string", "pattern": PATTERN, "patternErrorMessage": RULE})
            }
        }
    )*};
}

names! {
    /// A place that agents read: `youtube`.
    ChannelName,
    /// A folder of shared channels, as one manifest calls it: `platform`.
    PackName,
    /// One way to serve a channel: `rdt-cli`.
    BackendName,
    /// Something that reach installs: `twitter-cli`.
    ToolName,
    /// A program that a tool exposes: `twitter`.
    CommandName,
    /// One thing to read from a channel: `subtitles`.
    OperationName,
    /// An input of an operation: `url`.
    ParameterName,
    /// A stored key, cookie or proxy: `github-token`.
    SecretName,
    /// An agent host: `claude-code`.
    HostName,
    /// An MCP server of a manifest's `servers`: `notes`.
    ServerName,
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.trim().chars().take(80).flat_map(char::to_lowercase).collect();
    let close = typed.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .map(|candidate| (strsim::damerau_levenshtein(&typed, candidate), candidate))
        .filter(|&(distance, candidate)| {
            distance <= close || (typed.len() >= 3 && candidate.starts_with(&typed))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// `word` as a POSIX shell reads it back.
pub fn shell_word(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "/._-+,:".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_and_the_schemas_pattern_agree() {
        let pattern = regex::Regex::new(PATTERN).unwrap();
        let long = "a".repeat(65);
        for good in ["gh", "yt-dlp", "exa_search", "v2ex", "whisper.cpp", &long[1..]] {
            assert!(is_name(good) && pattern.is_match(good), "{good}");
        }
        for bad in ["", "..", "../x", "a/b", "-x", "Gh", "a b", "a\n", "网", &long] {
            assert!(!is_name(bad) && !pattern.is_match(bad), "{bad}");
        }
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        let names = ["youtube", "github", "claude-code"];
        assert_eq!(nearest("YouTueb", names), Some("youtube"));
        assert_eq!(nearest("claude", names), Some("claude-code"));
        assert_eq!(nearest("mastodon", names), None);
    }
}
