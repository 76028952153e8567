//! An edit is refused, or gives the game that a fresh reading does. A range of values never panics.
#![no_main]

use seatrial_config::Draft;
use seatrial_fuzz::{GAMES, fight};
use seatrial_sim::studies::values::Values;

libfuzzer_sys::fuzz_target!(|setting: &str| {
    if let Ok(values) = Values::parse(setting).map(Values::with_round_step) {
        values.value(values.count() - 1);
    }
    for game in &*GAMES {
        match game.with("fuzz", setting) {
            Ok(edited) => {
                let mut fresh = Draft::parse("fuzz", game.ruleset().stock).unwrap();
                fresh.set("fuzz", setting);
                assert_eq!(fresh.check().unwrap().hash(), edited.hash());
                fight(&edited, [&edited.roster()[0]; 2]);
            }
            Err(faults) => assert!(faults.to_string().starts_with("error")),
        }
    }
});
