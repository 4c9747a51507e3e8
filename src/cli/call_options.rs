//! How `call`, `read` and `search` make their calls.

use super::output::{self, DIM, paint};
use crate::model::invocation::Invocation;
use crate::read::CallOptions;
use crate::system::terminal::Stream;

/// A command line may name any address, and waits for as long as the operation allows.
pub fn for_command(invocation: &Invocation) -> CallOptions<'_> {
    CallOptions {
        allow_private: true,
        progress: &show_stage,
        invocation,
        deadline: None,
        page_links: false,
    }
}

fn show_stage(stage: &str) {
    output::note(paint(Stream::Stderr, DIM, stage));
}
