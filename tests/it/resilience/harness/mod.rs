//! A project between two releases of its tools, and ways to get in an apply's way.

mod mirror;
mod running;
mod upgrade;

use std::fs;
use std::path::{Path, PathBuf};

pub use self::mirror::*;
pub use self::running::*;
pub use self::upgrade::*;
use crate::support::{Ecosystem, Outcome, Registry, Release, Run, Sandbox};

/// One from each ecosystem. Each has a command of its own name.
pub const TOOLS: [&str; 3] = ["gh", "yt-dlp", "defuddle"];
pub const OLD: &str = "0.20.0";
pub const NEW: &str = "0.21.0";

/// For what one tool is enough to show.
pub const GITHUB: &str = "profile: server\nchannels: [github]\n";

/// For [`publish_source_build`].
pub const BILIBILI: &str = "profile: server\nchannels: [bilibili]\n";

pub const STORE: &str = ".local/share/reach/store";
pub const CACHE: &str = ".cache/reach";

/// A registry with both releases of [`TOOLS`].
pub fn registry() -> Registry {
    let registry = Registry::start();
    for (tool, version) in TOOLS.into_iter().flat_map(|tool| [(tool, OLD), (tool, NEW)]) {
        registry.publish(release(tool, version));
    }
    registry
}

pub fn release(tool: &str, version: &str) -> Release {
    Release::of(tool, version).file("notes.txt", "as published")
}

/// Publishes bilibili-cli, with a source archive whose build runs `shell`.
pub fn publish_source_build(registry: &Registry, shell: &str) {
    registry.publish(Release::new(Ecosystem::Pypi, "qrcode-terminal", "0.8").built_by(shell));
    registry.publish(release("bilibili-cli", NEW).needs("qrcode-terminal"));
}

/// [`TOOLS`] at `version`. Going from the old to the new adds, changes and removes agent files.
pub fn manifest(version: &str) -> String {
    let (extra, mcp) = if version == OLD { ("v2ex", false) } else { ("rss", true) };
    format!(
        "profile: server\nchannels: [github, youtube, web, {extra}]\nagents: [claude-code]\n\
         mcp: {mcp}\nversions: {{gh: '{version}', yt-dlp: '{version}', defuddle: '{version}'}}\n"
    )
}

pub fn github(version: &str) -> String {
    format!("{GITHUB}versions: {{gh: '{version}'}}\n")
}

/// A sandbox in which `manifest` has been applied.
pub fn applied(registry: &Registry, manifest: &str) -> Sandbox {
    let sandbox = registry.sandbox();
    sandbox.apply(manifest).ok();
    sandbox
}

pub trait Inspect {
    fn apply(&self, manifest: &str) -> Outcome;
    /// The version that all of [`TOOLS`] run at.
    fn version(&self) -> String;
    /// The folder of launchers.
    fn bin(&self) -> PathBuf;
    /// The names of the store's keys, without their digests.
    fn environments(&self) -> Vec<String>;
    /// The file called `name` in the newest environment of `tool`.
    fn installed(&self, tool: &str, name: &str) -> PathBuf;
}

impl Inspect for Sandbox {
    fn apply(&self, manifest: &str) -> Outcome {
        self.manifest(manifest);
        self.reach(&["apply"])
    }

    #[track_caller]
    fn version(&self) -> String {
        let [first, rest @ ..] = TOOLS.map(|tool| {
            let said = self.reach(&["run", tool]).ok().stdout;
            said.trim().strip_prefix(&format!("{tool} ")).unwrap().to_owned()
        });
        assert!(rest.iter().all(|version| *version == first), "a mix: {first} and {rest:?}");
        first
    }

    fn bin(&self) -> PathBuf {
        let script = self.reach(&["env"]).ok().stdout + "printf %s \"${PATH%%:*}\"";
        self.program("/bin/sh").args(["-c", &script]).outcome().ok().stdout.into()
    }

    fn environments(&self) -> Vec<String> {
        let keys = fs::read_dir(self.home.join(STORE).join("environments")).unwrap();
        let names = keys.map(|key| key.unwrap().file_name().into_string().unwrap());
        let mut tools = Vec::from_iter(names.map(|name| name.rsplit_once('-').unwrap().0.into()));
        tools.sort();
        tools
    }

    fn installed(&self, tool: &str, name: &str) -> PathBuf {
        let own =
            |path: &PathBuf| path.to_str().unwrap().contains(&format!("environments/{tool}-"));
        let all = files(&self.home.join(STORE)).into_iter().filter(own);
        all.filter(|path| path.ends_with(name)).max().unwrap_or_else(|| panic!("no {tool} {name}"))
    }
}

/// Every file and link under `root`.
pub fn files(root: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path()).collect()
}

/// The files under `root` that hold `text`. Those too large to be anything but programs are skipped.
pub fn files_with(root: &Path, text: &str) -> Vec<PathBuf> {
    let holds = |path: &PathBuf| {
        path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 20)
            && String::from_utf8_lossy(&fs::read(path).unwrap()).contains(text)
    };
    files(root).into_iter().filter(holds).collect()
}

/// The codes of a `--json` failure.
#[track_caller]
pub fn codes(outcome: &Outcome) -> Vec<String> {
    let diagnostics = outcome.json()["diagnostics"].as_array().unwrap().clone();
    diagnostics.iter().map(|each| each["code"].as_str().unwrap().to_owned()).collect()
}
