//! Finds the tables in a file: under any title, with any separator, and either way round.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use seatrial_config::source::Origin;
use seatrial_config::spelling::means_none;
use seatrial_config::{Fault, Files, decode_with_warning, pattern};

use crate::grid::{Cell, Grid, IsKnown, Remarks, Row};
use crate::headers::{BASE, normalize_header};
use crate::location::{Layout, Location};
use crate::{text, workbook};

/// Only this many rows of a grid count towards its header scores.
const MAX_SCORED_ROWS: usize = 1_000;
/// A table is split at no more than this many gaps between its columns.
const MAX_SIDE_BY_SIDE: usize = 20;

/// A grid whose rows have been sorted into tables.
pub(crate) struct Sheet {
    pub location: Rc<Location>,
    pub tables: Vec<Table>,
    /// The rows that are in no table.
    pub loose_rows: Vec<Row>,
    /// The rows of each table whose header is not known.
    pub unknown_tables: Vec<Vec<Row>>,
    pub remarks: Remarks,
}

pub(crate) struct Table {
    pub location: Rc<Location>,
    pub header: Row,
    pub rows: Vec<Row>,
}

/// The most known headers in any row, and then one more than the most in any column.
fn header_scores(grid: &Grid, is_known: IsKnown) -> [usize; 2] {
    let (mut row_score, mut by_column) = (0, HashMap::<_, HashSet<_>>::new());
    for row in grid.rows.iter().take(MAX_SCORED_ROWS) {
        let headers = Vec::from_iter(row.text_cells().filter(|(_, text)| is_known(text)));
        row_score = row_score.max(headers.len());
        // A legend also has keys down its side, but no numbers beside them.
        for (column, text) in headers.into_iter().filter(|_| row.count_numeric() > 0) {
            by_column.entry(column).or_default().insert(text);
        }
    }
    [row_score, by_column.values().map(|headers| 1 + headers.len()).max().unwrap_or(0)]
}

/// Parses a file of any format. Text is parsed in each possible way, and the best header score wins.
pub(crate) fn parse_grids(bytes: &[u8], is_known: IsKnown) -> Result<Vec<Grid>, String> {
    if workbook::is_workbook(bytes) {
        return workbook::read(bytes);
    }
    let (text, warning) = decode_with_warning(bytes);
    let score = |grids: &Vec<_>| grids.iter().flat_map(|grid| header_scores(grid, is_known)).max();
    let parses = text::possible_parses(&text, is_known).into_iter().rev();
    let mut grids = parses.max_by_key(score).unwrap_or_default();
    grids.push(Grid::with_warning(warning));
    Ok(grids)
}

/// Reads every sheet of a file, with or without tables.
pub(crate) fn open(name: &str, files: &dyn Files, is_known: IsKnown) -> Result<Vec<Sheet>, Fault> {
    let bytes = files.read_all(name).map_err(Fault::new)?;
    let grids =
        parse_grids(&bytes, is_known).map_err(|why| Fault::at(&Origin::place(name), why))?;
    Ok(grids.into_iter().map(|grid| Sheet::new(name, grid, is_known)).collect())
}

/// The fault of a file that has no table. `example` is a header that would do.
pub(crate) fn no_header(name: &str, example: &str) -> Fault {
    Fault::at(&Origin::place(name), "found no header row")
        .help(format!("one row must name the columns, such as {example}; the file must be CSV, TSV, Markdown, JSON, xlsx, xls or ods"))
}

/// Makes one header of two rows, such as `Crew` over `min` and `max`, or `Speed` over `ft`.
fn join_header_rows(upper: &Row, lower: Row, is_known: IsKnown) -> Row {
    let mut cells = BTreeMap::from_iter(upper.cells.iter().cloned());
    for (column, text) in lower.text_cells().filter(|(_, text)| !means_none(text)) {
        let above = upper.text(column).filter(|above| above != text);
        let header = match above.map(|above| (format!("{above} {text}"), above)) {
            None => text.into(),
            // Text under a known header is a unit or a remark, unless it is or completes another header.
            Some((both, above)) if !is_known(&both) && is_known(&above) && !is_known(text) => {
                format!("{above} ({text})")
            }
            Some((both, _)) => both,
        };
        cells.insert(column, Cell::Text(header));
    }
    Row { cells: cells.into_iter().collect(), ..lower }
}

impl Sheet {
    /// Finds a grid's tables. It is transposed first if its headers run down a column.
    pub fn new(file: &str, grid: Grid, is_known: IsKnown) -> Self {
        let [row_score, column_score] = header_scores(&grid, is_known);
        let grid = if column_score > row_score { grid.transposed() } else { grid };
        let Grid { location, mut rows, remarks } = grid;
        let location = Rc::new(Location { file: file.into(), ..location });
        let (tables, loose_rows, unknown_tables) = Default::default();
        let mut sheet =
            Self { location: location.clone(), tables, loose_rows, unknown_tables, remarks };
        if location.stat_block.is_some() {
            sheet.tables.push(Table { location, header: rows.remove(0), rows });
            return sheet;
        }
        sheet.find_tables(rows, row_score.max(column_score), is_known);
        sheet.unknown_tables = sheet.tables.iter_mut().flat_map(Table::split_off_unknown).collect();
        let has_only_loose_rows = sheet.tables.is_empty() && !sheet.loose_rows.is_empty();
        if location.layout == Layout::Lines && has_only_loose_rows {
            sheet.unknown_tables.push(std::mem::take(&mut sheet.loose_rows));
        }
        sheet
    }

