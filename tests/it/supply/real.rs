//! The real registries' packages in a bundle, and CycloneDX's own schema.

use super::bundles::{BUNDLE, bundle_of};
use super::packs::channel;
use super::{THREE, registry};
use crate::support::{PLATFORMS, REACH, Run, Sandbox};

const VALIDATE: &str = r#"
import sys
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator
error = JsonStrictValidator(SchemaVersion.V1_6).validate_str(sys.stdin.read())
sys.exit(error and f"invalid: {error}")
"#;

#[test]
#[ignore = "needs cyclonedx-python-lib from PyPI"]
fn the_sbom_passes_cyclonedxs_own_schema() {
    let registry = registry();
    let (mut sandbox, platforms) = (registry.sandbox(), PLATFORMS.join(", "));
    sandbox.write("pack/wiki.yaml", channel("https://wiki.example.com/"));
    sandbox
        .manifest(&format!("{THREE}platforms: [{platforms}]\npacks: {{ours: {{path: pack}}}}\n"));
    sandbox.reach(&["lock", "--trust"]).ok();
    let sbom = sandbox.set("SOURCE_DATE_EPOCH", "1").reach(&["sbom"]).ok().stdout;

    // pip keeps this machine's settings, by which it finds PyPI.
    let venv = sandbox.root.join("venv");
    sandbox.program("python3").args(["-m", "venv"]).arg(&venv).outcome().ok();
    let package = "cyclonedx-python-lib[json-validation]>=11,<12";
    let mut pip = std::process::Command::new(venv.join("bin/pip"));
    pip.args(["install", "--quiet", "--no-compile", package]).outcome().ok();
    let validate = |text: &str| {
        sandbox.program(venv.join("bin/python")).args(["-c", VALIDATE]).outcome_with(text)
    };
    validate(&sbom).ok();
    validate(&sbom.replace("SHA-256", "SHA-255")).exits(1).says("invalid:");
}

const TEAM: &str = r#"
profile: server
tools:
  ripgrep: { from: conda, package: ripgrep, commands: [rg] }
  memory: { from: npm, package: "@modelcontextprotocol/server-memory", commands: [mcp-server-memory] }
servers:
  notes: { run: [mcp-server-memory] }
agents: [claude-code]
"#;

const HELLO: &str = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
"#;

#[test]
#[ignore = "needs conda-forge and npm, and the right to make a network namespace"]
fn a_bundle_of_ripgrep_and_an_mcp_server_installs_in_an_empty_home_with_no_network() {
    let (author, target) = (Sandbox::online(), Sandbox::new());
    author.manifest(TEAM);
    author.reach(&["lock", "--trust"]).ok();
    target.write(BUNDLE, bundle_of(&author, &[]));
    for file in ["reach.yaml", "reach.lock"] {
        target.write(file, author.read(file));
    }
    let isolated = |arguments: &[&str]| {
        let mut command = target.program("unshare");
        command.args(["-n", REACH]).args(arguments);
        command
    };
    isolated(&["apply", "--from", BUNDLE, "--trust"]).outcome().ok();
    isolated(&["run", "rg", "--version"]).outcome().ok().says("ripgrep");
    isolated(&["mcp", "notes"]).outcome_with(HELLO).ok().says("create_entities");
    let listed = isolated(&["list", "--json"]).outcome().ok().json();
    for tool in ["ripgrep", "memory", "node"] {
        assert!(listed["tools"][tool]["license"].is_string(), "{listed}");
    }
}
