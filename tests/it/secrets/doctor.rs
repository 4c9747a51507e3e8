//! `reach doctor`, offline.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Value, json};

use super::{TWITTER, WithSecrets, applied, launcher};
use crate::operations::wait_until;
use crate::support::{Registry, Release, Sandbox, Server, has_ended};

fn channels(sandbox: &Sandbox, status: i32) -> Value {
    sandbox.reach(&["doctor", "--json"]).exits(status).json()["channels"].take()
}

fn verdict(finding: &Value) -> Value {
    json!([finding["status"], finding["active_backend"], finding["next"]])
}

fn message(finding: &Value) -> &str {
    finding["message"].as_str().unwrap()
}

#[test]
fn a_missing_secret_is_a_warning_and_a_stored_one_is_not_claimed_to_work() {
    let mut sandbox = applied("twitter, v2ex, xueqiu", &[]);
    let proxy = Server::start();
    sandbox.set_secret("proxy", &proxy.url).ok();
    let found = channels(&sandbox, 3);
    assert_eq!(Vec::from_iter(found.as_object().unwrap().keys()), ["twitter", "v2ex", "xueqiu"]);
    let expected = json!(["warn", "twitter-cli", "reach secret set twitter-cookies"]);
    assert_eq!(verdict(&found["twitter"]), expected);
    assert!(message(&found["twitter"]).contains("FxTwitter (api.fxtwitter.com) would see"));
    assert_eq!(verdict(&found["v2ex"]), json!(["ok", "api", null]));

    sandbox.set_secret("twitter-cookies", TWITTER).ok();
    sandbox.set_secret("xueqiu-cookies", "xq_a_token=xq_value").ok();
    let found = channels(&sandbox, 0);
    assert_eq!(
        message(&found["twitter"]),
        "twitter-cli 0.20.0 runs. Not verified: that the site accepts `twitter-cookies`."
    );
    assert!(proxy.requests().is_empty());

    sandbox.set("REACH_SECRET_TWITTER_COOKIES", "auth_token=aa11");
    let expected = json!(["error", "twitter-cli", "unset REACH_SECRET_TWITTER_COOKIES"]);
    assert_eq!(verdict(&channels(&sandbox, 3)["twitter"]), expected);
}

#[test]
fn gh_needs_a_token_or_a_login_of_its_own_and_githubs_api_needs_neither() {
    let mut sandbox = applied("github", &[]);
    sandbox.reach(&["apply"]).ok().never_says("github-token");
    let found = channels(&sandbox, 0);
    assert_eq!(verdict(&found["github"]), json!(["ok", "api", null]));
    assert_eq!(found["github"]["backends"]["gh"]["status"], "warn");

    sandbox.manifest("profile: server\nchannels: [github]\nbackends: {github: gh}\n");
    sandbox.reach(&["apply"]).ok().says("reach secret set github-token");
    let hosts = sandbox.home.join(".config/gh/hosts.yml");
    sandbox.write(&hosts, "{}\n");
    let found = channels(&sandbox, 3);
    assert_eq!(verdict(&found["github"]), json!(["warn", "gh", "reach secret set github-token"]));
    assert!(message(&found["github"]).contains("`reach run gh auth login`"));

    sandbox.write(&hosts, "github.com:\n    user: someone\n");
    channels(&sandbox, 0);
    sandbox.set("GH_CONFIG_DIR", "/nowhere");
    channels(&sandbox, 3);
    sandbox.set("GH_TOKEN", "ghp_value");
    channels(&sandbox, 0);
}

#[test]
fn what_is_declared_and_not_applied_is_off() {
    let sandbox = Sandbox::new();
    sandbox.manifest("channels: [rss]\nprofiles: {local: , server: }\n");
    sandbox.reach(&["doctor"]).exits(2).says("reach::profile::ambiguous");
    let before = sandbox.snapshot();
    let report = sandbox.reach(&["doctor", "--json", "--profile", "local"]).exits(3).json();
    assert_eq!(report["profile"], "local");
    let off = json!(["off", null, "reach apply --profile local"]);
    assert_eq!(verdict(&report["channels"]["rss"]), off);
    assert_eq!(sandbox.snapshot(), before);

    sandbox.reach(&["apply", "--profile", "local"]).ok();
    sandbox.manifest("channels: [rss, v2ex]\nprofiles: {local: , server: }\n");
    let found = channels(&sandbox, 3);
    assert_eq!((&found["rss"]["status"], verdict(&found["v2ex"])), (&json!("ok"), off));
}

