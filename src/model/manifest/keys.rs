//! Keys that a map does not take, and keys that it lacks.

use serde_json::Value;

use super::mistakes::FileMistakes;
use super::schema;
use crate::model::catalog::Catalog;
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::names::nearest;
use crate::model::pointer::{child, dotted};
use crate::model::wording::{quoted, series};

/// What belongs to a machine: the words that give such a key away, what it is, and where it goes.
const MACHINE_SETTINGS: [(&[&str], &str, &str); 4] = [
    (
        &["mirror", "mirrors", "registry", "registries", "index"],
        "a mirror",
        "set `REACH_CONDA_MIRROR`, `REACH_PYPI_MIRROR` or `REACH_NPM_MIRROR` on that machine, or \
         `conda-mirror`, `pypi-mirror` or `npm-mirror` in your own config.yaml",
    ),
    (
        &["proxy", "proxies"],
        "a proxy",
        "set `HTTPS_PROXY` on that machine, or store the address there with `reach secret set proxy`",
    ),
    (
        &[
            "secret",
            "secrets",
            "token",
            "tokens",
            "cookie",
            "cookies",
            "key",
            "apikey",
            "password",
            "credentials",
        ],
        "a secret",
        "store it on that machine with `reach secret set NAME` (`reach secret list` has the names), \
         and replace it if this file was ever shared",
    ),
    (
        &["trust", "trusted"],
        "trust",
        "let each person grant it on their own machine, when `reach apply` asks or with `reach apply --trust`",
    ),
];

/// What people write for a key, when it is no slip of the fingers.
const SYNONYMS: [(&str, &str); 9] = [
    ("env", "profile"),
    ("environment", "profile"),
    ("mode", "profile"),
    ("sources", "channels"),
    ("sites", "channels"),
    ("mcpServers", "servers"),
    ("hosts", "agents"),
    ("pins", "versions"),
    ("exclude-newer", "min-release-age"),
];

/// The one of `known` that `key` was probably meant to be.
pub fn meant<'a>(key: &str, known: &[&'a str]) -> Option<&'a str> {
    let synonym = SYNONYMS.iter().find(|(written, _)| *written == key);
    let synonym = synonym.and_then(|(_, meant)| known.iter().find(|known| *known == meant));
    synonym.copied().or_else(|| nearest(key, known.iter().copied()))
}

pub fn known(rule: &Value) -> Vec<&str> {
    rule["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect()
}

/// Explains `key` in the map at `parent`, which `rule` of the schema does not allow.
pub fn unknown(mistakes: &mut FileMistakes<'_>, parent: &str, key: &str, rule: &Value) {
    let pointer = child(parent, key);
    if mistakes.is_full() || mistakes.covers(&pointer) {
        return;
    }
    let known = known(rule);
    if known.is_empty() {
        let rule = &schema::manifest()["definitions"]["ToolName"]["patternErrorMessage"];
        let help = rule.as_str().expect("the schema words the rule for names");
        let message = format!("{} can't be a name in {}", quoted(key), quoted(&dotted(parent)));
        let diagnostic = Diagnostic::new(&codes::MANIFEST_INVALID, message, help);
        return mistakes.on_key(&pointer, "not a valid name", diagnostic);
    }
    let meant = meant(key, &known);
    // At the top level, `secrets` is no slip for `servers`.
    if (meant.is_none() || parent.is_empty())
        && let Some(diagnostic) = machine_setting(key)
    {
        mistakes.hide(&pointer);
        return mistakes.on_key(&pointer, "this belongs to a machine", diagnostic);
    }

    let is_top_level = !parent.is_empty() && schema::manifest()["properties"].get(key).is_some();
    let help = match meant {
        _ if is_top_level => format!(
            "move it to the top level, without indentation; the keys here are {}",
            series(&known, "and")
        ),
        Some(meant) => {
            // The slip is then the reason why that key is missing.
            if mistakes.document.value.pointer(&child(parent, meant)).is_none() {
                mistakes.cover(&child(parent, meant));
            }
            format!("did you mean `{meant}`?")
        }
        None if Catalog::builtin().channels.contains_key(key) => {
            format!("list a channel under `channels`, as in `channels: [{key}]`")
        }
        None => format!("the keys here are {}", series(&known, "and")),
    };
    let within = if parent.is_empty() { "the manifest".into() } else { quoted(&dotted(parent)) };
    let message = format!("{} is not a key of {within}", quoted(key));
    let diagnostic = Diagnostic::new(&codes::MANIFEST_UNKNOWN_KEY, message, help);
    mistakes.on_key(&pointer, "unknown key", diagnostic);
}

fn machine_setting(key: &str) -> Option<Diagnostic> {
    let key = key.to_lowercase();
    let has = |words: &[&str]| key.split(['-', '_', '.']).any(|word| words.contains(&word));
    let (_, what, help) = MACHINE_SETTINGS.iter().find(|(words, ..)| has(words))?;
    let message = format!("a manifest can't set {what}: everyone who has the repository shares it");
    let help = format!("delete it, and {help}");
    Some(Diagnostic::new(&codes::MANIFEST_MACHINE_SETTING, message, help))
}

/// Explains that the map at `parent` lacks `key`, which `rule` of the schema requires.
pub fn missing(mistakes: &mut FileMistakes<'_>, parent: &str, key: &str, rule: &Value) {
    let help = match rule["properties"][key]["description"].as_str() {
        Some(description) => format!("add `{key}:` under it. {description}"),
        None => format!("add `{key}:` under it"),
    };
    let message = format!("{} has no `{key}`", quoted(&dotted(parent)));
    let diagnostic = Diagnostic::new(&codes::MANIFEST_MISSING_KEY, message, help);
    mistakes.on_key(&child(parent, key), format!("`{key}` is missing here"), diagnostic);
}
