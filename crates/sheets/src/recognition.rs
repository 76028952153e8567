//! Tells a designer's sheet of ships from any other file, so that no result is written over it.

use seatrial_config::{Draft, Files, STOCK_GAMES};

use crate::{take_ships, workbook};

/// Whether a text is the recorded command of a result. What `ships` writes is a sheet to edit, and no result.
fn is_command_of_a_result(text: &str) -> bool {
    let words = Vec::from_iter(text.split_whitespace().take(2));
    matches!(words[..], ["seatrial", command] if command != "ships" && command.chars().all(|c| c.is_ascii_lowercase()))
}

/// Whether a file records the command that wrote it, as a workbook's cell or as the last line of a text.
fn is_a_result(bytes: &[u8]) -> bool {
    match workbook::read(bytes) {
        Some(grids) => {
            let rows = grids.iter().flatten().flat_map(|grid| &grid.rows);
            rows.flat_map(|row| row.texts()).any(|(_, text)| is_command_of_a_result(text))
        }
        None => String::from_utf8_lossy(bytes)
            .trim_end()
            .lines()
            .next_back()
            .is_some_and(is_command_of_a_result),
    }
}

/// Whether a file gives some ship its HP, in either game, and is not one of our results. It may have faults.
pub fn holds_ships(name: &str, files: &dyn Files) -> bool {
    let gives_a_ship = |game: &&str| {
        let Ok(mut draft) = Draft::open(game, files) else { return false };
        let own = draft.written().map(|game| game.at("ships").value.clone());
        take_ships(&mut draft, name, files);
        let Some(ships) = draft.written().map(|game| game.at("ships")) else { return false };
        let are_replaced = !own.is_some_and(|own| own.is(&ships.value));
        are_replaced && ships.children().any(|ship| ship.at("hp").as_whole().is_some())
    };
    files.bytes(name).is_ok_and(|bytes| !is_a_result(&bytes))
        && STOCK_GAMES.iter().any(gives_a_ship)
}
