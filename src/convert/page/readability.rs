//! Readability's opinion of which text is the article.

use std::collections::HashSet;

use dom_query::Document;
use dom_smoothie::{ParsePolicy, Readability};

use super::layout::{BODY, PageLayout};

/// Readability reads an element's text again for each of its ancestors, and copies the page. Past
/// this sum of the depths of all nodes, which is many times a large article's, it is not asked.
const MOST_WORK: usize = 1_000_000;

/// Sets `Size::article`. Readability rewrites what it keeps, so it works on a copy, whose text
/// nodes have the ids of the original's.
pub fn mark(document: &Document, layout: &mut PageLayout) {
    let work = |it: usize| layout.subtree(it).len() + layout[it].size.text / 20;
    if layout.present(BODY).map(work).sum::<usize>() > MOST_WORK {
        return;
    }
    let mut reader = Readability::with_document(document.clone(), None, None)
        .expect("only an address can be refused, and none is given");
    if reader.parse_with_policy(ParsePolicy::Strict).is_err() {
        return;
    }
    let article = reader.doc.select_single("#readability-page-1");
    let kept: HashSet<_> =
        article.nodes().iter().flat_map(|it| it.descendants_it()).map(|it| it.id).collect();
    let kept: Vec<_> =
        layout.present(BODY).filter(|&it| kept.contains(&layout[it].node.id)).collect();
    layout.mark_as_article(kept);
}
