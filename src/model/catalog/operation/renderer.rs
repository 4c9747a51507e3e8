//! The browser that a reply of `format: any` may have its pages loaded in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A browser that loads a page, runs its scripts, and prints one JSON object.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Renderer {
    /// A command of one of the backend's tools, then its arguments. The page's address goes last.
    #[schemars(length(min = 1))]
    pub run: Vec<String>,
    /// Its option for the file that `SSL_CERT_FILE` names, if it does not read that variable.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certificates: Option<String>,
    /// The key of the HTML in what it prints.
    pub html: String,
    /// The key of the address at which it ended.
    pub url: String,
}
