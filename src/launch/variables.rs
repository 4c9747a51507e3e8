//! Which of the caller's variables a tool gets.
//!
//! It gets them as any program would, less those that would make it run other code than the
//! locked, or hand it another tool's credentials. A confined tool gets only those that it declares,
//! since a shell holds keys that are no business of any tool.

use std::ffi::{OsStr, OsString};

use crate::model::catalog::launch::Launch;
use crate::model::catalog::tool::Tool;
use crate::model::secret_name;
use crate::system::command::Variables;
use crate::system::env;

pub const PROXY_VARIABLES: [&str; 6] =
    ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", "http_proxy", "HTTP_PROXY"];

/// Where Node, requests, curl and Deno look in place of `SSL_CERT_FILE`.
pub const CERTIFICATE_VARIABLES: [&str; 4] =
    ["NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "DENO_CERT"];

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

/// What a confined tool gets without declaring it, besides `LC_*` and the certificates.
const PLAIN_VARIABLES: &str = "PATH USER LOGNAME LANG LANGUAGE TZ TERM COLORTERM COLUMNS LINES \
    NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE SSL_CERT_FILE SSL_CERT_DIR";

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

/// Leaves a confined tool the plain variables, those of its `access`, and those that it would be
/// given anyway if their secrets were stored.
pub fn keep_declared(variables: &mut Variables, tool: &Tool) {
    let own = tool.access.variables.iter().chain(tool.launch.env.keys()).map(String::as_str);
    let plain = PLAIN_VARIABLES.split(' ').chain(HARMLESS_PYTHON).chain(CERTIFICATE_VARIABLES);
    let kept = Vec::from_iter(own.chain(plain));
    variables.retain(|name, _| {
        name.to_str().is_some_and(|name| name.starts_with("LC_") || kept.contains(&name))
    });
}

/// A variable's value. An empty one counts as unset.
pub fn value<'a>(variables: &'a Variables, name: &str) -> Option<&'a OsStr> {
    variables
        .get(&env::normal_name(name))
        .map(OsString::as_os_str)
        .filter(|value| !value.is_empty())
}
