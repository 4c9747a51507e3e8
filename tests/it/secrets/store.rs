//! `reach secret set`, `list` and `unset`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use super::{TWITTER, WithSecrets, with_wiki};
use crate::support::{Response, Run, Sandbox, Server, snapshot};

#[test]
fn every_cookie_case_gives_its_expected_result() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/cookies");
    let expected = fs::read_to_string(cases.join("expected.tsv")).unwrap();
    let rows: Vec<_> = expected.lines().skip(2).map(|row| row.split_once('\t').unwrap()).collect();
    assert_eq!(rows.len(), 6);
    for (file, result) in rows {
        let sandbox = Sandbox::new();
        let earlier = "auth_token=old1; ct0=old2";
        sandbox.set_secret("twitter-cookies", earlier).ok();
        let outcome = sandbox.set_secret("twitter-cookies", fs::read(cases.join(file)).unwrap());
        let outcome = outcome.never_says("aa11").never_says("bb22");
        let stored = if result.starts_with("exit 2") {
            outcome.exits(2).says("reach::secret::incomplete").says("`ct0`");
            earlier
        } else {
            outcome.ok();
            TWITTER
        };
        assert_eq!(sandbox.stored(), json!({"twitter-cookies": stored}), "{file}");
    }
}

#[test]
fn an_export_saved_on_windows_gives_the_same_cookies() {
    let sandbox = Sandbox::new();
    let text = include_str!("../../cases/cookies/netscape.txt").replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.into_bytes(), utf16] {
        sandbox.set_secret("twitter-cookies", bytes).ok();
        assert_eq!(sandbox.stored()["twitter-cookies"], TWITTER);
    }
}

#[test]
fn a_secret_is_private_outside_the_project_and_never_shown() {
    let sandbox = Sandbox::new();
    sandbox.set_secret("github-token", "ghp_value\n").ok().never_says("ghp_value");
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(&sandbox.secrets_file()), 0o600);
    assert_eq!(mode(sandbox.secrets_file().parent().unwrap()), 0o700);
    assert!(snapshot(&sandbox.project).is_empty());

    sandbox.reach(&["secret", "list"]).ok().says("github-token key stored").never_says("ghp_value");
    let listed = sandbox.reach(&["secret", "list", "--json"]).ok().never_says("ghp_value").json();
    assert_eq!(listed["secrets"], json!({"github-token": {"kind": "key", "source": "stored"}}));

    sandbox.reach(&["secret", "unset", "github-token"]).ok().says("Removed github-token");
    assert_eq!(sandbox.stored(), json!({}));
}

