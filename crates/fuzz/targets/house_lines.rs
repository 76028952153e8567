//! A line of a house rule is read or refused, and one that is read can be fought with.
#![no_main]

use seatrial_fuzz::{GAMES, fight};

libfuzzer_sys::fuzz_target!(|line: &str| {
    for (game, weapon) in GAMES.iter().zip(["guns.light", "weapons.ballista"]) {
        let game = game.with_settings("fuzz", ["effects.acid.max=9", "rules.effects.acid=1"]).unwrap();
        let ship = &game.roster()[2];
        let fleet = game.side(&format!("{ship}:2 then {ship}")).unwrap();
        let (on_miss, extra_damage) = (format!("{weapon}.on_miss"), format!("{weapon}.extra_damage"));
        for key in ["effects.acid.on_struck", "effects.acid.on_wreck", "rules.on_round_start", &on_miss, &extra_damage] {
            match game.with_setting("fuzz", &format!("{key}=[{line:?}]")) {
                Ok(game) => {
                    game.warnings();
                    fight(&game, [&fleet, ship])
                }
                Err(faults) => assert!(faults.to_string().starts_with("error")),
            }
        }
    }
});
