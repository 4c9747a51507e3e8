//! A next step acts on the manifest that the command was given.

use serde_json::json;

use crate::agents::client::Client;
use crate::support::{Run, Sandbox};

const RSS: &str = "profile: server\nchannels: [rss]\n";

#[test]
fn a_pasted_next_step_changes_the_named_manifest_and_not_the_nearest() {
    let sandbox = Sandbox::new();
    sandbox.manifest(RSS);
    sandbox.write("team's tools.yaml", RSS);
    sandbox.write(sandbox.home.join(".config/reach/reach.yaml"), RSS);
    sandbox.write("sub/empty", "");
    let below = sandbox.project.join("sub");
    for options in [&["-f", "team's tools.yaml"][..], &["--global"]] {
        sandbox.reach(&[options, &["apply"]].concat()).ok();
        let reach = |rest: &[&str]| {
            sandbox.command(&[options, rest].concat()).current_dir(&below).outcome()
        };
        let refusal = reach(&["--json", "call", "arxiv", "search", "x"]).exits(2).json();
        let help = refusal["diagnostics"][0]["help"].as_str().unwrap();
        let commands = Vec::from_iter(help.split('`').skip(1).step_by(2));
        assert_eq!(commands.len(), 2, "{help}");
        let script = format!(r#"reach() {{ "$0" "$@"; }}; {}"#, commands.join(" && "));
        let mut shell = sandbox.program("/bin/sh");
        shell.args(["-c", &script, crate::support::REACH]).current_dir(&below).outcome().ok();
        reach(&["call", "arxiv"]).ok();
        assert_eq!(sandbox.read("reach.yaml"), RSS);
    }
}

#[test]
fn a_manifest_above_is_named_when_a_nearer_one_would_be_found() {
    let sandbox = Sandbox::new();
    sandbox.manifest(RSS);
    sandbox.write("../reach.yaml", RSS);
    sandbox.reach(&["-f", "../reach.yaml", "plan"]).ok().says("`reach -f ../reach.yaml apply`");
}

#[test]
fn a_usage_line_and_the_mcp_server_name_the_manifest_too() {
    let sandbox = Sandbox::new();
    sandbox.write("our team.yaml", RSS);
    let mut server = Client::start(&mut sandbox.command(&["mcp", "-f", "our team.yaml"]));
    let status = server.tool_names().remove(0);
    let advice = server.call(&status, json!({})).map_or_else(|text| text, |texts| texts.concat());
    assert!(advice.contains("`reach -f 'our team.yaml' apply`"), "{advice}");

    sandbox.reach(&["-f", "our team.yaml", "apply"]).ok();
    let usage = sandbox.reach(&["-f", "our team.yaml", "call", "rss", "read"]).exits(2);
    usage.says("usage: reach -f 'our team.yaml' call rss read");
}

#[test]
fn another_installers_command_leads_to_the_one_that_does_its_job() {
    let sandbox = Sandbox::new();
    sandbox.reach(&["install"]).exits(2).says("'apply'").never_says("uninstall");
    sandbox.reach(&["update"]).exits(2).says("'lock --upgrade'");
}
