//! What an element's tag, role and class names say about its part in the page.

use dom_query::Element;

/// In rising order of weight: an element with several hints has the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Hint {
    None,
    /// Goes with an article without being its text: a byline, a date, a button.
    Accessory,
    Caption,
    Header,
    /// Named as a menu, which a restaurant's is too.
    Menu,
    /// Beside the content: a sidebar, or a note on it.
    Aside,
    /// The same on every page of the site: dialogs, adverts, teasers of other pages.
    Furniture,
    Comments,
    /// Marked as navigation or a dialog by its tag or role, which seldom mislead.
    Landmark,
    Hidden,
}

pub fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attrs.iter().find(|it| &*it.name.local == name).map(|it| &*it.value)
}

pub fn is_main(element: &Element) -> bool {
    &*element.name.local == "main" || attribute(element, "role") == Some("main")
}

pub fn of(element: &Element) -> Hint {
    let tag = &*element.name.local;
    // The id of a heading or a section is made from its words, which may be "Cookies".
    let has_anchor = !matches!(tag, "div" | "aside" | "ul" | "ol" | "table" | "td" | "section")
        || (tag == "section" && attribute(element, "class").is_none())
        || element.has_class("section");
    let id = attribute(element, "id").filter(|_| !has_anchor && !is_main(element));
    without_id(element).max(id.map_or(Hint::None, of_name))
}

pub fn without_id(element: &Element) -> Hint {
    let tag = &*element.name.local;
    if tag == "body" || is_main(element) {
        return Hint::None;
    }
    if is_hidden(element) {
        return Hint::Hidden;
    }
    let by_role = match attribute(element, "role") {
        Some("navigation" | "banner" | "contentinfo" | "search") => Hint::Landmark,
        Some("dialog" | "alertdialog" | "menu" | "menubar" | "toolbar" | "tooltip") => {
            Hint::Landmark
        }
        Some("complementary") => Hint::Aside,
        _ => Hint::None,
    };
    let by_tag = match tag {
        "nav" | "footer" | "dialog" => Hint::Landmark,
        "aside" => Hint::Aside,
        "form" => Hint::Furniture,
        "noscript" => Hint::Hidden,
        "header" => Hint::Header,
        "figcaption" => Hint::Caption,
        "button" | "label" => Hint::Accessory,
        _ => Hint::None,
    };
    let by_name = names(element).map(of_name).max();
    by_role.max(by_tag).max(by_name.unwrap_or(Hint::None))
}

pub fn names(element: &Element) -> impl Iterator<Item = &str> {
    let values = ["class", "itemprop"].into_iter().filter_map(|name| attribute(element, name));
    values.flat_map(str::split_ascii_whitespace)
}

/// Whether any of the element's names has one of `words` in it.
pub fn is_named(element: &Element, words: &[&str]) -> bool {
    let mut own = names(element).chain(attribute(element, "id")).flat_map(split);
    own.any(|word| words.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// A closed tab or fold is hidden too, but a reader can open it.
pub fn is_hidden(element: &Element) -> bool {
    let hides = |style: &str| {
        let style = style.to_ascii_lowercase().replace(' ', "");
        style.contains("display:none") || style.contains("visibility:hidden")
    };
    let opens = || {
        matches!(attribute(element, "role"), Some("tabpanel" | "region"))
            // A streamed part whose place in the page was not found.
            || attribute(element, "id").is_some_and(|id| id.starts_with("S:"))
            || is_named(element, &["accordion", "faq", "answer", "tab", "spoiler", "collapse"])
    };
    (attribute(element, "hidden").is_some_and(|value| value != "until-found")
        || attribute(element, "style").is_some_and(hides))
        && !opens()
}

/// The classes of text that is only spoken.
pub const FOR_SCREEN_READERS: [&str; 4] =
    ["sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"];

fn of_name(name: &str) -> Hint {
    if FOR_SCREEN_READERS.contains(&name) || matches!(name, "headerlink" | "mw-editsection") {
        return Hint::Hidden;
    }
    // These are a style's conditions and values, as in `md:top-[--header-height]`.
    if name.contains([':', '[']) {
        return Hint::None;
    }
    let mut hint = Hint::None;
    for word in split(name).map(str::to_ascii_lowercase) {
        // `has-sidebar` and `tag-cookies` describe the page, not the element.
        if matches!(&*word, "has" | "with" | "no" | "non" | "tag" | "category") {
            break;
        }
        hint = hint.max(of_word(&word));
    }
    hint
}

/// The words of `kebab-case`, `snake_case` and `camelCase` names.
pub fn split(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|it: char| !it.is_ascii_alphabetic());
        let tail = rest.trim_start_matches(|it: char| it.is_ascii_uppercase());
        let tail = tail.trim_start_matches(|it: char| it.is_ascii_lowercase());
        let word = &rest[..rest.len() - tail.len()];
        rest = tail;
        (!word.is_empty()).then_some(word)
    })
}

fn of_word(word: &str) -> Hint {
    match word {
        "comment" | "comments" | "commentlist" | "disqus" | "respond" => Hint::Comments,
        "footer" | "masthead" | "topbar" | "toolbar" | "modal" | "popup" | "dialog" | "drawer"
        | "cookie" | "cookies" | "consent" | "gdpr" | "newsletter" | "subscribe" | "signup"
        | "login" | "share" | "sharing" | "sharedaddy" | "social" | "ad" | "ads" | "advert"
        | "advertisement" | "sponsored" | "copyright" | "related" | "relatedposts"
        | "recommended" | "recommendations" | "trending" | "outbrain" | "taboola" | "feedback"
        | "noprint" | "filters" | "facets" | "breadcrumb" | "breadcrumbs" | "nocontent" => {
            Hint::Furniture
        }
        "sidebar" | "rail" => Hint::Aside,
        "nav" | "navbar" | "navigation" | "subnav" | "menu" | "submenu" | "megamenu" | "navbox"
        | "pagination" | "pager" | "skip" | "dropdown" | "toc" => Hint::Menu,
        "header" => Hint::Header,
        "caption" | "credit" => Hint::Caption,
        "byline" | "author" | "authors" | "bio" | "meta" | "date" | "timestamp" | "tags"
        | "categories" | "promo" | "cta" | "popular" | "btn" | "button" | "gallery"
        | "slideshow" | "disclaimer" | "print" | "prev" | "next" | "subscription" => {
            Hint::Accessory
        }
        _ => Hint::None,
    }
}
