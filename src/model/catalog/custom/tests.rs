//! Each way in which a custom entry can go wrong is found at its place.

use serde_json::{Value, json};

use super::*;

fn wiki() -> Value {
    json!({"wiki": {
        "summary": "Our wiki",
        "secrets": {
            "wiki-key": {"summary": "A key"},
            "wiki-jar": {"summary": "Cookies", "cookies": {"domains": ["a.test"], "required": ["id"]}},
        },
        "tools": {"wiki-cli": {
            "summary": "Reads it", "from": "npm", "package": "wiki-cli",
            "commands": ["wiki"], "probe": ["--version"],
            "launch": {"env": {"WIKI_KEY": "{wiki-key:secret}"}, "files": {}},
        }},
        "backends": {"cli": {
            "summary": "Its command line",
            "tools": ["wiki-cli", "gh"],
            "secrets": {"wiki-key": "required", "wiki-jar": "optional"},
            "operations": {"hot": {"summary": "What is new.", "run": ["wiki", "new things"]}},
        }},
    }})
}

/// The code and place of each mistake once `value` is put at `pointer`.
fn mistakes(pointer: &str, value: Value) -> Vec<(&'static str, String)> {
    let mut custom = wiki();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    custom.pointer_mut(parent).unwrap()[key.replace("~1", "/")] = value;
    let outcome = Catalog::builtin().with_custom(&serde_json::from_value(custom).unwrap());
    let found = outcome.err().unwrap_or_default().into_iter();
    found.map(|it| (it.diagnostic.code.name, it.pointer.replacen("/custom", "", 1))).collect()
}

#[test]
fn a_sound_entry_joins_the_catalog() {
    let joined = Catalog::builtin().with_custom(&serde_json::from_value(wiki()).unwrap()).unwrap();
    assert!(joined.channels.contains_key("wiki") && joined.channels.contains_key("github"));
    assert!(joined.tools.contains_key("wiki-cli") && joined.secrets.contains_key("wiki-key"));
}

#[test]
fn no_name_can_be_taken_twice() {
    let plain = json!({"summary": "s", "backends": {"none": {"summary": "s"}}});
    let tool = |command| json!({"summary": "s", "from": "npm", "package": "p", "commands": [command], "probe": []});
    let secret = || json!({"summary": "s"});
    let cases = [
        ("/github", plain, ""),
        ("/wiki/tools/yt-dlp", tool("other"), ""),
        ("/wiki/tools/other", tool("gh"), "/commands/0"),
        ("/wiki/tools/other", tool("python"), "/commands/0"),
        ("/wiki/tools/other", tool("reach"), "/commands/0"),
        ("/wiki/tools/other", tool("wiki"), "/commands/0"),
        ("/wiki/secrets/github-token", secret(), ""),
        ("/wiki/secrets/github_token", secret(), ""),
        ("/wiki/secrets/proxy", secret(), ""),
        ("/wiki/secrets/gh-proxy", secret(), ""),
    ];
    for (pointer, value, below) in cases {
        let expected = [("reach::custom::name_taken", format!("{pointer}{below}"))];
        assert_eq!(mistakes(pointer, value), expected);
    }
}

#[test]
fn a_catalog_secret_cannot_be_claimed() {
    let cases = [
        ("/wiki/backends/cli/secrets/github-token", json!("optional")),
        ("/wiki/tools/wiki-cli/launch/env/A", json!("x{github-token:secret}")),
        ("/wiki/tools/wiki-cli/launch/env/A", json!("{twitter-cookies:cookie:ct0}")),
        ("/wiki/tools/wiki-cli/launch/files/a", json!({"netscape": "youtube-cookies"})),
        ("/wiki/tools/wiki-cli/launch/files/a", json!({"json": [{"a": "{xhs-cookies:cookies}"}]})),
    ];
    for (pointer, value) in cases {
        assert_eq!(mistakes(pointer, value), [("reach::custom::foreign_secret", pointer.into())]);
    }
    let http = json!({"url": "https://a.test", "headers": {"a": "{github-token:secret}"}});
    let at = "/wiki/backends/cli/operations/get";
    let found = mistakes(at, json!({"summary": "s", "http": http}));
    assert_eq!(found, [("reach::custom::invalid", format!("{at}/http/headers/a"))]);
}

#[test]
fn launch_rules_stay_in_their_folder_and_lead_somewhere() {
    let text = || json!({"text": ""});
    let cases = [
        ("files/..~1up", text(), ""),
        ("files/a~1..~1..~1up", text(), ""),
        ("files/~1etc~1up", text(), ""),
        ("files/", text(), ""),
        ("files/a", json!({"template": "{a:file}"}), ""),
        ("files/a", json!({"netscape": "wiki-key"}), ""),
        ("env/A=B", json!(""), ""),
        ("env/REACH_SECRET_A", json!(""), ""),
        ("env/A", json!("{home}"), ""),
        ("env/A", json!("{nothing:secret}"), ""),
        ("env/A", json!("{wiki-jar:cookie:other}"), ""),
        ("arguments", json!([{"add": ["--key={wiki-key:secret}"]}]), "/0"),
        ("arguments", json!([{"add": ["{proxy}"]}]), "/0"),
    ];
    for (key, value, below) in cases {
        let pointer = format!("/wiki/tools/wiki-cli/launch/{key}");
        let expected = [("reach::custom::launch", format!("{pointer}{below}"))];
        assert_eq!(mistakes(&pointer, value), expected);
    }
}

#[test]
fn the_catalogs_own_launch_rules_pass_the_same_checks() {
    let catalog = Catalog::builtin();
    for (name, tool) in &catalog.tools {
        let found = launch::mistakes(tool, catalog, &|_| false, name);
        assert!(found.is_empty(), "{found:?}");
    }
}

#[test]
fn the_review_shows_what_would_run_and_hides_nothing_behind_escapes() {
    let mut custom = wiki();
    custom["wiki"]["summary"] = "维基\u{1b}[2K\n\u{202e}".into();
    let custom: IndexMap<ChannelName, Channel> = serde_json::from_value(custom).unwrap();
    let (name, channel) = custom.first().unwrap();
    let expected = [
        r"wiki: 维基\u{1b}[2K\n\u{202e}",
        "  installs wiki-cli from npm",
        "  provides wiki",
        "  runs     wiki --version",
        "  sets     WIKI_KEY={wiki-key:secret}",
        "  uses     gh, with your github-token",
        "  reads    your secret wiki-key",
        "  reads    your secret wiki-jar",
        "  runs     wiki \"new things\"",
    ];
    assert_eq!(review(name, channel, Catalog::builtin()), expected);
}
