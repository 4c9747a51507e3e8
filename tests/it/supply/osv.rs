//! A loopback OSV, with the real one's limits and the shape of its replies.

use serde_json::{Value, json};

use crate::support::{Request, Response, Server};

const MODIFIED: &str = "2026-01-01T00:00:00Z";

/// A record that applies to `versions` of a package, and ends at `fixed`.
pub fn record(
    id: &str,
    ecosystem: &str,
    name: &str,
    versions: &[&str],
    fixed: Option<&str>,
) -> Value {
    let events =
        [json!({"introduced": "0"})].into_iter().chain(fixed.map(|it| json!({"fixed": it})));
    let affected = json!({
        "package": {"ecosystem": ecosystem, "name": name},
        "ranges": [{"type": "ECOSYSTEM", "events": Value::from_iter(events)}],
        "versions": versions,
    });
    json!({"id": id, "modified": MODIFIED, "affected": [affected]})
}

/// It gives two records of a package on each page.
pub fn start(records: Vec<Value>) -> Server {
    let server = Server::start();
    for record in &records {
        server.route(
            &format!("/v1/vulns/{}", record["id"].as_str().unwrap()),
            Response::json(record),
        );
    }
    server.handle(move |request| {
        if (request.method.as_str(), request.path()) != ("POST", "/v1/querybatch") {
            return None;
        }
        let queries = queries(request);
        let is_known = |query: &Value| {
            ["PyPI", "npm"].iter().any(|&known| query["package"]["ecosystem"] == known)
        };
        if queries.len() > 1000 || !queries.iter().all(is_known) {
            return Some(Response::status(400));
        }
        let results = Value::from_iter(queries.iter().map(|query| result(&records, query)));
        Some(Response::json(&json!({"results": results})))
    });
    server
}

pub fn queries(request: &Request) -> Vec<Value> {
    let body: Value = serde_json::from_slice(&request.body).unwrap();
    body["queries"].as_array().unwrap().clone()
}

/// Empty fields are left out, so a clean package's result is `{}`.
fn result(records: &[Value], query: &Value) -> Value {
    let applies = |record: &&Value| {
        let affected = &record["affected"][0];
        affected["package"] == query["package"]
            && affected["versions"].as_array().unwrap().contains(&query["version"])
    };
    let start = query["page_token"].as_str().map_or(0, |token| token.parse().unwrap());
    let mut found = records.iter().filter(applies).skip(start);
    let page = found.by_ref().take(2).map(|it| json!({"id": it["id"], "modified": MODIFIED}));
    let (page, mut result) = (Vec::from_iter(page), json!({}));
    if !page.is_empty() {
        result["vulns"] = page.into();
    }
    if found.next().is_some() {
        result["next_page_token"] = (start + 2).to_string().into();
    }
    result
}
