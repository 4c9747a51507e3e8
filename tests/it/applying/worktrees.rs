//! Git worktrees and merges, made by the real Git.

use std::fs;
use std::path::{Path, PathBuf};

use crate::agents::client::Client;
use crate::support::{Outcome, Registry, Release, Response, Run, Sandbox, Server};

const RSS: &str = "profile: server\nchannels: [rss]\n";
const CUSTOM: &str = "profile: server
channels: [wiki]
custom:
  wiki:
    summary: The team's wiki
    backends:
      api:
        summary: Its API
        operations:
          read: {summary: Reads the front page, http: {url: 'https://wiki.example/'}}
";

#[track_caller]
fn git(sandbox: &Sandbox, folder: &Path, line: &str) -> Outcome {
    let mut git = sandbox.program("git");
    git.args(["-c", "user.name=A", "-c", "user.email=a@example.com"]).args(line.split(' '));
    git.current_dir(folder).outcome()
}

fn commit(sandbox: &Sandbox) {
    for line in ["init -b main", "add -A", "commit -m work"] {
        git(sandbox, &sandbox.project, line).ok();
    }
}

/// A new worktree at the project's last commit.
fn worktree(sandbox: &Sandbox, name: &str) -> PathBuf {
    git(sandbox, &sandbox.project, &format!("worktree add --detach ../{name}")).ok();
    sandbox.root.join(name)
}

fn reach_in(sandbox: &Sandbox, folder: &Path, arguments: &[&str]) -> Outcome {
    sandbox.command(arguments).current_dir(folder).outcome()
}

/// A repository in which `manifest` was applied and committed.
fn repository(manifest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.manifest(manifest);
    sandbox.reach(&["apply", "--trust"]).ok();
    commit(&sandbox);
    sandbox
}

