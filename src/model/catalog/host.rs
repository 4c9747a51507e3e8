//! An agent host: where it reads skills and MCP servers from.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Host {
    /// Its name as its makers write it.
    pub summary: String,
    /// Other names that people use for it.
    #[serde(default)]
    pub aliases: Vec<String>,
}
