//! The address in what a person pasted: a link with no scheme, in brackets, or within share text.

use std::sync::LazyLock;

use regex::Regex;
use url::{Host, Url};

use super::text::is_invisible;
use super::wording::quoted;

/// The most bytes of pasted text. No share button writes as much.
const LONGEST: usize = 16 << 10;

/// Pairs that a link is put between. They say exactly where it ends.
const WRAPPERS: [(char, char); 6] =
    [('<', '>'), ('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];

/// Punctuation of Chinese and Japanese, which stands next to a link with no space between.
const WIDE_PUNCTUATION: &str = "，。！？、；：“”‘’【】「」『』《》（）…～";

#[derive(Debug, PartialEq)]
pub struct PastedLink {
    pub url: Url,
    /// The address with the punctuation that ended it, which may be its own: `/wiki/Apple_Inc.`.
    pub with_punctuation: Option<Url>,
    /// Whether words around it were left out.
    pub was_in_text: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PasteError {
    #[error("{} holds no http or https link", quoted(.0))]
    NoLink(String),
    #[error("the text holds several links, {} and {}", quoted(.0), quoted(.1))]
    Several(String, String),
    #[error("{} looks like a file's name, and reach reads no local files", quoted(.0))]
    FileName(String),
    #[error("the link is longer than {} KiB", LONGEST >> 10)]
    TooLong,
}

impl PastedLink {
    pub fn find(pasted: &str) -> Result<Self, PasteError> {
        if pasted.len() > LONGEST {
            return Err(PasteError::TooLong);
        }
        let no_link = || PasteError::NoLink(pasted.into());
        let text = unescape(pasted);
        let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        if is_file_name(text) {
            return Err(PasteError::FileName(text.into()));
        }
        if let Some(url) = exact(text) {
            return Ok(Self { url, with_punctuation: None, was_in_text: false });
        }
        let mut found = candidates(text).into_iter().filter_map(|word| Self::from_word(word, text));
        let first = found.next().ok_or_else(no_link)?;
        match found.find(|other| other.url != first.url) {
            Some(other) => Err(PasteError::Several(first.url.into(), other.url.into())),
            None => Ok(first),
        }
    }

    fn from_word(word: &str, text: &str) -> Option<Self> {
        let was_in_text = text.contains(char::is_whitespace);
        // `/wiki/Help!` is another page than `/wiki/Help`, and a link alone is no exclamation.
        let bare =
            if word == text && word.ends_with('!') { word } else { without_punctuation(word) };
        let url = address(bare)?;
        let with_punctuation = address(word).filter(|whole| {
            whole.path() != url.path() || whole.query().unwrap_or("") != url.query().unwrap_or("")
        });
        Some(Self { url, with_punctuation, was_in_text })
    }
}

/// Undoes what HTML and a shell's paste do to a query.
fn unescape(text: &str) -> String {
    text.replace("&amp;", "&").replace(r"\?", "?").replace(r"\=", "=").replace(r"\&", "&")
}

/// The link, if all of `text` is one whose end is beyond doubt.
fn exact(text: &str) -> Option<Url> {
    let unwrap = |&(open, close)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|it: &&str| !it.contains([open, close]))
    };
    let inner = WRAPPERS.iter().find_map(|pair: &(char, char)| unwrap(pair));
    let link = inner.unwrap_or(text).trim();
    // A file's name may have spaces: `https://a.example/annual report.pdf`.
    let has_extension = |word: &str| {
        let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
        (2..=4).contains(&extension.len()) && extension.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let is_whole = match link.split_once(char::is_whitespace) {
        None => inner.is_some(),
        Some((first, rest)) => {
            let has_path = first.matches('/').count() > 2 && !first.ends_with('/');
            let names_a_file = FILE_ENDINGS.iter().any(|end| rest.to_lowercase().ends_with(end));
            has_path && !has_extension(first) && names_a_file && !rest.contains(['\n', ':'])
        }
    };
    address(link).filter(|_| is_whole)
}

/// What tells a file's name with spaces from words after a link, which may end in a site's name.
const FILE_ENDINGS: [&str; 14] = [
    ".pdf", ".doc", ".docx", ".ppt", ".pptx", ".xls", ".xlsx", ".epub", ".txt", ".md", ".csv",
    ".json", ".htm", ".html",
];

/// `README.md` is also a host's name, and that site is not what was meant.
fn is_file_name(text: &str) -> bool {
    let text = text.to_lowercase();
    let name = text.trim_matches(|c: char| !c.is_alphanumeric());
    !text.contains(['/', '?'])
        && !text.contains("www.")
        && FILE_ENDINGS.iter().any(|it| name.ends_with(it))
}

/// Each run of `text` that may be a link. Those with no scheme count only if none has one.
fn candidates(text: &str) -> Vec<&str> {
    static WITH_SCHEME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("[A-Za-z]*[Hh][Tt][Tt][Pp][Ss]?://").expect("the pattern is valid")
    });
    static WITHOUT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"www\.|(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}/").expect("the pattern is valid")
    });
    let whole = link_at(text);
    if address(without_punctuation(whole)).is_some() && whole.len() == text.len() {
        return vec![whole];
    }
    let start = if text.contains("://") { &WITH_SCHEME } else { &WITHOUT };
    let (mut links, mut rest) = (Vec::new(), text);
    while let Some(found) = start.find(rest) {
        let link = link_at(&rest[found.start()..]);
        rest = &rest[found.start() + link.len()..];
        links.push(link);
    }
    links
}

