//! Packs from a folder, which can change while the manifest and the lock do not.

use std::os::unix::fs::symlink;

use super::team::{Team, manifest};
use crate::support::{Ecosystem, GitRepository, Registry, Release, Run};

#[test]
fn an_edited_pack_is_refused_until_it_is_locked_and_trusted_again() {
    let team = Team::with_folder_pack();
    team.reach("apply --trust").ok();
    team.reach("-v apply").ok().says("has_same_inputs=true");
    team.sandbox.write("pack/wiki.yaml", team.channel("wiki", "v2"));

    let before = team.sandbox.snapshot();
    for line in ["plan", "apply --trust", "apply --locked --trust"] {
        team.refuses(line, "pack::changed");
    }
    team.reach("lock --check").exits(3).says("the content of the pack ours has changed");
    team.refuses("lock", "trust::required");
    assert!(team.sandbox.snapshot() == before);
    team.reach("call wiki home").ok().says("page /v1").says("has changed since");

    team.reach("lock --trust").ok().says(&format!("+ url: {}/v2", team.site.url));
    team.reach("apply --locked").ok();
    team.reach("call wiki home").ok().says("page /v2");
    team.reach("rollback").ok();
    team.reach("call wiki home").ok().says("page /v1");
}

#[test]
fn line_ends_a_byte_order_mark_and_other_files_are_no_change() {
    let team = Team::with_folder_pack();
    team.reach("apply --trust").ok();
    let windows = format!("\u{feff}{}", team.channel("wiki", "v1").replace('\n', "\r\n"));
    team.sandbox.write("pack/wiki.yaml", windows);
    team.sandbox.write("pack/README.md", "About");
    team.sandbox.write("pack/.github/workflow.yml", "on: push");
    team.reach("apply --locked --verify").ok().says("Nothing to do");

    team.sandbox.write("pack/more/notes.yml", "# Nothing yet\n");
    team.refuses("apply", "pack::changed");
    team.reach("lock").ok().says("+ more/notes.yml").never_says("new or changed");
}

#[test]
fn a_link_in_a_pack_and_a_missing_folder_are_refused() {
    let team = Team::with_folder_pack();
    team.sandbox.write("outside/notes.yaml", team.channel("notes", "v1"));
    symlink("../outside", team.sandbox.project.join("pack/more")).unwrap();
    assert_eq!(team.refuses("check", "pack::link")["labels"][0]["line"], 3);
    team.sandbox.manifest(&manifest("{path: nowhere}", "wiki"));
    team.refuses("check", "pack::not_found");
}

#[test]
fn a_packs_tool_and_secret_work_like_a_custom_channels() {
    let mut team = Team::new();
    let registry = Registry::start();
    registry.serve(&mut team.sandbox);
    registry.publish(
        Release::new(Ecosystem::Conda, "notes", "1.0")
            .command("notes", "echo got $KEY | tr a-z A-Z"),
    );
    let tools = "secrets:
  notes-key: {summary: A key}
tools:
  notes:
    {summary: Notes, from: conda, package: notes, commands: [notes], probe: [--version],
     launch: {env: {KEY: '{notes-key:secret}'}}}
";
    let channel = "channels:
  notes:
    summary: Notes
    backends:
      cli:
        summary: The tool
        tools: [notes]
        secrets: {notes-key: required}
        operations:
          list: {summary: All notes., run: [notes]}
";
    team.sandbox.write("pack/tools.yaml", tools);
    team.sandbox.write("pack/notes.yaml", channel);
    team.sandbox.manifest(&(manifest("{path: pack}", "notes") + "versions: {notes: '1.0'}\n"));
    team.reach("apply").exits(2).says("installs notes from conda").says("your secret notes-key");
    assert!(registry.server.requests().is_empty());
    team.sandbox.command(&["secret", "set", "notes-key"]).outcome_with("sesame").ok();
    team.reach("apply --trust").ok();
    team.reach("call notes list").ok().says("GOT SESAME");

    team.sandbox.write("pack/tools.yaml", tools.replace("notes-key:secret", "github-token:secret"));
    let mistake = team.refuses("check", "custom::foreign_secret");
    assert_eq!(
        (&mistake["file"], &mistake["labels"][0]["line"]),
        (&"pack/tools.yaml".into(), &6.into())
    );
}

#[test]
fn a_git_worktree_shares_the_applied_pack_only_while_its_own_copy_is_the_same() {
    let team = Team::with_folder_pack();
    team.reach("apply --trust").ok();
    let repository = GitRepository::create(&team.sandbox.project);
    repository.git(&["add", "--all"]);
    repository.commit("README.md", "About");
    repository.git(&["worktree", "add", "--detach", "../topic"]);
    let topic = team.sandbox.root.join("topic");
    let call = || team.sandbox.command(&["call", "wiki", "home"]).current_dir(&topic).outcome();
    call().ok().says("page /v1");
    team.sandbox.write("../topic/pack/wiki.yaml", team.channel("wiki", "v2"));
    call().exits(2).says("or a pack differs").says("`reach apply`");
}
