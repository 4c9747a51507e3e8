//! Machines that allow little: few open files, no temporary folder, another user's files.

use std::fmt::Write;
use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;

use super::harness::*;
use crate::support::{Ecosystem, REACH, Registry, Release, Run, Sandbox};

const NOBODY: u32 = 65534;
const WIRED: &str = "profile: server\nchannels: [github]\nagents: [claude-code]\nmcp: true\n";

#[test]
fn open_files_stay_bounded_however_many_tools_there_are() {
    const TOOLS: usize = 150;
    let registry = Registry::start();
    let mut tools = String::new();
    // Each package is slow to publish, and each of its commands is installed for every tool.
    for first in (0..TOOLS).step_by(5) {
        let mut package = Release::new(Ecosystem::Conda, &format!("kit{first}"), "1.0");
        for number in first..first + 5 {
            package = package.command(&format!("t{number}"), "true");
            let rest = format!("summary: One, from: conda, package: kit{first}, probe: []");
            writeln!(tools, "      t{number}: {{{rest}, commands: [t{number}]}}").unwrap();
        }
        registry.publish(package);
    }
    let sandbox = registry.sandbox();
    let names = Vec::from_iter((0..TOOLS).map(|number| format!("t{number}"))).join(", ");
    sandbox.manifest(&format!(
        "profile: server\nchannels: [kit]\ncustom:\n  kit:\n    summary: Many\n    tools:\n{tools}    \
         backends:\n      cli:\n        summary: All\n        tools: [{names}]\n        \
         operations: {{read: {{summary: Reads, run: [t0]}}}}\n"
    ));
    let script = "ulimit -n 128; exec \"$0\" apply --trust";
    sandbox.program("sh").args(["-c", script, REACH]).outcome().ok();
    sandbox.reach(&["run", "t149"]).ok();
}

#[test]
fn a_temporary_folder_that_cannot_be_used_is_named_as_the_cause() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    sandbox.manifest(GITHUB);
    let folder = sandbox.root.join("temporary");
    sandbox.set("TMPDIR", &folder);
    let is_named = |outcome: crate::support::Outcome| {
        outcome.exits(1).says("`TMPDIR`").never_says("pin a release").never_says("REACH_HOME");
    };
    is_named(sandbox.reach(&["apply"]));
    fs::create_dir(&folder).unwrap();
    let mut permissions = folder.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&folder, permissions).unwrap();
    is_named(sandbox.unprivileged(&["apply"]).outcome());
}

#[test]
#[ignore = "needs root"]
fn a_file_that_root_edits_keeps_its_owner() {
    let registry = registry();
    let sandbox = applied(&registry, GITHUB);
    sandbox.manifest(WIRED);
    sandbox.write(".mcp.json", "{}\n");
    let files = ["reach.yaml", "reach.lock", ".mcp.json"].map(|name| sandbox.project.join(name));
    files.iter().for_each(|file| chown(file, Some(NOBODY), Some(7)).unwrap());
    let before = files.each_ref().map(|file| sandbox.read(file));
    sandbox.reach(&["add", "rss"]).ok();
    sandbox.reach(&["apply"]).ok();
    for (file, before) in files.iter().zip(before) {
        let metadata = file.metadata().unwrap();
        assert_ne!(sandbox.read(file), before);
        assert_eq!((metadata.uid(), metadata.gid()), (NOBODY, 7), "{}", file.display());
    }
}

#[test]
#[ignore = "needs root"]
fn what_root_built_works_for_another_user() {
    let registry = registry();
    let sandbox: Sandbox = registry.sandbox();
    // Trust is recorded before any other folder of the state is made.
    let read = "{summary: Reads, http: {url: 'https://wiki.example/'}}";
    let backends = format!("{{api: {{summary: Its API, operations: {{read: {read}}}}}}}");
    let custom = format!("custom: {{wiki: {{summary: A wiki, backends: {backends}}}}}\n");
    sandbox.manifest(&(WIRED.replace("[github]", "[github, wiki]") + &custom));
    sandbox.reach(&["apply", "--trust"]).ok();
    let copy = sandbox.root.join("reach");
    sandbox.program("cp").arg(REACH).arg(&copy).outcome().ok();
    sandbox.program("chmod").arg("755").arg(&sandbox.root).outcome().ok();
    sandbox.program("chmod").arg("1777").arg(sandbox.root.join("tmp")).outcome().ok();
    let reach = |arguments: &[&str]| {
        sandbox.program(&copy).args(arguments).uid(NOBODY).gid(NOBODY).outcome()
    };
    for arguments in [&["run", "gh"][..], &["plan", "--check", "--verify"], &["apply"], &["env"]] {
        reach(arguments).ok();
    }
    assert_eq!(reach(&["doctor", "--json"]).json(), sandbox.reach(&["doctor", "--json"]).json());
}
