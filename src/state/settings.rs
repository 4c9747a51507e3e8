//! Machine settings: `REACH_*` variables, over the keys of the user's `config.yaml`.
//!
//! A mirror's address may hold a password, so no error here repeats a value.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde_yaml::{Mapping, Value};
use url::Url;

use super::dirs::Dirs;
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::names::nearest;
use crate::system::{env, fs};

const FORMAT: u64 = 1;
const SIZE_LIMIT: u64 = 1 << 20;
const SECRET_COMMANDS: &str = "secret-commands";
const KEYS: [&str; 9] = [
    "conda-mirror",
    "pypi-mirror",
    "npm-mirror",
    "osv-mirror",
    "http-timeout",
    "contact",
    "browser",
    SECRET_COMMANDS,
    "version",
];

/// It has no `Debug`, for the passwords' sake.
pub struct Settings {
    pub mirrors: BTreeMap<Ecosystem, Url>,
    /// How long a registry may send nothing before the transfer counts as stalled.
    pub read_timeout: Duration,
}

impl Settings {
    pub fn load(dirs: &Dirs) -> Result<Self> {
        let path = dirs.config.join("config.yaml");
        let file = read(&path)?;
        let setting = |key: &str| setting(&file, &path, key);
        setting("contact").map(checked_contact).transpose()?;
        setting("osv-mirror").map(osv_mirror).transpose()?;
        commands_in(&file, &path)?;
        let mut mirrors = BTreeMap::new();
        for ecosystem in [Ecosystem::Conda, Ecosystem::Pypi, Ecosystem::Npm] {
            if let Some((value, place)) = setting(&format!("{}-mirror", ecosystem.key())) {
                mirrors.insert(ecosystem, mirror(&value, &place)?);
            }
        }
        let seconds = match setting("http-timeout") {
            Some((value, place)) => seconds(&value, &place)?,
            None => 20,
        };
        Ok(Self { mirrors, read_timeout: Duration::from_secs(seconds) })
    }
}

/// How `audit` reaches OSV.
pub struct OsvSettings {
    pub mirror: Option<Url>,
    pub read_timeout: Duration,
}

impl OsvSettings {
    pub fn load(dirs: &Dirs) -> Result<Self> {
        let path = dirs.config.join("config.yaml");
        let file = read(&path)?;
        let seconds = match setting(&file, &path, "http-timeout") {
            Some((value, place)) => seconds(&value, &place)?,
            // OSV may work on a batch for 35 seconds before it sends a byte.
            None => 45,
        };
        let mirror = setting(&file, &path, "osv-mirror").map(osv_mirror).transpose()?;
        Ok(Self { mirror, read_timeout: Duration::from_secs(seconds) })
    }
}

fn osv_mirror((text, place): (String, String)) -> Result<Url> {
    let help = "write the http or https URL that stands for https://api.osv.dev";
    let url = mirror(&text, &place).ok().filter(|url| url.scheme() != "file");
    url.ok_or_else(|| invalid(format!("{place} is not the URL of a mirror of OSV"), help))
}

/// What to do where a service wants to know who is calling.
pub const SET_CONTACT: &str =
    "set `REACH_CONTACT`, or `contact` in reach's config.yaml, to your name and e-mail address";

/// Who is calling, for the User-Agent of reads. It is the only setting that they use.
pub fn contact(config_dir: &Path) -> Result<Option<String>> {
    let path = config_dir.join("config.yaml");
    setting(&read(&path)?, &path, "contact").map(checked_contact).transpose()
}

fn checked_contact((text, place): (String, String)) -> Result<String> {
    let is_plain = text.chars().all(|c| matches!(c, ' '..='~') && !"()".contains(c));
    if !is_plain || text.trim().is_empty() || text.len() > 200 {
        let help =
            "write a name and an e-mail address, in up to 200 ASCII characters with no parentheses";
        return Err(invalid(format!("{place} can't stand in a User-Agent"), help));
    }
    Ok(text.trim().into())
}

/// The program in which `reach login` opens a site.
pub fn browser(config_dir: &Path) -> Result<Option<String>> {
    let path = config_dir.join("config.yaml");
    let Some((program, place)) = setting(&read(&path)?, &path, "browser") else { return Ok(None) };
    if program.trim().is_empty() {
        let help = "write one program's name or path, such as `browser: chromium`";
        return Err(invalid(format!("{place} is not a program"), help));
    }
    Ok(Some(program))
}

/// For each secret that has one, a program and its arguments. No variable can set these.
pub fn secret_commands(config_dir: &Path) -> Result<BTreeMap<String, Vec<String>>> {
    let path = config_dir.join("config.yaml");
    let text = read_text(&path)?;
    // Every launcher comes here, and a mistake in an unrelated setting must not stop a tool.
    if !(text.contains("secret") && text.contains("command")) {
        return Ok(BTreeMap::new());
    }
    commands_in(&parse(&text, &path)?, &path)
}

