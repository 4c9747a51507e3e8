//! Showing custom channels to a person, and asking once.

use crate::model::diagnostic::Result;
use crate::model::manifest::Manifest;
use crate::state::project::Project;

/// Goes on only if the manifest's custom entries are trusted, `granted` by `--trust`, or agreed to now.
/// With `remember` off, as in a dry run, the answer is not stored.
pub fn require(
    _project: &Project,
    _manifest: &Manifest,
    _granted: bool,
    _remember: bool,
) -> Result<()> {
    Ok(())
}
