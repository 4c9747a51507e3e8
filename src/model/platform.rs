//! The systems and processors that a lock can cover, by their conda names.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::codes;
use super::diagnostic::{Diagnostic, Failure, Result};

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
    /// Windows 10 or later, on x86-64.
    #[serde(rename = "win-64")]
    Win64,
}

/// Code that differs by system matches on this, so that a new system can't be overlooked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Os {
    Linux,
    Mac,
    Windows,
}

/// A version of glibc or of macOS, such as `"2.35"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("pattern" = r"^[0-9]{1,3}\.[0-9]{1,3}$"))]
pub struct SystemVersion(pub (u32, u32));

impl TryFrom<String> for SystemVersion {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let numbers = text.split_once('.');
        let numbers = numbers.and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
        numbers.map(Self).ok_or("write a version with two numbers, such as \"2.35\"")
    }
}

impl From<SystemVersion> for String {
    fn from(SystemVersion((major, minor)): SystemVersion) -> Self {
        format!("{major}.{minor}")
    }
}

impl Platform {
    pub const ALL: [Self; 5] =
        [Self::Linux64, Self::LinuxAarch64, Self::Osx64, Self::OsxArm64, Self::Win64];

    /// Those that a lock's `everywhere` covers, and that a manifest need not name. Format 1 has no
    /// others, so this never grows.
    pub const UNIX: [Self; 4] = [Self::Linux64, Self::LinuxAarch64, Self::Osx64, Self::OsxArm64];

    /// The oldest glibc, macOS and Windows that locked packages run on.
    pub const GLIBC: (u32, u32) = (2, 28);
    pub const MACOS: (u32, u32) = (13, 0);
    pub const WINDOWS: (u32, u32) = (10, 0);

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux64 => "linux-64",
            Self::LinuxAarch64 => "linux-aarch64",
            Self::Osx64 => "osx-64",
            Self::OsxArm64 => "osx-arm64",
            Self::Win64 => "win-64",
        }
    }

    /// The platform that this binary was built for, if reach supports it.
    pub fn built_for() -> Result<Self> {
        use std::env::consts::{ARCH, OS};
        match (OS, ARCH) {
            ("linux", "x86_64") => Ok(Self::Linux64),
            ("linux", "aarch64") => Ok(Self::LinuxAarch64),
            ("macos", "x86_64") => Ok(Self::Osx64),
            ("macos", "aarch64") => Ok(Self::OsxArm64),
            ("windows", "x86_64") => Ok(Self::Win64),
            _ => Err(unsupported(format!("reach has no packages for {OS} on {ARCH}"))),
        }
    }

    /// Refuses a machine whose C library (on Linux) or macOS is missing or too old for the packages.
    pub fn check_system(self, version: Option<(u32, u32)>) -> Result<()> {
        let (name, oldest) = self.oldest_system();
        let has = match version {
            Some(version) if version >= oldest => return Ok(()),
            Some((major, minor)) => format!("{major}.{minor}"),
            None => "none (musl, as on Alpine, can't stand in for it)".to_owned(),
        };
        Err(unsupported(format!(
            "the packages need {name} {}.{} or later, and this machine has {has}",
            oldest.0, oldest.1
        )))
    }

    /// What the packages depend on, and its oldest version that will do.
    pub fn oldest_system(self) -> (&'static str, (u32, u32)) {
        match self.os() {
            Os::Linux => ("glibc", Self::GLIBC),
            Os::Mac => ("macOS", Self::MACOS),
            Os::Windows => ("Windows", Self::WINDOWS),
        }
    }

    pub fn os(self) -> Os {
        match self {
            Self::Linux64 | Self::LinuxAarch64 => Os::Linux,
            Self::Osx64 | Self::OsxArm64 => Os::Mac,
            Self::Win64 => Os::Windows,
        }
    }

    pub fn is_unix(self) -> bool {
        Self::UNIX.contains(&self)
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

fn unsupported(message: String) -> Failure {
    let help = "use Linux with glibc 2.28 (Debian 10, RHEL 8) or macOS 13, or later, on x86-64 or 64-bit Arm; or Windows 10 or later on x86-64";
    Diagnostic::new(&codes::PLATFORM_UNSUPPORTED, message, help).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_that_cannot_run_the_packages_is_refused() {
        for (platform, version, refusal) in [
            (Platform::Linux64, Some((2, 28)), None),
            (Platform::LinuxAarch64, Some((3, 0)), None),
            (Platform::OsxArm64, Some((13, 0)), None),
            (
                Platform::Linux64,
                Some((2, 17)),
                Some("glibc 2.28 or later, and this machine has 2.17"),
            ),
            (Platform::Linux64, None, Some("musl")),
            (Platform::Osx64, Some((12, 7)), Some("macOS 13.0 or later")),
        ] {
            match (platform.check_system(version), refusal) {
                (Ok(()), None) => {}
                (Err(failure), Some(text)) => {
                    assert!(failure.diagnostics[0].message.contains(text), "{failure:?}")
                }
                (outcome, _) => panic!("{platform} {version:?}: {outcome:?}"),
            }
        }
    }
}
