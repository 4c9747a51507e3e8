//! What a lock brings in: `list`, `sbom`, `audit`, and bundles.

mod audit;
mod bad_bundles;
mod bundles;
mod list;
mod osv;
mod packs;
mod real;
mod sbom;

use crate::support::{Ecosystem, Registry, Release, Sandbox};

/// One tool from each ecosystem.
const THREE: &str = "profile: server\nchannels: [github, youtube, web]\n";

/// The tools of [`THREE`], each with one dependency.
fn registry() -> Registry {
    let registry = Registry::start();
    for (tool, from, dependency) in [
        ("gh", Ecosystem::Conda, "zlib"),
        ("yt-dlp", Ecosystem::Pypi, "urllib3"),
        ("defuddle", Ecosystem::Npm, "@parts/dom"),
    ] {
        registry.publish(Release::new(from, dependency, "1.2.0"));
        registry.publish(Release::older(tool).needs(dependency));
    }
    registry
}

fn locked(registry: &Registry, manifest: &str) -> Sandbox {
    let sandbox = registry.sandbox();
    sandbox.manifest(manifest);
    sandbox.reach(&["lock"]).ok();
    sandbox
}

/// An empty home with the manifest and lock of `original`.
fn teammate(registry: &Registry, original: &Sandbox) -> Sandbox {
    let sandbox = registry.sandbox();
    for file in ["reach.yaml", "reach.lock"] {
        sandbox.write(file, original.read(file));
    }
    sandbox
}
