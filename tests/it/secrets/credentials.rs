//! Each secret reaches its own tool, in the way that the tool takes it, and no other.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{TWITTER, WithSecrets, applied, launcher};
use crate::support::{Run, Sandbox, snapshot};

/// Prints all that a tool can see of its start: arguments, variables and private files.
const SPY: &str = r#"echo "arguments: $*"; env; find "$TMPDIR" -type f -exec cat {} +"#;

/// Each secret, its value, a part that only it has, and the command that takes it.
const SECRETS: [(&str, &str, &str, &str); 7] = [
    ("github-token", "ghp_value", "ghp_value", "gh"),
    ("exa-key", "exa_value", "exa_value", "mcporter"),
    ("twitter-cookies", TWITTER, "bb22==", "twitter"),
    ("reddit-cookies", "reddit_session=rdt_value", "rdt_value", "rdt"),
    ("xhs-cookies", "a1=a1_value; web_session=xhs_value", "xhs_value", "xhs"),
    ("bilibili-cookies", "SESSDATA=bili_value; DedeUserID=7", "bili_value", "bili"),
    ("youtube-cookies", "SID=yt_value", "yt_value", "yt-dlp"),
];

fn with_every_secret(script: &str) -> Sandbox {
    let tools = "gh mcporter twitter-cli rdt-cli xiaohongshu-cli bilibili-cli yt-dlp";
    let scripts: Vec<_> = tools.split(' ').map(|tool| (tool, script)).collect();
    let channels = "github, exa_search, twitter, reddit, xiaohongshu, bilibili, youtube";
    let sandbox = applied(channels, &scripts);
    for (name, value, ..) in SECRETS {
        sandbox.set_secret(name, value).ok();
    }
    sandbox
}

#[test]
fn each_tool_gets_its_own_secret_and_no_other_and_none_in_its_arguments() {
    let mut sandbox = with_every_secret(SPY);
    sandbox.set("REACH_SECRET_GROQ_KEY", "groq_value").set("TWITTER_CT0", "bb22==");
    for (.., own, command) in SECRETS {
        let by_launcher = sandbox.program(launcher(&sandbox, command)).outcome();
        for seen in [sandbox.reach(&["run", command]), by_launcher] {
            let seen = seen.ok().never_says("REACH_SECRET_").never_says("groq_value").stdout;
            assert!(!seen.lines().next().unwrap().contains(own), "{seen}");
            for (.., part, _) in SECRETS {
                assert_eq!(seen.contains(part), part == own, "{command}, {part}:\n{seen}");
            }
        }
    }
    let holds_one = |bytes: &Vec<u8>| {
        SECRETS.iter().any(|(.., part, _)| String::from_utf8_lossy(bytes).contains(part))
    };
    let holders: Vec<_> = sandbox.snapshot().into_iter().filter(|(_, it)| holds_one(it)).collect();
    assert_eq!(
        Vec::from_iter(holders.iter().map(|(path, _)| sandbox.root.join(path))),
        [sandbox.secrets_file()]
    );
}

