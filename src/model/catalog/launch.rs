//! How a tool is started: its settings, credentials and proxy.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Launch {
    /// Variables that are always set, such as those that turn telemetry off.
    pub env: IndexMap<String, String>,
}
