//! What holds for any input. The seed is fixed, so a failure can be run again.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::document::YamlDocument;
use super::edit::{Change, edit};
use super::encoding::tests::every_encoding;
use super::{Manifest, schema};
use crate::model::pointer::child;
use crate::model::profile::{Choice, Origin};

const EXAMPLE: &str = include_str!("../../../reach.yaml.example");
const TEAM: &str = include_str!("../../../examples/team/reach.yaml");

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "profile", "profiles", "channels", "custom", "proxy", "server", "local", "web", "<<", ": ", ":", "- ", "? ",
    ", ", "[", "]", "{", "}", "\"", "'", "\\", "&a ", "*a", "!t ", "!!str ", "|", ">", "#", " #", "~", "%YAML 1.2",
    "---", "...", "\n", "\n", "\n  ", "\r\n", "\r", "\t", " ", "网", "🚀", "：", "\u{a0}", "\u{feff}", "1.10", "=",
];

fn pieces(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
}

/// Noise, YAML's own punctuation in any order, and sound manifests with a stretch replaced.
fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let damaged = (select(&[EXAMPLE, TEAM][..]), any::<Index>(), 0..12usize, pieces(4));
    let damaged = damaged.prop_map(|(text, at, length, insert)| {
        let start = at.index(text.len());
        [&text[..start], &insert, text.get(start + length..).unwrap_or_default()].concat()
    });
    let text = prop_oneof![pieces(25), damaged];
    let encoded =
        (text, select(every_encoding())).prop_map(|(text, encoding)| encoding.encode(&text));
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..40), 9 => encoded]
}

/// A list of channels, in any layout, for a key that is indented by `indent`.
fn any_list(indent: &'static str) -> impl Strategy<Value = String> {
    let names = prop::sample::subsequence(&["web", "github", "v2ex"][..], 0..=3);
    let comment = select(&["", " # 网, [x]", "  #"][..]);
    (names, select(&["", "'", "\""][..]), comment, any::<bool>(), 0..6).prop_map(
        move |(names, quote, comment, trailing, layout)| {
            let items: Vec<_> = names.iter().map(|name| format!("{quote}{name}{quote}")).collect();
            let last = if trailing && !items.is_empty() { "," } else { "" };
            let dashed = |dash: &str| {
                items.iter().map(|item| format!("\n{indent}{dash}{item}{comment}")).collect()
            };
            let broken = items.join(&format!(",{comment}\n{indent}  "));
            match layout {
                0 if !items.is_empty() => dashed("- "),
                1 if !items.is_empty() => dashed("    -  "),
                2 => format!(" [\n{indent}  {broken}{last}{comment}\n{indent} ]"),
                3 => format!(" [{broken}{last}]"),
                4 => format!(" [ {}{last} ]", items.join(",")),
                _ => format!(" [{}{last}]{comment}", items.join(", ")),
            }
        },
    )
}

fn any_layout() -> impl Strategy<Value = Vec<u8>> {
    let own = prop_oneof![
        select(&["", " # none", " {}", "\n    agents: [codex]"][..]).prop_map(str::to_owned),
        any_list("    ").prop_map(|list| format!("\n    channels:{list}")),
    ];
    let endings = (select(&["\n", "\r\n", "\r"][..]), select(&["", "\n", "\n\n# 🚀\n"][..]));
    (any_list(""), own, any::<bool>(), endings, select(every_encoding())).prop_map(
        |(top, own, swapped, (line_end, tail), encoding)| {
            let mut keys =
                [format!("channels:{top}"), format!("profiles:\n  server:\n  local:{own}")];
            keys.rotate_left(usize::from(swapped));
            encoding.encode(&format!("{}{tail}", keys.join("\n")).replace('\n', line_end))
        },
    )
}

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "", "~", "null", "NULL", "True", "false", "yes", "0", "-7", "+1", "007", "0x1F", "0o17", "0b11", "1.10", "1e3",
    ".5", "1_000", ".inf", ".nan", "1.2.3", "'1'", "'it''s'", "\"null\"", "\"\\u7f51\\t\\\n  b\"", "a\n  b\n\n  c",
    "'a\n  b'", "|\n  a\n\n   b", "|-\n  1", "|+\n  a\n", ">\n  a\n  b\n\n   c", ">2-\n   a", "!!str 1", "!!str",
    "!!int '1'", "!!float 1", "!!null ~", "!!bool 'true'", "!!int x", "!!bool 1", "[1, '1', ~]", "{a, b: }",
    "\n- a\n-\n- b: 1", "*one", "*map", "{<<: *map, b: 3}", "{c: 0, <<: [{a: 9}, *map]}",
];

fn pointers(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Object(map) => {
            map.iter().for_each(|(key, inner)| pointers(inner, child(&pointer, key), found))
        }
        Value::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, inner)| pointers(inner, child(&pointer, index), found));
        }
        _ => {}
    }
    found.push(pointer);
}

