//! A plan as a person reads it, and as `--json` gives it.

use serde::Serialize;

use super::difference::{ChangeReason, Difference, Transition};
use super::goal::LockWork;
use super::work::Plan;
use crate::model::change::{ChangeKind, FallbackChange};
use crate::model::lock::Stale;
use crate::model::wiring::Changes;

#[derive(Debug, Serialize)]
pub struct PlanStep {
    pub action: ChangeKind,
    pub kind: Subject,
    pub name: String,
    /// The version, first backend, server's command or profile before.
    pub from: Option<String>,
    /// The same after. A tool that is still to be locked has only its pin.
    pub to: Option<String>,
    #[serde(flatten)]
    pub fallbacks: FallbackChange,
    pub reason: Option<String>,
    /// The copy of the skill that a file belongs to.
    #[serde(skip)]
    pub folder: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Profile,
    Channel,
    Tool,
    Server,
    Launchers,
    Lock,
    /// An agent's file.
    File,
}

impl PlanStep {
    fn new(action: ChangeKind, kind: Subject, name: &str, reason: Option<String>) -> Self {
        let (name, fallbacks) = (name.to_owned(), FallbackChange::default());
        Self { action, kind, name, from: None, to: None, fallbacks, reason, folder: None }
    }

    fn of(kind: Subject, name: &str, change: &Transition) -> Self {
        let reason = change.reason.as_ref().map(|reason| match reason {
            ChangeReason::Unlocked => "to be locked".to_owned(),
            ChangeReason::Dependencies => "its dependencies changed".to_owned(),
            ChangeReason::Definition => "its definition changed".to_owned(),
            ChangeReason::Sandbox(true) => "into the sandbox".to_owned(),
            ChangeReason::Sandbox(false) => "out of the sandbox".to_owned(),
            ChangeReason::Damage(why) => why.clone(),
        });
        let (from, to, fallbacks) =
            (change.from.clone(), change.to.clone(), change.fallbacks.clone());
        Self { from, to, fallbacks, ..Self::new(change.kind(), kind, name, reason) }
    }
}

impl Plan {
    pub fn steps(&self, lock_name: &str) -> Vec<PlanStep> {
        let mut steps = self.difference.steps(&self.wiring);
        if let LockWork::Write(stale) = &self.lock {
            let (action, reason) = match &stale[..] {
                [] | [Stale::NoLock] => (ChangeKind::Add, None),
                [only] => (ChangeKind::Change, Some(only.to_string())),
                [first, rest @ ..] => {
                    (ChangeKind::Change, Some(format!("{first}, and {} more", rest.len())))
                }
            };
            let before_files = steps.len() - self.wiring.steps.len();
            steps.insert(before_files, PlanStep::new(action, Subject::Lock, lock_name, reason));
        }
        steps
    }
}

impl Difference {
    pub fn steps(&self, wiring: &Changes) -> Vec<PlanStep> {
        let mut steps = Vec::new();
        steps.extend(self.profile.iter().map(|it| PlanStep::of(Subject::Profile, "profile", it)));
        steps.extend(
            self.channels.iter().map(|(name, it)| PlanStep::of(Subject::Channel, name, it)),
        );
        steps.extend(self.tools.iter().map(|(name, it)| PlanStep::of(Subject::Tool, name, it)));
        steps.extend(self.servers.iter().map(|(name, it)| PlanStep::of(Subject::Server, name, it)));
        steps.sort_by_key(|step| (step.kind as u8, step.action == ChangeKind::Remove));
        if self.launchers {
            let reason = Some("another build of reach made them".to_owned());
            steps.push(PlanStep::new(ChangeKind::Change, Subject::Launchers, "launchers", reason));
        }
        if self.stored_reach {
            let reason =
                Some("the copy that agent hosts start is missing, or is another build".to_owned());
            steps.push(PlanStep::new(ChangeKind::Change, Subject::Launchers, "reach", reason));
        }
        steps.extend(wiring.steps.iter().map(|step| PlanStep {
            folder: step.folder.clone(),
            ..PlanStep::new(step.action, Subject::File, &step.path, None)
        }));
        steps
    }
}
