//! The browser that the person named.

use std::path::{Path, PathBuf};

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::names::shell_word;
use crate::model::wording::quoted;
use crate::state::settings;
use crate::system::{browser, fs};

/// Those that are installed are suggested, and never chosen.
const USUAL: [&str; 6] = [
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "brave-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/// These would ignore the switch for a new profile, and open the person's own.
const OTHER_FAMILIES: [&str; 6] =
    ["firefox", "librewolf", "waterfox", "floorp", "safari", "epiphany"];

/// The file of the program that `flag` or else the setting names.
pub fn find(flag: Option<String>, config: &Path, channel: &str, secret: &str) -> Result<PathBuf> {
    let paste = format!("paste the cookies into `reach secret set {secret}`");
    browser::check_supported().map_err(|error| {
        Diagnostic::new(&codes::LOGIN_NO_BROWSER, error.to_string(), paste.as_str())
    })?;
    let refuse = |message: String| {
        let installed = USUAL.into_iter().find(|name| which::which(name).is_ok());
        let help = format!(
            "name Chrome, Chromium, Edge or Brave, as in `reach login {channel} --browser {}` or \
             `browser` in reach's config.yaml. On a server, run that on a desktop, or {paste}",
            installed.map_or("PROGRAM".to_owned(), shell_word)
        );
        Diagnostic::new(&codes::LOGIN_NO_BROWSER, message, help)
    };
    let name = match flag {
        Some(name) => name,
        None => settings::browser(config)?.ok_or_else(|| refuse("no browser is named".into()))?,
    };
    let program = which::which(&name)
        .map_err(|_| refuse(format!("the browser {} is not a program here", quoted(&name))))?;
    let target = fs::canonicalize(&program).unwrap_or_else(|_| program.clone());
    let is_other = |path: &PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        OTHER_FAMILIES.iter().any(|family| file.contains(family))
    };
    if [&program, &target].into_iter().any(is_other) {
        return Err(refuse(format!("{} is not of Chromium's family", quoted(&name))).into());
    }
    Ok(program)
}
