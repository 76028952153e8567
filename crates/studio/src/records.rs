//! Reads the rows of a document's table by the names of its columns.

use std::collections::HashMap;

use seatrial_report::{Cell, Document};

/// Returns no rows if the document has no table of that name.
pub fn records<'a>(document: &'a Document, table: &str) -> Vec<HashMap<&'a str, Cell>> {
    let tables = document.tables.iter().filter(|data| data.name == table);
    let rows = tables.flat_map(|data| {
        let named = |row: Vec<Cell>| data.columns.iter().map(String::as_str).zip(row).collect();
        data.rows.to_vec().into_iter().map(named)
    });
    rows.collect()
}
