//! Packages that are not what was locked, or that don't work.

use super::harness::*;
use crate::support::{Response, Sandbox, snapshot};

/// Checks that the apply fails with `code` and `words`, and changes nothing that anyone uses.
#[track_caller]
fn assert_fails(sandbox: &Sandbox, code: &str, words: &[&str]) {
    let before = snapshot(&sandbox.project);
    let outcome = sandbox.reach(&["apply"]).exits(1).says(code).never_says("connection");
    words.iter().fold(outcome, |outcome, text| outcome.says(text));
    assert_eq!(snapshot(&sandbox.project), before);
    assert_eq!(sandbox.version(), OLD);
}

#[test]
fn a_wrong_hash_in_any_ecosystem_fails_and_leaves_the_old_tools() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(OLD));
    sandbox.manifest(&manifest(NEW));
    sandbox.reach(&["lock"]).ok();
    for tool in TOOLS {
        let ran = sandbox.root.join("ran");
        registry.publish(release(tool, NEW).command(tool, &format!(": >{}", ran.display())));
        // An earlier round may have fetched the true one.
        sandbox.reach(&["gc"]).ok();
        let file = release(tool, NEW).file_name();
        assert_fails(&sandbox, "reach::download::hash_mismatch", &[&file, "downloaded"]);
        assert!(!ran.exists());
        registry.publish(release(tool, NEW));
    }
    sandbox.reach(&["apply", "--locked"]).ok();
}

#[test]
fn a_failed_probe_in_any_ecosystem_shows_its_last_lines_and_leaves_the_old_tools() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(OLD));
    sandbox.manifest(&manifest(NEW));
    for tool in TOOLS {
        registry.publish(release(tool, NEW).command(tool, "echo libtea.so is missing >&2; exit 7"));
        let words = [&format!("{tool} {NEW} does not work"), "status 7", "libtea.so is missing"];
        assert_fails(&sandbox, "reach::install::probe", &words);
        registry.publish(release(tool, NEW));
    }
    sandbox.reach(&["apply"]).ok();
}

#[test]
fn a_failed_source_build_shows_its_own_last_lines() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(OLD));
    publish_source_build(&registry, "echo error: the wheel is square >&2; exit 2");
    sandbox.manifest(BILIBILI);
    let words = ["bilibili-cli 0.21.0", "qrcode-terminal 0.8", "the wheel is square"];
    assert_fails(&sandbox, "reach::install::failed", &words);
}

#[test]
fn a_sign_in_page_in_place_of_an_archive_is_never_cached() {
    let registry = registry();
    let sandbox = registry.sandbox();
    registry.server.handle(|it| it.path().contains("/gh-").then(|| Response::ok("<h1>Sign in")));
    sandbox.apply(GITHUB).exits(1).says("reach::download::hash_mismatch");
    assert!(files_with(&sandbox.home, "<h1>Sign in").is_empty());
}
