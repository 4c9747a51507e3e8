//! Packs, in a bundle and in the bill of materials.

use super::bad_bundles::edited;
use super::bundles::{BUNDLE, bundle_of};
use super::teammate;
use crate::support::{GitRepository, Registry, Response};

pub fn channel(url: &str) -> String {
    let operations = format!("{{home: {{summary: The first page., http: {{url: '{url}'}}}}}}");
    let backends = format!("{{api: {{summary: Its API, operations: {operations}}}}}");
    format!("channels:\n  wiki: {{summary: The wiki, backends: {backends}}}\n")
}

#[test]
fn a_bundle_carries_the_locked_commit_of_a_pack_which_still_needs_trust() {
    let registry = Registry::with_catalog();
    registry.server.route("/locked", Response::ok("the locked page"));
    let author = registry.sandbox();
    let repository = GitRepository::create(&author.root.join("packs"));
    let commit =
        repository.commit("wiki.yaml", &channel(&format!("{}/locked", registry.server.url)));
    let pack = format!("packs: {{ours: {{git: '{}'}}}}", repository.url());
    author.manifest(&format!("profile: server\n{pack}\nchannels: [wiki, github]\n"));
    author.reach(&["lock", "--trust"]).ok();
    let sbom = author.reach(&["sbom"]).ok().json();
    let listed = sbom["components"].as_array().unwrap().last().unwrap();
    assert_eq!([&listed["name"], &listed["version"]], ["ours", commit.as_str()]);

    repository.commit("wiki.yaml", &channel(&format!("{}/later", registry.server.url)));
    teammate(&registry, &author).reach(&["audit"]).ok();
    let good = bundle_of(&teammate(&registry, &author), &[]);
    std::fs::remove_dir_all(&repository.folder).unwrap();
    let (target, requests) = (teammate(&registry, &author), registry.server.requests().len());
    for (bundle, cause) in [
        (edited(&good, |all| drop(all.pop())), "lacks the pack `ours`"),
        (edited(&good, |all| all[2].1 = br#"{"wiki.yaml":""}"#.into()), "does not have its hash"),
    ] {
        target.write(BUNDLE, bundle);
        target.reach(&["apply", "--from", BUNDLE, "--trust"]).exits(2).says(cause);
    }

    target.write(BUNDLE, good);
    let before = target.snapshot();
    target.reach(&["apply", "--from", BUNDLE, "--dry-run"]).ok().says("+ channel wiki");
    assert!(target.snapshot() == before);
    target.reach(&["apply", "--from", BUNDLE]).exits(2).says("reach::trust::required");
    target.reach(&["apply", "--from", BUNDLE, "--trust"]).ok();
    target.reach(&["plan", "--check", "--verify"]).ok();
    assert_eq!(registry.server.requests().len(), requests);
    target.reach(&["call", "wiki", "home"]).ok().says("the locked page");
}