fn commands_in(file: &Mapping, path: &Path) -> Result<BTreeMap<String, Vec<String>>> {
    let refuse = |fault: &str| {
        let help = "write a secret's name, then a list of the program and its arguments, as no \
                    shell is used: `github-token: [pass, show, github]`; put a number in quotes";
        invalid(format!("`{SECRET_COMMANDS}` in {} {fault}", path.display()), help)
    };
    let entries = match file.get(SECRET_COMMANDS) {
        None | Some(Value::Null) => return Ok(BTreeMap::new()),
        Some(Value::Mapping(entries)) => entries,
        Some(_) => return Err(refuse("is not a map")),
    };
    let mut commands = BTreeMap::new();
    for (place, (name, words)) in (1..).zip(entries) {
        let words: Option<Vec<_>> = (words.as_sequence())
            .and_then(|words| words.iter().map(|word| word.as_str().map(str::to_owned)).collect());
        let words = words.filter(|words| words.first().is_some_and(|program| !program.is_empty()));
        let (Some(name), Some(words)) = (name.as_str(), words) else {
            return Err(refuse(&format!("has no list of words in its entry {place}")));
        };
        commands.insert(name.to_owned(), words);
    }
    Ok(commands)
}

/// A value, and the place where it was set.
fn setting(file: &Mapping, path: &Path, key: &str) -> Option<(String, String)> {
    let variable = format!("REACH_{}", key.to_uppercase().replace('-', "_"));
    let written = file.get(key).filter(|value| !value.is_null()).map(|value| match value {
        Value::Number(number) => number.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    });
    let from_file = || Some((written?, format!("`{key}` in {}", path.display())));
    env::var(&variable).map(|value| (value, format!("`{variable}`"))).or_else(from_file)
}

fn read(path: &Path) -> Result<Mapping> {
    parse(&read_text(path)?, path)
}

/// Empty if there is no such file.
fn read_text(path: &Path) -> Result<String> {
    let shown = path.display();
    let bytes = fs::absent_ok(fs::read_up_to(path, SIZE_LIMIT)).io_context("read", path)?;
    let bytes = bytes.unwrap_or_default();
    if bytes.len() as u64 > SIZE_LIMIT {
        return Err(invalid(format!("{shown} is over 1 MiB"), "keep only reach's settings in it"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The file's settings, once its version and keys are known to be this reach's.
fn parse(text: &str, path: &Path) -> Result<Mapping> {
    let shown = path.display();
    let file = match serde_yaml::from_str(text) {
        Ok(Value::Null) => Mapping::new(),
        Ok(Value::Mapping(file)) => file,
        other => {
            let line = other.err().and_then(|error| error.location()).map_or(1, |at| at.line());
            let help = "write one setting a line, each once, such as `conda-mirror: URL`";
            return Err(invalid(format!("{shown} is not a map of settings (line {line})"), help));
        }
    };
    match file.get("version").map_or(Some(FORMAT), Value::as_u64) {
        Some(FORMAT) => {}
        Some(newer) if newer > FORMAT => {
            let message =
                format!("{shown} has format {newer}, and this reach reads up to {FORMAT}");
            return Err(Diagnostic::new(&codes::STATE_NEWER, message, "upgrade reach").into());
        }
        _ => {
            let help = format!("write `version: {FORMAT}`, or leave it out");
            return Err(invalid(format!("`version` in {shown} is not a format"), &help));
        }
    }
    let mut keys = file.keys().map(|key| key.as_str().unwrap_or_default());
    let Some(unknown) = keys.find(|key| !KEYS.contains(key)) else { return Ok(file) };
    Err(match nearest(unknown, KEYS) {
        Some(known) => {
            invalid(format!("`{unknown}` in {shown} is not a setting"), &format!("write `{known}`"))
        }
        None => {
            let help = format!(
                "the settings are {}; a proxy is stored with `reach secret set proxy`",
                KEYS.join(", ")
            );
            invalid(format!("{shown} has a key that is not a setting"), &help)
        }
    })
}

/// The URL with a slash at its end, so that paths can be joined to it.
fn mirror(text: &str, place: &str) -> Result<Url> {
    let is_usable = |url: &Url| {
        let is_local = url.scheme() == "file" && url.to_file_path().is_ok();
        (is_local || matches!(url.scheme(), "http" | "https"))
            && url.query().is_none()
            && url.fragment().is_none()
    };
    let url = Url::parse(&format!("{}/", text.trim().trim_end_matches('/')));
    let help =
        "write an http, https or file URL; percent-encode `@`, `/`, `?` and `#` in a password";
    url.ok()
        .filter(is_usable)
        .ok_or_else(|| invalid(format!("{place} is not a mirror's URL"), help))
}

fn seconds(text: &str, place: &str) -> Result<u64> {
    let help = "write a whole number from 1 to 3600";
    let seconds = text.parse().ok().filter(|seconds| (1..=3600).contains(seconds));
    seconds.ok_or_else(|| invalid(format!("{place} is not a number of seconds"), help))
}

fn invalid(message: String, help: &str) -> Failure {
    Diagnostic::new(&codes::SETTINGS_INVALID, message, help).into()
}
