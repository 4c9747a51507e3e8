//! One lock for Linux and macOS, on both processors, and for Windows where it is named.

use serde_json::{Value, json};

use super::{GITHUB, THREE, line_of, project, teammate, version};
use crate::support::{HOST, PLATFORMS, Registry, Release};

const OTHER: &str = if cfg!(target_os = "macos") { "linux-64" } else { "osx-arm64" };

#[test]
fn one_lock_gives_every_platform_the_newest_version_that_all_have() {
    let registry = Registry::with_catalog();
    registry.publish(Release::of("gh", "2.0.0").only_in(&[HOST]));
    let author = project(&registry, &format!("{THREE}platforms: {PLATFORMS:?}\n"));
    author.reach(&["lock"]).ok().never_says("`platforms:");
    let lock = author.read("reach.lock");
    for package in ["gh-1.0.0", "yt_dlp-1.0.0", "python-3.13.1", "nodejs-24.1.0"] {
        assert_eq!(lock.matches(package).count(), 4, "{package} in:\n{lock}");
    }
    let clone = teammate(&registry, &author);
    clone.reach(&["apply", "--locked"]).ok();
    assert_eq!((version(&clone, "gh"), clone.read("reach.lock")), ("gh 1.0.0".to_owned(), lock));
}

#[test]
fn a_lock_from_another_platform_only_gains_this_one() {
    let registry = Registry::with_catalog();
    let sandbox = project(&registry, &format!("{THREE}platforms: [{OTHER}]\n"));
    sandbox.reach(&["lock"]).ok();
    let foreign = sandbox.read("reach.lock");
    assert!(!foreign.contains(HOST), "{foreign}");
    sandbox
        .reach(&["apply"])
        .exits(2)
        .says("reach::platform::unlisted")
        .says(&format!("add `{HOST}`"));

    sandbox.manifest(THREE);
    for tool in ["gh", "yt-dlp", "defuddle"] {
        registry.publish(Release::newer(tool));
    }
    sandbox
        .reach(&["apply", "--locked"])
        .exits(2)
        .says(&format!("{HOST} is not locked"))
        .says("reach lock");
    sandbox.reach(&["apply"]).ok().never_says("2.0.0").never_says("0.21.0");
    let both = sandbox.read("reach.lock");
    assert!(
        foreign
            .lines()
            .filter(|line| !line.starts_with("platforms"))
            .all(|line| both.contains(line)),
        "{both}"
    );
    assert!(both.contains(HOST) && both.contains(OTHER));
}

#[test]
fn a_tool_that_one_platform_lacks_is_named_with_that_platform() {
    let registry = Registry::start();
    registry.publish(Release::of("gh", "1.0.0").only_in(&[HOST]));
    let sandbox = project(&registry, &format!("{GITHUB}platforms: [{HOST}, {OTHER}]\n"));
    sandbox
        .reach(&["lock"])
        .exits(1)
        .says(&format!("for {OTHER}"))
        .says(&format!("remove `{OTHER}` from `platforms`"));
    assert!(!sandbox.project.join("reach.lock").exists());
}

#[test]
fn a_lock_is_solved_for_the_oldest_supported_system_not_for_this_one() {
    let registry = Registry::start();
    registry.publish(Release::of("gh", "1.0.0").needs("__glibc >=2.28"));
    registry.publish(Release::of("gh", "2.0.0").needs("__glibc >=2.29"));
    let sandbox = project(&registry, &format!("{GITHUB}platforms: [linux-64]\n"));
    sandbox.reach(&["lock"]).ok().says("+ gh 1.0.0");
}

#[test]
fn windows_is_locked_only_while_it_is_named_and_moves_no_other_pin() {
    let registry = Registry::with_catalog();
    let sandbox = project(&registry, THREE);
    let manifest =
        |more| format!("{THREE}backends: {{web: defuddle, github: gh, youtube: yt-dlp}}\n{more}");
    sandbox.manifest(&manifest(String::new()));
    sandbox.reach(&["lock"]).ok();
    let unix = sandbox.read("reach.lock");
    assert!(unix.contains("version: 1\n") && !unix.contains("win-64"), "{unix}");

    // npm's `everywhere` does not stand for Windows, whatever the list at the top says.
    sandbox.manifest(&manifest(format!("platforms: [{HOST}, win-64]\n")));
    sandbox.write("reach.lock", unix.replace(&format!("[{HOST}]"), &format!("[{HOST}, win-64]")));
    sandbox.reach(&["apply", "--locked"]).exits(2).says("defuddle is not locked for win-64");

    registry.publish(Release::newer("defuddle"));
    sandbox.reach(&["lock"]).ok();
    let both = sandbox.read("reach.lock");
    assert!(both.contains("version: 2\n"), "{both}");
    assert_eq!(both.matches(line_of(&unix, "defuddle").trim()).count(), 2, "{both}");

    sandbox.manifest(&manifest(String::new()));
    sandbox.reach(&["lock"]).ok();
    assert_eq!(sandbox.read("reach.lock"), unix);
}

#[test]
fn an_npm_package_that_only_windows_needs_stops_no_lock_for_the_others() {
    let registry = Registry::with_catalog();
    let answer = registry.file("answers/Npm/defuddle/newest");
    let mut lock: Value = serde_json::from_slice(&std::fs::read(&answer).unwrap()).unwrap();
    lock["packages"]["node_modules/defuddle"]["optionalDependencies"] = json!({"helper": "1"});
    lock["packages"]["node_modules/helper"] = json!({"version": "1.0.0", "os": ["win32"]});
    std::fs::write(answer, lock.to_string()).unwrap();

    let manifest = "profile: server\nchannels: [web]\n";
    project(&registry, manifest).reach(&["lock"]).ok();
    let windows = project(&registry, &format!("{manifest}platforms: [win-64]\n"));
    windows.reach(&["lock"]).exits(1).says("helper 1.0.0");
}

#[test]
fn another_name_for_windows_leads_to_its_platform() {
    let sandbox = project(&Registry::start(), &format!("{GITHUB}platforms: [windows]\n"));
    sandbox.reach(&["check"]).exits(2).says("did you mean `win-64`");
}

#[test]
fn each_shell_gets_the_folder_of_launchers_in_its_own_quoting() {
    let mut sandbox = project(&Registry::start(), "profile: server\nchannels: [v2ex]\n");
    let home = sandbox.home.join("Zoë's $HOME");
    sandbox.set("REACH_HOME", home);
    sandbox.reach(&["apply"]).ok();
    for (shell, start, folder, end) in [
        ("bash", "export PATH='", r"/Zoë'\''s $HOME/", "'\"${PATH:+:$PATH}\"\n"),
        ("fish", "set -gx PATH '", r"/Zoë\'s $HOME/", "' $PATH\n"),
        ("pwsh", "$env:PATH = '", "/Zo' + [char]0x00EB + '''s $HOME/", " + $env:PATH\n"),
    ] {
        let line = sandbox.reach(&["env", "--shell", shell]).ok().stdout;
        assert!(line.starts_with(start) && line.contains(folder) && line.ends_with(end), "{line}");
    }
}
