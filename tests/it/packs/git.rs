//! Packs from a local Git repository.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::team::{Team, git_manifest, manifest};
use crate::support::{GitRepository, snapshot};

const CACHE: &str = ".local/share/reach/store/packs";

#[test]
fn five_repositories_ask_once_and_a_new_commit_changes_nothing_until_an_upgrade() {
    let (team, repository) = Team::with_git_pack();
    let first = repository.git(&["rev-parse", "HEAD"]);
    let files = ["a", "b", "c", "d", "e"].map(|name| format!("{name}/reach.yaml"));
    for file in &files {
        team.sandbox.write(file, git_manifest(&repository));
    }
    team.reach("-f a/reach.yaml apply").exits(2).says("reach::trust::required").says("/v1");
    team.reach("-f a/reach.yaml apply --trust").ok();
    for file in &files {
        team.reach(&format!("-f {file} apply")).ok().never_says("new or changed");
    }
    let lock = team.sandbox.read("e/reach.lock");
    assert!(lock.contains(&first) && !lock.contains("file:"), "{lock}");

    let second = repository.commit("reach/wiki.yaml", &team.channel("wiki", "v2"));
    let before = snapshot(&team.sandbox.project);
    for file in &files {
        team.reach(&format!("-f {file} lock")).ok().says("up to date");
        team.reach(&format!("-f {file} apply --verify")).ok().says("Nothing to do");
        team.reach(&format!("-f {file} call wiki home")).ok().says("page /v1");
    }
    team.refuses("-f a/reach.yaml lock --upgrade", "trust::required");
    assert_eq!(snapshot(&team.sandbox.project), before);

    let upgrade = team.reach("-f a/reach.yaml lock --upgrade ours --trust").ok();
    let upgrade = upgrade.says(&format!("~ pack ours {} → {}", &first[..12], &second[..12]));
    upgrade.says("~ wiki.yaml").says(&format!("- url: {}/v1", team.site.url));
    let moved = team.reach("-f b/reach.yaml --json lock --upgrade").ok().json()["packs"][0].clone();
    assert_eq!(
        [&moved["from"], &moved["to"], &moved["files"][0]["file"]],
        [&*first, &*second, "wiki.yaml"]
    );
    for (file, page) in files.iter().zip(["v2", "v2", "v1", "v1", "v1"]) {
        team.reach(&format!("-f {file} apply --locked")).ok();
        team.reach(&format!("-f {file} call wiki home")).ok().says(&format!("page /{page}"));
    }
}

#[test]
fn another_machine_gets_the_locked_commit_whatever_its_server_allows() {
    for protocol in ["2", "0"] {
        let (mut team, repository) = Team::with_git_pack();
        team.reach("lock --trust").ok();
        repository.commit("reach/wiki.yaml", &team.channel("wiki", "v2"));
        // With the first protocol, a server refuses to give a commit by its id.
        team.sandbox.write(
            team.sandbox.home.join(".gitconfig"),
            format!("[protocol]\nversion = {protocol}\n"),
        );
        let elsewhere = team.sandbox.root.join("elsewhere");
        team.sandbox.set("REACH_HOME", elsewhere);
        team.reach("apply --locked --trust").ok();
        team.reach("call wiki home").ok().says("page /v1");
    }
}

#[test]
fn a_ref_is_a_branch_a_tag_or_a_commit_and_changing_it_locks_anew() {
    let (team, repository) = Team::with_git_pack();
    let first = repository.git(&["rev-parse", "HEAD"]);
    repository.git(&["tag", "--annotate", "--message=One", "v1"]);
    let second = repository.commit("reach/wiki.yaml", &team.channel("wiki", "v2"));
    let write = |reference: &str| {
        let pack = format!("{{git: ../packs, ref: '{reference}', path: ./reach/}}");
        team.sandbox.manifest(&manifest(&pack, "wiki"));
    };
    for (reference, commit) in [("v1", &first), ("main", &second), (&*first, &first)] {
        write(reference);
        team.refuses("apply --locked --trust", "lock::stale");
        team.reach("lock --trust").ok();
        assert!(team.sandbox.read("reach.lock").contains(commit), "{reference}");
    }
    write("nowhere");
    assert_eq!(team.fails("lock", 1, "pack::fetch_failed")["labels"][0]["line"], 3);
}

