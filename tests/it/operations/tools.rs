//! How an operation runs a tool: its arguments, its folder and its end.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{applied, edit_generations, interrupt, tools_do, wait_until};
use crate::support::{Sandbox, has_ended};

const HOSTILE: &str = r#"@reach.yaml --output=x "; $(touch made) `id` {limit}"#;

/// Starts a child that outlives the script, and records its id.
const LINGER: &str = r#"echo still waiting; sleep 600 & echo $! > "$SANDBOX/pid.new"; mv "$SANDBOX/pid.new" "$SANDBOX/pid"; wait"#;

fn recorded(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.root.join(name)).unwrap()
}

fn assert_nothing_is_left(sandbox: &Sandbox) {
    wait_until("the tool's child ends", || has_ended(&recorded(sandbox, "pid")));
    assert_eq!(sandbox.root.join("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn a_value_reaches_the_tool_as_one_piece_of_text() {
    let sandbox = applied("profile: server\nchannels: [exa_search, bilibili, github]\n");
    tools_do(
        &sandbox,
        r#"printf '%s\n' "$@" > "$SANDBOX/arguments"; echo '{"data": [], "items": []}'"#,
    );
    let last_arguments = |channel, query| {
        sandbox.reach(&["call", channel, "search", "--", query]).ok();
        let arguments = recorded(&sandbox, "arguments");
        let mut last = arguments.lines().rev().map(str::to_owned);
        (last.next().unwrap(), last.next().unwrap())
    };
    for query in [HOSTILE, "--help"] {
        assert_eq!(last_arguments("bilibili", query), (query.into(), "--".into()));
        assert_eq!(last_arguments("github", query).1, format!("--raw-field=q={query}"));
        let (document, option) = last_arguments("exa_search", query);
        assert_eq!(option, "--args");
        assert_eq!(document.parse::<Value>().unwrap(), json!({"query": query, "numResults": 5}));
    }
}

#[test]
fn a_tool_runs_in_an_empty_folder_and_leaves_no_file() {
    let mut sandbox = applied("profile: server\nchannels: [youtube]\n");
    sandbox.set("FORCE_COLOR", "1").write("yt-dlp.conf", "--exec 'touch made'");
    tools_do(
        &sandbox,
        r#"found="$(ls -A)$FORCE_COLOR"; mkdir cache; printf '{"title": "Found [%s]"}' "$found""#,
    );
    // The pace is kept in a file.
    edit_generations(&sandbox, |it| it["channels"]["youtube"]["backend"]["pace"] = ().into());
    let before = sandbox.snapshot();
    let outcome = sandbox.reach(&["call", "youtube", "read", "http://a.test/v"]).ok();
    assert_eq!((&*outcome.stdout, &*outcome.stderr), ("{\"title\":\"Found []\"}\n", ""));
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_missing_secret_stops_the_call_before_the_tool_runs() {
    let sandbox = applied("profile: server\nchannels: [twitter]\n");
    tools_do(&sandbox, r#"touch "$SANDBOX/ran""#);
    sandbox.reach(&["call", "twitter", "feed"]).exits(1).says("reach secret set twitter-cookies");
    assert!(!sandbox.root.join("ran").exists());
}

#[test]
fn the_deadline_ends_all_that_the_tool_started() {
    let sandbox = applied("profile: server\nchannels: [exa_search]\n");
    edit_generations(&sandbox, |it| {
        it["channels"]["exa_search"]["backend"]["operations"]["search"]["timeout"] = 2.into()
    });
    tools_do(&sandbox, LINGER);
    sandbox
        .reach(&["call", "exa_search", "search", "tides"])
        .exits(1)
        .says("reach::call::timeout")
        .says("still waiting");
    assert_nothing_is_left(&sandbox);
}

#[test]
fn an_interrupt_ends_all_that_the_tool_started() {
    let sandbox = applied("profile: server\nchannels: [exa_search]\n");
    tools_do(&sandbox, LINGER);
    let mut command = sandbox.command(&["call", "exa_search", "search", "tides"]);
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the tool starts", || sandbox.root.join("pid").exists());
    interrupt(child).exits(1).says("interrupted");
    assert_nothing_is_left(&sandbox);
}
