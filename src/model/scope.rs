//! Whether a manifest is a project's or the user's own.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Project,
    /// The user's own, named by `--global`.
    Global,
}

impl Scope {
    /// The name of reach's own MCP server, and of its skill. The user's never shadows a project's.
    pub fn server_name(self) -> &'static str {
        match self {
            Self::Project => "reach",
            Self::Global => "reach-global",
        }
    }
}
