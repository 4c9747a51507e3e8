//! The passages of a text that hold what a reader looks for.
//!
//! The words in their order count first. Only if they stand nowhere like that, any order does.

use std::ops::Range;

use super::cut::{Positions, first_ending, last_ending};
use super::fold::{Folded, Folding};
use super::structure::{Heading, headings};
use crate::model::wording::{quoted, series};

/// The most bytes to give on each side of a match, in a paragraph too long to give whole.
const CONTEXT: usize = 400;

/// The most bytes to give of a section whose heading matches.
const SECTION: usize = 2000;

pub fn passages(text: &str, query: &str) -> String {
    let phrase = [Folded::new(query, Folding::Words).text];
    let words = words_of(query);
    let blocks = blocks(text);
    let attempts = [
        (&phrase[..], Folding::Words),
        (&words[..], Folding::Words),
        (&phrase[..], Folding::WithAddresses),
    ];
    for (terms, folding) in attempts {
        let matches = |block: &Range<usize>| match matches_in(text, block, terms, folding) {
            none if none.is_empty() => matches_in(text, block, terms, Folding::Rejoined),
            some => some,
        };
        let found: Vec<_> = blocks.iter().flat_map(matches).collect();
        if !found.is_empty() {
            let headings = headings(text);
            let is_match = |title: &str| {
                let title = Folded::new(title, folding).text;
                terms.iter().all(|term| title.contains(term))
            };
            let found = with_sections(found, &blocks, &headings, is_match);
            return under_headings(text, &headings, &found);
        }
    }
    nothing_matches(text, query, &words)
}

fn words_of(query: &str) -> Vec<String> {
    let words = query.split(|c: char| c.is_whitespace() || "，、；。".contains(c));
    let words = words.map(|word| word.trim_matches(|c| ",.;:!?\"'“”()".contains(c)));
    let folded = words.map(|word| Folded::new(word, Folding::Words).text);
    folded.filter(|word| !word.is_empty()).collect()
}

/// The runs of lines between blank ones. A heading alone stays with what follows it.
fn blocks(text: &str) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let (mut offset, mut is_open, mut after_heading) = (0, false, false);
    for line in text.split_inclusive('\n') {
        let end = offset + line.trim_end().len();
        let is_heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        if end == offset {
            is_open = after_heading;
        } else {
            match blocks.last_mut() {
                Some(block) if is_open && !is_heading => block.end = end,
                _ => blocks.push(offset..end),
            }
            (is_open, after_heading) = (true, is_heading);
        }
        offset += line.len();
    }
    blocks
}

struct Passage {
    range: Range<usize>,
    block: Range<usize>,
}

/// The passages of one block that hold all of `terms`.
fn matches_in(
    text: &str,
    block: &Range<usize>,
    terms: &[String],
    folding: Folding,
) -> Vec<Passage> {
    let whole = &text[block.clone()];
    let folded = Folded::new(whole, folding);
    let has_all = |part: &str| terms.iter().all(|term| part.contains(term));
    let longest = terms.iter().max_by_key(|term| term.len()).filter(|term| !term.is_empty());
    let Some(longest) = longest.filter(|_| has_all(&folded.text)) else { return Vec::new() };
    if whole.len() <= 2 * CONTEXT {
        return vec![Passage { range: block.clone(), block: block.clone() }];
    }
    let (mut passages, mut covered) = (Vec::<Passage>::new(), 0);
    for (start, _) in folded.text.match_indices(longest.as_str()) {
        if start + longest.len() <= covered {
            continue;
        }
        let Some(span) = span_of_terms(&folded.text, start..start + longest.len(), terms) else {
            continue;
        };
        covered = span.end;
        let range = widened(whole, folded.source(span));
        let range = block.start + range.start..block.start + range.end;
        match passages.last_mut() {
            Some(last) if range.start <= last.range.end => {
                last.range.end = last.range.end.max(range.end);
            }
            _ => passages.push(Passage { range, block: block.clone() }),
        }
    }
    passages
}

/// `found`, grown to take in each of `terms`, if all of them are near it.
fn span_of_terms(text: &str, found: Range<usize>, terms: &[String]) -> Option<Range<usize>> {
    let start = text.floor_char_boundary(found.start.saturating_sub(CONTEXT));
    let near = &text[start..text.ceil_char_boundary(found.end + CONTEXT)];
    terms.iter().try_fold(found.clone(), |span, term| {
        let places = near.match_indices(term.as_str()).map(|(at, _)| start + at);
        let at = places.min_by_key(|at| at.abs_diff(found.start))?;
        Some(span.start.min(at)..span.end.max(at + term.len()))
    })
}

