//! A cell that holds a number or a range of numbers. Each error is a cause.

use seatrial_config::pattern;
use seatrial_config::spelling::{self, Measure, Number, tidy};

use crate::grid::{Cell, without_footnote_marks};

/// `scale` is that of its column.
pub(crate) fn whole(cell: &Cell, measure: Measure, scale: f64) -> Result<Number, String> {
    if let Cell::Number(number) = cell {
        return spelling::scaled(*number, scale).ok_or(format!("`{number}` is not a whole number"));
    }
    let typed = cell.text()?;
    // Most cells need none of the rest, and the error is best in the cell's own words.
    spelling::whole(&typed, measure, scale).or_else(|why| {
        let (figure, remark) = figure_and_remark(&typed, measure)?;
        let figure = in_decimals(without_footnote_marks(figure));
        let number = spelling::whole(&figure, measure, scale).map_err(|_| why)?;
        let asides = Vec::from_iter(number.aside.into_iter().chain(remark));
        Ok(Number { aside: (!asides.is_empty()).then(|| asides.join(", ")), ..number })
    })
}

/// A rulebook may go on after a number: `45 ft.; half that into the wind`, or `0 ft., fly 80 ft.`
fn figure_and_remark(typed: &str, measure: Measure) -> Result<(&str, Option<String>), String> {
    let another_speed = pattern!(r"(?i)[,;] *((?:fly|swim|sail|walk|climb|burrow)\w*:? \d)");
    match another_speed
        .captures(typed)
        .and_then(|found| found.get(1))
        .filter(|_| measure == Measure::Feet)
    {
        Some(second) if pattern!(r"^0\D*$").is_match(&typed[..second.start()]) => {
            figure_and_remark(&typed[second.start()..], measure)
        }
        Some(_) => {
            Err(format!("`{typed}` is more than one speed; keep the one at which it fights"))
        }
        None => Ok(match typed.split_once("; ").filter(|(_, rest)| rest.split(' ').count() > 2) {
            Some((figure, remark)) => (figure, Some(remark.into())),
            None => (typed, None),
        }),
    }
}

/// `1½ mph` and `1 1/2 mph` are `1.5 mph`. With no unit, `1/2` could be a range or a date.
fn in_decimals(text: &str) -> String {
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

/// `15 to 30`, `20-40`, `15/30`, or `80 or more`, which has no upper end. `None` is anything else.
pub(crate) fn range(cell: &Cell, measure: Measure, scale: f64) -> Option<(i64, Option<i64>)> {
    let text = tidy(without_footnote_marks(&cell.text().ok()?));
    let end = |text: &str| {
        Some(
            spelling::whole(text, measure, scale)
                .ok()
                .filter(|number| number.aside.is_none())?
                .value,
        )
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