#[test]
fn a_new_worktree_runs_reads_and_serves_at_once_with_the_same_profile() {
    let (registry, site) = (Registry::with_catalog(), Server::start());
    site.route("/page", Response::ok("Plain words.").header("content-type", "text/plain"));
    let sandbox = registry.sandbox();
    let manifest = "profiles: {local: {}, server: {}}\nchannels: [github, web]\n";
    sandbox.write("team/reach.yaml", format!("{manifest}backends: {{web: builtin}}\n"));
    sandbox.reach(&["-f", "team/reach.yaml", "apply", "--profile", "server"]).ok();
    commit(&sandbox);
    let folder = worktree(&sandbox, "topic").join("team");
    let before = sandbox.snapshot();

    let page = format!("{}/page", site.url);
    let reach = |arguments: &[&str]| reach_in(&sandbox, &folder, arguments);
    assert_eq!(reach(&["run", "gh"]).ok().says("gh 1.0.0").stderr, "");
    reach(&["read", &page]).ok().says("Plain words.");
    reach(&["call", "web", "read", &page]).ok().says("Plain words.");
    reach(&["search", "words", "--in", "github"]).never_says("not_applied");
    assert_eq!(reach(&["env", "--json"]).ok().json()["profile"], "server");
    reach(&["--profile", "local", "run", "gh"]).exits(2).says("apply --profile local");
    let mut client = Client::start(sandbox.command(&["mcp"]).current_dir(&folder));
    assert!(client.tool_names().contains(&"readLink".to_owned()));
    client.close();
    assert!(sandbox.snapshot() == before);

    // What changes things never works on the main checkout's behalf.
    reach(&["rollback"]).exits(2).says("reach::state::not_applied");
    reach(&["uninstall"]).ok().says("Nothing is applied");
    reach(&["plan", "--check", "--profile", "server"]).exits(3);
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_worktree_keeps_its_own_versions_when_the_main_checkout_moves_on() {
    let registry = Registry::with_catalog();
    let sandbox = registry.sandbox();
    sandbox.manifest("profile: server\nchannels: [github]\n");
    sandbox.reach(&["apply"]).ok();
    commit(&sandbox);
    let old = worktree(&sandbox, "old");
    registry.publish(Release::of("gh", "2.5.0"));
    sandbox.reach(&["lock", "--upgrade"]).ok();
    commit(&sandbox);
    let new = worktree(&sandbox, "new");
    let refusal = reach_in(&sandbox, &new, &["run", "gh"]).exits(2);
    refusal.says("reach::state::not_applied").says("differs").says("run `reach apply`");

    sandbox.reach(&["apply"]).ok();
    sandbox.reach(&["gc"]).ok();
    for (folder, version) in [(old, "gh 1.0.0"), (new, "gh 2.5.0")] {
        reach_in(&sandbox, &folder, &["run", "gh"]).ok().says(version);
        let bin = reach_in(&sandbox, &folder, &["env", "--path"]).ok().stdout;
        sandbox.program(Path::new(bin.trim()).join("gh")).outcome().ok().says(version);
    }
}

#[test]
fn a_worktree_may_have_relative_links_and_other_line_ends() {
    let sandbox = repository(RSS);
    git(&sandbox, &sandbox.project, "-c core.autocrlf=true worktree add --detach ../topic").ok();
    assert!(sandbox.read("../topic/reach.lock").contains("\r\n"));
    sandbox.write("../topic/.git", "gitdir: ../project/.git/worktrees/topic\r\n");
    sandbox.write(".git/worktrees/topic/gitdir", "../../../../topic/.git\n");
    let outcome = reach_in(&sandbox, &sandbox.root.join("topic"), &["call", "rss"]).ok();
    outcome.never_says("has changed");
}

#[test]
fn the_worktrees_of_a_bare_repository_share_with_each_other() {
    for bare in ["team.git", "team/.git"] {
        let sandbox = repository(CUSTOM);
        git(&sandbox, &sandbox.root, &format!("clone --bare project {bare}")).ok();
        let [first, second] = ["first", "second"].map(|name| {
            let folder = sandbox.root.join(name);
            let line = format!("worktree add --detach {}", folder.display());
            git(&sandbox, &sandbox.root.join(bare), &line).ok();
            folder
        });
        reach_in(&sandbox, &second, &["call", "wiki"]).exits(2).says("not_applied");
        reach_in(&sandbox, &first, &["apply"]).exits(2).says("reach::trust::required");
        reach_in(&sandbox, &first, &["apply", "--trust"]).ok();
        reach_in(&sandbox, &second, &["call", "wiki"]).ok();
        reach_in(&sandbox, &second, &["apply"]).ok();
    }
}

#[test]
fn a_worktree_is_asked_only_about_definitions_that_the_main_checkout_never_trusted() {
    let sandbox = repository(CUSTOM);
    let topic = worktree(&sandbox, "topic");
    sandbox.write("../topic/reach.yaml", CUSTOM.replace("[wiki]", "[wiki, rss]"));
    reach_in(&sandbox, &topic, &["call", "wiki"]).exits(2).says("`reach apply`");
    reach_in(&sandbox, &topic, &["apply"]).ok();
    reach_in(&sandbox, &topic, &["call", "rss"]).ok();
    sandbox.reach(&["call", "rss"]).exits(2);

    let changed = CUSTOM.replace("wiki.example", "other.example");
    sandbox.write("../topic/reach.yaml", &changed);
    reach_in(&sandbox, &topic, &["apply"]).exits(2).says("reach::trust::required");
    reach_in(&sandbox, &topic, &["apply", "--trust"]).ok();
    sandbox.manifest(&changed);
    sandbox.reach(&["apply"]).exits(2).says("reach::trust::required");
}

#[test]
fn a_folder_that_only_says_it_is_a_worktree_gets_nothing() {
    let sandbox = repository(CUSTOM);
    let (topic, copy) = (worktree(&sandbox, "topic"), sandbox.root.join("copy"));
    for file in ["reach.yaml", "reach.lock"] {
        sandbox.write(copy.join(file), sandbox.read(file));
    }
    let is_refused = || {
        reach_in(&sandbox, &copy, &["call", "wiki"]).exits(2).says("not_applied");
        reach_in(&sandbox, &copy, &["apply"]).exits(2).says("reach::trust::required");
        fs::remove_file(copy.join(".git")).unwrap();
    };
    for entry in ["../project/.git", "../project/.git/worktrees/topic"] {
        sandbox.write("../copy/.git", format!("gitdir: {entry}\n"));
        is_refused();
    }
    std::os::unix::fs::symlink(topic.join(".git"), copy.join(".git")).unwrap();
    is_refused();

    // An entry of its own links back, and names the trusted repository as the common one.
    sandbox.write("../copy/.git", "gitdir: own/worktrees/a\n");
    sandbox.write("../copy/own/worktrees/a/gitdir", "../../../.git\n");
    sandbox.write("../copy/own/worktrees/a/commondir", "../../../../project/.git\n");
    sandbox.write("../copy/own/worktrees/b/gitdir", "../../../../project/.git\n");
    is_refused();
}

#[test]
fn a_skill_that_conflicts_in_a_merge_is_written_again() {
    const SKILL: &str = ".claude/skills/reach/SKILL.md";
    let manifest =
        |channels| format!("profile: server\nchannels: [{channels}]\nagents: [claude-code]\n");
    let sandbox = repository(&manifest("rss"));
    for (branch, channels) in [("one", "rss, v2ex"), ("two", "rss, arxiv")] {
        git(&sandbox, &sandbox.project, &format!("switch -c {branch} main")).ok();
        sandbox.manifest(&manifest(channels));
        sandbox.reach(&["apply"]).ok();
        commit(&sandbox);
    }
    git(&sandbox, &sandbox.project, "merge one").exits(1);
    git(&sandbox, &sandbox.project, "checkout --ours reach.lock").ok();
    sandbox.manifest(&manifest("rss, v2ex, arxiv"));
    assert!(sandbox.read(SKILL).contains("\n=======\n"));
    // A copy under another name is someone's own.
    let copy = ".claude/skills/reach/references/mine.md";
    sandbox.write(copy, sandbox.read(SKILL));

    sandbox.reach(&["apply"]).ok();
    let skill = sandbox.read(SKILL);
    assert!(skill.contains("v2ex") && skill.contains("arxiv") && !skill.contains("======="));
    assert!(sandbox.read(copy).contains("======="));

    let theirs = "<<<<<<< HEAD\nmine\n=======\nyours\n>>>>>>> one\n";
    sandbox.write(SKILL, theirs);
    sandbox.reach(&["apply"]).exits(2).says("--force");
    sandbox.write(".mcp.json", theirs);
    sandbox.manifest(&(manifest("rss") + "mcp: true\n"));
    sandbox.reach(&["apply"]).exits(2).says(".mcp.json: it has a merge's conflict markers");
}
