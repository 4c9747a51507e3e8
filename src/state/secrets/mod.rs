//! The user's secrets. A `REACH_SECRET_*` variable comes first, then a command from
//! `secret-commands`, then the stored value.
//!
//! A team and a later catalog may both have a secret of one name. The catalog's is then stored as
//! `catalog:NAME`, which no manifest can spell, so neither is ever sent in place of the other.

pub mod agent_reach;
mod command;
pub mod file;

use std::collections::BTreeMap;
use std::path::Path;

use indexmap::IndexMap;

use self::command::SecretCommand;
use super::{log_redactor, settings};
use crate::model::catalog::Catalog;
use crate::model::catalog::secret::SecretSpec;
use crate::model::diagnostic::Result;
use crate::model::generation::Generation;
use crate::model::names::SecretName;
use crate::model::redactor::Redactor;
use crate::model::secret::{Secret, Shape, is_unexpanded};
use crate::model::secret_name;
use crate::system::env;

const CATALOG_PREFIX: &str = "catalog:";
/// Names a team's secret where its plain name means the catalog's.
const CUSTOM_PREFIX: &str = "custom:";

#[derive(Debug, Default)]
pub struct Secrets {
    stored: file::StoredSecrets,
    /// By variable name, as they were written.
    overrides: BTreeMap<String, Secret>,
    /// By their names in the settings.
    commands: BTreeMap<String, SecretCommand>,
    /// What each name means here.
    specs: IndexMap<SecretName, SecretSpec>,
}

/// Where a secret's value comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SecretOrigin {
    Stored,
    Command,
    Variable,
}

impl Secrets {
    pub fn of(generation: &Generation) -> Result<Self> {
        Self::load(&generation.config_dir, &generation.secrets)
    }

    /// `specs` say whose secret each name means. No command is run yet.
    pub fn load(config_dir: &Path, specs: &IndexMap<SecretName, SecretSpec>) -> Result<Self> {
        let overrides = env::vars().filter_map(|(name, value)| {
            let name =
                name.into_string().ok().filter(|n| n.starts_with(secret_name::VARIABLE_PREFIX))?;
            (!value.is_empty()).then(|| (name, Secret::new(value.to_string_lossy())))
        });
        let commands = settings::secret_commands(config_dir)?.into_iter();
        let commands = commands
            .map(|(name, words)| (name.clone(), SecretCommand::new(&name, words, config_dir)));
        let secrets = Self {
            stored: file::read(config_dir)?,
            overrides: overrides.collect(),
            commands: commands.collect(),
            specs: specs.clone(),
        };
        log_redactor::register(|| secrets.redactor());
        Ok(secrets)
    }

    pub fn source(&self, name: &str) -> Option<SecretOrigin> {
        if self.overrides.contains_key(&secret_name::variable(name)) {
            return Some(SecretOrigin::Variable);
        }
        if self.command(name).is_some() {
            return Some(SecretOrigin::Command);
        }
        self.stored.contains_key(&self.key(name)).then_some(SecretOrigin::Stored)
    }

    /// What the secret that is called `name` here is stored under.
    pub fn key(&self, name: &str) -> String {
        if self.is_apart(name) {
            format!("{CATALOG_PREFIX}{name}")
        } else {
            name.strip_prefix(CUSTOM_PREFIX).unwrap_or(name).to_owned()
        }
    }

    /// What each stored secret is called here.
    pub fn stored_names(&self) -> impl Iterator<Item = String> {
        self.stored.keys().map(|key| self.name_of(key))
    }

