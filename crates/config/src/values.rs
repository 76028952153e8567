//! `KEY=VALUES`, as `sweep`, `tune` and `balance` take it.

use crate::spelling::{Measure, whole};
use crate::{Draft, Edit, Fault, Faults, Game, KeyPath, Scalar, Side, split_outside};

/// What faults call a value.
const OPTION: &str = "the value";

/// A key, and the values to try for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values {
    /// The key, as it was typed.
    pub key: String,
    values: Run,
    /// Whether a space follows no comma, so that a comma could also part thousands.
    has_bare_commas: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Run {
    Listed(Vec<String>),
    /// Each number is followed by `suffix`, so that `2d10..6d10` counts dice.
    Range {
        from: i64,
        to: i64,
        step: Option<i64>,
        suffix: String,
        /// Whether it was typed with a `+`, which only a bonus may have.
        signed: bool,
    },
}

/// One value in a list is seldom over this many times the one before.
const STEEPEST_STEP: i64 = 20;

impl Values {
    /// Reads `KEY=FROM..TO[:STEP]`, or `KEY=` and a list with commas.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let fault = |why: &str| {
            Fault::new(format!("cannot read `{text}`: {why}"))
                .help("write, for example, ships.raider.hp=150..300:25 or guns.light.damage=2d10,3d10,4d10")
        };
        let key = &text[split_outside(text, '=').swap_remove(0)];
        let values = text.get(key.len() + 1..).ok_or_else(|| fault("it needs KEY=VALUES"))?.trim();
        let has_bare_commas = !values.contains(", ");
        let values = match values
            .split_once("..")
            .filter(|_| !values.contains(['"', '[']) && has_bare_commas)
        {
            None => Run::Listed(list(values).map_err(|why| fault(&why))?),
            Some((from, rest)) => {
                let (to, step) =
                    rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
                let step = step.map(|step| {
                    number(step)
                        .filter(|&(step, unit)| step != 0 && unit.is_empty())
                        .map(|step| step.0.abs())
                });
                match (number(from), number(to), step) {
                    (_, _, Some(None)) => {
                        return Err(fault("the step must be a whole number other than 0"));
                    }
                    (Some((from, suffix)), Some((to, other)), step) if suffix == other => {
                        Run::Range {
                            from,
                            to,
                            step: step.flatten(),
                            suffix: suffix.into(),
                            signed: values.contains('+'),
                        }
                    }
                    _ => {
                        return Err(fault(
                            "a range runs between two whole numbers, or two counts of the same die",
                        ));
                    }
                }
            }
        };
        Ok(Self { key: key.trim().into(), values, has_bare_commas })
    }

    /// Gives a long range with no step of its own a round one, for 9 to 21 values.
    pub fn with_round_step(mut self) -> Self {
        if let Run::Range { from, to, step: step @ None, .. } = &mut self.values {
            let round = (0..15).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
            *step = round.into_iter().find(|step| (*to - *from).abs() <= 20 * step);
        }
        self
    }

    /// How many values there are. There is always one.
    pub fn count(&self) -> usize {
        match &self.values {
            Run::Listed(values) => values.len(),
            Run::Range { from, to, step, .. } => {
                ((to - from).abs() / step.unwrap_or(1)) as usize + 1
            }
        }
    }

    /// The value at a place, as it would be typed.
    pub fn value(&self, at: usize) -> String {
        match &self.values {
            Run::Listed(values) => values[at].clone(),
            Run::Range { suffix, signed, .. } => {
                let number = self.number(at).unwrap_or_default();
                if *signed { format!("{number:+}{suffix}") } else { format!("{number}{suffix}") }
            }
        }
    }

    /// The number in the value at a place, if it is a number or a count of dice.
    pub fn number(&self, at: usize) -> Option<i64> {
        match &self.values {
            Run::Listed(values) => number(&values[at]).map(|(number, _)| number),
            Run::Range { from, to, step, .. } => {
                Some(from + (to - from).signum() * step.unwrap_or(1) * at as i64)
            }
        }
    }

    /// Where a number falls in a range, and how far apart its values are. The place need not be in it, or whole.
    pub fn place_of(&self, number: i64) -> Option<(f64, i64)> {
        let Run::Range { from, to, step, .. } = self.values else { return None };
        let step = step.unwrap_or(1);
        Some(((number - from) as f64 / if to < from { -step } else { step } as f64, step))
    }

    /// `game` with the key set to the value at a place.
    pub fn apply(&self, game: &Game, at: usize) -> Result<Game, Faults> {
        game.edit([self.edit(at)])
    }

    /// The edit that gives the key the value at a place.
    pub fn edit(&self, at: usize) -> Edit {
        Edit::new(KeyPath::parse(&self.key), &Scalar::read(&self.value(at)))
    }

    fn setting(&self, at: usize) -> String {
        format!("{}={}", self.key, self.value(at))
    }

    /// Refuses values that the game cannot take. A key's limits have no gaps, so a range is tried
    /// only at its ends.
    pub fn check(&self, game: &Game) -> Result<(), Faults> {
        self.check_commas(game)?;
        let last = self.count() - 1;
        let stride = if matches!(self.values, Run::Listed(_)) { 1 } else { last.max(1) };
        (0..=last).step_by(stride).try_for_each(|at| game.with(OPTION, &self.setting(at)).map(drop))
    }

    /// Refuses two neighbours in a list that, read as one number, are from half to twice the key's present value.
    fn check_commas(&self, game: &Game) -> Result<(), Fault> {
        let now = game.value_at(&KeyPath::parse(&self.key));
        let (Run::Listed(values), Some(Scalar::Whole(now @ 1..)), true) =
            (&self.values, now, self.has_bare_commas)
        else {
            return Ok(());
        };
        let is_one_number = |pair: &&[String]| {
            number(&pair.join(",")).is_some_and(|(joined, _)| (now / 2..=2 * now).contains(&joined))
        };
        let pair = values.windows(2).filter(|pair| pair[1].len() == 3).find(is_one_number);
        pair.map_or(Ok(()), |pair| Err(Fault::new(one_or_two(&pair.join(",")))))
    }

    /// The same, as far as a game with faults of its own can tell.
    pub fn check_draft(&self, mut draft: Draft) -> Result<(), Faults> {
        draft.set(OPTION, &self.setting(0));
        draft.check().map(drop)
    }

    /// Whether its first and last values give the same duels, and other prices.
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

