//! `examples/team`: a pack, a tool and a server, applied and used.

use std::path::Path;

use serde_json::{Value, json};

use super::team::Team;
use crate::support::{Ecosystem, Registry, Release, Response, Run};

#[test]
fn the_team_example_gives_a_channel_a_tool_and_a_server() {
    let mut team = Team::new();
    let registry = Registry::with_catalog();
    registry.serve(&mut team.sandbox);
    registry
        .publish(Release::new(Ecosystem::Conda, "ripgrep", "14.1.1").command("rg", "echo ripgrep"));
    let memory = Release::new(Ecosystem::Npm, "@modelcontextprotocol/server-memory", "1.0.0");
    registry.publish(memory.command("mcp-server-memory", "echo serving"));
    let found = json!({"results": [{"title": "Releasing", "url": "https://wiki.example.com/1"}]});
    team.site.route("/api/search", Response::json(&found));

    let sandbox = &team.sandbox;
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/team");
    sandbox.manifest(&sandbox.read(example.join("reach.yaml")));
    let pack = sandbox.read(example.join("pack/wiki.yaml"));
    sandbox.write("pack/wiki.yaml", pack.replace("https://wiki.example.com", &team.site.url));

    let refused = team.reach("apply --profile server").exits(2);
    refused.says("the pack platform").says("the tool ripgrep").says("the MCP server notes");
    team.reach("apply --profile server --trust").ok().says("secret set wiki-token");
    sandbox.command(&["secret", "set", "wiki-token"]).outcome_with("sesame").ok();
    team.reach("call wiki search release").ok().says("Releasing");
    assert_eq!(team.site.requests()[0].header("authorization"), Some("Bearer sesame"));
    team.reach("run rg").ok().says("ripgrep");
    team.reach("mcp notes").ok().says("serving");
    let hosts: Value = sandbox.read(".mcp.json").parse().unwrap();
    assert_eq!(hosts["mcpServers"]["notes"]["args"], json!(["mcp", "notes"]));
    assert!(sandbox.read(".claude/skills/reach/SKILL.md").contains("wiki"));
    team.reach("apply --profile server --locked").ok().says("Nothing to do");
}
