//! Any text in any cell of a ship sheet, or of a baseline, is read or refused.
#![no_main]

use std::collections::HashMap;

use seatrial_config::UncheckedGame;
use seatrial_fuzz::GAMES;
use seatrial_sheets::{Baseline, export, take_ships};

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (column, cell) = (usize::from(input.0), format!("\"{}\"", input.1.replace('"', "\"\"")));
    let game = &GAMES[column % 2];
    let keys: Vec<_> = game.ruleset().keys_of("ships").collect();
    let ships = format!(
        "ship,base,{}\nnew,{},{cell}",
        keys[column / 2 % keys.len()].name,
        game.roster()[0]
    );
    let baseline = format!(
        "a,b,duels,a_wins,b_wins,a_fled,b_fled,draws,timeouts,mean_rounds\nx,y,{cell},{cell},0,0,0,0,0,{cell}"
    );
    // Now and then the text is a whole sheet.
    let ships = if column > 200 { input.1.into() } else { ships };
    let files =
        HashMap::from([("ships".into(), ships.into()), ("baseline".into(), baseline.into())]);
    _ = Baseline::open("baseline", &files).map_err(|faults| faults.to_string());
    let mut unchecked = UncheckedGame::open(game.ruleset().name, &files).unwrap();
    take_ships(&mut unchecked, "ships", &files);
    match unchecked.check() {
        Ok(game) => assert!(!export(&game)[0].rows.is_empty()),
        Err(faults) => assert!(faults.to_string().starts_with("error")),
    }
});
