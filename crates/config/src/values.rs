//! `KEY=VALUES`: a range or a list of values for one key, as `sweep`, `tune` and `balance` take it.

use crate::spelling::{Measure, parse_integer};
use crate::{Edit, Fault, Faults, Game, KeyPath, Scalar, Side, UncheckedGame, split_top_level};

/// The name that faults give to the source of a value.
const SOURCE_NAME: &str = "the value";

/// A key, and the values to try for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueSeries {
    /// The key, as it was typed.
    pub key: String,
    values: Series,
    /// Whether no comma has a space after it, so that any comma could also separate thousands.
    has_bare_commas: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Series {
    List(Vec<String>),
    /// Each number is followed by `suffix`, so that `2d10..6d10` counts dice.
    Range {
        from: i64,
        to: i64,
        step: Option<i64>,
        suffix: String,
        /// Whether the range was typed with a `+`, which only a bonus may have.
        signed: bool,
    },
}

/// A value in a list is seldom more than this many times the one before it.
const MAX_NEIGHBOUR_RATIO: i64 = 20;

impl ValueSeries {
    /// Parses `KEY=FROM..TO[:STEP]`, or `KEY=` and a list with commas.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let fault = |reason: &str| {
            Fault::new(format!("cannot read `{text}`: {reason}"))
                .help("write, for example, ships.raider.hp=150..300:25 or guns.light.damage=2d10,3d10,4d10")
        };
        let key = &text[split_top_level(text, '=').swap_remove(0)];
        let values = text.get(key.len() + 1..).ok_or_else(|| fault("it needs KEY=VALUES"))?.trim();
        let has_bare_commas = !values.contains(", ");
        let range =
            values.split_once("..").filter(|_| !values.contains(['"', '[']) && has_bare_commas);
        let values = match range {
            Some((from, rest)) => parse_range(from, rest).map_err(fault)?,
            None => Series::List(parse_list(values).map_err(|reason| fault(&reason))?),
        };
        Ok(Self { key: key.trim().into(), values, has_bare_commas })
    }

    /// Gives a range that has no step a round one, so that it has at most 21 values.
    pub fn with_round_step(mut self) -> Self {
        if let Series::Range { from, to, step: step @ None, .. } = &mut self.values {
            let round = (0..15).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
            *step = round.into_iter().find(|step| (*to - *from).abs() <= 20 * step);
        }
        self
    }

    /// Returns the number of values, which is at least one.
    pub fn count(&self) -> usize {
        match &self.values {
            Series::List(values) => values.len(),
            Series::Range { from, to, step, .. } => {
                ((to - from).abs() / step.unwrap_or(1)) as usize + 1
            }
        }
    }

    /// Returns the value at an index, as it would be typed.
    pub fn value(&self, index: usize) -> String {
        match &self.values {
            Series::List(values) => values[index].clone(),
            Series::Range { suffix, signed, .. } => {
                let number = self.number(index).unwrap_or_default();
                if *signed { format!("{number:+}{suffix}") } else { format!("{number}{suffix}") }
            }
        }
    }

    /// Returns the number in the value at an index, if that value is a number or a count of dice.
    pub fn number(&self, index: usize) -> Option<i64> {
        match &self.values {
            Series::List(values) => number(&values[index]).map(|(number, _)| number),
            Series::Range { from, to, step, .. } => {
                Some(from + (to - from).signum() * step.unwrap_or(1) * index as i64)
            }
        }
    }

    /// For a range, returns the index that a number would have, and the range's step. The index may be
    /// fractional, or outside the range.
    pub fn index_of(&self, number: i64) -> Option<(f64, i64)> {
        let Series::Range { from, to, step, .. } = self.values else { return None };
        let step = step.unwrap_or(1);
        Some(((number - from) as f64 / if to < from { -step } else { step } as f64, step))
    }

    /// Returns `game` with the key set to the value at an index.
    pub fn apply(&self, game: &Game, index: usize) -> Result<Game, Faults> {
        game.edit([self.edit(index)])
    }

    /// Returns the edit that gives the key the value at an index.
    pub fn edit(&self, index: usize) -> Edit {
        Edit::new(KeyPath::parse(&self.key), &Scalar::parse(&self.value(index)))
    }

    fn setting(&self, index: usize) -> String {
        format!("{}={}", self.key, self.value(index))
    }

    /// Checks that the game can take every value. A key's limits have no gaps, so a range is checked
    /// only at its ends.
    pub fn check(&self, game: &Game) -> Result<(), Faults> {
        self.check_commas(game)?;
        let last = self.count() - 1;
        let stride = if matches!(self.values, Series::List(_)) { 1 } else { last.max(1) };
        (0..=last)
            .step_by(stride)
            .try_for_each(|index| game.with_setting(SOURCE_NAME, &self.setting(index)).map(drop))
    }

    /// Rejects a comma that probably separates thousands. That is so if the two values beside it, read
    /// as one number, are from half to twice the key's current value.
    fn check_commas(&self, game: &Game) -> Result<(), Fault> {
        let current = game.value_at(&KeyPath::parse(&self.key));
        let (Series::List(values), Some(Scalar::Integer(current @ 1..)), true) =
            (&self.values, current, self.has_bare_commas)
        else {
            return Ok(());
        };
        let is_one_number = |pair: &&[String]| {
            number(&pair.join(","))
                .is_some_and(|(joined, _)| (current / 2..=2 * current).contains(&joined))
        };
        let pair = values.windows(2).filter(|pair| pair[1].len() == 3).find(is_one_number);
        pair.map_or(Ok(()), |pair| Err(Fault::new(ambiguous_comma(&pair.join(",")))))
    }

    /// Checks the first value against a game that may have faults of its own.
    pub fn check_first(&self, mut unchecked: UncheckedGame) -> Result<(), Faults> {
        unchecked.set(SOURCE_NAME, &self.setting(0));
        unchecked.check().map(drop)
    }

    /// Whether the first and last values give the same duels, but different prices.
    pub fn changes_only_prices(&self, game: &Game, sides: &[Side]) -> bool {
        let (Ok(first), Ok(last)) = (self.apply(game, 0), self.apply(game, self.count() - 1))
        else {
            return false;
        };
        let duels = |game: &Game, side| game.rules().fingerprint([&game.lineup(side, None); 2]);
        sides.iter().all(|side| duels(&first, side) == duels(&last, side))
            && sides.iter().any(|side| first.price(side) != last.price(side))
    }
}

