//! Machine settings: `REACH_*` variables, over the keys of the user's `config.yaml`.
//!
//! A mirror's address may hold a password, so no error here repeats a value.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_yaml::Value;
use url::Url;

use super::dirs::Dirs;
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::names::nearest;
use crate::system::{env, fs};

const FORMAT: u64 = 1;
const KEYS: [&str; 5] = ["conda-mirror", "pypi-mirror", "npm-mirror", "http-timeout", "version"];

/// It has no `Debug`, for the passwords' sake.
pub struct Settings {
    pub mirrors: BTreeMap<Ecosystem, Url>,
    /// How long a registry may send nothing before the transfer counts as stalled.
    pub patience: Duration,
}

impl Settings {
    pub fn load(dirs: &Dirs) -> Result<Self> {
        let path = dirs.config.join("config.yaml");
        let invalid = |what: String, help: &str| -> Failure {
            Diagnostic::new(&codes::SETTINGS_INVALID, what, help).into()
        };
        let bytes =
            fs::absent_ok(fs::read_up_to(&path, 1 << 20)).to("read", &path)?.unwrap_or_default();
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let file = match serde_yaml::from_str(&text) {
            Ok(Value::Null) => serde_yaml::Mapping::new(),
            Ok(Value::Mapping(file)) => file,
            other => {
                let line = other
                    .err()
                    .and_then(|error| error.location())
                    .map_or(1, |location| location.line());
                let what = format!("{} is not a map of settings (line {line})", path.display());
                return Err(invalid(
                    what,
                    "write one setting a line, each once, such as `conda-mirror: URL`",
                ));
            }
        };
        if file.get("version").is_some_and(|version| version.as_u64() != Some(FORMAT)) {
            let message = format!(
                "{} is for a newer reach: this one reads `version: {FORMAT}`",
                path.display()
            );
            return Err(Diagnostic::new(&codes::STATE_NEWER, message, "upgrade reach").into());
        }
        if let Some(key) =
            file.keys().map(|key| key.as_str().unwrap_or_default()).find(|key| !KEYS.contains(key))
        {
            return Err(match nearest(key, KEYS) {
                Some(known) => invalid(
                    format!("`{key}` in {} is not a setting", path.display()),
                    &format!("write `{known}`"),
                ),
                None => invalid(
                    format!("{} has a key that is not a setting", path.display()),
                    &format!(
                        "the settings are {}; a proxy is stored with `reach secret set proxy`",
                        KEYS.join(", ")
                    ),
                ),
            });
        }

        // A value, and the place where it was set.
        let setting = |key: &str| {
            let variable = format!("REACH_{}", key.to_uppercase().replace('-', "_"));
            let written = file.get(key).filter(|value| !value.is_null()).map(|value| match value {
                Value::Number(number) => number.to_string(),
                other => other.as_str().unwrap_or_default().to_owned(),
            });
            let from_file = || Some((written?, format!("`{key}` in {}", path.display())));
            env::var(&variable).map(|value| (value, format!("`{variable}`"))).or_else(from_file)
        };
        let mut mirrors = BTreeMap::new();
        for ecosystem in [Ecosystem::Conda, Ecosystem::Pypi, Ecosystem::Npm] {
            if let Some((value, place)) = setting(&format!("{}-mirror", ecosystem.key())) {
                let help = "write an http, https or file URL; percent-encode `@`, `/`, `?` and `#` in a password";
                mirrors.insert(
                    ecosystem,
                    mirror(&value)
                        .ok_or_else(|| invalid(format!("{place} is not a mirror's URL"), help))?,
                );
            }
        }
        let patience = match setting("http-timeout") {
            None => 20,
            Some((value, place)) => {
                value.parse().ok().filter(|seconds| (1..=3600).contains(seconds)).ok_or_else(
                    || {
                        invalid(
                            format!("{place} is not a number of seconds"),
                            "write a whole number from 1 to 3600",
                        )
                    },
                )?
            }
        };
        Ok(Self { mirrors, patience: Duration::from_secs(patience) })
    }
}

/// The URL with a slash at its end, so that paths can be joined to it.
fn mirror(text: &str) -> Option<Url> {
    let url = Url::parse(&format!("{}/", text.trim().trim_end_matches('/'))).ok()?;
    (matches!(url.scheme(), "http" | "https" | "file")
        && url.query().is_none()
        && url.fragment().is_none())
    .then_some(url)
}
