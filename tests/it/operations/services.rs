//! The catalog's operations, against the replies and tool output in `tests/cases/services/`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::sync::Mutex;

use serde::Deserialize;
use serde_json::Value;

use super::{applied, catalog_operations, send_requests_to, tools_do, yaml};
use crate::support::{Response, Run, Sandbox, Server};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Service {
    manifest: Value,
    #[serde(default)]
    secrets: BTreeMap<String, String>,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    call: Vec<String>,
    #[serde(default)]
    requests: Vec<Exchange>,
    #[serde(default)]
    tool: Printed,
    result: Option<Value>,
    fails: Option<String>,
    says: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Exchange {
    url: String,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    status: Option<u16>,
    reply: Value,
}

impl Exchange {
    fn response(&self) -> Response {
        let response =
            self.reply.as_str().map_or_else(|| Response::json(&self.reply), Response::ok);
        Response { status: self.status.unwrap_or(200), ..response }
    }
}

/// What the tool prints, and its status.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Printed {
    stdout: Value,
    stderr: String,
    status: u8,
}

impl Printed {
    fn script(&self, sandbox: &Sandbox) -> String {
        let stdout = match &self.stdout {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            document => format!("{document:#}"),
        };
        sandbox.write(sandbox.root.join("stdout"), stdout);
        sandbox.write(sandbox.root.join("stderr"), &self.stderr);
        format!(r#"cat "$SANDBOX/stdout"; cat "$SANDBOX/stderr" >&2; exit {}"#, self.status)
    }
}

fn services() -> Vec<Service> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/services");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|file| file.extension().is_some_and(|it| it == "yaml"));
    files.map(|file| serde_json::from_value(yaml(&file)).unwrap()).collect()
}

/// The parts of an address, in an order that does not depend on the query's.
fn parts(url: &str) -> BTreeSet<&str> {
    url.split(['?', '&']).collect()
}

fn play(Service { mut manifest, secrets, calls }: Service) {
    manifest["profile"] = manifest.get("profile").cloned().unwrap_or("server".into());
    let mut sandbox = applied(&manifest.to_string());
    for (name, value) in &secrets {
        sandbox.set(&format!("REACH_SECRET_{}", name.to_uppercase().replace('-', "_")), value);
    }
    for Call { call, requests, tool, result, fails, says } in calls {
        let server = Server::start();
        let replies: Mutex<VecDeque<_>> =
            Mutex::new(requests.iter().map(Exchange::response).collect());
        server.handle(move |_| replies.lock().unwrap().pop_front());
        send_requests_to(&mut sandbox, &server);
        tools_do(&sandbox, &tool.script(&sandbox));

        let outcome = sandbox.command(&["--json", "call"]).args(&call).outcome();
        let outcome = secrets.values().fold(outcome, |outcome, value| outcome.never_says(value));
        let seen = server.requests();
        assert_eq!(seen.len(), requests.len(), "{seen:?} {outcome:?}");
        for (request, expected) in seen.iter().zip(&requests) {
            assert_eq!(parts(&request.target), parts(&format!("http://{}", expected.url)));
            for (name, value) in &expected.headers {
                assert_eq!(request.header(name), Some(&**value), "{call:?}");
            }
        }
        let document = outcome.json();
        assert_eq!(
            document["diagnostics"][0]["code"].as_str(),
            fails.as_deref(),
            "{call:?} {outcome:?}"
        );
        assert_eq!(document.get("result"), result.as_ref(), "{call:?}");
        assert_eq!(outcome.status == Some(0), fails.is_none(), "{call:?}");
        if let Some(text) = says {
            outcome.says(&text);
        }
    }
}

#[test]
fn each_backend_makes_the_right_requests_and_reads_what_comes_back() {
    std::thread::scope(|scope| {
        for service in services() {
            scope.spawn(|| play(service));
        }
    });
}

#[test]
fn every_http_operation_has_a_case_that_succeeds() {
    let calls = services().into_iter().flat_map(|service| service.calls);
    let played: BTreeSet<_> = calls
        .filter(|call| call.result.is_some() && !call.requests.is_empty())
        .map(|call| call.call[..2].join(" "))
        .collect();
    // The providers' requests are in `transcription`.
    let http = catalog_operations()
        .filter(|it| it.definition.get("http").is_some() && it.name != "models");
    assert_eq!(played, http.map(|it| format!("{} {}", it.channel, it.name)).collect());
}
