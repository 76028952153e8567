//! Dice that are read have one spelling, which reads back the same.
#![no_main]

use seatrial_kernel::dice::Dice;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(dice) = text.parse::<Dice>() {
        assert_eq!(dice.to_string().parse::<Dice>().unwrap().to_string(), dice.to_string());
    }
});
