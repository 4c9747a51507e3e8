//! The health of one applied channel. It is as good as that of its best backend.

use std::collections::BTreeMap;

use futures::future::join_all;
use indexmap::IndexMap;
use serde::Serialize;

use super::backend::{BackendCheck, Finding};
use super::options::DoctorOptions;
use super::problem::{Health, Problem};
use crate::model::desired::Selected;
use crate::model::generation::Generation;
use crate::model::names::{BackendName, ChannelName, ToolName};
use crate::read;
use crate::state::secrets::Secrets;

#[derive(Debug, Serialize)]
pub struct ChannelHealth {
    /// That of `active_backend`.
    #[serde(flatten)]
    pub finding: Finding,
    /// The first of the list that is in the best health.
    pub active_backend: Option<BackendName>,
    /// Empty while the channel is not applied as it is declared.
    pub backends: IndexMap<BackendName, Finding>,
}

impl ChannelHealth {
    pub async fn examine(
        (channel, selected): (&ChannelName, &Selected),
        generation: &Generation,
        tool_problems: &BTreeMap<&ToolName, Problem>,
        secrets: &Secrets,
        options: &DoctorOptions<'_>,
    ) -> Self {
        let checks = selected.backends.iter().map(async |(name, backend)| {
            let check = BackendCheck { channel, name, backend, generation, secrets, options };
            (name.clone(), check.run(tool_problems).await)
        });
        let backends: IndexMap<_, _> = join_all(checks).await.into_iter().collect();
        let best = backends.iter().min_by_key(|(_, finding)| finding.status);
        let (active, finding) = best.expect("a selected channel has a backend");
        let mut finding = finding.clone();
        if finding.status == Health::Warn
            && let Some(offer) = read::relay_offer(generation, channel, selected, None)
        {
            finding.message += &format!(" {}.", options.invocation.retarget_text(&offer));
        }
        Self { finding, active_backend: Some(active.clone()), backends }
    }

    /// Whether it works, and all that was installed for it does. A tool's command is broken for
    /// `reach run` whether or not a fallback serves the channel.
    pub fn is_well(&self) -> bool {
        self.finding.status == Health::Ok && !self.backends.values().any(|it| it.has_broken_tool)
    }

    /// For a channel that is declared, and is not `applied` or has changed since.
    pub fn off(applied: Option<&Selected>, options: &DoctorOptions<'_>) -> Self {
        let message = match applied {
            Some(_) => "Its backend or tools have changed since the last apply.",
            None => "Declared, but not applied.",
        };
        Self {
            finding: Finding::off(message, options),
            active_backend: applied.map(|selected| selected.first().0.clone()),
            backends: IndexMap::new(),
        }
    }
}
