use super::*;
use crate::model::profile::Origin;

fn run(text: &str, change: Change, channel: &str, profile: Option<&str>) -> Result<String> {
    let choice = profile.map(|text| Choice { text: text.into(), origin: Origin::Flag });
    let edited =
        edit("reach.yaml", text.as_bytes(), change, &[channel.into()], choice.as_ref(), |_| {
            Ok(Default::default())
        })?;
    Ok(String::from_utf8(edited.bytes).unwrap())
}

#[track_caller]
fn assert_inverse(before: &str, after: &str, profile: Option<&str>) {
    assert_eq!(run(before, Change::Add, "rss", profile).unwrap(), after);
    assert_eq!(run(after, Change::Remove, "rss", profile).unwrap(), before);
}

#[test]
fn an_item_takes_the_layout_of_its_list_and_leaves_no_trace() {
    for (before, after) in [
        (" []\n", " [rss]\n"),
        (" [ ]", " [rss ]"),
        (" [web] # 网\n", " [web, rss] # 网\n"),
        (" [web,github]\n", " [web,github,rss]\n"),
        (" [ 'web', ]\n", " [ 'web', 'rss', ]\n"),
        (" [web,\n  github]\n", " [web,\n  github,\n  rss]\n"),
        (" [\n  web # a, b\n]\n", " [\n  web, # a, b\n  rss\n]\n"),
        (" [\r\n  web,\r\n  # x\r\n]", " [\r\n  web,\r\n  rss,\r\n  # x\r\n]"),
        ("\n- web", "\n- web\n- rss"),
        ("\r  - web\r", "\r  - web\r  - rss\r"),
        ("\n  -   \"web\"  # a\n  # - x\n\n", "\n  -   \"web\"  # a\n  -   \"rss\"\n  # - x\n\n"),
        (" &all\n  - &w web\nmcp: true\n", " &all\n  - &w web\n  - rss\nmcp: true\n"),
    ] {
        let [before, after] =
            [before, after].map(|list| format!("profile: server\nchannels:{list}"));
        assert_inverse(&before, &after, None);
    }
}

#[test]
fn a_profile_without_a_list_gets_one_and_loses_it_again() {
    for (before, after) in [
        ("\n  local:\n  server:\n", "\n  local:\n    channels:\n      - rss\n  server:\n"),
        ("\r\n  local: # a", "\r\n  local: # a\r\n    channels:\r\n      - rss"),
        (
            "\n local:\n    agents:\n server:",
            "\n local:\n    agents:\n    channels:\n      - rss\n server:",
        ),
        ("\n  local: {}\n", "\n  local: {channels: [rss]}\n"),
        (" {local: {agents: []}}", " {local: {agents: [], channels: [rss]}}"),
        ("\n  local:\n    channels: []\n", "\n  local:\n    channels: [rss]\n"),
    ] {
        let [before, after] = [before, after].map(|rest| format!("channels: []\nprofiles:{rest}"));
        assert_inverse(&before, &after, Some("local"));
    }
}

#[test]
fn without_a_choice_a_channel_goes_to_every_profile() {
    let two = "profiles:\n  local: {channels: []}\n  server: {channels: []}\n";
    assert_inverse(two, &format!("{two}channels:\n  - rss\n"), None);
    assert_inverse(
        "profiles: {local: {channels: []}}",
        "profiles: {local: {channels: [rss]}}",
        None,
    );
}

