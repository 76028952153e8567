//! Parses numbers, units and dice as people write them, in sheets, game files and `--set` alike. Each
//! error is a phrase that gives the reason, for the caller to put in a fault.

use std::sync::LazyLock;

use regex_lite::Regex;
use seatrial_kernel::keys::Kind;
use seatrial_kernel::limits;

/// Returns a regular expression that is compiled on first use.
#[macro_export]
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}

/// The damage types of the fifth edition.
pub const DAMAGE_TYPES: [&str; 13] = [
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];

/// Why a cell that holds a date cannot be read.
pub const TURNED_INTO_A_DATE: &str = "the spreadsheet has turned it into a date or a time";

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let month = "(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*";
    let day_month = format!(r"^\d{{1,2}}[-./ ]+{month}\b|^{month}[-./ ]+\d");
    Regex::new(&format!(
        r"{day_month}|^\d{{1,4}}[-./]\d{{1,2}}[-./]\d{{1,4}}\b|^0\d-\d+$|^\d+-0\d$|^\d+:\d\d"
    ))
    .expect("a valid pattern")
});

/// Trims text, puts it in lower case, and replaces every kind of space and dash with the ASCII one.
pub fn normalize(text: &str) -> String {
    let normalized = text.trim().to_lowercase().replace(['−', '–', '—', '‑'], "-");
    normalized.replace(char::is_whitespace, " ")
}

/// Whether text means "none", as a dash or `n/a` does.
pub fn means_none(text: &str) -> bool {
    ["-", "--", "none", "no", "n/a", "n.a", "na", "nil", "unarmed"]
        .contains(&normalize(text).trim_end_matches('.'))
}

/// Whether text means "no limit".
pub fn means_unlimited(text: &str) -> bool {
    ["unlimited", "no limit", "infinite", "∞"].contains(&normalize(text).trim_end_matches('.'))
}

/// What a number measures, which decides the units that it may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// A modifier, which may have a sign.
    Bonus,
    /// A distance or a speed.
    Feet,
    /// A price.
    Money,
    /// A percentage.
    Percent,
    /// Any other number.
    Count,
}

impl Measure {
    /// Returns what a key measures, given its name or its dotted path.
    pub fn of(key: &str, kind: Kind) -> Self {
        match kind {
            Kind::Integer(..0, _) => Self::Bonus,
            Kind::Integer(_, max) if max == limits::PRICE as i64 => Self::Money,
            _ if key.ends_with("percent") => Self::Percent,
            _ if ["speed", "range", "run_up"].iter().any(|end| key.ends_with(end)) => Self::Feet,
            _ => Self::Count,
        }
    }

    /// Returns the factor that converts `unit` to the game's own unit, or `None` if the text is not a unit.
    pub fn scale(self, unit: &str) -> Result<Option<f64>, String> {
        let unit = pattern!(r"(^| )in (\S)").replace(&normalize(unit), " $2").into_owned();
        let unit = pattern!(r"\bmiles?(?: per | an |/)h(?:our|r)?\b").replace(&unit, "mph");
        let words = unit.split([' ', '/', ',']).map(|word| word.trim_end_matches('.'));
        let mut scale = 1.0;
        for word in words.filter(|word| !word.is_empty()) {
            scale *= match (word.trim_start_matches(['$', '€', '£', '¥', 'x', '×']), self) {
                (
                    "k" | "thousand" | "thousands" | "000s" | "'000" | "'000s" | "1000" | "1000s",
                    _,
                ) => 1e3,
                ("hundreds" | "100s", _) => 1e2,
                ("million" | "millions", _) | ("m", Self::Money) => 1e6,
                ("yd" | "yds" | "yard" | "yards", Self::Feet) => 3.0,
                // The fifth edition's travel rule makes 1 mph a speed of 10 ft.
                ("mph", Self::Feet) => 10.0,
                ("%" | "percent", Self::Percent) => 1.0,
                ("%" | "percent", _) => {
                    return Err("it is a percentage; give the number itself".into());
                }
                ("m" | "metre" | "metres" | "meter" | "meters", _) => {
                    return Err("it is in metres, and 27 m is 90 ft on a grid but 89 ft exactly; give it in feet".into());
                }
                (
                    "km" | "mph" | "kph" | "kn" | "knots" | "miles" | "sq" | "squares" | "hexes"
                    | "in" | "inches" | "cm",
                    _,
                ) => {
                    return Err(format!(
                        "it is in `{word}`; give distances in feet, and speeds in feet a turn"
                    ));
                }
                ("h" | "hour" | "hours", Self::Feet) => {
                    return Err("it is by the hour; give speeds in feet a turn".into());
                }
                ("sp" | "silver" | "cp" | "copper" | "pp", Self::Money) => {
                    return Err(format!(
                        "it is in `{word}`; give every price in the one coin, with no unit"
                    ));
                }
                (
                    "" | "'" | "′" | "ft" | "feet" | "foot" | "per" | "a" | "round" | "turn" | "h"
                    | "hour" | "hours",
                    _,
                )
                | (
                    "crown" | "crowns" | "cr" | "gp" | "gold" | "hp" | "hand" | "hands" | "crew"
                    | "action" | "actions",
                    _,
                ) => 1.0,
                _ => return Ok(None),
            };
        }
        Ok(Some(scale))
    }
}

