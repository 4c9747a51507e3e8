//! `reach secret import agent-reach`.

use serde_json::json;

use super::{TWITTER, WithSecrets};
use crate::support::{Outcome, Sandbox, snapshot};

const CONFIG: &str = "\
bilibili_csrf: '0123'
bilibili_proxy: http://me:hunter2@127.0.0.1:3128
bilibili_sessdata: se%2Css
github_token: ghp_value
openai_api_key: sk_value
proxy: http://me:hunter2@127.0.0.1:3128
something_new: other_value
twitter_auth_token: aa11
twitter_backend: OpenCLI
twitter_ct0: bb22==
xueqiu_cookie: xq_a_token=xq_value; Hm_lvt=1
youtube_cookies_from: chrome
";

fn with_config(config: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(sandbox.home.join(".agent-reach/config.yaml"), config);
    sandbox
}

fn import(sandbox: &Sandbox) -> Outcome {
    sandbox.reach(&["secret", "import", "agent-reach"])
}

#[test]
fn keys_and_cookies_come_over_and_nothing_of_theirs_changes() {
    let sandbox = with_config(CONFIG);
    let theirs = sandbox.home.join(".agent-reach");
    let jar = json!([
        {"name": "a1", "value": "a1_value", "domain": ".xiaohongshu.com"},
        {"name": "web_session", "value": "ws_value", "domain": ".xiaohongshu.com"},
    ]);
    sandbox.write(theirs.join("xhs-cookies.json"), jar.to_string());
    let before = snapshot(&theirs);

    let outcome = import(&sandbox).ok().never_says("_value").never_says("hunter2");
    outcome.says("youtube_cookies_from: it names a browser").says("something_new");
    let expected = json!({
        "bilibili-cookies": "SESSDATA=se%2Css; bili_jct=0123",
        "github-token": "ghp_value",
        "openai-key": "sk_value",
        "proxy": "http://me:hunter2@127.0.0.1:3128",
        "twitter-cookies": TWITTER,
        "xhs-cookies": "a1=a1_value; web_session=ws_value",
        "xueqiu-cookies": "xq_a_token=xq_value",
    });
    assert_eq!(sandbox.stored(), expected);
    assert_eq!(snapshot(&theirs), before);
}

#[test]
fn the_suggestion_makes_a_valid_manifest_that_uses_the_secrets() {
    let sandbox = with_config(CONFIG);
    let printed = import(&sandbox).ok().stdout;
    let is_suggestion =
        |line: &&str| line.starts_with("channels:") || line.starts_with("backends:");
    let lines: Vec<_> = printed.lines().map(str::trim).filter(is_suggestion).collect();
    sandbox.manifest(&format!("profile: local\n{}\n", lines.join("\n")));
    sandbox.reach(&["check"]).ok();

    let report = sandbox.reach(&["secret", "import", "agent-reach", "--json"]).ok().json();
    for channel in ["web", "github", "twitter", "bilibili", "xueqiu", "xiaoyuzhou"] {
        assert!(report["channels"].as_array().unwrap().contains(&channel.into()), "{channel}");
    }
    let backends = json!({"twitter": "opencli", "transcribe": "openai", "xiaoyuzhou": "openai"});
    assert_eq!(report["backends"], backends);
}

#[test]
fn half_a_login_and_a_secret_that_reach_has_are_listed_and_not_stored() {
    let sandbox = with_config("twitter_auth_token: aa11\ngithub_token: theirs\ngroq_api_key:\n");
    sandbox.set_secret("github-token", "ours").ok();
    import(&sandbox).ok().says("`ct0`").says("another `github-token`").says("groq_api_key");
    assert_eq!(sandbox.stored(), json!({"github-token": "ours"}));
}

#[test]
fn a_missing_or_damaged_config_is_refused_without_quoting_it() {
    import(&Sandbox::new()).exits(2).says("reach::import::not_found");
    for damaged in ["github_token: [ghp_value\n", "ghp_value\n"] {
        let sandbox = with_config(damaged);
        import(&sandbox).exits(2).says("reach::import::unreadable").never_says("ghp_value");
        assert!(!sandbox.secrets_file().exists());
    }
}

#[test]
fn all_fifteen_channel_names_work_unchanged() {
    let sandbox = Sandbox::new();
    sandbox.manifest(
        "profile: local\nchannels: [github, twitter, youtube, reddit, facebook, instagram, bilibili, \
         xiaohongshu, linkedin, xiaoyuzhou, v2ex, xueqiu, rss, exa_search, web]\n",
    );
    sandbox.reach(&["check"]).ok();
}
