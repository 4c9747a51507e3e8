//! Under `reach mcp`, no URL and no redirect leads to a private address. Every address here is that
//! of the test's own loopback server.

use serde_json::json;

use super::{FEED, applied, tools_do};
use crate::agents::client::Client;
use crate::support::{Response, Server};

const REFUSED: &str = "reach::call::private_address";

#[test]
fn a_private_url_is_refused_however_it_is_spelled_and_whoever_would_read_it() {
    let mut sandbox = applied("profile: server\nchannels: [rss, web, transcribe]\n");
    sandbox.set("REACH_SECRET_GROQ_KEY", "key-for-groq");
    tools_do(&sandbox, r#"touch "$SANDBOX/ran""#);
    let server = Server::start();
    let mut client = Client::start(&mut sandbox.command(&["mcp"]));
    for host in [
        "127.0.0.1",
        "localhost",
        "LOCALHOST.",
        "127.1",
        "2130706433",
        "[::ffff:127.0.0.1]",
        "a.test@127.0.0.1",
    ] {
        let url = server.url.replace("127.0.0.1", host);
        for (channel, operation) in [("rss", "read"), ("web", "read"), ("transcribe", "transcript")]
        {
            let error =
                client.call(channel, json!({"operation": operation, "url": url})).unwrap_err();
            assert!(error.contains(REFUSED) && error.contains("--allow-private"), "{url}: {error}");
        }
    }
    assert!(server.requests().is_empty() && !sandbox.root.join("ran").exists());
}

#[test]
fn an_operations_own_host_is_trusted_and_its_redirects_are_not() {
    let (own, other) = (Server::start(), Server::start());
    let sandbox = applied(&format!(
        "{{profile: server, channels: [], custom: {{wiki: {{summary: A wiki, backends: {{api: {{summary: Its API, \
         operations: {{read: {{summary: A page., parameters: {{page: {{summary: its name, type: text}}}}, \
         http: {{url: '{}/{{page}}'}}}}}}}}}}}}}}}}",
        own.url
    ));
    own.route("/here", Response::ok("own page"));
    own.route("/moved", Response::status(301).header("location", "/here"));
    own.route("/away", Response::status(302).header("location", &other.url));
    other.route("/", Response::ok("other page"));
    let read = |options: &[&str], page| {
        let mut client = Client::start(sandbox.command(&["mcp"]).args(options));
        client.call("wiki", json!({"operation": "read", "page": page})).map(|texts| texts.concat())
    };
    assert!(read(&[], "moved").unwrap().contains("own page"));
    assert!(read(&[], "away").unwrap_err().contains(REFUSED));
    assert!(other.requests().is_empty());
    assert!(read(&["--allow-private"], "away").unwrap().contains("other page"));
}

#[test]
fn a_proxy_may_be_private_and_does_not_let_a_private_redirect_through() {
    let mut sandbox = applied("profile: server\nchannels: [rss]\n");
    let proxy = Server::start();
    sandbox.set("REACH_SECRET_PROXY", proxy.url.replace("127.0.0.1", "localhost"));
    proxy.route("/feed", Response::ok(FEED));
    proxy.route("/away", Response::status(302).header("location", &format!("{}/feed", proxy.url)));
    let mut client = Client::start(&mut sandbox.command(&["mcp"]));
    // A public address that is set aside for documentation. Only the proxy is dialled.
    let mut read = |path| {
        client.call("rss", json!({"operation": "read", "url": format!("http://203.0.113.1{path}")}))
    };
    assert!(read("/feed").unwrap().concat().contains("First post"));
    assert!(read("/away").unwrap_err().contains(REFUSED));
    assert_eq!(proxy.requests().len(), 2);
}
