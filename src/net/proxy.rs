//! Which proxy a request takes.
//!
//! reqwest, uv and npm each read the usual variables in a way of their own. They are read once
//! here, and all three are told the outcome in the one form on which they agree.

use std::net::IpAddr;

use ipnet::IpNet;
use url::Url;

use crate::model::address::proxy_url;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::secret::Secret;
use crate::system::env;

/// It has no `Debug`, since an address may hold a password.
#[derive(Default)]
pub struct Proxies {
    pub http: Option<Proxy>,
    pub https: Option<Proxy>,
    /// The domains, addresses and address ranges that are reached without one.
    pub direct: Vec<String>,
}

pub struct Proxy {
    pub url: Url,
    /// The variable that named it, if it is not the stored one.
    pub variable: Option<String>,
}

impl Proxies {
    /// A `stored` proxy takes the place of the variables. `NO_PROXY` holds either way.
    pub fn new(stored: Option<&Secret>) -> Result<Self> {
        Self::read(stored.map(Secret::expose), env::var)
    }

    /// The proxy in a tool's own `variable`, which takes every request.
    pub fn only(variable: &str, address: &str) -> Result<Self> {
        let proxy = || Proxy::new(address, Some(variable)).map(Some);
        Ok(Self { http: proxy()?, https: proxy()?, direct: Vec::new() })
    }

    fn read(stored: Option<&str>, var: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let list = var("NO_PROXY").or_else(|| var("no_proxy")).unwrap_or_default();
        let entries: Vec<_> = list.split([',', ' ']).filter(|entry| !entry.is_empty()).collect();
        if entries.contains(&"*") {
            return Ok(Self::default());
        }
        let find = |own: [&'static str; 2]| {
            let mut names = own.into_iter().chain(["ALL_PROXY", "all_proxy"]);
            let stored = stored.map(|address| (address.to_owned(), None));
            let named = stored.or_else(|| names.find_map(|name| Some((var(name)?, Some(name)))));
            named.map(|(address, variable)| Proxy::new(&address, variable)).transpose()
        };
        Ok(Self {
            http: find(["HTTP_PROXY", "http_proxy"])?,
            https: find(["HTTPS_PROXY", "https_proxy"])?,
            direct: entries.into_iter().map(plain_host).collect(),
        })
    }

    /// How a message names the proxy that `url` would take, if it takes one.
    pub fn setting_for(&self, url: &Url) -> Option<String> {
        self.route(url).map(Proxy::setting)
    }

    pub fn hosts(&self) -> Vec<String> {
        let proxies = self.http.iter().chain(&self.https);
        proxies.filter_map(|proxy| proxy.url.host_str()).map(Into::into).collect()
    }

    pub fn route(&self, url: &Url) -> Option<&Proxy> {
        let host = url.host_str()?.trim_matches(['[', ']']);
        if self.direct.iter().any(|entry| covers(entry, host)) {
            return None;
        }
        if url.scheme() == "https" { self.https.as_ref() } else { self.http.as_ref() }
    }
}

impl Proxy {
    pub fn setting(&self) -> String {
        setting(self.variable.as_deref())
    }

    fn new(address: &str, variable: Option<&str>) -> Result<Self> {
        let Some(url) = proxy_url(address) else {
            // The address may hold a password, so it is not repeated.
            let message = format!("{} is not a proxy's address", setting(variable));
            let help = match variable {
                Some(name) => {
                    format!("set `{name}` to one such as `http://HOST:PORT`, or unset it")
                }
                None => "store one such as `http://HOST:PORT` with `reach secret set proxy`".into(),
            };
            return Err(Diagnostic::new(&codes::SETTINGS_INVALID, message, help).into());
        };
        Ok(Self { url, variable: variable.map(Into::into) })
    }
}

/// How a message names the place where a proxy was set.
fn setting(variable: Option<&str>) -> String {
    variable.map_or_else(|| "the secret `proxy`".to_owned(), |name| format!("`{name}`"))
}

/// An entry of `NO_PROXY` without the `*.` and the port that only some programs understand.
fn plain_host(entry: &str) -> String {
    let host = match entry.rsplit_once(':') {
        Some((host, _port)) if !host.contains(':') || host.ends_with(']') => host,
        _ => entry,
    };
    host.trim_start_matches(['*', '.']).trim_matches(['[', ']']).to_ascii_lowercase()
}

/// Whether `host` is `entry`, a name under it, or an address in its range.
fn covers(entry: &str, host: &str) -> bool {
    match (entry.parse::<IpNet>(), host.parse::<IpAddr>()) {
        (Ok(range), Ok(address)) => range.contains(&address),
        _ => host.strip_suffix(entry).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(stored: Option<&str>, variables: &[(&str, &str)]) -> Result<Proxies> {
        let var = |name: &str| variables.iter().find(|(key, _)| *key == name).map(|it| it.1.into());
        Proxies::read(stored, var)
    }

    #[test]
    fn no_proxy_is_understood_in_every_usual_form() {
        for (list, url, is_direct) in [
            ("corp.example", "https://corp.example/", true),
            ("a, .CORP.example", "https://m.corp.example/", true),
            ("*.corp.example", "https://m.corp.example/", true),
            ("m.corp.example:8443", "https://m.corp.example:8443/", true),
            ("*", "http://10.1.2.3/", true),
            ("10.0.0.0/8", "http://10.1.2.3/", true),
            ("0.0.0.0/0", "http://10.1.2.3/", true),
            ("::1", "http://[::1]:81/", true),
            ("[::1]:81", "http://[::1]:81/", true),
            ("fd00::/8", "http://[fd12::1]/", true),
            ("corp.example", "https://notcorp.example/", false),
            ("10.0.0.0/16", "http://10.1.2.3/", false),
            ("10.0.0.0/99", "http://10.1.2.3/", false),
            ("", "https://corp.example/", false),
        ] {
            let proxies = read(Some("proxy.example:3128"), &[("no_proxy", list)]).unwrap();
            assert_eq!(proxies.route(&url.parse().unwrap()).is_none(), is_direct, "{list} {url}");
        }
    }

    #[test]
    fn the_stored_proxy_wins_then_the_schemes_own_variable_then_the_general_one() {
        let variables = [("https_proxy", "own:1"), ("ALL_PROXY", "socks5://all:1")];
        let host = |stored, url: &str| {
            let proxies = read(stored, &variables).unwrap();
            proxies.route(&url.parse().unwrap()).unwrap().url.host_str().unwrap().to_owned()
        };
        assert_eq!(host(Some("http://stored:1"), "https://a.example"), "stored");
        assert_eq!(host(None, "https://a.example"), "own");
        assert_eq!(host(None, "http://a.example"), "all");
        let refused = read(None, &[("HTTP_PROXY", "ftp://a.example")]);
        let message = &refused.err().unwrap().diagnostics[0].message;
        assert_eq!(message, "`HTTP_PROXY` is not a proxy's address");
    }
}
