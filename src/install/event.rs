//! What the work is doing, for `cli` to draw.

use crate::model::names::{PackName, ToolName};

#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// Another reach holds a lock. This says what it is busy with.
    Waiting(&'a str),
    Fetching(&'a PackName),
    Resolving(&'a ToolName),
    Resolved(&'a ToolName),
    /// One more archive is to be downloaded.
    DownloadQueued,
    /// This many more bytes are on their way.
    DownloadSized(u64),
    DownloadProgress(u64),
    DownloadDone,
    Retrying {
        what: &'a str,
        why: &'a str,
    },
    Building(&'a ToolName),
    Built {
        tool: &'a ToolName,
        version: &'a str,
    },
}

/// Is told each event as it happens.
pub type Reporter<'a> = &'a dyn Fn(Event<'_>);
