//! The HTTP proxy that reach puts between one run of a tool and the network.
//!
//! The tool names a host and the proxy looks it up, so a redirect or a second answer from DNS is
//! checked like the first address. It never looks inside TLS. It listens on loopback and asks for
//! a password made for this run, since it passes requests on with the user's own proxy login.

mod message;
mod policy;
mod server;
mod upstream;

pub use self::policy::{HostPolicy, OtherHosts, ProxyFault};
pub use self::server::{REFUSAL_MARK, ToolProxy};
