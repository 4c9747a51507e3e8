//! What a confined program may touch, as plain data.

use std::path::PathBuf;

/// All that it gets besides the system's libraries, programs and certificates.
#[derive(Debug, Default)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux confines"))]
pub struct Confinement {
    /// Files and folders to read and run. One that is missing is passed over.
    pub read: Vec<PathBuf>,
    /// Those to change as well.
    pub write: Vec<PathBuf>,
    /// Whether it may make symbolic links there, which whoever reads its files would follow.
    pub may_link: bool,
    /// The TCP port of its proxy. Without one it can open no socket.
    pub port: Option<u16>,
}