/// A sound manifest with one value replaced, or one key added, renamed or dropped.
fn any_near_miss() -> impl Strategy<Value = Value> {
    let values = json!([null, true, -1, 2.5, "", "x", "web", "A B", "local", "1.0", [], ["web", "web"], [{}], {}, {"x": 1}]);
    let values = select(values.as_array().unwrap().clone());
    let keys = select(&["x", "profile", "profiles", "channels", "web", "gh", "local", "a/~"][..]);
    (select(&[EXAMPLE, TEAM][..]), any::<Index>(), values, keys, 0..4).prop_map(
        |(text, at, other, key, how)| {
            let mut value = YamlDocument::read("example", text.as_bytes()).unwrap().value;
            let mut all = Vec::new();
            pointers(&value, String::new(), &mut all);
            match (value.pointer_mut(at.get::<String>(&all)).unwrap(), how) {
                (Value::Object(map), 0) => drop(map.insert(key.into(), other)),
                (Value::Object(map), 1 | 2) => {
                    let first =
                        map.keys().next().cloned().and_then(|first| map.shift_remove(&first));
                    map.extend(first.filter(|_| how == 1).map(|moved| (key.to_owned(), moved)));
                }
                (place, _) => *place = other,
            }
            value
        },
    )
}

proptest! {
    #![proptest_config(crate::tests::seeded(200))]

    #[test]
    fn any_bytes_are_read_or_refused_with_spans_on_characters_of_the_file(bytes in any_file()) {
        let diagnostics = Manifest::parse("reach.yaml", &bytes).err().map(|failure| failure.diagnostics);
        for diagnostic in diagnostics.unwrap_or_default() {
            let text = diagnostic.source.unwrap().text;
            prop_assert!(!diagnostic.message.is_empty() && !diagnostic.help.is_empty());
            for label in diagnostic.labels {
                prop_assert!(text.get(label.span.clone()).is_some(), "{label:?} in {text:?}");
            }
        }
    }

    #[test]
    fn a_text_means_what_it_does_to_serde_yaml(
        values in prop::collection::vec(select(VALUES), 1..6),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let keys = values.iter().enumerate().map(|(index, value)| format!("k{index}: {value}\n"));
        let text = format!("one: &one 1\nmap: &map {{a: 1, b: 2}}\n{}", keys.collect::<String>());
        let text = text.replace('\n', line_end);
        let theirs = serde_yaml::from_str(&text).ok().map(|mut value: serde_yaml::Value| {
            value.apply_merge().unwrap();
            json!(value)
        });
        let ours = YamlDocument::read("f", text.as_bytes()).ok().map(|document| document.value);
        prop_assert_eq!(ours, theirs, "{}", text);
    }

    #[test]
    fn an_edit_of_any_bytes_is_refused_or_gives_a_valid_manifest(bytes in any_file(), adding: bool) {
        let (change, channel) = if adding { (Change::Add, "v2ex") } else { (Change::Remove, "github") };
        if let Ok(edited) = edit("reach.yaml", &bytes, change, &[channel.into()], None, |_| Ok(Default::default())) {
            let manifest = Manifest::parse("reach.yaml", &edited.bytes).unwrap();
            for section in manifest.profiles.values() {
                prop_assert_eq!(section.channels.iter().any(|name| &**name == channel), adding);
            }
        }
    }

    #[test]
    fn add_then_remove_restores_the_bytes(bytes in any_layout(), to_local: bool) {
        let choice = to_local.then(|| Choice { text: "local".into(), origin: Origin::Flag });
        let channels = ["rss".to_owned(), "arxiv".to_owned()];
        let added = edit("reach.yaml", &bytes, Change::Add, &channels, choice.as_ref(), |_| Ok(Default::default())).unwrap();
        prop_assert_eq!(added.changes.len(), 2);
        let removed = edit("reach.yaml", &added.bytes, Change::Remove, &channels, choice.as_ref(), |_| Ok(Default::default())).unwrap();
        prop_assert!(removed.bytes == bytes, "{:?} came back as {:?}", bytes.escape_ascii().to_string(), removed.bytes.escape_ascii().to_string());
    }

    #[test]
    fn what_the_published_schema_rejects_is_refused_on_a_span(value in any_near_miss()) {
        static PUBLISHED: std::sync::LazyLock<jsonschema::Validator> = std::sync::LazyLock::new(|| {
            jsonschema::validator_for(&serde_json::from_str(&schema::text()).unwrap()).unwrap()
        });
        match Manifest::parse("reach.yaml", format!("{value:#}").as_bytes()) {
            Ok(_) => prop_assert!(PUBLISHED.is_valid(&value), "{value:#}"),
            Err(failure) => {
                let is_placed = failure.diagnostics.iter().all(|diagnostic| !diagnostic.labels.is_empty());
                prop_assert!(is_placed || value.is_null(), "{failure:#?}");
            }
        }
    }
}
