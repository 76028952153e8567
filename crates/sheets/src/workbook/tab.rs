//! Collects the cells of one tab of a workbook, and makes a grid of them.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::ops::Range;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible};

use super::size_limit::{CELL_BYTES, Error, SizeLimit};
use crate::grid::{Cell, Cells, Grid, rows_of};
use crate::location::Location;

#[derive(Default)]
pub(super) struct Tab {
    pub name: String,
    pub is_hidden: bool,
    pub cells: Cells,
    /// The rows and the columns of each merged cell.
    pub merges: Vec<[Range<usize>; 2]>,
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
}

pub(super) fn convert_cell(data: &Data) -> Option<Cell> {
    match data {
        Data::Empty => None,
        Data::String(text) => Cell::from_text(text),
        Data::Int(number) => Some(Cell::Number(*number as f64)),
        Data::Float(number) => Some(Cell::Number(*number)),
        Data::Bool(value) => Some(Cell::Bool(*value)),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Some(Cell::Date),
        Data::Error(error) => Some(Cell::Error(error.to_string())),
    }
}

pub(super) fn memory_cost(cell: &Cell) -> u64 {
    CELL_BYTES + if let Cell::Text(text) = cell { text.len() as u64 } else { 0 }
}

impl Tab {
    /// An empty tab for each worksheet of a book.
    pub fn all<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Vec<Self> {
        let tabs = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        tabs.map(|sheet| Self {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
            ..Self::default()
        })
        .collect()
    }

    /// Adds calamine's cells, wherever the tab has none yet.
    pub fn add_cells(&mut self, range: &calamine::Range<Data>) {
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            if let Some(cell) = convert_cell(data) {
                self.cells.entry([row + top as usize, column + left as usize]).or_insert(cell);
            }
        }
    }

    pub fn add_merges(&mut self, merges: Vec<Dimensions>) {
        let span = |from: u32, to: u32| from as usize..to as usize + 1;
        for Dimensions { start, end } in merges {
            self.merges.push([span(start.0, end.0), span(start.1, end.1)]);
        }
    }

    /// A merged cell is copied down into each row that it covers and that has anything else in it. It is
    /// copied across its columns only if it is the upper half of a header.
    pub fn into_grid(mut self, limit: &mut SizeLimit) -> Result<Grid, Error> {
        let used = [0, 1]
            .map(|axis| BTreeSet::from_iter(self.cells.keys().map(|position| position[axis])));
        for [rows, columns] in self.merges.iter().filter(|merge| !merge.iter().any(Range::is_empty))
        {
            let Some(cell) = self.cells.get(&[rows.start, columns.start]).cloned() else {
                continue;
            };
            let has_a_label_below = |column: &&usize| {
                self.cells.get(&[rows.end, **column]).is_some_and(|below| !below.is_numeric())
            };
            limit.spend(used[1].range(columns.clone()).count() as u64)?;
            let mut covered = Vec::from_iter(
                used[1].range(columns.clone()).take_while(has_a_label_below).copied(),
            );
            if covered.len() < 2 || cell.is_numeric() || used[1].first() == Some(&columns.start) {
                covered = vec![columns.start];
            }
            for &row in used[0].range(rows.clone()) {
                limit.spend(1)?;
                let is_alone = self
                    .cells
                    .range([row, 0]..[row + 1, 0])
                    .all(|(position, _)| position[1] == columns.start);
                for &column in covered.iter().filter(|_| !is_alone) {
                    limit.spend(memory_cost(&cell))?;
                    self.cells.insert([row, column], cell.clone());
                }
            }
        }
        let Self { name, is_hidden, cells, hidden_rows, hidden_columns, .. } = self;
        let tab = Some(name);
        let location =
            Location { tab, is_hidden, hidden_rows, hidden_columns, ..Location::default() };
        Ok(Grid { location, rows: rows_of(cells), ..Grid::default() })
    }
}
