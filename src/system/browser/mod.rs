//! A Chromium-family browser with a new profile, asked through its debugging protocol.
//!
//! The protocol runs over two pipes, so no other program can connect to it, as it could to a port.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::{Browser, check_supported};
#[cfg(windows)]
pub use self::windows::{Browser, check_supported};
