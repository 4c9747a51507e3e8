//! Tools go through reach's proxy under MCP, and get the user's in a form that they can take.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::json;

use super::{applied, call, site};
use crate::agents::client::Client;
use crate::support::{Response, Sandbox};

const REFUSED: &str = "reach::call::private_address";

fn over_mcp(sandbox: &Sandbox, script: &str) -> Result<String, String> {
    let mut client = Client::start(&mut sandbox.command(&["mcp"]));
    client.call("notes", json!({"operation": "do", "script": script})).map(|texts| texts.concat())
}

#[test]
fn under_mcp_a_tool_follows_no_redirect_to_a_private_address() {
    let ((proxy, _), (inner, address)) = (site("public page"), site("private page"));
    proxy.route("/away", Response::status(302).header("location", &inner.url));
    let mut sandbox = applied("profile: server", "");
    // An address that is set aside for documentation. Only the user's proxy is dialled for it.
    sandbox.set("HTTP_PROXY", &proxy.url).set("NO_PROXY", "127.0.0.1,localhost");
    assert!(over_mcp(&sandbox, "get http://203.0.113.1/").unwrap().contains("public page"));
    for script in [
        "get http://203.0.113.1/away".to_owned(),
        format!("get http://{address}/ >/dev/null; echo done"),
        format!("get http://203.0.113.1/; tunnel {}", address.replace("127.0.0.1", "localhost")),
        format!("get 203.0.113.1/; tunnel {}", address.replace("127.0.0.1", "0x7f.1")),
    ] {
        let error = over_mcp(&sandbox, &script).unwrap_err();
        assert!(error.contains(REFUSED) && error.contains("--allow-private"), "{script}: {error}");
    }
    assert!(inner.requests().is_empty());
}

#[test]
fn a_tools_own_service_and_the_hosts_of_its_access_may_be_private() {
    let ((own, own_address), (_named, named)) = (site("own page"), site("named page"));
    let (other, _) = site("other page");
    own.route("/away", Response::status(302).header("location", &other.url));
    let sandbox = applied("profile: server", &format!("hosts: ['{named}']"));
    assert!(over_mcp(&sandbox, &format!("tunnel {own_address}")).unwrap().contains("own page"));
    assert!(over_mcp(&sandbox, &format!("get http://{named}/")).unwrap().contains("named page"));
    assert!(over_mcp(&sandbox, &format!("get {own_address}/away")).unwrap_err().contains(REFUSED));

    let mut client = Client::start(&mut sandbox.command(&["mcp"]));
    let steps = json!({"operation": "twice", "script": format!("tunnel {own_address}")});
    assert!(client.call("notes", steps).unwrap().concat().contains("own page"));
    let does_without = format!("get {own_address}/away >/dev/null; get {own_address}/");
    assert!(over_mcp(&sandbox, &does_without).unwrap().contains("own page"));
    assert!(other.requests().is_empty());
}

#[test]
fn the_proxy_in_a_tools_own_variable_is_still_taken_under_mcp() {
    let ((own, _), (usual, _)) = (site("through its own"), site("through the usual"));
    let mut sandbox = applied("profile: server", "");
    sandbox.set("ONE_PROXY", &own.url).set("HTTP_PROXY", &usual.url);
    assert!(over_mcp(&sandbox, "get 203.0.113.1/").unwrap().contains("through its own"));
    sandbox.set("REACH_SECRET_PROXY", &usual.url);
    assert!(over_mcp(&sandbox, "get 203.0.113.1/").unwrap().contains("through the usual"));
}

#[test]
fn the_users_proxy_login_is_used_for_the_tool_alone_and_never_shown_to_it() {
    let (proxy, address) = site("public page");
    let mut sandbox = applied("profile: server", "");
    sandbox.set("REACH_SECRET_PROXY", format!("http://someone:hunter%32@{address}"));
    let stranger = over_mcp(&sandbox, "PASSWORD=reach:guess get 203.0.113.1/").unwrap();
    assert!(stranger.contains("407") && proxy.requests().is_empty(), "{stranger}");

    let own = over_mcp(&sandbox, "get 203.0.113.1/; echo seen $(env | grep -c hunter%)").unwrap();
    assert!(own.contains("public page") && own.contains("seen 0"), "{own}");
    let refused = over_mcp(&sandbox, "tunnel 203.0.113.1:443").unwrap_err();
    assert!(refused.contains("reach::call::network") && refused.contains("secret `proxy`"));
    let requests = proxy.requests();
    assert_eq!(
        [&requests[0].target, &requests[1].target],
        ["http://203.0.113.1/", "203.0.113.1:443"]
    );
    for request in requests {
        assert_eq!(request.header("proxy-authorization"), Some("Basic c29tZW9uZTpodW50ZXIy"));
    }
}

#[test]
fn reach_speaks_socks_for_a_tool_that_cannot() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut sandbox = applied("profile: server", "");
    sandbox.set("ALL_PROXY", format!("socks5h://{}", listener.local_addr().unwrap()));
    let server = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut answer = |expected: &[u8], answer: &[u8]| {
            let mut sent = vec![0; expected.len()];
            stream.read_exact(&mut sent).unwrap();
            assert_eq!(sent, expected);
            stream.write_all(answer).unwrap();
        };
        answer(&[5, 1, 0], &[5, 0]);
        answer(b"\x05\x01\x00\x03\x06a.test\x01\xbb", &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
        answer(b"GET / HTTP/1.1\r\n\r\n", b"through socks");
    });
    sandbox.reach(&["run", "one", "tunnel a.test:443"]).ok().says("through socks");
    server.join().unwrap();
    sandbox.set("NO_PROXY", "localhost");
    assert_eq!(call(&sandbox, "echo $NO_PROXY/$NODE_USE_ENV_PROXY").ok().stdout, "localhost/\n");
}

#[test]
fn the_users_variables_reach_a_tool_in_a_form_that_its_client_takes() {
    let mut sandbox = applied("profile: server", "");
    sandbox.set("HTTPS_PROXY", "a.test:3128").set("http_proxy", "http://b.test:81/");
    sandbox.set("ALL_PROXY", "socks://c.test:9/").set("NO_PROXY", "localhost,[::1],fd00::/8");
    let script = "echo $https_proxy $HTTP_PROXY $NO_PROXY $ALL_PROXY";
    let common = "http://a.test:3128 http://b.test:81 localhost,::1";
    assert_eq!(call(&sandbox, script).ok().stdout, format!("{common}\n"));
    let with_socks = sandbox.reach(&["run", "two", script]).ok();
    assert_eq!(with_socks.stdout, format!("{common} socks5://c.test:9\n"));
}
