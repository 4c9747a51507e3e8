//! Where an ecosystem's packages come from on this machine, and keeping a mirror's address private.

use base64::Engine;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::Failure;
use crate::model::redactor::Redactor;
use crate::model::secret::Secret;
use crate::state::log_redactor;
use crate::state::settings::Settings;

#[derive(Clone)]
pub struct Registry {
    pub ecosystem: Ecosystem,
    /// With a slash at its end, and no credentials.
    pub base: Url,
    /// The mirror's URL as it was set, for the installers.
    pub mirror: Option<Secret>,
    /// A user name and password.
    login: Option<(Secret, Secret)>,
    /// Shows the name of the mirror's setting in place of its address or password.
    pub redactor: Redactor,
}

impl Registry {
    pub fn new(ecosystem: Ecosystem, settings: &Settings) -> Self {
        let Some(mirror) = settings.mirrors.get(&ecosystem) else {
            let base = Url::parse(match ecosystem {
                Ecosystem::Conda => "https://conda.anaconda.org/conda-forge/",
                Ecosystem::Pypi => "https://pypi.org/simple/",
                Ecosystem::Npm => "https://registry.npmjs.org/",
            });
            let base = base.expect("the registries' addresses are URLs");
            let redactor = Redactor::default();
            return Self { ecosystem, base, mirror: None, login: None, redactor };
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
            login.as_ref().map(basic).unwrap_or_default(),
        ];
        let (mut redactor, label) = (Redactor::default(), format!("${}", setting(ecosystem)));
        for text in private {
            redactor.replace(&text, &label);
        }
        log_redactor::register(|| redactor.clone());
        Self { ecosystem, base, mirror: Some(Secret::new(mirror.as_str())), login, redactor }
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
        setting(self.ecosystem)
    }

    /// The address of `path`, whose parts were checked to be plain names.
    pub fn url(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", self.base.path()));
        url
    }

    /// The login to send with a request for `url`. An index may point anywhere, and the login is
    /// for the mirror alone.
    pub fn login_for(&self, url: &Url) -> Option<&(Secret, Secret)> {
        self.login.as_ref().filter(|_| url.origin() == self.base.origin())
    }

    /// The login as HTTP's basic scheme encodes it.
    pub fn basic_login(&self) -> Option<Secret> {
        self.login.as_ref().map(basic).map(Secret::new)
    }
}

/// Hides mirrors and secrets in the parts of `failure` that quote other programs.
pub fn redact(mut failure: Failure, redactor: &Redactor) -> Failure {
    for diagnostic in &mut failure.diagnostics {
        diagnostic.message = redactor.redact(&diagnostic.message);
        diagnostic.detail = diagnostic.detail.as_deref().map(|text| redactor.redact(text));
    }
    failure
}

fn setting(ecosystem: Ecosystem) -> String {
    format!("REACH_{}_MIRROR", ecosystem.key().to_uppercase())
}

fn basic((user, password): &(Secret, Secret)) -> String {
    base64::prelude::BASE64_STANDARD.encode(format!("{}:{}", user.expose(), password.expose()))
}

pub fn without_login(mut url: Url) -> Url {
    // These fail only for a URL that can have no login.
    let _ = (url.set_username(""), url.set_password(None));
    url
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mirror(url: &str) -> Registry {
        let mirrors = [(Ecosystem::Npm, url.parse().unwrap())].into();
        Registry::new(Ecosystem::Npm, &Settings { mirrors, read_timeout: Default::default() })
    }

    #[test]
    fn an_address_and_a_password_are_hidden_in_every_form_and_words_are_left_whole() {
        let long = "https://me:p%40ssword1@m.example:8443/t/token/";
        for (url, text, expected) in [
            (long, "GET https://m.example:8443/t/token/a failed", "GET @/a failed"),
            (long, "//m.example:8443/t/token/:_auth=bWU6cEBzc3dvcmQx", "//@/:_auth=@"),
            (long, "ENOTFOUND m.example, p@ssword1, p%40ssword1", "ENOTFOUND @, @, @"),
            ("https://only-a-token@m.example/", "user only-a-token", "user @"),
            (
                "http://ci:ci@pack/",
                "unpacking a specific ci at pack",
                "unpacking a specific @ at @",
            ),
        ] {
            assert_eq!(
                mirror(url).redactor.redact(text),
                expected.replace('@', "$REACH_NPM_MIRROR")
            );
        }
    }

    #[test]
    fn a_second_mirror_on_one_host_keeps_its_path_private_too() {
        let mut both = mirror("https://m.example/one/").redactor;
        both.merge(&mirror("https://m.example/token/").redactor);
        assert_eq!(both.redact("https://m.example/token/a"), "$REACH_NPM_MIRROR/a");
    }

    #[test]
    fn the_login_goes_to_the_mirror_alone() {
        let registry = mirror("https://me:pw@m.example/npm/");
        let gets_it = |url: &str| registry.login_for(&url.parse().unwrap()).is_some();
        assert!(gets_it("https://m.example/files/a.tgz"));
        assert!(!gets_it("http://m.example/npm/a") && !gets_it("https://cdn.example/npm/a"));
    }
}
