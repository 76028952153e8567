//! `ships`: the ships and their parts, as sheets.

use seatrial_config::{Faults, Game};
use seatrial_report::{Cell, Document};
use seatrial_sheets::{export, fitted_ships};

use crate::inputs::Inputs;
use crate::present::{WHOLE_PRICE, counted};

/// What most ships have, and a screen has room for.
const IN_COLUMNS: [(&str, &str); 8] = [
    ("ship", "Ship"),
    ("speed", "Speed"),
    ("crew", "Crew"),
    ("ac", "AC"),
    ("hp", "HP"),
    ("threshold", "Threshold"),
    ("guns", "Guns"),
    ("weapons", "Weapons"),
];

pub fn answer(inputs: Inputs) -> Result<Document, Faults> {
    let (session, _) = inputs.with_sides(&[])?;
    let mut document = session.document(counted(session.game.catalog().ships.len(), "ship"));
    add_stats(&mut document, &session.game, |_| true);
    export(&session.game).into_iter().for_each(|table| document.store(table));
    Ok(Document { is_a_sheet: true, ..document })
}

/// Shows the ships that are `wanted`, by their places in the catalog.
pub fn add_stats(document: &mut Document, game: &Game, wanted: impl Fn(usize) -> bool) {
    let ships = fitted_ships(game);
    let rows = || ships.rows.iter().enumerate().filter(|(at, _)| wanted(*at));
    let records =
        || rows().map(|(_, row)| ships.columns.iter().map(String::as_str).zip(row.iter().cloned()));
    let differ = game
        .catalog()
        .ships
        .iter()
        .any(|ship| ship.hull_cost.is_some_and(|hull| hull != ship.cost));
    let title = |key: &str| match key {
        "cost" => Some(if differ { "Hull's price" } else { "Price" }),
        "whole_cost" => differ.then_some("Whole price"),
        _ => IN_COLUMNS.iter().find(|(known, _)| *known == key).map(|(_, title)| *title),
    };
    document.show(
        records()
            .map(|record| record.filter_map(|(key, cell)| Some((title(key)?, cell))).collect()),
    );
    if differ {
        document.note(WHOLE_PRICE);
    }
    let told = |(key, cell): (&str, Cell)| {
        let words = match key {
            "crew_min" => "least crew".into(),
            "dex_save" => "Dex save".into(),
            _ => key.replace('_', " "),
        };
        match cell {
            _ if title(key).is_some() || key == "whole_cost" => None,
            Cell::Empty | Cell::Switch(false) | Cell::Whole(0) => None,
            Cell::Text(usual) if key == "crew_type" && usual == "normal" => None,
            Cell::Switch(true) => Some(words),
            cell => Some(format!("{words} {cell}")),
        }
    };
    document.show(records().zip(rows()).map(|(record, (at, row))| {
        let named = game.rules().company(at).characters;
        let named = (!named.is_empty()).then(|| format!("with {}", named.join(", ")));
        let rest = record.filter(|(key, _)| *key != "officers").filter_map(told).chain(named);
        vec![("Ship", row[0].clone()), ("Also", Cell::text(Vec::from_iter(rest).join(", ")))]
    }));
}