/// A parsed integer.
#[derive(Debug, Default, PartialEq)]
pub struct Number {
    /// The number, in the game's own unit.
    pub value: i64,
    /// Whether the number was written in another unit.
    pub is_converted: bool,
    /// Any remark in brackets that followed the number.
    pub remark: Option<String>,
}

/// Returns `number` times `scale`, if that is an integer.
pub fn scaled(number: f64, scale: f64) -> Option<Number> {
    let exact = number * scale;
    let is_whole = exact.is_finite() && (exact - exact.round()).abs() < 1e-9 * scale;
    is_whole.then(|| Number {
        value: exact.round() as i64,
        is_converted: scale != 1.0,
        remark: None,
    })
}

/// Parses an integer such as `+2`, `120 ft.`, `8.000,00`, `15k` or `15 (oak)`. A number with no unit of
/// its own is multiplied by `default_scale`, which comes from its column's header.
pub fn parse_integer(typed: &str, measure: Measure, default_scale: f64) -> Result<Number, String> {
    let (text, not_whole) = (normalize(typed), || format!("`{typed}` is not a whole number"));
    if let (Ok(number), false) = (text.parse::<u32>(), text.starts_with('+')) {
        return scaled(number.into(), default_scale).ok_or_else(not_whole);
    } else if DATE.is_match(&text) {
        return Err(format!("it reads `{typed}`: {TURNED_INTO_A_DATE}"));
    }
    let text = pattern!(r"^\(([\d,. ]+)\)$").replace(&text, "-$1");
    let text = match measure {
        Measure::Bonus => pattern!(r"^\d+ ?\(([+-]\d+)\)$").replace(&text, "$1"),
        _ => pattern!(r"^(?:fly|swim|sail|walk)(?:ing)?:? ").replace(&text, ""),
    };
    let parts = pattern!(
        r"^([a-z$€£¥ ]*?) ?([+-]?) ?[$€£¥]?(\d(?:[\d,. '’]*\d)?(?:e[+-]?\d+)?)([^\d(]*)(?:\((.*)\)\.?)?$"
    );
    let parts = parts.captures(&text).ok_or_else(not_whole)?;
    let scale_of = |unit: &str| {
        measure.scale(unit).map_err(|reason| format!("it reads `{typed}`, so {reason}"))
    };
    let own = scale_of(&format!("{} {}", &parts[1], &parts[4]))?.ok_or_else(not_whole)?;
    let aside = parts.get(5).map(|aside| aside.as_str());
    let in_brackets = aside
        .filter(|aside| !aside.contains(|c: char| c.is_ascii_digit()))
        .map(scale_of)
        .transpose()?
        .flatten();
    let names_its_unit = measure == Measure::Feet && !parts[4].trim().is_empty();
    let scale = Some(own * in_brackets.unwrap_or(1.0))
        .filter(|&own| own != 1.0 || names_its_unit)
        .unwrap_or(default_scale);
    if &parts[2] == "+" && measure != Measure::Bonus {
        return Err(format!(
            "`{typed}` could mean that much more; give the whole number, with no `+`"
        ));
    }
    // A comma, point or space before exactly three digits separates thousands. With a scale it is ambiguous.
    let grouped = pattern!(
        r"^([1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:\.\d{3})+|(?:[ '’]\d{3})+))(?:[.,]0+)?$"
    );
    let digits = match grouped.captures(&parts[3]) {
        Some(_) if scale != 1.0 => {
            return Err(format!(
                "the mark in `{typed}` could be a decimal one or not; write the number out"
            ));
        }
        Some(digits) => digits[1].replace([',', '.', ' ', '\'', '’'], ""),
        None => parts[3].replace(',', "."),
    };
    let number =
        format!("{}{digits}", &parts[2]).parse().ok().and_then(|number| scaled(number, scale));
    let aside = aside.filter(|_| in_brackets.is_none()).map(Into::into);
    Ok(Number { remark: aside, ..number.ok_or_else(not_whole)? })
}

