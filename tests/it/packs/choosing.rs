//! One name with two definitions: in two packs, or in a pack and the catalog.

use serde_json::json;

use super::team::{Team, manifest};
use crate::support::Run;

/// The pack's file for `name`, which sends `secret` to the site.
fn sending(team: &Team, name: &str, secret: &str) -> String {
    let channel = team.channel(name, "mended");
    let needs = format!("Its API\n        secrets: {{{secret}: required}}");
    channel.replace("Its API", &needs)
        + &format!("              headers: {{X-Key: '{{{secret}:secret}}'}}\n")
}

#[test]
fn a_pack_replaces_a_catalog_channel_only_when_the_manifest_says_so() {
    let team = Team::with_folder_pack();
    team.sandbox.write("pack/github.yaml", sending(&team, "github", "github-token"));
    team.sandbox.command(&["secret", "set", "github-token"]).outcome_with("sesame").ok();
    team.reach("apply --trust").ok().never_says("github");

    team.sandbox.manifest(&manifest("{path: pack}", "wiki, github"));
    assert_eq!(team.refuses("apply --trust", "pack::ambiguous")["labels"][0]["line"], 4);
    team.sandbox.manifest(&manifest("{path: pack, except: [github]}", "wiki, github"));
    team.reach("channels github").ok().never_says("The team's github");

    // The same content was trusted above, but not for this.
    team.sandbox.manifest(&manifest("{path: pack, replaces: [github]}", "wiki, github"));
    team.reach("apply")
        .exits(2)
        .says("replaces the catalog's github, and gets your `github-token`");
    team.reach("apply --trust").ok();
    team.reach("call github home").ok().says("page /mended");
    assert_eq!(team.site.requests()[0].header("x-key"), Some("sesame"));
}

#[test]
fn only_the_replacing_channel_gets_secrets_and_only_those_of_the_one_it_replaces() {
    let team = Team::with_folder_pack();
    team.sandbox.manifest(&manifest("{path: pack, replaces: [github]}", "github"));
    team.refuses("check", "pack::channel");
    team.sandbox.write("pack/github.yaml", sending(&team, "github", "exa-key"));
    team.refuses("check", "custom::foreign_secret");
    team.sandbox.write("pack/github.yaml", sending(&team, "github", "github-token"));
    team.sandbox.write("pack/wiki.yaml", sending(&team, "wiki", "github-token"));
    assert_eq!(team.refuses("check", "custom::foreign_secret")["file"], "pack/wiki.yaml");
}

#[test]
fn backends_are_chosen_among_the_replacing_channels_own() {
    let team = Team::new();
    team.sandbox.write("pack/all.yaml", team.channel("github", "v1").replace("api:", "mended:"));
    let text = manifest("{path: pack, replaces: [github]}", "github");
    team.sandbox.manifest(&(text.clone() + "backends: {github: mended}\n"));
    team.reach("check").ok();
    team.sandbox.manifest(&(text + "backends: {github: gh}\n"));
    team.refuses("check", "backend::unknown");

    let editor = jsonschema::validator_for(&team.reach("schema").ok().json()).unwrap();
    let mut written = json!({"profile": "server", "channels": ["github"]});
    for (backend, is_valid) in [("gh", true), ("mended", false)] {
        written["backends"] = json!({"github": backend});
        assert_eq!(editor.is_valid(&written), is_valid, "{backend}");
    }
    written["packs"] = json!({"ours": {"path": "pack", "replaces": ["github"]}});
    written["channels"] = json!(["github", "wiki"]);
    assert!(editor.is_valid(&written));
}

#[test]
fn every_catalog_file_can_be_copied_into_a_pack_to_replace_its_channel() {
    let team = Team::new();
    let catalog = concat!(env!("CARGO_MANIFEST_DIR"), "/catalog/channels");
    let mut names = Vec::new();
    for entry in std::fs::read_dir(catalog).unwrap().map(Result::unwrap) {
        let text = team.sandbox.read(entry.path());
        let file: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
        let channels = file["channels"].as_mapping().unwrap().keys();
        names.extend(channels.map(|name| name.as_str().unwrap().to_owned()));
        team.sandbox.write(format!("pack/{}", entry.file_name().display()), text);
    }
    let names = names.join(", ");
    let text = manifest(&format!("{{path: pack, replaces: [{names}]}}"), &names);
    team.sandbox.manifest(&text.replace("profile: server", "profile: local"));
    team.reach("plan").ok();
}

#[test]
fn two_packs_with_one_name_are_refused_until_one_leaves_it_out() {
    let team = Team::with_folder_pack();
    team.sandbox.write("second/all.yaml", team.channel("wiki", "theirs"));
    let both = |first: &str| manifest(&format!("{first}\n  theirs: {{path: second}}"), "wiki");
    team.sandbox.manifest(&both("{path: pack}"));
    let mistake = team.refuses("check", "custom::name_taken");
    assert_eq!(mistake["message"], "the channel name `wiki` is taken by the pack `ours`");
    assert_eq!(
        (&mistake["file"], &mistake["labels"][0]["line"]),
        (&"second/all.yaml".into(), &2.into())
    );

    team.sandbox.manifest(&both("{path: pack, except: [wiki]}"));
    team.reach("apply --trust").ok();
    team.reach("call wiki home").ok().says("page /theirs");

    let custom = team.channel("wiki", "v1").replacen("channels", "custom", 1);
    team.sandbox.manifest(&(manifest("{path: pack}", "wiki") + &custom));
    assert_eq!(team.refuses("check", "custom::name_taken")["file"], "reach.yaml");
}