fn ambiguous_comma(typed: &str) -> String {
    format!(
        "`{typed}` could be one value or two; put a space after each comma that parts values, and quote the list"
    )
}

/// Parses a range from the text on each side of its `..`.
fn parse_range(from: &str, rest: &str) -> Result<Series, &'static str> {
    let signed = from.contains('+') || rest.contains('+');
    let (to, step) = match rest.split_once(':').map(|(to, step)| (to, number(step))) {
        None => (rest, None),
        Some((to, Some((step, "")))) if step != 0 => (to, Some(step.abs())),
        Some(_) => return Err("the step must be a whole number other than 0"),
    };
    match (number(from), number(to)) {
        (Some((from, suffix)), Some((to, other))) if suffix == other => {
            Ok(Series::Range { from, to, step, suffix: suffix.into(), signed })
        }
        _ => Err("a range runs between two whole numbers, or two counts of the same die"),
    }
}

/// Splits a list at its commas. If some commas have a space after them, the others separate thousands.
fn parse_list(text: &str) -> Result<Vec<String>, String> {
    let mut values = Vec::<String>::new();
    for piece in split_top_level(text, ',').into_iter().map(|span| &text[span]) {
        let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
        let before = values.last_mut().filter(|_| digits == 3);
        match before.and_then(|before| {
            Some((number(before).filter(|number| number.1.is_empty())?.0, before))
        }) {
            _ if piece.trim().is_empty() => return Err("a value is missing".into()),
            Some((_, before)) if text.contains(", ") => *before += &format!(",{piece}"),
            // 50,100 is likelier to be two values, and 1,500 to be one.
            Some((thousands, _))
                if piece.starts_with('0')
                    || (1..piece[..3].parse::<i64>().unwrap_or(0) / MAX_NEIGHBOUR_RATIO)
                        .contains(&thousands) =>
            {
                return Err(ambiguous_comma(&format!("{thousands},{piece}")));
            }
            _ => values.push(piece.trim().into()),
        }
    }
    Ok(values)
}

/// Parses a number as a game file spells it, and returns it with any die that follows, as in `3d10`. It
/// rejects a number that is too large for every key.
pub fn number(text: &str) -> Option<(i64, &str)> {
    let text = text.trim();
    let die = text
        .find(['d', 'D'])
        .filter(|&at| text[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    let (digits, die) = text.split_at(die.unwrap_or(text.len()));
    let (sign, digits) =
        digits.strip_prefix('-').map_or((1, digits.trim_start_matches('+')), |digits| (-1, digits));
    let number = parse_integer(&digits.replace('_', ""), Measure::Money, 1.0).ok()?.value;
    (number.unsigned_abs() < 1 << 50).then_some((sign * number, die))
}
