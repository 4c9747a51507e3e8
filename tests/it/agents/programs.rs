//! A manifest's `tools` and `servers`.

use std::process::Stdio;

use serde_json::{Value, json};

use super::*;
use crate::support::{Ecosystem, Registry, Release, Run};

const TOOLS: &str = "\
profile: server
tools:
  finder: { from: conda, package: finder, commands: [find-it] }
  notes: { from: conda, package: notes, commands: [notes-mcp] }
";

const NOTES: &str =
    "  notes: { run: [notes-mcp, '${HOME}', 'a b'], env: { TOKEN: '{notes-token:secret}' } }\n";

fn registry() -> Registry {
    let registry = Registry::with_catalog();
    for version in ["1.0", "2.0"] {
        let finder = Release::new(Ecosystem::Conda, "finder", version);
        registry.publish(finder.command("find-it", &format!("echo finder {version} \"$@\"")));
    }
    let notes = Release::new(Ecosystem::Conda, "notes", "1.0");
    registry.publish(notes.command("notes-mcp", r#"echo "$(pwd)|$TOKEN|$1|$2""#));
    registry
}

fn with_servers(agents: &str, names: &[&str]) -> String {
    let servers = names.iter().map(|name| NOTES.replacen("notes", name, 1));
    format!("{TOOLS}agents: [{agents}]\nservers:\n{}", String::from_iter(servers))
}

fn apply_trusting(sandbox: &Sandbox, manifest: &str) -> Outcome {
    sandbox.manifest(manifest);
    sandbox.reach(&["apply", "--trust"])
}

#[test]
fn a_tool_needs_no_channel_and_is_trusted_locked_pinned_checked_and_taught() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let manifest = format!("{TOOLS}agents: [codex]\nversions: {{finder: '1.0'}}\n");
    let refused = apply(&sandbox, &manifest).exits(2).says("reach::trust::required");
    refused.says("installs finder from conda-forge");
    sandbox.reach(&["doctor"]).exits(3).says("off tool finder");
    assert!(registry.server.requests().is_empty());

    apply_trusting(&sandbox, &manifest).ok().says("0 channels, 2 tools");
    assert_eq!(sandbox.reach(&["run", "find-it", "x"]).ok().stdout, "finder 1.0 x\n");
    assert!(sandbox.read("reach.lock").contains("finder-1.0"));
    assert!(sandbox.read(SKILL).contains("- `reach run find-it`: finder."));
    assert_eq!(sandbox.reach(&["doctor", "--json"]).ok().json()["tools"]["finder"]["status"], "ok");
    sandbox.reach(&["plan", "--check"]).ok();

    apply(&sandbox, &manifest.replace("1.0", "2.0")).ok().says("finder 1.0 → 2.0");
    let changed = apply(&sandbox, &manifest.replace("package: finder", "package: other")).exits(2);
    changed.says("installs other").never_says("installs notes");
}

#[test]
fn a_catalog_tool_can_be_listed_as_it_is_and_gets_no_secret_by_that() {
    let registry = Registry::with_catalog();
    registry.publish(Release::older("gh").script("echo \"[$GH_TOKEN]\""));
    let mut sandbox = registry.sandbox();
    sandbox.set("REACH_SECRET_GITHUB_TOKEN", "not-for-this-project");
    let manifest = "profile: server\ntools:\n  gh: {from: conda, package: gh, commands: [gh]}\n";
    apply_trusting(&sandbox, manifest).ok();
    assert_eq!(sandbox.reach(&["run", "gh"]).ok().stdout, "[]\n");
    sandbox.reach(&["doctor"]).ok();

    let posing = apply_trusting(&sandbox, &manifest.replace("package: gh", "package: other"));
    posing.exits(2).says("reach::custom::name_taken").says("package: \"gh\", commands: [gh]");
}

#[test]
fn the_prompt_names_the_secrets_of_a_command_that_a_tool_or_its_server_may_start() {
    let tool = "{from: conda, package: notes, commands: [notes-mcp], access: {commands: [gh]}}";
    let manifest =
        format!("profile: server\nchannels: [github]\ntools:\n  notes: {tool}\nservers:\n{NOTES}");
    let refused = apply(&Sandbox::new(), &manifest).exits(2).says("reach::trust::required");
    assert_eq!(refused.stderr.matches("your secret github-token").count(), 2);
}

#[test]
fn the_prompt_names_what_a_channels_downloader_and_extractor_run_and_get() {
    let manifest = "\
profile: server
channels: []
custom:
  talks:
    summary: Talks
    secrets: {talks-key: {summary: A key}}
    backends:
      api:
        summary: Its pages
        tools: [ffmpeg]
        secrets: {talks-key: required}
        operations:
          page:
            summary: A page.
            http: {url: 'https://talks.example/'}
            reply: {format: any, extract: [ffprobe, --plain]}
          speech:
            summary: A talk.
            transcribe:
              url: https://talks.example/1
              downloader: {find: [gh, find], download: [gh, fetch], otherwise: Add github.}
              ffmpeg: ffmpeg
              endpoint: https://talks.example/speech
              secret: talks-key
";
    let refused = apply(&Sandbox::new(), manifest).exits(2).says("reach::trust::required");
    refused.says("runs ffprobe --plain").says("reads your secret github-token");
}

#[test]
fn a_server_starts_through_reach_with_a_secret_that_is_in_no_hosts_file() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let applied = apply_trusting(&sandbox, &with_servers("claude-code, codex", &["notes"])).ok();
    applied.says("+ server notes").says("reads your secret notes-token").says("set notes-token");
    sandbox.reach(&["doctor"]).exits(3).says("reach secret set notes-token");
    sandbox.command(&["secret", "set", "notes-token"]).outcome_with("s3cret-value").ok();
    sandbox.reach(&["doctor"]).ok();

    let file: Value = sandbox.read(".mcp.json").parse().unwrap();
    let entries = file["mcpServers"].as_object().unwrap();
    assert_eq!((entries.len(), &entries["notes"]["args"]), (1, &json!(["mcp", "notes"])));
    assert!(sandbox.read(".codex/config.toml").contains("\"REACH_SECRET_NOTES_TOKEN\""));
    for bytes in snapshot(&sandbox.project).values() {
        assert!(!String::from_utf8_lossy(bytes).contains("s3cret-value"));
    }

    sandbox.write("below/file", "");
    let mut start = sandbox.command(&["mcp", "notes"]);
    let started = start.current_dir(sandbox.project.join("below")).outcome().ok();
    assert_eq!(
        started.stdout,
        format!("{}|s3cret-value|${{HOME}}|a b\n", sandbox.project.display())
    );
    sandbox.reach(&["run", "notes-mcp"]).ok().never_says("s3cret-value");
    sandbox.reach(&["mcp", "other"]).exits(2).says("reach::server::unknown").says("`notes`");
}

