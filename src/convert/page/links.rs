//! The links of a whole page.

use dom_query::{Document, NodeRef};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::convert::markdown::one_line;

/// A link can hold a whole card, and even other links. Its first nodes name it well enough.
const MOST_NODES_IN_TEXT: usize = 64;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub text: String,
    pub url: Url,
}

/// Links to other pages, in order, each under the first words that the page gives it.
pub fn all(document: &Document, base: &Url) -> Vec<Link> {
    let mut texts: IndexMap<Url, String> = IndexMap::new();
    for anchor in document.root().descendants_it().filter(|node| node.has_name("a")) {
        let href = anchor.attr("href").filter(|href| !href.starts_with('#'));
        let url = href.and_then(|href| base.join(&href).ok());
        if let Some(url) = url.filter(|url| matches!(url.scheme(), "http" | "https")) {
            let known = texts.entry(url).or_default();
            if known.is_empty() {
                *known = text(anchor);
            }
        }
    }
    texts.into_iter().map(|(url, text)| Link { text, url }).collect()
}

fn text(anchor: NodeRef) -> String {
    let nodes = || anchor.descendants_it().take(MOST_NODES_IN_TEXT);
    let is_shown = |node: &NodeRef| {
        node.is_text()
            && !node.parent().is_some_and(|it| it.has_name("style") || it.has_name("script"))
    };
    let pieces: Vec<_> = nodes().filter(is_shown).map(|node| node.text().to_string()).collect();
    let text = one_line(&pieces.join(" "));
    let label = || anchor.attr("aria-label").or_else(|| nodes().find_map(|node| node.attr("alt")));
    if text.is_empty()
        && let Some(label) = label()
    {
        return one_line(&label);
    }
    text
}
