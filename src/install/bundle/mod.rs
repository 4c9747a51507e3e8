//! Bundles: all that an install of one lock downloads, in one file.
//!
//! A bundle only fills the cache, and the install that follows is an ordinary offline one. So the
//! lock alone says what is installed, and whoever trusts the lock can take a bundle from anyone.

mod format;
mod read;
mod unpack;
mod write;

pub use self::read::Bundle;
pub use self::write::create;
