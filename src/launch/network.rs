//! How a tool gets to the network: through reach's own proxy, or with the user's proxy variables in
//! a form that its HTTP client can take.

use ipnet::Ipv6Net;
use url::Url;

use super::spec::LaunchInputs;
use super::variables::{self, PROXY_VARIABLES};
use crate::model::address::proxy_url;
use crate::model::catalog::access::HostRule;
use crate::model::catalog::launch::LaunchValue;
use crate::model::diagnostic::Result;
use crate::model::secret::Secret;
use crate::net::proxy::Proxies;
use crate::net::tool_proxy::{HostPolicy, OtherHosts, ToolProxy};
use crate::system::command::Variables;
use crate::system::env;

const EXCEPTION_VARIABLES: [&str; 2] = ["no_proxy", "NO_PROXY"];

/// What becomes of a tool's request to a private address that its `access` does not name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrivateHosts {
    Allowed,
    /// It is refused, and the call fails.
    Refused,
    /// The tool was given no link, so the first host that it asks for is its own. Any other is
    /// refused, and the tool may do without it.
    RefusedButFirst,
    /// It is refused, and the tool may do without it, as a browser does without a script.
    LeftOut,
}

/// Settles the proxy in `inputs`, and gives reach's own if the tool is to go through it. `hosts`
/// are those of its `access`, and `links` those that the caller gave.
pub fn route(
    inputs: &mut LaunchInputs<'_>,
    hosts: Option<Vec<HostRule>>,
    private: PrivateHosts,
    links: &[Url],
) -> Result<Option<ToolProxy>> {
    let tool = &inputs.installed.tool;
    let stored = inputs.values.proxy.take();
    let policy = match (tool.access.enforced, private) {
        (true, _) if hosts.as_ref().is_some_and(Vec::is_empty) => return Ok(None),
        (true, _) => confined(hosts.unwrap_or_default(), links, private),
        (false, PrivateHosts::RefusedButFirst) => {
            HostPolicy::new(hosts.unwrap_or_default(), OtherHosts::PublicAndFirst)
        }
        (false, PrivateHosts::Refused | PrivateHosts::LeftOut) => {
            HostPolicy::new(hosts.unwrap_or_default(), OtherHosts::Public)
        }
        (false, PrivateHosts::Allowed) => {
            let takes = |url: &Url| !(tool.launch.proxy.http_only && is_socks(url));
            // A stored proxy replaces the variables, and one that reach can't read is the tool's to judge.
            let own = Proxies::new(None).ok().filter(|_| stored.is_none());
            let mut in_use = own.iter().flat_map(|own| own.http.iter().chain(&own.https));
            if in_use.all(|proxy| takes(&proxy.url)) {
                if let Some(own) = &own {
                    tidy_proxies(&mut inputs.inherited, own, takes);
                }
                tidy_exceptions(&mut inputs.inherited);
                inputs.values.proxy = stored;
                return Ok(None);
            }
            // reach speaks SOCKS for it. What it would not send to an HTTP proxy still goes direct.
            let policy = HostPolicy::new(Vec::new(), OtherHosts::Any);
            let proxy = ToolProxy::bind(policy, users_proxies(inputs, None)?)?;
            inputs.values.proxy = Some(proxy.address());
            tidy_exceptions(&mut inputs.inherited);
            return Ok(Some(proxy));
        }
    };
    let proxy = ToolProxy::bind(policy, users_proxies(inputs, stored.as_ref())?)?;
    go_through(inputs, Some(&proxy));
    Ok(Some(proxy))
}

/// The proxies that the tool would have taken without reach's. A variable that its rules set to
/// `{proxy}` is the caller's to set while none is stored, and wins over the usual ones.
fn users_proxies(inputs: &LaunchInputs<'_>, stored: Option<&Secret>) -> Result<Proxies> {
    let rules = inputs.installed.tool.launch.env.iter();
    let own = rules
        .filter(|(_, value)| value.only_placeholder() == Some(&LaunchValue::Proxy))
        .filter(|(name, _)| !PROXY_VARIABLES.contains(&name.as_str()))
        .find_map(|(name, _)| Some((name, variables::value(&inputs.inherited, name)?.to_str()?)));
    match (stored, own) {
        (None, Some((name, address))) => Proxies::only(name, address),
        _ => Proxies::new(stored),
    }
}

/// Gives the tool reach's proxy in place of any other, and no exception: the proxy makes the user's.
pub fn go_through(inputs: &mut LaunchInputs<'_>, proxy: Option<&ToolProxy>) {
    inputs.values.proxy = proxy.map(ToolProxy::address);
    for name in EXCEPTION_VARIABLES {
        inputs.inherited.remove(&env::normal_name(name));
    }
    inputs.inherited.insert("NODE_USE_ENV_PROXY".into(), "1".into());
}

/// A tool that may reach any public host may also reach a private link that a person gave it.
fn confined(mut hosts: Vec<HostRule>, links: &[Url], private: PrivateHosts) -> HostPolicy {
    if !hosts.iter().any(HostRule::is_any) {
        return HostPolicy::new(hosts, OtherHosts::None);
    }
    if private == PrivateHosts::Allowed {
        hosts.extend(links.iter().filter_map(HostRule::of_link));
    }
    HostPolicy::new(hosts, OtherHosts::Public)
}

fn is_socks(url: &Url) -> bool {
    url.scheme().starts_with("socks")
}

/// Gives each scheme's proxy under both of its names. httpx stops at an `ALL_PROXY` that it can't
/// use even where another overrides it, so such a one is left out.
fn tidy_proxies(variables: &mut Variables, own: &Proxies, takes: impl Fn(&Url) -> bool) {
    for name in PROXY_VARIABLES {
        let url = match &*name.to_ascii_lowercase() {
            "http_proxy" => own.http.as_ref().map(|proxy| proxy.url.clone()),
            "https_proxy" => own.https.as_ref().map(|proxy| proxy.url.clone()),
            _ => variables::value(variables, name).and_then(|it| proxy_url(it.to_str()?)),
        };
        match url.filter(&takes) {
            Some(url) => {
                variables.insert(env::normal_name(name), url.as_str().trim_end_matches('/').into())
            }
            None => variables.remove(&env::normal_name(name)),
        };
    }
}

fn tidy_exceptions(variables: &mut Variables) {
    for name in EXCEPTION_VARIABLES {
        if let Some(list) = variables.get_mut(&env::normal_name(name)) {
            *list = plain_exceptions(&list.to_string_lossy()).into();
        }
    }
}

/// `NO_PROXY` as every client reads it. httpx stops at brackets and at a range of IPv6 addresses.
fn plain_exceptions(list: &str) -> String {
    let entries = list.split([',', ' ']).filter(|entry| !entry.is_empty());
    let entries = entries.map(|entry| match entry.strip_prefix('[') {
        Some(rest) => rest.split_once(']').map_or(rest, |(address, _port)| address),
        None if entry.starts_with("*.") => &entry[1..],
        None => entry,
    });
    Vec::from_iter(entries.filter(|entry| entry.parse::<Ipv6Net>().is_err())).join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exceptions_keep_what_every_client_reads() {
        for (list, expected) in [
            ("localhost, a.example:81,10.0.0.0/8,::1", "localhost,a.example:81,10.0.0.0/8,::1"),
            ("fd00::/8,[::1],[::2]:81,*.a.example", "::1,::2,.a.example"),
            ("*", "*"),
        ] {
            assert_eq!(plain_exceptions(list), expected);
        }
    }
}
