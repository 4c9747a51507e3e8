//! A channel, and the backends that can serve it.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::backend_list::BackendList;
use super::group::ChannelGroup;
use super::links::LinkSite;
use super::operation::{Cause, Operation, Parameter, Pattern};
use super::pace::Pace;
use super::secret::SecretSpec;
use super::tool::Tool;
use crate::model::deferred::Deferred;
use crate::model::names::{BackendName, OperationName, ParameterName, SecretName, ToolName};
use crate::model::profile::Profile;

/// A place that agents read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Channel {
    /// What an agent can read there, in a few words.
    pub summary: String,
    /// Where `reach channels` lists it.
    #[serde(default)]
    pub group: ChannelGroup,
    /// Other names that people use. They are suggested, never accepted.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// What Chinese speakers call it. Agents are told, and it is suggested as an alias is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chinese_name: Option<String>,
    /// The addresses that it claims, by site, and what each one means.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Deferred<Vec<LinkSite>>,
    /// For each profile, a backend, or a list of them to try in turn. Where a profile is absent, the
    /// first that suits it.
    #[serde(default)]
    pub default: BTreeMap<Profile, BackendList>,
    /// The ways to serve it.
    pub backends: IndexMap<BackendName, Backend>,
    /// Values that a manifest gives under `settings`, such as a forum's host. Templates use them as
    /// they use parameters, and a parameter of the same name overrides one for a call.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub settings: IndexMap<ParameterName, Parameter>,
    /// Tools that a custom channel brings with it.
    #[serde(default)]
    pub tools: IndexMap<ToolName, Tool>,
    /// Secrets that a custom channel brings with it.
    #[serde(default)]
    pub secrets: IndexMap<SecretName, SecretSpec>,
}

impl Channel {
    /// The backends that serve `profile` unless the manifest names others. None may suit it.
    pub fn default_backends(&self, profile: Profile) -> &[BackendName] {
        if let Some(list) = self.default.get(&profile) {
            return list;
        }
        let first = self.backends.iter().find(|(_, backend)| backend.suits(profile));
        first.map_or(&[], |(name, _)| std::slice::from_ref(name))
    }

    /// The first of those.
    pub fn default_backend(&self, profile: Profile) -> Option<&BackendName> {
        self.default_backends(profile).first()
    }

    /// The secrets that any of its backends lists.
    pub fn used_secrets(&self) -> IndexSet<&SecretName> {
        self.backends.values().flat_map(|backend| backend.secrets.keys()).collect()
    }

    /// Why the backends called `names` can't stand in for each other: the same arguments must mean
    /// the same to each.
    pub fn mismatch(&self, names: &[impl Borrow<str>]) -> Option<String> {
        let mut first_with = IndexMap::new();
        let listed = names.iter().filter_map(|name| self.backends.get_key_value(name.borrow()));
        for (name, backend) in listed {
            for (verb, operation) in &backend.operations {
                let (first, theirs) = *first_with.entry(verb).or_insert((name, operation));
                if !takes_the_same(theirs, operation) {
                    return Some(format!(
                        "`{first}` and `{name}` give `{verb}` different parameters"
                    ));
                }
            }
        }
        None
    }
}

/// Whether two operations have the same parameters, but for the words that describe them.
fn takes_the_same(one: &Operation, other: &Operation) -> bool {
    let is_alike = |(name, parameter): (&ParameterName, &Parameter)| {
        other.parameters.get(name).is_some_and(|theirs| {
            let (summary, example) = (theirs.summary.clone(), theirs.example.clone());
            *theirs == Parameter { summary, example, ..parameter.clone() }
        })
    };
    one.usage() == other.usage() && one.parameters.iter().all(is_alike)
}

/// One way to serve a channel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Backend {
    /// How it reads the channel, in a few words.
    pub summary: String,
    /// Whether it rides the desktop browser, and so suits `local` only.
    #[serde(default)]
    pub desktop: bool,
    /// For a backend that reads through a third party: who that is, and so sees each request. It
    /// serves only where a manifest or `default` names it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relay: Option<String>,
    /// The tools to install for it.
    #[serde(default)]
    pub tools: Vec<ToolName>,
    /// The secrets that it uses.
    #[serde(default)]
    pub secrets: IndexMap<SecretName, Need>,
    /// A step that only a person can take, other than setting a secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manual: Option<ManualStep>,
    /// How often its service may be asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// Whether its service refuses a User-Agent without the machine's `contact`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_contact: bool,
    /// What can be read through it.
    #[serde(default)]
    pub operations: Deferred<IndexMap<OperationName, Operation>>,
    /// The cheap call that `reach doctor --online` makes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
    /// For each cause, a regular expression for the words in which this backend reports it. They
    /// are tried on a failure before the words that most tools use.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub causes: IndexMap<Cause, Pattern>,
    /// Its limits and known breakage, a sentence or two each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub caveats: Vec<String>,
    /// The strongest evidence that it works.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    /// How far it was tested, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verified: Option<String>,
}

impl Backend {
    pub fn suits(&self, profile: Profile) -> bool {
        !self.desktop || profile == Profile::Local
    }

    /// As a generation keeps it. Only the docs show a grade, and storing one would take a newer
    /// format.
    pub fn without_grade(&self) -> Self {
        Self { grade: None, ..self.clone() }
    }
}

/// What a backend was verified against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// It read a reply that was recorded from the live service.
    Recording,
    /// The real tool gave a result, from a mock of the service.
    Tool,
    /// It follows the documentation or the source of the service, the tool or their clients.
    Docs,
}

/// Whether a backend works without a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    /// Nothing can be read without it.
    Required,
    /// It lifts limits or shows more.
    Optional,
}

/// Something that reach can't do for a person, such as logging in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManualStep {
    /// What the person has to do.
    pub summary: String,
    /// A command to paste that does it, or checks it.
    pub command: String,
}

/// A call that succeeds if the backend works.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// One of the backend's operations.
    pub operation: OperationName,
    /// Its arguments, as strings, by parameter name.
    #[serde(default)]
    pub arguments: IndexMap<ParameterName, String>,
}
