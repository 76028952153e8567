//! Numbers as people and spreadsheets write them. Each error is a cause.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::grid::{Cell, TURNED_INTO_A_DATE};

/// A pattern that is compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let month = "(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*";
    let day_month = format!(r"^\d{{1,2}}[-./ ]+{month}\b|^{month}[-./ ]+\d");
    Regex::new(&format!(r"{day_month}|^\d{{1,4}}[-./]\d{{1,2}}[-./]\d{{1,4}}\b|^\d+/\d+$|^0\d-\d+$|^\d+-0\d$|^\d+:\d\d"))
        .expect("a valid pattern")
});

/// In lower case, with one kind of space and one kind of dash.
pub(crate) fn tidy(text: &str) -> String {
    let tidied = text.trim().to_lowercase().replace(['−', '–', '—', '‑'], "-");
    tidied.replace(char::is_whitespace, " ")
}

/// Such as `+2`, `120 ft.`, `8.000,00` or `15 000 Crowns`. Since the number is whole, a mark
/// before exactly three digits can only separate thousands.
pub(crate) fn whole(cell: &Cell) -> Result<i64, String> {
    let typed = cell.text()?;
    let text = tidy(&typed);
    if DATE.is_match(&text) {
        return Err(format!("it reads `{typed}`: {TURNED_INTO_A_DATE}"));
    }
    const UNIT: &str = r"[$€£¥'′]|ft|feet|foot|crowns?|cr|gp|gold|hp|hands?|crew|hours?|h";
    let bare = pattern!(&format!(r"^(?:{UNIT}) ?| ?(?:{UNIT})?\.?$")).replace_all(&text, "");
    let bare = pattern!(r"^\((.+)\)$").replace(&bare, "-$1").replace("- ", "-").replace("+ ", "+");
    let grouped = pattern!(
        r"^([+-]?[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:\.\d{3})+|(?:[ '’]\d{3})+))(?:[.,]0+)?$"
    );
    let number = match (cell, grouped.captures(&bare)) {
        (Cell::Number(number), _) => Some(*number),
        (_, Some(digits)) => digits[1].replace([',', '.', ' ', '\'', '’'], "").parse().ok(),
        _ => bare.replace(',', ".").parse().ok(),
    };
    let whole =
        number.filter(|number: &f64| number.is_finite() && (number - number.round()).abs() < 1e-9);
    whole.map(|number| number.round() as i64).ok_or(format!("`{typed}` is not a whole number"))
}

/// A number with a decimal point or comma, and how many places it shows.
pub(crate) fn real(cell: &Cell) -> Result<(f64, usize), String> {
    let typed = cell.text()?;
    let text = tidy(&typed).replace([' ', '\'', '’'], "");
    let (before, after) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let number = match after {
        "" => before.parse(),
        _ => format!("{}.{after}", before.replace(['.', ','], "")).parse(),
    };
    let number = number
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or(format!("`{typed}` is not a number"))?;
    Ok((number, after.bytes().take_while(u8::is_ascii_digit).count()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<i64, String> {
        whole(&Cell::Text(text.into()))
    }

    #[test]
    fn eight_thousand_is_never_eight() {
        for text in [
            "8000",
            "8,000",
            "8.000",
            "8.000,00",
            "8,000.00",
            "8 000 Crowns",
            "8\u{a0}000",
            "8'000",
            "8000.0",
            "8000,00",
            "$8,000",
            "8.000 €",
            "8E+03",
            "8,00E+03",
            "8,000 Crowns.",
        ] {
            assert_eq!(read(text), Ok(8000), "{text}");
        }
    }

    #[test]
    fn signs_and_units_are_read() {
        let read =
            ["+2", "-1", "−2", "(1)", "120 ft.", "120'", "1,200 feet", "1,20,000", "0"].map(read);
        assert_eq!(read, [2, -1, -2, -1, 120, 120, 1200, 120_000, 0].map(Ok));
    }

    #[test]
    fn nothing_doubtful_is_guessed() {
        for text in [
            "8.5",
            "1,5",
            "15k",
            "2 million",
            "40 m",
            "50%",
            "8,00,0",
            "0.500",
            "nan",
            "inf",
            "1 2",
            "ft",
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn dates_are_named() {
        for text in [
            "6-Feb",
            "Feb-06",
            "06. Feb",
            "2/6/2026",
            "2026-02-06",
            "06.02.2026",
            "02-06",
            "Oct-20",
            "2/6",
        ] {
            assert!(read(text).unwrap_err().contains("date"), "{text}");
        }
    }
}
