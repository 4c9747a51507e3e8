//! Custom channels, and the trust that they need.

use std::fs;

use super::WithSecrets;
use super::terminal::Terminal;
use crate::support::{Ecosystem, Registry, Release, Sandbox, snapshot};

const WITH_TOOL: &str = r#"
profile: server
channels: [github]
custom:
  notes:
    summary: Our notes
    secrets:
      notes-key: { summary: A key }
    tools:
      notes-cli:
        summary: Reads them
        from: conda
        package: notes
        commands: [notes]
        probe: [--version]
        launch:
          env: { NOTES_KEY: "{notes-key:secret}" }
    backends:
      cli:
        summary: Its command line
        tools: [notes-cli]
        secrets: { notes-key: required }
"#;

const PLAIN: &str = "
profile: server
channels: []
custom:
  wiki:
    summary: Our wiki
    backends:
      api:
        summary: Its API
        operations:
          hot: { summary: What is new., http: { url: 'https://wiki.test/new' } }
";

fn with_manifest(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.manifest(text);
    sandbox
}

#[test]
fn nothing_is_fetched_or_run_before_trust_and_it_is_asked_for_once() {
    let registry = Registry::with_catalog();
    registry.publish(Release::new(Ecosystem::Conda, "notes", "1.0").command("notes", "env"));
    let sandbox = registry.sandbox();
    sandbox.manifest(WITH_TOOL);
    let before = sandbox.snapshot();
    for command in ["lock", "apply"] {
        let refused = sandbox.reach(&[command]).exits(2).says("reach::trust::required");
        refused.says("installs notes from conda-forge").says("NOTES_KEY").says("`--trust`");
    }
    sandbox.reach(&["plan"]).ok();
    sandbox.reach(&["doctor"]).exits(3);
    assert!(registry.server.requests().is_empty());
    assert_eq!(sandbox.snapshot(), before);

    sandbox.reach(&["lock", "--trust"]).ok().says("installs notes from conda-forge");
    sandbox.reach(&["apply"]).ok().never_says("new or changed").says("secret set notes-key");
    sandbox.set_secret("notes-key", "notes_value").ok();
    sandbox.set_secret("github-token", "ghp_value").ok();
    sandbox.reach(&["run", "notes"]).ok().says("NOTES_KEY=notes_value").never_says("ghp_value");

    sandbox.manifest("broken: [");
    sandbox.set_secret("notes-key", "renewed").ok();
}

#[test]
fn trust_is_tied_to_the_content_and_not_its_layout() {
    let sandbox = with_manifest(PLAIN);
    sandbox.reach(&["lock", "--trust", "--dry-run"]).ok();
    sandbox.reach(&["apply"]).exits(2);
    sandbox.reach(&["apply", "--trust"]).ok();

    sandbox.manifest(&PLAIN.replace("Our wiki", "'Our wiki' # ours").replace("[]", "[rss]"));
    sandbox.reach(&["apply"]).ok();
    sandbox.manifest(&PLAIN.replace("wiki.test", "other.test"));
    sandbox.reach(&["apply"]).exits(2).says("requests https://other.test/new");
    sandbox.manifest(PLAIN);
    sandbox.reach(&["apply"]).ok();
}

#[test]
fn a_repository_cannot_grant_trust_to_itself() {
    let mut sandbox = with_manifest(PLAIN);
    sandbox.reach(&["apply", "--trust"]).ok();
    let clone = sandbox.root.join("clone");
    fs::create_dir(&clone).unwrap();
    for (path, bytes) in snapshot(&sandbox.project) {
        sandbox.write(clone.join(path), bytes);
    }
    sandbox.project = clone;
    sandbox.reach(&["apply", "--locked"]).exits(2).says("reach::trust::required");

    for claim in [format!("{PLAIN}trust: true\n"), format!("{PLAIN}    trusted: true\n")] {
        sandbox.manifest(&claim);
        sandbox.reach(&["apply"]).exits(2).says("reach::manifest::");
    }
}

#[test]
fn on_a_terminal_the_person_is_asked_and_only_yes_agrees() {
    let sandbox = with_manifest(PLAIN);
    let apply = |keys| Terminal::start(sandbox.command(&["apply"])).answer("[y/N]", keys);
    for keys in ["\r", "no\r", "\x04"] {
        assert!(apply(keys).exits(2).contains("https://wiki.test/new"));
    }
    apply("y\r").exits(0);
    sandbox.reach(&["apply"]).ok();
}

#[test]
fn catalog_channels_never_ask() {
    let sandbox = with_manifest("profile: server\nchannels: [rss, v2ex]\n");
    sandbox.reach(&["apply"]).ok().never_says("trust");
    assert!(!sandbox.home.join(".local/state/reach/trust").exists());
}

#[test]
fn a_claim_on_the_catalog_is_refused_at_its_line_even_with_trust() {
    let cases = [
        ("[notes]", "[gh]", "reach::custom::name_taken", 14),
        ("{notes-key:secret}", "{github-token:secret}", "reach::custom::foreign_secret", 17),
        (
            "env: { NOTES_KEY: \"{notes-key:secret}\" }",
            "files: { ../x: { text: x } }",
            "reach::custom::launch",
            17,
        ),
    ];
    for (from, to, code, line) in cases {
        let sandbox = with_manifest(&WITH_TOOL.replace(from, to));
        let found =
            &sandbox.reach(&["apply", "--trust", "--json"]).exits(2).json()["diagnostics"][0];
        assert_eq!((&found["code"], &found["labels"][0]["line"]), (&code.into(), &line.into()));
    }
}
