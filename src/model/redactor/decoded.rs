//! A text with its escapes undone, so that a secret is found in it however it was written.
//!
//! A secret and a text are decoded alike, and then compared. So it does not matter whether `%41` in
//! a secret was an escape, nor how many times a service escaped it again.

use std::ops::Range;

/// The longest name or number of an HTML entity that is read, with its `&` and `;`.
const LONGEST_ENTITY: usize = 12;

/// In lower case, and without what encoders add or swap: white space, `+` and `\`.
pub struct Decoded {
    pub bytes: Vec<u8>,
    /// Where each byte stood in the text.
    spans: Vec<Range<u32>>,
}

impl Decoded {
    pub fn new(text: &str) -> Self {
        let length = u32::try_from(text.len()).expect("no reply or output comes near 4 GiB");
        let (mut bytes, mut spans) = (Vec::new(), Vec::<Range<u32>>::new());
        for (at, byte) in (0..length).zip(text.bytes()) {
            bytes.push(byte);
            spans.push(at..at + 1);
            // What an escape stands for may end another.
            while let Some((written, meant)) = escape_at_end(&bytes) {
                let kept = bytes.len() - written;
                let span = spans[kept].start..at + 1;
                bytes.truncate(kept);
                bytes.extend(meant);
                spans.truncate(kept);
                spans.resize(bytes.len(), span);
            }
        }
        let counts = |byte: &u8| *byte > b' ' && !b"+\\\x7f".contains(byte);
        let mut each = bytes.iter();
        spans.retain(|_| each.next().is_some_and(counts));
        bytes.retain(counts);
        bytes.make_ascii_lowercase();
        Self { bytes, spans }
    }

    /// Where the bytes of `range`, which is not empty, stood in `text`.
    pub fn span(&self, range: Range<usize>, text: &str) -> Range<usize> {
        let (start, end) = (self.spans[range.start].start, self.spans[range.end - 1].end);
        text.floor_char_boundary(start as usize)..text.ceil_char_boundary(end as usize)
    }

    /// Whether the place before the byte `at` is inside a word.
    pub fn is_inside_word(&self, at: usize) -> bool {
        at > 0
            && at < self.bytes.len()
            && self.spans[at - 1].end == self.spans[at].start
            && self.bytes[at - 1..=at].iter().all(u8::is_ascii_alphanumeric)
    }
}

/// The length of the escape that `bytes` end in, as a URL, JSON, Python or HTML writes one, and the
/// shorter text that it stands for.
fn escape_at_end(bytes: &[u8]) -> Option<(usize, Vec<u8>)> {
    match *bytes {
        [.., b'\\', b'n' | b'r' | b't'] => Some((2, vec![b' '])),
        [.., b';'] => entity_at_end(bytes),
        [.., b'%', high, low] => Some((3, hex::decode([high, low]).ok()?)),
        [.., b'\\', b'x', high, low] => Some((4, hex::decode([high, low]).ok()?)),
        [.., b'\\', b'u', _, _, _, _] => utf16_at_end(bytes),
        _ => None,
    }
}

/// One `\uXXXX`, or the two of a surrogate pair.
fn utf16_at_end(bytes: &[u8]) -> Option<(usize, Vec<u8>)> {
    let unit = |written: &[u8]| {
        let number = hex::decode(written.strip_prefix(b"\\u")?).ok()?;
        Some(u16::from_be_bytes(number.try_into().ok()?))
    };
    let (mut before, last) = bytes.split_last_chunk::<6>()?;
    let last = unit(last)?;
    if let Ok(text) = String::from_utf16(&[last]) {
        return Some((6, text.into_bytes()));
    }
    // Each further escaping doubles the backslash between the two.
    while let [rest @ .., b'\\'] = before {
        before = rest;
    }
    let (before, first) = before.split_last_chunk::<6>()?;
    let text = String::from_utf16(&[unit(first)?, last]).ok()?;
    Some((bytes.len() - before.len(), text.into_bytes()))
}

fn entity_at_end(bytes: &[u8]) -> Option<(usize, Vec<u8>)> {
    let length = bytes.iter().rev().take(LONGEST_ENTITY).position(|&byte| byte == b'&')? + 1;
    let written = str::from_utf8(&bytes[bytes.len() - length..]).ok()?;
    let meant = html_escape::decode_html_entities(written);
    (meant.len() < length).then(|| (length, meant.as_bytes().to_vec()))
}