fn one_or_two(typed: &str) -> String {
    format!(
        "`{typed}` could be one value or two; put a space after each comma that parts values, and quote the list"
    )
}

/// Splits a list at its commas. If some have a space after them, the others part thousands.
fn list(text: &str) -> Result<Vec<String>, String> {
    let mut values = Vec::<String>::new();
    for piece in split_outside(text, ',').into_iter().map(|span| &text[span]) {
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
                    || (1..piece[..3].parse::<i64>().unwrap_or(0) / STEEPEST_STEP)
                        .contains(&thousands) =>
            {
                return Err(one_or_two(&format!("{thousands},{piece}")));
            }
            _ => values.push(piece.trim().into()),
        }
    }
    Ok(values)
}

/// A whole number within the limits of any key, spelt as in a game file, and the die that follows it, if one does.
pub fn number(text: &str) -> Option<(i64, &str)> {
    let text = text.trim();
    let die = text
        .find(['d', 'D'])
        .filter(|&at| text[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    let (digits, die) = text.split_at(die.unwrap_or(text.len()));
    let (sign, digits) =
        digits.strip_prefix('-').map_or((1, digits.trim_start_matches('+')), |digits| (-1, digits));
    let number = whole(&digits.replace('_', ""), Measure::Money, 1.0).ok()?.value;
    (number.unsigned_abs() < 1 << 50).then_some((sign * number, die))
}
