//! Showing a failure: rendered by miette on stderr, or as JSON on stdout.

use super::output;
use crate::model::diagnostic::Failure;

pub fn show(failure: &Failure, _json: bool) {
    for diagnostic in &failure.diagnostics {
        let detail = diagnostic.detail.as_deref().unwrap_or_default();
        output::note(format_args!(
            "{}\n{}\n{detail}\nhelp: {}",
            diagnostic.code.name, diagnostic.message, diagnostic.help
        ));
    }
}
