//! File systems that fill up or are missing, each mounted in a namespace that only its test sees.

use std::process::Command;

use super::harness::*;
use crate::support::{REACH, Run, Sandbox, snapshot};

/// A mount namespace. It lasts for as long as the process that is asleep in it.
struct Mounts<'a> {
    sandbox: &'a Sandbox,
    pid: String,
    _sleeper: Running,
}

impl<'a> Mounts<'a> {
    fn new(sandbox: &'a Sandbox, script: &str) -> Self {
        let script = format!("set -e; {script}; echo $$ >../pid; echo mounted >&2; exec sleep 900");
        let mut unshare = sandbox.program("unshare");
        unshare.args(["--mount", "--propagation=private", "sh", "-c", &script]);
        let mut sleeper = Running::start(unshare);
        sleeper.until_it_says("mounted\n");
        Self { sandbox, pid: sandbox.read("../pid").trim().to_owned(), _sleeper: sleeper }
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut nsenter = self.sandbox.program("nsenter");
        nsenter.args(["--mount", "--wd", "--target", &self.pid]).args(words);
        nsenter
    }

    fn shell(&self, script: &str) {
        self.command(&["sh", "-c", script]).outcome().ok();
    }

    #[track_caller]
    fn assert_tools(&self, version: &str) {
        for tool in TOOLS {
            self.command(&[REACH, "run", tool]).outcome().ok().says(version);
        }
    }
}

#[test]
#[ignore = "needs root, for a mount namespace"]
fn a_home_that_fills_up_gives_one_clear_error_and_working_old_tools() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let home = Mounts::new(&sandbox, "mount -t tmpfs -o size=256m tmpfs \"$HOME\"");
    sandbox.manifest(&manifest(OLD));
    home.command(&[REACH, "apply"]).outcome().ok();
    sandbox.manifest(&manifest(NEW));
    sandbox.reach(&["lock"]).ok();
    let (before, mut failures) = (snapshot(&sandbox.project), 0);

    // Each round has one more page of room, until an apply gets through.
    home.shell("! cat /dev/zero >\"$HOME/filler\"");
    loop {
        let outcome = home.command(&[REACH, "apply", "--json"]).outcome();
        if outcome.status == Some(0) {
            break;
        }
        assert_eq!(codes(&outcome), ["reach::disk::full"], "{outcome:?}");
        outcome.exits(1).says("reach gc");
        failures += 1;
        let is_switched = home.command(&[REACH, "run", "gh"]).outcome().ok().stdout.contains(NEW);
        home.assert_tools(if is_switched { NEW } else { OLD });
        assert!(is_switched || snapshot(&sandbox.project) == before);
        home.command(&[REACH, "gc"]).outcome().ok();
        home.shell("truncate --size=-4096 \"$HOME/filler\"");
    }
    println!("{failures} applies met a full disk");
    assert!(failures >= 10);
    home.assert_tools(NEW);
    home.command(&[REACH, "plan", "--check", "--verify"]).outcome().ok();
}

#[test]
#[ignore = "needs root, for a mount namespace"]
fn the_store_the_state_and_the_cache_may_lie_on_different_file_systems() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let script = "for folder in .cache .local/state; do \
                  mkdir -p \"$HOME/$folder\"; mount -t tmpfs tmpfs \"$HOME/$folder\"; done";
    let home = Mounts::new(&sandbox, script);
    for version in [OLD, NEW] {
        sandbox.manifest(&manifest(version));
        home.command(&[REACH, "apply"]).outcome().ok();
    }
    home.command(&[REACH, "plan", "--check", "--verify"]).outcome().ok();
    home.command(&[REACH, "rollback"]).outcome().ok();
    home.assert_tools(OLD);
}

#[test]
#[ignore = "needs root, for a mount namespace"]
fn a_machine_with_no_certificate_store_works_and_gives_installers_one() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let script = "for folder in /etc/ssl /etc/pki /usr/lib/ssl /usr/share/ca-certificates; do \
                  [ ! -d $folder ] || mount -t tmpfs tmpfs $folder; done";
    let bare = Mounts::new(&sandbox, script);
    sandbox.manifest(&manifest(NEW));
    bare.command(&[REACH, "apply"]).outcome().ok();

    let uv = "case $1 in -*) ;; *) grep -c BEGIN \"$SSL_CERT_FILE\" >COUNT; exit 1;; esac";
    let uv = uv.replace("COUNT", sandbox.project.join("count").to_str().unwrap());
    let release = crate::support::Release::new(crate::support::Ecosystem::Conda, "uv", "0.13.0");
    registry.publish(release.command("uv", &uv));
    bare.command(&[REACH, "lock", "--upgrade"]).outcome().exits(1);
    assert!(sandbox.read("count").trim().parse::<u32>().unwrap() > 100);
}

#[test]
#[ignore = "needs root, for a mount namespace"]
fn a_file_that_is_mounted_by_itself_is_edited_in_place() {
    let sandbox = Sandbox::new();
    let theirs = "{\"mcpServers\": {\"mine\": {}}}\n";
    sandbox.write(
        "../reach.yaml",
        "profile: server\nchannels: [rss]\nagents: [claude-code]\nmcp: true\n",
    );
    sandbox.write("../.mcp.json", theirs);
    let script =
        "for file in reach.yaml .mcp.json; do touch $file; mount --bind ../$file $file; done";
    let container = Mounts::new(&sandbox, script);
    container.command(&[REACH, "add", "v2ex"]).outcome().ok();
    container.command(&[REACH, "apply"]).outcome().ok();
    assert!(sandbox.read("../reach.yaml").contains("v2ex"));
    assert!(sandbox.read("../.mcp.json").contains("\"reach\""));
    container.command(&[REACH, "uninstall"]).outcome().ok();
    assert_eq!(sandbox.read("../.mcp.json"), theirs);
}

#[test]
#[ignore = "needs root, for a mount namespace"]
fn a_home_that_forbids_running_programs_is_named_as_the_cause() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let home = Mounts::new(&sandbox, "mount -t tmpfs -o noexec tmpfs \"$HOME\"");
    sandbox.manifest(&manifest(NEW));
    let refusal = home.command(&[REACH, "apply"]).outcome().exits(1);
    refusal.says("noexec").says("REACH_HOME").never_says("pin a release");

    home.shell("mount -o remount,exec \"$HOME\"");
    home.command(&[REACH, "apply"]).outcome().ok();
    home.shell("mount -o remount,noexec \"$HOME\"");
    for tool in TOOLS {
        home.command(&[REACH, "run", tool]).outcome().exits(1).says("noexec");
    }
}