#[test]
fn a_changed_server_needs_trust_again_and_rollback_brings_the_earlier_one_back() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let manifest = with_servers("cursor", &["notes"]);
    apply_trusting(&sandbox, &manifest).ok();
    let changed = manifest.replace("a b", "c");
    apply(&sandbox, &changed).exits(2).says("the MCP server notes");
    sandbox.reach(&["mcp", "notes"]).ok().says("|a b");

    apply_trusting(&sandbox, &changed).ok().says("its definition changed");
    sandbox.reach(&["mcp", "notes"]).ok().says("|c");
    sandbox.reach(&["rollback"]).ok();
    sandbox.reach(&["mcp", "notes"]).ok().says("|a b");
}

#[test]
fn a_hosts_file_gets_its_bytes_back_in_whatever_order_servers_come_and_go() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let paths = [".mcp.json", ".codex/config.toml"];
    let originals = [
        None,
        Some(["", ""]),
        Some(["{}", "model = 'x'"]),
        Some([
            "{\r\n\t\"mcpServers\": {\r\n\t\t\"mine\": {}\r\n\t}\r\n}\r\n",
            "[mcp_servers.mine]\r\n",
        ]),
    ];
    let histories: [&[&[&str]]; 3] =
        [&[&["a", "b", "c"]], &[&["b"], &["a", "b"], &["a"]], &[&["a", "b"], &["c"]]];
    for texts in originals {
        paths
            .iter()
            .zip(texts.into_iter().flatten())
            .for_each(|(path, it)| sandbox.write(path, it));
        let before = agent_files(&sandbox);
        for history in histories {
            for names in history {
                apply_trusting(&sandbox, &with_servers("claude-code, codex", names)).ok();
            }
            apply(&sandbox, TOOLS).ok();
            assert_eq!(agent_files(&sandbox), before, "{texts:?} after {history:?}");
        }
    }
}

