//! SIGKILL at seeded moments of a real apply.

use std::time::Instant;

use rustix::process::Signal;

use super::harness::{NEW, Running, Upgrade};

const KILLS: usize = 200;
const WORKERS: usize = 4;

#[test]
fn after_a_kill_at_any_of_200_moments_the_tools_work_and_the_next_apply_finishes() {
    let on_new: usize = std::thread::scope(|scope| {
        let start = |seed| scope.spawn(move || kill_repeatedly(seed as u64, KILLS / WORKERS));
        Vec::from_iter((0..WORKERS).map(start)).into_iter().map(|it| it.join().unwrap()).sum()
    });
    println!("{KILLS} kills: {} left the old tools and {on_new} the new", KILLS - on_new);
}

/// Gives the number of kills that came after the switch. One that comes too late doesn't count.
fn kill_repeatedly(seed: u64, kills: usize) -> usize {
    let upgrade = Upgrade::new();
    let start = Instant::now();
    upgrade.sandbox.reach(&["apply"]).ok();
    let mut whole = start.elapsed();
    let (mut state, mut landed, mut on_new) = (seed, 0, 0);
    while landed < kills {
        upgrade.restore();
        let share = fraction(&mut state);
        let mut apply = Running::start(upgrade.sandbox.command(&["apply"]));
        std::thread::sleep(whole.mul_f64(share));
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
        let moment = format!("seed {seed}, kill {landed}, at {share:.3} of an apply");
        on_new += usize::from(upgrade.assert_whole(&moment) == NEW);
        upgrade.assert_apply_finishes(&moment);
    }
    on_new
}

/// The next number from 0 to 1, by Knuth's linear congruential generator.
fn fraction(state: &mut u64) -> f64 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 11) as f64 / (1u64 << 53) as f64
}
