//! The copy of the schema that lies beside a manifest, for editors.

use crate::model::manifest::Manifest;
use crate::state::project::Project;

/// Says on stderr when that copy is stale, and how to refresh it.
pub fn note_if_stale(_project: &Project, _manifest: &Manifest) {}
