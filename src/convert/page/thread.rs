//! Forum threads and questions with answers, where the replies are the content.

use dom_query::Element;

use super::hint::{self, Hint, attribute};
use super::layout::{BODY, PageLayout};

/// How many parts before a post's text its author and date may be.
const FARTHEST_BYLINE: usize = 400;

pub struct Post {
    pub text: usize,
    author: Option<usize>,
    date: Option<usize>,
}

/// The posts in order, if the page is a thread.
pub fn posts(layout: &PageLayout, core: usize, is_forum: bool) -> Option<Vec<Post>> {
    let texts = texts(layout, core);
    let &[first, second, ..] = &texts[..] else { return None };
    let posts: Vec<_> = (0..texts.len()).map(|number| post(layout, &texts, number)).collect();
    // An article has a text and comments too, but unlike an opening post it does not look like them.
    let opens_like_a_reply = layout[first].kind() == layout[second].kind()
        && posts[..2].iter().all(|post| post.author.is_some())
        && texts.iter().any(|&it| layout.contains(it, core) || layout.contains(core, it))
        && layout[core].size.prose
            <= 2 * texts.iter().map(|&it| layout[it].size.prose).sum::<usize>();
    (is_forum || opens_like_a_reply).then_some(posts)
}

fn texts(layout: &PageLayout, core: usize) -> Vec<usize> {
    let mut texts: Vec<usize> = Vec::new();
    let mut index = BODY;
    while let Some(part) = layout.parts.get(index) {
        if matches!(part.hint, Hint::Landmark | Hint::Aside | Hint::Hidden)
            && !layout.contains(index, core)
        {
            index = part.end;
            continue;
        }
        match texts.last_mut().filter(|outer| layout.contains(**outer, index)) {
            // A wrapper, named like the text inside it, also holds the byline and the buttons.
            Some(outer) => {
                let is_text = |it: &Element| is_post_text(it) || it.has_class("content");
                if part.size.text * 2 > layout[*outer].size.text && part.is(is_text) {
                    *outer = index;
                }
            }
            None if index != BODY && part.size.text > 0 && part.is(is_post_text) => {
                texts.push(index)
            }
            None => {}
        }
        // A quoted post is named like the post that quotes it.
        index = if part.tag() == "blockquote" { part.end } else { index + 1 };
    }
    texts
}

fn post(layout: &PageLayout, texts: &[usize], number: usize) -> Post {
    let text = texts[number];
    let previous = number.checked_sub(1).map(|it| texts[it]);
    let neighbours = [previous, texts.get(number + 1).copied()];
    let is_own =
        |&it: &usize| !neighbours.iter().flatten().any(|&other| layout.contains(it, other));
    let (start, end) = match layout.ancestors(text).take_while(is_own).last() {
        Some(frame) => (frame, layout[frame].end),
        None => (previous.map_or(layout[text].parent, |it| layout[it].end), text),
    };
    let find = |test: fn(&Element) -> bool| {
        let around =
            (start.max(text.saturating_sub(FARTHEST_BYLINE))..text).chain(layout[text].end..end);
        around.filter(|&it| (2..60).contains(&layout[it].size.text)).find(|&it| layout[it].is(test))
    };
    Post { text, author: find(is_author), date: find(is_date) }
}

/// Leaves the title, and each post with its author and date. Returns what holds them.
pub fn isolate(layout: &mut PageLayout, posts: &[Post]) -> usize {
    let (Some(first), Some(last)) = (posts.first(), posts.last()) else { return BODY };
    let title =
        (0..first.text).rev().find(|&it| layout[it].tag() == "h1" && layout[it].size.text > 0);
    let root = layout.common(title.unwrap_or(first.text), last.text);
    let mut kept: Vec<_> = posts
        .iter()
        .flat_map(|it| [it.author, it.date, Some(it.text)])
        .chain([title])
        .flatten()
        .collect();
    // An opening post, a poll or a remark may be marked up unlike the posts.
    let between = title.unwrap_or(BODY)..layout[last.text].end;
    let is_content = |&it: &usize| layout[it].own.prose > 0 || layout[it].own.exhibits > 0;
    kept.extend(
        between.filter(|&it| !layout[it].is_removed).filter(is_content).map(|it| layout[it].block),
    );
    kept.sort_unstable();
    let root = layout.common(kept[0], root);
    layout.keep_only(root, &kept);
    root
}

fn is_post_text(element: &Element) -> bool {
    const KINDS: [&str; 7] = ["post", "message", "comment", "reply", "answer", "topic", "usertext"];
    const PARTS: [&str; 4] = ["body", "content", "text", "message"];
    let is_text = |name: &str| {
        let name = name.to_ascii_lowercase().replace(['-', '_'], "");
        let mut rests = KINDS.iter().filter_map(|kind| name.split_once(kind));
        rests.any(|(_, rest)| PARTS.iter().any(|part| rest.starts_with(part)))
            || matches!(&*name, "cooked" | "commtext" | "bbwrapper" | "usercontent")
    };
    let others = ["id", "data-role"].into_iter().filter_map(|name| attribute(element, name));
    attribute(element, "itemprop") == Some("text")
        || hint::names(element).chain(others).any(is_text)
}

pub fn is_author(element: &Element) -> bool {
    attribute(element, "itemprop") == Some("name")
        || hint::is_named(
            element,
            &["username", "author", "creator", "poster", "hnuser", "nickname"],
        )
}

pub fn is_date(element: &Element) -> bool {
    &*element.name.local == "time" || hint::is_named(element, &["date", "age", "ago"])
}
