//! Finds the table in a sheet: under any title, with any separator.

use seatrial_config::source::Origin;
use seatrial_config::{Fault, Files, decode};

use crate::grid::{Cell, Grid, Row};
use crate::workbook;

pub(crate) struct Sheet {
    place: String,
    pub header: Row,
    pub rows: Vec<Row>,
}

/// What a reader looks for.
pub(crate) struct Wanted<'a> {
    /// Decides between several sheets that would do.
    pub sheet: &'a str,
    pub example: &'a str,
    /// Whether a header is one of its own.
    pub knows: &'a dyn Fn(&str) -> bool,
}

/// A header without its case, spacing, punctuation or unit in brackets.
pub(crate) fn plain(header: &str) -> String {
    let before_brackets = header.split(['(', '[']).next().unwrap_or("");
    before_brackets.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Sheet {
    pub fn open(name: &str, files: &dyn Files, wanted: &Wanted) -> Result<Self, Fault> {
        let file = Origin::place(name);
        let bytes = files.bytes(name).map_err(Fault::new)?;
        let is_workbook = bytes.starts_with(b"PK\x03\x04");
        let grids = match is_workbook {
            true => workbook::read(&bytes).map_err(|why| Fault::at(&file, why))?,
            false => {
                let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
                b",;\t|".iter().map(|&separator| separated(&text, separator)).collect()
            }
        };
        let header = |grid: Grid| {
            let known = |row: &Row| row.texts().filter(|(_, text)| (wanted.knows)(text)).count();
            let (at, known) = grid
                .rows
                .iter()
                .take(1_000)
                .map(known)
                .enumerate()
                .rev()
                .max_by_key(|&(_, known)| known)?;
            (known >= 2).then_some((known, at, grid))
        };
        let mut found: Vec<_> = grids.into_iter().filter_map(header).collect();
        let is_named =
            |grid: &Grid| grid.sheet.as_deref().map(plain).as_deref() == Some(wanted.sheet);
        found.sort_by_key(|(known, _, grid)| std::cmp::Reverse((is_named(grid), *known)));
        if let [(best, _, first), (next, _, second), ..] = &found[..]
            && is_workbook
            && !is_named(first)
            && 3 * next > 2 * best
        {
            let [first, second] = [first, second].map(|grid| grid.sheet.as_deref().unwrap_or(""));
            let fault = Fault::at(
                &file,
                format!("the sheets `{first}` and `{second}` could each be the one to read"),
            );
            return Err(fault.help(format!("name the right one `{}`", wanted.sheet)));
        }
        let Some((_, at, Grid { sheet, mut rows })) = found.into_iter().next() else {
            let help = format!(
                "one row must name the columns, such as {}; the file must be CSV, TSV, xlsx or ods",
                wanted.example
            );
            return Err(Fault::at(&file, "found no header row").help(help));
        };
        let mut below = rows.split_off(at);
        let header = below.remove(0);
        // Long sheets often repeat their header.
        below.retain(|row| row.cells != header.cells);
        let place = sheet.map_or(name.to_owned(), |sheet| format!("{name}, sheet `{sheet}`"));
        Ok(Self { place, header, rows: below })
    }

    pub fn origin(&self) -> Origin {
        Origin::place(&self.place)
    }

    /// Such as `ships.xlsx, sheet `Fleet`, cell C4`.
    pub fn place(&self, row: &Row, column: usize) -> String {
        let digits = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
        let letters: Vec<_> = digits.map(|digit| char::from(b'A' + (digit % 26) as u8)).collect();
        let line =
            if row.fields.is_some() { format!(" (row {})", row.number) } else { String::new() };
        format!(
            "{}, cell {}{}{line}",
            self.place,
            letters.iter().rev().collect::<String>(),
            row.number
        )
    }

    pub fn at(&self, row: &Row, column: usize) -> Origin {
        Origin::place(self.place(row, column))
    }

    /// A separator typed inside a cell shifts every later value into the wrong column.
    pub fn check_widths(&self) -> impl Iterator<Item = Fault> {
        let width = self.header.fields.unwrap_or(usize::MAX);
        let some_fit = self.rows.iter().any(|row| row.fields == Some(width));
        let too_wide = move |row: &&Row| {
            row.cells.len() > 1
                && row.fields.is_some_and(|fields| fields > width)
                && (some_fit || row.cells.last().is_some_and(|(column, _)| *column >= width))
        };
        self.rows.iter().filter(too_wide).map(move |row| {
            let fault = Fault::at(&self.at(row, width), "this row has more cells than the header");
            fault.help("put \"quotes\" round a cell that holds the separator, such as \"15,000\" or \"4 light, 1 heavy\"")
        })
    }
}

fn separated(text: &str, separator: u8) -> Grid {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut number) = (Vec::new(), 0);
    for record in reader.into_records().flatten() {
        // The reader passes over empty lines, but a spreadsheet counts them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        // A leading apostrophe is how our own CSVs keep text from being run or converted.
        let cell = |(column, text): (usize, &str)| {
            Some((column, Cell::typed(text.strip_prefix('\'').unwrap_or(text))?))
        };
        let cells: Vec<_> = record.iter().enumerate().filter_map(cell).collect();
        if !cells.is_empty() {
            rows.push(Row { number, cells, fields: Some(record.len()) });
        }
    }
    Grid { sheet: None, rows }
}
