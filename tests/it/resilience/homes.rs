//! Homes that are out of the ordinary.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::harness::*;
use crate::support::Run;

#[test]
fn a_home_with_spaces_and_cjk_in_its_path_works() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    sandbox.home = sandbox.root.join("山田 太郎 $home #1");
    sandbox.set("HOME", sandbox.home.clone());
    sandbox.apply(&manifest(OLD)).ok();
    sandbox.apply(&manifest(NEW)).ok();
    for command in ["gc", "rollback"] {
        sandbox.reach(&[command]).ok();
    }
    assert_eq!(sandbox.version(), OLD);
    sandbox.program(sandbox.bin().join("yt-dlp")).outcome().ok().says(OLD);
}

#[test]
fn a_home_with_a_quote_in_its_path_is_refused_only_for_python() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    sandbox.set("HOME", sandbox.root.join("O'Neil"));
    sandbox.apply("profile: server\nchannels: [github, web]\n").ok();
    sandbox.apply(&manifest(NEW)).exits(2).says("reach::settings::home").says("REACH_HOME");
    sandbox.program(sandbox.bin().join("defuddle")).outcome().ok().says(NEW);
}

#[test]
fn a_home_that_is_a_link_is_one_home_under_both_names() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    let link = sandbox.root.join("link");
    symlink(&sandbox.home, &link).unwrap();
    sandbox.set("HOME", &link);
    sandbox.apply(&manifest(NEW)).ok();
    for home in [sandbox.home.clone(), link] {
        sandbox.set("HOME", home);
        sandbox.reach(&["gc"]).ok().never_says("environment");
        sandbox.reach(&["apply"]).ok().says("Nothing to do");
        assert_eq!(sandbox.version(), NEW);
    }
}

#[test]
fn a_read_only_home_gives_one_clear_error_and_what_is_applied_still_works() {
    let registry = registry();
    let sandbox = applied(&registry, &github(OLD));
    let set_writable = |bit: u32| {
        for entry in walkdir::WalkDir::new(&sandbox.home).into_iter().map(Result::unwrap) {
            let mode = entry.metadata().unwrap().permissions().mode() & !0o222 | bit;
            if !entry.path_is_symlink() {
                fs::set_permissions(entry.path(), PermissionsExt::from_mode(mode)).unwrap();
            }
        }
    };
    set_writable(0);
    for arguments in [&["run", "gh"][..], &["apply"], &["plan", "--check"], &["gc", "--dry-run"]] {
        sandbox.unprivileged(arguments).outcome().ok();
    }
    sandbox.manifest(&github(NEW));
    for command in ["apply", "lock", "rollback", "uninstall", "gc"] {
        let outcome = sandbox.unprivileged(&[command, "--json"]).outcome().exits(1);
        assert_eq!(codes(&outcome.says("REACH_HOME")), ["reach::disk::denied"]);
    }
    let elsewhere = sandbox.root.join("elsewhere");
    sandbox.unprivileged(&["apply"]).env("REACH_HOME", elsewhere).outcome().ok();
    set_writable(0o200);
}

#[test]
fn a_cache_that_cannot_be_written_is_not_blamed_on_the_network() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(GITHUB);
    let index = sandbox.home.join(CACHE).join("indexes/conda");
    fs::create_dir_all(&index).unwrap();
    fs::set_permissions(index, PermissionsExt::from_mode(0o555)).unwrap();
    let outcome = sandbox.unprivileged(&["apply"]).outcome().exits(1);
    outcome.says("reach::disk::denied").never_says("Retrying");
}
