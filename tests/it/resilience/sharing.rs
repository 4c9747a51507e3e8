//! What an environment holds: files that it shares with others, and none that it has no use for.

use std::fs;
use std::os::unix::fs::MetadataExt;

use super::drift::edit_in_place;
use super::harness::*;
use crate::support::{Ecosystem, Registry, Release, Sandbox};

/// Every release of [`TOOLS`] has the same large file, and each gh has it from the same package.
fn registry_with_a_common_file() -> Registry {
    let (registry, text) = (Registry::start(), "as published\n".repeat(1000));
    registry.publish(Release::new(Ecosystem::Conda, "library", "1.0").file("large.txt", &text));
    for version in [OLD, NEW, "0.22.0"] {
        registry.publish(release("gh", version).needs("library"));
        for tool in ["yt-dlp", "defuddle"] {
            registry.publish(release(tool, version).file("large.txt", &text));
        }
    }
    registry
}

fn links(sandbox: &Sandbox, tool: &str) -> u64 {
    sandbox.installed(tool, "large.txt").metadata().unwrap().nlink()
}

#[test]
fn an_edit_of_a_shared_file_is_found_and_repaired_in_every_tool_that_has_it() {
    let registry = registry_with_a_common_file();
    let sandbox = applied(&registry, &manifest(NEW));
    assert!(TOOLS.into_iter().any(|tool| links(&sandbox, tool) > 1));
    sandbox.reach(&["plan", "--check", "--verify"]).ok();

    let shared = TOOLS.into_iter().find(|tool| links(&sandbox, tool) > 1).unwrap();
    let count = links(&sandbox, shared) as usize;
    edit_in_place(&sandbox.installed(shared, "large.txt"));
    let plan = sandbox.reach(&["plan", "--check", "--verify"]).exits(3);
    assert_eq!(plan.stdout.matches("large.txt was changed").count(), count, "{plan:?}");
    sandbox.reach(&["apply", "--verify", "--offline"]).ok();
    sandbox.reach(&["gc"]).ok();
    assert!(files_with(&sandbox.home, "tampered!").is_empty());
    sandbox.reach(&["plan", "--check", "--verify"]).ok();
}

#[test]
fn an_upgrade_shares_the_files_that_stayed_the_same_but_none_that_was_edited() {
    let registry = registry_with_a_common_file();
    let sandbox = applied(&registry, &github(OLD));
    sandbox.apply(&github(NEW)).ok();
    assert_eq!(links(&sandbox, "gh"), 2);

    edit_in_place(&sandbox.installed("gh", "large.txt"));
    sandbox.apply(&github("0.22.0")).ok();
    assert_eq!(files_with(&sandbox.home, "tampered!").len(), 2);
    sandbox.reach(&["plan", "--check", "--verify"]).ok();
}

#[test]
fn a_file_that_a_probe_rewrites_is_no_damage() {
    let registry = registry();
    let rewrite = "echo probed >\"${0%/*}/../notes.txt\"";
    registry.publish(release("gh", NEW).command("gh", rewrite));
    let sandbox = applied(&registry, &github(NEW));
    assert_eq!(sandbox.read(sandbox.installed("gh", "notes.txt")), "probed\n");
    sandbox.reach(&["plan", "--check", "--verify"]).ok();
}

#[test]
fn files_that_never_run_are_left_out() {
    let registry = registry();
    let unused = "never runs";
    registry.publish(release("gh", NEW).file("share/man/man1/gh.1", unused));
    registry.publish(release("yt-dlp", NEW).file("native/module.pyx", unused));
    registry.publish(release("defuddle", NEW).file("dist/index.d.ts", unused));
    let sandbox = applied(&registry, &manifest(NEW));
    assert!(files_with(&sandbox.home.join(STORE), unused).iter().all(|it| it.ends_with("reach")));
    sandbox.reach(&["plan", "--check", "--verify"]).ok();
}

#[test]
fn of_two_wheels_with_one_path_the_later_in_the_lock_wins() {
    let registry = registry();
    registry
        .publish(Release::new(Ecosystem::Pypi, "a", "1.0").file("notes.txt", "from a, and longer"));
    registry.publish(release("yt-dlp", NEW).needs("a"));
    let sandbox = applied(&registry, &manifest(NEW));
    assert_eq!(sandbox.read(sandbox.installed("yt-dlp", "notes.txt")), "as published");
    sandbox.reach(&["plan", "--check", "--verify"]).ok();
}

#[test]
fn an_install_from_a_lock_needs_no_uv_even_for_a_source_archive() {
    let registry = registry();
    publish_source_build(&registry, "");
    let first = applied(&registry, BILIBILI);
    let keys = fs::read_dir(first.home.join(STORE).join("environments")).unwrap();
    assert!(keys.flatten().all(|key| !key.file_name().to_str().unwrap().starts_with("uv-")));

    let second = registry.sandbox();
    second.manifest(BILIBILI);
    second.write("reach.lock", first.read("reach.lock"));
    second.reach(&["apply", "--locked"]).ok();
    assert_eq!(downloads(&registry, "uv-0.12.0-0.conda"), 1);
    second.reach(&["run", "bili"]).ok().says(NEW);
    let installer = second.installed("bilibili-cli", "qrcode_terminal-0.8.dist-info/INSTALLER");
    assert_eq!(second.read(installer), "reach\n");
}

#[test]
fn a_wheel_that_brings_a_marker_of_its_own_is_refused() {
    let registry = registry();
    registry.publish(release("yt-dlp", NEW).file("a-1.data/data/.reach/complete.json", "{}"));
    registry.sandbox().apply(&manifest(NEW)).exits(1).says("its records");
}
