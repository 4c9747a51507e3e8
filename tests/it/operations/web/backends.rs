//! The backends in which a tool takes a part: `defuddle` extracts, and `browser` runs scripts.

use serde_json::json;

use super::site::{SENTENCE, Site, article, html, typed};
use crate::agents::client::Client;
use crate::operations::{applied, tools_do};
use crate::support::Sandbox;

const SHELL: &str = "<title>Tides</title><div id=root></div><script src=/app.js></script>";

#[test]
fn defuddle_is_handed_a_page_and_no_address_and_nothing_else_needs_it() {
    let site =
        Site::read_by(applied("profile: server\nchannels: [web]\nbackends: {web: defuddle}\n"));
    tools_do(&site.sandbox, r#"echo "$@" >> "$SANDBOX/runs"; cat page.html"#);
    let page = site.serve("/page", html(article(""))).ok().says(SENTENCE);
    page.says(&format!("<base href=\"{}\">", site.url("/page"))).says("source: ");
    assert_eq!(site.serve("/a.md", typed("text/plain", "# Tides\n")).ok().stdout, "# Tides\n");
    site.serve("/shell", html(SHELL)).exits(1).says("drawn by scripts");
    let runs = site.sandbox.read(site.sandbox.root.join("runs"));
    assert!(runs.ends_with("--frontmatter page.html\n") && runs.lines().count() == 1, "{runs}");
}

#[test]
fn the_browser_follows_a_shell_and_is_kept_off_private_networks_under_mcp() {
    let manifest = "profile: server\nchannels: [web]\nbackends: {web: [builtin, browser]}\n";
    let mut site = Site::read_by(applied(manifest));
    let drawn = json!({"url": "http://a.test/drawn", "content": article("")});
    site.sandbox.write(site.sandbox.root.join("drawn"), drawn.to_string());
    tools_do(
        &site.sandbox,
        r#"echo "$LIGHTPANDA_DISABLE_TELEMETRY [$http_proxy] $*" > "$SANDBOX/run"; cat "$SANDBOX/drawn""#,
    );
    site.serve("/shell", html(SHELL))
        .ok()
        .says(SENTENCE)
        .says("a.test/drawn")
        .never_says("The menu");
    let run = site.sandbox.read(site.sandbox.root.join("run"));
    assert!(run.starts_with("true [] "), "{run}");

    // An address that is set aside for documentation. Only the proxy is dialled.
    site.sandbox.set("HTTP_PROXY", &site.server.url);
    let mut client = Client::start(&mut site.sandbox.command(&["mcp"]));
    client.call("web", json!({"operation": "read", "url": "http://203.0.113.1/shell"})).unwrap();
    let run = site.sandbox.read(site.sandbox.root.join("run"));
    assert!(
        run.contains("[http://reach:") && run.ends_with(" http://203.0.113.1/shell\n"),
        "{run}"
    );
}

#[test]
#[ignore = "installs lightpanda from the real registries, and needs Linux 6.12 with Landlock"]
fn the_real_lightpanda_reads_a_page_that_scripts_draw() {
    let mut sandbox = Sandbox::online();
    let manifest = "profile: server\nchannels: [web]\nbackends: {web: browser}\n";
    sandbox.manifest(manifest);
    sandbox.reach(&["apply"]).ok();
    sandbox.env.retain(|name, _| !name.to_lowercase().ends_with("_proxy"));
    let site = Site::read_by(sandbox);
    let script = "fetch('/words').then(reply => reply.text()).then(words => \
        root.innerHTML = `<article><p>${words} <a href=next>More</a></p></article>`)";
    site.server.route("/app.js", typed("text/javascript", script));
    site.server.route("/words", typed("text/plain", SENTENCE));
    let page = site.serve("/app", html(SHELL)).ok().says(SENTENCE);
    page.says(&format!("[More]({})", site.url("/next")));

    site.sandbox.manifest(&format!("sandbox: true\n{manifest}"));
    site.sandbox.reach(&["apply", "--offline"]).ok();
    site.read("/app").ok().says(SENTENCE);

    site.server.route("/app.js", typed("text/javascript", "throw 1"));
    site.read("/app").exits(1).says("reach::call::unreadable");
}
