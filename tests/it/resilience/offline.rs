//! `--offline`.

use std::fs;

use super::harness::*;

#[test]
fn offline_makes_no_connection_works_from_a_warm_cache_and_lists_what_a_cold_one_lacks() {
    let registry = registry();
    let warm = applied(&registry, &manifest(NEW));
    let requests = registry.server.requests().len();
    fs::remove_dir_all(warm.home.join(".local")).unwrap();
    warm.reach(&["apply", "--offline", "--locked"]).ok();
    assert_eq!(warm.version(), NEW);

    let cold = registry.sandbox();
    cold.manifest(&manifest(NEW));
    cold.reach(&["apply", "--offline"]).exits(1).says("reach::download::offline");
    cold.write("reach.lock", warm.read("reach.lock"));
    let outcome = cold.reach(&["apply", "--offline"]).exits(1).says("the cache lacks 5 archives");
    TOOLS.into_iter().fold(outcome, |it, tool| it.says(&release(tool, NEW).file_name()));
    assert_eq!(registry.server.requests().len(), requests);
}

#[test]
fn offline_can_lock_from_an_index_that_is_cached() {
    let registry = registry();
    let sandbox = applied(&registry, GITHUB);
    let (lock, requests) = (sandbox.read("reach.lock"), registry.server.requests().len());
    fs::remove_file(sandbox.project.join("reach.lock")).unwrap();
    sandbox.reach(&["apply", "--offline"]).ok();
    assert_eq!((sandbox.read("reach.lock"), registry.server.requests().len()), (lock, requests));
}
