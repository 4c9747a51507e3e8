//! Nothing of a secret is left, however it is echoed, and other words stay whole.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::prelude::*;

use super::*;
use crate::model::catalog::secret::CookieSpec;

fn hiding_key(key: &str) -> Redactor {
    let mut redactor = Redactor::default();
    redactor.hide(&Secret::new(key), Some(Shape::Key));
    redactor
}

#[test]
fn nothing_of_a_private_text_is_left_and_other_words_stay_whole() {
    let mut redactor = Redactor::default();
    for secret in ["a=aa11; lang=en; on=true; y=2026", "abcdef", "defghi", "k9"] {
        redactor.hide(&Secret::new(secret), None);
    }
    redactor.hide_long(&Secret::new("on=true; id=0123456789abcdeX"), None);
    redactor.replace("nexus", "$HOST");
    redactor.replace("", "never");
    for (text, expected) in [
        ("sent a=aa11; lang=en; on=true; y=2026, got aa11 in en", "sent ***, got *** in en"),
        ("<abcdefghi> 网abcdef网", "<***> 网***网"),
        ("true in 2026: 0123456789abcdeX", "true in 2026: ***"),
        ("k9, Bearer%20k9, 钥k9 and ok99", "***, Bearer%20***, 钥*** and ok99"),
        ("nexus: connexuses", "$HOST: connexuses"),
    ] {
        assert_eq!(redactor.redact(text), expected);
    }
    assert!(!format!("{redactor:?}").contains("aa11"));
}

#[test]
fn a_needed_cookie_is_hidden_however_plain_and_its_name_never() {
    let spec: CookieSpec =
        serde_yaml::from_str("{domains: [a.test], required: [the_long_session, in]}").unwrap();
    let mut redactor = Redactor::default();
    let cookies = Secret::new("the_long_session=plain; in=true; theme=dark");
    redactor.hide(&cookies, Some(Shape::Cookies(&spec)));
    assert_eq!(
        redactor.redact("the_long_session plain is true and dark"),
        "the_long_session *** is true and dark"
    );
}

#[test]
fn every_part_of_a_proxy_is_hidden() {
    let mut redactor = Redactor::default();
    redactor.hide(&Secret::new("http://someone:p%40ss@host:3128"), Some(Shape::Proxy));
    for part in ["someone", "p%40ss", "p@ss", "host:3128", "c29tZW9uZTpwQHNz"] {
        assert_eq!(redactor.redact(&format!("http://a.test {part}")), "http://a.test ***");
    }
}

#[test]
fn a_piece_is_hidden_in_a_message_and_left_in_content() {
    let key = "github_pat_11ABCDEFG0123456789";
    assert_eq!(hiding_key(key).redact("ends in EFG0123456789."), "ends in ***.");
    let mut content = Redactor::default();
    content.hide_long(&Secret::new(key), Some(Shape::Key));
    let page = "Tokens start with github_pat_11…, as github\\_pat\\_11ABCDEFG0123456789 does";
    assert_eq!(content.redact(page), "Tokens start with github_pat_11…, as *** does");
    for key in ["password", "k3y-0f-10c"] {
        content.hide_long(&Secret::new(key), Some(Shape::Key));
    }
    assert_eq!(content.redact("a password: k3y-0f-10c"), "a password: ***");
}

#[test]
fn a_cut_leaves_no_start_in_a_message_and_less_than_half_in_content() {
    let key = "gK7dQ2mZ9xW4";
    for cut in 1..key.len() {
        assert_eq!(hiding_key(key).redact(&format!("key={}…", &key[..cut])), "key=***…");
    }
    assert_eq!(hiding_key(key).redact("Loading… plan g..."), "Loading… plan g...");
    let mut content = Redactor::default();
    content.hide_long(&Secret::new(key), Some(Shape::Key));
    assert_eq!(content.redact("gK7dQ2… gK7dQ2mZ9xW…"), "***… ***…");
}

fn each(text: &str, write: impl Fn(char) -> String) -> String {
    text.chars().map(write).collect()
}

fn as_utf16(character: char) -> String {
    character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
}

/// The ways in which a service or a tool escapes a text.
const ESCAPES: [fn(&str) -> String; 10] = [
    |text| text.to_owned(),
    |text| {
        let quoted = serde_json::to_string(text).unwrap();
        quoted[1..quoted.len() - 1].replace('/', "\\/")
    },
    |text| each(text, |c| if c.is_ascii_alphanumeric() { c.into() } else { as_utf16(c) }),
    |text| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string(),
    |text| text.bytes().map(|byte| format!("%{byte:02x}")).collect(),
    |text| url::form_urlencoded::byte_serialize(text.as_bytes()).collect(),
    |text| html_escape::encode_safe(text).into_owned(),
    |text| each(text, |c| if c.is_alphanumeric() { c.into() } else { format!("&#{};", c as u32) }),
    |text| text.as_bytes().escape_ascii().to_string(),
    |text| each(text, |c| if "_*[]".contains(c) { format!("\\{c}") } else { c.into() }),
];

/// A key that starts and ends with letters that no escape or neighbour here has.
fn key() -> impl Strategy<Value = String> {
    "[G-M]{3}[ -~é密😀]{0,60}[G-M]"
}

proptest! {
    #![proptest_config(crate::tests::seeded(200))]

    #[test]
    fn no_escape_of_a_key_survives_even_within_another(
        key in key(),
        (inner, outer) in (0..ESCAPES.len(), 0..ESCAPES.len()),
        before in "[ -~]{0,20}",
    ) {
        let echo = ESCAPES[outer](&ESCAPES[inner](&key));
        let shown = hiding_key(&key).redact(&format!("{before}: {echo}, it said"));
        prop_assert!(shown.ends_with(": ***, it said"), "{echo} became {shown}");
    }

    #[test]
    fn no_cut_leaves_more_than_two_characters(key in key(), escape in 0..ESCAPES.len()) {
        let (redactor, echo) = (hiding_key(&key), ESCAPES[escape](&key));
        let start = ESCAPES[escape](&key[..3]).len();
        for (cut, _) in echo.char_indices().filter(|&(cut, _)| cut >= start) {
            let shown = redactor.redact(&format!("said: {}…", echo[..cut].trim_end()));
            prop_assert_eq!(shown, "said: ***…", "{} cut at {}", echo, cut);
        }
    }

    #[test]
    fn no_place_in_base64_or_a_wrapped_line_survives(
        key in "[0-9A-Za-z/=_?>-]{8,60}",
        before in "[ -~]{0,9}",
        width in 1..30usize,
    ) {
        let (redactor, sent) = (hiding_key(&key), format!("{before}{key}:more"));
        for engine in [BASE64_STANDARD, BASE64_URL_SAFE] {
            let shown = redactor.redact(&engine.encode(&sent));
            // All that is left is what the neighbours take up.
            let most = (before.len() * 8).div_ceil(6) + "***".len() + 11;
            prop_assert!(shown.contains("***") && shown.len() <= most, "{shown}");
        }
        let lines = Vec::from_iter(key.as_bytes().chunks(width).map(String::from_utf8_lossy));
        prop_assert_eq!(redactor.redact(&lines.join("\n  ")), "***");
        prop_assert_eq!(redactor.redact(&hex::encode_upper(&key)), "***");
    }

    #[test]
    fn no_text_makes_it_panic(key in "[a%2\\\\u0&#; 网.…]{1,12}", text in "[a%2\\\\u0&#; 网.…]{0,40}") {
        hiding_key(&key).redact(&text);
    }
}
