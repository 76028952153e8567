//! Finds the tables in a file: under any title, with any separator, and either way round.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use seatrial_config::source::Origin;
use seatrial_config::spelling::says_none;
use seatrial_config::{Fault, Files, decode_with_warning, pattern};

use crate::account::Note;
pub(crate) use crate::grid::Knows;
use crate::grid::{Cell, Grid, Layout, Row, StatBlock};
use crate::headers::{BASE, plain};
use crate::{text, workbook};

/// A header is looked for in this many rows, or columns.
const MOST_SEARCHED: usize = 1_000;

const MOST_ABREAST: usize = 20;

/// One tab of a workbook, a whole CSV, or one table or stat block of a page.
pub(crate) struct Sheet {
    pub place: Rc<Place>,
    pub tables: Vec<Table>,
    /// The rows that are in no table.
    pub strays: Vec<Row>,
    /// The rows of each table whose header is not known.
    pub others: Vec<Vec<Row>>,
    /// As a [`Grid`] has them.
    pub prose: Vec<Row>,
    pub notes: Vec<(Note, String)>,
    pub warning: Option<String>,
}

/// Where a sheet is, and how to name a cell of it.
pub(crate) struct Place {
    file: String,
    pub tab: Option<String>,
    pub is_hidden: bool,
    pub layout: Layout,
    pub stat_block: Option<StatBlock>,
    is_turned: bool,
    /// Rows, and then columns.
    hidden: [Vec<Range<usize>>; 2],
}

pub(crate) struct Table {
    pub place: Rc<Place>,
    pub header: Row,
    pub rows: Vec<Row>,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", self.file)?;
        self.tab.iter().try_for_each(|tab| write!(f, ", sheet `{tab}`"))
    }
}

fn letters(column: usize) -> String {
    let digits = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
    Vec::from_iter(digits.map(|digit| char::from(b'A' + (digit % 26) as u8))).iter().rev().collect()
}

impl Place {
    /// Such as `cell C4`.
    pub fn cell(&self, row: &Row, column: usize) -> String {
        let (line, column) =
            if self.is_turned { (column + 1, row.number) } else { (row.number + 1, column) };
        let of_a_label = self.stat_block.as_ref().and_then(|block| block.lines.get(column));
        let line = of_a_label.map_or(line, |line| line + 1);
        match (self.layout, &self.tab) {
            (Layout::Lines, _) => format!("line {line}"),
            (Layout::Cells, None) => format!("cell {}{line} in row {line}", letters(column)),
            (Layout::Cells, Some(_)) => format!("cell {}{line}", letters(column)),
        }
    }

    pub fn at(&self, row: &Row, column: usize) -> Origin {
        Origin::place(format!("{self}, {}", self.cell(row, column)))
    }

    /// `axis` is 0 for a row, and 1 for a column.
    pub fn hides(&self, axis: usize, at: usize) -> bool {
        self.hidden[axis].iter().any(|hidden| hidden.contains(&at))
    }
}

fn known(row: &Row, knows: Knows) -> usize {
    row.texts().filter(|(_, text)| knows(text)).count()
}

/// The most known headers in any row, and in any column.
fn scores(grid: &Grid, knows: Knows) -> [usize; 2] {
    let (mut in_a_row, mut by_column) = (0, HashMap::<_, std::collections::HashSet<_>>::new());
    for row in grid.rows.iter().take(MOST_SEARCHED) {
        let headers = Vec::from_iter(row.texts().filter(|(_, text)| knows(text)));
        in_a_row = in_a_row.max(headers.len());
        // A legend also has keys down its side, but no figures beside them.
        let has_figures = row.cells.iter().any(|(_, cell)| cell.is_a_figure());
        headers
            .into_iter()
            .filter(|_| has_figures)
            .for_each(|(column, text)| _ = by_column.entry(column).or_default().insert(text));
    }
    [in_a_row, by_column.values().map(|headers| 1 + headers.len()).max().unwrap_or(0)]
}

