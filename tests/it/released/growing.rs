//! A catalog that grows changes nothing that a team has, and no reach misreads another's files.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::home;
use crate::support::{Registry, Run, Sandbox};

fn generation_file(sandbox: &Sandbox) -> PathBuf {
    let bin = PathBuf::from(sandbox.reach(&["env", "--path"]).ok().stdout.trim_end());
    bin.with_file_name("generation.json")
}

fn edit_generation(sandbox: &Sandbox, edit: impl FnOnce(&mut Value)) {
    let file = generation_file(sandbox);
    let mut generation = sandbox.read(&file).parse().unwrap();
    edit(&mut generation);
    sandbox.write(file, generation.to_string());
}

#[test]
fn a_generation_with_nothing_new_in_it_is_written_as_the_release_wrote_it() {
    let sandbox = home::restore();
    let read = || sandbox.read(generation_file(&sandbox)).parse::<Value>().unwrap();
    let released = read();
    sandbox.manifest(&super::TEAM_MANIFEST.replace("[github, web, youtube]", "[]"));
    sandbox.reach(&["apply"]).ok();
    let today = read();
    assert_eq!(today["version"], 1);
    for part in ["/channels/gitlab", "/tools/glab", "/secrets/gitlab-token"] {
        assert_eq!(today.pointer(part).unwrap(), released.pointer(part).unwrap());
    }
}

#[test]
fn a_definition_from_a_newer_reach_is_refused_and_left_alone_while_its_launchers_work() {
    let sandbox = home::restore();
    let file = generation_file(&sandbox);
    edit_generation(&sandbox, |generation| {
        generation["version"] = 2.into();
        generation["channels"]["gitlab"]["backend"]["not-yet-invented"] = true.into();
    });
    let before = sandbox.read(&file);
    for command in ["call", "apply", "gc"] {
        sandbox.reach(&[command]).exits(2).says("reach::state::newer");
    }
    assert_eq!(sandbox.read(&file), before);
    sandbox.program(file.with_file_name("bin/glab")).outcome().ok().says("for-gitlab");
}

#[test]
fn a_newer_key_among_the_inputs_or_the_wiring_is_refused_too() {
    for part in ["inputs", "wiring"] {
        let sandbox = home::restore();
        edit_generation(&sandbox, |generation| {
            generation["version"] = 2.into();
            generation[part]["not-yet-invented"] = true.into();
        });
        sandbox.reach(&["call"]).exits(2).says("reach::state::newer");
    }
}

#[test]
fn an_apply_opens_the_releases_private_record_to_whoever_may_read_the_generation() {
    let sandbox = home::restore();
    let record = generation_file(&sandbox).parent().unwrap().with_file_name("wiring.json");
    fs::set_permissions(&record, Permissions::from_mode(0o600)).unwrap();
    sandbox.reach(&["apply"]).ok();
    let modes = [record, generation_file(&sandbox)].map(|it| it.metadata().unwrap().permissions());
    assert_eq!(modes[0], modes[1]);
}

#[test]
fn a_damaged_definition_in_format_1_is_made_anew() {
    let sandbox = home::restore();
    edit_generation(&sandbox, |generation| generation["tools"]["gh"]["tool"] = json!([]));
    sandbox.reach(&["run", "gh"]).says("reach::state::damaged");
    sandbox.reach(&["apply"]).ok();
    sandbox.reach(&["run", "gh"]).ok();
}

#[test]
fn a_lock_keeps_an_earlier_default_until_all_is_upgraded_and_then_says_what_moved() {
    let registry = Registry::with_catalog();
    let sandbox = registry.sandbox();
    let manifest = "profile: local\nchannels: [linkedin, github]\n";
    sandbox.manifest(&format!("{manifest}backends: {{linkedin: jina}}\n"));
    sandbox.reach(&["lock"]).ok();
    // As if that backend had been the default when the lock was made.
    sandbox.write("reach.lock", sandbox.read("reach.lock").replace(", chosen: true", ""));
    sandbox.manifest(manifest);
    let backend =
        || sandbox.reach(&["plan", "--json"]).ok().json()["channels"]["linkedin"]["backend"].take();

    sandbox.reach(&["lock", "--check"]).ok();
    sandbox.reach(&["lock", "--upgrade", "gh"]).ok();
    let tried = sandbox.reach(&["lock", "--upgrade", "--dry-run", "--json"]).ok().json();
    let moved =
        json!({"profile": "local", "channel": "linkedin", "from": "jina", "to": "linkedin-mcp"});
    assert_eq!(tried["backends"], json!([moved]));
    assert_eq!(backend(), "jina");

    let upgraded = sandbox.reach(&["lock", "--upgrade"]).ok();
    upgraded.says("~ linkedin on local: jina → linkedin-mcp").says("+ mcporter");
    assert_eq!(backend(), "linkedin-mcp");
    sandbox.reach(&["lock", "--check"]).ok();
}

#[test]
fn a_lock_of_the_release_gains_no_fallback_and_no_new_format_until_it_is_upgraded() {
    let registry = Registry::with_catalog();
    let sandbox = registry.sandbox();
    sandbox.manifest("profile: server\nchannels: [github]\n");
    sandbox.reach(&["lock"]).ok();
    let today = sandbox.read("reach.lock");
    let released = today.replace("version: 2\n", "version: 1\n").replace(", fallbacks: [api]", "");
    sandbox.write("reach.lock", &released);
    let applied = sandbox.reach(&["apply", "--json"]).ok().json();
    assert_eq!(applied["channels"]["github"], json!({"backend": "gh", "fallbacks": []}));
    assert_eq!(sandbox.read("reach.lock"), released);

    sandbox.reach(&["lock", "--upgrade"]).ok().says("~ github on server: gh → gh, then api");
    assert_eq!(sandbox.read("reach.lock"), today);
}

#[test]
fn a_later_catalog_secret_and_a_teams_of_the_same_name_never_stand_in_for_each_other() {
    let sandbox = home::restore();
    let file = sandbox.home.join(".config/reach/secrets.json");
    let stored = || sandbox.read(&file).parse::<Value>().unwrap();
    let mut both = stored();
    both["secrets"]["catalog:gitlab-token"] = "for-the-catalog".into();
    sandbox.write(&file, both.to_string());
    sandbox.reach(&["run", "glab"]).ok().says("for-gitlab").never_says("for-the-catalog");

    // From here on the name is the catalog's, and only the generation says so.
    edit_generation(&sandbox, |generation| {
        generation["version"] = 2.into();
        generation["stored_apart"] = json!(["gitlab-token"]);
    });
    sandbox.manifest("broken: [");
    sandbox.reach(&["run", "glab"]).ok().says("for-the-catalog");
    sandbox.reach(&["secret", "unset", "gitlab-token"]).ok().says("Removed");
    sandbox.reach(&["secret", "unset", "gitlab-token"]).ok().says("was not stored");
    sandbox.reach(&["run", "glab"]).ok().never_says("for-");
    sandbox.reach(&["call", "gitlab", "search", "x"]).says("reach::call::secret_missing");

    sandbox.command(&["secret", "set", "gitlab-token"]).outcome_with("for-the-catalog").ok();
    assert_eq!(stored(), both);
    sandbox.reach(&["secret", "list"]).ok().says("custom:gitlab-token");
    sandbox.reach(&["secret", "unset", "custom:gitlab-token"]).ok();
    assert_eq!(stored()["secrets"]["gitlab-token"], Value::Null);
}