#[test]
fn an_entry_of_ones_own_under_a_servers_name_is_a_conflict_whose_token_is_not_shown() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let theirs = r#"{"mcpServers": {"notes": {"command": "npx", "env": {"TOKEN": "s3cret"}}}}"#;
    sandbox.write(".mcp.json", theirs);
    let refused = apply_trusting(&sandbox, &with_servers("claude-code", &["notes"])).exits(2);
    refused.says("the entry `notes` in .mcp.json").never_says("s3cret");
    assert_eq!(sandbox.read(".mcp.json"), theirs);

    sandbox.reach(&["apply", "--trust", "--force"]).ok();
    assert!(!sandbox.read(".mcp.json").contains("s3cret"));
    sandbox.write(".mcp.json", "{}");
    sandbox.reach(&["plan", "--check"]).exits(3).says("repair");
}

#[test]
fn each_mistake_in_a_server_is_named_on_its_line() {
    let sandbox = Sandbox::new();
    for (entry, code, advice) in [
        ("a: {run: [npx, -y, notes]}", "server::invalid", "add the server's package under `tools`"),
        ("a: {run: [notes]}", "server::invalid", "write its command, `notes-mcp`"),
        ("a: {run: [notes-mcp --fast]}", "server::invalid", "an item of its own"),
        ("a: {run: [notes-mcp, '{key:secret}']}", "server::invalid", "in the server's `env`"),
        ("a.b: {run: [notes-mcp]}", "server::invalid", "call it `a-b`"),
        ("a: {run: []}", "manifest::invalid", "must not be empty"),
        ("reach: {run: [notes-mcp]}", "custom::name_taken", "reach's own server"),
        ("a: {run: [notes-mcp], env: {A: '${A}'}}", "custom::launch", "{NAME:secret}"),
        ("a: {run: [notes-mcp], env: {A: '{proxy:secret}'}}", "custom::name_taken", "proxy"),
        (
            "a: {run: [notes-mcp], env: {A: '{github-token:secret}'}}",
            "custom::foreign_secret",
            "own",
        ),
    ] {
        sandbox.manifest(&format!("{TOOLS}servers:\n  {entry}\n"));
        sandbox.reach(&["check"]).exits(2).says(code).says(advice).says("reach.yaml:6:");
    }
}

#[test]
fn a_kill_leaves_all_of_a_files_entries_or_none_and_they_are_still_undone_exactly() {
    let registry = registry();
    let sandbox = registry.sandbox();
    let names = ["s1", "s2", "s3", "s4", "s5", "s6"];
    let manifest = with_servers("claude-code, codex", &names);
    sandbox.write(".mcp.json", "{}");
    sandbox.write(".codex/config.toml", "model = 'x'");
    let before = agent_files(&sandbox);
    for (file, entry) in [(".mcp.json", "s1"), (".codex/config.toml", "s1")] {
        sandbox.manifest(&manifest);
        let mut command = sandbox.command(&["apply", "--trust"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !sandbox.read(file).contains(entry) && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(names.iter().all(|name| sandbox.read(file).contains(name)));
        sandbox.reach(&["mcp", entry]).ok();

        sandbox.reach(&["apply"]).ok();
        assert!(sandbox.read(".codex/config.toml").contains("[mcp_servers.s6]"));
        apply(&sandbox, TOOLS).ok();
        assert_eq!(agent_files(&sandbox), before, "killed at {entry} of {file}");
    }
}

#[test]
fn a_server_keeps_starting_while_several_applies_race_to_add_others() {
    let registry = registry();
    let sandbox = &registry.sandbox();
    apply_trusting(sandbox, &with_servers("claude-code", &["a"])).ok();
    sandbox.manifest(&with_servers("claude-code", &["a", "b", "c"]));
    std::thread::scope(|scope| {
        let applies = [(); 3].map(|()| scope.spawn(|| sandbox.reach(&["apply", "--trust"]).ok()));
        while !applies.iter().all(|apply| apply.is_finished()) {
            sandbox.reach(&["mcp", "a"]).ok().says("|a b");
        }
    });
    let file: Value = sandbox.read(".mcp.json").parse().unwrap();
    assert_eq!(Vec::from_iter(file["mcpServers"].as_object().unwrap().keys()), ["a", "b", "c"]);
    sandbox.reach(&["uninstall"]).ok();
    assert_eq!(agent_files(sandbox), BTreeMap::new());
}
