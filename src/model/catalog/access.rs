//! What a tool may touch under `sandbox: true`, beyond its own files and the system's libraries.

use std::net::IpAddr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::model::names::CommandName;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ToolAccess {
    /// Whether the tool is held to this. The profile's `sandbox` decides, so no manifest writes it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(skip)]
    pub enforced: bool,
    /// The hosts that it may reach. Without this it reaches none, and reach names those that it
    /// asks for. With `[]` it can open no connection at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hosts: Option<Vec<HostRule>>,
    /// The files and folders that it may read and run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read: Vec<AccessPath>,
    /// The files and folders that it may also change. One that is missing is made, as a folder.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub write: Vec<AccessPath>,
    /// The caller's variables that it gets, besides those of the locale and the terminal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(inner(regex(pattern = r"^[A-Za-z_][A-Za-z0-9_]*$")))]
    pub variables: Vec<String>,
    /// Other tools' commands that it starts. It shares their secrets and their access.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<CommandName>,
}

/// `example.com`, or `*.example.com` for the names below it, on the ports 80 and 443 unless
/// `:PORT` follows. `*` is any public address.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, extend("patternErrorMessage" = HostRule::RULE))]
pub struct HostRule(#[schemars(regex(pattern = HostRule::PATTERN))] String);

/// An absolute path, one in the home (`~/notes`), or one in the folder that reach is run in (`./docs`).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, extend("patternErrorMessage" = AccessPath::RULE))]
pub struct AccessPath(#[schemars(regex(pattern = AccessPath::PATTERN))] String);

/// Where an [`AccessPath`] starts, and the rest of it.
#[derive(Debug, PartialEq, Eq)]
pub enum PathStart<'a> {
    Root(&'a str),
    Home(&'a str),
    CurrentFolder(&'a str),
}

impl ToolAccess {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What is kept of it in a profile. Without the sandbox a catalog tool's has no effect, and is
    /// left out so that a generation stays in its first format.
    pub fn settled(&self, sandbox: bool, is_custom: bool) -> Self {
        match sandbox || is_custom {
            true => Self { enforced: sandbox, ..self.clone() },
            false => Self::default(),
        }
    }

    /// What a probe keeps of it. It is the same on every machine, and changes nothing.
    pub fn for_probe(&self) -> Self {
        let read = self.read.iter().filter(|path| matches!(path.start(), PathStart::Root(_)));
        Self { enforced: self.enforced, read: read.cloned().collect(), ..Self::default() }
    }

    /// The `hosts` of tools that share a sandbox. It is `[]` only if that of each is.
    pub fn joined_hosts<'a>(all: impl Iterator<Item = &'a Self> + Clone) -> Option<Vec<HostRule>> {
        let hosts = Vec::from_iter(all.clone().flat_map(|it| it.hosts.iter().flatten()).cloned());
        (!hosts.is_empty() || all.into_iter().all(|it| it.hosts.is_some())).then_some(hosts)
    }

    /// For a person who is asked to trust it: a verb and its object for each grant.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let hosts = self.hosts.iter().flatten().map(|host| match host.is_any() {
            true => ("contacts", "any public host".to_owned()),
            false => ("contacts", host.0.clone()),
        });
        let shared = |command| format!("{command}, with its secrets and its access");
        hosts
            .chain(self.read.iter().map(|path| ("reads", path.0.clone())))
            .chain(self.write.iter().map(|path| ("writes", path.0.clone())))
            .chain(self.variables.iter().map(|name| ("reads", format!("your variable {name}"))))
            .chain(self.commands.iter().map(|command| ("starts", shared(command))))
            .collect()
    }
}

impl HostRule {
    const PATTERN: &str = r"^(\*|((\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:([1-5]?[0-9]{1,4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?)$";
    const RULE: &str = "write a host in lower case, with no scheme and no path: `example.com`, \
        `\"*.example.com\"`, `localhost:8080`, or `\"*\"` for any public one";
    const USUAL_PORTS: [u16; 2] = [80, 443];

