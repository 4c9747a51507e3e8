//! A secret that a service or a tool repeats in a failure.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::{WithSecrets, applied, with_wiki};
use crate::support::{Response, Server};

const KEY: &str = "QZX/\"JWV+KQJ=\\ZZQ&XJW";

fn refusal(words: String) -> Response {
    Response { status: 401, ..Response::ok(words) }
}

#[test]
fn an_echoed_key_is_hidden_in_any_spelling_and_on_both_sides_of_the_cut() {
    let server = Server::start();
    let sandbox = with_wiki(&server, "");
    sandbox.set_secret("wiki-key", KEY).ok();
    let escaped = json!(KEY).to_string().trim_matches('"').replace('/', "\\/");
    for echo in [KEY.to_owned(), escaped, utf8_percent_encode(KEY, NON_ALPHANUMERIC).to_string()] {
        for before in [0, 384, 390, 394, 395, 396] {
            server.route("/new", refusal(format!("{} {echo} is wrong", "a".repeat(before))));
            let mut outcome =
                sandbox.reach(&["call", "wiki", "new", "--json"]).exits(1).says("***");
            for piece in ["QZX", "JWV", "KQJ", "ZZQ", "XJW"] {
                outcome = outcome.never_says(piece);
            }
        }
    }
}

#[test]
fn a_cut_after_a_keys_first_characters_leaves_none_of_them() {
    let server = Server::start();
    let sandbox = with_wiki(&server, "");
    sandbox.set_secret("wiki-key", KEY).ok();
    for before in [397, 398] {
        server.route("/new", refusal(format!("{} {KEY} is wrong", "a".repeat(before))));
        sandbox.reach(&["call", "wiki", "new", "--json"]).exits(1).says("a ***…");
    }
}

#[test]
fn a_short_key_is_hidden_and_a_cookie_that_is_an_ordinary_word_is_not() {
    let server = Server::start();
    let sandbox = with_wiki(&server, "");
    sandbox.set_secret("wiki-key", "k9").ok();
    sandbox.set_secret("wiki-cookies", "sid=abc; lang=true").ok();
    server.route("/new", refusal("k9 and abc: expired is true".into()));
    sandbox.reach(&["call", "wiki", "new"]).exits(1).says("*** and ***: expired is true");
}

#[test]
fn a_key_that_a_tool_prints_across_the_cut_is_hidden() {
    let script = format!("echo \"{} $GH_TOKEN\" >&2; exit 1", "a".repeat(390));
    let sandbox = applied("github", &[("gh", &script)]);
    sandbox.set_secret("github-token", "QZXJWVKQJZZQXJW").ok();
    let outcome = sandbox.reach(&["call", "github", "repo", "a/b", "--backend", "gh", "--json"]);
    outcome.exits(1).says("***…").never_says("QZX");
}
