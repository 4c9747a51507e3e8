//! What the tests stand on: a sandbox to run reach in, and servers for it to talk to.

mod registry;
mod sandbox;
mod server;

pub use {registry::*, sandbox::*, server::*};
