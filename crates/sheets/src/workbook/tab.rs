//! One tab of a workbook, on its way to being a grid.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::ops::Range;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible};

use super::allowance::{Allowance, CELL_BYTES, Failure};
use crate::grid::{Cell, Cells, Grid, rows_of};

#[derive(Default)]
pub(super) struct Tab {
    pub name: String,
    pub is_hidden: bool,
    pub cells: Cells,
    /// Rows, and then columns.
    pub merges: Vec<[Range<usize>; 2]>,
    pub hidden: [Vec<Range<usize>>; 2],
}

pub(super) fn cell(data: &Data) -> Option<Cell> {
    match data {
        Data::Empty => None,
        Data::String(text) => Cell::typed(text),
        Data::Int(number) => Some(Cell::Number(*number as f64)),
        Data::Float(number) => Some(Cell::Number(*number)),
        Data::Bool(switch) => Some(Cell::Switch(*switch)),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Some(Cell::Date),
        Data::Error(error) => Some(Cell::Error(error.to_string())),
    }
}

pub(super) fn cost(cell: &Cell) -> u64 {
    CELL_BYTES + if let Cell::Text(text) = cell { text.len() as u64 } else { 0 }
}

impl Tab {
    /// Each still empty.
    pub fn all<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Vec<Self> {
        let tabs = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        tabs.map(|sheet| Self {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
            ..Self::default()
        })
        .collect()
    }

    /// Takes the cells that it has none for yet.
    pub fn take(&mut self, range: &calamine::Range<Data>) {
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            cell(data).map(|cell| {
                self.cells.entry([row + top as usize, column + left as usize]).or_insert(cell)
            });
        }
    }

    pub fn take_merges(&mut self, merges: Vec<Dimensions>) {
        let span = |from: u32, to: u32| from as usize..to as usize + 1;
        self.merges.extend(
            merges
                .iter()
                .map(|Dimensions { start, end }| [span(start.0, end.0), span(start.1, end.1)]),
        );
    }

    /// A merged cell stands in each row that it covers and that has anything else in it. It stands in each
    /// column only as the upper half of a header.
    pub fn finish(mut self, allowance: &mut Allowance) -> Result<Grid, Failure> {
        let used =
            [0, 1].map(|axis| BTreeSet::from_iter(self.cells.keys().map(|place| place[axis])));
        for [rows, columns] in self.merges.iter().filter(|merge| !merge.iter().any(Range::is_empty))
        {
            let Some(cell) = self.cells.get(&[rows.start, columns.start]).cloned() else {
                continue;
            };
            let has_a_label_below = |column: &&usize| {
                self.cells.get(&[rows.end, **column]).is_some_and(|below| !below.is_a_figure())
            };
            allowance.spend(used[1].range(columns.clone()).count() as u64)?;
            let mut covered = Vec::from_iter(
                used[1].range(columns.clone()).take_while(has_a_label_below).copied(),
            );
            if covered.len() < 2 || cell.is_a_figure() || used[1].first() == Some(&columns.start) {
                covered = vec![columns.start];
            }
            for &row in used[0].range(rows.clone()) {
                allowance.spend(1)?;
                let is_alone = self
                    .cells
                    .range([row, 0]..[row + 1, 0])
                    .all(|(place, _)| place[1] == columns.start);
                for &column in covered.iter().filter(|_| !is_alone) {
                    allowance.spend(cost(&cell))?;
                    self.cells.insert([row, column], cell.clone());
                }
            }
        }
        let ([hidden_rows, hidden_columns], rows) = (self.hidden, rows_of(self.cells));
        Ok(Grid {
            tab: Some(self.name),
            is_hidden: self.is_hidden,
            rows,
            hidden_rows,
            hidden_columns,
            ..Grid::default()
        })
    }
}