#[test]
fn credentials_come_in_each_tools_own_form() {
    let mut sandbox = with_every_secret(r#"for last; do :; done; eval "$last""#);
    let run = |command, script| sandbox.reach(&["run", command, script]).ok();
    assert_eq!(run("gh", "echo $GH_TOKEN $GH_TELEMETRY").stdout, "ghp_value false\n");
    assert_eq!(run("twitter", "echo $TWITTER_AUTH_TOKEN $TWITTER_CT0").stdout, "aa11 bb22==\n");
    assert_eq!(
        run("rdt", "cat ~/.config/rdt-cli/credential.json").json(),
        json!({"cookies": {"reddit_session": "rdt_value"}})
    );
    assert_eq!(
        run("xhs", "cat ~/.xiaohongshu-cli/cookies.json").json(),
        json!({"a1": "a1_value", "web_session": "xhs_value"})
    );
    let mut bili = run("bili", "cat ~/.bilibili-cli/credential.json").json();
    assert!(bili["saved_at"].take().as_i64().unwrap() > 1_700_000_000);
    assert_eq!(bili, json!({"sessdata": "bili_value", "dedeuserid": "7", "saved_at": null}));
    assert_eq!(
        run("yt-dlp", r#"echo "$1"; cat "$2""#).stdout,
        "--cookies\n# Netscape HTTP Cookie File\n.youtube.com\tTRUE\t/\tTRUE\t0\tSID\tyt_value\n"
    );
    let mcporter = run("mcporter", "cat $MCPORTER_CONFIG").json();
    assert_eq!(mcporter["imports"], json!([]));
    assert_eq!(mcporter["mcpServers"]["exa"]["headers"], json!({"x-api-key": "exa_value"}));

    sandbox.reach(&["secret", "unset", "youtube-cookies"]).ok();
    assert_eq!(run("yt-dlp", "echo $#").stdout, "1\n");
    sandbox.set(
        "REACH_SECRET_TWITTER_COOKIES",
        include_str!("../../cases/cookies/export.json").replace("aa11", "new1"),
    );
    sandbox.reach(&["run", "twitter", "echo $TWITTER_AUTH_TOKEN"]).ok().says("new1");
    sandbox.set("REACH_SECRET_TWITTER_COOKIES", "auth_token=new1");
    let refused = sandbox.reach(&["run", "twitter", "true"]).exits(2).never_says("new1");
    refused.says("`REACH_SECRET_TWITTER_COOKIES` lacks the cookie `ct0`");
}

#[test]
fn a_rejected_login_names_the_secret_and_no_browser_is_in_reach() {
    let script = r#"cat ~/.mozilla/cookies "$XDG_CONFIG_HOME/chrome/cookies" 2>/dev/null
        command -v uv; echo "HTTP 401 for $TWITTER_AUTH_TOKEN" >&2; exit 1"#;
    let mut sandbox = applied("twitter, reddit", &[("twitter-cli", script), ("rdt-cli", script)]);
    sandbox.set_secret("twitter-cookies", TWITTER).ok();
    let (config, bin) = (sandbox.home.join(".config"), sandbox.root.join("bin"));
    sandbox.write(sandbox.home.join(".mozilla/cookies"), "browser session");
    sandbox.write(config.join("chrome/cookies"), "browser session");
    sandbox.write(bin.join("uv"), "");
    fs::set_permissions(bin.join("uv"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.set("XDG_CONFIG_HOME", config).set("PATH", format!("{}:/usr/bin:/bin", bin.display()));

    sandbox.reach(&["run", "twitter"]).exits(1).never_says("browser session");
    assert_eq!(sandbox.reach(&["run", "rdt"]).exits(1).stdout, "");
    let call = sandbox.reach(&["call", "twitter", "user", "jack"]).exits(1);
    call.says("reach::call::login").says("reach secret set twitter-cookies").never_says("aa11");
}

#[test]
fn eight_runs_at_once_each_get_a_fresh_private_copy() {
    let script = r#"file=~/.config/rdt-cli/credential.json
        printf '{"home": "%s", "modes": "%s", "file": %s}' \
            "$HOME" "$(ls -ld ~ "$file" | cut -c1-10 | tr '\n' ' ')" "$(cat "$file")"
        echo expired > "$file" && rm "$file""#;
    let sandbox = applied("reddit", &[("rdt-cli", script)]);
    sandbox.set_secret("reddit-cookies", "reddit_session=rdt_value").ok();
    let before = snapshot(&sandbox.home);
    let runs: Vec<Value> = std::thread::scope(|scope| {
        let runs = [(); 8].map(|()| scope.spawn(|| sandbox.reach(&["run", "rdt"]).ok().json()));
        runs.map(|run| run.join().unwrap()).into()
    });
    for run in &runs {
        assert_eq!(run["file"]["cookies"]["reddit_session"], "rdt_value");
        assert_eq!(run["modes"], "drwx------ -rw------- ");
    }
    assert_eq!(runs.iter().map(|run| run["home"].to_string()).collect::<HashSet<_>>().len(), 8);
    assert_eq!(snapshot(&sandbox.home), before);
    assert!(snapshot(&sandbox.root.join("tmp")).is_empty());
}

#[test]
fn a_proxy_reaches_each_tool_by_its_own_means_and_is_never_printed() {
    let script = r#"echo "$HTTPS_PROXY $http_proxy [$TWITTER_PROXY$NODE_USE_ENV_PROXY]"; exit 1"#;
    let scripts = ["gh", "twitter-cli", "mcporter"].map(|tool| (tool, script));
    let mut sandbox = applied("github, twitter, exa_search", &scripts);
    sandbox.set("HTTPS_PROXY", "http://127.0.0.1:1");
    let seen = |command| sandbox.reach(&["run", command]).exits(1).stdout;
    assert_eq!(seen("twitter"), "http://127.0.0.1:1  []\n");

    let (all, own) = ("http://me:hunter2@127.0.0.1:2", "socks5://127.0.0.1:3");
    sandbox.set_secret("proxy", all).ok();
    sandbox.set_secret("twitter-cli-proxy", own).ok();
    assert_eq!(seen("gh"), format!("{all} {all} []\n"));
    assert_eq!(seen("mcporter"), format!("{all} {all} [1]\n"));
    assert_eq!(seen("twitter"), format!("{own} {own} [{own}]\n"));
    sandbox.reach(&["call", "exa_search", "search", "x"]).exits(1).never_says("hunter2");
    sandbox.reach(&["doctor"]).never_says("hunter2");

    sandbox.set_secret("proxy", own).ok();
    let refused = sandbox.reach(&["run", "mcporter"]).exits(2).says("reach::proxy::unsupported");
    refused.says("reach secret set mcporter-proxy").never_says("127.0.0.1");
}
