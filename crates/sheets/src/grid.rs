//! The cells of a sheet, in whatever format it was saved.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Text(String),
    Number(f64),
    Switch(bool),
    Date,
    /// Such as `#REF!`.
    Error(String),
}

impl Cell {
    /// `None` for a blank.
    pub fn typed(text: &str) -> Option<Self> {
        Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Self::Text(text.into()))
    }

    /// The error is a cause.
    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) => Ok(number.to_string()),
            Self::Switch(switch) => Ok(switch.to_string()),
            Self::Date => Err(TURNED_INTO_A_DATE.into()),
            Self::Error(error) => Err(format!("it holds the spreadsheet error {error}")),
        }
    }
}

pub(crate) const TURNED_INTO_A_DATE: &str = "the spreadsheet has turned it into a date or a time";

pub(crate) struct Row {
    /// From 1, as a spreadsheet shows it.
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

    pub fn texts(&self) -> impl Iterator<Item = (usize, String)> {
        self.cells.iter().filter_map(|(column, cell)| Some((*column, cell.text().ok()?)))
    }
}

pub(crate) struct Grid {
    /// In a workbook.
    pub sheet: Option<String>,
    /// The rows that are not blank.
    pub rows: Vec<Row>,
}
