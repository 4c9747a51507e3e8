//! The files that tell agents about their tools, and the changes that bring them about.

use serde::{Deserialize, Serialize};

use super::desired::Desired;
use super::diagnostic::{Diagnostic, Result};
use super::generation::Scope;
use super::manifest::Manifest;

/// What reach writes for the named agents. The default is nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Wiring {}

/// The agent files as they are on disk, and what reach remembers of them.
#[derive(Debug, Clone, Default)]
pub struct Observed {}

/// What must change for the disk to match a [`Wiring`].
#[derive(Debug, Clone, Default)]
pub struct Changes {
    /// What a person is told, one file each.
    pub steps: Vec<Step>,
    /// Files that someone else wrote or edited. Only `--force` replaces them.
    pub conflicts: Vec<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Step {
    pub action: super::plan::Action,
    /// The file as a person would name it.
    pub path: String,
}

impl Wiring {
    /// Refuses what a host can't do at this level.
    pub fn new(_manifest: &Manifest, _desired: &Desired, _scope: Scope) -> Result<Self> {
        Ok(Self {})
    }

    /// Fails where not even `--force` helps: a file that can't be parsed, a link out of the project.
    pub fn changes(&self, _observed: &Observed) -> Result<Changes> {
        Ok(Changes::default())
    }
}
