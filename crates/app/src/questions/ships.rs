//! `ships`: the ships and their parts, as sheets.

use seatrial_config::Faults;
use seatrial_report::{Cell, Document};

use crate::inputs::Inputs;
use crate::present::{WHOLE_PRICE, counted};

/// What most ships have, and a screen has room for.
const ON_SCREEN: [&str; 10] =
    ["ship", "speed", "crew", "ac", "hp", "threshold", "guns", "weapons", "cost", "whole_cost"];

pub fn answer(inputs: Inputs) -> Result<Document, Faults> {
    let (session, _) = inputs.with_sides(&[])?;
    let tables = seatrial_sheets::export(&session.game);
    let ships = &tables[0];
    let records = || {
        ships
            .rows
            .iter()
            .map(|row| ships.columns.iter().map(String::as_str).zip(row.iter().cloned()))
    };
    let differ = session
        .game
        .catalog()
        .ships
        .iter()
        .any(|ship| ship.hull_cost.is_some_and(|hull| hull != ship.cost));
    let title = |key| match key {
        "cost" if differ => Some("hull's price"),
        "whole_cost" => differ.then_some("whole price"),
        _ => ON_SCREEN.contains(&key).then_some(key),
    };

    let mut document = session.document(counted(ships.rows.len(), "ship"));
    document.show(
        records()
            .map(|record| record.filter_map(|(key, cell)| Some((title(key)?, cell))).collect()),
    );
    if differ {
        document.note(WHOLE_PRICE);
    }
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
    tables.into_iter().for_each(|table| document.store(table));
    Ok(document)
}
