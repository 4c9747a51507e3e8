//! Each way in which a custom entry can go wrong is found at its place.

use serde_json::{Value, json};

use super::*;
use crate::model::catalog::channel::Need;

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
    let outcome = Catalog::builtin()
        .with_custom(&serde_json::from_value(custom).unwrap(), &Programs::default());
    let found = outcome.err().unwrap_or_default().into_iter();
    found.map(|it| (it.diagnostic.code.name, it.pointer.replacen("/custom", "", 1))).collect()
}

#[test]
fn a_sound_entry_joins_the_catalog() {
    let joined = Catalog::builtin()
        .with_custom(&serde_json::from_value(wiki()).unwrap(), &Programs::default())
        .unwrap();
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
        let (mut found, none) = (Vec::new(), secrets::ForeignSecrets::default());
        launch::check(tool, catalog, &none, &mut Mistakes::new(&mut found).at(name));
        assert!(found.is_empty(), "{found:?}");
    }
}

fn review_of(custom: &Value) -> Vec<String> {
    let entries = serde_json::from_value(custom.clone()).unwrap();
    let joined = Catalog::builtin().with_custom(&entries, &Programs::default()).unwrap();
    review(&"wiki".parse().unwrap(), &custom["wiki"], &joined)
}

#[test]
fn the_review_shows_what_would_run_and_hides_nothing_behind_escapes() {
    let mut custom = wiki();
    custom["wiki"]["summary"] = "维基\u{1b}[2K\n\u{202e}".into();
    let expected = [
        r"wiki: 维基\u{1b}[2K\n\u{202e}",
        "  installs wiki-cli from npm",
        "  uses     gh, with your github-token",
        "  reads    your secret wiki-key",
        "  reads    your secret wiki-jar",
        "  runs     wiki \"new things\"",
        "  in full:",
    ];
    let lines = review_of(&custom);
    assert_eq!(lines[..expected.len()], expected);
    assert!(!lines.concat().contains(['\u{1b}', '\n', '\u{202e}']), "{lines:?}");
}

