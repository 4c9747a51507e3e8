//! A browser's "Copy as cURL", as it is written for bash or for Windows' cmd.

use url::Url;

use super::cookie::{Cookie, CookieError};
use super::header::{cookie_header, pairs};

/// The cookies of each request, as those of the host that it goes to.
pub fn parse(arguments: &str) -> Result<Vec<Cookie>, CookieError> {
    let words = words(arguments)?;
    let (mut cookies, mut host, mut before) = (Vec::new(), None, "curl");
    for word in &words {
        let header = match before {
            "-b" | "--cookie" => Some(word.as_str()),
            "-H" | "--header" => cookie_header(word),
            "curl" | "curl.exe" | "--url" | "--location" => {
                host = Url::parse(word).ok().and_then(|url| url.host_str().map(str::to_owned));
                None
            }
            _ => None,
        };
        if let Some(header) = header {
            cookies.extend(pairs(header, host.as_deref())?);
        }
        before = word;
    }
    Ok(cookies)
}

/// The words of the command's arguments.
fn words(arguments: &str) -> Result<Vec<String>, CookieError> {
    if arguments.split_whitespace().take(4).any(|word| word.starts_with("^\"")) {
        return shell_words(&without_carets(arguments));
    }
    // Older browsers write for cmd in plain quotes, each with escapes of its own inside them.
    let is_for_cmd = arguments.trim_start().starts_with('"');
    let has_escapes = |line: &str| {
        let line = line.trim_end();
        line.strip_suffix(" ^").unwrap_or(line).contains('^') || line.contains("\"\"")
    };
    if is_for_cmd && arguments.lines().any(has_escapes) {
        return Err(CookieError::Unclear(
            "is a command for cmd whose escapes can't be told from its text",
        ));
    }
    shell_words(arguments)
}

/// What cmd hands to the program: `^` keeps the next character as it is, or continues a line.
fn without_carets(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        plain.extend(if character == '^' { characters.next() } else { Some(character) });
    }
    plain
}

/// Splits as bash does, as far as browsers need: three kinds of quotes, and continued lines.
///
/// `shlex` does not read `$'…'`, which browsers write for a value that holds `!`.
fn shell_words(text: &str) -> Result<Vec<String>, CookieError> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let escapes = c == '"' || (c == '$' && chars.next_if_eq(&'\'').is_some());
        if escapes || c == '\'' {
            let close = if c == '"' { '"' } else { '\'' };
            loop {
                match chars.next().ok_or(CookieError::Unclear("ends inside a quotation"))? {
                    inner if inner == close => break,
                    '\\' if escapes => word.extend(escape(&mut chars)),
                    inner => word.push(inner),
                }
            }
        } else if c == '\\' {
            word.extend(chars.next().filter(|next| !next.is_whitespace()));
        } else if c.is_whitespace() {
            words.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty()));
        } else {
            word.push(c);
        }
    }
    words.push(word);
    Ok(words)
}

/// What follows a backslash. Browsers write `!` as a numbered character.
fn escape(chars: &mut impl Iterator<Item = char>) -> Option<char> {
    let (first, digits, radix) = match chars.next()? {
        'u' => (None, 4, 16),
        'x' => (None, 2, 16),
        digit @ '0'..='3' => (Some(digit), 2, 8),
        other => return Some(other),
    };
    let number: String = first.into_iter().chain(chars.take(digits)).collect();
    char::from_u32(u32::from_str_radix(&number, radix).ok()?)
}
