//! What the tests stand on: a sandbox to run reach in, and servers for it to talk to.

mod sandbox;
mod server;

#[allow(unused_imports)]
pub use {sandbox::*, server::*};