    /// The narrowest rule for `host`, which is written as in a URL, at `port`.
    pub fn naming(host: &str, port: u16) -> Self {
        Self(if Self::USUAL_PORTS.contains(&port) { host.into() } else { format!("{host}:{port}") })
    }

    /// The same for the host of `link`, if it is a web address.
    pub fn of_link(link: &Url) -> Option<Self> {
        let is_web = link.scheme().starts_with("http");
        let host = link.host_str().filter(|host| is_web && !host.contains('*'))?;
        Some(Self::naming(host, link.port_or_known_default()?))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn is_any(&self) -> bool {
        self.0 == "*"
    }

    /// Whether it names this host and port. `*` names none.
    pub fn names(&self, host: &str, port: u16) -> bool {
        let (own, fits_port) = match self.0.rsplit_once(':').filter(|_| !self.0.ends_with(']')) {
            Some((own, own_port)) => (own, own_port.parse() == Ok(port)),
            None => (&*self.0, Self::USUAL_PORTS.contains(&port)),
        };
        let host = host.trim_end_matches('.');
        let address = |text: &str| text.trim_matches(['[', ']']).parse::<IpAddr>().ok();
        let fits_host = match (own.strip_prefix('*'), address(host)) {
            (_, Some(asked)) => address(own) == Some(asked),
            (Some(ending), None) => !ending.is_empty() && host.ends_with(ending),
            (None, None) => own == host,
        };
        fits_host && fits_port
    }
}

impl AccessPath {
    const PATTERN: &str = r"^(\.|/|(~|\.)?(/([^/.][^/]*|\.[^/.][^/]*|\.\.[^/]+))+)/?$";
    const RULE: &str = "start it with `/`, `~/` or `./`, and leave `..` out: `~/notes`, `./docs`";

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn start(&self) -> PathStart<'_> {
        match (self.0.strip_prefix('~'), self.0.strip_prefix('.')) {
            (Some(rest), _) => PathStart::Home(rest.trim_matches('/')),
            (_, Some(rest)) => PathStart::CurrentFolder(rest.trim_matches('/')),
            (None, None) => PathStart::Root(&self.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::*;

    #[test]
    fn a_rule_names_its_own_host_and_port_and_no_neighbour() {
        for (rule, host, port, expected) in [
            ("a.example", "a.example", 443, true),
            ("a.example", "a.example.", 80, true),
            ("a.example", "a.example", 22, false),
            ("a.example", "b.a.example", 443, false),
            ("*.a.example", "c.b.a.example", 443, true),
            ("*.a.example", "a.example", 443, false),
            ("*.a.example", "nota.example", 443, false),
            ("127.0.0.1:81", "127.0.0.1", 81, true),
            ("127.0.0.1:81", "127.0.0.1", 80, false),
            ("*.0.0.1", "127.0.0.1", 80, false),
            ("[0:0::1]", "[::1]", 443, true),
            ("[::1]:81", "[::1]", 81, true),
            ("*", "a.example", 443, false),
        ] {
            assert_eq!(HostRule(rule.into()).names(host, port), expected, "{rule} {host}:{port}");
        }
    }

    #[test]
    fn only_plain_hosts_and_paths_that_do_not_climb_are_well_formed() {
        for (pattern, good, bad) in [
            (
                HostRule::PATTERN,
                "* a.example *.a.example:65535 [::1]:81",
                " https://a.example a.example/ A.example a.* *:81 a:65536",
            ),
            (AccessPath::PATTERN, ". ./ ./a /a/b/ ~/.a ~/..a", " a ~ ~a ../a ./.. ~/a/../b /a/./b"),
        ] {
            let pattern = Regex::new(pattern).unwrap();
            assert_eq!(good.split(' ').find(|text| !pattern.is_match(text)), None);
            assert_eq!(bad.split(' ').find(|text| pattern.is_match(text)), None);
        }
    }
}
