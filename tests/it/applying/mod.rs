//! The main job: from a manifest to locked, working tools, and the lock over time.

mod changes;
mod first_apply;
mod platforms;
mod ranges;
mod real_registries;
mod release_age;
mod sequences;
mod untrusted_lock;
mod upgrades;
mod worktrees;

use crate::support::{Registry, Sandbox};

/// One tool from each ecosystem.
pub const THREE: &str = "profile: server\nchannels: [github, youtube, web]\n";
pub const GITHUB: &str = "profile: server\nchannels: [github]\n";
pub const COMMANDS: [&str; 3] = ["gh", "yt-dlp", "defuddle"];

fn project(registry: &Registry, manifest: &str) -> Sandbox {
    let sandbox = registry.sandbox();
    sandbox.manifest(manifest);
    sandbox
}

/// An empty home with the manifest and lock of `original`: a teammate's fresh clone.
fn teammate(registry: &Registry, original: &Sandbox) -> Sandbox {
    let sandbox = project(registry, &original.read("reach.yaml"));
    sandbox.write("reach.lock", original.read("reach.lock"));
    sandbox
}

fn version(sandbox: &Sandbox, command: &str) -> String {
    sandbox.reach(&["run", command, "--version"]).ok().stdout.trim().to_owned()
}

/// The lock's line for a package.
fn line_of(lock: &str, package: &str) -> String {
    let line = lock.lines().find(|line| line.contains(&format!("{{name: {package},")));
    format!("{}\n", line.unwrap_or_else(|| panic!("no {package} in:\n{lock}")))
}
