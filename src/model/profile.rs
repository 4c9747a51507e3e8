//! The kind of machine that a manifest installs for. It is always told, so it has no `Default`.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// A desktop with a browser.
    Local,
    /// A headless machine.
    Server,
}

impl Profile {
    pub const ALL: [Self; 2] = [Self::Local, Self::Server];

    pub fn name(self) -> &'static str {
        match self {
            Self::Local => "local",
            Self::Server => "server",
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Who said which profile to use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Origin {
    #[serde(rename = "manifest")]
    Manifest,
    #[serde(rename = "--profile")]
    Flag,
    #[serde(rename = "REACH_PROFILE")]
    Variable,
}

/// What a person typed for `--profile` or `REACH_PROFILE`, not yet checked.
#[derive(Debug, Clone)]
pub struct Choice {
    pub text: String,
    pub origin: Origin,
}

/// The profile in force, and where it came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chosen {
    pub profile: Profile,
    pub origin: Origin,
}

impl Choice {
    /// The profile that was typed.
    pub fn profile(&self) -> super::diagnostic::Result<Profile> {
        let known = Profile::ALL.into_iter().find(|profile| profile.name() == self.text);
        known.ok_or_else(|| {
            let message = format!("`{}` is not a profile", self.text);
            super::diagnostic::Diagnostic::new(
                &super::codes::PROFILE_UNKNOWN,
                message,
                "write `local` or `server`",
            )
            .into()
        })
    }
}
