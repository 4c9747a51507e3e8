//! The built-in page reader: a page's own content as Markdown, without the site around it.
//!
//! `boilerplate` removes what tags and names mark as the site's own. What is left is read as a
//! `thread`, an `article` or an `overview`. In doubt, text stays.
//!
//! Content is chosen by detaching the rest from the parsed page, never by rewriting it, so that
//! the Markdown writer sees code, tables and formulas as their author marked them up.

mod article;
mod boilerplate;
mod content;
mod genre;
mod hint;
mod icons;
mod insets;
mod layout;
mod links;
mod metadata;
mod misnamed;
mod overview;
mod part;
mod readability;
mod streamed;
#[cfg(test)]
mod tests;
mod thread;
mod words;

use dom_query::Document;
use url::Url;

pub use self::links::Link;
use self::metadata::Metadata;
use super::error::ConvertError;
use super::{html, markdown};

pub struct Page {
    pub metadata: Metadata,
    /// Empty if the page shows nothing.
    pub markdown: String,
    /// Every link of the page, the navigation's too, each once.
    pub links: Vec<Link>,
}

impl Page {
    pub fn with_front_matter(&self) -> String {
        self.metadata.front_matter() + &self.markdown
    }
}

/// Parses a page, and puts the parts that were streamed late where they belong.
pub fn parse(markup: &str) -> Result<Document, ConvertError> {
    let document = html::parse(markup)?;
    streamed::assemble(&document);
    html::within_depth(document)
}

pub fn read(document: Document, url: &Url) -> Page {
    let base = html::base(&document, Some(url));
    let links = links::all(&document, base.as_ref().unwrap_or(url));
    let (mut metadata, document) = Metadata::read(document, url);
    icons::spell_out(&document);
    let mut markdown = String::new();
    if let Some(content) = content::isolate(&document, &metadata) {
        metadata.word_count = content.word_count;
        markdown = markdown::write(content.root, base.as_ref());
    }
    Page { metadata, markdown, links }
}
