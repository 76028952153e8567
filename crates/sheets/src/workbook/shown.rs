//! A number whose format shows it with a unit, as the text that someone would have typed for it.

use seatrial_config::pattern;
use seatrial_config::spelling::Measure;

use crate::grid::Cell;

/// A format may show a number in thousands, millions or billions.
const DIVISORS: [f64; 4] = [1.0, 1e3, 1e6, 1e9];

/// What a mark before the last three digits of a figure is, as in `1,200k`.
#[derive(Clone, Copy)]
pub(super) enum Marks {
    /// A point is decimal, and a comma parts thousands.
    English,
    /// Either may be either, but no format both divides and shows three decimals.
    Local,
    /// Nothing tells them apart.
    Unknown,
}

/// `number` is what the cell holds, and `shown` what it shows. `None` if it shows no unit.
pub(super) fn with_unit(number: f64, shown: &str, marks: Marks) -> Option<Cell> {
    let figure = pattern!(r"[.,]?\d(?:[\d.,'’\s\u{a0}\u{202f}]*\d)?(?:E[+-]?\d+)?").find(shown)?;
    let words = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || "$€£¥+-−()".contains(c));
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned))
    };
    let is_a_unit = |word: &String| {
        [Measure::Feet, Measure::Money].iter().any(|measure| measure.scale(word) != Ok(None))
    };
    let (after, others): (Vec<_>, Vec<_>) =
        words(&shown[figure.end()..]).into_iter().partition(is_a_unit);
    // Before a figure, `K` and `M` are signs of currencies, and multiply nothing.
    let multiplies =
        |word: &String| Measure::Money.scale(word).is_ok_and(|scale| scale >= Some(1e3));
    let before = words(&shown[..figure.start()]).into_iter().filter(|word| !multiplies(word));
    let units = Vec::from_iter(before.filter(is_a_unit).chain(after));
    let others =
        Vec::from_iter(others.into_iter().filter(|word| word.contains(char::is_alphabetic)));
    if units.is_empty() && others.is_empty() {
        return None;
    }
    let divisor = match divisors(number, figure.as_str(), marks)[..] {
        _ if units.is_empty() || number == 0.0 => 1.0,
        [divisor] => divisor,
        // A small number shows as 0 whatever it is divided by.
        [divisor, ..] if !figure.as_str().contains(|c| ('1'..='9').contains(&c)) => divisor,
        _ => return Cell::typed(shown),
    };
    let mut text = (number / divisor).to_string();
    // Exactly three decimals would look like thousands.
    text.extend(text.split_once('.').filter(|(_, decimals)| decimals.len() == 3).map(|_| '0'));
    // A word that is no unit is named as not used, as it would be in brackets.
    let aside = (!others.is_empty()).then(|| format!("({})", others.join(" ")));
    Cell::typed(&Vec::from_iter([text].into_iter().chain(units).chain(aside)).join(" "))
}

/// Those by which the format could have divided `number`, to show `figure`.
fn divisors(number: f64, figure: &str, marks: Marks) -> Vec<f64> {
    if figure.contains('E') {
        return vec![1.0];
    }
    let digits = figure.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap_or(f64::NAN);
    let tail = figure.rfind(['.', ',']).map(|at| &figure[at..]);
    let could_have = |divisor: &f64| {
        let places: &[usize] = match (tail, marks) {
            (None, _) => &[0],
            (Some(tail), Marks::English) if tail.starts_with(',') => &[0],
            (Some(tail), Marks::Local) if tail.len() == 4 && *divisor > 1.0 => &[0],
            (Some(tail), Marks::Local | Marks::Unknown) if tail.len() == 4 => &[0, 3],
            (Some(tail), _) => &[tail.len() - 1],
        };
        places.iter().any(|&places| {
            let shift = (0..places).fold(1.0, |shift, _| shift * 10.0);
            (number.abs() * shift / divisor - digits).abs() <= 0.5001
        })
    };
    DIVISORS.into_iter().filter(could_have).collect()
}
