//! A page's body as a flat list in document order, with the size of every subtree.
//!
//! A subtree is a range of the list and a parent comes before its children, so each question about
//! the page is one pass, without recursion, however wide or deep the page is.

use std::ops::{Index, Range};

use dom_query::NodeRef;

use super::part::{self, Part, Size};

/// A block with this much text outside links is a sentence, not a label.
const SHORTEST_PROSE: usize = 50;

pub const BODY: usize = 0;

pub struct PageLayout<'a> {
    pub parts: Vec<Part<'a>>,
}

impl<'a> Index<usize> for PageLayout<'a> {
    type Output = Part<'a>;

    fn index(&self, index: usize) -> &Part<'a> {
        &self.parts[index]
    }
}

impl<'a> PageLayout<'a> {
    pub fn new(body: NodeRef<'a>) -> Self {
        let mut layout = Self { parts: Vec::new() };
        let mut pending = vec![(body, BODY)];
        while let Some((node, parent)) = pending.pop() {
            if node.element_ref().is_some_and(|element| part::is_never_shown(&element)) {
                node.remove_from_parent();
            } else if let Some(part) =
                Part::new(node, layout.parts.len(), parent, layout.parts.get(parent))
            {
                let index = layout.parts.len();
                layout.parts.push(part);
                pending.extend(node.children_it(true).map(|child| (child, index)));
            }
        }
        for index in (1..layout.parts.len()).rev() {
            let Part { parent, end, .. } = layout[index];
            layout.parts[parent].end = layout[parent].end.max(end);
        }
        layout.measure();
        layout
    }

    /// Brings every `size` up to date with the removals.
    fn measure(&mut self) {
        let mut blocks = vec![Size::default(); self.parts.len()];
        for part in self.parts.iter().filter(|part| !part.is_removed) {
            blocks[part.block] += part.own;
        }
        for index in 0..self.parts.len() {
            let block = self[index].block;
            let Size { text, linked, .. } = blocks[block];
            let is_prose = self[block].is_code || text - linked >= SHORTEST_PROSE.max(linked / 2);
            let part = &mut self.parts[index];
            part.is_prose = is_prose;
            part.own.prose = if is_prose { part.own.text } else { 0 };
            part.size = if part.is_removed { Size::default() } else { part.own };
        }
        for index in (1..self.parts.len()).rev() {
            let Part { parent, size, .. } = self[index];
            self.parts[parent].size += size;
        }
    }

    pub fn subtree(&self, index: usize) -> Range<usize> {
        index..self[index].end
    }

    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        self.subtree(outer).contains(&inner)
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let inside = move |child: usize| (child < self[index].end).then_some(child);
        std::iter::successors(inside(index + 1), move |&child| inside(self[child].end))
            .filter(|&child| !self[child].is_removed)
    }

    /// From the parent up to the body.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&it| (it != BODY).then(|| self[it].parent)).skip(1)
    }

    /// The innermost element under `root` that is `enough`, for a test that only one child can pass.
    pub fn innermost(&self, root: usize, enough: impl Fn(Size) -> bool) -> usize {
        // A list or a quotation would lose its meaning without the element around it.
        let is_wrapper = |&it: &usize| {
            let part = &self[it];
            !(part.is_verbatim
                || part.is_data
                || matches!(part.tag(), "ul" | "ol" | "dl" | "blockquote"))
                && self.children(it).any(|child| self[child].block == child)
        };
        let step = |&it: &usize| {
            self.children(it).find(|&child| enough(self[child].size)).filter(is_wrapper)
        };
        let is_whole = |&it: &usize| !matches!(self[it].tag(), "tbody" | "tr");
        std::iter::successors(Some(root), step).filter(is_whole).last().unwrap_or(root)
    }

    /// Whether a part is a few words among others.
    pub fn is_in_sentence(&self, index: usize) -> bool {
        let part = &self[index];
        part.block != index && part.is_prose && part.size.text * 2 < self[part.block].size.text
    }

    /// The innermost part that contains both.
    pub fn common(&self, one: usize, other: usize) -> usize {
        let mut outwards = std::iter::once(one).chain(self.ancestors(one));
        outwards.find(|&it| self.contains(it, other)).expect("the body contains every part")
    }

    /// The parts of a subtree that are not removed.
    pub fn present(&self, index: usize) -> impl Iterator<Item = usize> {
        self.subtree(index).filter(|&it| !self[it].is_removed)
    }

    pub fn text(&self, index: usize) -> String {
        let texts =
            self.parts[self.subtree(index)].iter().filter(|it| it.own.text > 0 && !it.is_removed);
        texts.map(|it| it.node.text().to_string()).collect::<Vec<_>>().join(" ")
    }

    pub fn mark_as_article(&mut self, parts: impl IntoIterator<Item = usize>) {
        for index in parts {
            self.parts[index].own.article = self[index].own.text;
        }
        self.measure();
    }

    fn remove(&mut self, index: usize) {
        self[index].node.remove_from_parent();
        let subtree = self.subtree(index);
        self.parts[subtree].iter_mut().for_each(|part| part.is_removed = true);
    }

    /// Removes all under `root` that neither holds nor is inside one of `kept`, which is in order.
    pub fn keep_only(&mut self, root: usize, kept: &[usize]) {
        let mut inside_until = 0;
        self.remove_where(root, |layout, index| {
            let next = kept.get(kept.partition_point(|&it| it < index));
            if next == Some(&index) {
                inside_until = inside_until.max(layout[index].end);
            }
            index >= inside_until && !next.is_some_and(|&it| layout.contains(index, it))
        });
    }

    /// Removes the outermost parts under `root` that are `unwanted`, and measures again.
    pub fn remove_where(&mut self, root: usize, mut unwanted: impl FnMut(&Self, usize) -> bool) {
        for index in self.subtree(root).skip(1) {
            let part = &self[index];
            if !part.is_removed && !self[part.parent].is_verbatim && unwanted(self, index) {
                self.remove(index);
            }
        }
        self.measure();
    }
}
