//! Ctrl-C and its kin, at each stage of an apply.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use rustix::process::Signal;

use super::harness::*;
use crate::support::{Ecosystem, Release, Run};

#[test]
fn no_signal_leaves_an_installer_running() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let registry = registry();
        let sandbox = applied(&registry, &github(OLD));
        let hang = Hang::new(&sandbox);
        let uv = format!("case $1 in pip) {};; esac", hang.script());
        registry.publish(Release::new(Ecosystem::Conda, "uv", "0.13.0").command("uv", &uv));
        sandbox.manifest(&manifest(NEW));
        let before = crate::support::snapshot(&sandbox.project);

        let mut apply = Running::start(sandbox.command(&["apply"]));
        hang.until_started();
        apply.signal(signal);
        let outcome = apply.finish();
        hang.until_all_have_gone();
        if signal != Signal::KILL {
            outcome.exits(1).says("reach::process::interrupted");
            assert!(files_with(&sandbox.home.join(STORE).join("scratch"), "yt-dlp").is_empty());
        }
        assert_eq!(crate::support::snapshot(&sandbox.project), before);
        sandbox.reach(&["run", "gh"]).ok().says(OLD);
    }
}

#[test]
fn ctrl_c_ends_an_apply_that_is_waiting_for_another() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    sandbox.set("REACH_HTTP_TIMEOUT", "600");
    sandbox.manifest(GITHUB);
    sandbox.write("other/reach.yaml", GITHUB);
    let gate = Gate::at(&registry.server, "/gh-");
    let first = Running::start(sandbox.command(&["apply"]));
    gate.until_reached();
    // One waits for the project, and the other for the tool.
    for manifest in ["reach.yaml", "other/reach.yaml"] {
        let mut second = Running::start(sandbox.command(&["-f", manifest, "apply"]));
        second.until_it_says("Waiting for");
        second.signal(Signal::INT);
        assert_ne!(second.finish().status, Some(0));
    }
    drop(gate);
    first.finish().ok();
}

#[test]
fn ctrl_c_is_heard_after_the_build() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(GITHUB);
    let (_unread, stdout) = UnixStream::pair().unwrap();
    clog(&stdout);
    let mut apply =
        Running::start_with(sandbox.command(&["apply"]), |it| it.stdout(OwnedFd::from(stdout)));
    until("the switch", || sandbox.reach(&["run", "gh"]).status == Some(0));
    apply.signal(Signal::INT);
    assert_eq!(apply.finish().status, None);
}

#[test]
fn a_second_ctrl_c_ends_an_apply_that_cannot_act_on_the_first() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(GITHUB);
    let (_unread, stderr) = UnixStream::pair().unwrap();
    let inherited = OwnedFd::from(stderr.try_clone().unwrap());
    let gate = Gate::at(&registry.server, "/gh-");
    let mut apply = Running::start_with(sandbox.command(&["apply"]), |it| it.stderr(inherited));
    gate.until_reached();
    // Whatever it says next, be it of the tool or of the interruption, blocks.
    clog(&stderr);
    drop(gate);
    until("it gives in", || {
        apply.signal(Signal::INT);
        apply.ended().is_some()
    });
    assert_eq!(apply.finish().status, None);
}

#[test]
fn an_apply_under_nohup_outlives_its_terminal() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(GITHUB);
    let gate = Gate::at(&registry.server, "/gh-");
    let mut nohup = sandbox.program("nohup");
    nohup.args([crate::support::REACH, "apply"]);
    let mut apply = Running::start(nohup);
    gate.until_reached();
    apply.signal(Signal::HUP);
    drop(gate);
    apply.finish().ok();
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_and_not_a_crash() {
    let registry = registry();
    let sandbox = applied(&registry, &github(OLD));
    registry.publish(release("gh", NEW).file("large", &"0".repeat(1 << 20)));
    sandbox.manifest(&github(NEW));
    let line = ["-c", "ulimit -f 200; exec \"$0\" apply", crate::support::REACH];
    sandbox.program("/bin/sh").args(line).outcome().exits(1).says("reach::disk::full");
    sandbox.reach(&["run", "gh"]).ok().says(OLD);
    sandbox.reach(&["apply"]).ok();
}
