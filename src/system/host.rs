//! The version of the system that packages will run on. It can refuse an install, never steer one.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Instant;

use super::command::CommandSpec;
use super::process::Ending;

/// Where the packages' programs expect glibc's loader.
const LOADER: &str = if cfg!(target_arch = "aarch64") {
    "/lib/ld-linux-aarch64.so.1"
} else {
    "/lib64/ld-linux-x86-64.so.2"
};

/// The version of glibc, macOS or Windows. `None` where there is no glibc.
///
/// A system that won't say counts as new enough: the tools' probes have the last word.
pub fn system_version() -> Option<(u32, u32)> {
    static VERSION: LazyLock<Option<(u32, u32)>> = LazyLock::new(ask_system);
    *VERSION
}

fn ask_system() -> Option<(u32, u32)> {
    if cfg!(windows) {
        // No program built with Rust starts on an older one.
        return Some((10, 0));
    }
    let (program, argument) = if cfg!(target_os = "macos") {
        ("/usr/bin/sw_vers", "-productVersion")
    } else if Path::new(LOADER).exists() {
        ("/usr/bin/getconf", "GNU_LIBC_VERSION")
    } else {
        return None;
    };
    let ask = || {
        let (mut command, started) = (CommandSpec::new(program), Instant::now());
        let output = command.arg(argument).starting().output().ok()?;
        command.log_end(Ending::Exited(output.status), started);
        let answer = String::from_utf8(output.stdout).ok()?;
        let mut numbers = answer.split_whitespace().last()?.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    Some(ask().unwrap_or((u32::MAX, 0)))
}
