//! An edit is refused, or gives the game that a fresh reading does. A range of values never panics.
#![no_main]

use seatrial_config::values::ValueSeries;
use seatrial_config::{Game, UncheckedGame};
use seatrial_fuzz::{GAMES, fight};

fn observable_state(game: &Game) -> (String, Vec<u64>) {
    let fingerprint = |side| game.rules().fingerprint([&game.lineup(side, None); 2]);
    (game.hash().into(), game.roster().iter().map(fingerprint).collect())
}

libfuzzer_sys::fuzz_target!(|setting: &str| {
    if let Ok(values) = ValueSeries::parse(setting).map(ValueSeries::with_round_step) {
        values.value(values.count() - 1);
    }
    for game in &*GAMES {
        let mut fresh = UncheckedGame::parse("fuzz", game.ruleset().stock).unwrap();
        fresh.set("fuzz", setting);
        let [edited, fresh] = [game.with_setting("fuzz", setting).ok(), fresh.check().ok()];
        assert_eq!(edited.as_ref().map(observable_state), fresh.as_ref().map(observable_state));
        if let Some(edited) = edited {
            fight(&edited, [&edited.roster()[0]; 2]);
        }
    }
});
