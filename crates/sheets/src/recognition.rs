//! Tells a designer's sheet of ships from any other file, so that no result is written over it.

use seatrial_config::{Draft, Files, STOCK_GAMES};

use crate::take_ships;

/// Whether a file gives some ship its HP or a base, in either game. It may have faults.
pub fn holds_ships(name: &str, files: &dyn Files) -> bool {
    let gives_a_ship = |game: &&str| {
        let Ok(mut draft) = Draft::open(game, files) else { return false };
        take_ships(&mut draft, name, files);
        let mut ships = draft.written().into_iter().flat_map(|game| game.at("ships").children());
        ships.any(|ship| ship.at("hp").as_whole().is_some() || ship.get("base").is_some())
    };
    STOCK_GAMES.iter().any(gives_a_ship)
}
