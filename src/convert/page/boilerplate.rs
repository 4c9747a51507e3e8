//! Removing what a site puts around the content of every page.

use std::collections::HashSet;
use std::ops::Range;

use dom_query::Element;

use super::hint::{self, Hint};
use super::layout::{BODY, PageLayout};
use super::part::Size;

/// A longer text is more likely data for a script than more of an article.
const LONGEST_PARAGRAPH: usize = 600;
/// What a text adds to its block, to the block's parent, and so on outwards.
const SHARES: [f64; 5] = [0.8, 1.0, 0.6, 0.4, 0.3];

/// The element that holds the most prose close beneath it. Names mislead (a wrapper may be called
/// `sidebar-layout`), so a hint only counts against an element, and the winner's are disbelieved.
pub fn densest(layout: &PageLayout) -> usize {
    let mut trust = vec![1.0_f64; layout.parts.len()];
    let mut scores = vec![0.0; layout.parts.len()];
    for (index, part) in layout.parts.iter().enumerate() {
        let own: f64 = match part.hint {
            Hint::None => 1.0,
            Hint::Accessory | Hint::Caption | Hint::Header => 0.5,
            Hint::Menu | Hint::Aside | Hint::Furniture => 0.3,
            Hint::Comments | Hint::Landmark | Hint::Hidden => 0.08,
        };
        let above = if part.is(hint::is_main) { 1.0 } else { trust[part.parent] };
        trust[index] = own.min(above) * if own < 1.0 && above < 1.0 { 0.7 } else { 1.0 };
        let worth = if part.is_prose {
            1.0
        } else if part.is_linked {
            0.02
        } else {
            0.1
        };
        let amount = part.own.text.min(LONGEST_PARAGRAPH) as f64 * worth * trust[index];
        let holders = std::iter::once(part.block).chain(layout.ancestors(part.block));
        for (holder, share) in holders.zip(SHARES) {
            scores[holder] += amount * share;
        }
    }
    let best = |parts: Range<usize>| parts.rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    let core = best(layout.subtree(BODY)).unwrap_or(BODY);
    // If all its text is under hints, sparing the winner alone would leave nothing.
    let is_trusted = |it: usize| layout[it].own.text > 0 && trust[it] >= trust[core];
    if layout.subtree(core).any(is_trusted) {
        core
    } else {
        best(core + 1..layout[core].end).unwrap_or(core)
    }
}

/// Removes what the hints mark, except what holds one of `content` or is another of its kind, and
/// the `misnamed`, which are in order.
pub fn remove(layout: &mut PageLayout, content: &[usize], misnamed: &[usize], keep_comments: bool) {
    let mut holds_content = vec![false; layout.parts.len()];
    let mut kinds = HashSet::new();
    for &inner in content {
        for index in std::iter::once(inner).chain(layout.ancestors(inner)) {
            if std::mem::replace(&mut holds_content[index], true) {
                break;
            }
            let part = &layout[index];
            kinds.extend(part.kind().map(|kind| (kind, part.hint)));
        }
    }
    layout.remove_where(BODY, |layout, index| {
        let part = &layout[index];
        let is_kept = holds_content[index]
            || misnamed.binary_search(&index).is_ok()
            || keep_comments && part.hint == Hint::Comments
            || part.kind().is_some_and(|kind| kinds.contains(&(kind, part.hint)));
        !is_kept && is_boilerplate(layout, index)
    });
}

fn is_boilerplate(layout: &PageLayout, index: usize) -> bool {
    let part = &layout[index];
    let Size { text, linked, prose, exhibits, .. } = part.size;
    match part.hint {
        Hint::None | Hint::Accessory | Hint::Caption | Hint::Header => false,
        Hint::Hidden => exhibits == 0,
        _ if layout.is_in_sentence(index) || part.is_data => false,
        Hint::Landmark => layout[part.parent].tag() != "blockquote" && !part.is(is_note),
        Hint::Comments => true,
        _ if exhibits > 0 && linked * 3 < text => false,
        Hint::Furniture => true,
        Hint::Aside => !part.is(is_note),
        Hint::Menu => prose * 2 <= text || linked * 4 > text,
    }
}

fn is_note(element: &Element) -> bool {
    hint::is_named(element, &["note", "footnote", "footnotes", "infobox", "admonition", "callout"])
        || hint::is_named(element, &["tip", "warning", "caution", "danger"])
}
