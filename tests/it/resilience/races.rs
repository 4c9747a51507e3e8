//! Several reach processes at once, on one store.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use rustix::process::Signal;

use super::harness::*;
use super::team;
use crate::support::{Ecosystem, Release, Run};

#[test]
fn many_applies_in_one_project_and_in_several_download_and_install_each_thing_once() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let projects = ["a", "a", "a", "b", "b", "c", "d"].map(|name| format!("{name}/reach.yaml"));
    projects.iter().for_each(|file| sandbox.write(file, manifest(NEW)));
    let running =
        projects.each_ref().map(|it| Running::start(sandbox.command(&["-f", it, "apply"])));
    let said = running.map(|apply| apply.finish().ok().stderr).concat();

    for tool in TOOLS {
        assert_eq!(said.matches(&format!("Installed {tool} ")).count(), 1, "{said}");
        assert_eq!(downloads(&registry, &release(tool, NEW).file_name()), 1, "{tool}");
    }
    for file in &projects {
        sandbox.reach(&["-f", file, "plan", "--check"]).ok();
    }
}

#[test]
fn projects_that_share_a_pack_and_servers_apply_side_by_side_with_gc() {
    let (sandbox, _registry, [old, new]) = team::start();
    let projects = [("a", OLD, &old), ("b", NEW, &new), ("c", NEW, &new), ("d", OLD, &old)];
    let file = |name: &str| format!("{name}/reach.yaml");
    projects.iter().for_each(|(name, _, manifest)| sandbox.write(file(name), manifest));
    let start = |(name, ..): &(&str, _, _)| {
        [sandbox.command(&["-f", &file(name), "apply", "--trust"]), sandbox.command(&["gc"])]
    };
    let twice = projects.iter().chain(&projects);
    for running in Vec::from_iter(twice.flat_map(start).map(Running::start)) {
        running.finish().ok();
    }
    for (name, version, _) in projects {
        team::assert_at(&sandbox, &file(name), version, name);
        // This needs the wiring, the pack's copy and both grants of trust to have survived.
        sandbox
            .reach(&["-f", &file(name), "apply", "--verify", "--offline"])
            .ok()
            .says("Nothing to do");
    }
}

#[test]
fn a_server_and_a_packs_channel_keep_working_while_applies_and_gc_run() {
    let (sandbox, _registry, manifests) = team::start();
    let apply = |manifest: &str| {
        sandbox.manifest(manifest);
        sandbox.reach(&["apply", "--trust"]).ok();
    };
    apply(&manifests[0]);
    thread::scope(|scope| {
        let changing = scope.spawn(|| {
            for manifest in manifests.iter().cycle().take(4) {
                apply(manifest);
                sandbox.reach(&["gc"]).ok();
            }
        });
        while !changing.is_finished() {
            for said in team::versions(&sandbox, "reach.yaml") {
                assert!([OLD, NEW].contains(&&*said), "{said}");
            }
        }
    });
    team::assert_at(&sandbox, "reach.yaml", NEW, "at the end");
}

#[test]
fn a_package_that_two_tools_need_is_downloaded_once() {
    let registry = registry();
    let shared = Release::new(Ecosystem::Pypi, "shared", "1.0");
    registry.publish(shared.clone());
    for tool in ["yt-dlp", "twitter-cli"] {
        registry.publish(Release::of(tool, "0.22.0").needs("shared"));
    }
    let outcome = registry.sandbox().apply("profile: server\nchannels: [youtube, twitter]\n");
    outcome.ok().never_says("Waiting");
    assert_eq!(downloads(&registry, &shared.file_name()), 1);
}

