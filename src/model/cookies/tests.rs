//! Each form gives the same cookies, and each fault its own refusal.

use proptest::prelude::*;

use super::*;

fn spec(required: &[&str]) -> CookieSpec {
    CookieSpec {
        domains: vec!["x.com".into(), "twitter.com".into()],
        required: required.iter().map(|&name| name.into()).collect(),
        optional: Vec::new(),
        login: None,
    }
}

fn kept(text: &str) -> Result<String, CookieError> {
    select(text, &spec(&["auth_token", "ct0"])).map(|cookies| header(&cookies))
}

#[test]
fn every_form_gives_the_needed_cookies_and_no_others() {
    let forms = [
        "ct0=b!==; lang=en; auth_token=aa",
        "cookie:auth_token=aa;ct0=b!==;\r\n",
        "'Cookie: auth_token=aa; ct0=b!=='",
        "Cookie: \"auth_token=aa; ct0=b!==\"",
        "  \"cookie\": \"auth_token=aa; ct0=b!==\",",
        "“auth_token=aa; ct0=b!==”",
        "auth_token = aa\rct0 = b!==\r",
        "Cookie: auth_token=aa;\n  ct0=b!==",
        "# mine\nauth_token=aa; ct0=b!==; auth_token=aa; g={\"a\":1}",
        "GET /?ct0=no HTTP/2\nHost: x.com\nCookie: auth_token=aa; ct0=b!==\nX: y; ct0=no",
        "accept\n*/*\ncookie\nauth_token=aa; ct0=b!==\nreferer\nhttps://x.com/?a=1;ct0=no",
        "curl 'https://x.com/?ct0=no' \\\n  -H 'accept: */*' \\\n  -b 'auth_token=aa; ct0=b!=='",
        "curl \"https://x.com\" -H $'Cookie: auth_token=aa; ct0=b\\u0021=='",
        "curl https://x.com -H $'cookie: auth_token=aa; ct0=b\\041==' --compressed",
        r#"{"auth_token": "aa", "ct0": "b!==", "saved_at": 1}"#,
        r#"{"Request Cookies": {"auth_token": "aa", "ct0": "b!=="}}"#,
        r#"{"cookies": [{"name": "auth_token", "value": "aa"}, {"Name": "ct0", "Value": "b!=="}]}"#,
        "auth_token\taa\t.x.com\t/\t2030\t50\nct0\tb!==\t.x.com\t/\nct0\tno\t.other.com\t/",
        ".x.com\tTRUE\t/\tTRUE\t\tauth_token\taa\n#HttpOnly_.X.com\tTRUE\t/\tTRUE\t0\tct0\tb!==",
        ".x.com   TRUE  /  TRUE  0  auth_token   aa\n.x.com TRUE / FALSE 0 ct0 b!==",
        "curl ^\"https://x.com/^\" ^\r\n  -H ^\"a: ^\\^\"b^\\^\"^\" ^\r\n  -b ^\"auth_token=aa; ct0=b^!==^\"",
        "curl.exe \"https://x.com/\" ^\n  -H \"Cookie: auth_token=aa; ct0=b!==\"",
        "curl 'https://other.test/' -b 'ct0=no' ;\ncurl 'https://api.x.com/' -b 'auth_token=aa; ct0=b!=='",
        "Here:\r\n```json\r\n{\"auth_token\": \"aa\", \"ct0\": \"b!==\"}\r\n```\r\nKeep it safe.",
        "```auth_token=aa; ct0=b!==```",
        "export COOKIE=\"lang=en; auth_token=aa; ct0=b!==\"",
        "cookies = 'lang=en; auth_token=aa; ct0=b!==';",
        "Name\tValue\tDomain\tPath\nauth_token \t aa \t .x.com \t /\nct0\tb!==\t.x.com\t/",
        "nameless; auth_token=aa; ct0=b!==",
    ];
    for form in forms {
        assert_eq!(kept(form).as_deref(), Ok("auth_token=aa; ct0=b!=="), "{form}");
    }
}

