//! What a person and a program are told about a manifest's mistakes.

use serde_json::json;

use super::{on_terminal, refusal};
use crate::support::Sandbox;

#[test]
fn a_diagnostic_gives_the_code_the_place_the_reason_and_the_next_step() {
    let mut sandbox = Sandbox::new();
    sandbox.manifest("channels: [web]\nprofile: auto\n");
    let expected = "\
reach::profile::ambiguous

  × `auto` does not say which profile to install
   ╭─[reach.yaml:2:10]
 2 │ profile: auto
   ·          ──┬─
   ·            ╰── reach never guesses where it runs
   ╰────
  help: write `local` for a desktop with a browser or
        `server` for a headless machine; `reach detect`
        shows the evidence for this one
";
    on_terminal(&sandbox, "check", "").says("\x1b[31m");
    let plain = on_terminal(sandbox.set("NO_COLOR", "1"), "check", "").exits(2);
    assert_eq!(plain.stdout, expected);

    let piped = sandbox.reach(&["check"]).exits(2).says(expected).never_says("\x1b");
    assert_eq!(piped.stdout, "");
}

#[test]
fn one_run_reports_every_mistake_in_file_order() {
    let sandbox = Sandbox::new();
    sandbox.manifest(
        "agent: [codex]\r\n\
         versions: {gh: 2.10}\r\n\
         channels: [网🚀, github, x, github]\r\n\
         mcp: maybe\r\n\
         profiles:\r\n  \
           server: {channels: [facebook], backends: {github: hg}}\r\n  \
           lokal:\r\n\
         mcp: 1\r\n",
    );
    let summary = |diagnostic: &serde_json::Value| {
        let labels = diagnostic["labels"].as_array().unwrap().iter();
        let places: Vec<_> =
            labels.map(|label| format!("{}:{}", label["line"], label["column"])).collect();
        format!("{} {}", diagnostic["code"].as_str().unwrap(), places.join(" "))
    };
    let found: Vec<_> = refusal(&sandbox, &["check"]).iter().map(summary).collect();
    let expected = [
        "reach::manifest::unknown_key 1:1",
        "reach::version::inexact 2:16",
        "reach::channel::unknown 3:12",
        "reach::manifest::duplicate 3:16 3:27",
        "reach::channel::unknown 3:24",
        "reach::manifest::duplicate 4:1 8:1",
        "reach::channel::unsupported 6:23",
        "reach::backend::unknown 6:53",
        "reach::profile::unknown 7:3",
        "reach::manifest::invalid 8:6",
    ];
    assert_eq!(found, expected);
    let text = sandbox.reach(&["check"]).stderr;
    assert_eq!(text.lines().filter(|line| line.starts_with("reach::")).count(), expected.len());
}

#[test]
fn json_has_every_key_whether_or_not_there_is_a_place() {
    let sandbox = Sandbox::new();
    let nowhere = &refusal(&sandbox, &["check"])[0];
    let keys: Vec<_> = nowhere.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["code", "message", "help", "file", "labels", "detail"]);
    assert_eq!((&nowhere["file"], &nowhere["labels"]), (&json!(null), &json!([])));

    sandbox.manifest("");
    let empty = &refusal(&sandbox, &["check"])[0];
    assert_eq!((&empty["file"], &empty["labels"]), (&json!("reach.yaml"), &json!([])));
}

#[test]
fn a_mistake_in_one_profile_stops_every_command_whichever_was_chosen() {
    let sandbox = Sandbox::new();
    sandbox.manifest("channels: [rss]\nprofiles:\n  local:\n  server:\n    channels: [facebook]\n");
    let before = sandbox.snapshot();
    for command in ["check", "plan", "lock", "apply"] {
        let diagnostics = refusal(&sandbox, &[command, "--profile", "local"]);
        assert_eq!(diagnostics[0]["code"], "reach::channel::unsupported", "{command}");
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_flag_does_not_excuse_a_missing_profile() {
    let sandbox = Sandbox::new();
    sandbox.manifest("channels: [rss]\n");
    assert_eq!(
        refusal(&sandbox, &["plan", "--profile", "server"])[0]["code"],
        "reach::profile::missing"
    );
}

#[test]
fn check_needs_no_choice_but_refuses_a_wrong_one() {
    let mut sandbox = Sandbox::new();
    sandbox.manifest("channels: [rss]\nprofiles: {local: , server: }\n");
    sandbox.reach(&["check"]).ok().says("local with 1 channel, server with 1 channel");
    let both = refusal(&sandbox, &["check", "--profile", "local", "--env", "server"]);
    assert_eq!(both[0]["code"], "reach::profile::ambiguous");
    sandbox
        .set("REACH_PROFILE", "sever")
        .reach(&["check"])
        .exits(2)
        .says("REACH_PROFILE=sever")
        .says("did you mean `server`");
}

#[test]
fn a_secret_that_was_put_in_the_manifest_is_not_printed() {
    let sandbox = Sandbox::new();
    sandbox.manifest(
        "{profile: sever, channels: [], proxy: 'http://me:hunter2@h', secrets: {a: s3cret}}",
    );
    for arguments in [&["check"][..], &["check", "--json"]] {
        sandbox
            .reach(arguments)
            .exits(2)
            .says("reach secret set")
            .never_says("hunter2")
            .never_says("s3cret");
    }
}

#[test]
fn neither_a_long_line_nor_a_control_character_reaches_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.manifest(&format!("profile: server\nchannels: [\"\\e[2J{}\"]\n", "x".repeat(200_000)));
    let outcome = sandbox.reach(&["check"]).exits(2).says("reach.yaml:2:12").never_says("\x1b");
    assert!(outcome.stderr.len() < 1000, "{outcome:?}");
}

#[test]
fn a_flood_of_mistakes_is_cut_short_and_says_so() {
    let sandbox = Sandbox::new();
    let keys: String = (0..500).map(|index| format!("k{index}: 1\n")).collect();
    sandbox.manifest(&format!("profile: server\nchannels: []\n{keys}"));
    assert_eq!(refusal(&sandbox, &["check"]).len(), 100);
    sandbox.reach(&["check"]).says("there are more");
}
