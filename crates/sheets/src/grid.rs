//! The cells of a sheet, in whatever format it was saved.

use std::collections::BTreeMap;
use std::ops::Range;

use seatrial_config::spelling::TURNED_INTO_A_DATE;

use crate::account::Note;

/// Whether some words are a header of the reader's own.
pub(crate) type Knows<'a> = &'a dyn Fn(&str) -> bool;

pub(crate) fn starts_with_a_figure(text: &str) -> bool {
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
    Switch(bool),
    Date,
    /// Such as `#REF!`.
    Error(String),
    /// A formula that no spreadsheet has worked out yet.
    Unsaved,
    /// A number whose format cannot be read, and so may show a unit.
    UnknownFormat,
}

impl Cell {
    /// `None` for a blank.
    pub fn typed(text: &str) -> Option<Self> {
        Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Self::Text(text.into()))
    }

    /// As a spreadsheet shows a number that is formatted as a percentage.
    pub fn percent(share: f64) -> Self {
        Self::Text(format!("{}%", (share * 1e11).round() / 1e9))
    }

    /// The error is a cause.
    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) => Ok(number.to_string()),
            Self::Switch(switch) => Ok(switch.to_string()),
            Self::Date => Err(TURNED_INTO_A_DATE.into()),
            Self::Error(error) => Err(format!("it holds the spreadsheet error {error}")),
            Self::UnknownFormat => Err("its number format cannot be read; give the cell a plain one".into()),
            Self::Unsaved => Err("it is a formula with no saved value; open the workbook in a spreadsheet, and save it".into()),
        }
    }

    pub fn is_a_figure(&self) -> bool {
        match self {
            Self::Text(text) => starts_with_a_figure(text),
            Self::Switch(_) => false,
            _ => true,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Row {
    /// From 0.
    pub number: usize,
    /// The cells that are not blank, each with its column from 0.
    pub cells: Vec<(usize, Cell)>,
    /// In a CSV, its number of fields, blank or not.
    pub fields: Option<usize>,
}

impl Row {
    /// `None` if all are blank.
    pub fn of_texts<'a>(number: usize, texts: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let cells = texts.into_iter().enumerate();
        let cells =
            Vec::from_iter(cells.filter_map(|(column, text)| Some((column, Cell::typed(text)?))));
        (!cells.is_empty()).then_some(Self { number, cells, fields: None })
    }

    pub fn figures(&self) -> usize {
        self.cells.iter().filter(|(_, cell)| cell.is_a_figure()).count()
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.0).ok().map(|at| &self.cells[at].1)
    }

    pub fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().filter_map(|(column, cell)| match cell {
            Cell::Text(text) => Some((*column, text.as_str())),
            _ => None,
        })
    }

    /// Its first words, for a message.
    pub fn opening(&self) -> String {
        let text = self.cells[0].1.text().unwrap_or("…".into());
        let more = if text.chars().count() > 30 { "…" } else { "" };
        format!("`{}{more}`", String::from_iter(text.chars().take(30)))
    }
}

/// What its file is made of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Layout {
    #[default]
    Cells,
    Lines,
}

/// What a stat block has beyond its row of labels and its row of values.
pub(crate) struct StatBlock {
    /// The line of each column, from 0.
    pub lines: Vec<usize>,
    /// The line and the title of each weapon or other part that has a block of its own.
    pub components: Vec<(usize, String)>,
}

#[derive(Default)]
pub(crate) struct Grid {
    /// In a workbook.
    pub tab: Option<String>,
    pub is_hidden: bool,
    pub layout: Layout,
    /// The rows that are not blank.
    pub rows: Vec<Row>,
    /// Lines of a text that are in no table.
    pub prose: Vec<Row>,
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    pub stat_block: Option<StatBlock>,
    /// What was assumed or passed over in reading it.
    pub notes: Vec<(Note, String)>,
    /// What may be wrong with its whole file.
    pub warning: Option<String>,
}

/// Cells by row and column.
pub(crate) type Cells = BTreeMap<[usize; 2], Cell>;

pub(crate) fn rows_of(cells: Cells) -> Vec<Row> {
    let mut rows = Vec::<Row>::new();
    for ([number, column], cell) in cells {
        match rows.last_mut().filter(|row| row.number == number) {
            Some(row) => row.cells.push((column, cell)),
            None => rows.push(Row { number, cells: vec![(column, cell)], fields: None }),
        }
    }
    rows
}

impl Grid {
    /// With its columns as rows.
    pub fn turned(self) -> Self {
        let cells = self.rows.into_iter().flat_map(|row| {
            row.cells.into_iter().map(move |(column, cell)| ([column, row.number], cell))
        });
        let (hidden_rows, hidden_columns) = (self.hidden_columns, self.hidden_rows);
        Self { rows: rows_of(cells.collect()), hidden_rows, hidden_columns, ..self }
    }
}
