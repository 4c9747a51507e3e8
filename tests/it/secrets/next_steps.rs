//! What an apply ends with: the steps for a person, and tips.

use super::WithSecrets;
use crate::support::{Registry, Sandbox};

#[test]
fn a_server_with_no_cookie_applies_and_names_one_step() {
    let registry = Registry::with_catalog();
    let sandbox = registry.sandbox();
    sandbox.manifest("profile: server\nchannels: [xiaohongshu, rss]\n");
    let step = "reach secret set xhs-cookies";
    let first = sandbox.reach(&["apply"]).ok().says("no browser").says("data-centre addresses");
    assert_eq!(first.stderr.lines().filter(|line| line.trim().starts_with("reach ")).count(), 1);
    let login = "`reach login xiaohongshu` on a desktop gets the cookies from a browser.";
    first.says(&format!("logged in to xiaohongshu.com. {login} {step}"));
    sandbox.reach(&["doctor"]).exits(3).says("warn xiaohongshu").says(&format!("next: {step}"));

    sandbox.reach(&["apply"]).ok().says(step).never_says("Tips");
    sandbox.set_secret("xhs-cookies", "a1=1; web_session=2").ok();
    sandbox.reach(&["apply"]).ok().never_says("Left for you");
}

#[test]
fn tips_follow_the_declared_profile_and_channels() {
    let apply = |manifest: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("my team.yaml", manifest);
        sandbox.reach(&["apply", "-f", "my team.yaml"]).ok()
    };
    apply("profile: server\nchannels: [rss]\n").never_says("Tips");
    apply("profile: local\nchannels: [xueqiu]\nbackends: {xueqiu: api}\n")
        .says("reach -f 'my team.yaml' secret set xueqiu-cookies")
        .says("Copy as cURL")
        .never_says("data-centre");
}
