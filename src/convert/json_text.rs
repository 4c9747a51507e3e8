//! Parsing the JSON of a reply, within limits.
//!
//! serde_json alone refuses two things that services send: a thread that nests more than 128 deep,
//! and a string that was cut between the two halves of an emoji.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::error::{ConvertError, excerpt};

/// A reply in a thread takes two to five levels. Copying, printing and dropping a value all
/// recurse, and this many levels take under half of the 8 MiB stack that reach's threads have.
const DEEPEST: usize = 1024;
/// A value takes some tens of bytes in memory, however few it takes in the text.
const MOST_VALUES: usize = 2_000_000;

pub fn parse(text: &str) -> Result<Value, ConvertError> {
    check_limits(text)?;
    let text = mend_surrogates(text);
    let mut parser = parser(&text);
    let value = Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    value.map_err(|error| not_json(&error, &text))
}

/// Documents that follow each other, as a list.
pub fn parse_lines(text: &str) -> Result<Value, ConvertError> {
    check_limits(text)?;
    let text = mend_surrogates(text);
    let documents: Result<Value, _> = parser(&text).into_iter::<Value>().collect();
    documents.map_err(|error| not_json(&error, &text))
}

fn parser(text: &str) -> Deserializer<serde_json::de::StrRead<'_>> {
    let mut parser = Deserializer::from_str(text);
    parser.disable_recursion_limit();
    parser
}

fn not_json(error: &serde_json::Error, text: &str) -> ConvertError {
    let reason = format!("the reply is not JSON: {error}");
    ConvertError::Unreadable { reason, found: excerpt(text) }
}

fn check_limits(text: &str) -> Result<(), ConvertError> {
    let (mut at, mut depth, mut values) = (0, 0_usize, 0);
    let mut in_string = false;
    while let Some(&byte) = text.as_bytes().get(at) {
        match (in_string, byte) {
            (true, b'\\') => at += 1,
            (_, b'"') => in_string = !in_string,
            (true, _) => {}
            (false, b'[' | b'{') => (depth, values) = (depth + 1, values + 1),
            (false, b']' | b'}') => depth = depth.saturating_sub(1),
            (false, b',') => values += 1,
            (false, b'\n' | b' ') if depth == 0 => values += 1,
            // The parser will stop here, and say that a page or a text is not JSON.
            (false, b'<') => break,
            (false, _) => {}
        }
        if depth > DEEPEST {
            return Err(ConvertError::TooLarge(format!(
                "the JSON is nested more than {DEEPEST} deep"
            )));
        }
        if values > MOST_VALUES {
            return Err(ConvertError::TooLarge(format!(
                "the JSON has more than {MOST_VALUES} values"
            )));
        }
        at += 1;
    }
    Ok(())
}

/// JSON with U+FFFD in place of each escape that is a lone half of a surrogate pair.
pub fn mend_surrogates(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(text);
    let mut next = 0;
    for (at, _) in text.match_indices('\\') {
        if at < next {
            continue;
        }
        next = at + 2;
        match (code_unit(text, at), code_unit(text, at + 6)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => next = at + 12,
            (Some(0xd800..=0xdfff), _) => mended.to_mut().replace_range(at + 2..at + 6, "fffd"),
            _ => {}
        }
    }
    mended
}

/// The number in a `\u` escape at `at`.
fn code_unit(text: &str, at: usize) -> Option<u16> {
    u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn half_an_emoji_spoils_only_itself() {
        for (text, expected) in [
            (r#""a\ud83c""#, "a\u{fffd}"),
            (r#""\uDF0Aa\ud83c\ud83c\udf0a\ud83c\n""#, "\u{fffd}a\u{fffd}🌊\u{fffd}\n"),
            (r#""\\ud83c \"[ 网""#, "\\ud83c \"[ 网"),
        ] {
            assert_eq!(parse(text).unwrap(), expected);
        }
        assert_eq!(parse_lines("1\n[\"\\ud83c\"]\n").unwrap(), json!([1, ["\u{fffd}"]]));
    }

    #[test]
    fn the_deepest_value_can_be_copied_printed_and_dropped() {
        let work = || {
            for (open, close) in [("[", "]"), ("{\"a\":", "}")] {
                let text = format!("{}1{}", open.repeat(DEEPEST), close.repeat(DEEPEST));
                let value = parse(&text).unwrap();
                assert_eq!(value.clone().to_string(), text);
                assert!(matches!(parse(&format!("[{text}]")), Err(ConvertError::TooLarge(_))));
            }
        };
        std::thread::Builder::new().stack_size(4 << 20).spawn(work).unwrap().join().unwrap();
    }

    #[test]
    fn too_many_values_are_refused_and_other_text_is_not_json() {
        let numbers = format!("[{}0]", "0,".repeat(MOST_VALUES));
        assert!(matches!(parse(&numbers), Err(ConvertError::TooLarge(_))));
        for text in ["", "1 2", "{\"a\":", &format!("<p>{}", "[".repeat(5000))] {
            assert!(matches!(parse(text), Err(ConvertError::Unreadable { .. })), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn a_string_reads_as_its_code_units_do(
            units in prop::collection::vec(prop_oneof![0xd7fe..0xe002_u16, 0x20..0x60_u16], 0..12)
        ) {
            let escapes: String = units.iter().map(|unit| format!("\\u{unit:04x}")).collect();
            prop_assert_eq!(parse(&format!("\"{escapes}\"")).unwrap(), String::from_utf16_lossy(&units));
        }

        #[test]
        fn no_text_makes_it_panic(text in r#"(\\u|d83c|[\[\]{}",:1网\\ ])*"#) {
            let _ = (parse(&text), parse_lines(&text));
        }
    }
}
