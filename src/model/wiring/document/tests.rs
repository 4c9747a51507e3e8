//! Whatever the file, the entry goes in and comes out and the bytes are as they were.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::*;

fn slot(format: ConfigFormat) -> EntryAddress {
    let parents: &[&str] = match format {
        ConfigFormat::Json5 => &["mcp", "servers"],
        _ => &["mcp"],
    };
    EntryAddress {
        format,
        parents: parents.iter().map(|&key| key.into()).collect(),
        name: "reach".into(),
    }
}

fn entry() -> Value {
    json!({"command": "reach", "args": ["mcp"]})
}

fn put(format: ConfigFormat, text: Option<&str>) -> (String, InsertedScaffold) {
    let (after, scaffold) = slot(format).put(text, &entry(), &Map::new()).unwrap();
    (after, scaffold.unwrap())
}

/// Wires, changes the entry, and unwires at both stages.
fn assert_round_trip(format: ConfigFormat, original: &str) {
    let slot = slot(format);
    let (wired, scaffold) = put(format, Some(original));
    assert_eq!(slot.get(&wired), Ok(Some(entry())), "{wired}");
    assert_eq!(slot.remove(&wired, &scaffold).unwrap().as_deref(), Some(original), "{wired}");

    let other = json!({"args": vec!["a \"long\" 列表"; 12], "env": {"A": "${A}"}, "limit": 9});
    let (changed, _) = slot.put(Some(&wired), &other, &Map::new()).unwrap();
    assert_eq!(slot.get(&changed), Ok(Some(other)), "{changed}");
    assert_eq!(slot.remove(&changed, &scaffold).unwrap().as_deref(), Some(original), "{changed}");
}

fn pick(choices: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(choices).prop_map(String::from)
}

/// What may stand between two JSON tokens.
fn gap() -> impl Strategy<Value = String> {
    const PIECES: &[&str] =
        &[" ", "\t", "\n", "\r\n", "\n  ", "\n\t", "// a, }  \n", "//\r\n", "/* {注 */", "/*\n*/"];
    vec(pick(PIECES), 0..3).prop_map(|pieces| pieces.concat())
}