/// Every sheet of a file, with or without tables.
pub(crate) fn open(name: &str, files: &dyn Files, knows: Knows) -> Result<Vec<Sheet>, Fault> {
    let bytes = files.bytes(name).map_err(Fault::new)?;
    let grids = match workbook::read(&bytes) {
        Some(grids) => grids.map_err(|why| Fault::at(&Origin::place(name), why))?,
        None => {
            let (text, warning) = decode_with_warning(&bytes);
            let score = |grids: &Vec<Grid>| grids.iter().flat_map(|grid| scores(grid, knows)).max();
            let readings = text::readings(&text, knows).into_iter().rev();
            let mut grids = readings.max_by_key(score).unwrap_or_default();
            grids.push(Grid { warning, ..Grid::default() });
            grids
        }
    };
    Ok(grids.into_iter().map(|grid| Sheet::new(name, grid, knows)).collect())
}

/// `example` is a header that would do.
pub(crate) fn no_header(name: &str, example: &str) -> Fault {
    Fault::at(&Origin::place(name), "found no header row")
        .help(format!("one row must name the columns, such as {example}; the file must be CSV, TSV, Markdown, JSON, xlsx, xls or ods"))
}

/// `Crew` over `min` and `max`, or `Speed` over `ft`.
fn joined(upper: &Row, lower: Row, knows: Knows) -> Row {
    let mut cells = std::collections::BTreeMap::from_iter(upper.cells.iter().cloned());
    for (column, text) in lower.texts().filter(|(_, text)| !says_none(text)) {
        let above =
            upper.cell(column).and_then(|cell| cell.text().ok()).filter(|above| above != text);
        let header = match above.map(|above| (format!("{above} {text}"), above)) {
            None => text.into(),
            // What is under a known header, and makes no other, is a unit or a remark.
            Some((both, above)) if !knows(&both) && knows(&above) && !knows(text) => {
                format!("{above} ({text})")
            }
            Some((both, _)) => both,
        };
        cells.insert(column, Cell::Text(header));
    }
    Row { cells: cells.into_iter().collect(), ..lower }
}

impl Sheet {
    fn new(file: &str, grid: Grid, knows: Knows) -> Self {
        let [in_a_row, in_a_column] = scores(&grid, knows);
        let (best, is_turned) = (in_a_row.max(in_a_column), in_a_column > in_a_row);
        let grid = if is_turned { grid.turned() } else { grid };
        let place = Rc::new(Place {
            file: file.into(),
            tab: grid.tab,
            is_hidden: grid.is_hidden,
            layout: grid.layout,
            stat_block: grid.stat_block,
            is_turned,
            hidden: [grid.hidden_rows, grid.hidden_columns],
        });
        let mut sheet = Self {
            place: place.clone(),
            tables: Vec::new(),
            strays: Vec::new(),
            others: Vec::new(),
            prose: grid.prose,
            notes: grid.notes,
            warning: grid.warning,
        };
        let mut rows = grid.rows;
        if place.stat_block.is_some() {
            sheet.tables.push(Table { place, header: rows.remove(0), rows });
            return sheet;
        }
        sheet.find_tables(rows, best, knows);
        sheet.others = sheet.tables.iter_mut().flat_map(Table::split_off_others).collect();
        if place.layout == Layout::Lines && sheet.tables.is_empty() && !sheet.strays.is_empty() {
            sheet.others.push(std::mem::take(&mut sheet.strays));
        }
        sheet
    }

    /// `best` is the most known headers in any row.
    fn find_tables(&mut self, rows: Vec<Row>, best: usize, knows: Knows) {
        let mut is_joined = false;
        for row in rows {
            let (known, figures) = (known(&row, knows), row.figures() > 0);
            let is_a_header =
                known >= 2 && (known == best || (2 * known >= row.cells.len() && !figures));
            match (self.tables.last_mut(), is_a_header) {
                // Long sheets often repeat their header.
                (Some(table), _) if table.header.cells == row.cells => {
                    self.strays.extend(table.title_of(&row))
                }
                (Some(table), _)
                    if !figures
                        && table.goes_on_in(&row)
                        && !std::mem::replace(&mut is_joined, true) =>
                {
                    table.header = joined(&table.header, row, knows);
                }
                (table, true) => {
                    self.strays.extend(table.and_then(|table| table.title_of(&row)));
                    is_joined = false;
                    let place = self.place.clone();
                    self.tables.push(Table { place, header: row, rows: Vec::new() });
                }
                (Some(table), false) => table.rows.push(row),
                (None, false) => self.strays.push(row),
            }
        }
    }
}

