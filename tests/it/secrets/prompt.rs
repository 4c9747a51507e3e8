//! The hidden prompt of `reach secret set`.

use super::terminal::Terminal;
use super::{TWITTER, WithSecrets};
use crate::support::Sandbox;

fn type_in(sandbox: &Sandbox, name: &str, keys: &str) -> Terminal {
    Terminal::start(sandbox.command(&["secret", "set", name])).answer("(hidden): ", keys)
}

#[test]
fn what_is_typed_is_not_shown_and_can_be_corrected() {
    let sandbox = Sandbox::new();
    let screen = type_in(&sandbox, "groq-key", "wrong\x15gsk_valu网\x7fe\r").exits(0);
    assert!(screen.contains("console.groq.com") && !screen.contains("gsk_"), "{screen}");
    assert_eq!(sandbox.stored()["groq-key"], "gsk_value");
}

#[test]
fn a_paste_arrives_whole_however_long_and_on_however_many_lines() {
    let sandbox = Sandbox::new();
    let long = format!("padding={}; {TWITTER}\r", "x".repeat(6000));
    for paste in [&long, include_str!("../../cases/cookies/export.json")] {
        sandbox.reach(&["secret", "unset", "twitter-cookies"]).ok();
        assert!(!type_in(&sandbox, "twitter-cookies", paste).exits(0).contains("aa11"));
        assert_eq!(sandbox.stored()["twitter-cookies"], TWITTER);
    }
}

#[test]
fn ctrl_c_stores_nothing_and_restores_the_terminal() {
    let sandbox = Sandbox::new();
    type_in(&sandbox, "groq-key", "gsk_\x03").exits(1);
    assert!(!sandbox.secrets_file().exists());
}