#[test]
fn json_stays_json() {
    let before = r#"{"channels": [], "profiles": {"local": null}}"#;
    let after = r#"{"channels": [], "profiles": {"local": {"channels": ["rss"]}}}"#;
    assert_eq!(run(before, Change::Add, "rss", Some("local")).unwrap(), after);
    assert_inverse(before, &before.replace("[]", r#"["rss"]"#), None);
}

#[test]
fn an_empty_profile_in_brackets_can_be_given_a_list() {
    for empty in ["local", "local:", "local: ~"] {
        let before = format!("channels: []\nprofiles: {{{empty} }}");
        let after = run(&before, Change::Add, "rss", Some("local")).unwrap();
        assert_eq!(after, "channels: []\nprofiles: {local: {channels: [rss]} }");
    }
}

#[test]
fn a_removal_keeps_comments_and_leaves_a_list() {
    for (before, after) in [
        (" [rss, web]\n", " [web]\n"),
        (" [web, rss, github]\n", " [web, github]\n"),
        (" [rss,]\n", " []\n"),
        (" [rss, # a\n  web]\n", " [ # a\n  web]\n"),
        (" [web, # a\n  rss]\n", " [web # a\n  ]\n"),
        (" [\n  rss, # a\n  web\n]\n", " [\n  # a\n  web\n]\n"),
        ("\n  - rss  # feeds\n  - web\n", "\n  # feeds\n  - web\n"),
        (" # none\n  - rss\nmcp: true\n", " [] # none\nmcp: true\n"),
        ("\n- rss", " []"),
    ] {
        let [before, after] =
            [before, after].map(|list| format!("profile: server\nchannels:{list}"));
        assert_eq!(run(&before, Change::Remove, "rss", None).unwrap(), after);
    }
}

#[test]
fn a_removal_without_a_choice_reaches_every_list() {
    let before = "channels: [rss]\nprofiles:\n  local:\n    channels: [web, rss]\n";
    let after = "channels: []\nprofiles:\n  local:\n    channels: [web]\n";
    assert_eq!(run(before, Change::Remove, "rss", None).unwrap(), after);
}

#[test]
fn an_edit_may_mend_a_manifest() {
    for (before, change, channel) in [
        ("channels: [web, facebook]", Change::Remove, "facebook"),
        ("channels: [web, yotube]", Change::Remove, "yotube"),
        ("channels: []\nbackends: {web: jina}", Change::Add, "web"),
        ("channels:\n", Change::Add, "web"),
        ("", Change::Add, "web"),
    ] {
        let after = run(&format!("profile: server\n{before}"), change, channel, None).unwrap();
        let manifest = Manifest::parse("reach.yaml", after.as_bytes()).unwrap();
        let channels: Vec<&str> =
            manifest.profiles.values().flat_map(|one| &one.channels).map(|name| &**name).collect();
        assert_eq!(channels, ["web"], "{after}");
    }
}

#[test]
fn what_would_break_the_manifest_or_do_more_than_was_asked_is_refused() {
    use Change::*;
    use codes::*;
    let one = "profile: server\nchannels: [web]\nbackends: {web: jina}";
    let shared = "profiles:\n  local: {channels: &all [web]}\n  server: {channels: *all}";
    let merged = "profiles:\n  local: &all {channels: [web]}\n  server: {<<: *all}";
    let top = "channels: [web]\nprofiles: {local: , server: }";
    let custom =
        "profile: local\nchannels: []\ncustom: {wiki: {summary: s, backends: {b: {summary: s}}}}";
    let cases: [(&str, Change, &str, Option<&str>, &Code); 13] = [
        (one, Add, "facebook", None, &CHANNEL_UNSUPPORTED),
        (one, Add, "web]\nmcp: [", None, &CHANNEL_UNKNOWN),
        (one, Add, "rss", Some("local"), &PROFILE_AMBIGUOUS),
        (one, Add, "rss", Some("sever"), &PROFILE_UNKNOWN),
        (one, Remove, "web", None, &BACKEND_UNUSED),
        (one, Remove, "rss", None, &CHANNEL_NOT_LISTED),
        (one, Remove, "wbe", None, &CHANNEL_UNKNOWN),
        (shared, Add, "rss", Some("local"), &MANIFEST_UNEDITABLE),
        (merged, Remove, "web", Some("server"), &MANIFEST_UNEDITABLE),
        (top, Remove, "web", Some("server"), &MANIFEST_UNEDITABLE),
        (custom, Remove, "wiki", None, &MANIFEST_UNEDITABLE),
        ("profile: local\nchannels: web", Add, "rss", None, &MANIFEST_INVALID),
        ("", Add, "rss", None, &PROFILE_MISSING),
    ];
    for (text, change, channel, profile, code) in cases {
        let failure = run(text, change, channel, profile).unwrap_err();
        assert!(failure.has(code), "{change:?} {channel} in {text:?}: {failure:?}");
    }
}
