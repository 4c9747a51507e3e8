//! Carrying out an operation, for `reach call`, the MCP server and `doctor --online`.

use indexmap::IndexMap;

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::generation::Generation;
use crate::state::secrets::Secrets;

/// One call, as it was asked for: nothing in it is checked yet.
pub struct Call<'a> {
    pub channel: &'a str,
    pub operation: &'a str,
    /// By parameter name.
    pub arguments: IndexMap<String, String>,
    /// Whether a URL may lead to a loopback, private or link-local address.
    pub allow_private: bool,
    /// Told of each stage of a long call.
    pub progress: &'a (dyn Fn(&str) + Send + Sync),
}

/// The operation's result, as text. The future is `Send`, and dropping it cancels the call.
pub async fn call(_generation: &Generation, _secrets: &Secrets, _call: Call<'_>) -> Result<String> {
    Err(Diagnostic::new(&codes::USAGE, "no such operation", "see `reach call`").into())
}
