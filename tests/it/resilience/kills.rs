//! SIGKILL at seeded moments of a real apply, which moves tools, a Git pack, servers and agent files.
//!
//! `REACH_TEST_KILLS=2000 cargo test kills -- --nocapture` tries more moments.

use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::Instant;

use rustix::process::Signal;

use super::harness::{Inspect, NEW, Running, clog, until};
use super::team;

const KILLS: usize = 200;
const WORKERS: usize = 4;
/// The steps after the switch are so short that chance may miss them, so each fifth kill waits for it.
const AIMED: usize = 5;

#[test]
fn after_a_kill_at_any_of_200_moments_the_tools_work_and_the_next_apply_finishes() {
    let asked = std::env::var("REACH_TEST_KILLS").map_or(KILLS, |count| count.parse().unwrap());
    let kills = asked.next_multiple_of(WORKERS);
    let on_new: usize = std::thread::scope(|scope| {
        let start = |seed| scope.spawn(move || kill_repeatedly(seed as u64, kills / WORKERS));
        Vec::from_iter((0..WORKERS).map(start)).into_iter().map(|it| it.join().unwrap()).sum()
    });
    let on_old = kills - on_new;
    println!("{on_old} kills came before the switch, and {on_new} after it");
    assert!(on_old.min(on_new) >= kills / AIMED, "{on_old} left the old tools, {on_new} the new");
}

/// Gives the number of kills that came after the switch. One that comes too late doesn't count.
fn kill_repeatedly(seed: u64, kills: usize) -> usize {
    let upgrade = team::upgrade();
    let current = upgrade.sandbox.bin().parent().unwrap().to_owned();
    let old = fs::read_link(&current).unwrap();
    let start = Instant::now();
    upgrade.sandbox.reach(upgrade.apply).ok();
    let mut whole = start.elapsed();
    let (mut state, mut landed, mut on_new) = (seed, 0, 0);
    while landed < kills {
        upgrade.restore();
        let share = fraction(&mut state);
        let command = upgrade.sandbox.command(upgrade.apply);
        let (_unread, stdout) = UnixStream::pair().unwrap();
        let is_aimed = landed % AIMED == 0;
        let mut apply;
        if is_aimed {
            // It can't print its result, so it can't end before the kill.
            clog(&stdout);
            apply = Running::start_with(command, |it| it.stdout(OwnedFd::from(stdout)));
            until("the switch", || fs::read_link(&current).unwrap() != old);
        } else {
            apply = Running::start(command);
            std::thread::sleep(whole.mul_f64(share));
        }
        apply.signal(Signal::KILL);
        let outcome = apply.finish();
        if outcome.status.is_some() {
            outcome.ok();
            whole = whole.mul_f64(0.9);
            continue;
        }
        // The span follows the machine's load, so that kills keep reaching the last steps.
        whole = whole.mul_f64(1.015);
        landed += 1;
        let when = if is_aimed { "the switch".into() } else { format!("{share:.3} of an apply") };
        let moment = format!("seed {seed}, kill {landed}, at {when}");
        let version = upgrade.assert_whole(&moment);
        team::assert_at(&upgrade.sandbox, "reach.yaml", &version, &moment);
        on_new += usize::from(version == NEW);
        upgrade.assert_apply_finishes(&moment);
        team::assert_at(&upgrade.sandbox, "reach.yaml", NEW, &moment);
    }
    on_new
}

/// The next number from 0 to 1, by Knuth's linear congruential generator.
fn fraction(state: &mut u64) -> f64 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 11) as f64 / (1u64 << 53) as f64
}
