//! The ways that a text can hold ships: with a separator, as JSON, or as a page of tables and stat blocks.

mod fields;
mod json;
mod markdown;
mod stat_blocks;
mod vehicles;

use seatrial_config::pattern;
use seatrial_report::csv::is_live;

use crate::account::Note;
use crate::grid::{Grid, Knows, Layout, Row, starts_with_a_figure, without_footnote_marks};
use crate::headers::GAME_HASH;
use markdown::{Line, Piece};

/// The text, read in each way. Of two that do as well, the first is the likelier.
pub(crate) fn readings(text: &str, knows: Knows) -> Vec<Vec<Grid>> {
    if let Some(grids) = json::read(text) {
        return vec![grids];
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_markdown = text.lines().any(markdown::is_a_rule);
    // A Markdown table is not read by its bars, which would bring back what a comment hides.
    let separators = if is_markdown { &b",;\t"[..] } else { b",;\t|" };
    let mut readings = Vec::from_iter(
        separators
            .iter()
            .filter(|separator| text.as_bytes().contains(separator))
            .map(|&separator| vec![separated(&text, separator)]),
    );
    readings.insert(if is_markdown { 0 } else { readings.len() }, page(&text, knows));
    readings
}

fn separated(text: &str, separator: u8) -> Grid {
    // Our own CSVs put a mark before text that a spreadsheet would run or convert.
    fn unguarded(text: &str) -> &str {
        text.strip_prefix('\'').filter(|rest| is_live(rest)).unwrap_or(text)
    }
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut number) = (Vec::new(), 0);
    for record in reader.into_records().flatten() {
        // The reader passes over empty lines, but a spreadsheet counts them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let row = Row::of_texts(number - 1, record.iter().map(unguarded));
        rows.extend(row.map(|row| Row { fields: Some(record.len()), ..row }));
    }
    Grid { rows, ..Grid::default() }
}

/// A grid for each table and each stat block, in their order, and then one for all else.
fn page(text: &str, knows: Knows) -> Vec<Grid> {
    let (page, mut lines, mut grids) = (markdown::read(text), Vec::new(), Vec::new());
    for piece in page.pieces {
        match piece {
            Piece::Line(line) => lines.push(line),
            Piece::Table(rows) => match as_lines(&rows, knows) {
                Some(labelled) => lines.extend(labelled),
                None => grids.push(table(&rows)),
            },
        }
    }
    let (blocks, mut prose) = stat_blocks::gather(lines, knows);
    grids.extend(vehicles::grids(blocks, &mut prose, knows));
    grids.sort_by_key(|grid| grid.rows.first().map(|row| row.number));
    prose.sort_by_key(|line| line.number);
    grids.push(Grid {
        layout: Layout::Lines,
        prose: prose.iter().filter_map(|line| Row::of_texts(line.number, [&*line.text])).collect(),
        notes: page.unseen.into_iter().map(|what| (Note::PassedOver, what)).collect(),
        ..Grid::default()
    });
    grids
}

fn table(rows: &[Vec<Line>]) -> Grid {
    // In a table that we wrote, a name may well end in a star.
    let is_ours = rows[0].iter().any(|cell| cell.text.trim() == GAME_HASH);
    let rows = rows.iter().filter_map(|cells| {
        let texts = cells.iter().map(|cell| &*cell.text);
        let texts = texts.map(|text| if is_ours { text } else { without_footnote_marks(text) });
        Some(Row { fields: Some(cells.len()), ..Row::of_texts(cells.first()?.number, texts)? })
    });
    Grid { layout: Layout::Lines, rows: rows.collect(), ..Grid::default() }
}

/// The lines of a table that only lays out part of a stat block, and has no names of its own.
fn as_lines(rows: &[Vec<Line>], knows: Knows) -> Option<Vec<Line>> {
    let header = Vec::from_iter(rows[0].iter().map(|cell| cell.text.trim()));
    let joined = |row: &Vec<Line>, separator| {
        let texts =
            row.iter().map(|cell| fields::ended(&cell.text)).filter(|text| !text.is_empty());
        Line::plain(row[0].number, Vec::from_iter(texts).join(separator))
    };
    if rows.len() == 2 && pattern!(r"(?i)^str dex con\b").is_match(&header.join(" ")) {
        return Some(rows.iter().map(|row| joined(row, " ")).collect());
    }
    // Each cell has its own label, as in `**Armor Class:** 15`.
    let cells = || rows.iter().flatten().filter(|cell| !cell.text.trim().is_empty());
    if header.iter().all(|text| !knows(text) || text.contains(|c: char| c.is_ascii_digit()))
        && 2 * cells().filter(|cell| stat_blocks::has_stats(cell, knows)).count() > cells().count()
    {
        return Some(cells().cloned().collect());
    }
    // Labels run down the side, and no name heads their values.
    let [corner, top] = header[..] else { return None };
    let is_a_heading = ["", "value", "values"].contains(&&*top.to_lowercase());
    let labels = rows.iter().filter(|row| row.len() == 2 && knows(row[0].text.trim())).count();
    let is_a_name = is_a_heading && top.is_empty() && !corner.is_empty();
    let kept = rows.iter().skip(usize::from(is_a_heading && !is_a_name));
    ((is_a_heading || starts_with_a_figure(top)) && labels > 2)
        .then(|| kept.map(|row| joined(row, ": ")).collect())
}
