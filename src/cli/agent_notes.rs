//! What the agent hosts still need from a person after they were wired.

use crate::model::generation::Generation;

/// Lines for the end of an apply that changed something.
pub fn lines(_generation: &Generation) -> Vec<String> {
    Vec::new()
}
