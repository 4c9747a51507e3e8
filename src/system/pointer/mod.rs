//! A name on disk that stands for another path, and can be switched in one step.
//!
//! On Unix it is a symbolic link. Windows lets few users make one, so there it is a folder with the
//! path in a file. A relative target starts from the folder that the pointer is in.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::{create, follow, read, remove, switch};
#[cfg(windows)]
pub use self::windows::{create, follow, read, remove, switch};
