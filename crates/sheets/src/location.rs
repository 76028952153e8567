//! Where a grid is in its file, and how messages name its cells.

use std::ops::Range;

use seatrial_config::Fault;
use seatrial_config::message::Message;
use seatrial_config::source::Origin;

/// Whether a file's contents are found by cell, as in a spreadsheet, or by line, as on a page.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Layout {
    #[default]
    Cells,
    Lines,
}

/// What a stat block has beyond its row of labels and its row of values.
pub(crate) struct StatBlock {
    /// The line that each column came from, counted from 0.
    pub lines: Vec<usize>,
    /// The line and the title of each weapon or other component that has a block of its own.
    pub components: Vec<(usize, String)>,
}

#[derive(Default)]
pub(crate) struct Location {
    pub file: String,
    /// The name of the tab in a workbook, or of the table in a JSON file.
    pub tab: Option<String>,
    pub is_hidden: bool,
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    pub layout: Layout,
    pub stat_block: Option<StatBlock>,
    /// Whether the grid's rows are the file's columns.
    pub is_transposed: bool,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", self.file)?;
        self.tab.iter().try_for_each(|tab| write!(f, ", sheet `{tab}`"))
    }
}

/// A spreadsheet's name for a column: `A` for 0, and `AA` for 26.
fn letters(column: usize) -> String {
    let digits = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
    Vec::from_iter(digits.map(|digit| char::from(b'A' + (digit % 26) as u8))).iter().rev().collect()
}

impl Location {
    /// Names a cell of the grid as the user sees it in the file, such as `cell C4` or `line 7`.
    pub fn cell_name(&self, [row, column]: [usize; 2]) -> String {
        let (row, column) = if self.is_transposed { (column, row) } else { (row, column) };
        let label_line = self.stat_block.as_ref().and_then(|block| block.lines.get(column));
        let line = label_line.unwrap_or(&row) + 1;
        match (self.layout, &self.tab) {
            (Layout::Lines, _) => format!("line {line}"),
            (Layout::Cells, None) => format!("cell {}{line} in row {line}", letters(column)),
            (Layout::Cells, Some(_)) => format!("cell {}{line}", letters(column)),
        }
    }

    /// Follows some text with the name of its cell, in brackets.
    pub fn cite(&self, text: &str, cell: [usize; 2]) -> String {
        format!("{text} ({})", self.cell_name(cell))
    }

    pub fn origin(&self, cell: [usize; 2]) -> Origin {
        Origin::place(format!("{self}, {}", self.cell_name(cell)))
    }

    pub fn fault(&self, cell: [usize; 2], message: impl Into<Message>) -> Fault {
        Fault::at(&self.origin(cell), message)
    }

    pub fn hides_row(&self, row: usize) -> bool {
        self.hidden_rows.iter().any(|hidden| hidden.contains(&row))
    }

    pub fn hides_column(&self, column: usize) -> bool {
        self.hidden_columns.iter().any(|hidden| hidden.contains(&column))
    }
}
