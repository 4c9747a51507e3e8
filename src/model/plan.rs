//! The one planner: from what is desired, locked and on disk to the steps between them.

use serde::Serialize;

use super::names::{ChannelName, ToolName};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Add,
    Change,
    /// It was applied, and the disk no longer has it whole.
    Repair,
    Remove,
}

#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub wiring: super::wiring::Changes,
}

impl Plan {
    /// Why a tool that was applied can't be relied on: a missing launcher, command or runtime.
    pub fn damage(&self, _tool: &ToolName) -> Option<&str> {
        None
    }

    /// Whether an apply would add this channel, or change its backend or its tools.
    pub fn is_pending(&self, _channel: &ChannelName) -> bool {
        false
    }
}
