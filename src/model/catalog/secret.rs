//! A secret that a backend can use: what it is, and what makes it complete.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SecretSpec {
    /// What it is and where a person gets it.
    pub summary: String,
    /// Which cookies it holds. Absent for a key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cookies: Option<CookieSpec>,
    /// A login that the tool keeps for itself. One of the two is then needed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_login: Option<OwnLogin>,
    /// Whether it is the catalog's under a name that a team may have too. It then has a value of its
    /// own, so that neither is ever sent in place of the other.
    #[serde(skip)]
    pub stored_apart: bool,
}

impl SecretSpec {
    pub fn key(summary: String) -> Self {
        Self { summary, cookies: None, own_login: None, stored_apart: false }
    }
}

/// The cookies to keep of those that a person pastes. With no names listed, all of the site's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CookieSpec {
    /// The site's domains, the preferred one first. Their subdomains count too.
    #[schemars(length(min = 1), inner(regex(pattern = r"^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$")))]
    pub domains: Vec<String>,
    /// The names without which there is no login.
    #[serde(default)]
    pub required: Vec<String>,
    /// Other names that are worth keeping.
    #[serde(default)]
    pub optional: Vec<String>,
    /// How `reach login` gets them. Without it, that opens the first domain and waits for Enter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub login: Option<SiteLogin>,
}

/// Where a person logs in to a site, and how to tell that they have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SiteLogin {
    /// The login page.
    #[schemars(regex(pattern = r"^https?://[^\s/]+(/\S*)?$"))]
    pub url: String,
    /// Cookies that only a login sets, for a site that gives the required ones to any visitor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wait_for: Vec<String>,
    /// Whether the person presses Enter once they are in, as no cookie tells.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirm: bool,
}

impl CookieSpec {
    /// `None` if it is no http or https address.
    pub fn login_page(&self) -> Option<Url> {
        let page = match &self.login {
            Some(login) => Url::parse(&login.url),
            None => Url::parse(&format!("https://{}/", self.domains.first()?)),
        };
        page.ok().filter(|page| matches!(page.scheme(), "http" | "https"))
    }

    /// The cookies that a browser has once the person is logged in.
    pub fn signs_of_login(&self) -> impl Iterator<Item = &String> {
        self.required.iter().chain(self.login.iter().flat_map(|login| &login.wait_for))
    }

    /// Whether only the person can say that the login is complete.
    pub fn needs_confirmation(&self) -> bool {
        self.login.as_ref().is_none_or(|login| login.confirm)
            || self.signs_of_login().next().is_none()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.required.iter().chain(&self.optional).map(String::as_str)
    }

    pub fn keeps(&self, cookie: &str) -> bool {
        self.names().next().is_none() || self.names().any(|name| name == cookie)
    }
}

/// How `reach doctor` tells, without running the tool, that it has a login of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OwnLogin {
    /// The tool's command line that logs in.
    pub command: String,
    /// Variables that give the tool a login.
    #[serde(default)]
    pub variables: Vec<String>,
    /// Where the tool records it, as `VARIABLE/path`. The first whose variable is set counts.
    #[serde(default)]
    pub files: Vec<String>,
    /// Text that the file holds while there is a login.
    #[serde(default)]
    pub contains: String,
}
