//! Reading the manifest, the lock and the disk, and planning from them. It writes nothing.

use super::project::Project;
use crate::model::desired::Desired;
use crate::model::diagnostic::Result;
use crate::model::generation::Generation;
use crate::model::manifest::Manifest;
use crate::model::plan::Plan;
use crate::model::profile::{Choice, Chosen};

#[derive(Debug)]
pub struct Survey {
    pub manifest: Manifest,
    pub chosen: Chosen,
    pub desired: Desired,
    /// The generation in force.
    pub current: Option<Generation>,
    pub plan: Plan,
}

impl Survey {
    /// For `doctor` and `describe`: on the applied profile, or as `plan` chooses where none is.
    pub fn of_applied(project: &Project, choice: Option<&Choice>) -> Result<Self> {
        let manifest = project.load()?;
        let chosen = manifest.choose(choice)?;
        let desired = Desired::new(&manifest, chosen.profile, |_| None);
        Ok(Self { manifest, chosen, desired, current: None, plan: Plan::default() })
    }
}
