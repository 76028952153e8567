//! Reads the JSON that the `ships` command writes, in which each table is a list of records under its name.

use indexmap::IndexSet;
use serde_json::{Map, Value};

use crate::grid::{Cell, Grid, Row};
use crate::location::Location;

/// Gives `None` if the text is not a JSON object.
pub(super) fn read(text: &str) -> Option<Vec<Grid>> {
    let tables: Map<String, Value> = serde_json::from_str(text).ok()?;
    let grids = tables.iter().filter_map(|(name, records)| {
        let records =
            Option::<Vec<_>>::from_iter(records.as_array()?.iter().map(Value::as_object))?;
        let columns = IndexSet::<_>::from_iter(records.iter().flat_map(|record| record.keys()));
        let header = Row::from_texts(0, columns.iter().map(|column| column.as_str()))?;
        let rows = (1..).zip(&records).map(|(index, record)| {
            let mut cells =
                Vec::from_iter(record.iter().filter_map(|(column, value)| {
                    Some((columns.get_index_of(column)?, cell(value)?))
                }));
            cells.sort_by_key(|(column, _)| *column);
            Row { index, cells, width: None }
        });
        let rows = [header].into_iter().chain(rows.filter(|row| !row.cells.is_empty())).collect();
        let location = Location { tab: Some(name.clone()), ..Location::default() };
        Some(Grid { location, rows, ..Grid::default() })
    });
    Some(grids.collect())
}

fn cell(value: &Value) -> Option<Cell> {
    match value {
        Value::Null => None,
        Value::Bool(value) => Some(Cell::Bool(*value)),
        Value::Number(index) => index.as_f64().map(Cell::Number),
        Value::String(text) => Cell::from_text(text),
        Value::Array(_) | Value::Object(_) => Cell::from_text(&value.to_string()),
    }
}
