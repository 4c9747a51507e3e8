//! `reach detect`. The files that it reads belong to the machine, and have unit tests instead.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::Sandbox;

/// A sandbox whose `systemd-detect-virt` is this shell script, or is absent.
fn with_probe(script: Option<&str>) -> Sandbox {
    let mut sandbox = Sandbox::new();
    let bin = sandbox.root.join("bin");
    if let Some(script) = script {
        let probe = bin.join("systemd-detect-virt");
        sandbox.write(&probe, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(&probe, fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox.set("PATH", bin);
    sandbox
}

fn points(sandbox: &Sandbox, signal: &str) -> Value {
    let report = sandbox.reach(&["detect", "--json"]).ok().json();
    let signals = report["signals"].as_array().unwrap();
    let score: u64 = signals.iter().map(|signal| signal["points"].as_u64().unwrap()).sum();
    assert_eq!((signals.len(), &report["score"]), (5, &score.into()));
    assert_eq!(report["suggestion"], if score >= 2 { "server" } else { "local" });
    signals.iter().find(|entry| entry["name"] == signal).unwrap()["points"].clone()
}

#[test]
fn a_variable_counts_when_it_is_set_and_not_empty() {
    for (variable, signal, when_set, otherwise) in [
        ("SSH_CONNECTION", "ssh", 2, 0),
        ("SSH_CLIENT", "ssh", 2, 0),
        ("DISPLAY", "no-display", 0, 1),
        ("WAYLAND_DISPLAY", "no-display", 0, 1),
    ] {
        let mut sandbox = with_probe(None);
        assert_eq!(points(&sandbox, signal), otherwise, "{variable}");
        assert_eq!(points(sandbox.set(variable, ""), signal), otherwise, "{variable}");
        assert_eq!(points(sandbox.set(variable, "x"), signal), when_set, "{variable}");
    }
}

#[test]
fn a_probe_that_is_absent_fails_or_hangs_scores_nothing() {
    for (script, expected) in [
        (Some("echo kvm"), 1),
        (Some("echo none"), 0),
        (Some("echo none; exit 1"), 0),
        (Some("echo kvm; exit 1"), 0),
        (Some("true"), 0),
        (Some("echo kvm; /bin/sleep 600"), 0),
        (None, 0),
    ] {
        assert_eq!(points(&with_probe(script), "virtualisation"), expected, "{script:?}");
    }
}

#[test]
fn it_gives_the_line_to_write_says_where_it_misleads_and_writes_nothing() {
    let mut sandbox = with_probe(None);
    let before = sandbox.set("SSH_CLIENT", "192.0.2.7 5 22").snapshot();
    let advice =
        sandbox.reach(&["detect"]).ok().says("ssh 2 SSH_CLIENT is set").says("profile: server");
    advice.says("A Mac").says("dev container").never_says("192.0.2.7");
    assert_eq!(sandbox.snapshot(), before);
}
