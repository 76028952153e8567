//! Parses text into grids: as CSV with any separator, as JSON, or as a page of tables and stat blocks.

mod fields;
mod json;
mod markdown;
mod stat_blocks;
mod vehicles;

use seatrial_config::pattern;
use seatrial_report::csv::needs_escaping;

use crate::grid::{Grid, IsKnown, Remarks, Row, starts_with_number, without_footnote_marks};
use crate::headers::GAME_HASH;
use crate::import_log::Note;
use markdown::{Element, Line};

/// Parses the text in each way that it might be meant. Of two that score the same, the first is the likelier.
pub(crate) fn possible_parses(text: &str, is_known: IsKnown) -> Vec<Vec<Grid>> {
    if let Some(grids) = json::read(text) {
        return vec![grids];
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_markdown = text.lines().any(markdown::is_delimiter_row);
    // A Markdown table is not read by its bars, which would bring back what a comment hides.
    let separators = if is_markdown { &b",;\t"[..] } else { b",;\t|" };
    let used = separators.iter().filter(|separator| text.as_bytes().contains(separator));
    let mut parses = Vec::from_iter(used.map(|&separator| vec![parse_csv(&text, separator)]));
    parses.insert(if is_markdown { 0 } else { parses.len() }, parse_page(&text, is_known));
    parses
}

fn parse_csv(text: &str, separator: u8) -> Grid {
    // seatrial's CSVs put an apostrophe before text that a spreadsheet would run or convert.
    fn without_apostrophe(text: &str) -> &str {
        text.strip_prefix('\'').filter(|rest| needs_escaping(rest)).unwrap_or(text)
    }
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut line) = (Vec::new(), 0);
    for record in reader.into_records().flatten() {
        // The reader passes over empty lines, but a spreadsheet counts them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        line += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let row = Row::from_texts(line - 1, record.iter().map(without_apostrophe));
        rows.extend(row.map(|row| Row { width: Some(record.len()), ..row }));
    }
    Grid { rows, ..Grid::default() }
}

/// Gives a grid for each table and each stat block of a page, in order, and then one for everything else.
fn parse_page(text: &str, is_known: IsKnown) -> Vec<Grid> {
    let (page, mut lines, mut grids) = (markdown::read(text), Vec::new(), Vec::new());
    for element in page.elements {
        match element {
            Element::Line(line) => lines.push(line),
            Element::Table(rows) => match as_stat_lines(&rows, is_known) {
                Some(labelled) => lines.extend(labelled),
                None => grids.push(table_grid(&rows)),
            },
        }
    }
    let (blocks, mut prose) = stat_blocks::parse(lines, is_known);
    grids.extend(vehicles::grids(blocks, &mut prose, is_known));
    grids.sort_by_key(|grid| grid.rows.first().map(|row| row.index));
    prose.sort_by_key(|line| line.index);
    let prose =
        prose.iter().filter_map(|line| Row::from_texts(line.index, [&*line.text])).collect();
    let notes = page.omitted.into_iter().map(|item| (Note::PassedOver, item)).collect();
    grids.push(Grid::on_page(Vec::new(), Remarks { prose, notes, warning: None }));
    grids
}

fn table_grid(rows: &[Vec<Line>]) -> Grid {
    // In a table that seatrial wrote, a name may well end in a star.
    let is_exported = rows[0].iter().any(|cell| cell.text.trim() == GAME_HASH);
    let rows = rows.iter().filter_map(|cells| {
        let texts = cells.iter().map(|cell| &*cell.text);
        let texts = texts.map(|text| if is_exported { text } else { without_footnote_marks(text) });
        Some(Row { width: Some(cells.len()), ..Row::from_texts(cells.first()?.index, texts)? })
    });
    Grid::on_page(rows.collect(), Remarks::default())
}

/// Turns a table back into lines if it only lays out part of a stat block, and has no names of its own.
fn as_stat_lines(rows: &[Vec<Line>], is_known: IsKnown) -> Option<Vec<Line>> {
    let header = Vec::from_iter(rows[0].iter().map(|cell| cell.text.trim()));
    let join_cells = |row: &Vec<Line>, separator| {
        let texts = row
            .iter()
            .map(|cell| fields::trim_punctuation(&cell.text))
            .filter(|text| !text.is_empty());
        Line::plain(row[0].index, Vec::from_iter(texts).join(separator))
    };
    if rows.len() == 2 && pattern!(r"(?i)^str dex con\b").is_match(&header.join(" ")) {
        return Some(rows.iter().map(|row| join_cells(row, " ")).collect());
    }
    // Each cell has its own label, as in `**Armor Class:** 15`.
    let cells = || rows.iter().flatten().filter(|cell| !cell.text.trim().is_empty());
    if header.iter().all(|text| !is_known(text) || text.contains(|c: char| c.is_ascii_digit()))
        && 2 * cells().filter(|cell| stat_blocks::has_stats(cell, is_known)).count()
            > cells().count()
    {
        return Some(cells().cloned().collect());
    }
    // Labels run down the side, and no name heads their values.
    let [corner, top] = header[..] else { return None };
    let is_a_heading = ["", "value", "values"].contains(&&*top.to_lowercase());
    let labels = rows.iter().filter(|row| row.len() == 2 && is_known(row[0].text.trim())).count();
    let is_a_name = is_a_heading && top.is_empty() && !corner.is_empty();
    let kept = rows.iter().skip(usize::from(is_a_heading && !is_a_name));
    ((is_a_heading || starts_with_number(top)) && labels > 2)
        .then(|| kept.map(|row| join_cells(row, ": ")).collect())
}