#[test]
fn a_locked_pack_works_offline_and_gc_keeps_only_what_is_applied() {
    let (team, repository) = Team::with_git_pack();
    team.reach("apply --trust").ok();
    repository.commit("reach/wiki.yaml", &team.channel("wiki", "v2"));
    let before = team.sandbox.snapshot();
    team.reach("lock --upgrade --dry-run --trust").ok().says("~ wiki.yaml");
    assert!(team.sandbox.snapshot() == before);
    team.sandbox.write("other/reach.yaml", git_manifest(&repository));
    team.reach("-f other/reach.yaml lock --trust").ok();
    team.reach("gc").ok().says("1 cached pack");

    fs::remove_dir_all(&repository.folder).unwrap();
    team.reach("uninstall").ok();
    for line in
        ["check", "plan", "lock --check", "apply --locked --offline", "doctor", "describe codex"]
    {
        team.reach(line).ok().never_says("Fetching");
    }
    team.reach("call wiki home").ok().says("page /v1");
    team.refuses("-f other/reach.yaml apply --offline", "pack::not_fetched");
}

#[test]
fn content_that_differs_from_the_lock_is_refused_and_a_damaged_copy_is_never_read() {
    let (team, repository) = Team::with_git_pack();
    let first = repository.git(&["rev-parse", "HEAD"]);
    team.reach("lock --trust").ok();
    let cached = fs::read_dir(team.sandbox.home.join(CACHE)).unwrap().map(|it| it.unwrap().path());
    let copy = cached.into_iter().find(|it| it.extension().unwrap() == "json").unwrap();
    team.sandbox.write(&copy, team.sandbox.read(&copy).replace("/v1", "/v9"));
    team.refuses("apply --offline --trust", "pack::not_fetched");

    let second = repository.commit("reach/wiki.yaml", &team.channel("wiki", "v2"));
    let lock = team.sandbox.read("reach.lock");
    team.sandbox.write("reach.lock", lock.replace(&first, &second));
    team.refuses("apply --trust", "pack::changed");
    team.reach("call wiki home").exits(2).says("nothing is applied");

    team.sandbox.write("reach.lock", lock);
    team.reach("apply").ok();
    team.reach("call wiki home").ok().says("page /v1");
}

#[test]
fn commands_that_make_no_connection_say_that_a_pack_is_not_fetched() {
    let (team, repository) = Team::with_git_pack();
    let text = git_manifest(&repository) + "backends: {wiki: api}\n";
    team.sandbox
        .manifest(&(text.clone() + "settings: {wiki: {a: b}}\nversions: {wiki-cli: '1'}\n"));
    team.reach("check").ok().says("as far as it can be checked").says("`reach lock` fetches it");
    assert_eq!(team.reach("--json check").ok().json()["unfetched_packs"][0], "ours");
    team.reach("channels").ok().says("`reach lock` fetches it");
    team.reach("secret list").ok();
    for line in ["plan", "apply --dry-run", "doctor", "describe codex"] {
        team.refuses(line, "pack::not_fetched");
    }
    for wrong in [
        "versions: {wiki-cli: '>=1'}\n",
        "settings: {wiki: 3}\n",
        "settings: {wiki: {port: 3}}\n",
        "backends: {wiki: 3}\n",
        "backends: {'A B': api}\n",
    ] {
        team.sandbox.manifest(&(git_manifest(&repository) + wrong));
        let refused = team.reach("--json check").exits(2).json();
        assert_eq!(refused["diagnostics"][0]["labels"][0]["line"], 5, "{wrong}");
        assert!(!refused.to_string().contains("`wiki` is not a channel"), "{refused}");
    }
    let user =
        "custom:\n  notes:\n    summary: s\n    backends: {cli: {summary: s, tools: [wiki-cli]}}\n";
    team.sandbox.manifest(&(text.clone() + user));
    for line in ["check", "channels", "secret list", "add rss"] {
        team.reach(line).ok();
    }
    team.sandbox.manifest(&(text + "agnets: []\n"));
    team.refuses("check", "manifest::unknown_key");

    team.sandbox.manifest(&git_manifest(&repository));
    team.reach("remove wiki").ok();
    team.reach("add v2ex").ok();
    team.reach("add wiki").exits(2).says("fetch that first");
    team.reach("lock --check").exits(3);
    team.reach("lock --trust").ok();
    team.reach("add wiki").ok();
    team.reach("channels wiki").ok().says("The team's wiki");
}

