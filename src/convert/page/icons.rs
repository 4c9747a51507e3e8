//! Icons that are all that a table's cell says, such as the ticks in a comparison of plans.

use dom_query::{Document, NodeRef};

use super::hint::FOR_SCREEN_READERS;

/// How many elements may stand between a cell and its icon.
const WRAPPERS: usize = 3;

/// How the classes of the usual icon sets end, as in `fa-check` and `lucide-x`.
const SIGNS: [(&str, &[&str]); 2] = [
    ("✓", &["-check", "-checkmark", "-tick", "-check-circle", "-circle-check"]),
    ("✗", &["-x", "-xmark", "-times", "-cross", "-x-circle", "-circle-x"]),
];

/// Replaces each such icon with its label, or with the sign that its class names.
pub fn spell_out(document: &Document) {
    for &cell in document.select("td").nodes() {
        let inner = std::iter::successors(only_child(cell), |&node| only_child(node));
        // A link's or a button's icon says what it does, and is no value.
        let mut inner = inner.take(WRAPPERS + 1).take_while(|node| !is_control(*node));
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
    let sign = || {
        let classes = node.class()?;
        let has = |end: &&str| classes.split_ascii_whitespace().any(|class| class.ends_with(end));
        SIGNS.iter().find(|(_, ends)| ends.iter().any(has)).map(|(sign, _)| (*sign).to_owned())
    };
    labels.find(|label| !label.trim().is_empty()).map(String::from).or_else(sign)
}
