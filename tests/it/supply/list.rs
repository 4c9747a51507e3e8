//! `reach list`.

use serde_json::json;

use super::{THREE, registry};
use crate::support::Release;

#[test]
fn list_gives_each_tools_version_size_and_licence_and_the_generations_from_the_disk() {
    let registry = registry();
    let metadata =
        "Metadata-Version: 2.4\nName: yt-dlp\nVersion: 1.0.0\nLicense-Expression: Unlicense\n";
    let record = "yt_dlp-1.0.0.dist-info/METADATA";
    registry.publish(Release::older("yt-dlp").file(record, metadata));
    registry.publish(Release::older("gh").needs("zlib").file("share/big", &"x".repeat(50_000)));
    let sandbox = registry.sandbox();
    sandbox.manifest("profile: server\nchannels: [github]\n");
    sandbox.reach(&["list"]).exits(2).says("reach::state::not_applied");
    sandbox.reach(&["apply"]).ok();
    sandbox.manifest(THREE);
    sandbox.reach(&["apply"]).ok();

    let requests = registry.server.requests().len();
    let listed = sandbox.reach(&["list", "--json"]).ok().json();
    assert_eq!(listed["profile"], "server");
    assert_eq!(listed["channels"]["github"], json!({"backend": "gh", "fallbacks": ["api"]}));
    for (tool, from, license) in [
        ("gh", "conda", "BSD-3-Clause"),
        ("yt-dlp", "pypi", "Unlicense"),
        ("defuddle", "npm", "ISC"),
    ] {
        let entry = &listed["tools"][tool];
        assert_eq!([&entry["from"], &entry["license"]], [from, license], "{tool}");
    }
    assert_eq!(listed["tools"]["gh"]["version"], "1.0.0");
    assert!((50_000..60_000).contains(&listed["tools"]["gh"]["bytes"].as_u64().unwrap()));
    assert_eq!(listed["generations"][0]["current"], true);
    assert_eq!(
        listed["generations"][1],
        json!({"number": 1, "current": false, "profile": "server", "channels": ["github"], "tools": {"gh": "1.0.0"}})
    );
    sandbox.reach(&["list"]).ok().says("github gh, then api").says("Unlicense").says("2 (current)");
    assert_eq!(registry.server.requests().len(), requests);

    std::fs::remove_dir_all(sandbox.home.join(".local/share/reach/store")).unwrap();
    assert!(sandbox.reach(&["list", "--json"]).ok().json()["tools"]["gh"]["bytes"].is_null());
    sandbox
        .reach(&["list"])
        .ok()
        .says("gh 1.0.0 conda-forge damaged")
        .says("`reach apply` repairs");
}
