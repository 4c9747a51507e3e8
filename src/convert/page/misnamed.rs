//! Parts of the text that are named like boilerplate: a section on cookies, a function's doc
//! comment, a warning in an `<aside>`.

use super::hint::{self, Hint};
use super::layout::PageLayout;
use super::{thread, words};

/// How many parts into a section its heading may be.
const FARTHEST_HEADING: usize = 8;

/// Those in the article or the main part that holds `core`, in order.
pub fn find(layout: &PageLayout, core: usize) -> Vec<usize> {
    let is_frame = |&it: &usize| layout[it].tag() == "article" || layout[it].is(hint::is_main);
    let frame = std::iter::once(core).chain(layout.ancestors(core)).find(is_frame).unwrap_or(core);
    // A reader's comment is signed, and a box that asks for one has a form.
    let is_sign = |&it: &usize| {
        let part = &layout[it];
        part.tag() == "form" || part.is(|it| thread::is_author(it) || thread::is_date(it))
    };
    let signs: Vec<_> = layout.present(frame).filter(is_sign).collect();
    let is_misnamed = |&index: &usize| {
        let part = &layout[index];
        let next_sign = signs.get(signs.partition_point(|&it| it < index));
        let is_signed = next_sign.is_some_and(|&it| layout.contains(index, it));
        let is_text = part.size.linked * 4 < part.size.text;
        match part.hint {
            Hint::Comments | Hint::Aside => is_text && !is_signed && has_sentence(layout, index),
            Hint::Menu | Hint::Furniture => is_text && is_named_after_heading(layout, index),
            _ => false,
        }
    };
    layout.present(frame).filter(is_misnamed).collect()
}

/// A short sentence is known by its paragraph, or by its full stop.
fn has_sentence(layout: &PageLayout, index: usize) -> bool {
    let is_sentence = |it: usize| {
        let part = &layout[it];
        part.own.text > 0
            && (layout[part.block].tag() == "p" && layout[part.block].size.text > 15
                || part.node.text().trim_end().ends_with(['.', '。']))
    };
    layout[index].size.prose > 0 || layout.present(index).any(is_sentence)
}

/// Whether its hint comes from its `id` alone, and that from the words of its heading.
fn is_named_after_heading(layout: &PageLayout, index: usize) -> bool {
    let part = &layout[index];
    let Some(id) = part.node.id_attr() else { return false };
    let id = words::letters(id.trim_end_matches(|it: char| it.is_ascii_digit()));
    let heading = layout.present(index).take(FARTHEST_HEADING).find(|&it| layout[it].is_heading());
    part.is(|it| hint::without_id(it) == Hint::None)
        && heading.is_some_and(|it| {
            layout[it].size.text < part.size.text.min(200)
                && words::letters(&layout.text(it)).contains(&id)
        })
}
