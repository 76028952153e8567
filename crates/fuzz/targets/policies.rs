//! A policy line is read or refused, and one that is read can be fought with.
#![no_main]

use seatrial_config::Game;
use seatrial_fuzz::{GAMES, fight};

libfuzzer_sys::fuzz_target!(|line: &str| {
    for game in &*GAMES {
        for list in ["pilot", "crew"] {
            let edited: Result<Game, _> =
                game.with_setting("fuzz", &format!("policies.standard.{list}=[{line:?}]"));
            match edited {
                Ok(game) => {
                    game.warnings();
                    fight(&game, [&game.roster()[2]; 2])
                }
                Err(faults) => assert!(faults.to_string().starts_with("error")),
            }
        }
    }
});
