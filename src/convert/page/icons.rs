//! Icons that are all that a table's cell says, such as the ticks in a comparison of plans.

use dom_query::{Document, NodeRef};

use super::hint::{self, FOR_SCREEN_READERS};

/// How many elements may stand between a cell and its icon.
const WRAPPERS: usize = 3;

/// How the classes of the usual icon sets start, as in `fa-check` and `lucide-x`.
const SETS: &str =
    "fa- bi- ti- pi- bx- ph- lucide- feather- mdi- octicon- glyphicon- icon-tabler- icon-";

/// Each sign, with its names in those sets.
const SIGNS: [(&str, &str); 2] = [
    ("✓", "check checkmark tick check-circle circle-check"),
    ("✗", "x xmark times cross close x-circle circle-x circle-xmark times-circle"),
];

/// Replaces each such icon with its label, or with the sign that its class names.
pub fn spell_out(document: &Document) {
    for &cell in document.select("td").nodes() {
        let inner = std::iter::successors(only_child(cell), |&node| only_child(node));
        // A link's or a button's icon says what it does, and is no value.
        let mut inner =
            inner.take(WRAPPERS + 1).take_while(|node| !is_control(*node) && is_shown(*node));
        if let Some((icon, words)) = inner.find_map(|node| Some((node, meaning(node)?))) {
            icon.replace_with(&document.tree.new_text(words));
        }
    }
}

fn only_child(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let shows = |it: &NodeRef| it.is_element() || (it.is_text() && !it.text().trim().is_empty());
    let mut children = node.children_it(false).filter(|it| shows(it) && !is_spoken(it));
    children.next().filter(|_| children.next().is_none())
}

fn is_spoken(node: &NodeRef<'_>) -> bool {
    FOR_SCREEN_READERS.iter().any(|class| node.has_class(class))
}

fn is_shown(node: NodeRef<'_>) -> bool {
    let has_any = |classes: [&str; 2]| classes.iter().any(|class| node.has_class(class));
    let is_for_wide_screens =
        node.class().is_some_and(|it| it.split_ascii_whitespace().any(shows_when_wide));
    node.element_ref().is_some_and(|element| !hint::is_hidden(&element))
        && !has_any(["invisible", "opacity-0"])
        && (is_for_wide_screens || !has_any(["hidden", "d-none"]))
}

/// As in `hidden md:block` and `d-none d-md-inline`, which hide an icon from phones alone.
fn shows_when_wide(class: &str) -> bool {
    let mut widths = "sm: md: lg: xl: d-sm- d-md- d-lg- d-xl-".split(' ');
    let display = widths.find_map(|width| class.strip_prefix(width));
    matches!(display, Some("block" | "flex" | "inline" | "inline-block" | "inline-flex"))
}

fn is_control(node: NodeRef<'_>) -> bool {
    node.has_name("a") || node.has_name("button")
}

fn meaning(node: NodeRef<'_>) -> Option<String> {
    let is_glyph = (node.has_name("i") || node.has_name("span")) && node.first_child().is_none();
    if !is_glyph && !node.has_name("svg") {
        return None;
    }
    let title = node.children_it(false).find(|it| it.has_name("title")).map(|it| it.text());
    let beside = [node.next_element_sibling(), node.prev_element_sibling()].into_iter().flatten();
    let spoken = beside.filter(is_spoken).map(|it| it.text());
    let own = [node.attr("aria-label"), title, node.attr("title")];
    let mut labels = own.into_iter().flatten().chain(spoken);
    let label = labels.find(|label| !label.trim().is_empty());
    label
        .map(String::from)
        .or_else(|| Some(node.class()?.split_ascii_whitespace().find_map(sign)?.into()))
}

fn sign(class: &str) -> Option<&'static str> {
    let name = SETS.split(' ').find_map(|set| class.strip_prefix(set))?;
    let name = name.trim_end_matches("-fill").trim_end_matches("-lg");
    SIGNS.iter().find(|(_, names)| names.split(' ').any(|it| it == name)).map(|(sign, _)| *sign)
}
