//! `ships`: the ships, as a sheet.

use seatrial_config::Faults;
use seatrial_report::{Cell, Document, Table};
use seatrial_sheets::ShipSheet;

use crate::inputs::Inputs;
use crate::present::{counted, scalar};

/// What most ships have, and a screen has room for.
const ON_SCREEN: [&str; 9] =
    ["ship", "speed", "crew", "ac", "hp", "threshold", "guns", "weapons", "cost"];

pub fn answer(inputs: Inputs) -> Result<Document, Faults> {
    let (session, _) = inputs.with_sides(&[])?;
    let sheet = ShipSheet::from(&session.game);
    let cells = |row: &Vec<Option<_>>| {
        row.iter().map(|value| Cell::from(value.as_ref().map(scalar))).collect::<Vec<_>>()
    };
    let records = || sheet.rows.iter().map(|row| sheet.headers.iter().copied().zip(cells(row)));

    let mut document = session.document(counted(sheet.rows.len(), "ship"));
    document.store(Table::from_records("ships", records().map(Iterator::collect)));
    document
        .show(records().map(|record| record.filter(|(key, _)| ON_SCREEN.contains(key)).collect()));
    let others = records().map(|mut record| {
        let name = record.next().into_iter();
        let is_usual =
            |cell: &Cell| matches!(cell, Cell::Empty | Cell::Switch(false) | Cell::Whole(0));
        let rest = record
            .filter(|(key, cell)| !ON_SCREEN.contains(key) && !is_usual(cell))
            .map(|(key, cell)| format!("{key} {cell}"));
        name.chain([("other keys", Cell::text(rest.collect::<Vec<_>>().join(", ")))]).collect()
    });
    document.show(others);
    Ok(document)
}
