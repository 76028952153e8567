//! `ships`: the ships and their parts, as sheets.

use seatrial_sheets::{export, fitted_ships};

use crate::phrases::WHOLE_PRICE;
use crate::prelude::*;
use crate::runnable::Scope;

/// The ships, as a sheet that --ships reads back
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial ships --out fleet.xlsx
  seatrial ships --ships fleet.xlsx       See how your sheet is read")]
pub struct Ships {}

impl Runnable for Ships {
    const SCOPE: Scope = Scope::Game;

    fn output(&self) -> OutputKind {
        OutputKind::ShipSheet
    }

    async fn run(&self, inputs: Inputs<'_>) -> Result<Document, Faults> {
        let (context, _) = inputs.finish_with_sides(&[])?;
        let mut document = context.document(pluralize(context.game.catalog().ships.len(), "ship"));
        add_stats(&mut document, &context.game, |_| true);
        export(&context.game).into_iter().for_each(|table| document.store(table));
        Ok(Document { is_a_sheet: true, ..document })
    }
}

/// Returns the title of a key that has a column of its own on a screen.
fn title(key: &str, has_whole_prices: bool) -> Option<&'static str> {
    Some(match key {
        "ship" => "Ship",
        "speed" => "Speed",
        "crew" => "Crew",
        "ac" => "AC",
        "hp" => "HP",
        "threshold" => "Threshold",
        "guns" => "Guns",
        "weapons" => "Weapons",
        "cost" if has_whole_prices => "Hull's price",
        "cost" => "Price",
        "whole_cost" if has_whole_prices => "Whole price",
        _ => return None,
    })
}

/// Describes a key that has no column of its own, unless its value is an unremarkable one.
fn describe(key: &str, value: &Cell) -> Option<String> {
    let name = match key {
        "whole_cost" | "officers" => return None,
        "arrives" => "arrives in round".into(),
        "crew_min" => "least crew".into(),
        "dex_save" => "Dex save".into(),
        _ => key.replace('_', " "),
    };
    match value {
        Cell::Empty | Cell::Bool(false) | Cell::Integer(0) => None,
        Cell::Text(crew) if key == "crew_type" && crew == "normal" => None,
        Cell::Integer(1) if key == "arrives" => None,
        Cell::Bool(true) => Some(name),
        value => Some(format!("{name} {value}")),
    }
}

/// Shows the stats of some ships. `is_wanted` is given each ship's index in the catalog.
pub fn add_stats(document: &mut Document, game: &Game, is_wanted: impl Fn(usize) -> bool) {
    let (sheet, listings) = (&fitted_ships(game), &game.catalog().ships);
    let ships = Vec::from_iter((0..sheet.rows.len()).filter(|&ship| is_wanted(ship)));
    let has_whole_prices =
        listings.iter().any(|ship| ship.hull_cost.is_some_and(|hull| hull != ship.cost));
    let mut columns = Columns::<usize>::new();
    for (column, key) in sheet.columns.iter().enumerate() {
        if let Some(title) = title(key, has_whole_prices) {
            columns = columns.shown(title, move |&ship| sheet.rows[ship][column].clone());
        }
    }
    columns.show(document, &ships);
    if has_whole_prices {
        document.note(WHOLE_PRICE);
    }
    let other_stats = |&ship: &usize| {
        let stats = sheet.columns.iter().zip(&sheet.rows[ship]);
        let untitled = stats.filter(|(key, _)| title(key, has_whole_prices).is_none());
        let characters = game.rules().crew_and_powers(ship).characters;
        let characters =
            (!characters.is_empty()).then(|| format!("with {}", characters.join(", ")));
        let descriptions =
            untitled.filter_map(|(key, value)| describe(key, value)).chain(characters);
        Cell::Text(Vec::from_iter(descriptions).join(", "))
    };
    Columns::<usize>::new()
        .shown("Ship", |&ship| sheet.rows[ship][0].clone())
        .shown("Also", other_stats)
        .show(document, &ships);
}
