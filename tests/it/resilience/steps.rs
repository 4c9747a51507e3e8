//! Stopping at every step in turn. strace kills reach, or fails the call, at each system call that
//! changes a name or syncs, so the product needs no hook for it.

use std::fs;

use super::harness::{Inspect, NEW, OLD, STORE, Upgrade, files, manifest, registry};
use crate::support::{Outcome, REACH, snapshot};

/// A `?` lets strace pass over a call that this processor lacks.
const STEPS: &str = "?rename,?renameat,?renameat2,?link,linkat,?symlink,symlinkat,?unlink,\
                     unlinkat,?mkdir,mkdirat,?rmdir,fsync,syncfs";

const KILL: &str = "signal=KILL";
const FULL: &str = "error=ENOSPC";

/// strace counts each thread's calls apart, so the main thread's get a round of their own.
const MAIN_THREAD: &[&str] = &[];
const ALL_THREADS: &[&str] = &["--follow-forks", "--detach-on=execve"];

/// Runs `command` under strace, and gives the lines of the trace too.
fn trace(upgrade: &Upgrade, options: &[&str], command: &str) -> (Outcome, Vec<String>) {
    let log = upgrade.sandbox.root.join("trace");
    let mut strace = upgrade.sandbox.program("strace");
    strace.arg("--output").arg(&log).args(options).args([REACH, command]);
    let outcome = strace.output().expect("this test needs strace").into();
    (outcome, fs::read_to_string(log).unwrap().lines().map(str::to_owned).collect())
}

/// Calls `check` after `fault` has struck each step of `command` whose call is among `calls`.
fn at_every_step(
    upgrade: &Upgrade,
    (command, fault): (&str, &str),
    (threads, calls): (&[&str], &str),
    check: impl Fn(&str),
) {
    let mut count = 0;
    for call in calls.split(',') {
        for number in 1.. {
            upgrade.restore();
            let only = format!("--trace={call}");
            let inject = format!("--inject={call}:{fault}:when={number}");
            let (outcome, lines) = trace(upgrade, &[threads, &[&only, &inject]].concat(), command);
            let struck = lines.iter().find(|it| it.ends_with("(INJECTED)") || it.ends_with("= ?"));
            if struck.is_none() && outcome.status.is_some() {
                outcome.ok();
                break;
            }
            let moment = format!("{command}, {fault} at {call} {number} ({struck:?})");
            if fault == FULL && outcome.status != Some(0) {
                let is_clear = outcome.status == Some(1) && outcome.stderr.contains("disk::full");
                assert!(is_clear, "{moment}: {outcome:?}");
            }
            check(&moment);
            count += 1;
        }
    }
    println!("{command}, {fault}: {count} steps");
    assert!(count >= 10, "only {count} steps of {command} were struck");
}

fn pending_upgrade() -> Upgrade {
    let registry = registry();
    Upgrade::between(registry.sandbox(), registry, [OLD, NEW].map(manifest), &["apply"])
}

fn stop_apply(fault: &str) {
    let upgrade = pending_upgrade();
    let of_workers = "?rename,?renameat,?renameat2,linkat,fsync";
    for round in [(MAIN_THREAD, STEPS), (ALL_THREADS, of_workers)] {
        at_every_step(&upgrade, ("apply", fault), round, |moment| {
            upgrade.assert_whole(moment);
            upgrade.assert_apply_finishes(moment);
        });
    }
}

/// The new tools applied, with the old ones to go back to.
fn upgraded() -> Upgrade {
    let upgrade = pending_upgrade();
    upgrade.sandbox.reach(&["apply"]).ok();
    upgrade.save();
    upgrade
}

#[test]
#[ignore = "needs strace"]
fn an_apply_that_is_killed_at_any_step_is_finished_by_the_next() {
    stop_apply(KILL);
}

#[test]
#[ignore = "needs strace"]
fn an_apply_that_meets_a_full_disk_at_any_step_is_finished_by_the_next() {
    stop_apply(FULL);
}

#[test]
#[ignore = "needs strace"]
fn a_rollback_that_is_stopped_at_any_step_leaves_working_tools() {
    let upgrade = upgraded();
    for fault in [KILL, FULL] {
        at_every_step(&upgrade, ("rollback", fault), (MAIN_THREAD, STEPS), |moment| {
            upgrade.assert_whole(moment);
            upgrade.assert_apply_finishes(moment);
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn an_uninstall_that_is_stopped_at_any_step_is_finished_by_the_next() {
    let upgrade = upgraded();
    let sandbox = &upgrade.sandbox;
    sandbox.reach(&["uninstall"]).ok();
    let uninstalled = snapshot(&sandbox.project);
    for fault in [KILL, FULL] {
        at_every_step(&upgrade, ("uninstall", fault), (MAIN_THREAD, STEPS), |moment| {
            if sandbox.reach(&["run", "gh"]).status != Some(2) {
                assert_eq!(upgrade.assert_whole(moment), NEW, "{moment}");
            }
            sandbox.reach(&["uninstall"]).ok();
            let now = snapshot(&sandbox.project);
            assert!(now == uninstalled, "{moment}: the project has {:#?}", now.keys());
            let left = files(&sandbox.home.join(STORE).join("environments"));
            assert!(left.is_empty(), "{moment}: the store has {left:#?}");
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn a_gc_that_is_stopped_at_any_step_harms_no_tool_and_leaves_no_half_environment_in_use() {
    let upgrade = upgraded();
    let sandbox = &upgrade.sandbox;
    sandbox.reach(&["rollback"]).ok();
    upgrade.save();
    for (fault, calls) in [(KILL, STEPS), (FULL, "?unlink,?rmdir,fsync")] {
        at_every_step(&upgrade, ("gc", fault), (MAIN_THREAD, calls), |moment| {
            assert_eq!(sandbox.version(), OLD, "{moment}");
            upgrade.assert_apply_finishes(moment);
            assert_eq!(sandbox.installed("gh", "notes.txt").metadata().unwrap().len(), 12);
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn everything_is_synced_before_the_switch() {
    let upgrade = pending_upgrade();
    let only = "--trace=?rename,?renameat,?renameat2,fsync,syncfs";
    let (outcome, lines) =
        trace(&upgrade, &[ALL_THREADS, &["--decode-fds=path", only]].concat(), "apply");
    outcome.ok();
    let first = |parts: &[&str]| {
        let at = lines.iter().position(|line| parts.iter().all(|part| line.contains(part)));
        at.unwrap_or_else(|| panic!("no {parts:?} in {lines:#?}"))
    };
    let switch = first(&["rename", "/current\""]);
    for tool in ["gh", "yt-dlp", "defuddle"] {
        let own = format!("environments/{tool}-");
        let marked = first(&["rename", &own, "/complete.json\""]);
        let covers_files = |line: &String| {
            line.contains(&own) && (line.contains("syncfs(") || line.contains("notes.txt>"))
        };
        assert!(lines[..marked].iter().any(covers_files), "{tool}: {lines:#?}");
        assert!(first(&["fsync", &own, "complete.json"]) < marked && marked < switch);
    }
    for synced in ["reach.lock", "generation.json", "generations/2/bin>", "generations/2>"] {
        assert!(first(&["fsync", synced]) < switch, "{synced}: {lines:#?}");
    }
    assert!(lines[switch + 1].contains("fsync"), "{lines:#?}");
    assert!(switch < first(&["rename", "SKILL.md"]));
}
