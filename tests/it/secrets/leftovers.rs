//! Private folders, when a run ends in any other way than by itself.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::json;

use super::{TWITTER, WithSecrets, applied, is_tidy};
use crate::agents::client::Client;
use crate::operations::wait_until;
use crate::support::{Response, Sandbox, Server};

const FEED: &str = "<rss version='2.0'><channel><title>A feed</title>\
    <item><title>A post</title></item></channel></rss>";

/// `twitter`, which has a private home, notes it in `started` and waits.
fn sandbox() -> Sandbox {
    let script = "[ -n \"$STARTED\" ] || exit 0; echo \"$HOME\" >> \"$STARTED\"; exec sleep 600";
    let mut sandbox = applied("twitter, rss", &[("twitter-cli", script)]);
    sandbox
        .set("STARTED", sandbox.root.join("started"))
        .set_secret("twitter-cookies", TWITTER)
        .ok();
    sandbox
}

fn wait_for_start(sandbox: &Sandbox) -> String {
    let file = sandbox.root.join("started");
    wait_until("the tool starts", || fs::read_to_string(&file).is_ok_and(|it| it.ends_with('\n')));
    let home = sandbox.read(&file).lines().next().unwrap().to_owned();
    fs::remove_file(file).unwrap();
    home
}

fn start(sandbox: &Sandbox, arguments: &[&str]) -> (Child, String) {
    let mut command = sandbox.command(arguments);
    let child = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    (child.unwrap(), wait_for_start(sandbox))
}

#[test]
fn what_a_killed_call_leaves_is_swept_by_gc_unset_and_any_next_call() {
    let (sandbox, server) = (sandbox(), Server::start());
    server.route("/", Response::ok(FEED));
    let sweepers: [&[&str]; 3] =
        [&["gc"], &["call", "rss", "read", &server.url], &["secret", "unset", "twitter-cookies"]];
    for sweeper in sweepers {
        let (mut child, _) = start(&sandbox, &["call", "twitter", "search", "tides"]);
        child.kill().unwrap();
        child.wait().unwrap();
        sandbox.reach(&["gc", "--dry-run"]).ok().says("scratch folder");
        assert!(!is_tidy(&sandbox));
        sandbox.reach(sweeper).ok();
        assert!(is_tidy(&sandbox), "{sweeper:?}");
    }
}

#[test]
fn a_tool_that_outlives_its_killed_launcher_keeps_its_home_until_it_ends() {
    let sandbox = sandbox();
    let (mut child, home) = start(&sandbox, &["run", "twitter", "search"]);
    let launcher = Pid::from_child(&child);
    kill_process(launcher, Signal::KILL).unwrap();
    child.wait().unwrap();
    let swept = sandbox.reach(&["gc"]);
    let is_kept = fs::exists(home).unwrap();
    kill_process_group(launcher, Signal::KILL).unwrap();
    assert!(is_kept, "{swept:?}");
    wait_until("it is swept", || sandbox.reach(&["gc"]).status == Some(0) && is_tidy(&sandbox));
}

#[test]
fn an_mcp_server_that_ends_during_a_call_leaves_nothing() {
    let sandbox = sandbox();
    let mut client = Client::start(&mut sandbox.command(&["mcp"]));
    let arguments = json!({"operation": "search", "query": "tides"});
    client.request("tools/call", json!({"name": "twitter", "arguments": arguments}));
    wait_for_start(&sandbox);
    client.close();
    assert!(is_tidy(&sandbox));
}

#[test]
fn the_first_releases_folders_are_swept_once_no_call_can_be_using_them() {
    let sandbox = Sandbox::new();
    let [old, new, run] = ["reach-call-old", "reach-call-new", "reach-run-0"].map(|name| {
        sandbox.write(sandbox.root.join("tmp").join(name).join("audio"), "…");
        sandbox.root.join("tmp").join(name)
    });
    let two_days_ago = SystemTime::now() - Duration::from_secs(48 * 60 * 60);
    File::open(&old).unwrap().set_modified(two_days_ago).unwrap();
    sandbox.reach(&["gc"]).ok();
    assert_eq!([old, new, run].map(|folder| folder.exists()), [false, true, false]);
}
