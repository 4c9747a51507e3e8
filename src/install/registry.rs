//! Where an ecosystem's packages come from on this machine, and keeping a mirror's address private.

use base64::Engine;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::secret::Secret;
use crate::state::settings::Settings;

pub struct Registry {
    pub ecosystem: Ecosystem,
    /// With a slash at its end, and no credentials.
    pub base: Url,
    /// The mirror's URL as it was set, for the installers.
    pub mirror: Option<Secret>,
    /// A user name and password.
    pub login: Option<(Secret, Secret)>,
    /// What must not be printed, longest first.
    private: Vec<String>,
}

impl Registry {
    pub fn new(ecosystem: Ecosystem, settings: &Settings) -> Result<Self> {
        let Some(mirror) = settings.mirrors.get(&ecosystem) else {
            let base = Url::parse(match ecosystem {
                Ecosystem::Conda => "https://conda.anaconda.org/conda-forge/",
                Ecosystem::Pypi => "https://pypi.org/simple/",
                Ecosystem::Npm => "https://registry.npmjs.org/",
            });
            let base = base.map_err(|error| {
                Diagnostic::new(&codes::SETTINGS_INVALID, error.to_string(), "set a mirror")
            })?;
            return Ok(Self { ecosystem, base, mirror: None, login: None, private: Vec::new() });
        };
        let (user, password) = (mirror.username(), mirror.password().unwrap_or_default());
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let login = (!user.is_empty() || !password.is_empty())
            .then(|| (Secret::new(decode(user)), Secret::new(decode(password))));
        let base = without_login(mirror.clone());
        let host = base.host_str().unwrap_or_default();
        // Some mirrors take a token in the path, or as the user name.
        let token = if password.is_empty() { user } else { password };
        let (address, path) =
            (base.as_str().trim_end_matches('/'), base.path().trim_end_matches('/'));
        let private = [
            mirror.as_str().trim_end_matches('/').to_owned(),
            address.to_owned(),
            format!("{}{path}", base.authority()),
            base.authority().to_owned(),
            host.to_owned(),
            token.to_owned(),
            decode(token),
        ];
        let private = private.into_iter().filter(|text| !text.is_empty()).collect();
        Ok(Self { ecosystem, base, mirror: Some(Secret::new(mirror.as_str())), login, private })
    }

    /// How messages speak of it.
    pub fn name(&self) -> String {
        match self.mirror {
            Some(_) => format!("the {} mirror", self.ecosystem),
            None => self.ecosystem.to_string(),
        }
    }

    /// The setting that names a mirror for it.
    pub fn setting(&self) -> String {
        format!("REACH_{}_MIRROR", self.ecosystem.key().to_uppercase())
    }

    /// The address of `path`, whose parts were checked to be plain names.
    pub fn url(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", self.base.path()));
        url
    }

    /// The login as HTTP's basic scheme encodes it.
    pub fn basic_login(&self) -> Option<Secret> {
        let (user, password) = self.login.as_ref()?;
        Some(Secret::new(base64::prelude::BASE64_STANDARD.encode(format!(
            "{}:{}",
            user.expose(),
            password.expose()
        ))))
    }

    /// `text` without the mirror's address or password.
    pub fn redact(&self, text: &str) -> String {
        let placeholder = format!("${}", self.setting());
        // A mark that no address holds, so that one replacement can't be caught by the next.
        let marked =
            self.private.iter().fold(text.to_owned(), |text, private| text.replace(private, "\0"));
        marked.replace('\0', &placeholder)
    }
}

pub fn without_login(mut url: Url) -> Url {
    // These fail only for a URL that can have no login.
    let _ = (url.set_username(""), url.set_password(None));
    url
}
