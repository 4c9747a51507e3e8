//! Going back to the previous generation.

use std::fs;

use super::drift::edit_in_place;
use super::harness::*;
use crate::support::{Run, snapshot};

const SKILL: &str = ".claude/skills/reach/SKILL.md";

#[test]
fn rollback_restores_tools_and_agent_files_offline_and_the_next_apply_goes_forward() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(OLD));
    let mut expected = snapshot(&sandbox.project);
    sandbox.apply(&manifest(NEW)).ok();
    let new = snapshot(&sandbox.project);
    for file in ["reach.yaml", "reach.lock"] {
        expected.insert(file.into(), sandbox.read(file).into());
    }
    fs::remove_dir_all(sandbox.home.join(CACHE)).unwrap();
    let requests = registry.server.requests().len();

    sandbox.reach(&["rollback"]).ok().says("gh 0.21.0 → 0.20.0").says("goes forward again");
    assert_eq!(sandbox.version(), OLD);
    sandbox.program(sandbox.bin().join("gh")).outcome().ok().says(OLD);
    assert_eq!(snapshot(&sandbox.project), expected);

    sandbox.reach(&["plan", "--check"]).exits(3);
    sandbox.reach(&["apply"]).ok();
    assert_eq!((sandbox.version(), snapshot(&sandbox.project)), (NEW.into(), new));
    assert_eq!(registry.server.requests().len(), requests);
}

#[test]
fn a_project_keeps_five_generations() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(GITHUB);
    sandbox.reach(&["rollback"]).exits(2).says("reach::state::not_applied");
    for minor in 1..=7 {
        registry.publish(release("gh", &format!("2.{minor}")));
        sandbox.apply(&github(&format!("2.{minor}"))).ok();
    }
    sandbox.reach(&["gc"]).ok();
    sandbox.manifest("rollback needs no manifest that can be read: [");
    for minor in (3..=6).rev() {
        assert_eq!(sandbox.reach(&["rollback", "--json"]).ok().json()["changed"], true);
        sandbox.reach(&["run", "gh"]).ok().says(&format!("gh 2.{minor}"));
    }
    sandbox.reach(&["rollback"]).exits(2).says("reach::state::no_previous");
}

#[test]
fn a_repair_or_an_edited_comment_is_no_generation_to_return_to() {
    let registry = registry();
    let sandbox = applied(&registry, &github(OLD));
    sandbox.apply(&github(NEW)).ok();
    sandbox.apply(&(github(NEW) + "# a remark\n")).ok();
    fs::remove_file(sandbox.installed("reach", "reach")).unwrap();
    sandbox.reach(&["apply"]).ok();
    sandbox.reach(&["rollback"]).ok();
    sandbox.program(sandbox.bin().join("gh")).outcome().ok().says(OLD);
}

#[test]
fn rollback_does_not_bring_back_damage_that_was_repaired_since() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(NEW).replace("rss", "v2ex"));
    sandbox.apply(&manifest(NEW)).ok();
    edit_in_place(&sandbox.installed("gh", "notes.txt"));
    fs::remove_file(sandbox.installed("python", "bin/python")).unwrap();
    sandbox.reach(&["apply", "--verify"]).ok();

    sandbox.reach(&["rollback"]).ok().says("+ channel v2ex");
    sandbox.reach(&["gc"]).ok();
    assert_eq!(sandbox.version(), NEW);
    assert!(files_with(&sandbox.home, "tampered!").is_empty());
}

#[test]
fn rollback_refuses_tools_that_would_not_work_and_files_that_someone_edited() {
    let registry = registry();
    let sandbox = applied(&registry, &manifest(OLD));
    let old_gh = sandbox.installed("gh", "bin/gh");
    sandbox.apply(&manifest(NEW)).ok();
    let aside = sandbox.root.join("gh");
    fs::rename(&old_gh, &aside).unwrap();
    sandbox.reach(&["rollback"]).exits(1).says("in gh, bin/gh is missing");
    fs::rename(aside, old_gh).unwrap();

    sandbox.write(SKILL, "mine");
    sandbox.reach(&["rollback"]).exits(2).says("--force");
    sandbox.reach(&["rollback", "--force", "--profile", "local"]).exits(2);
    assert_eq!((sandbox.version(), sandbox.read(SKILL)), (NEW.into(), "mine".into()));
    sandbox.reach(&["rollback", "--force"]).ok();
    assert_eq!(sandbox.version(), OLD);
}

#[test]
fn a_run_after_a_rollback_says_so_and_blames_no_edit() {
    let registry = registry();
    let sandbox = applied(&registry, &github(OLD));
    sandbox.apply(&github(NEW)).ok();
    sandbox.reach(&["rollback"]).ok();
    sandbox.reach(&["run", "gh"]).ok().says("this is a rollback").never_says("has changed");
    sandbox.reach(&["apply"]).ok();
    assert_eq!(sandbox.reach(&["run", "gh"]).ok().stderr, "");
    sandbox.manifest(GITHUB);
    sandbox.reach(&["run", "gh"]).ok().says("has changed").never_says("rollback");
}

#[test]
fn rollback_refuses_a_tool_that_is_outside_its_range_today() {
    let registry = registry();
    let sandbox = applied(&registry, &github(OLD));
    let record = sandbox.bin().join("../generation.json").canonicalize().unwrap();
    sandbox.apply(&github(NEW)).ok();
    sandbox.write(&record, sandbox.read(&record).replace(&format!("\"{OLD}\""), "\"3.0.0\""));
    sandbox.reach(&["rollback"]).exits(2).says("reach::version::out_of_range").says("gh 3.0.0");
    sandbox.reach(&["run", "gh"]).ok().says(NEW);
}