/// The start of `text`, up to what can be no part of a link.
fn link_at(text: &str) -> &str {
    let mut is_plain = true;
    for (at, character) in text.char_indices() {
        // A title in a path may have its own: `/wiki/你好，李焕英`, `/wiki/《诗经》`.
        let opens_title = "《「『".contains(character) && text[..at].ends_with('/');
        let ends = character.is_whitespace()
            || "<>\"`".contains(character)
            || text[at..].starts_with("](")
            || (is_plain && WIDE_PUNCTUATION.contains(character) && !opens_title);
        if ends {
            return &text[..at];
        }
        is_plain &= character.is_ascii();
    }
    text
}

/// `word` without the end of the sentence or the bracket that it stood in.
fn without_punctuation(mut word: &str) -> &str {
    const BRACKETS: [(char, char); 5] =
        [('(', ')'), ('[', ']'), ('{', '}'), ('（', '）'), ('【', '】')];
    loop {
        let trimmed = word.trim_end_matches(|c| ".,;:!?'*，。！？、；：”’…".contains(c));
        let unopened = BRACKETS.iter().find_map(|&(open, close)| {
            let rest = trimmed.strip_suffix(close)?;
            (rest.matches(open).count() <= rest.matches(close).count()).then_some(rest)
        });
        match unopened {
            Some(rest) => word = rest,
            None => return trimmed,
        }
    }
}

/// As an address bar reads it: with no scheme, a name is asked over https and a machine over http.
fn address(text: &str) -> Option<Url> {
    if let Ok(url) = Url::parse(text)
        && matches!(url.scheme(), "http" | "https")
    {
        return Some(url);
    }
    let text = text.strip_prefix("//").unwrap_or(text);
    let authority = text.split(['/', '?', '#']).next()?;
    if !text.starts_with(char::is_alphanumeric) || authority.contains('@') {
        return None;
    }
    let url = Url::parse(&format!("https://{text}")).ok().filter(|_| !authority.ends_with(':'))?;
    let is_name = |name: &str| {
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        ending.len() > 1 && ending.starts_with(char::is_alphabetic)
    };
    match url.host()? {
        Host::Domain(name) if is_name(name) => Some(url),
        Host::Domain(name) if name != "localhost" => None,
        // An id such as `1706.03762` would pass for an IPv4 address.
        Host::Ipv4(_) if authority.matches('.').count() < 3 => None,
        _ => Url::parse(&format!("http://{text}")).ok(),
    }
}

