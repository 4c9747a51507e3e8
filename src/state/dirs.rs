//! The user's folders that reach keeps things in.

use std::path::{Path, PathBuf};

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::system::env;

#[derive(Debug, Clone)]
pub struct Dirs {
    /// Settings, secrets and the global manifest.
    pub config: PathBuf,
    /// Each project's generations, and trust.
    pub state: PathBuf,
    /// The installed environments.
    pub store: PathBuf,
    /// Downloads, which can be fetched again.
    pub cache: PathBuf,
}

impl Dirs {
    /// Under `REACH_HOME` if that is set, else where XDG or Windows says. Nothing is created.
    pub fn find() -> Result<Self> {
        if let Some(root) = env::path("REACH_HOME") {
            return Ok(Self::under(&absolute("REACH_HOME", root)?));
        }
        if let Some(variable) = env::APPLICATION_DATA {
            return Ok(Self::under(&required(variable)?.join("reach")));
        }
        Ok(Self {
            config: xdg("XDG_CONFIG_HOME", ".config")?,
            state: xdg("XDG_STATE_HOME", ".local/state")?,
            store: xdg("XDG_DATA_HOME", ".local/share")?.join("store"),
            cache: xdg("XDG_CACHE_HOME", ".cache")?,
        })
    }

    fn under(root: &Path) -> Self {
        let [config, state, store, cache] =
            ["config", "state", "store", "cache"].map(|name| root.join(name));
        Self { config, state, store, cache }
    }
}

pub fn home() -> Result<PathBuf> {
    required(env::HOME)
}

fn required(variable: &str) -> Result<PathBuf> {
    let unset = || {
        let help =
            format!("set `{variable}`, or set `REACH_HOME` to the folder that reach should use");
        Diagnostic::new(&codes::HOME, format!("`{variable}` is not set"), help)
    };
    absolute(variable, env::path(variable).ok_or_else(unset)?)
}

fn xdg(variable: &str, under_home: &str) -> Result<PathBuf> {
    // The XDG specification says to ignore a relative path.
    let base = match env::path(variable).filter(|path| path.is_absolute()) {
        Some(base) => base,
        None => home()?.join(under_home),
    };
    Ok(absolute(variable, base)?.join("reach"))
}

/// These paths are written into launchers' records, so they must be text and mean the same anywhere.
fn absolute(variable: &str, path: PathBuf) -> Result<PathBuf> {
    if path.is_absolute() && path.to_str().is_some() {
        return Ok(path.components().collect());
    }
    let message =
        format!("`{variable}` is `{}`, which is not an absolute UTF-8 path", path.display());
    Err(Diagnostic::new(
        &codes::HOME,
        message,
        format!("set `{variable}` to a path that starts with `{}`", env::ROOT),
    )
    .into())
}
