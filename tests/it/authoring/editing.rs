//! `reach add` and `reach remove`, on disk.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use serde_json::json;

use super::refusal;
use crate::support::Sandbox;

const SERVER: &str = "profile: server\nchannels: [web]\n";

#[test]
fn every_other_byte_and_the_files_mode_are_kept() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let before = "\u{feff}# 团队 🚀\r\nchannels:\r\n  - web  # pages\r\n\r\nprofile: server";
    let (sandbox, file) = (Sandbox::new(), "reach.yaml");
    let path = sandbox.project.join(file);
    sandbox.write(file, utf16(before));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let untouched = sandbox.snapshot();

    sandbox.reach(&["add", "rss", "github"]).ok().says("Added rss").says("reach apply");
    let after = before.replace("pages", "pages\r\n  - rss\r\n  - github");
    assert_eq!(fs::read(&path).unwrap(), utf16(&after));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    sandbox.reach(&["remove", "github,rss"]).ok().says("Removed rss");
    assert_eq!(sandbox.snapshot(), untouched);
}

#[test]
fn the_flag_targets_one_profile_and_the_variable_does_not() {
    let mut sandbox = Sandbox::new();
    sandbox.manifest("channels: [web]\nprofiles:\n  local:\n  server:\n");
    let added = sandbox.reach(&["add", "facebook", "--profile", "local", "--json"]).ok().json();
    assert_eq!(added["added"], json!([{"channel": "facebook", "list": "profiles.local.channels"}]));

    sandbox.set("REACH_PROFILE", "server").reach(&["add", "rss"]).ok();
    let profiles = &sandbox.reach(&["check", "--json"]).ok().json()["profiles"];
    assert_eq!(profiles["local"]["channels"], json!(["web", "rss", "facebook"]));
    assert_eq!(profiles["server"]["channels"], json!(["web", "rss"]));
}

#[test]
fn adding_what_is_there_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.manifest(SERVER);
    assert_eq!(sandbox.reach(&["add", "web", "--json"]).ok().json()["changed"], false);
    assert_eq!(sandbox.read("reach.yaml"), SERVER);
}

#[test]
fn one_refused_channel_keeps_the_others_out_too() {
    let sandbox = Sandbox::new();
    sandbox.manifest(SERVER);
    let before = sandbox.snapshot();
    sandbox.reach(&["add", "rss", "xhs", "gh"]).exits(2).says("`xiaohongshu`").says("`github`");
    sandbox
        .reach(&["add", "rss", "facebook"])
        .exits(2)
        .says("profiles.local")
        .says("was not changed");
    sandbox.reach(&["remove", "web", "rss"]).exits(2).says("reach::channel::not_listed");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_setting_that_a_removal_would_strand_is_shown_on_its_line_in_the_file() {
    let sandbox = Sandbox::new();
    sandbox.manifest("profile: server\nchannels:\n  - web\n  - rss\nbackends:\n  web: jina\n");
    let diagnostic = &refusal(&sandbox, &["remove", "web"])[0];
    assert_eq!(diagnostic["code"], "reach::backend::unused");
    assert_eq!(diagnostic["labels"][0]["line"], 6);
}

#[test]
fn edits_at_the_same_time_are_all_kept() {
    let sandbox = Sandbox::new();
    sandbox.manifest("profile: server\nchannels: []\n");
    let names = ["arxiv", "bluesky", "github", "hackernews", "rss", "v2ex", "web", "youtube"];
    let start = |name| {
        sandbox.command(&["add", name]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut child in names.map(start) {
        assert!(child.wait().unwrap().success());
    }
    let text = sandbox.read("reach.yaml");
    assert!(names.iter().all(|name| text.contains(name)), "{text}");
}

#[test]
fn a_link_is_followed_inside_the_project_and_never_out_of_it() {
    let sandbox = Sandbox::new();
    let link = sandbox.project.join("reach.yaml");
    sandbox.write("config/tools.yaml", SERVER);
    symlink("config/tools.yaml", &link).unwrap();
    sandbox.reach(&["add", "rss"]).ok();
    assert!(link.is_symlink() && sandbox.read("config/tools.yaml").contains("rss"));

    sandbox.write(sandbox.home.join("other.yaml"), SERVER);
    fs::remove_file(&link).unwrap();
    symlink(sandbox.home.join("other.yaml"), &link).unwrap();
    let before = sandbox.snapshot();
    assert_eq!(refusal(&sandbox, &["add", "rss"])[0]["code"], "reach::manifest::uneditable");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_persons_own_manifest_may_be_a_link_into_their_dotfiles() {
    let sandbox = Sandbox::new();
    let (real, config) =
        (sandbox.home.join("dotfiles/reach.yaml"), sandbox.home.join(".config/reach"));
    sandbox.write(&real, SERVER);
    fs::create_dir_all(&config).unwrap();
    symlink(&real, config.join("reach.yaml")).unwrap();
    sandbox.reach(&["add", "--global", "rss"]).ok().says("reach --global apply");
    assert!(config.join("reach.yaml").is_symlink() && sandbox.read(&real).contains("rss"));
}

#[test]
fn a_read_only_manifest_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.manifest(SERVER);
    fs::set_permissions(sandbox.project.join("reach.yaml"), fs::Permissions::from_mode(0o444))
        .unwrap();
    sandbox.reach(&["add", "rss"]).exits(1).says("read-only");
    assert_eq!(sandbox.read("reach.yaml"), SERVER);
}

#[test]
fn a_channel_asked_for_by_its_chinese_name_is_suggested() {
    let sandbox = Sandbox::new();
    sandbox.manifest("profile: local\nchannels: [rss]\n");
    sandbox.reach(&["add", "小红书"]).exits(2).says("`xiaohongshu`");
}
