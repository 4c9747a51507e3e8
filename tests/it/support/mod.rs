//! What the tests stand on: a sandbox to run reach in, and servers for it to talk to.

mod git;
mod registry;
mod sandbox;
mod server;

pub use {git::*, registry::*, sandbox::*, server::*};
