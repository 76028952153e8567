//! The cells of a sheet, in whatever format it was saved.

use std::collections::BTreeMap;

use seatrial_config::spelling::{TURNED_INTO_A_DATE, means_none};

use crate::import_log::Note;
use crate::location::{Layout, Location};

/// Tells whether some text is a header that the caller can use, by which tables are found.
pub(crate) type IsKnown<'a> = &'a dyn Fn(&str) -> bool;

/// Whether some text starts with a digit or a fraction, after any sign or currency symbol.
pub(crate) fn starts_with_number(text: &str) -> bool {
    text.trim_start()
        .trim_start_matches(['+', '-', '−', '–', '$', '£', '€'])
        .starts_with(|c: char| c.is_ascii_digit() || "¼½¾".contains(c))
}

/// `300*` and `Cog†` point to a footnote, and are 300 and Cog.
pub(crate) fn without_footnote_marks(text: &str) -> &str {
    let bare = text.trim_end().trim_end_matches(|c| "*†‡§⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c));
    if bare.trim().is_empty() { text } else { bare }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Text(String),
    Number(f64),
    Bool(bool),
    Date,
    /// A spreadsheet's error value, such as `#REF!`.
    Error(String),
    /// A formula that no spreadsheet has worked out yet.
    Unevaluated,
    /// A number whose format cannot be read, and so may show a unit.
    UnknownFormat,
}

impl Cell {
    /// Trims some text into a cell. Blank text gives `None`.
    pub fn from_text(text: &str) -> Option<Self> {
        Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Self::Text(text.into()))
    }

    /// The text that a spreadsheet shows for a number that is formatted as a percentage.
    pub fn percent(share: f64) -> Self {
        Self::Text(format!("{}%", (share * 1e11).round() / 1e9))
    }

    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) => Ok(number.to_string()),
            Self::Bool(value) => Ok(value.to_string()),
            Self::Date => Err(TURNED_INTO_A_DATE.into()),
            Self::Error(error) => Err(format!("it holds the spreadsheet error {error}")),
            Self::UnknownFormat => Err("its number format cannot be read; give the cell a plain one".into()),
            Self::Unevaluated => Err("it is a formula with no saved value; open the workbook in a spreadsheet, and save it".into()),
        }
    }

    /// Whether the cell seems meant as a number, even if it cannot be read as one.
    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Text(text) => starts_with_number(text),
            Self::Bool(_) => false,
            _ => true,
        }
    }

    /// Whether the cell has a word for none, such as `n/a` or a dash.
    pub fn says_none(&self) -> bool {
        self.text().is_ok_and(|text| means_none(&text))
    }
}

#[derive(Clone)]
pub(crate) struct Row {
    /// The row's position in its grid, counted from 0.
    pub index: usize,
    /// The cells that are not blank, each with its column counted from 0. There is at least one.
    pub cells: Vec<(usize, Cell)>,
    /// In a CSV or a Markdown table, the number of fields in the row, blank or not.
    pub width: Option<usize>,
}

impl Row {
    /// Gives `None` if all the texts are blank.
    pub fn from_texts<'a>(index: usize, texts: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let cell = |(column, text)| Some((column, Cell::from_text(text)?));
        let cells = Vec::from_iter(texts.into_iter().enumerate().filter_map(cell));
        (!cells.is_empty()).then_some(Self { index, cells, width: None })
    }

    pub fn count_numeric(&self) -> usize {
        self.cells.iter().filter(|(_, cell)| cell.is_numeric()).count()
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.0).ok().map(|at| &self.cells[at].1)
    }

    /// The text of a cell, unless the cell is blank or cannot be read.
    pub fn text(&self, column: usize) -> Option<String> {
        self.cell(column)?.text().ok()
    }

    /// The cells that hold text, each with its column.
    pub fn text_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().filter_map(|(column, cell)| match cell {
            Cell::Text(text) => Some((*column, text.as_str())),
            _ => None,
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.text_cells().map(|(_, text)| text)
    }

    /// The row and the column of the first cell that is not blank.
    pub fn start(&self) -> [usize; 2] {
        [self.index, self.cells[0].0]
    }

    /// Quotes the row's first words, and says where they are.
    pub fn describe(&self, location: &Location) -> String {
        let text = self.cells[0].1.text().unwrap_or("…".into());
        let more = if text.chars().count() > 30 { "…" } else { "" };
        let excerpt = String::from_iter(text.chars().take(30));
        location.cite(&format!("`{excerpt}{more}`"), self.start())
    }
}

/// Cells by row and column.
pub(crate) type Cells = BTreeMap<[usize; 2], Cell>;

pub(crate) fn rows_of(cells: Cells) -> Vec<Row> {
    let mut rows = Vec::<Row>::new();
    for ([index, column], cell) in cells {
        match rows.last_mut().filter(|row| row.index == index) {
            Some(row) => row.cells.push((column, cell)),
            None => rows.push(Row { index, cells: vec![(column, cell)], width: None }),
        }
    }
    rows
}

/// What was met in reading a grid, besides its rows, for the import to report.
#[derive(Default)]
pub(crate) struct Remarks {
    /// The lines of a page that are in no table or stat block.
    pub prose: Vec<Row>,
    pub notes: Vec<(Note, String)>,
    /// A warning about the whole file.
    pub warning: Option<String>,
}

/// One tab of a workbook, a whole CSV, or one table or stat block of a page.
#[derive(Default)]
pub(crate) struct Grid {
    pub location: Location,
    /// The rows that are not blank.
    pub rows: Vec<Row>,
    pub remarks: Remarks,
}

impl Grid {
    /// A grid of a page, whose cells are named by their lines.
    pub fn on_page(rows: Vec<Row>, remarks: Remarks) -> Self {
        Self { location: Location { layout: Layout::Lines, ..Location::default() }, rows, remarks }
    }

    /// An empty grid that only carries a warning about its file.
    pub fn with_warning(warning: Option<String>) -> Self {
        Self { remarks: Remarks { warning, ..Remarks::default() }, ..Self::default() }
    }

    pub fn transposed(mut self) -> Self {
        let cells = self.rows.into_iter().flat_map(|row| {
            row.cells.into_iter().map(move |(column, cell)| ([column, row.index], cell))
        });
        std::mem::swap(&mut self.location.hidden_rows, &mut self.location.hidden_columns);
        self.location.is_transposed = true;
        Self { rows: rows_of(cells.collect()), ..self }
    }
}
