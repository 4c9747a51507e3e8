//! The secrets that one backend lists. An operation can have no other.

use indexmap::IndexMap;

use super::error::CallError;
use super::route::Route;
use crate::convert::Output;
use crate::model::catalog::channel::Need;
use crate::model::diagnostic::Result;
use crate::model::generation::Generation;
use crate::model::names::{SecretName, ToolName};
use crate::model::redactor::Redactor;
use crate::model::secret::{Secret, Shape};
use crate::model::secret_name;
use crate::state::secrets::Secrets;

pub struct BackendSecrets<'a> {
    listed: &'a IndexMap<SecretName, Need>,
    tools: &'a [ToolName],
    generation: &'a Generation,
    secrets: &'a Secrets,
}

impl<'a> BackendSecrets<'a> {
    pub fn new(route: &Route<'a>, secrets: &'a Secrets) -> Self {
        let (listed, tools) = (&route.backend.secrets, &route.backend.tools);
        Self { listed, tools, generation: route.generation, secrets }
    }

    /// Runs the commands of its secrets and proxies, unless it lacks a secret anyway.
    pub async fn prepare(&self) {
        if self.missing().is_some() {
            return;
        }
        let listed = self.listed.keys().map(ToString::to_string);
        let proxies = self.tools.iter().map(|tool| self.secrets.proxy_name(tool));
        let names = Vec::from_iter(listed.chain(proxies).chain([secret_name::PROXY.to_owned()]));
        for name in names {
            self.secrets.prepare(&name).await;
        }
    }

    /// The value of a secret, if it is listed and set.
    pub fn get(&self, name: &str) -> Result<Option<Secret>> {
        match self.generation.secrets.get(name).filter(|_| self.listed.contains_key(name)) {
            Some(spec) => self.secrets.header_value(name, spec),
            None => Ok(None),
        }
    }

    /// Whether the backend could use a secret, and has none.
    pub fn are_all_unset(&self) -> bool {
        !self.listed.is_empty() && self.listed.keys().all(|name| !self.is_set(name))
    }

    /// It runs no command, and does not check the value.
    pub fn is_set(&self, name: &str) -> bool {
        self.generation.secrets.contains_key(name) && self.secrets.source(name).is_some()
    }

    /// The first secret that it needs and that is not set.
    pub fn missing(&self) -> Option<&'a SecretName> {
        let lacks =
            |&(name, need): &(&SecretName, &Need)| *need == Need::Required && !self.is_set(name);
        self.listed.iter().find(lacks).map(|(name, _)| name)
    }

    /// Whether a call would need cookies, or send some that are set.
    pub fn uses_cookies(&self) -> bool {
        self.listed.iter().any(|(name, &need)| {
            self.generation.secrets.get(name).is_some_and(|spec| spec.cookies.is_some())
                && (need == Need::Required || self.secrets.source(name).is_some())
        })
    }

    pub fn check_required(&self) -> Result<(), CallError> {
        if let Some(name) = self.missing() {
            return Err(CallError::SecretMissing(name.clone()));
        }
        for (name, _) in self.listed.iter().filter(|(_, need)| **need == Need::Required) {
            self.get(name)?;
        }
        Ok(())
    }

    /// Hides the credentials that a service echoed. A short one, such as a cookie that is `true`, is
    /// left: hiding it would spoil the content.
    pub fn hide_in(&self, output: Output) -> Output {
        let mut redactor = Redactor::default();
        for name in self.listed.keys() {
            if let Ok(Some(secret)) = self.get(name) {
                redactor.hide_long(&secret, self.generation.secrets.get(name).map(Shape::from));
            }
        }
        output.map_texts(&|text| redactor.redact(text))
    }
}
