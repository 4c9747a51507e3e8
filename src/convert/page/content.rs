//! Choosing the part of a page that is its content.

use dom_query::{Document, NodeRef};

use super::genre::Genre;
use super::hint::{self, Hint};
use super::layout::{BODY, PageLayout};
use super::metadata::Metadata;
use super::{article, boilerplate, misnamed, overview, readability, thread, words};

pub struct MainContent<'a> {
    pub root: NodeRef<'a>,
    pub word_count: usize,
}

/// Detaches all else from the document. A page of frames has no body, and so no content.
pub fn isolate<'a>(document: &'a Document, metadata: &Metadata) -> Option<MainContent<'a>> {
    let mut layout = PageLayout::new(document.body()?);
    remove_readings(&mut layout);
    let core = boilerplate::densest(&layout);
    let root = if let Some(posts) = thread::posts(&layout, core, metadata.genre == Genre::Forum) {
        let texts: Vec<_> = posts.iter().map(|post| post.text).collect();
        boilerplate::remove(&mut layout, &texts, &[], true);
        remove_signatures(&mut layout, &texts);
        thread::isolate(&mut layout, &posts)
    } else {
        readability::mark(document, &mut layout);
        remove_boilerplate(&mut layout, core, metadata.genre);
        if metadata.genre == Genre::Article {
            article::remove_others(&mut layout, metadata);
        }
        if article::is_one(&layout, metadata.genre) {
            article::isolate(&mut layout, metadata)
        } else {
            overview::isolate(&mut layout, core)
        }
    };
    Some(MainContent {
        root: layout[root].node,
        word_count: words::starts(&layout.text(root)).count(),
    })
}

/// Only in a thread: in a reference, a signature is a function's. `texts` is in order.
fn remove_signatures(layout: &mut PageLayout, texts: &[usize]) {
    layout.remove_where(BODY, |layout, index| {
        let next = texts.get(texts.partition_point(|&it| it < index));
        layout[index].is(|it| hint::is_named(it, &["signature"]))
            && !next.is_some_and(|&text| layout.contains(index, text))
    });
}

/// A text for learners has a reading over every word. Written in line, they would break up each
/// sentence. The odd reading of a name stays.
fn remove_readings(layout: &mut PageLayout) {
    if layout.parts.iter().filter(|part| part.tag() == "rt").count() > 20 {
        layout.remove_where(BODY, |layout, index| matches!(layout[index].tag(), "rt" | "rp"));
    }
}

/// Readability and `densest` each name a place for the content. They seldom err on the same page,
/// so both places are spared.
fn remove_boilerplate(layout: &mut PageLayout, core: usize, genre: Genre) {
    let mut content = vec![core];
    content.extend(
        layout.present(BODY).find(|&it| layout[it].is(hint::is_main) && layout[it].size.text > 0),
    );
    let marked = layout[BODY].size.article;
    if marked > 500 {
        content.push(layout.innermost(BODY, |size| size.article * 2 > marked));
    }
    let is_comment = |it: usize| layout[it].hint == Hint::Comments;
    let keep_comments = genre == Genre::Forum
        || (genre != Genre::Article
            && (is_comment(core) || layout.ancestors(core).any(is_comment)));
    let misnamed = misnamed::find(layout, core);
    boilerplate::remove(layout, &content, &misnamed, keep_comments);
    if layout[core].size.article * 2 <= layout[core].size.prose {
        layout.mark_as_article(layout.subtree(core));
    }
}