#[test]
fn applies_gc_run_and_secret_set_all_succeed_side_by_side() {
    let registry = registry();
    let sandbox = &applied(&registry, &manifest(OLD));
    let done = &AtomicBool::new(false);
    thread::scope(|scope| {
        let repeat = |work: fn(&crate::support::Sandbox)| {
            scope.spawn(move || {
                while !done.load(Ordering::SeqCst) {
                    work(sandbox);
                    thread::sleep(std::time::Duration::from_millis(20));
                }
            })
        };
        repeat(|sandbox| drop(sandbox.reach(&["gc"]).ok()));
        repeat(|sandbox| drop(sandbox.reach(&["run", "yt-dlp"]).ok().says("yt-dlp ")));
        let secrets = ["github-token", "exa-key", "jina-key"].map(|name| {
            scope.spawn(move || {
                drop(sandbox.command(&["secret", "set", name]).outcome_with("key").ok())
            })
        });
        let here = scope.spawn(|| {
            for _ in 0..3 {
                sandbox.apply(&manifest(NEW)).ok();
                sandbox.reach(&["rollback"]).ok();
            }
        });
        let elsewhere = scope.spawn(|| {
            sandbox.write("other/reach.yaml", manifest(NEW));
            for _ in 0..3 {
                for command in ["apply", "run defuddle", "uninstall"] {
                    let line = format!("-f other/reach.yaml {command}");
                    sandbox.reach(&Vec::from_iter(line.split(' '))).ok();
                }
            }
        });
        let ends = Vec::from_iter(secrets.into_iter().chain([here, elsewhere]).map(|it| it.join()));
        done.store(true, Ordering::SeqCst);
        assert!(ends.iter().all(Result::is_ok));
    });
    assert_eq!(sandbox.version(), OLD);
    let stored = sandbox.read(sandbox.home.join(".config/reach/secrets.json"));
    assert_eq!(stored.matches(":\"key\"").count(), 3);
}

#[test]
fn one_that_waits_says_what_for() {
    let registry = registry();
    let library = Release::new(Ecosystem::Conda, "library", "1.0");
    registry.publish(library);
    for version in [OLD, NEW] {
        registry.publish(release("gh", version).needs("library"));
    }
    let mut sandbox = registry.sandbox();
    sandbox.set("REACH_HTTP_TIMEOUT", "600");
    sandbox.manifest(&github(NEW));
    sandbox.write("same.yaml", github(NEW));
    sandbox.write("older.yaml", github(OLD));
    let gate = Gate::at(&registry.server, "/library-");
    let first = Running::start(sandbox.command(&["apply"]));
    gate.until_reached();

    let waiting = [
        (&["apply"][..], "another reach that is working on reach.yaml"),
        (&["-f", "same.yaml", "apply"], "another reach that is building gh"),
        (&["-f", "older.yaml", "apply"], "another reach that is downloading library 1.0"),
        (&["gc"], "another reach that is using the store"),
    ];
    let waiting = waiting.map(|(arguments, holder)| {
        let mut running = Running::start(sandbox.command(arguments));
        running.until_it_says(&format!("Waiting for {holder}"));
        running
    });
    drop(gate);
    for running in waiting.into_iter().chain([first]) {
        running.finish().ok();
    }
    assert_eq!(downloads(&registry, "library-1.0-0.tar.bz2"), 1);
}

#[test]
fn one_that_waited_applies_the_manifest_as_it_is_by_then() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    sandbox.set("REACH_HTTP_TIMEOUT", "600");
    sandbox.manifest(&github(NEW));
    sandbox.reach(&["lock"]).ok();
    let gate = Gate::at(&registry.server, "/gh-");
    let first = Running::start(sandbox.command(&["apply"]));
    gate.until_reached();
    let mut second = Running::start(sandbox.command(&["apply"]));
    second.until_it_says("Waiting for another reach that is working on reach.yaml");

    sandbox.manifest(&github(OLD));
    drop(gate);
    first.finish().ok();
    second.finish().ok();
    sandbox.reach(&["run", "gh"]).ok().says(&format!("gh {OLD}"));
}

#[test]
fn a_dead_holder_blocks_nobody() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let hang = Hang::new(&sandbox);
    // The hang is in a source build, which inherits the environment's lock.
    publish_source_build(&registry, &hang.script());
    sandbox.manifest(BILIBILI);

    let mut holder = Running::start(sandbox.command(&["apply"]));
    hang.until_started();
    let mut next = Running::start(sandbox.command(&["apply"]));
    next.until_it_says("Waiting for");
    holder.signal(Signal::KILL);
    next.finish().ok().says("Installed bilibili-cli");
}
