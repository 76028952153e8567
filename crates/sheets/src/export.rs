//! Writes a game's entries as tables that can be imported again.

use seatrial_config::tree::Node;
use seatrial_config::{Game, Scalar};
use seatrial_report::{Cell, Table};

use crate::cells;
use crate::headers::{Section, WHOLE_COST};
use crate::quoting::quoted;

/// A table of the ships, and then one for each other section that has entries.
pub fn export(game: &Game) -> Vec<Table> {
    tables(game, &game.flattened(), quoted)
}

/// The ships with their parts fitted, to be looked at and not read back.
pub fn fitted_ships(game: &Game) -> Table {
    tables(game, game.equipped(), str::to_owned).swap_remove(0)
}

/// `write_name` writes the name of an entry.
fn tables(game: &Game, resolved: &Node, write_name: fn(&str) -> String) -> Vec<Table> {
    let tables = Section::all(game.ruleset()).into_iter().map(|section| {
        let records = resolved.at(section.name).children().enumerate().map(|(at, entry)| {
            let keys = section.keys.iter().map(|&key| {
                let value =
                    entry.get(key.name).and_then(|value| cells::write(value, key, resolved));
                let cell = match value {
                    None => Cell::Empty,
                    Some(Scalar::Integer(number)) => Cell::integer(number),
                    Some(Scalar::Bool(switch)) => Cell::Bool(switch),
                    Some(Scalar::Text(text)) => Cell::Text(text),
                };
                (key.name, cell)
            });
            let listing = game.catalog().ships.get(at).filter(|_| section.is_ships());
            let price = listing
                .map(|ship| (WHOLE_COST, ship.hull_cost.map(|_| Cell::integer(ship.cost)).into()));
            let name = (section.singular(), Cell::Text(write_name(&entry.name)));
            [name].into_iter().chain(keys).chain(price).collect()
        });
        Table::from_records(section.name, records)
    });
    tables.filter(|table| !table.rows.is_empty()).collect()
}
