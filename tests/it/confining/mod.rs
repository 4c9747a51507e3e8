//! The proxy that tools go through, and the sandbox. Every address that is dialled here is that of
//! the test's own loopback server, and every file is in the test's own folder.

mod proxy;
#[cfg(target_os = "linux")]
mod sandbox;

use crate::support::{Ecosystem, Outcome, Registry, Release, Response, Sandbox, Server};

/// Each of the two tools runs its argument as a script, and has a key of its own.
const MANIFEST: &str = r#"
channels: []
custom:
  notes:
    summary: Our notes
    secrets:
      one-key: { summary: A key }
      two-key: { summary: A key }
    tools:
      one:
        { summary: A tool, from: conda, package: one, commands: [one], probe: [--version],
          launch: { env: { KEY: "{one-key:secret}", ONE_PROXY: "{proxy}" }, proxy: { http-only: true } },
          access: { ACCESS } }
      two:
        { summary: A tool, from: conda, package: two, commands: [two], probe: [--version],
          launch: { files: { key: { template: "{two-key:secret}" } }, env: { FILE: "{key:file}" } } }
    backends:
      cli:
        summary: Its command line
        tools: [one, two]
        secrets: { one-key: optional, two-key: optional }
        operations:
          do:
            summary: Runs a script.
            parameters: { script: { summary: the script, type: text } }
            run: [one, ":; {script}"]
          twice:
            summary: Runs it in two steps.
            parameters: { script: { summary: the script, type: text } }
            steps:
              - { run: [one, ":; {script}"], reply: { format: text }, as: first }
              - { run: [one, ":; {script}"] }
"#;

fn registry() -> Registry {
    let registry = Registry::start();
    for name in ["one", "two"] {
        let release = Release::new(Ecosystem::Conda, name, "1.0")
            .command(name, r#"exec bash "${0%/*}/../lib/tool.bash" "$@""#)
            .file("lib/tool.bash", include_str!("tool.bash"));
        registry.publish(release);
    }
    registry
}

/// `top` is the manifest's first lines, and `access` that of the tool `one`.
fn manifest(top: &str, access: &str) -> String {
    format!("{top}{}", MANIFEST.replace("ACCESS", access))
}

fn applied(top: &str, access: &str) -> Sandbox {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(&manifest(top, access));
    sandbox.reach(&["apply", "--trust"]).ok();
    sandbox
}

fn call(sandbox: &Sandbox, script: &str) -> Outcome {
    sandbox.reach(&["call", "notes", "do", script])
}

/// A server with one page, and its `HOST:PORT`.
fn site(page: &str) -> (Server, String) {
    let server = Server::start();
    server.route("/", Response::ok(page));
    let address = server.url.replace("http://", "");
    (server, address)
}
