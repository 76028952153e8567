//! Turns a number whose format shows a unit into the text that someone would have typed for it.

use seatrial_config::pattern;
use seatrial_config::spelling::Measure;

use crate::grid::Cell;
use crate::headers::is_unit;

/// A format may show a number in thousands, millions or billions.
const DIVISORS: [f64; 4] = [1.0, 1e3, 1e6, 1e9];

/// What a point or a comma before the last three digits of a number means, as in `1,200k`.
#[derive(Clone, Copy)]
pub(super) enum Separators {
    /// A point is decimal, and a comma separates thousands.
    English,
    /// Either mark may be decimal, but none of the file's formats both divides and shows three decimals.
    Local,
    /// Nothing tells a decimal mark from a thousands separator.
    Unknown,
}

/// `number` is what the cell holds, and `shown` what it shows. Gives `None` if it shows no unit.
pub(super) fn with_unit(number: f64, shown: &str, separators: Separators) -> Option<Cell> {
    let numeral = pattern!(r"[.,]?\d(?:[\d.,'’\s\u{a0}\u{202f}]*\d)?(?:E[+-]?\d+)?").find(shown)?;
    let words = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || "$€£¥+-−()".contains(c));
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned))
    };

    let (after, others): (Vec<_>, Vec<_>) =
        words(&shown[numeral.end()..]).into_iter().partition(|word| is_unit(word));
    // Before a number, `K` and `M` are signs of currencies, and multiply nothing.
    let multiplies =
        |word: &String| Measure::Money.scale(word).is_ok_and(|scale| scale >= Some(1e3));
    let before = words(&shown[..numeral.start()]).into_iter().filter(|word| !multiplies(word));
    let units = Vec::from_iter(before.filter(|word| is_unit(word)).chain(after));
    let others =
        Vec::from_iter(others.into_iter().filter(|word| word.contains(char::is_alphabetic)));
    if units.is_empty() && others.is_empty() {
        return None;
    }
    let divisor = match possible_divisors(number, numeral.as_str(), separators)[..] {
        _ if units.is_empty() || number == 0.0 => 1.0,
        [divisor] => divisor,
        // A small number shows as 0 whatever it is divided by.
        [divisor, ..] if !numeral.as_str().contains(|c| ('1'..='9').contains(&c)) => divisor,
        _ => return Cell::from_text(shown),
    };
    let mut text = (number / divisor).to_string();
    // Exactly three decimals would look like thousands.
    text.extend(text.split_once('.').filter(|(_, decimals)| decimals.len() == 3).map(|_| '0'));
    // A word that is no unit is reported as not used, as it would be in brackets.
    let aside = (!others.is_empty()).then(|| format!("({})", others.join(" ")));
    Cell::from_text(&Vec::from_iter([text].into_iter().chain(units).chain(aside)).join(" "))
}

/// The divisors that the format could have applied to `number`, to show `numeral`.
fn possible_divisors(number: f64, numeral: &str, separators: Separators) -> Vec<f64> {
    if numeral.contains('E') {
        return vec![1.0];
    }
    let digits = numeral.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap_or(f64::NAN);
    let tail = numeral.rfind(['.', ',']).map(|at| &numeral[at..]);
    let could_have = |divisor: &f64| {
        let places: &[usize] = match (tail, separators) {
            (None, _) => &[0],
            (Some(tail), Separators::English) if tail.starts_with(',') => &[0],
            (Some(tail), Separators::Local) if tail.len() == 4 && *divisor > 1.0 => &[0],
            (Some(tail), Separators::Local | Separators::Unknown) if tail.len() == 4 => &[0, 3],
            (Some(tail), _) => &[tail.len() - 1],
        };
        places.iter().any(|&places| {
            let shift = (0..places).fold(1.0, |shift, _| shift * 10.0);
            (number.abs() * shift / divisor - digits).abs() <= 0.5001
        })
    };
    DIVISORS.into_iter().filter(could_have).collect()
}
