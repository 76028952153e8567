//! The cells of a sheet, in whatever format it was saved.

use std::collections::BTreeMap;
use std::ops::Range;

use seatrial_config::spelling::{Measure, TURNED_INTO_A_DATE};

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

    /// As it shows a number whose format adds a unit, if that changes what the number means.
    pub fn with_unit(number: f64, unit: &str) -> Option<Self> {
        let counts = |measure: Measure| !matches!(measure.scale(unit), Ok(None | Some(1.0)));
        (counts(Measure::Feet) || counts(Measure::Money))
            .then(|| Self::Text(format!("{number} {}", unit.trim())))
    }

    /// The error is a cause.
    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) => Ok(number.to_string()),
            Self::Switch(switch) => Ok(switch.to_string()),
            Self::Date => Err(TURNED_INTO_A_DATE.into()),
            Self::Error(error) => Err(format!("it holds the spreadsheet error {error}")),
            Self::Unsaved => Err("it is a formula with no saved value; open the workbook in a spreadsheet, and save it".into()),
        }
    }

    pub fn is_a_figure(&self) -> bool {
        match self {
            Self::Text(text) => text
                .trim_start_matches(['+', '-', '$', '£', '€'])
                .starts_with(|c: char| c.is_ascii_digit()),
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