/// An object of random members and layout, in which the way along `keys` may be partly there.
fn object(format: ConfigFormat, keys: &'static [&'static str]) -> BoxedStrategy<String> {
    const JSON: &[&str] = &[
        r#""a""#,
        r#""reach-global""#,
        r#""\u00e9\ud83d }, // 网""#,
        r#""$schema""#, // also keys
        "1.50",
        "null",
        "[1, {}]",
        "{}",
        r#"{"reach": {"mcp": 1}}"#,
    ];
    // jsonc-parser refuses a comment that touches a bare key.
    const JSON5: &[&str] =
        &["bare ", "'single \" '", r#""a""#, "$x ", "0xFF", "+.5", "[1,]", "NaN"];
    let (words, values) = match format {
        ConfigFormat::Json5 => (&JSON5[..4], &JSON5[4..]),
        _ => (&JSON[..4], &JSON[2..]),
    };
    let inner = match keys {
        [key, rest @ ..] => {
            let named = move |value| (format!("\"{key}\""), value);
            proptest::option::of(object(format, rest).prop_map(named)).boxed()
        }
        [] => Just(None).boxed(),
    };
    (vec((pick(words), pick(values)), 0..3), inner, 0..3usize, vec(gap(), 17), any::<bool>())
        .prop_map(move |(mut members, inner, at, gaps, trailing)| {
            members.splice(at.min(members.len())..at.min(members.len()), inner);
            let member = |((key, value), gap): (&(String, String), &[String])| {
                format!("{}{key}{}:{}{value}{}", gap[0], gap[1], gap[2], gap[3])
            };
            let list: Vec<_> = members.iter().zip(gaps.chunks(4)).map(member).collect();
            let trailing = trailing && format != ConfigFormat::Json && !list.is_empty();
            format!("{{{}{}{}}}", list.join(","), if trailing { "," } else { "" }, gaps[16])
        })
        .boxed()
}

fn json_file(format: ConfigFormat) -> impl Strategy<Value = String> {
    let keys: &[&str] = if format == ConfigFormat::Json5 { &["mcp", "servers"] } else { &["mcp"] };
    let document = prop_oneof![1 => Just(String::new()), 12 => object(format, keys)];
    (pick(&["", "", "\u{feff}"]), gap(), document, gap(), pick(&["", "", "// end"]))
        .prop_map(|(mark, a, document, b, end)| format!("{mark}{a}{document}{b}{end}"))
}

fn toml_file() -> impl Strategy<Value = String> {
    const FILLER: &[&str] = &["", "\n", "  \n", "# [mcp.reach]\n", "\t# 注\r\n", "\r\n\r\n"];
    const TOP: &[&str] =
        &["", "model='o'  # why\n", "t = '''\n[mcp.reach]\n'''\r\n", "when = 2026-01-01\nn=nan\n"];
    const SERVERS: &[(&str, &str)] = &[
        ("", ""),
        ("", "[mcp]\n"),
        ("", "[mcp]\r\nother = { command = \"x\" }\r\n"),
        ("", "  [ mcp . \"other\" ] # theirs\n\tcommand = 'x'\n[mcp.other.env]\nA = '1'\n"),
        ("", "[mcp.reach-global]\nargs = [\n  'a', # b\n]\n"),
        ("mcp.other.command = 'x'\n", ""),
        ("mcp = {}\n", ""),
        ("mcp = { }\n", ""),
        ("mcp={other={command='x'}} # inline\n", ""),
        ("mcp = {\n  other = { command = 'x' },\n}\n", ""),
    ];
    const TABLES: &[&str] = &["", "[projects.\"/a b\"]\ntrust='yes'\n", "[[hooks]]\n[[hooks]]\n"];
    let parts = (pick(&["", "", "\u{feff}"]), pick(TOP), select(SERVERS), pick(TABLES));
    (parts, vec(pick(FILLER), 4), any::<bool>()).prop_map(|(parts, fill, unfinished)| {
        let (mark, top, (keys, tables), more) = parts;
        let text = [&*mark, &fill[0], &top, keys, &fill[1], tables, &fill[2], &more, &fill[3]];
        if unfinished { text.concat().trim_end().to_owned() } else { text.concat() }
    })
}

proptest! {
    #![proptest_config(crate::tests::seeded(1000))]

    #[test]
    fn unwiring_restores_any_json(text in json_file(ConfigFormat::Json)) {
        assert_round_trip(ConfigFormat::Json, &text);
    }

    #[test]
    fn unwiring_restores_any_jsonc(text in json_file(ConfigFormat::Jsonc)) {
        assert_round_trip(ConfigFormat::Jsonc, &text);
    }

    #[test]
    fn unwiring_restores_any_json5(text in json_file(ConfigFormat::Json5)) {
        assert_round_trip(ConfigFormat::Json5, &text);
    }

    #[test]
    fn unwiring_restores_any_toml(text in toml_file()) {
        assert_round_trip(ConfigFormat::Toml, &text);
    }

    #[test]
    fn a_damaged_file_is_refused_or_restored(
        (format, text) in prop_oneof![
            (Just(ConfigFormat::Json5), json_file(ConfigFormat::Json5)),
            (Just(ConfigFormat::Toml), toml_file()),
        ],
        lost in 0..80usize,
    ) {
        let kept = text.chars().enumerate().filter(|&(at, _)| at != lost);
        let text: String = kept.map(|(_, character)| character).collect();
        if let Ok((wired, Some(scaffold))) = slot(format).put(Some(&text), &entry(), &Map::new()) {
            assert_eq!(slot(format).remove(&wired, &scaffold), Ok(Some(text)));
        }
    }
}

#[test]
fn the_entry_is_written_in_the_files_own_style() {
    let cases = [
        (
            ConfigFormat::Json,
            "{\r\n\t\"mcp\": {\r\n\t\t\"a\": 1 // why\r\n\t}\r\n}",
            "{\r\n\t\"mcp\": {\r\n\t\t\"a\": 1, // why\r\n\t\t\"reach\": {\r\n\t\t\t\"command\": \
             \"reach\",\r\n\t\t\t\"args\": [\"mcp\"]\r\n\t\t}\r\n\t}\r\n}",
        ),
        (
            ConfigFormat::Jsonc,
            r#"{"a": 1,}"#,
            r#"{"a": 1, "mcp": {"reach": {"command": "reach", "args": ["mcp"]}},}"#,
        ),
        (
            ConfigFormat::Toml,
            "a = 1",
            "a = 1\n\n[mcp.reach]\ncommand = \"reach\"\nargs = [\"mcp\"]\n",
        ),
    ];
    for (format, before, after) in cases {
        assert_eq!(put(format, Some(before)).0, after);
    }
}

#[test]
fn a_file_made_for_the_entry_goes_with_it_even_after_a_checkout() {
    for format in [ConfigFormat::Json, ConfigFormat::Json5, ConfigFormat::Toml] {
        let (wired, scaffold) = put(format, None);
        assert_eq!(slot(format).remove(&wired, &scaffold), Ok(None));
        let presumed = slot(format).presumed_scaffold(&Map::new());
        assert_eq!(slot(format).remove(&wired.replace('\n', "\r\n"), &presumed), Ok(None));
    }
}

#[test]
fn what_others_added_beside_the_entry_stays() {
    let cases = [
        (
            ConfigFormat::Json,
            "    }\n",
            "    },\n    \"b\": 2\n",
            "{\n  \"mcp\": {\n    \"b\": 2\n  }\n}\n",
        ),
        (
            ConfigFormat::Json,
            "\"mcp\": {",
            "\"mcp\": { // mine",
            "{\n  \"mcp\": { // mine\n  }\n}\n",
        ),
        (ConfigFormat::Json, "{\n  \"mcp", "{\n  \"a\": 1,\n  \"mcp", "{\n  \"a\": 1\n}\n"),
        (ConfigFormat::Toml, "\"]\n", "\"]\n# mine\n[b]\n", "# mine\n[b]\n"),
    ];
    for (format, old, new, left) in cases {
        let (wired, scaffold) = put(format, None);
        let after = slot(format).remove(&wired.replace(old, new), &scaffold);
        assert_eq!(after.unwrap().as_deref(), Some(left));
    }
}

#[test]
fn someone_elses_entry_is_replaced_in_whatever_form_it_has() {
    let forms = [
        "[mcp.reach]\ncommand = 'x'\n[keep]\n[mcp.reach.env]\nA = '1'\n",
        "mcp.reach.command = 'x'\nmcp.reach.url = '''\n'''\n[keep]\n",
        "[mcp]\nreach = { command = 'x' }\n[keep]\n",
        "mcp = { a = 1, reach = { command = 'x' } }\n[keep]\n",
    ];
    let slot = slot(ConfigFormat::Toml);
    for before in forms {
        let (after, scaffold) = slot.put(Some(before), &entry(), &Map::new()).unwrap();
        assert_eq!((slot.get(&after), scaffold), (Ok(Some(entry())), None), "{after}");
        let left = slot.remove(&after, &InsertedScaffold::default()).unwrap().unwrap();
        assert!(left.contains("[keep]") && !left.contains("reach"), "{left}");
    }
}

#[test]
fn an_error_gives_the_place_and_none_of_the_text() {
    let cases = [
        (ConfigFormat::Json, "{\n  \"token\": \"hunter2\",\n}", "line 2, column 21"),
        (ConfigFormat::Json, "[\"hunter2\"]", "the top level is not an object"),
        (ConfigFormat::Json, "{\"mcp\": \"hunter2\"}", "column 9: `mcp` is not an object"),
        (ConfigFormat::Jsonc, "{\"mcp\": {}, \"mcp\": {}}", "`mcp` is written twice"),
        (ConfigFormat::Toml, "a = 1\ntoken = hunter2\n", "line 2, column 9"),
        (ConfigFormat::Toml, "mcp = 'hunter2'\n", "`mcp` is not a map"),
    ];
    for (format, text, expected) in cases {
        let EditError(reason) = slot(format).get(text).unwrap_err();
        assert!(reason.contains(expected) && !reason.contains("hunter2"), "{reason}");
    }
}

#[test]
fn yaml_gets_its_bytes_back() {
    for original in [
        "",
        "# nothing yet",
        "---\nmodel: x",
        "\u{feff}model: x\r\n",
        "mcp:",
        "mcp: {}\nmodel: x\n",
        "mcp: {}  # none",
        "'mcp': null\n1: one\n",
        "mcp:\n    # mine\n    reach-two:\n        args:\n        - a\n\n# next\nmodel: x\n",
        "mcp:\r\n  mine: {command: a}",
        "prompt: |\n  mcp:\n    reach: no\nother:\n  mcp: {}\n",
    ] {
        assert_round_trip(ConfigFormat::Yaml, original);
    }
}

#[test]
fn yaml_with_no_room_is_refused_and_not_quoted() {
    for text in [
        "mcp: {mine: {token: s3cret}}\n",
        "mcp: [s3cret]\n",
        "{a: s3cret}\n",
        "a: s3cret\n---\nb: 1\n",
        "s3cret: 1\ns3cret: 2\n",
        "a: |\n  s3cret",
        "a: &all\n  s3cret: {}\nmcp: *all\n",
    ] {
        let refusal = slot(ConfigFormat::Yaml).put(Some(text), &entry(), &Map::new()).unwrap_err();
        assert!(!refusal.0.contains("s3cret"), "{text}");
    }
}