#[cfg(test)]
mod tests {
    use percent_encoding::percent_decode_str;

    use super::*;

    #[test]
    fn a_link_is_found_as_people_paste_it() {
        for pasted in [
            "https://a.test/b?c=1&d=2",
            " a.test/b?c=1&d=2\n",
            "//a.test/b?c=1&d=2",
            "\u{200e}HTTPS://A.test/b?c=1&amp;d=2\u{200b}",
            r"https://a.test/b\?c\=1\&d\=2",
            "<https://a.test/b?c=1&d=2>",
            "<https://a.test/b?c=1&d=2>.",
            "'a.test/b?c=1&d=2'",
            "“https://a.test/b?c=1&d=2”",
            "https://a.test/b?c=1&d=2.",
            "(https://a.test/b?c=1&d=2),",
            "[a page](https://a.test/b?c=1&d=2)",
            "[https://a.test/b?c=1&d=2](https://a.test/b?c=1&d=2)",
            "Look at **https://a.test/b?c=1&d=2**!",
            "see a.test/b?c=1&d=2, please",
            "【标题-哔哩哔哩】 https://a.test/b?c=1&d=2",
            "48 发布了一篇笔记😆 https://a.test/b?c=1&d=2，复制本条信息，打开App查看",
            "链接：https://a.test/b?c=1&d=2。",
        ] {
            let found = PastedLink::find(pasted).map(|link| String::from(link.url));
            assert_eq!(found.as_deref(), Ok("https://a.test/b?c=1&d=2"), "{pasted}");
        }
    }

    #[test]
    fn what_belongs_to_a_link_stays_in_it() {
        for (pasted, expected) in [
            ("(see https://a.test/Rust_(game))", "https://a.test/Rust_(game)"),
            ("<https://a.test/Inc.>", "https://a.test/Inc."),
            ("https://a.test/Help!", "https://a.test/Help!"),
            ("https://a.test/你好，李焕英", "https://a.test/你好，李焕英"),
            ("https://a.test/《诗经》", "https://a.test/《诗经》"),
            ("https://a.test/annual report.pdf", "https://a.test/annual report.pdf"),
            ("a.test/2020/https://b.test/", "https://a.test/2020/https://b.test/"),
            ("example.com", "https://example.com/"),
            ("https://notes.md", "https://notes.md/"),
            ("a.test?f=b.pdf", "https://a.test/?f=b.pdf"),
            ("notes.md/a.pdf", "https://notes.md/a.pdf"),
            ("localhost:3000/a", "http://localhost:3000/a"),
            ("127.0.0.1:81", "http://127.0.0.1:81/"),
        ] {
            let url = PastedLink::find(pasted).unwrap().url;
            assert_eq!(percent_decode_str(url.as_str()).decode_utf8_lossy(), expected);
        }
        let other = PastedLink::find("https://a.test/Inc.").unwrap().with_punctuation;
        assert_eq!(other.unwrap().path(), "/Inc.");
    }

    #[test]
    fn anything_else_is_refused() {
        for pasted in [
            "",
            "rust",
            "two words",
            "1706.03762",
            "cli/cli",
            "./a.md",
            "/etc/hosts",
            "me@a.test",
            "file:///a.test/b",
            "ftp://a.test/b",
            "https://",
            "--help",
        ] {
            assert_eq!(PastedLink::find(pasted), Err(PasteError::NoLink(pasted.into())));
        }
        for name in ["README.md", "Report.PDF", "`a.txt`", "annual report.docx"] {
            assert_eq!(PastedLink::find(name), Err(PasteError::FileName(name.into())));
        }
        let two = PastedLink::find("https://a.test/1 or https://a.test/2");
        assert!(matches!(two, Err(PasteError::Several(..))));
    }
}
