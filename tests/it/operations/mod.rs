//! `reach call`, and the catalog's operations.

mod addresses;
mod budget;
mod command;
mod converting;
mod fallbacks;
mod links;
mod pace;
mod real_tools;
mod requests;
mod search;
mod services;
mod settings;
mod steps;
mod tools;
mod transcription;
mod web;

use std::fs;
use std::path::Path;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Outcome, Registry, Release, Sandbox, Server, catalog_tools};

const FEED: &str = "<rss version='2.0'><channel><title>A feed</title>\
    <item><title>First post</title><link>http://a.test/1</link></item></channel></rss>";

/// A sandbox with `manifest` applied. Each tool runs the script that [`tools_do`] last gave.
fn applied(manifest: &str) -> Sandbox {
    let registry = Registry::start();
    for tool in catalog_tools().keys() {
        registry.publish(Release::older(tool).script(r#". "$SANDBOX/tool.sh""#));
    }
    let mut sandbox = registry.sandbox();
    sandbox.set("SANDBOX", sandbox.root.clone()).manifest(manifest);
    sandbox.reach(&["apply", "--trust"]).ok();
    sandbox
}

fn tools_do(sandbox: &Sandbox, script: &str) {
    sandbox.write(sandbox.root.join("tool.sh"), script);
}

/// Changes the stored generations.
fn edit_generations(sandbox: &Sandbox, edit: impl Fn(&mut Value)) {
    let files = walkdir::WalkDir::new(sandbox.home.join(".local/state")).into_iter().flatten();
    for file in files.filter(|file| file.file_name() == "generation.json") {
        let mut generation = fs::read_to_string(file.path()).unwrap().parse().unwrap();
        edit(&mut generation);
        fs::write(file.path(), generation.to_string()).unwrap();
    }
}

/// Has the built-in operations speak plain HTTP, with `server` as their proxy. It then sees each
/// whole address, and nothing leaves the machine.
fn send_requests_to(sandbox: &mut Sandbox, server: &Server) {
    sandbox.set("HTTP_PROXY", &server.url).set("HTTPS_PROXY", &server.url);
    edit_generations(sandbox, |generation| use_plain_http(&mut generation["channels"], false));
}

/// Changes the addresses that are requested, and leaves those that a result only shows.
fn use_plain_http(value: &mut Value, is_address: bool) {
    match value {
        Value::String(url) if is_address && url.starts_with("https:") => drop(url.remove(4)),
        Value::Array(items) => items.iter_mut().for_each(|item| use_plain_http(item, is_address)),
        Value::Object(entries) => {
            for (key, value) in entries {
                match key.as_str() {
                    "reply" | "parameters" | "arguments" | "query" | "json" | "form" | "links" => {}
                    "url" | "link" | "endpoint" | "settings" => use_plain_http(value, true),
                    _ => use_plain_http(value, is_address),
                }
            }
        }
        _ => {}
    }
}

fn yaml(file: &Path) -> Value {
    let mut yaml: serde_yaml::Value = serde_yaml::from_slice(&fs::read(file).unwrap()).unwrap();
    yaml.apply_merge().unwrap();
    serde_yaml::from_value(yaml).unwrap()
}

struct CatalogOperation {
    channel: String,
    backend: String,
    name: String,
    definition: Value,
}

fn catalog_operations() -> impl Iterator<Item = CatalogOperation> {
    let entries = |map: &Value| map.as_object().unwrap().clone();
    let mut found = Vec::new();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("catalog/channels").read_dir().unwrap() {
        for (channel, entry) in entries(&yaml(&file.unwrap().path())["channels"]) {
            for (backend, entry) in entries(&entry["backends"]) {
                found.extend(entries(&entry["operations"]).into_iter().map(
                    |(name, definition)| CatalogOperation {
                        channel: channel.clone(),
                        backend: backend.clone(),
                        name,
                        definition,
                    },
                ));
            }
        }
    }
    found.into_iter()
}

/// Waits until `condition` holds. Only a hang takes as long as this allows.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("waited in vain until {what}");
}

/// Asks a running reach to stop, as Ctrl-C would, and collects what it printed.
fn interrupt(mut child: Child) -> Outcome {
    if child.try_wait().unwrap().is_none() {
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    }
    child.wait_with_output().unwrap().into()
}
