//! Confining a program to some paths and one port. Only Linux can; elsewhere it is refused.
//!
//! Safe code can't run between a fork and an exec, so reach starts itself with a hidden argument,
//! gives up its rights, and becomes the program. No thread of the reach that stays is restricted,
//! and none shares the program's domain.

mod confinement;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod syscalls;
#[cfg(not(target_os = "linux"))]
mod unsupported;

pub use self::confinement::Confinement;
#[cfg(target_os = "linux")]
pub use self::linux::{check, enter, is_open_to_all, link, wrap, write_launcher};
#[cfg(not(target_os = "linux"))]
pub use self::unsupported::{check, enter, is_open_to_all, link, wrap, write_launcher};
