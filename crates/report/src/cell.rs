//! One value in a table, and how it is formatted.

use std::fmt;

/// What a number measures, which sets how it is shown and stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A fraction, shown as a percentage.
    Rate,
    /// A change in a fraction, shown in signed percentage points.
    Points,
    /// Any other number, shown to about three digits.
    Amount,
    /// An amount that is shown with its sign.
    Signed,
}

/// An estimated value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    /// The point estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// One value in a table. It displays as a reader should see it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    /// No value.
    #[default]
    Empty,
    /// Text, which may be a user's.
    Text(String),
    /// True or false.
    Bool(bool),
    /// A count or a price.
    Integer(i128),
    /// A measured figure.
    Number(f64, Unit),
    /// An interval's two ends. Only tables for people use it: a data table has a column for each
    /// end.
    Interval(f64, f64, Unit),
}

impl Cell {
    /// Makes a cell of text.
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// Makes a cell for a count or a price.
    pub fn integer(number: impl TryInto<i128>) -> Self {
        number.try_into().map_or(Self::Empty, Self::Integer)
    }

    /// Makes a cell for a fraction.
    pub fn rate(rate: f64) -> Self {
        Self::Number(rate, Unit::Rate)
    }

    /// Makes a cell for a number in [`Unit::Amount`].
    pub fn amount(amount: f64) -> Self {
        Self::Number(amount, Unit::Amount)
    }

    pub(crate) fn is_numeric(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Number(..) | Self::Interval(..))
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map_or(Self::Empty, Into::into)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

/// Formats a whole number with commas, as in `1,000,000`.
pub fn thousands(number: impl ToString) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with(['-', '+']));
    for index in (first_digit + 1..text.len()).rev().skip(2).step_by(3) {
        text.insert(index, ',');
    }
    text
}

impl Unit {
    /// Formats a number for people. A rate is 0% only if it is exactly 0, and 100% only if it is
    /// exactly 1.
    pub fn show(self, number: f64) -> String {
        match self {
            Self::Rate if number == 0.0 || number == 1.0 => format!("{}%", 100.0 * number.abs()),
            Self::Rate if number < 0.0005 => "<0.1%".into(),
            Self::Rate if number >= 0.9995 => ">99.9%".into(),
            Self::Rate => format!("{:.1}%", 100.0 * number),
            _ if number == 0.0 => "0".into(),
            Self::Points if number.abs() < 0.0005 => format!("{:+.2}", 100.0 * number),
            Self::Points => format!("{:+.1}", 100.0 * number),
            Self::Signed => {
                format!("{}{}", if number > 0.0 { "+" } else { "" }, Self::Amount.show(number))
            }
            Self::Amount => match number.abs() {
                99.95.. => thousands(format!("{number:.0}")),
                9.995.. => format!("{number:.1}"),
                0.0995.. => format!("{number:.2}"),
                0.0005.. => format!("{number:.3}"),
                _ => format!("{number:.4}"),
            },
        }
    }

    /// Rounds a number for a file, so that the last bits of a machine's logarithms cannot change
    /// the file's bytes.
    pub(crate) fn round_for_files(self, number: f64) -> f64 {
        let places = if matches!(self, Self::Rate | Self::Points) { 12 } else { 6 };
        let digits = if number.abs() >= 1e5 {
            format!("{number:.10e}")
        } else {
            format!("{number:.places$}")
        };
        digits.parse().unwrap_or(number) + 0.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Bool(value) => value.fmt(f),
            Self::Integer(number) => f.write_str(&thousands(number)),
            Self::Number(number, unit) => f.write_str(&unit.show(*number)),
            Self::Interval(low, high, unit) => {
                write!(f, "{} to {}", unit.show(*low), unit.show(*high))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_have_commas() {
        let shown = [0, 999, 1000, -1000, -100, 1_234_567].map(thousands);
        assert_eq!(shown, ["0", "999", "1,000", "-1,000", "-100", "1,234,567"]);
    }

    #[test]
    fn a_rare_outcome_is_never_shown_as_impossible() {
        let shown = [0.0, 0.0001, 0.5, 0.9999, 1.0].map(|rate| Unit::Rate.show(rate));
        assert_eq!(shown, ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]);
    }
}