#[test]
fn a_probe_that_hangs_reads_stdin_or_prints_bytes_does_not_stop_the_report() {
    let registry = Registry::with_catalog();
    let sandbox = registry.sandbox();
    let (sick, pid) = (sandbox.root.join("sick"), sandbox.root.join("pid"));
    let faults = [
        ("gh", "gh", format!("sleep 600 & echo $! > {}; wait", pid.display())),
        ("yt-dlp", "yt-dlp", "cat".to_owned()),
        ("defuddle", "defuddle", r"printf '\377\033[2J last words' >&2; exit 5".to_owned()),
    ];
    for (tool, command, fault) in faults {
        let body = format!("[ -e {} ] || exit 0\n{fault}", sick.display());
        registry.publish(Release::older(tool).command(command, &body));
    }
    sandbox.manifest("profile: server\nchannels: [github, youtube, web]\n");
    sandbox.reach(&["apply"]).ok();
    sandbox.write(sick, "");

    let report = sandbox.reach(&["doctor", "--timeout", "3"]).exits(3).never_says("\x1b");
    let report =
        report.says("ok github api").says("error gh The probe of gh did not finish in time");
    let report = report.says("ok youtube yt-dlp").says("exited with status 5");
    report.says("last words next: reach apply --verify");
    wait_until("the probe's child ends", || has_ended(&sandbox.read(&pid)));
}

#[test]
fn doctor_writes_nothing_though_the_skill_was_edited_and_a_probe_writes() {
    let registry = Registry::with_catalog();
    let first_run =
        r#"mkdir -p ~/.state && env > ~/.state/id && touch here && ! env | grep _value"#;
    registry.publish(Release::of("gh", "1.0.0").command("gh", first_run));
    let sandbox = registry.sandbox();
    sandbox.manifest("profile: server\nchannels: [github]\nagents: [claude-code]\n");
    sandbox.reach(&["apply"]).ok();
    sandbox.set_secret("github-token", "ghp_value").ok();
    sandbox.write(".claude/skills/reach/SKILL.md", "edited");

    let before = sandbox.snapshot();
    sandbox.reach(&["doctor"]).ok().says("note:").says("SKILL.md");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_deleted_launcher_is_an_error_that_apply_mends() {
    let sandbox = applied("youtube", &[]);
    fs::remove_file(launcher(&sandbox, "yt-dlp")).unwrap();
    assert_eq!(
        verdict(&channels(&sandbox, 3)["youtube"]),
        json!(["error", "yt-dlp", "reach apply"])
    );
    sandbox.reach(&["apply"]).ok();
    channels(&sandbox, 0);
}

#[test]
fn an_older_copy_on_path_is_reported_with_both_paths_and_never_run() {
    let mut sandbox = applied("youtube", &[]);
    let (ours, old) = (launcher(&sandbox, "yt-dlp"), sandbox.root.join("old/yt-dlp"));
    sandbox.write(&old, "#!/bin/sh\necho old copy");
    fs::set_permissions(&old, PermissionsExt::from_mode(0o755)).unwrap();
    let both = format!("{} shadows {}", old.display(), ours.display());
    let mut with_path = |files: &[&Path], status| {
        let folders = files.iter().map(|file| file.parent().unwrap());
        sandbox.set("PATH", std::env::join_paths(folders).unwrap());
        assert_eq!(sandbox.reach(&["run", "yt-dlp"]).ok().stdout, "yt-dlp 1.0.0\n");
        channels(&sandbox, status)["youtube"].take()
    };

    let shadowed = with_path(&[&old, &ours], 3);
    assert_eq!(verdict(&shadowed), json!(["warn", "yt-dlp", "eval \"$(reach env)\""]));
    assert!(message(&shadowed).contains(&both));
    assert!(message(&with_path(&[&old], 0)).contains(&both));
    assert!(!message(&with_path(&[&ours, &old], 0)).contains("shadows"));
}
