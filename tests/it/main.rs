//! reach, tested through its binary. Each test has a temporary home, an emptied environment and
//! loopback servers. Those that need the real registries are `#[ignore]`d.

// Its stand-in tools are shell scripts. `scripts/check_windows.py` takes its place on Windows.
#![cfg(unix)]
#![allow(clippy::disallowed_methods, clippy::panic, clippy::unwrap_used)]

mod support;

mod agents;
mod applying;
mod authoring;
mod confining;
mod docs;
mod invocation;
mod logging;
mod operations;
mod output;
mod packs;
mod released;
mod resilience;
mod secrets;
mod supply;
