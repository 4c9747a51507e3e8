//! Pages of many parts: listings, products, services and reference pages.

use super::hint::{self, Hint};
use super::layout::{BODY, PageLayout};
use super::part::Size;

/// Names, prices and headlines are content here, though they count for less than sentences.
fn worth(size: Size) -> f64 {
    size.prose as f64 + (size.text - size.prose) as f64 * 0.3
}

/// Returns what holds nearly all that is left of the page, and its title.
pub fn isolate(layout: &mut PageLayout, core: usize) -> usize {
    let page = worth(layout[BODY].size);
    let is_main = |&it: &usize| worth(layout[it].size) > page * 0.3 && layout[it].is(hint::is_main);
    let main = layout.present(BODY).find(is_main);
    let outer = main.unwrap_or(BODY);
    let whole = worth(layout[outer].size);
    let mut root = layout.innermost(outer, |size| {
        worth(size) > whole * 0.85 && size.exhibits == layout[outer].size.exhibits
    });
    let is_title =
        |&it: &usize| layout[it].tag() == "h1" && layout[it].size.text > layout[it].size.linked;
    if let Some(title) = layout.present(outer).find(is_title) {
        root = layout.common(root, title);
    }
    layout.remove_where(root, |layout, index| {
        let part = &layout[index];
        let Size { text, linked, prose, links, .. } = part.size;
        let is_site_header = main.is_none()
            && part.hint == Hint::Header
            && prose == 0
            && links > 2
            && linked * 2 > text;
        (is_site_header || is_button(layout, index))
            && !layout.contains(index, core)
            && worth(part.size) * 2.0 < whole
    });
    root
}

fn is_button(layout: &PageLayout, index: usize) -> bool {
    let part = &layout[index];
    let is_content = part.is_prose || part.is_data || layout[part.block].is_heading();
    (1..30).contains(&part.size.text)
        && !is_content
        && !(part.tag() == "button" && part.block != index)
        && (part.tag() == "button" || part.is(|it| hint::is_named(it, &["btn", "button"])))
}
