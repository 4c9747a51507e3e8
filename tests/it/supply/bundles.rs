//! `reach bundle`, and `reach apply --from`.

use std::fs;

use serde_json::Value;

use super::{THREE, locked, registry, teammate};
use crate::support::{Ecosystem, HOST, PLATFORMS, Registry, Release, Response, Sandbox};

pub const BUNDLE: &str = "tools.bundle";

pub fn bundle_of(sandbox: &Sandbox, options: &[&str]) -> Vec<u8> {
    sandbox.reach(&[&["bundle", BUNDLE], options].concat()).ok();
    fs::read(sandbox.project.join(BUNDLE)).unwrap()
}

#[test]
fn a_bundle_installs_in_an_empty_home_with_no_request_and_is_the_same_each_time() {
    let registry = registry();
    let author = locked(&registry, THREE);
    let bundle = bundle_of(&author, &[]);
    let cold = teammate(&registry, &author);
    assert!(bundle_of(&cold, &[]) == bundle && bundle_of(&cold, &[]) == bundle);
    assert!(!cold.home.join(".local/share/reach/store/environments").exists());
    assert_eq!(cold.reach(&["bundle", BUNDLE, "--json"]).ok().json()["archives"], 8);

    let (target, requests) = (teammate(&registry, &author), registry.server.requests().len());
    target.write(BUNDLE, bundle);
    let before = target.snapshot();
    target.reach(&["apply", "--from", BUNDLE, "--dry-run"]).ok().says("+ gh 1.0.0");
    assert!(target.snapshot() == before);
    for changed in [true, false] {
        let applied = target.reach(&["apply", "--from", BUNDLE, "--json"]).ok().json();
        assert_eq!(applied["changed"], changed);
    }
    for command in ["gh", "yt-dlp", "defuddle"] {
        target.reach(&["run", command, "--version"]).ok().says(command);
    }
    assert_eq!(registry.server.requests().len(), requests);
    assert_eq!(target.read("reach.lock"), author.read("reach.lock"));
}

#[test]
fn a_source_archive_is_built_where_it_is_installed_and_never_where_it_is_bundled() {
    let (registry, target) = (Registry::start(), Sandbox::new());
    let built = target.root.join("built");
    let source = Release::new(Ecosystem::Pypi, "qrcode-terminal", "0.8");
    registry.publish(source.built_by(&format!("echo >'{}'", built.display())));
    registry.publish(Release::older("bilibili-cli").needs("qrcode-terminal"));
    let manifest = "profile: server\nchannels: [bilibili]\nbackends: {bilibili: bilibili-cli}\n";
    let author = locked(&registry, manifest);
    target.write(BUNDLE, bundle_of(&author, &[]));
    assert!(!built.exists());
    target.manifest(manifest);
    target.write("reach.lock", author.read("reach.lock"));
    target.reach(&["apply", "--from", BUNDLE]).ok();
    assert!(built.exists());
}

#[test]
fn what_only_the_conda_index_says_travels_in_the_bundle_and_outlives_gc() {
    let registry = Registry::start();
    registry.publish(Release::new(Ecosystem::Conda, "zlib", "1.3"));
    registry.publish(Release::older("gh").zipped());
    let index = registry.file(&format!("conda/{HOST}/repodata.json"));
    let mut patched: Value = serde_json::from_slice(&fs::read(&index).unwrap()).unwrap();
    patched["packages.conda"]["gh-1.0.0-0.conda"]["depends"] = ["zlib >=1"].as_slice().into();
    fs::write(index, patched.to_string()).unwrap();
    let author = locked(&registry, "profile: server\nchannels: [github]\n");
    assert!(author.read("reach.lock").contains("zlib"));

    let target = teammate(&registry, &author);
    target.write(BUNDLE, bundle_of(&author, &[]));
    let requests = registry.server.requests().len();
    target.reach(&["apply", "--from", BUNDLE]).ok();
    target.reach(&["gc"]).ok();
    fs::remove_dir_all(target.home.join(".local/share/reach/store")).unwrap();
    target.reach(&["apply", "--offline"]).ok();
    assert_eq!(registry.server.requests().len(), requests);
}

#[test]
fn a_bundle_for_another_platform_profile_or_lock_says_so() {
    let registry = registry();
    let foreign = PLATFORMS.into_iter().find(|&platform| platform != HOST).unwrap();
    let manifest = format!(
        "platforms: [{HOST}, {foreign}]\nprofiles:\n  local: {{channels: [github, youtube]}}\n  server: {{channels: [github]}}\n"
    );
    // The loopback channel serves one archive for all platforms, so this gives them different ones.
    for (version, platform) in [("1.2.0", HOST), ("1.3.0", foreign)] {
        registry.publish(Release::new(Ecosystem::Conda, "zlib", version).only_in(&[platform]));
    }
    let author = locked(&registry, &manifest);
    let target = teammate(&registry, &author);
    let apply = |profile| target.reach(&["apply", "--from", BUNDLE, "--profile", profile]);

    target.write(BUNDLE, bundle_of(&author, &["--platform", foreign]));
    let refused = apply("server").exits(2).says("reach::bundle::mismatch").says("zlib-1.2.0");
    refused.says(&format!("made for {foreign}, and this is {HOST}"));

    let both = format!("{HOST},{foreign}");
    target.write(BUNDLE, bundle_of(&author, &["--platform", &both, "--profile", "server"]));
    let written = author.reach(&["bundle", BUNDLE, "--profile", "server"]).ok();
    written.says("`reach apply --from tools.bundle --profile server` installs it");
    apply("local").exits(2).says("(the server profile)").says("yt_dlp");
    target.reach(&["apply", "--from", BUNDLE]).exits(2).says("reach::profile::ambiguous");
    apply("server").ok();
    // Only what this machine needs was kept.
    let cached = fs::read_dir(target.home.join(".cache/reach/archives")).unwrap();
    assert_eq!(cached.filter(|it| it.as_ref().unwrap().path().extension().is_none()).count(), 2);

    registry.publish(Release::newer("gh"));
    author.reach(&["lock", "--upgrade"]).ok();
    target.write("reach.lock", author.read("reach.lock"));
    let requests = registry.server.requests().len();
    apply("server").exits(2).says("made from another lock");
    fs::remove_file(target.project.join("reach.lock")).unwrap();
    apply("server").exits(2).says("there is no lock");
    assert_eq!(registry.server.requests().len(), requests);
}

#[test]
fn bundle_replaces_no_other_file_and_leaves_nothing_when_it_fails() {
    let registry = registry();
    let sandbox = teammate(&registry, &locked(&registry, THREE));
    let before = crate::support::snapshot(&sandbox.project);
    for file in ["reach.yaml", "."] {
        sandbox.reach(&["bundle", file]).exits(2).says("exists, and is not a bundle");
    }
    sandbox.reach(&["bundle", "no/such/folder"]).exits(1).says("no/such/folder");
    let gh = &Release::older("gh").only_in(&[HOST]).paths()[0];
    registry.server.route(&format!("/{gh}"), Response::ok("another file"));
    sandbox.reach(&["bundle", BUNDLE]).exits(1).says("reach::download::hash_mismatch");
    assert!(crate::support::snapshot(&sandbox.project) == before);
}
