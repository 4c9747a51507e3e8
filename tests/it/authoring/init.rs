//! `reach init`, and the copy of the schema that it leaves for editors.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use super::{on_terminal, refusal};
use crate::support::{Run, Sandbox};

#[test]
fn it_writes_a_valid_manifest_under_its_modeline_and_the_schema_beside_it() {
    let sandbox = Sandbox::new();
    let arguments =
        "init --profile server --channels web,rss,web --agents codex --platforms linux-64";
    sandbox.reach(&arguments.split(' ').collect::<Vec<_>>()).ok().says("reach apply");

    let text = sandbox.read("reach.yaml");
    assert!(text.starts_with("# yaml-language-server: $schema=./reach.schema.json\n"), "{text}");
    assert!(text.contains("\nplatforms: [linux-64]\n"), "{text}");
    assert_eq!(sandbox.read("reach.schema.json"), sandbox.reach(&["schema"]).ok().stdout);
    assert_eq!(fs::read_dir(&sandbox.project).unwrap().count(), 2);

    let checked = sandbox.reach(&["check", "--json"]).ok();
    assert_eq!(
        checked.json()["profiles"],
        json!({"server": {"channels": ["web", "rss"], "agents": ["codex"]}})
    );
    assert_eq!(checked.stderr, "");
}

#[test]
fn off_a_terminal_only_the_flag_gives_the_profile() {
    let mut sandbox = Sandbox::new();
    let before = sandbox.set("REACH_PROFILE", "server").snapshot();
    sandbox
        .command(&["init"])
        .outcome_with("server\n")
        .exits(2)
        .says("reach::profile::missing")
        .says("--profile");
    assert_eq!(
        refusal(&sandbox, &["init", "--profile", "auto"])[0]["code"],
        "reach::profile::ambiguous"
    );
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn on_a_terminal_it_asks_until_a_profile_is_typed() {
    let sandbox = Sandbox::new();
    on_terminal(&sandbox, "init", "\nsever\nserver\nweb, facebook\nweb, rss\n\n")
        .ok()
        .says("There is no default")
        .says("did you mean `server`")
        .says("needs a desktop browser");
    let profiles = &sandbox.reach(&["check", "--json"]).ok().json()["profiles"];
    assert_eq!(*profiles, json!({"server": {"channels": ["web", "rss"], "agents": []}}));
}

#[test]
fn on_a_terminal_enter_alone_picks_nothing() {
    let sandbox = Sandbox::new();
    let before = sandbox.snapshot();
    on_terminal(&sandbox, "init", "\n\n").exits(2).says("reach::profile::missing");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn every_wrong_name_is_reported_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let before = sandbox.snapshot();
    let arguments =
        "init --profile server --channels x,facebook --agents claude --platforms freebsd-64";
    let diagnostics = refusal(&sandbox, &arguments.split(' ').collect::<Vec<_>>());
    let codes: Vec<_> = diagnostics.iter().map(|diagnostic| &diagnostic["code"]).collect();
    assert_eq!(
        codes,
        [
            "reach::channel::unknown",
            "reach::channel::unsupported",
            "reach::agent::unknown",
            "reach::platform::unknown"
        ]
    );
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_host_that_can_be_wired_at_user_level_only_is_refused_for_a_project() {
    let sandbox = Sandbox::new();
    let init = ["init", "--profile", "local", "--agents", "openclaw"];
    assert_eq!(refusal(&sandbox, &init)[0]["code"], "reach::agent::unsupported");
    sandbox.reach(&[&init[..], &["--global"]].concat()).ok();
    sandbox.manifest("profile: local\nchannels: [rss]\nagents: [openclaw]\n");
    assert_eq!(refusal(&sandbox, &["check"])[0]["code"], "reach::agent::unsupported");
}

#[test]
fn it_replaces_no_manifest_and_no_file_of_someone_elses() {
    let plants: [fn(&Sandbox); 4] = [
        |sandbox| sandbox.write("reach.yaml", "mine"),
        |sandbox| sandbox.write("reach.yml", "mine"),
        |sandbox| symlink(sandbox.home.join("absent"), sandbox.project.join("reach.yaml")).unwrap(),
        |sandbox| sandbox.write("reach.schema.json", r#"{"title": "mine"}"#),
    ];
    for plant in plants {
        let sandbox = Sandbox::new();
        plant(&sandbox);
        let before = sandbox.snapshot();
        assert_eq!(
            refusal(&sandbox, &["init", "--profile", "local"])[0]["code"],
            "reach::manifest::exists"
        );
        assert_eq!(sandbox.snapshot(), before);
    }
}

#[test]
fn it_writes_where_the_file_and_global_options_say() {
    let sandbox = Sandbox::new();
    for place in [&["-f", "tools/ci.yaml"][..], &["-f", "tools/other.yaml"], &["--global"]] {
        sandbox.reach(&[&["init", "--profile", "local"], place].concat()).ok();
        assert_eq!(sandbox.reach(&[&["check"], place].concat()).ok().stderr, "");
    }
    assert!(sandbox.home.join(".config/reach/reach.schema.json").is_file());
    assert!(!sandbox.project.join("reach.yaml").exists());
}

#[test]
fn check_and_plan_say_when_the_schemas_copy_is_stale_and_how_to_refresh_it() {
    let sandbox = Sandbox::new();
    sandbox.reach(&["init", "--profile", "server", "--channels", "rss"]).ok();
    let current = sandbox.read("reach.schema.json");
    for command in ["check", "plan"] {
        sandbox.write("reach.schema.json", current.replace('\n', "\r\n"));
        sandbox.reach(&[command]).ok().never_says("reach.schema.json");
        sandbox.write("reach.schema.json", current.replace("youtube", "myspace"));
        sandbox.reach(&[command]).ok().says("is stale").says("`reach schema > reach.schema.json`");
        sandbox.reach(&[command, "--json"]).ok().json();
        fs::remove_file(sandbox.project.join("reach.schema.json")).unwrap();
        sandbox.reach(&[command]).ok().says("is missing");
    }
}

#[test]
fn it_writes_a_manifest_for_both_profiles_and_with_mcp() {
    for profiles in ["--profile local,server", "--profile server --profile local"] {
        let sandbox = Sandbox::new();
        let line = format!("init {profiles} --channels rss,facebook --agents codex --mcp");
        sandbox.reach(&Vec::from_iter(line.split(' '))).ok().says("reach apply --profile");
        let checked = sandbox.reach(&["check", "--json"]).ok().json();
        assert_eq!(checked["profiles"]["local"]["channels"], json!(["rss", "facebook"]));
        assert_eq!(checked["profiles"]["server"]["channels"], json!(["rss"]));
        sandbox.reach(&["plan", "--profile", "server"]).ok().says("+ .codex/config.toml");
    }
}