    /// The `REACH_SECRET_*` variables that are set.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.overrides.keys().map(String::as_str)
    }

    /// The entries of `secret-commands` that serve none of `names`.
    pub fn spare_commands(&self, names: &[&str]) -> Vec<&str> {
        let used = Vec::from_iter(names.iter().filter_map(|name| self.command_entry(name)));
        self.commands.keys().filter(|entry| !used.contains(entry)).map(String::as_str).collect()
    }

    /// Runs the command of a secret that is about to be used, if it has one. Otherwise its first
    /// use would, and hold up the whole thread.
    pub async fn prepare(&self, name: &str) {
        if let Some(command) = self.command(name) {
            command.run_once().await;
        }
    }

    /// Whether a secret is set. It fails if its value is unfit, or its command is not there, and
    /// runs nothing.
    pub fn check(&self, name: &str, shape: Shape<'_>) -> Result<bool> {
        match self.command(name) {
            Some(command) => command.program().map(|_| true),
            None => self.get(name, shape).map(|value| value.is_some()),
        }
    }

    /// A secret as an HTTP header takes it: a key as it is, cookies as `a=1; b=2`.
    pub fn header_value(&self, name: &str, spec: &SecretSpec) -> Result<Option<Secret>> {
        self.get(name, spec.into())
    }

    /// The proxy for installers and built-in readers.
    pub fn proxy(&self) -> Result<Option<Secret>> {
        self.get(secret_name::PROXY, Shape::Proxy)
    }

    /// The name of one tool's proxy: its own if that is set, else the one for everything.
    pub fn proxy_name(&self, tool: &str) -> String {
        let own = secret_name::proxy_of(tool);
        if self.source(&own).is_some() { own } else { secret_name::PROXY.to_owned() }
    }

    pub fn proxy_for(&self, tool: &str) -> Result<Option<Secret>> {
        self.get(&self.proxy_name(tool), Shape::Proxy)
    }

    /// Hides every secret, with what commands have printed so far.
    pub fn redactor(&self) -> Redactor {
        let mut redactor = Redactor::default();
        let mut hide = |spec: Option<&SecretSpec>, value: &[u8]| {
            let shape = spec.map(Shape::from);
            // What is sent is the accepted form.
            match shape.and_then(|shape| shape.accept_in_use("it", value).ok()) {
                Some(accepted) => redactor.hide(&accepted, shape),
                None => redactor.hide(&Secret::new(String::from_utf8_lossy(value)), None),
            }
        };
        for (key, value) in &self.stored {
            hide(self.specs.get(self.name_of(key).as_str()), value.expose().as_bytes());
        }
        for (variable, value) in &self.overrides {
            let named =
                self.specs.iter().find(|(name, _)| secret_name::variable(name) == *variable);
            hide(named.map(|(_, spec)| spec), value.expose().as_bytes());
        }
        for (entry, command) in &self.commands {
            if let Some(value) = command.printed() {
                hide(self.specs.get(entry.trim_start_matches(CUSTOM_PREFIX)), value);
            }
        }
        redactor
    }

    fn is_apart(&self, name: &str) -> bool {
        self.specs.get(name).is_some_and(|spec| spec.stored_apart)
    }

    /// What the secret that is stored under `key` is called here.
    fn name_of(&self, key: &str) -> String {
        match key.strip_prefix(CATALOG_PREFIX) {
            Some(name) if self.is_apart(name) => name.to_owned(),
            None if self.is_apart(key) => format!("{CUSTOM_PREFIX}{key}"),
            _ => key.to_owned(),
        }
    }

    /// The command that gives a secret, unless a variable overrides it.
    fn command(&self, name: &str) -> Option<&SecretCommand> {
        let entry = self.command_entry(name)?;
        let is_overridden = self.overrides.contains_key(&secret_name::variable(name));
        (!is_overridden).then(|| &self.commands[entry])
    }

    /// The settings hold for every project, so a name that the catalog has means the catalog's there.
    fn command_entry(&self, name: &str) -> Option<&String> {
        let entry = |name: &str| self.commands.get_key_value(name).map(|(entry, _)| entry);
        if self.is_apart(name) {
            return entry(name);
        }
        let hides_catalogs =
            || Catalog::builtin().secrets.get(name).is_some_and(|it| it.stored_apart);
        entry(&format!("{CUSTOM_PREFIX}{name}"))
            .or_else(|| entry(name).filter(|_| !hides_catalogs()))
    }

    /// Checked at each use: a variable never was, and the file may have been edited.
    fn get(&self, name: &str, shape: Shape<'_>) -> Result<Option<Secret>> {
        if let Some(command) = self.command(name) {
            let output = command.output()?;
            log_redactor::register(|| self.redactor());
            return shape
                .accept(&format!("what the command for `{name}` printed"), output)
                .map(Some);
        }
        let variable = secret_name::variable(name);
        let (subject, value) =
            match (self.overrides.get(&variable), self.stored.get(&self.key(name))) {
                // An agent host passes `${NAME}` on as it is when it has no such variable.
                (Some(value), _) if is_unexpanded(value.expose()) => {
                    return shape
                        .accept(&format!("`{variable}`"), value.expose().as_bytes())
                        .map(Some);
                }
                (Some(value), _) => (format!("`{variable}`"), value),
                (None, Some(value)) => (format!("the stored secret `{name}`"), value),
                (None, None) => return Ok(None),
            };
        shape.accept_in_use(&subject, value.expose().as_bytes()).map(Some)
    }
}
