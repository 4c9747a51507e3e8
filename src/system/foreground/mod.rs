//! Running a program in reach's place, so that its caller can't tell that reach is there.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::{exec, exit_like, spawn_and_forward_signals};
#[cfg(windows)]
pub use self::windows::{exec, exit_like, spawn_and_forward_signals};
