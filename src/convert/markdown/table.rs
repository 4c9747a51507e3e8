//! Tables of data as Markdown tables, and telling them from tables that only lay out a page.

use dom_query::NodeRef;

use super::node::{is_any, name, number, own_text};

/// A cell that spans others is repeated in each, so that a row can be read alone, up to this length.
const LONGEST_REPEATED: usize = 80;
/// Without a header, a table with a longer text in one cell is taken for layout.
const LONGEST_CELL: usize = 1000;

pub fn rows(table: NodeRef) -> Vec<NodeRef> {
    let sections = ["thead", "tbody", "tfoot"]
        .into_iter()
        .flat_map(|name| table.children_it(false).filter(move |section| section.has_name(name)));
    sections.flat_map(|it| it.children_it(false)).filter(|it| it.has_name("tr")).collect()
}

pub fn cells(row: NodeRef) -> Vec<NodeRef> {
    row.children_it(false).filter(|it| is_any(*it, &["td", "th"])).collect()
}

/// Whether `table` holds data, and only what fits on the lines of a Markdown table.
pub fn is_data(table: NodeRef) -> bool {
    let rows: Vec<_> = rows(table).into_iter().map(cells).collect();
    let has_header = rows.iter().flatten().any(|cell| cell.has_name("th"));
    !table.attr("role").is_some_and(|role| matches!(&*role, "presentation" | "none"))
        && rows.len() > 1
        && rows.iter().any(|cells| cells.len() > 1)
        && rows.iter().flatten().all(|cell| fits(*cell, has_header))
}

fn fits(cell: NodeRef, has_header: bool) -> bool {
    let mut length = 0;
    cell.descendants_it().all(|node| {
        length += own_text(node).map_or(0, |text| text.trim().len());
        match name(node).as_deref() {
            Some("table") => false,
            Some("pre") => !node.text().trim().contains('\n'),
            Some("h1" | "h2" | "h3" | "blockquote" | "form") => has_header,
            _ => has_header || length <= LONGEST_CELL,
        }
    })
}

struct Cell {
    text: String,
    columns: usize,
    rows: usize,
}

/// The table in Markdown, unless it is empty. `convert` gives the Markdown of a cell.
pub fn write(table: NodeRef, mut convert: impl FnMut(NodeRef) -> String) -> Option<String> {
    let nodes: Vec<_> = rows(table).into_iter().map(cells).collect();
    let widest = nodes.iter().map(Vec::len).max()?;
    let mut cell = |node: &NodeRef| Cell {
        text: with_br_tags(&convert(*node)),
        columns: number(*node, "colspan").unwrap_or(1).clamp(1, widest),
        // Zero means all the rows that follow.
        rows: number(*node, "rowspan").map_or(1, |rows| if rows == 0 { usize::MAX } else { rows }),
    };
    let cells: Vec<Vec<_>> = nodes.iter().map(|row| row.iter().map(&mut cell).collect()).collect();
    let most_slots = 256 + 8 * cells.iter().map(Vec::len).sum::<usize>();
    let mut grid = spread(&cells, most_slots).unwrap_or_else(|| {
        cells.iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect()).collect()
    });
    let is_header = |cell: &NodeRef| {
        cell.has_name("th") || cell.ancestors_it(Some(2)).any(|it| it.has_name("thead"))
    };
    let is_bold = |cell: &Cell| cell.text.starts_with("**") && cell.text.ends_with("**");
    let mut heads = nodes[0].iter().zip(&cells[0]).filter(|(_, cell)| !cell.text.is_empty());
    let has_header = heads.clone().next().is_some()
        && heads.all(|(node, cell)| is_header(node) || is_bold(cell));
    grid.retain(|row| row.iter().any(|text| !text.is_empty()));
    let width = grid.iter().map(Vec::len).max()?;
    // Markdown has no table without a header, and the first row of data must not pass for one.
    if !has_header {
        grid.insert(0, Vec::new());
    }
    grid[0].resize(width, "");
    grid.insert(1, vec!["---"; width]);
    let lines: Vec<_> = grid.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
    Some(lines.join("\n"))
}

/// Each cell in every slot that it spans, in rows of one length, unless that takes too many slots.
fn spread(cells: &[Vec<Cell>], most_slots: usize) -> Option<Vec<Vec<&str>>> {
    let mut grid = Vec::new();
    // For each column, the text that reaches down into it, and the first row that is free of it.
    let mut above: Vec<(&str, usize)> = Vec::new();
    for (index, row) in cells.iter().enumerate() {
        let mut slots: Vec<_> =
            above.iter().map(|&(text, until)| (until > index).then_some(text)).collect();
        let mut column = 0;
        for cell in row {
            while slots.get(column).is_some_and(Option::is_some) {
                column += 1;
            }
            let end = column + cell.columns;
            if end.saturating_mul(cells.len()) > most_slots {
                return None;
            }
            slots.resize(slots.len().max(end), None);
            above.resize(slots.len(), ("", 0));
            let again = if cell.text.len() <= LONGEST_REPEATED { cell.text.as_str() } else { "" };
            // A cell alone in its row is a title for the rows below it.
            slots[column..end].fill(Some(if row.len() == 1 { "" } else { again }));
            slots[column] = Some(&cell.text);
            above[column..end].fill((again, index.saturating_add(cell.rows)));
            column = end;
        }
        grid.push(slots);
    }
    let texts = |slots: Vec<Option<_>>| {
        (0..above.len()).map(|at| slots.get(at).copied().flatten().unwrap_or("")).collect()
    };
    Some(grid.into_iter().map(texts).collect())
}

fn with_br_tags(markdown: &str) -> String {
    let lines: Vec<_> = markdown.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.join("<br>").replace('|', "\\|")
}
