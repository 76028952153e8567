//! A side that is read is shown in a way that reads back the same, whatever its ships are called.
#![no_main]

use seatrial_fuzz::GAMES;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (typed, name) = text.split_once('\n').unwrap_or((text, "a+b"));
    let named = GAMES[0].with_setting("fuzz", &format!("ships.{name:?}.base=raider"));
    let game = named.as_ref().unwrap_or(&GAMES[0]);
    match game.side(typed) {
        Ok(side) => assert_eq!(game.side(side.as_ref()).unwrap(), side),
        Err(faults) => assert!(faults.to_string().starts_with("error")),
    }
});