impl Table {
    /// Itself, or the tables that stand side by side in it: each later one starts after a gap, with its names.
    pub fn parted(self, heads_names: Knows) -> Vec<Self> {
        let starts = self
            .header
            .texts()
            .skip(1)
            .filter(|&(at, text)| self.header.cell(at - 1).is_none() && heads_names(text));
        let edges = Vec::from_iter(
            [0].into_iter().chain(starts.map(|(at, _)| at).take(MOST_ABREAST)).chain([usize::MAX]),
        );
        if edges.len() == 2 {
            return vec![self];
        }
        let tables = edges.windows(2).filter_map(|edges| {
            let part = |row: &Row| {
                let cells = Vec::from_iter(
                    row.cells.iter().filter(|(at, _)| (edges[0]..edges[1]).contains(at)).cloned(),
                );
                (!cells.is_empty()).then_some(Row { cells, ..*row })
            };
            Some(Self {
                place: self.place.clone(),
                header: part(&self.header)?,
                rows: self.rows.iter().filter_map(part).collect(),
            })
        });
        tables.collect()
    }

    /// Takes out each table of something else that follows it: after a gap, a header with no figures, and
    /// then rows that have far fewer than its own.
    fn split_off_others(&mut self) -> Vec<Vec<Row>> {
        let (mut others, mut own) = (Vec::new(), Vec::<Row>::new());
        let figures = self.rows.iter().map(Row::figures).find(|&figures| figures > 0).unwrap_or(0);
        if figures < 4 || self.header.texts().any(|(_, header)| plain(header) == BASE.name) {
            return others;
        }
        for run in self.rows.chunk_by(|above, below| below.number == above.number + 1) {
            let header = run.iter().position(|row| row.cells.len() > 1);
            let is_another = !own.is_empty()
                && header.is_some_and(|at| run[at].figures() == 0 && at + 1 < run.len())
                && run.iter().all(|row| 2 * row.figures() <= figures);
            match is_another {
                true => others.push(run.to_vec()),
                false => own.extend_from_slice(run),
            }
        }
        self.rows = own;
        others
    }

    /// Whether a row with no figures is the lower half of its header: it has no name of its own.
    fn goes_on_in(&self, row: &Row) -> bool {
        let (first, name) = &self.header.cells[0];
        self.rows.is_empty()
            && row.number == self.header.number + 1
            && row.cell(*first).is_none_or(|own| own == name)
            && row.cells[0].0 >= *first
    }

    /// Takes out its last row, if that is the title of the next table.
    fn title_of(&mut self, header: &Row) -> Option<Row> {
        self.rows.pop_if(|row| row.cells.len() == 1 && row.number + 2 >= header.number)
    }

    /// A separator typed inside a cell shifts every later value into the wrong column, and a quote that
    /// is never closed swallows the rows after it.
    pub fn check_widths(&self) -> impl Iterator<Item = Fault> {
        let width = self.header.fields.unwrap_or(usize::MAX);
        let some_fit = self.rows.iter().any(|row| row.fields == Some(width));
        let too_wide = move |row: &&Row| {
            row.cells.len() > 1
                && row.fields.is_some_and(|fields| fields > width)
                && (some_fit || row.cells.last().is_some_and(|(column, _)| *column >= width))
        };
        let help = match self.place.layout {
            Layout::Lines => "give each cell a header, and write a | within a cell as \\|",
            Layout::Cells => {
                "put \"quotes\" round a cell that holds the separator, such as \"15,000\" or \"4 light, 1 heavy\""
            }
        };
        let wide = self.rows.iter().filter(too_wide).map(move |row| {
            Fault::at(&self.place.at(row, width), "this row has more cells than the header")
                .help(help)
        });
        let holds_a_row = move |text: &str| {
            !text.starts_with(['[', '{'])
                && text.lines().skip(1).any(|line| {
                    pattern!(r"[,;\t|][+-]?\d").is_match(line)
                        && line.matches([',', ';', '\t', '|']).count() + 2 >= width.max(4)
                })
        };
        let open = self.rows.iter().filter_map(move |row| {
            let (column, _) = row.texts().find(|(_, text)| holds_a_row(text))?;
            Some(
                Fault::at(&self.place.at(row, column), "this cell holds whole rows")
                    .help("it starts with a \"quote\" that is never closed"),
            )
        });
        wide.chain(open)
    }
}
