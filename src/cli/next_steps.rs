//! What is left for a person after an apply.

use super::Context;
use crate::model::generation::Generation;

/// Lines for the end of an apply: each step that doctor would name, then, if the apply `changed`
/// something, tips that fit the profile and channels. It starts no process.
pub fn lines(_context: &Context, _generation: &Generation, _changed: bool) -> Vec<String> {
    Vec::new()
}
