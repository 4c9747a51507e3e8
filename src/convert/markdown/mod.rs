//! HTML as Markdown, for pages, feed entries and `:html` fields.
//!
//! The reader is an agent, which sees the Markdown itself and not a rendering of it. So text such
//! as `__init__` and `Vec<T>` is left as it is, and only what would pass for structure is escaped.

mod address;
mod code;
mod elements;
mod footnote;
mod math;
mod node;
mod table;
#[cfg(test)]
mod tests;
mod writer;

use dom_query::NodeRef;
use url::Url;

pub use self::code::is_block as is_code_block;
use self::elements::Walker;
pub use self::node::{is_among_words, one_line};
use self::writer::Style;
use super::error::ConvertError;
use super::html;

/// A part of a page that `html::parse` gave. Without a `base`, relative links stay relative.
pub fn write(node: NodeRef, base: Option<&Url>) -> String {
    Walker::convert(node, base, Style::Page)
}

/// The HTML in a post or a feed entry.
pub fn from_html(html: &str, base: Option<&Url>) -> Result<String, ConvertError> {
    // To a browser, `a <b` begins a tag that takes the rest of the text with it.
    let (markup, tail) = html.split_at(html.rfind('>').map_or(0, |at| at + 1));
    let html = markup.to_owned() + &tail.replace('<', "&lt;");
    Ok(Walker::convert(html::parse(&html)?.root(), base, Style::Field))
}

/// The same where a failure can't be reported. HTML that is past a limit gives a note that says so.
pub fn from_html_or_note(html: &str) -> String {
    from_html(html, None).unwrap_or_else(|error| format!("[not read: {error}]"))
}
