//! Parses a cell that holds a number or a range of numbers.

use seatrial_config::pattern;
use seatrial_config::spelling::{self, Measure, Number, normalize};
use seatrial_kernel::keys::Key;

use crate::grid::{Cell, without_footnote_marks};
use crate::headers::Section;

/// Parses a whole number with any unit. `scale` is what the column's numbers are multiplied by.
pub(crate) fn whole(cell: &Cell, measure: Measure, scale: f64) -> Result<Number, String> {
    if let Cell::Number(number) = cell {
        return spelling::scaled(*number, scale).ok_or(format!("`{number}` is not a whole number"));
    }
    let typed = cell.text()?;
    // Most cells parse as they are. If cleaning one up does not help, the first error is the clearest.
    spelling::parse_integer(&typed, measure, scale).or_else(|why| {
        let (digits, remark) = split_remark(&typed, measure)?;
        let digits = fraction_as_decimal(without_footnote_marks(digits));
        let number = spelling::parse_integer(&digits, measure, scale).map_err(|_| why)?;
        let asides = Vec::from_iter(number.remark.into_iter().chain(remark));
        Ok(Number { remark: (!asides.is_empty()).then(|| asides.join(", ")), ..number })
    })
}

/// Splits a number from what a rulebook puts after it: `45 ft.; half that into the wind`. Of the speeds
/// in `0 ft., fly 80 ft.`, it takes the second.
fn split_remark(typed: &str, measure: Measure) -> Result<(&str, Option<String>), String> {
    let another_speed = pattern!(r"(?i)[,;] *((?:fly|swim|sail|walk|climb|burrow)\w*:? \d)");
    let second_speed = another_speed.captures(typed).and_then(|found| found.get(1));
    match second_speed.filter(|_| measure == Measure::Feet) {
        Some(second) if pattern!(r"^0\D*$").is_match(&typed[..second.start()]) => {
            split_remark(&typed[second.start()..], measure)
        }
        Some(_) => {
            Err(format!("`{typed}` is more than one speed; keep the one at which it fights"))
        }
        None => Ok(match typed.split_once("; ").filter(|(_, rest)| rest.split(' ').count() > 2) {
            Some((digits, remark)) => (digits, Some(remark.into())),
            None => (typed, None),
        }),
    }
}

/// Rewrites `1½ mph` and `1 1/2 mph` as `1.5 mph`. With no unit, `1/2` could be a range or a date.
fn fraction_as_decimal(text: &str) -> String {
    let fraction = pattern!(r"^(\d*) ?([¼½¾]|\b(?:1/4|1/2|3/4) [a-z])");
    let decimal = fraction.replace(text, |found: &regex_lite::Captures| {
        let (fraction, unit) = found[2].split_once(' ').unwrap_or((&found[2], ""));
        let decimals = match fraction {
            "¼" | "1/4" => 25,
            "½" | "1/2" => 50,
            _ => 75,
        };
        format!("0{}.{decimals} {unit}", &found[1])
    });
    decimal.into_owned()
}

/// Parses `15 to 30`, `20-40`, `15/30`, or `80 or more`, which has no upper end. `None` is anything else.
pub(super) fn range(cell: &Cell, measure: Measure, scale: f64) -> Option<(i64, Option<i64>)> {
    let text = normalize(without_footnote_marks(&cell.text().ok()?));
    let end = |text: &str| {
        let number = spelling::parse_integer(text, measure, scale).ok()?;
        number.remark.is_none().then_some(number.value)
    };
    if let Some(open) = pattern!(r"^(\d[\d,. ]*?) ?(?:\+|or more|and up)\.?$").captures(&text) {
        return Some((end(&open[1])?, None));
    }
    let ends = pattern!(
        r"^((?:0|[1-9][\d,. ]*?) ?(?:ft\.?|feet|')?) ?(?:to|-|\.\.|/) ?((?:0$|[1-9])[^-/]*)$"
    )
    .captures(&text)?;
    Some((end(&ends[1])?, Some(end(&ends[2])?)))
}

/// Parses a range in a `crew` cell, if the section has a `crew_min` for its lower end.
pub(crate) fn crew_range(cell: &Cell, key: Key, section: &Section) -> Option<(i64, Option<i64>)> {
    (key.name == "crew" && section.has_key("crew_min")).then(|| range(cell, Measure::Count, 1.0))?
}