    /// Starts a table at each row that has the grid's `best_score`, or is mostly known headers.
    fn find_tables(&mut self, rows: Vec<Row>, best_score: usize, is_known: IsKnown) {
        let mut has_two_row_header = false;
        for row in rows {
            let known = row.texts().filter(|text| is_known(text)).count();
            let has_numbers = row.count_numeric() > 0;
            let is_header = known >= 2
                && (known == best_score || (2 * known >= row.cells.len() && !has_numbers));
            match self.tables.last_mut() {
                // Long sheets often repeat their header.
                Some(table) if table.header.cells == row.cells => {
                    self.loose_rows.extend(table.pop_title_above(&row))
                }
                Some(table)
                    if !has_numbers && !has_two_row_header && table.header_continues(&row) =>
                {
                    table.header = join_header_rows(&table.header, row, is_known);
                    has_two_row_header = true;
                }
                table if is_header => {
                    self.loose_rows.extend(table.and_then(|table| table.pop_title_above(&row)));
                    has_two_row_header = false;
                    let location = self.location.clone();
                    self.tables.push(Table { location, header: row, rows: Vec::new() });
                }
                Some(table) => table.rows.push(row),
                None => self.loose_rows.push(row),
            }
        }
    }
}

impl Table {
    /// Splits the table wherever a gap in its header is followed by the header of a column of names.
    pub fn split_side_by_side(self, is_name_header: IsKnown) -> Vec<Self> {
        let later_headers = self.header.text_cells().skip(1);
        let starts = later_headers
            .filter(|&(column, text)| {
                self.header.cell(column - 1).is_none() && is_name_header(text)
            })
            .map(|(column, _)| column)
            .take(MAX_SIDE_BY_SIDE);
        let edges = Vec::from_iter([0].into_iter().chain(starts).chain([usize::MAX]));
        if edges.len() == 2 {
            return vec![self];
        }
        let tables = edges.windows(2).filter_map(|edges| {
            let slice = |row: &Row| {
                let cells = row.cells.iter().filter(|(at, _)| (edges[0]..edges[1]).contains(at));
                let cells = Vec::from_iter(cells.cloned());
                (!cells.is_empty()).then_some(Row { cells, ..*row })
            };
            let rows = self.rows.iter().filter_map(slice).collect();
            Some(Self { location: self.location.clone(), header: slice(&self.header)?, rows })
        });
        tables.collect()
    }

    /// Removes the tables of other things that lie below this one. Such a table comes after a gap, and
    /// has a header with no numbers, and then rows with far fewer numbers than this table's.
    fn split_off_unknown(&mut self) -> Vec<Vec<Row>> {
        let (mut unknown, mut own) = (Vec::new(), Vec::<Row>::new());
        let usual = self.rows.iter().map(Row::count_numeric).find(|&count| count > 0).unwrap_or(0);
        if usual < 4 || self.base_column().is_some() {
            return unknown;
        }
        for run in self.rows.chunk_by(|above, below| below.index == above.index + 1) {
            let header = run.iter().position(|row| row.cells.len() > 1);
            let is_another_table = !own.is_empty()
                && header.is_some_and(|at| run[at].count_numeric() == 0 && at + 1 < run.len())
                && run.iter().all(|row| 2 * row.count_numeric() <= usual);
            match is_another_table {
                true => unknown.push(run.to_vec()),
                false => own.extend_from_slice(run),
            }
        }
        self.rows = own;
        unknown
    }

    pub fn base_column(&self) -> Option<usize> {
        Some(self.header.text_cells().find(|(_, header)| normalize_header(header) == BASE.name)?.0)
    }

    /// Whether a row could be the lower half of the header: it is right below it, and has no name.
    fn header_continues(&self, row: &Row) -> bool {
        let (first, name) = &self.header.cells[0];
        self.rows.is_empty()
            && row.index == self.header.index + 1
            && row.cell(*first).is_none_or(|own| own == name)
            && row.cells[0].0 >= *first
    }

    /// Removes the table's last row, if that is the title of the next table, which starts at `header`.
    fn pop_title_above(&mut self, header: &Row) -> Option<Row> {
        self.rows.pop_if(|row| row.cells.len() == 1 && row.index + 2 >= header.index)
    }

    /// Finds the rows that were split wrongly. A separator typed inside a cell shifts every later value
    /// into the wrong column, and a quote that is never closed swallows the rows after it.
    pub fn malformed_rows(&self) -> Vec<Fault> {
        let (location, width) = (&self.location, self.header.width.unwrap_or(usize::MAX));
        let some_fit = self.rows.iter().any(|row| row.width == Some(width));
        let is_too_wide = |row: &&Row| {
            row.cells.len() > 1
                && row.width.is_some_and(|own| own > width)
                && (some_fit || row.cells.last().is_some_and(|(column, _)| *column >= width))
        };
        let help = match location.layout {
            Layout::Lines => "give each cell a header, and write a | within a cell as \\|",
            Layout::Cells => {
                "put \"quotes\" round a cell that holds the separator, such as \"15,000\" or \"4 light, 1 heavy\""
            }
        };
        let too_wide = self.rows.iter().filter(is_too_wide).map(|row| {
            location.fault([row.index, width], "this row has more cells than the header").help(help)
        });
        let holds_a_row = |text: &str| {
            !text.starts_with(['[', '{'])
                && text.lines().skip(1).any(|line| {
                    pattern!(r"[,;\t|][+-]?\d").is_match(line)
                        && line.matches([',', ';', '\t', '|']).count() + 2 >= width.max(4)
                })
        };
        let unclosed = self.rows.iter().filter_map(|row| {
            let (column, _) = row.text_cells().find(|(_, text)| holds_a_row(text))?;
            let fault = location.fault([row.index, column], "this cell holds whole rows");
            Some(fault.help("it starts with a \"quote\" that is never closed"))
        });
        too_wide.chain(unclosed).collect()
    }
}
