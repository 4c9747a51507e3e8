//! Another MCP server than reach's own: a locked command, and what it is started with.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::launch::{LaunchTemplate, LaunchValue};
use super::tool::Tool;

/// An MCP server that speaks on stdio. A host starts it with `reach mcp NAME`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ServerSpec {
    /// A command of one of `tools`, then its arguments. No shell reads them.
    #[schemars(length(min = 1))]
    pub run: Vec<String>,
    /// Variables to set, on top of the tool's `launch.env` and written like those.
    /// `{NAME:secret}` is the value of `reach secret set NAME`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub env: IndexMap<String, LaunchTemplate>,
}

impl ServerSpec {
    /// Whether its command is one of `tool`.
    pub fn runs(&self, tool: &Tool) -> bool {
        self.run.first().is_some_and(|first| tool.commands.iter().any(|it| **it == **first))
    }

    /// The secrets that its own `env` names.
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.env.values().flat_map(LaunchTemplate::placeholders).filter_map(LaunchValue::secret)
    }
}
