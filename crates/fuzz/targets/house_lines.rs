//! A line of a house rule is read or refused, and one that is read can be fought with.
#![no_main]

use seatrial_fuzz::{GAMES, fight};

libfuzzer_sys::fuzz_target!(|line: &str| {
    for game in &*GAMES {
        let edits = [
            format!("effects.acid={{ on_turn = [{line:?}], on_struck = [{line:?}] }}"),
            "rules.effects.acid=1".into(),
        ];
        match edits.iter().try_fold(game.clone(), |game, edit| game.with_setting("fuzz", edit)) {
            Ok(game) => fight(&game, [&game.roster()[2]; 2]),
            Err(faults) => assert!(faults.to_string().starts_with("error")),
        }
    }
});
