//! The hosts' data is whole, and a wiring follows from the manifest alone.

use serde_json::{Value, json};

use super::*;
use crate::model::catalog::Catalog;
use crate::model::catalog::host::{Host, HostPaths, HostPlace};
use crate::model::codes;
use crate::model::desired::Desired;
use crate::model::diagnostic::Result;
use crate::model::manifest::Manifest;
use crate::model::platform::Os;
use crate::model::profile::Profile;
use crate::model::scope::Scope;

fn wiring(file: &str, rest: &str, scope: Scope) -> Result<Wiring> {
    let manifest = Manifest::parse(file, format!("profile: server\n{rest}").as_bytes()).unwrap();
    Wiring::new(&manifest, &Desired::new(&manifest, Profile::Server, |_| None), scope)
}

fn entry(file: &str, agent: &str, scope: Scope) -> Value {
    let rest = format!("channels: [github]\nagents: [{agent}]\nmcp: true");
    wiring(file, &rest, scope).unwrap().servers.remove(0).1.value
}

fn on_each_system(place: &HostPlace) -> [&HostPaths; 3] {
    [Os::Linux, Os::Mac, Os::Windows].map(|os| place.on(os))
}

#[test]
fn a_projects_places_are_inside_it_and_the_users_end_in_the_home_folder() {
    let is_plain = |path: &str| path.split('/').all(|name| !matches!(name, "" | "." | ".."));
    for (name, host) in &Catalog::builtin().hosts {
        for HostPaths(paths) in host
            .project
            .iter()
            .flat_map(|level| [&level.skills, &level.servers])
            .flatten()
            .flat_map(on_each_system)
        {
            assert!(
                matches!(&paths[..], [path] if is_plain(path) && !path.starts_with(['$', '~']))
            );
        }
        let command = &host.mcp.entry["command"];
        assert!(command == "reach" || command[0] == "reach", "{name}");
        for HostPaths(paths) in
            [&host.user.skills, &host.user.servers].into_iter().flatten().flat_map(on_each_system)
        {
            let (last, moved) = paths.split_last().unwrap();
            assert!(
                last.starts_with("~/") && moved.iter().all(|path| path.starts_with('$')),
                "{name}"
            );
        }
    }
}

#[test]
fn hosts_that_share_a_file_agree_on_the_entry() {
    let hosts = || Catalog::builtin().hosts.values();
    for scope in [Scope::Project, Scope::Global] {
        let file = |host: &'static Host| host.level(scope).and_then(|level| level.servers.as_ref());
        for (a, b) in hosts().flat_map(|a| hosts().map(move |b| (a, b))) {
            if file(a).is_some() && file(a) == file(b) {
                assert_eq!((a.mcp.format, &a.mcp.key), (b.mcp.format, &b.mcp.key));
                let agrees =
                    |(key, value): (&String, _)| b.mcp.entry.get(key).is_none_or(|it| it == value);
                assert!(a.mcp.entry.iter().all(agrees), "{} and {}", a.summary, b.summary);
            }
        }
    }
}

#[test]
fn each_host_gets_its_own_shape() {
    let project = |agent| entry("reach.yaml", agent, Scope::Project);
    assert_eq!(
        project("claude-code"),
        json!({"type": "stdio", "command": "reach", "args": ["mcp"]})
    );
    assert_eq!(
        project("opencode"),
        json!({"type": "local", "command": ["reach", "mcp"], "timeout": 3_600_000})
    );
    assert_eq!(project("cursor")["args"], json!(["mcp", "-f", "${workspaceFolder}/reach.yaml"]));
    let token = "REACH_SECRET_GITHUB_TOKEN";
    assert_eq!(project("gemini-cli")["env"][token], format!("${{{token}}}"));
    for variable in ["REACH_HOME", "XDG_STATE_HOME", "HTTPS_PROXY", "SSL_CERT_FILE", token] {
        assert!(project("codex")["env_vars"].as_array().unwrap().contains(&variable.into()));
    }
    assert_eq!(entry("/h/reach.yaml", "cursor", Scope::Global)["args"], json!(["mcp", "--global"]));
    assert_eq!(
        entry("../a/b.yaml", "codex", Scope::Project)["args"],
        json!(["mcp", "-f", "b.yaml"])
    );
}

#[test]
fn it_is_the_same_from_any_folder_in_any_order_and_after_being_stored() {
    let one = "channels: [rss, web]\nagents: [codex, gemini-cli, claude-code]\nmcp: true";
    let other = "channels: [web, rss]\nagents: [claude-code, gemini-cli, codex]\nmcp: true";
    let one = wiring("reach.yaml", one, Scope::Project).unwrap();
    assert_eq!(one, wiring("../../reach.yaml", other, Scope::Project).unwrap());
    assert_eq!(one, serde_json::from_str(&serde_json::to_string(&one).unwrap()).unwrap());
}

#[test]
fn no_agent_or_no_channel_means_no_file() {
    for rest in ["channels: [rss]", "channels: []\nagents: [codex]\nmcp: true"] {
        assert_eq!(wiring("reach.yaml", rest, Scope::Project).unwrap(), Wiring::default());
    }
}

#[test]
fn what_a_host_cannot_do_is_refused() {
    for (file, agent) in [("reach.yaml", "openclaw"), ("${HOME}.yaml", "codex")] {
        let rest = format!("channels: [rss]\nagents: [{agent}]");
        assert!(wiring(file, &rest, Scope::Project).unwrap_err().has(&codes::AGENT_UNSUPPORTED));
    }
}

#[test]
fn only_the_secrets_that_are_passed_on_may_differ_in_an_entry_of_reachs() {
    let compared =
        |list: Value, map: Value| entry::without_secret_vars(&json!({"list": list, "map": map}));
    let plain = compared(json!(["A"]), json!({}));
    let passed = json!({"REACH_SECRET_B": "${REACH_SECRET_B}"});
    assert_eq!(plain, compared(json!(["A", "REACH_SECRET_B"]), passed));
    assert_ne!(plain, compared(json!(["A", "MINE"]), json!({})));
    assert_ne!(plain, compared(json!(["A"]), json!({"REACH_SECRET_B": "a value"})));
}