#[test]
fn the_sites_preferred_domain_wins_and_lookalikes_never_count() {
    let row = |domain, name, value| format!("{domain}\tTRUE\t/\tTRUE\t0\t{name}\t{value}\n");
    let text = [
        row(".netflix.com", "ct0", "lookalike"),
        row(".twitter.com", "ct0", "old"),
        row("api.x.com", "ct0", "narrow"),
        row(".x.com", "ct0", "new"),
        row("mobile.twitter.com", "auth_token", "aa"),
    ];
    assert_eq!(kept(&text.concat()).as_deref(), Ok("auth_token=aa; ct0=new"));
    assert_eq!(select(&text[0], &spec(&[])).err(), Some(CookieError::OtherSites));
}

#[test]
fn a_site_with_no_names_listed_keeps_all_of_its_own() {
    let cookies = select("SID=1; PREF=a=b c; empty=", &spec(&[])).unwrap();
    assert_eq!(header(&cookies), "SID=1; PREF=a=b c");
    let again = select(&netscape(&cookies, "x.com"), &spec(&[])).unwrap();
    assert_eq!(header(&again), "SID=1; PREF=a=b c");
}

#[test]
fn each_fault_has_its_refusal() {
    let missing = |names: &[&str]| CookieError::Missing(names.iter().map(|&n| n.into()).collect());
    let cases = [
        ("aa bb", CookieError::Unrecognised),
        ("[]", CookieError::Unrecognised),
        ("[{\"name\":\n x", CookieError::BadJson(2, 2)),
        ("auth_token=aa; ct0=", missing(&["ct0"])),
        ("lang=en", missing(&["auth_token", "ct0"])),
        ("auth_token=aa; ct0=1; ct0=2", CookieError::Twice("ct0".into())),
        ("auth_token=aa; ct0=bb…cc", CookieError::BadCharacter),
        (r#"{"auth_token": "a\r\nHost: b", "ct0": "c"}"#, CookieError::BadCharacter),
    ];
    for (text, refusal) in cases {
        assert_eq!(kept(text), Err(refusal), "{text}");
    }
}

#[test]
fn a_paste_that_is_half_understood_is_refused() {
    let pastes = [
        "auth_token=aa; ct0=bb\nbb",
        "auth_token=aa\naa; ct0=bb",
        "auth_token=aa; ct0=bb\nbb==",
        "Host: x.com\nCookie: auth_token=aa; ct0=bb\nbb; id=v1:2\nAccept: */*",
        ".x.com\tTRUE\t/\tTRUE\t0\tauth_token\taa\n.x.com\tTRUE\t/\tTRUE\t0\tct0\tbb\nbb",
        "auth_token=aa; ct0=bb (from Chrome)",
        "auth_token=aa; ct0=bb；lang=en",
        "auth_token=aa; ct0=bb...",
        "auth_token=aa; ct0=bb\"",
        "get(url, cookie=\"lang=en; auth_token=aa; ct0=bb\")",
        "curl 'https://x.com/' -b 'auth_token=aa; ct0=bb",
        "curl \"https://x.com/\" ^\n  -H \"cookie: auth_token=aa; ct0=b^%^2C\"",
        "curl 'https://other.test/' -b 'auth_token=aa; ct0=bb'",
        "```\nauth_token=aa; ct0=bb",
    ];
    for paste in pastes {
        assert!(kept(paste).is_err(), "{paste}");
    }
    let script =
        "$session = New-Object Session\n$session.Cookies.Add((New-Object Cookie(\"a\", \"1\")))";
    for paste in [script, "my cookies: SID=1; PREF=2"] {
        assert!(matches!(select(paste, &spec(&[])), Err(CookieError::Unclear(_))), "{paste}");
    }
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn what_is_stored_reads_back_the_same(a in "[!-:<-~]{1,20}", b in "[!-:<-~]{1,20}") {
        let text = format!("auth_token={a}; ct0={b}");
        let has_stray_quote = |value: &str| value.find('"') == Some(value.len() - 1);
        let is_damaged = has_stray_quote(&a) || has_stray_quote(&b);
        let expected = if is_damaged { Err(CookieError::BadCharacter) } else { Ok(text.clone()) };
        prop_assert_eq!(kept(&text), expected);
    }

    #[test]
    fn no_text_makes_it_panic(text in "(curl |cookie:|\\[)?[a=;'\"$\\\\u0 \t\n网/.]{0,40}") {
        let _ = kept(&text);
    }
}