/// Damage as a stat block prints it: `16 (3d10) piercing`.
pub struct Damage {
    /// The dice expression, for the kernel to parse.
    pub dice: String,
    /// The average that is printed before the dice.
    pub mean: Option<i64>,
    /// The damage type, in lower case.
    pub damage_type: Option<&'static str>,
}

impl Damage {
    /// Splits the text into its pieces, and checks none of them.
    pub fn parse(typed: &str) -> Self {
        let text = normalize(typed);
        let text = text.trim_end_matches('.').trim_end_matches(" damage");
        let typed = DAMAGE_TYPES
            .into_iter()
            .find_map(|name| Some((text.strip_suffix(name)?.trim(), Some(name))));
        let (text, damage_type) = typed.unwrap_or((text, None));
        match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
            Some((mean, dice)) if mean.trim().bytes().all(|byte| byte.is_ascii_digit()) => {
                Self { dice: dice.into(), mean: mean.trim().parse().ok(), damage_type }
            }
            _ => Self { dice: text.into(), mean: None, damage_type },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Measure::*;
    use super::*;

    fn read(text: &str, measure: Measure) -> Result<i64, String> {
        parse_integer(text, measure, 1.0).map(|number| number.value)
    }

    #[test]
    fn eight_thousand_is_never_eight() {
        let spellings = "8000|8,000|8.000|8.000,00|8,000.00|8 000 Crowns|8\u{a0}000|8'000|8000.0|8000,00|$8,000|8.000 €\
            |8E+03|8,00E+03|8,000 Crowns.|8k|8 K gp|£8k|0,008M|8 (thousand)|GP 8000";
        for text in spellings.split('|') {
            assert_eq!(read(text, Money), Ok(8000), "{text}");
        }
    }

    #[test]
    fn signs_and_units_are_read() {
        assert_eq!(
            ["+2", "-1", "−2", "(1)", "14 (+2)"].map(|text| read(text, Bonus)),
            [2, -1, -2, -1, 2].map(Ok)
        );
        let feet =
            ["120 ft.", "120'", "1,200 feet", "40 yards", "fly 120 ft. (12 mph)", "120 ft/round"];
        assert_eq!(feet.map(|text| read(text, Feet)), [120, 120, 1200, 120, 120, 120].map(Ok));
        assert_eq!(["3 mph", "3 miles an hour"].map(|text| read(text, Feet)), [Ok(30), Ok(30)]);
        assert_eq!((read("50%", Percent), read("1,20,000", Count)), (Ok(50), Ok(120_000)));
    }

    #[test]
    fn nothing_ambiguous_is_guessed() {
        let ambiguous = "8.5|1,5|1.500k|.5k|40 m|40 (m)|4 knots|50%|8,00,0|0.500|nan|inf|1 2|ft|+10|2/6|15 to 30|5 apples|80+";
        for text in ambiguous.split('|') {
            assert!(read(text, Feet).is_err(), "{text}");
        }
    }

    #[test]
    fn a_date_is_reported_as_one() {
        for text in [
            "6-Feb",
            "Feb-06",
            "06. Feb",
            "2/6/2026",
            "2026-02-06",
            "06.02.2026",
            "02-06",
            "Oct-20",
        ] {
            assert!(read(text, Count).unwrap_err().contains("date"), "{text}");
        }
    }
}
