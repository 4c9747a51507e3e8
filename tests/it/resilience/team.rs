//! A project that also has a Git pack, a tool and servers, each of which says its version.

use super::harness::{NEW, OLD, Upgrade, manifest, registry};
use crate::support::{Ecosystem, GitRepository, Registry, Release, Sandbox};

/// A sandbox with nothing applied, and the old and the new manifest. Going from one to the other
/// fetches the pack, changes one server, removes another and adds a third.
pub fn start() -> (Sandbox, Registry, [String; 2]) {
    let registry = registry();
    for tool in ["wiki", "notes"] {
        registry.publish(Release::new(Ecosystem::Conda, tool, "1.0").command(tool, "echo \"$1\""));
    }
    let sandbox = registry.sandbox();
    let repository = GitRepository::create(&sandbox.root.join("packs"));
    let manifests = [(OLD, "retired"), (NEW, "added")].map(|(version, server)| {
        repository.commit("wiki.yaml", &pack(version));
        repository.git(&["tag", version]);
        let base = manifest(version).replace("github,", "github, wiki,");
        base.replace("claude-code", "claude-code, codex")
            + &format!(
                "packs: {{ours: {{git: '{}', ref: '{version}'}}}}\n\
                 tools: {{notes: {{from: conda, package: notes, commands: [notes]}}}}\n\
                 servers: {{notes: {{run: [notes, '{version}']}}, {server}: {{run: [notes]}}}}\n",
                repository.url()
            )
    });
    (sandbox, registry, manifests)
}

pub fn upgrade() -> Upgrade {
    let (sandbox, registry, manifests) = start();
    Upgrade::between(sandbox, registry, manifests, &["apply", "--trust"])
}

/// What the pack's channel and the server say.
#[track_caller]
pub fn versions(sandbox: &Sandbox, file: &str) -> [String; 2] {
    [&["call", "wiki", "version"][..], &["mcp", "notes"]].map(|command| {
        sandbox.reach(&[&["-f", file][..], command].concat()).ok().stdout.trim().to_owned()
    })
}

#[track_caller]
pub fn assert_at(sandbox: &Sandbox, file: &str, version: &str, moment: &str) {
    assert_eq!(versions(sandbox, file), [version; 2], "{moment}");
}

fn pack(version: &str) -> String {
    format!(
        "tools:
  wiki: {{summary: The wiki, from: conda, package: wiki, commands: [wiki], probe: [--version]}}
channels:
  wiki:
    summary: The wiki at {version}
    backends:
      cli:
        summary: Its tool
        tools: [wiki]
        operations:
          version: {{summary: The pack's version., run: [wiki, '{version}']}}
"
    )
}
