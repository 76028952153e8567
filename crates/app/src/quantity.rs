//! Parsers for the numbers on the command line.

use seatrial_sim::Effort;

/// The largest budget.
pub const MAX_MONEY: f64 = 1e15;

/// Reads `2000000`, `2e6`, `2_000_000`, `2,000,000` or `2M`.
fn number(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase().replace('_', "");
    let grouped = text
        .split(',')
        .skip(1)
        .all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    let text = if grouped { text.replace(',', "") } else { text };
    let power = [('k', "e3"), ('m', "e6"), ('b', "e9"), ('g', "e9")]
        .into_iter()
        .find(|(suffix, _)| text.ends_with(*suffix));
    let text =
        power.map_or(text.clone(), |(_, power)| format!("{}{power}", &text[..text.len() - 1]));
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn integer(text: &str, min: f64, max: f64) -> Option<u64> {
    // To much of the world, 1.000 is a thousand.
    let ambiguous = text.rsplit_once('.').is_some_and(|(_, fraction)| fraction == "000");
    number(text)
        .filter(|number| !ambiguous && number.fract() == 0.0 && (min..=max).contains(number))
        .map(|number| number as u64)
}

pub fn duels(text: &str) -> Result<u64, &'static str> {
    integer(text, 1.0, Effort::MAX_DUELS)
        .ok_or("give a whole number from 1 to 1e12, such as 100000, 100k or 2M")
}

pub fn duel_number(text: &str) -> Result<u64, &'static str> {
    let exact = text.parse().ok();
    exact
        .or_else(|| integer(text, 0.0, Effort::MAX_DUELS))
        .ok_or("give a whole number; the first duel is 0")
}

pub fn money(text: &str) -> Result<u64, &'static str> {
    integer(text, 1.0, MAX_MONEY).ok_or("give a whole amount from 1 to 1e15, such as 60000 or 60k")
}

/// Reads percentage points, and returns them as a fraction.
fn points(text: &str, min: f64) -> Option<f64> {
    number(text.trim_end_matches('%'))
        .map(|points| points / 100.0)
        .filter(|fraction| (min..=1.0).contains(fraction))
}

pub fn precision(text: &str) -> Result<f64, &'static str> {
    points(text, Effort::MIN_MARGIN).ok_or("give percentage points from 0.001 to 100, such as 0.5")
}

pub fn tolerance(text: &str) -> Result<f64, &'static str> {
    points(text, 0.0).ok_or("give percentage points from 0 to 100, such as 1")
}

/// Reads `0.5` or `50%`.
pub fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = if text.ends_with('%') { points(text, 0.0) } else { number(text) };
    rate.filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("give a fraction from 0 to 1, such as 0.5, or write 50%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_million_has_many_spellings() {
        for text in ["2000000", "2e6", "2_000_000", "2,000,000", "2M", "2m", "2000k", "0.002B"] {
            assert_eq!(duels(text), Ok(2_000_000), "{text}");
        }
        assert_eq!(duels("1.1M"), Ok(1_100_000));
    }

    #[test]
    fn an_ambiguous_or_invalid_count_is_refused() {
        for text in ["0", "-5", "1.5", "1,5M", "1.000", "many", "", "inf", "nan", "1e13", "M"] {
            assert!(duels(text).is_err(), "{text}");
        }
    }
}
