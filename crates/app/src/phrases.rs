//! Words and numbers that several commands format alike.

use std::fmt::Display;

use seatrial_config::message::{Message, Term};
use seatrial_config::{Metric, Side, message};
use seatrial_report::{Unit, thousands};
use seatrial_sim::{Estimate, Purchase};

use crate::columns::interval;

/// The letters by which tables name the two sides.
pub const SIDE_LETTERS: [&str; 2] = ["a", "b"];

pub const WHOLE_PRICE: &str = "A hull's price is the ship's own `cost`. Its whole price adds its weapons, hands, effects and parts, less any discount.";

pub fn percent(rate: f64) -> String {
    Unit::Rate.show(rate)
}

pub fn amount(number: f64) -> String {
    Unit::Amount.show(number)
}

/// Formats an estimate, as in `90.2% (90.0% to 90.4%)`.
pub fn with_interval(estimate: Estimate, unit: Unit) -> String {
    format!("{} ({})", unit.show(estimate.value), interval(estimate, unit))
}

pub fn unit_of(metric: Metric) -> Unit {
    if metric == Metric::MeanRounds { Unit::Amount } else { Unit::Rate }
}

/// Names a pairing in a message, as in `raider v skiff`.
pub fn pairing([a, b]: &[impl Display; 2]) -> Message {
    message!("{} v {}", Term::side(a), Term::side(b))
}

/// Names a pairing in a message, with any budget, as in `raider v skiff for 60,000`.
pub fn pairing_with_budget(sides: &[impl Display; 2], bought: Option<&Purchase>) -> Message {
    match bought {
        Some(bought) => message!("{} for {}", pairing(sides), thousands(bought.budget)),
        None => pairing(sides),
    }
}

/// Names a pairing in plain text, for a title or a cell.
pub fn versus(sides: &[impl Display; 2]) -> String {
    pairing(sides).for_command_line()
}

/// Returns the names of two sides, with their letters if they are the same side.
pub fn side_labels(sides: &[Side; 2]) -> [String; 2] {
    [0, 1].map(|side| match sides[0] == sides[1] {
        true => format!("{} ({})", sides[side], SIDE_LETTERS[side]),
        false => sides[side].to_string(),
    })
}

/// Names a number of ships, as in `1 Frigate` or `3 Bombard Ketches`. A name whose plural is not sure to be
/// regular stays as it is, as in `2 × Ship of the Line`.
pub fn counted_ships(count: u32, name: &str) -> String {
    let (lower, number) = (name.to_lowercase(), thousands(count));
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| lower.ends_with(ending));
    let is_plain = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_lowercase()) && !["of", "the"].contains(&word)
    };
    let ends_in_lower_case = name.ends_with(|letter: char| letter.is_ascii_lowercase());
    if count == 1 {
        format!("1 {name}")
    } else if !lower.split(' ').all(is_plain)
        || !ends_in_lower_case
        || ends_with(&["s", "o", "lf", "fe", "man", "fish"])
    {
        format!("{number} × {name}")
    } else if ends_with(&["ch", "sh", "x", "z"]) {
        format!("{number} {name}es")
    } else if let Some(stem) =
        name.strip_suffix('y').filter(|_| !ends_with(&["ay", "ey", "oy", "uy"]))
    {
        format!("{number} {stem}ies")
    } else {
        format!("{number} {name}s")
    }
}

/// Rounds a price to two significant digits. If those start with 1 or 2, it may end in a 5 too, so
/// that rounding never moves a price of 20 or more by 3%.
pub fn round_price(price: f64) -> u128 {
    let mut unit = 1.0;
    while price >= 100.0 * unit {
        unit *= 10.0;
    }
    if unit > 1.0 && price < 30.0 * unit {
        unit /= 2.0;
    }
    ((price / unit).round() * unit) as u128
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_regular_name_gets_a_plural() {
        let names = [
            "skiff",
            "Bombard Ketch",
            "Galley",
            "ferry",
            "Ship of the Line",
            "Mk II",
            "Nautilus",
            "raider@ram",
        ];
        assert_eq!(
            names.map(|name| super::counted_ships(2, name)).join(", "),
            "2 skiffs, 2 Bombard Ketches, 2 Galleys, 2 ferries, 2 × Ship of the Line, 2 × Mk II, 2 × Nautilus, 2 × raider@ram"
        );
    }

    #[test]
    fn a_price_is_rounded_by_less_than_3_percent() {
        let rounded =
            [7.4, 104.0, 3_205.0, 9_989.0, 10_449.0, 22_797.0, 67_445.0].map(super::round_price);
        assert_eq!(rounded, [7, 105, 3_200, 10_000, 10_500, 23_000, 67_000]);
    }
}