/// `range` with the sentences around it.
fn widened(block: &str, range: Range<usize>) -> Range<usize> {
    let mut start = block.ceil_char_boundary(range.start.saturating_sub(CONTEXT));
    if start > 0 {
        start += first_ending(&block[start..range.start]);
    }
    let mut end = block.floor_char_boundary(range.end + CONTEXT);
    if end < block.len() {
        end = range.end + last_ending(&block[range.end..end]);
    }
    start..end
}

/// Grows a passage that starts with a matching heading by the blocks before the next heading.
fn with_sections(
    found: Vec<Passage>,
    blocks: &[Range<usize>],
    headings: &[Heading],
    is_match: impl Fn(&str) -> bool,
) -> Vec<Passage> {
    let mut passages = Vec::<Passage>::new();
    for mut passage in found {
        let start = passage.range.start;
        if let Some(last) = passages.last_mut().filter(|last| start < last.range.end) {
            last.range.end = last.range.end.max(passage.range.end);
            continue;
        }
        if let Ok(index) = headings.binary_search_by_key(&start, |heading| heading.offset)
            && is_match(&headings[index].title)
        {
            let end_before = |limit: usize| {
                let count = blocks.partition_point(|block| block.end <= limit);
                blocks[..count].last().map_or(0, |block| block.end)
            };
            let next = headings.get(index + 1).map_or(usize::MAX, |heading| heading.offset);
            passage.range.end = passage.range.end.max(end_before(next.min(start + SECTION)));
            passage.block.end = passage.block.end.max(end_before(next));
        }
        passages.push(passage);
    }
    passages
}

/// The two lines that head a table, if `before` starts with one: the part of a block before a passage.
fn table_header(before: &str) -> Option<String> {
    let start = &before[..before.floor_char_boundary(2 * CONTEXT)];
    let is_rule = |line: &str| {
        line.contains('-') && line.ends_with("|\n") && line.chars().all(|it| "|-: \n".contains(it))
    };
    let lines = Vec::from_iter(start.split_inclusive('\n'));
    lines.windows(2).find(|two| is_rule(two[1])).map(<[_]>::concat)
}

fn under_headings(text: &str, all: &[Heading], passages: &[Passage]) -> String {
    let (mut coming, mut trail) = (all.iter().peekable(), Vec::<&Heading>::new());
    let (mut positions, mut parts) = (Positions::new(text), Vec::new());
    for Passage { range, block } in passages {
        let mut is_new = false;
        while let Some(heading) = coming.next_if(|heading| heading.offset <= range.start) {
            trail.retain(|above| above.level < heading.level);
            trail.push(heading);
            is_new = true;
        }
        if is_new {
            let titles: Vec<_> = trail.iter().map(|heading| heading.title.as_str()).collect();
            parts.push(format!("## {}", titles.join(" > ")));
        }
        let mut words = &text[range.clone()];
        if trail.last().is_some_and(|heading| heading.offset == range.start) {
            words = words.split_once('\n').map_or(words, |(_, rest)| rest);
        }
        let before = if range.start > block.start { "… " } else { "" };
        let after = if range.end < block.end { " …" } else { "" };
        let position = positions.at(range.start);
        let header = table_header(&text[block.start..range.start]);
        let header = header.filter(|_| words.contains('|')).unwrap_or_default();
        parts.push(format!("[{position}] {header}{before}{}{after}", words.trim()));
    }
    parts.join("\n\n")
}

