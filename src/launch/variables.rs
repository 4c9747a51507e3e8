//! Which of the caller's variables a tool gets.
//!
//! It gets them as any program would, less those that would make it run other code than the
//! locked, or hand it another tool's credentials.

use std::ffi::{OsStr, OsString};

use crate::model::catalog::launch::Launch;
use crate::model::secret_name;
use crate::system::command::Variables;
use crate::system::env;

/// Besides most of `PYTHON*`, these change which code an interpreter loads.
const LOADER_VARIABLES: [&str; 5] = [
    "NODE_OPTIONS",
    "NODE_PATH",
    "NODE_PRESERVE_SYMLINKS",
    "NODE_COMPILE_CACHE",
    "__PYVENV_LAUNCHER__",
];

/// These say how Python writes, not what it loads.
const HARMLESS_PYTHON: [&str; 4] =
    ["PYTHONUNBUFFERED", "PYTHONIOENCODING", "PYTHONUTF8", "PYTHONDONTWRITEBYTECODE"];

/// What the tool with the rules `own` inherits, where `all` are the rules of every applied tool.
pub fn inherited<'a>(
    caller: impl Iterator<Item = (OsString, OsString)>,
    own: &Launch,
    all: impl Iterator<Item = &'a Launch>,
) -> Variables {
    let withheld = |name: &str| {
        name.starts_with(secret_name::VARIABLE_PREFIX)
            || LOADER_VARIABLES.contains(&name)
            || (name.starts_with("PYTHON") && !HARMLESS_PYTHON.contains(&name))
    };
    let mut variables: Variables =
        caller.filter(|(name, _)| !name.to_str().is_some_and(withheld)).collect();
    for (name, value) in all.flat_map(|other| &other.env) {
        if value.holds_secret() && !own.env.contains_key(name) {
            variables.remove(&env::normal_name(name));
        }
    }
    variables
}

/// A variable's value. An empty one counts as unset.
pub fn value<'a>(variables: &'a Variables, name: &str) -> Option<&'a OsStr> {
    variables
        .get(&env::normal_name(name))
        .map(OsString::as_os_str)
        .filter(|value| !value.is_empty())
}
