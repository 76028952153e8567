//! Dice as designers write them: `3d10`, `d20`, `2D6 + 1d4 - 1` or `7`.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::table::{LazyTables, Term, shared_tables};
use crate::limits;

/// A sum of dice and a flat number. The default is 0.
#[derive(Clone, Default)]
pub struct Dice {
    pub(super) terms: Vec<Term>,
    pub(super) flat: i32,
    pub(super) tables: Arc<LazyTables>,
}

/// Why some text is not a sum of dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiceError(String);

impl fmt::Display for DiceError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for DiceError {}

impl Dice {
    pub(crate) fn pool(count: u32, sides: u32) -> Self {
        Self::new(vec![Term { count, sides, negative: false }], 0)
    }

    fn new(terms: Vec<Term>, flat: i32) -> Self {
        Self { tables: shared_tables(&terms), terms, flat }
    }

    /// The lowest and highest that the dice alone can sum to.
    pub(crate) fn sum_range(&self) -> [i32; 2] {
        self.terms.iter().fold([0, 0], |[least, most], term| {
            let [low, high] = [term.count as i32, (term.count * term.sides) as i32];
            if term.negative { [least - high, most - low] } else { [least + low, most + high] }
        })
    }

    /// The highest that the sum can come to, which may be below 0.
    pub fn highest(&self) -> i32 {
        self.sum_range()[1] + self.flat
    }

    /// Twice the mean, which is a whole number.
    pub fn twice_mean(&self) -> i32 {
        let [least, most] = self.sum_range();
        least + most + 2 * self.flat
    }

    /// The sum when every die shows its highest face.
    pub(super) fn highest_faces(&self) -> i32 {
        let signed =
            |term: &Term| (term.count * term.sides) as i32 * if term.negative { -1 } else { 1 };
        self.terms.iter().map(signed).sum()
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let fail = |why: String| Err(DiceError(why));
        let text = text.trim().to_lowercase().replace(['−', '–', '—'], "-");
        let text = text.split('+').map(str::trim).collect::<Vec<_>>().join("+").replace("+-", "-");
        let signed = if text.starts_with(['+', '-']) { text.clone() } else { format!("+{text}") };
        let mut pools = BTreeMap::<_, u32>::new();
        let (mut flat, mut dice) = (0_i64, 0_u64);
        for (sign, term) in signed.matches(['+', '-']).zip(signed.split(['+', '-']).skip(1)) {
            let term = term.trim();
            // Only digits get here, so a number that does not parse is far too large.
            let number = |digits: &str| match digits.trim() {
                "" => None,
                digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                    Some(digits.parse().unwrap_or(u32::MAX))
                }
                _ => None,
            };
            let pool = term.split_once('d').and_then(|(count, sides)| {
                Some((if count.is_empty() { 1 } else { number(count)? }, number(sides)?))
            });
            match (pool, number(term)) {
                (Some((_, 0)), _) => return fail("a die needs at least one side".into()),
                (Some((_, sides)), _) if sides > limits::SIDES => {
                    return fail(format!("a die may have at most {} sides", limits::SIDES));
                }
                (Some((count, sides)), _) => {
                    dice += u64::from(count);
                    if dice > limits::DICE.into() {
                        return fail(format!("a sum may have at most {} dice", limits::DICE));
                    }
                    *pools.entry((sign == "-", std::cmp::Reverse(sides))).or_default() += count;
                }
                (None, Some(number)) => {
                    flat += i64::from(number) * if sign == "-" { -1 } else { 1 }
                }
                (None, None) if term.is_empty() => {
                    return fail("a number or die is missing".into());
                }
                (None, None) => {
                    return fail(format!("`{term}` is neither dice nor a whole number"));
                }
            }
            if flat.abs() > limits::NUMBER.into() {
                return fail(format!("the flat part may be at most {}", limits::NUMBER));
            }
        }
        let terms = pools.into_iter().filter(|&(_, count)| count > 0);
        let terms =
            terms.map(|((negative, sides), count)| Term { count, sides: sides.0, negative });
        Ok(Self::new(terms.collect(), flat as i32))
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Equal sums are always written in the same way.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        for Term { count, sides, negative } in &self.terms {
            text += &format!("{}{count}d{sides}", if *negative { '-' } else { '+' });
        }
        if self.flat != 0 || text.is_empty() {
            text += &format!("{:+}", self.flat);
        }
        f.write_str(text.trim_start_matches('+'))
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.terms, self.flat).hash(state);
    }
}