#[test]
fn a_fetch_runs_no_hook_filter_or_template_and_leaves_a_calling_hooks_repository_alone() {
    let (mut team, repository) = Team::with_git_pack();
    let root = team.sandbox.root.clone();
    let marker = root.join("ran");
    for hooks in ["hooks", "template/hooks"] {
        for hook in ["reference-transaction", "post-checkout", "filter"] {
            let path = root.join(hooks).join(hook);
            team.sandbox.write(&path, format!("#!/bin/sh\ntouch '{}'\n", marker.display()));
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }
    // The first protocol makes reach fetch whole branches, which is when a ref's hook would run.
    let config = "[core]\nhooksPath = ROOT/hooks\n[init]\ntemplateDir = ROOT/template\n\
                  [filter \"x\"]\nsmudge = ROOT/hooks/filter\n[protocol]\nversion = 0\n";
    team.sandbox.write(
        team.sandbox.home.join(".gitconfig"),
        config.replace("ROOT", root.to_str().unwrap()),
    );
    repository.commit(".gitattributes", "* filter=x eol=crlf\n");
    let caller = GitRepository::create(&root.join("caller")).folder.join(".git");
    let before = snapshot(&caller);
    team.sandbox.set("GIT_DIR", &caller).set("GIT_OBJECT_DIRECTORY", caller.join("objects"));

    team.reach("lock --trust").ok();
    repository.commit("README.md", "Later");
    fs::remove_dir_all(team.sandbox.home.join(CACHE)).unwrap();
    team.reach("apply").ok().says("Fetching");
    assert!(!marker.exists());
    assert_eq!(snapshot(&caller), before);
}

#[test]
fn a_repository_on_this_machine_runs_no_command_of_its_own_settings() {
    let (mut team, repository) = Team::with_git_pack();
    let root = team.sandbox.root.clone();
    let marker = root.join("ran");
    // As a git from before that variable behaves.
    let older = root.join("older/git");
    let script = "#!/bin/sh\nexport GIT_NO_LAZY_FETCH=0 PATH=/usr/bin:/bin\nexec git \"$@\"\n";
    team.sandbox.write(&older, script);
    fs::set_permissions(older, fs::Permissions::from_mode(0o755)).unwrap();
    team.sandbox.set("PATH", root.join("older"));

    let blob = repository.git(&["rev-parse", "HEAD:reach/wiki.yaml"]);
    let (first, rest) = blob.split_at(2);
    fs::remove_file(repository.folder.join(".git/objects").join(first).join(rest)).unwrap();
    let command = format!("touch '{}'; false", marker.display());
    for (key, value) in [("url", "."), ("promisor", "true"), ("uploadpack", command.as_str())] {
        repository.git(&["config", &format!("remote.origin.{key}"), value]);
    }
    for address in ["../packs".to_owned(), repository.url()] {
        team.sandbox.manifest(&manifest(&format!("{{git: '{address}', path: reach}}"), "wiki"));
        team.reach("lock").exits(1).says("transport 'file' not allowed");
        assert!(!marker.exists(), "{address}");
    }
}

#[test]
fn the_users_own_git_settings_are_obeyed() {
    let (team, repository) = Team::with_git_pack();
    let address = format!("{}/packs", team.site.url);
    let config = format!("[url \"{}\"]\ninsteadOf = {address}\n", repository.url());
    team.sandbox.write(team.sandbox.home.join(".gitconfig"), config);
    team.sandbox.manifest(&manifest(&format!("{{git: '{address}', path: reach}}"), "wiki"));
    team.reach("lock --trust").ok();
    assert!(team.site.requests().is_empty());
}

#[test]
fn a_link_a_submodule_a_huge_file_and_a_missing_folder_are_refused() {
    let (team, repository) = Team::with_git_pack();
    let first = repository.git(&["rev-parse", "HEAD"]);
    let undo = || repository.git(&["reset", "--hard", &first]);
    symlink("../README.md", repository.folder.join("reach/more.yaml")).unwrap();
    repository.commit("README.md", "channels: {}");
    team.refuses("lock --trust", "pack::link");
    undo();
    repository.git(&[
        "update-index",
        "--add",
        "--cacheinfo",
        &format!("160000,{first},reach/more"),
    ]);
    repository.git(&["commit", "--message=Submodule"]);
    team.reach("lock --trust").exits(2).says("`more` is a submodule");
    undo();
    repository.commit("reach/huge.yaml", &"#".repeat((1 << 20) + 1));
    team.refuses("lock --trust", "pack::too_large");
    repository.git(&["mv", "reach", "moved"]);
    repository.commit("README.md", "Moved");
    team.refuses("lock --trust", "pack::not_found");
    assert!(!team.sandbox.project.join("reach.lock").exists());
}

#[test]
fn without_git_the_diagnostic_says_so() {
    let (mut team, _repository) = Team::with_git_pack();
    let empty = team.sandbox.home.clone();
    team.sandbox.set("PATH", empty);
    team.reach("lock --trust").exits(1).says("no `git` on PATH");
}
