//! What a publisher sets into an article's text: bylines, captions and teasers of other pages.

use super::genre::Genre;
use super::hint::Hint;
use super::layout::PageLayout;
use super::metadata::Metadata;
use super::part::Size;
use crate::convert::markdown::one_line;

/// Removes bylines and teasers. A caption becomes the text of its image, if it has one.
pub fn remove(layout: &mut PageLayout, root: usize, metadata: &Metadata) {
    let whole = layout[root].size;
    // In a list of recommendations, the headlines are the point.
    let has_teasers = metadata.genre == Genre::Article && whole.linked * 3 < whole.text;
    let mut captions = Vec::new();
    layout.remove_where(root, |layout, index| {
        let part = &layout[index];
        let Size { text, exhibits, .. } = part.size;
        let is_inline =
            part.block != index && (part.hint == Hint::None || layout.is_in_sentence(index));
        if is_inline || exhibits > 0 || part.is_data || text == 0 || text * 3 > whole.text {
            return false;
        }
        match part.hint {
            Hint::Caption if layout[part.parent + 1].tag() == "blockquote" => false,
            Hint::Caption if is_exhibit(layout, part.parent) => false,
            Hint::Caption => {
                let image = image_of(layout, index);
                captions.extend(image.map(|image| (image, layout.text(index))));
                image.is_some()
            }
            Hint::Accessory => part.size.article == 0 || part.size.prose < 400,
            Hint::Header => part.size.article == 0 || part.size.links > 1,
            _ => has_teasers && is_teaser(layout, index, metadata) || is_widget(layout, index),
        }
    });
    for (image, caption) in captions {
        let image = layout[image].node;
        let mut text = one_line(&image.attr_or("alt", ""));
        let caption = one_line(&caption);
        text = if caption.contains(&text) { caption } else { format!("{text} {caption}") };
        image.set_attr("alt", &text);
    }
    remove_last_headings(layout, root);
}

/// A figure of a table, whose caption may give its units.
fn is_exhibit(layout: &PageLayout, index: usize) -> bool {
    layout[index].tag() == "figure" && layout[index].size.exhibits > 0
}

/// A box of links, of which Readability kept nothing.
fn is_widget(layout: &PageLayout, index: usize) -> bool {
    let Size { text, linked, article, .. } = layout[index].size;
    matches!(layout[index].tag(), "div" | "section" | "center") && article == 0 && linked * 3 > text
}

/// The image just before a caption.
fn image_of(layout: &PageLayout, caption: usize) -> Option<usize> {
    let before = (caption.saturating_sub(24)..caption).rev().filter(|&it| !layout[it].is_removed);
    before.take_while(|&it| layout[it].own.text == 0).find(|&it| layout[it].tag() == "img")
}

/// A block that is nothing but headlines of the site's other pages.
fn is_teaser(layout: &PageLayout, index: usize, metadata: &Metadata) -> bool {
    let part = &layout[index];
    let Size { text, linked, links, .. } = part.size;
    let is_structure = part.is_heading() || part.tag() == "li" || layout[part.parent].tag() == "li";
    if is_structure || linked * 4 < text * 3 || linked < 20 * links || links > 12 {
        return false;
    }
    let anchors = layout.present(index).filter(|&it| layout[it].own.links > 0);
    let mut hrefs = anchors.filter_map(|it| layout[it].node.attr("href"));
    hrefs.all(|href| !href.starts_with('#') && metadata.is_own_site(&href))
}

/// Removes the headings at the end, whose sections were removed.
fn remove_last_headings(layout: &mut PageLayout, root: usize) {
    let is_content = |&it: &usize| {
        (layout[it].own.text > 0 || layout[it].tag() == "img")
            && !layout[layout[it].block].is_heading()
    };
    if let Some(last) = layout.present(root).filter(is_content).last() {
        layout.remove_where(root, |layout, index| index > last && layout[index].is_heading());
    }
}
