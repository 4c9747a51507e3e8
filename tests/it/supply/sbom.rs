//! `reach sbom`. `real` holds it to CycloneDX's schema.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{THREE, locked, registry, teammate};
use crate::support::{HOST, PLATFORMS, Release};

fn named<'a>(document: &'a Value, name: &str) -> Vec<&'a Value> {
    document["components"].as_array().unwrap().iter().filter(|it| it["name"] == name).collect()
}

#[test]
fn the_sbom_has_every_locked_archive_and_is_the_same_on_any_machine() {
    let registry = registry();
    let author = locked(&registry, &format!("{THREE}platforms: [{}]\n", PLATFORMS.join(", ")));
    let (mut other, requests) = (teammate(&registry, &author), registry.server.requests().len());
    let before = other.snapshot();
    let printed = other.reach(&["sbom"]).ok();
    assert_eq!(printed.stdout, author.reach(&["sbom", "--json"]).ok().stdout);
    assert!(other.snapshot() == before && registry.server.requests().len() == requests);

    let all = printed.json();
    assert_eq!(named(&all, "gh").len(), PLATFORMS.len());
    assert_eq!(named(&all, "@parts/dom")[0]["purl"], "pkg:npm/%40parts/dom@1.2.0");
    assert_eq!(
        named(&all, "yt-dlp")[0]["hashes"],
        json!([{"alg": "SHA-256", "content": registry.sha256(&Release::older("yt-dlp"))}])
    );
    assert!(all["metadata"].get("timestamp").is_none());

    other.set("SOURCE_DATE_EPOCH", "86400");
    let one = other.reach(&["sbom", "--platform", HOST]).ok().json();
    assert_eq!(one["metadata"]["timestamp"], "1970-01-02T00:00:00Z");
    assert_ne!(one["serialNumber"], all["serialNumber"]);
    assert_eq!(one["components"].as_array().unwrap().len(), 9);
    let reference = |name| named(&one, name)[0]["bom-ref"].as_str().unwrap();
    let mut graph = one["dependencies"].as_array().unwrap().iter();
    let edges = graph.find(|it| it["ref"] == reference("yt-dlp")).unwrap();
    assert_eq!(edges["dependsOn"], json!(BTreeSet::from(["python", "urllib3"].map(reference))));

    other.set("SOURCE_DATE_EPOCH", "yesterday").reach(&["sbom"]).exits(2).says("is not a time");
}

#[test]
fn a_lock_that_is_stale_or_lacks_the_platform_is_refused_and_a_profile_narrows_it() {
    let registry = registry();
    let two = "profiles:\n  local: {channels: [github, youtube]}\n  server: {channels: [github]}\n";
    let sandbox = locked(&registry, two);
    assert_eq!(named(&sandbox.reach(&["sbom"]).ok().json(), "yt-dlp").len(), 1);
    assert!(
        named(&sandbox.reach(&["sbom", "--profile", "server"]).ok().json(), "yt-dlp").is_empty()
    );

    let foreign = PLATFORMS.into_iter().find(|&platform| platform != HOST).unwrap();
    sandbox.reach(&["sbom", "--platform", foreign]).exits(2).says("reach::platform::unlocked");
    // As a teammate with another kind of machine would have locked it.
    sandbox.write("reach.lock", sandbox.read("reach.lock").replace(HOST, foreign));
    sandbox.reach(&["sbom"]).ok().says(foreign).never_says(HOST);

    sandbox.manifest(THREE);
    for command in [&["sbom"][..], &["audit"], &["bundle", "tools.bundle"]] {
        sandbox.reach(command).exits(2).says("reach::lock::stale").says("defuddle is not locked");
    }
}
