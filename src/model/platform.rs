//! The systems and processors that a lock can cover, by their conda names.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Platform {
    /// Linux with glibc 2.28 or later, on x86-64.
    #[serde(rename = "linux-64")]
    Linux64,
    /// Linux with glibc 2.28 or later, on 64-bit Arm.
    #[serde(rename = "linux-aarch64")]
    LinuxAarch64,
    /// macOS 13 or later, on Intel.
    #[serde(rename = "osx-64")]
    Osx64,
    /// macOS 13 or later, on Apple silicon.
    #[serde(rename = "osx-arm64")]
    OsxArm64,
}

impl Platform {
    pub const ALL: [Self; 4] = [Self::Linux64, Self::LinuxAarch64, Self::Osx64, Self::OsxArm64];

    /// The oldest glibc and macOS that locked packages run on.
    pub const GLIBC: (u32, u32) = (2, 28);
    pub const MACOS: u32 = 13;

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux64 => "linux-64",
            Self::LinuxAarch64 => "linux-aarch64",
            Self::Osx64 => "osx-64",
            Self::OsxArm64 => "osx-arm64",
        }
    }

    /// The platform that this binary was built for, if reach supports it.
    pub fn built_for() -> Option<Self> {
        match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => Some(Self::Linux64),
            ("linux", "aarch64") => Some(Self::LinuxAarch64),
            ("macos", "x86_64") => Some(Self::Osx64),
            ("macos", "aarch64") => Some(Self::OsxArm64),
            _ => None,
        }
    }

    pub fn is_linux(self) -> bool {
        matches!(self, Self::Linux64 | Self::LinuxAarch64)
    }

    pub fn is_arm(self) -> bool {
        matches!(self, Self::LinuxAarch64 | Self::OsxArm64)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