#[test]
fn a_value_in_the_arguments_is_refused_and_not_repeated() {
    let sandbox = Sandbox::new();
    let before = sandbox.snapshot();
    let lines: [&[&str]; 6] = [
        &["github-token", "ghp_value"],
        &["github-token=ghp_value"],
        &["github-token", "--value=ghp_value"],
        &["github-token", "--json", "ghp_value"],
        &["ghp_value"],
        &["no-such-name", "ghp_value"],
    ];
    for line in lines {
        let arguments = [&["secret", "set"], line].concat();
        sandbox.command(&arguments).outcome_with("x").exits(2).never_says("ghp_value");
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_slip_in_a_name_gets_the_name_that_was_meant() {
    let sandbox = Sandbox::new();
    for (typed, meant) in [("github_token", "github-token"), ("bili-proxy", "bilibili-cli-proxy")] {
        sandbox.set_secret(typed, "x").exits(2).says("reach::secret::unknown").says(meant);
        sandbox.reach(&["secret", "unset", typed]).exits(2).says(meant);
    }
}

#[test]
fn another_services_secret_is_never_suggested() {
    let sandbox = Sandbox::new();
    for typed in ["jira-token", "jira-key", "grok-key", "gitea-token", "zhihu-cookies"] {
        sandbox.set_secret(typed, "x").exits(2).never_says("did you mean").says("in its project");
    }
    sandbox.set_secret("githb-token", "x").exits(2).says("did you mean `github-token`?");
}

#[test]
fn a_password_managers_address_is_no_value() {
    let sandbox = Sandbox::new();
    let refused = sandbox.set_secret("github-token", "op://Work/Jira/token\n").exits(2);
    refused.says("reach::secret::invalid").says("`secret-commands`").never_says("Jira");
    assert!(!sandbox.secrets_file().exists());
}

#[test]
fn a_value_in_use_that_only_looks_like_a_slip_is_still_sent() {
    let server = Server::start();
    server.route("/new", Response::ok("The page"));
    let mut sandbox = with_wiki(&server, "");
    let sent = |sandbox: &Sandbox, backend: &str, header: &str| {
        sandbox.reach(&["call", "wiki", "new", "--backend", backend]).ok();
        server.requests().last().unwrap().header(header).unwrap().to_owned()
    };
    let store = |sandbox: &Sandbox, key: &str, cookies: &str| {
        let file = json!({"version": 1, "secrets": {"wiki-key": key, "wiki-cookies": cookies}});
        sandbox.write(sandbox.secrets_file(), file.to_string());
    };
    for (key, cookies) in [("$(k7#x)", "sid=Bearer a1"), ("${k7#x}", "sid=a1...")] {
        sandbox.set_secret("wiki-key", key).exits(2);
        sandbox.set_secret("wiki-cookies", cookies).exits(2);
        store(&sandbox, key, cookies);
        assert_eq!(sent(&sandbox, "key", "x-key"), key);
        assert_eq!(sent(&sandbox, "cookies", "cookie"), cookies);
    }

    // An address is never sent, and stops nothing else.
    store(&sandbox, "op://Work/Wiki/key", "sid=1");
    let by_key = ["call", "wiki", "new", "--backend", "key"];
    sandbox.reach(&by_key).exits(2).says("`secret-commands`");
    sandbox.set_secret("wiki-cookies", r#"[{"name": "sid", "value": "Bearer b2"}]"#).ok();
    assert_eq!(sent(&sandbox, "cookies", "cookie"), "sid=Bearer b2");

    sandbox.set("REACH_SECRET_WIKI_COOKIES", "sid=Bearer c3");
    assert_eq!(sent(&sandbox, "cookies", "cookie"), "sid=Bearer c3");
    sandbox.set("REACH_SECRET_WIKI_KEY", "${WIKI_KEY}");
    sandbox.reach(&by_key).exits(2).says("`REACH_SECRET_WIKI_KEY` says where");
}

#[test]
fn a_mistake_in_another_setting_does_not_stop_the_secrets() {
    let sandbox = Sandbox::new();
    let settings = "npm-miror: https://me:secret@mirror.test\n";
    sandbox.write(sandbox.home.join(".config/reach/config.yaml"), settings);
    sandbox.set_secret("github-token", "ghp_value").ok();
}

#[test]
fn a_value_that_cannot_be_used_keeps_the_earlier_one() {
    let sandbox = Sandbox::new();
    sandbox.set_secret("proxy", "127.0.0.1:3128").ok();
    sandbox.set_secret("proxy", "\n").exits(2).says("is empty");
    sandbox.set_secret("proxy", "ftp://me:hunter2@host").exits(2).never_says("hunter2");
    sandbox
        .set_secret("proxy", vec![b'a'; (1 << 20) + 1])
        .exits(2)
        .says("reach::secret::too_large");
    assert_eq!(sandbox.stored(), json!({"proxy": "http://127.0.0.1:3128"}));
}

#[test]
fn setting_a_proxy_says_where_it_falls_short() {
    let sandbox = Sandbox::new();
    sandbox.set_secret("opencli-proxy", "http://127.0.0.1:1").ok().says("pages load in Chrome");
    sandbox.set_secret("rdt-cli-proxy", "socks5://127.0.0.1:1").ok().says("can't use SOCKS");
    sandbox.set_secret("yt-dlp-proxy", "socks5://127.0.0.1:1").ok().never_says("note");
}

#[test]
fn secrets_that_are_set_at_once_are_all_there_afterwards() {
    let sandbox = Sandbox::new();
    let names = ["github-token", "jina-key", "exa-key", "groq-key", "openai-key"];
    std::thread::scope(|scope| {
        for name in names {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.set_secret(name, name.to_uppercase()).ok());
        }
    });
    for name in names {
        assert_eq!(sandbox.stored()[name], name.to_uppercase());
    }
}

#[test]
fn a_damaged_file_is_located_and_neither_shown_nor_overwritten() {
    let sandbox = Sandbox::new();
    let cut = "{\"version\": 1,\n\"secrets\": {\"groq-key\": \"gsk_value";
    for damaged in [cut, "{\"version\": 1,\n\"secrets\": \"gsk_value\"}"] {
        sandbox.write(sandbox.secrets_file(), damaged);
        for outcome in [
            sandbox.set_secret("exa-key", "new"),
            sandbox.reach(&["secret", "list", "--json"]),
            sandbox.reach(&["secret", "unset", "groq-key"]),
        ] {
            outcome.exits(1).says("secrets.json is damaged at line 2").never_says("gsk_value");
        }
        assert_eq!(sandbox.read(sandbox.secrets_file()), damaged);
    }
}

#[test]
fn a_file_from_a_newer_reach_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write(sandbox.secrets_file(), r#"{"version": 2}"#);
    sandbox.set_secret("exa-key", "new").exits(2).says("reach::state::newer");
    assert_eq!(sandbox.read(sandbox.secrets_file()), r#"{"version": 2}"#);
}

#[test]
fn a_variable_that_overrides_a_secret_is_named() {
    let mut sandbox = Sandbox::new();
    sandbox.set("REACH_SECRET_GITHUB_TOKEN", "ghp_value").set("REACH_SECRET_GROK_KEY", "gsk_value");
    sandbox.set_secret("github-token", "stored").ok().says("REACH_SECRET_GITHUB_TOKEN is set");
    sandbox
        .reach(&["secret", "list"])
        .says("github-token key REACH_SECRET_GITHUB_TOKEN")
        .says("REACH_SECRET_GROK_KEY names no secret")
        .never_says("_value");
}
