//! Keeping a manifest's words from becoming anything but text in a skill.
//!
//! Hosts fill in `$ARGUMENTS`, `$1` and `${NAME}`, run a backticked command that follows `!`, and
//! attach the file that follows `@`.

/// `text` on one line, without the characters that hide or reorder others.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || is_unseen(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `text` as a run of Markdown that no host expands.
pub fn prose(text: &str) -> String {
    one_line(text)
        .replace('`', "'")
        .replace('$', "&#36;")
        .replace('<', "&lt;")
        .split(' ')
        .map(|word| word.strip_prefix('@').map_or(word.to_owned(), |rest| format!("&#64;{rest}")))
        .collect::<Vec<_>>()
        .join(" ")
}

/// [`prose`] that ends with a full stop, and so never with `!` next to a backtick of reach's.
pub fn sentence(text: &str) -> String {
    format!("{}.", prose(text).trim_end_matches(['.', '!', '。', ' ']))
}

/// Whether `value` can stand between backticks, once it is a [`shell_word`].
pub fn fits_code(value: &str) -> bool {
    !value.contains(|c| c == '`' || is_unseen(c))
}

/// `word` as a POSIX shell reads it back. The quotes close after each `$`, so that a host finds no
/// name to fill in there.
pub fn shell_word(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "/._-+,:".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''").replace('$', "$''"))
}

fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}
