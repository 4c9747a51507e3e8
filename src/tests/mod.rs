//! What the unit tests of several modules share.

pub mod generated;

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` at every run, and no file written into the checkout.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Shows in the results that `tests/it` is empty here.
#[cfg(windows)]
#[test]
#[ignore = "the integration tests need Unix; on Windows run scripts/check_windows.py"]
fn the_integration_tests() {
    panic!("they can't run on Windows");
}
