//! Where a tool may connect, and the one look-up that settles where it does.

use std::io;
use std::net::SocketAddr;
use std::sync::OnceLock;

use tokio::net::lookup_host;
use url::Host;

use crate::model::address::{is_private_name, is_public};
use crate::model::catalog::access::HostRule;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Destination {
    pub host: Host,
    pub port: u16,
}

#[derive(Debug)]
pub struct HostPolicy {
    /// A person has agreed to these, so they may be private.
    named: Vec<HostRule>,
    others: OtherHosts,
    first: OnceLock<Destination>,
}

/// Which hosts a tool may reach that no rule names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OtherHosts {
    None,
    Public,
    /// Also the first that it asks for, wherever that is: the tool's own service.
    PublicAndFirst,
    Any,
}

/// Why the proxy did not connect a tool to a host.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ProxyFault {
    #[error("{} is not among its hosts", .0.text())]
    Undeclared(HostRule),
    #[error("{} is a private address", .0.text())]
    Private(HostRule),
    #[error("could not reach {host}: {detail}")]
    Unreachable { host: String, detail: String },
}

impl Destination {
    /// A host and a port as a `CONNECT` writes them. Every spelling of an address becomes one.
    pub fn parse(authority: &str) -> Option<Self> {
        let (host, port) = authority.rsplit_once(':')?;
        Some(Self { host: Host::parse(host).ok()?, port: port.parse().ok()? })
    }

    pub fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    pub async fn look_up(&self) -> io::Result<Vec<SocketAddr>> {
        Ok(lookup_host(self.authority()).await?.collect())
    }

    pub fn unreachable(&self, detail: impl ToString) -> ProxyFault {
        ProxyFault::Unreachable { host: self.host.to_string(), detail: detail.to_string() }
    }
}

impl HostPolicy {
    pub fn new(named: Vec<HostRule>, others: OtherHosts) -> Self {
        Self { named, others, first: OnceLock::new() }
    }

    /// Refuses `destination`, or lets it pass. If it had to be looked up for that, this is the
    /// answer, and no other may be dialled. A name with no answer may be known to the user's proxy.
    pub(super) async fn admit(
        &self,
        destination: &Destination,
    ) -> Result<Option<io::Result<Vec<SocketAddr>>>, ProxyFault> {
        let (host, port) = (destination.host.to_string(), destination.port);
        let is_first = self.first.get_or_init(|| destination.clone()) == destination;
        match self.others {
            _ if self.named.iter().any(|rule| rule.names(&host, port)) => return Ok(None),
            OtherHosts::Any => return Ok(None),
            OtherHosts::PublicAndFirst if is_first => return Ok(None),
            OtherHosts::None => return Err(ProxyFault::Undeclared(HostRule::naming(&host, port))),
            OtherHosts::Public | OtherHosts::PublicAndFirst => {}
        }
        let private = || ProxyFault::Private(HostRule::naming(&host, port));
        if matches!(&destination.host, Host::Domain(name) if is_private_name(name)) {
            return Err(private());
        }
        let found = destination.look_up().await;
        if found.iter().flatten().any(|address| !is_public(address.ip())) {
            return Err(private());
        }
        Ok(Some(found))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Addresses and reserved names are judged without a look-up, so nothing is contacted.
    #[tokio::test]
    async fn a_private_host_passes_only_by_name_or_as_the_tools_own() {
        let asked = "127.0.0.1:1 0x7f.1:1 127.0.0.1:2 [::ffff:7f00:1]:1 localhost:3 203.0.113.1:1";
        for (others, expected) in [
            (OtherHosts::None, "----+-"),
            (OtherHosts::Public, "pppp++"),
            (OtherHosts::PublicAndFirst, "++pp++"),
            (OtherHosts::Any, "++++++"),
        ] {
            let policy = HostPolicy::new(vec![HostRule::naming("localhost", 3)], others);
            let mut outcomes = String::new();
            for authority in asked.split(' ') {
                outcomes.push(match policy.admit(&Destination::parse(authority).unwrap()).await {
                    Ok(_) => '+',
                    Err(ProxyFault::Private(_)) => 'p',
                    Err(_) => '-',
                });
            }
            assert_eq!(outcomes, expected, "{others:?}");
        }
    }
}