#[test]
fn the_review_holds_every_key_and_value_of_the_entry() {
    let manifest = include_str!("../../../../tests/cases/released/team.yaml");
    let mut entry = serde_yaml::from_str::<Value>(manifest).unwrap()["custom"]["gitlab"].take();
    entry["backends"]["ours"]["caveats"] = json!(["x".repeat(2000) + "y", "Two\n\nlines."]);
    let lines = review_of(&json!({"wiki": entry})).join("\n");
    assert!(lines.contains(r#"checks   search query="home", and may reach private addresses"#));
    let (_, full) = lines.split_once("  in full:\n").unwrap();
    assert_eq!(serde_yaml::from_str::<Value>(&full.replace("\n    …", "")).unwrap(), entry);
}

/// The catalog of a later release, which has taken the names of [`wiki`].
fn later_catalog() -> Catalog {
    let tool = |command, env| json!({"summary": "s", "from": "npm", "package": "theirs", "commands": [command], "probe": [], "launch": {"env": env}});
    let later: Catalog = serde_json::from_value(json!({
        "tools": {
            "wiki-cli": tool("other", json!({})),
            "same-command": tool("wiki", json!({})),
            "same-secret": tool("third", json!({"KEY": "{wiki-key:secret}"})),
        },
        "secrets": {"wiki-key": {"summary": "Theirs"}, "later-key": {"summary": "Theirs"}},
        "channels": {
            "wiki": {"summary": "Theirs", "backends": {"api": {"summary": "s"}}},
            "only": {"summary": "s", "backends": {"cli": {"summary": "s", "tools": ["wiki-cli"]}}},
            "mixed": {"summary": "s", "backends": {
                "plain": {"summary": "s", "secrets": {"wiki-key": "optional", "later-key": "optional"}},
                "tool": {"summary": "s", "tools": ["wiki-cli"]},
                "command": {"summary": "s", "tools": ["same-command"]},
                "launch": {"summary": "s", "tools": ["same-secret"]},
                "required": {"summary": "s", "secrets": {"wiki-key": "required"}},
            }},
        },
    }))
    .unwrap();
    let mut catalog = Catalog::builtin().clone();
    catalog.tools.extend(later.tools);
    catalog.secrets.extend(later.secrets);
    catalog.channels.extend(later.channels);
    catalog
}

/// [`wiki`] joined to the later catalog, in a manifest that also has `channel`.
fn join_later(channel: &str, backend: Option<&str>) -> Result<Catalog, Box<Mistake>> {
    let (later, custom) = (later_catalog(), serde_json::from_value(wiki()).unwrap());
    let mut joined = later.with_custom(&custom, &Programs::default()).unwrap().into_owned();
    let (channel, backend) = (channel.parse().unwrap(), backend.map(|it| it.parse().unwrap()));
    let enabled = [(Profile::Server, &channel, backend.as_ref().map(std::slice::from_ref))];
    joined.withdraw_shadowed(
        &later,
        &later.shadowed_by(&custom, &Programs::default()),
        enabled.into_iter(),
    )?;
    Ok(joined)
}

#[test]
fn a_teams_names_stay_its_own_when_a_later_catalog_takes_them() {
    let joined = join_later("wiki", Some("cli")).unwrap();
    assert_eq!(joined.channels["wiki"].summary, "Our wiki");
    assert_eq!(joined.channels["wiki"].backends["cli"].secrets.len(), 2);
    assert_eq!(joined.tools["wiki-cli"].package, "wiki-cli");
    assert_eq!(joined.secrets["wiki-key"].summary, "A key");

    let shadowed =
        later_catalog().shadowed_by(&serde_json::from_value(wiki()).unwrap(), &Programs::default());
    let names = Vec::from_iter(shadowed.iter().map(|own| format!("{} {}", own.kind, own.name)));
    assert_eq!(names, ["channel wiki", "tool wiki-cli", "command wiki", "secret wiki-key"]);
}

#[test]
fn no_catalog_channel_gets_the_teams_tool_command_or_secret() {
    let joined = join_later("mixed", None).unwrap();
    let backends = &joined.channels["mixed"].backends;
    assert_eq!(Vec::from_iter(backends.keys().map(ToString::to_string)), ["plain"]);
    let secrets = backends["plain"].secrets.keys().map(ToString::to_string);
    assert_eq!(Vec::from_iter(secrets), ["later-key"]);
    assert!(!joined.channels.contains_key("only"));

    for (channel, backend, place) in [
        ("only", None, "tools/wiki-cli"),
        ("mixed", Some("tool"), "tools/wiki-cli"),
        ("mixed", Some("command"), "tools/wiki-cli/commands/0"),
        ("mixed", Some("launch"), "secrets/wiki-key"),
        ("mixed", Some("required"), "secrets/wiki-key"),
    ] {
        let refused = join_later(channel, backend).unwrap_err();
        assert_eq!(refused.diagnostic.code.name, "reach::custom::name_taken");
        assert_eq!(refused.pointer, format!("/custom/wiki/{place}"));
    }
}

#[test]
fn a_later_secret_or_command_is_not_had_by_only_naming_it() {
    for (key, value, code) in [
        ("secrets", json!({"wiki-key": "required", "later-key": "optional"}), "foreign_secret"),
        ("tools", json!(["wiki-cli", "same-command"]), "name_taken"),
    ] {
        let mut custom = wiki();
        custom["wiki"]["backends"]["cli"][key] = value;
        let found = later_catalog()
            .with_custom(&serde_json::from_value(custom).unwrap(), &Programs::default())
            .unwrap_err();
        assert_eq!(found[0].diagnostic.code.name, format!("reach::custom::{code}"));
    }
}

/// Otherwise a manifest of the first release could be refused for a name that it had first.
#[test]
fn the_first_releases_tools_and_defaults_need_reserved_names_only() {
    let catalog = Catalog::builtin();
    let is_reserved = |kind, name: &str| catalog.reserved[&kind].contains(name);
    assert_eq!(
        Vec::from_iter(catalog.reserved.values().map(|names| names.len())),
        [21, 14, 15, 11]
    );
    for (name, spec) in &catalog.secrets {
        assert_eq!(spec.stored_apart, !is_reserved(NameKind::Secret, name));
    }
    for name in &catalog.reserved[&NameKind::Tool] {
        let tool = &catalog.tools[&**name];
        assert!(tool.commands.iter().all(|it| is_reserved(NameKind::Command, it)), "{name}");
        assert!(tool.launch.secrets().iter().all(|it| is_reserved(NameKind::Secret, it)), "{name}");
    }
    for name in &catalog.reserved[&NameKind::Channel] {
        let channel = &catalog.channels[&**name];
        for default in Profile::ALL.into_iter().filter_map(|it| channel.default_backend(it)) {
            let backend = &channel.backends[default];
            assert!(backend.tools.iter().all(|it| is_reserved(NameKind::Tool, it)), "{name}");
            let mut required = backend.secrets.iter().filter(|(_, need)| **need == Need::Required);
            assert!(required.all(|(it, _)| is_reserved(NameKind::Secret, it)), "{name}");
        }
    }
}
