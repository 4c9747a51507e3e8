//! Articles: one run of prose, without the bylines and teasers that are set into it.

use super::genre::Genre;
use super::hint::{self, Hint};
use super::layout::{BODY, PageLayout};
use super::metadata::Metadata;
use super::{insets, words};

/// Whether the text marked as the article is so much of the page that the rest can go.
pub fn is_one(layout: &PageLayout, genre: Genre) -> bool {
    let page = layout[BODY].size;
    // The marked prose, by the element whose paragraphs it is.
    let mut runs = vec![0; layout.parts.len()];
    for index in layout.present(BODY).filter(|&it| layout[it].own.article > 0) {
        let block = layout[index].block;
        let holder = if layout[block].tag() == "p" { layout[block].parent } else { block };
        runs[holder] += layout[index].own.prose;
    }
    let prose: usize = runs.iter().sum();
    let longest_run = runs.into_iter().fold(0, usize::max);
    let of_prose = |amount: usize| amount as f64 / page.prose.max(1) as f64;
    let of_text = page.article as f64 / page.text.max(1) as f64;
    match genre {
        Genre::Article => {
            page.article > 250 && of_prose(prose) > 0.55 && (of_text > 0.3 || prose > 1000)
        }
        Genre::Unknown => {
            prose > 500
                && of_prose(prose) > 0.7
                && (of_text > 0.85 || (of_prose(longest_run) > 0.55 && prose > 1000))
        }
        Genre::Forum => false,
    }
}

/// Returns what holds the article.
pub fn isolate(layout: &mut PageLayout, metadata: &Metadata) -> usize {
    let root = root(layout);
    let title = title(layout, root, metadata);
    let root = add_introduction(layout, root, title);
    layout.remove_where(root, |_, index| Some(index) == title);
    // Around code and formulas, even a caption or a bare link is part of the argument.
    let is_technical = |it: usize| layout[it].is_verbatim && layout[it].own.exhibits > 0;
    if !layout.present(root).any(is_technical) {
        insets::remove(layout, root, metadata);
    }
    root
}

/// What holds the marked text, with any code outside it and any further sections beside it.
fn root(layout: &PageLayout) -> usize {
    let page = layout[BODY].size;
    let mut root = layout.innermost(BODY, |size| size.article * 10 >= page.article * 9);
    for code in layout.present(BODY).filter(|&it| layout[it].is_code && layout[it].size.text > 0) {
        root = layout.common(root, code);
    }
    let continues = |sibling: usize| {
        let part = &layout[sibling];
        let is_alike = part.size.prose > 200
            && part.tag() != "article"
            && part.tag() == layout[root].tag()
            && part.node.class() == layout[root].node.class();
        let has_notes = || {
            part.is(|it| {
                hint::is_named(it, &["footnotes", "endnotes", "references", "bibliography"])
            })
        };
        // With such a hint, it is only still here because it was found to be text.
        let is_misnamed = matches!(part.hint, Hint::Aside | Hint::Furniture | Hint::Comments)
            && part.size.text > 0;
        sibling != root && (is_alike || is_misnamed || part.size.exhibits > 0 || has_notes())
    };
    let parent = layout[root].parent;
    if layout.children(parent).any(continues) { parent } else { root }
}

/// Removes the whole articles that some sites append to the one that has the page's title.
pub fn remove_others(layout: &mut PageLayout, metadata: &Metadata) {
    let is_article = |it: &usize| layout[*it].tag() == "article";
    let own =
        title(layout, BODY, metadata).and_then(|title| layout.ancestors(title).find(is_article));
    let Some(own) = own.filter(|&it| layout[it].size.prose > 400) else { return };
    let end = layout[own].end;
    if layout.present(BODY).filter(|&it| it >= end).filter(is_article).count() > 2 {
        layout.remove_where(BODY, |layout, index| index >= end && layout[index].tag() == "article");
        if layout[own].size.article == 0 {
            layout.mark_as_article(layout.subtree(own));
        }
    }
}

/// The heading that the front matter repeats.
fn title(layout: &PageLayout, root: usize, metadata: &Metadata) -> Option<usize> {
    let title = words::letters(metadata.title.as_deref()?);
    let headings = (0..layout[root].end)
        .filter(|&it| layout[it].is_heading() && (1..400).contains(&layout[it].size.text));
    headings.take(50).find(|&it| words::letters(&layout.text(it)) == title)
}

/// Paragraphs between the title and the text are its first ones, set in another element.
fn add_introduction(layout: &mut PageLayout, root: usize, title: Option<usize>) -> usize {
    let Some(title) = title.filter(|&it| it < root) else { return root };
    let outer = layout.common(title, root);
    let is_plain = |it: usize| {
        std::iter::once(it)
            .chain(layout.ancestors(it))
            .take_while(|&it| !layout.contains(it, title))
            .all(|it| layout[it].hint == Hint::None)
    };
    let is_paragraph = |&it: &usize| {
        layout[it].block == it
            && layout[it].is_prose
            && layout[it].end <= root
            && layout[it].size.prose > 120
            && is_plain(it)
    };
    let mut kept: Vec<_> = (layout[title].end..root).filter(is_paragraph).collect();
    if kept.is_empty() {
        return root;
    }
    kept.push(root);
    layout.keep_only(outer, &kept);
    outer
}
