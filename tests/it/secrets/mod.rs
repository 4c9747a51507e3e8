//! Secrets, launching tools with them, doctor, and trust.

mod commands;
mod credentials;
mod custom;
mod doctor;
mod echoes;
mod import;
mod launching;
mod leftovers;
mod login;
mod next_steps;
mod online;
mod prompt;
mod real;
mod store;
mod terminal;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Outcome, Registry, Release, Run, Sandbox, Server};

const TWITTER: &str = "auth_token=aa11; ct0=bb22==";

/// A sandbox with `channels` applied on `server`, in which each listed tool is a shell script.
fn applied(channels: &str, scripts: &[(&str, &str)]) -> Sandbox {
    let registry = Registry::with_catalog();
    for (tool, script) in scripts {
        registry.publish(Release::older(tool).script(script));
    }
    let sandbox = registry.sandbox();
    sandbox.manifest(&format!("profile: server\nchannels: [{channels}]\n"));
    sandbox.reach(&["apply"]).ok();
    sandbox
}

/// Where a command's launcher is, as a shell finds it after `reach env`.
fn launcher(sandbox: &Sandbox, command: &str) -> PathBuf {
    let script = format!("{} command -v {command}", sandbox.reach(&["env"]).ok().stdout);
    sandbox.program("/bin/sh").args(["-c", &script]).outcome().ok().stdout.trim_end().into()
}

/// A sandbox with a channel `wiki` on `server`. Its backend `key` sends `wiki-key`, and `cookies`
/// sends `wiki-cookies`, which `login` says how to get.
fn with_wiki(server: &Server, login: &str) -> Sandbox {
    let manifest = "
profile: server
channels: []
backends: { wiki: [key, cookies] }
custom:
  wiki:
    summary: Our wiki
    secrets:
      wiki-key: { summary: Its key }
      wiki-cookies:
        summary: Its cookies
        cookies: { domains: [localhost], required: [sid], optional: [lang], LOGIN }
    backends:
      key:
        summary: By key
        secrets: { wiki-key: required }
        operations:
          new: { summary: What is new., http: { url: ORIGIN/new, headers: { X-Key: '{wiki-key:secret}' } } }
      cookies:
        summary: By cookies
        secrets: { wiki-cookies: required }
        operations:
          new: { summary: What is new., http: { url: ORIGIN/new, headers: { Cookie: '{wiki-cookies:secret}' } } }
";
    let sandbox = Sandbox::new();
    sandbox.manifest(&manifest.replace("LOGIN", login).replace("ORIGIN", &server.url));
    sandbox.reach(&["apply", "--trust"]).ok();
    sandbox
}

/// Writes a program into a folder of the sandbox that is on no `PATH`.
fn program(sandbox: &Sandbox, name: &str, script: &str) -> PathBuf {
    let path = sandbox.root.join("programs").join(name);
    let source = path.with_extension("source");
    sandbox.write(
        &source,
        format!("#!/usr/bin/env bash\nROOT='{}'\n{script}", sandbox.root.display()),
    );
    // A file that this process wrote is "busy" for as long as another test's fork holds it open.
    sandbox.program("cp").args([&source, &path]).outcome().ok();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// Whether nothing is left among the sandbox's temporary files.
fn is_tidy(sandbox: &Sandbox) -> bool {
    sandbox.root.join("tmp").read_dir().unwrap().next().is_none()
}

trait WithSecrets {
    fn set_secret(&self, name: &str, value: impl AsRef<[u8]>) -> Outcome;
    fn secrets_file(&self) -> PathBuf;
    /// The stored values, by name.
    fn stored(&self) -> Value;
}

impl WithSecrets for Sandbox {
    fn set_secret(&self, name: &str, value: impl AsRef<[u8]>) -> Outcome {
        self.command(&["secret", "set", name]).outcome_with(value)
    }

    fn secrets_file(&self) -> PathBuf {
        self.home.join(".config/reach/secrets.json")
    }

    fn stored(&self) -> Value {
        serde_json::from_str::<Value>(&self.read(self.secrets_file())).unwrap()["secrets"].take()
    }
}
