//! The HTTP clients of one call: who reach says that it is, at what pace, and where it may go.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::time::{Instant, timeout_at};
use url::{Origin, Url};

use super::backend_secrets::BackendSecrets;
use super::bindings::Bindings;
use super::error::CallError;
use super::route::Route;
use crate::model::catalog::operation::ActionTemplate;
use crate::model::digest::Digest;
use crate::model::template::Piece;
use crate::net::fetch::{AddressPolicy, FetchError, Fetcher, host};
use crate::net::guard;
use crate::net::pace::Pacer;
use crate::state::dirs::Dirs;
use crate::state::secrets::Secrets;
use crate::state::settings;

/// Who chose the host of an address.
#[derive(Clone, Copy, PartialEq)]
pub enum HostChoice {
    /// The operation's definition.
    Definition,
    /// The manifest's `settings`, or their default.
    Setting,
    /// A parameter, a link or a reply. No secret goes there.
    Stranger,
}

impl HostChoice {
    /// `url` is what `template` became.
    pub fn of(template: &ActionTemplate, url: &Url, bindings: &Bindings) -> Self {
        let Some(Piece::Placeholder(input)) = template.pieces().first() else {
            return Self::Definition;
        };
        match bindings.setting(&input.name).map(Url::parse) {
            Some(Ok(own)) if own.origin() == url.origin() => Self::Setting,
            _ => Self::Stranger,
        }
    }
}

pub struct Network<'a> {
    secrets: &'a Secrets,
    allow_private: bool,
    /// A setting's host has then been trusted, since it receives them.
    has_secrets: bool,
    contact: Option<String>,
    pub pacer: Pacer,
    pub deadline: Instant,
    pub progress: &'a (dyn Fn(&str) + Send + Sync),
    /// The bytes of all replies so far.
    pub received: Arc<AtomicUsize>,
    /// By the origin that may be private, so that steps share their connections.
    fetchers: Mutex<HashMap<Option<Origin>, Arc<Fetcher<'a>>>>,
}

impl<'a> Network<'a> {
    pub fn new(
        route: &Route<'_>,
        secrets: &'a Secrets,
        allow_private: bool,
        deadline: Instant,
        progress: &'a (dyn Fn(&str) + Send + Sync),
    ) -> Result<Self, CallError> {
        let backend = route.backend;
        let contact = settings::contact(&route.generation.config_dir)?;
        if backend.needs_contact && contact.is_none() {
            return Err(CallError::Unset {
                what: "the service asks who is calling, and `contact` is not set".into(),
                help: settings::SET_CONTACT.into(),
            });
        }
        let own = BackendSecrets::new(route, secrets);
        let known_by = backend.secrets.keys().map(|name| own.get(name)).chain([secrets.proxy()]);
        let known_by = known_by.flatten().flatten().map(|secret| secret.expose().to_owned());
        let pacer = Pacer {
            folder: Dirs::find().ok().map(|dirs| dirs.cache.join("pace")),
            pace: backend.pace.clone(),
            visitor: Digest::of(Vec::from_iter(known_by).join("\n")).short(),
        };
        let (has_secrets, fetchers) = (!backend.secrets.is_empty(), Mutex::default());
        Ok(Self {
            secrets,
            allow_private,
            has_secrets,
            contact,
            pacer,
            deadline,
            progress,
            received: Arc::default(),
            fetchers,
        })
    }

    /// A tool makes its own requests, so the addresses that it is given are checked before it starts.
    pub async fn refuse_private(&self, urls: Vec<Url>) -> Result<(), FetchError> {
        if self.allow_private {
            return Ok(());
        }
        for url in urls {
            let is_private = timeout_at(self.deadline, guard::is_private(&url)).await;
            if is_private.map_err(|_| FetchError::Deadline)? {
                return Err(FetchError::PrivateAddress { host: host(&url).into() });
            }
        }
        Ok(())
    }

    /// For requests that start at `url`. Only a host that a person has agreed to may be private.
    pub fn fetcher(&self, url: &Url, choice: HostChoice) -> Result<Arc<Fetcher<'a>>, CallError> {
        let is_trusted = match choice {
            HostChoice::Definition => true,
            HostChoice::Setting => self.has_secrets,
            HostChoice::Stranger => false,
        };
        let except = (is_trusted && !self.allow_private).then(|| url.origin());
        let policy = match self.allow_private {
            true => AddressPolicy::Any,
            false => AddressPolicy::Public { except: except.clone() },
        };
        let fetcher = Fetcher::new(self.secrets.proxy()?, policy, self.deadline, self.progress)
            .with_identity(self.contact.clone(), self.pacer.clone());
        let mut fetchers = self.fetchers.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(fetchers.entry(except).or_insert(fetcher.into()).clone())
    }

    /// The address that `template` makes, and the fetcher for it.
    pub fn open(
        &self,
        template: &ActionTemplate,
        bindings: &Bindings,
    ) -> Result<(Url, Arc<Fetcher<'a>>), CallError> {
        let url = bindings.url(template)?;
        let fetcher = self.fetcher(&url, HostChoice::of(template, &url, bindings))?;
        Ok((url, fetcher))
    }
}