fn nothing_matches(text: &str, query: &str, words: &[String]) -> String {
    let mut message = format!("No passage matches {}.", quoted(query));
    if words.len() > 1 {
        let folded = Folded::new(text, Folding::WithAddresses).text;
        let absent: Vec<_> = words.iter().filter(|word| !folded.contains(*word)).take(8).collect();
        message += &match absent[..] {
            [] => " Each word occurs, but no passage has them all; try fewer.".to_owned(),
            _ => format!(" The text has no {}.", series(absent, "or")),
        };
    }
    message
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PAGE: &str = "---\ntitle: Tides\n---\n\n# Tides\n\nThe moon pulls.\n\n## Causes\n\n\
        First.\n\nThe **Moon’s** [gravity](https://a.test/g_(x)) lifts\nthe `sea`.\n\n\
        ```sh\n# no heading\n```\n\n## 潮汐\n\n月球的 **引力**\n使海水上涨。\n";

    #[test]
    fn a_passage_is_found_through_case_marks_and_line_breaks_and_stands_under_its_heading() {
        for (query, heading, words) in [
            ("moon's GRAVITY lifts the sea", "## Tides > Causes", "lifts\nthe `sea`."),
            ("sea, gravity", "## Tides > Causes", "lifts\nthe `sea`."),
            ("a.test/g_(x)", "## Tides > Causes", "lifts\nthe `sea`."),
            ("first", "## Tides > Causes", "] First."),
            ("月球的引力使海水", "## Tides > 潮汐", "使海水上涨。"),
            ("海水 月球", "## Tides > 潮汐", "使海水上涨。"),
        ] {
            let found = passages(PAGE, query);
            assert!(found.starts_with(heading) && found.ends_with(words), "{query}: {found}");
            assert!(!found.contains("pulls"), "{query}: {found}");
        }
        let position = PAGE.find("The **Moon").unwrap();
        assert!(passages(PAGE, "lifts").contains(&format!("[{position}] The **Moon")));
    }

    #[test]
    fn a_word_that_a_line_end_broke_is_found() {
        for text in ["With label smooth- ing.", "With label smooth-\ning."] {
            assert_eq!(passages(text, "label smoothing"), format!("[0] {text}"));
        }
        assert!(passages("A byte-string.", "test").starts_with("No passage"));
        assert!(
            passages("A well-known fact.\n\nIt is well-\nknown.", "well-known").contains("It is")
        );
        let both = passages("Some smooth- ing.\n\nMore smoothing.", "smoothing");
        assert_eq!(both, "[0] Some smooth- ing.\n\n[19] More smoothing.");
        for (text, query) in [("Pre- and post-war.", "pre-"), ("It is well-\nknown.", "well-known")]
        {
            assert_eq!(passages(text, query), format!("[0] {text}"));
        }
    }

    #[test]
    fn a_heading_that_matches_brings_its_section_once_and_says_if_there_is_more() {
        let found = passages(PAGE, "causes");
        assert!(found.contains("] First.\n\nThe") && found.ends_with("heading\n```"), "{found}");

        let long = format!("# Limits\n\nSend:\n\nTwo limits.\n\n{}", "Waves.\n\n".repeat(900));
        let found = passages(&long, "limits");
        assert_eq!(found.matches("Two limits").count(), 1);
        assert!(found.ends_with("Waves. …") && found.len() < SECTION + 50, "{found}");
    }

    #[test]
    fn a_row_of_a_long_table_comes_with_its_header() {
        let rows: String = (0..500).map(|row| format!("| plan {row} | 9 |\n")).collect();
        for (rule, query) in
            [("| --- | --- |", "plan 250"), ("|:--|--:|", "plan 250"), ("|-|-|", "plan 1 9")]
        {
            let header = &format!("| Plan | Price |\n{rule}\n");
            let found = passages(&format!("# Prices\n\n{header}{rows}"), query);
            assert_eq!(found.matches(header).count(), 1, "{found}");
        }
    }

    #[test]
    fn it_says_when_nothing_matches() {
        for (query, expected) in [
            ("sun", "No passage matches `sun`."),
            ("**", "No passage matches `**`."),
            ("moon sun", "No passage matches `moon sun`. The text has no `sun`."),
            ("pulls sea", "no passage has them all; try fewer."),
        ] {
            assert!(passages(PAGE, query).ends_with(expected), "{query}");
        }
    }

    #[test]
    fn one_sentence_of_a_text_with_no_paragraphs_comes_with_little_else() {
        for (filler, sentence) in
            [("Waves roll in. ", "The key is 42. "), ("海浪涌来。", "钥匙是四十二。")]
        {
            let half = filler.repeat(5000);
            let found = passages(&format!("{half}{sentence}{half}"), sentence);
            assert!(found.contains(sentence) && found.len() < 900, "{found}");
            assert!(found.contains(&format!("] … {filler}")), "{found}");
        }
    }

    proptest! {
        #[test]
        fn any_text_can_be_searched(text in "([aİ网 #\n*(). ]|\\]\\(|b{200}){0,60}", query in "[ab网i ]{0,4}") {
            prop_assert!(!passages(&text, &query).is_empty());
        }
    }
}
