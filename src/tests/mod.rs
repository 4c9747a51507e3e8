//! What the unit tests of several modules share.

pub mod generated;

/// Shows in the results that `tests/it` is empty here.
#[cfg(windows)]
#[test]
#[ignore = "the integration tests need Unix; on Windows run scripts/check_windows.py"]
fn the_integration_tests() {
    panic!("they can't run on Windows");
}
