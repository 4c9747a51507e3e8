//! Mirrors that have less than the registries do.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha1::{Digest, Sha1};

use super::harness::*;
use crate::support::{Ecosystem, Fault, PLATFORMS, Registry, Release, Response};

#[test]
fn a_mirror_with_only_the_plain_index_installs_whatever_it_answers_for_the_others() {
    let page = Response::ok("<h1>Sign in</h1>").header("content-type", "text/html");
    let answers = [400, 401, 403, 405, 500, 503].map(Response::status);
    for answer in answers.into_iter().chain([page, Response::ok("")]) {
        let registry = Registry::start();
        registry.publish(release("gh", NEW));
        registry.server.handle(move |request| {
            let name = request.path().rsplit('/').next()?;
            (name.starts_with("repodata") && name != "repodata.json").then(|| answer.clone())
        });
        let sandbox = registry.sandbox();
        sandbox.manifest(GITHUB);
        sandbox.reach(&["lock"]).ok().never_says("Retrying");
        assert!(sandbox.read("reach.lock").contains(NEW));
    }
}

#[test]
fn a_mirror_that_hangs_up_on_the_other_forms_is_asked_again_before_its_plain_index_is_taken() {
    let registry = Registry::start();
    registry.publish(release("gh", NEW));
    registry.server.handle(|request| {
        let name = request.path().rsplit('/').next()?;
        let is_other = name.starts_with("repodata") && name != "repodata.json";
        is_other.then(|| Response::ok("").fault(Fault::Reset))
    });
    let sandbox = registry.sandbox();
    sandbox.manifest(GITHUB);
    sandbox.reach(&["lock"]).ok().says("Retrying");
    assert!(sandbox.read("reach.lock").contains(NEW));
}

#[test]
fn an_npm_mirror_with_only_sha1_gives_the_same_lock() {
    let (registry, tool) = (registry(), release("defuddle", NEW));
    let sandbox = registry.sandbox();
    sandbox.manifest("profile: server\nchannels: [web]\n");
    sandbox.reach(&["lock"]).ok();
    let lock = sandbox.read("reach.lock");
    let answer = registry.file("answers/Npm/defuddle/newest");
    let with_sha512 = sandbox.read(&answer);
    let lock_with_sha1_of = |bytes: &[u8]| {
        let sha1 = format!("sha1-{}", BASE64_STANDARD.encode(Sha1::digest(bytes)));
        sandbox.write(&answer, with_sha512.replace(&registry.integrity(&tool), &sha1));
        sandbox.reach(&["lock", "--upgrade"])
    };
    lock_with_sha1_of(b"another file").exits(1).says("reach::download::hash").says("SHA-1");
    lock_with_sha1_of(&std::fs::read(registry.file(&tool.paths()[0])).unwrap()).ok();
    assert_eq!(sandbox.read("reach.lock"), lock);
}

#[test]
fn a_tool_gets_the_newest_version_whose_dependencies_every_platform_has() {
    let registry = Registry::start();
    let [first, second, third, _] = PLATFORMS;
    let library =
        |name, platforms: &[&str]| Release::new(Ecosystem::Conda, name, "1").only_in(platforms);
    registry.publish(library("not-third", &[first, second]));
    registry.publish(library("not-first", &[second, third]));
    registry.publish(release("gh", "2.0"));
    registry.publish(release("gh", "2.1"));
    registry.publish(release("gh", "2.2").needs("not-first"));
    registry.publish(release("gh", "2.3").needs("not-third"));
    let sandbox = registry.sandbox();
    let manifest = format!("{GITHUB}platforms: [{}]\n", PLATFORMS.join(", "));
    sandbox.apply(&manifest).ok();
    sandbox.reach(&["run", "gh"]).ok().says("gh 2.1");
    assert!(!sandbox.read("reach.lock").contains("not-"));

    // A pin never gives way.
    sandbox.apply(&format!("{manifest}versions: {{gh: '2.3'}}\n")).exits(1).says("pinned here");
}
