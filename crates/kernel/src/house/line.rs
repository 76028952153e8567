//! One line of a house rule: `WHO VERB ... [if EXPR]`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use crate::policy::{
    LineError, LineErrorKind, Mention, NameKind, ONE_THING, ParsedExpr, Parser, is_a_name,
};
use crate::ships::Party;

/// The verbs, one of which is the second word of every line.
pub const VERBS: [&str; 7] = ["takes", "heals", "gains", "loses", "surrenders", "flees", "wins"];

/// The other words that lines and expressions use, which no effect may be called.
pub const RESERVED_WORDS: [&str; 14] = [
    "self", "foe", "if", "to", "and", "or", "not", "min", "max", "round", "distance", "damage",
    "hands", "hand",
];

/// What a line does. `N` is what a ship can gain or lose.
#[derive(Clone, Debug, Hash)]
pub(crate) enum Verb<N> {
    /// The ship takes damage, which may have a type.
    Takes(Option<Arc<str>>),
    Heals,
    Gains(N),
    Loses(N),
    LosesHands,
    Surrenders,
    Flees,
    Wins,
}

impl Verb<Arc<str>> {
    /// Replaces the name of a condition with what `find` makes of it, if it finds anything.
    pub fn resolve<C>(&self, find: impl Fn(&str) -> Option<C>) -> Option<Verb<C>> {
        Some(match self {
            Self::Takes(damage_type) => Verb::Takes(damage_type.clone()),
            Self::Heals => Verb::Heals,
            Self::Gains(name) => Verb::Gains(find(name)?),
            Self::Loses(name) => Verb::Loses(find(name)?),
            Self::LosesHands => Verb::LosesHands,
            Self::Surrenders => Verb::Surrenders,
            Self::Flees => Verb::Flees,
            Self::Wins => Verb::Wins,
        })
    }
}

/// One line of a house rule.
#[derive(Clone, Debug)]
pub struct HouseLine {
    pub(crate) whom: Party,
    pub(crate) verb: Verb<Arc<str>>,
    pub(crate) amount: Option<ParsedExpr>,
    pub(crate) condition: Option<ParsedExpr>,
    pub(crate) text: Arc<str>,
}

/// Lines that differ only in spacing and letter case have the same hash.
impl Hash for HouseLine {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.whom, &self.verb, &self.amount, &self.condition).hash(state);
    }
}

impl HouseLine {
    /// Parses a line, in any letter case. The caller must check that the names which it mentions exist.
    pub fn read(text: &str) -> Result<(Self, Vec<Mention>), LineError> {
        let mut parser = Parser::new(text, true);
        let whom =
            match parser.peek().to_lowercase().as_str() {
                "self" => Party::Me,
                "foe" => Party::Foe,
                _ => return parser.fail(
                    "a line starts with `self` or `foe`, as in `foe takes 2d6 fire if damage > 10`",
                ),
            };
        parser.advance();
        let (word, unknown) =
            (parser.peek().to_lowercase(), parser.error(LineErrorKind::UnknownVerb));
        if word.is_empty() {
            return parser.fail(&format!("say what happens: {}", VERBS.join(", ")));
        }
        parser.advance();
        let (verb, amount, form) = match word.as_str() {
            "takes" => {
                let amount = amount(&mut parser, "first say how many HP, as in `takes 2d6 fire`")?;
                let damage_type = (!parser.at_end()).then(|| {
                    parser.name(NameKind::DamageType, "after the amount comes one word, its type, as in `2d6 fire`; dice have no spaces")
                });
                (Verb::Takes(damage_type.transpose()?), Some(amount), "takes AMOUNT [TYPE]")
            }
            "heals" => (
                Verb::Heals,
                Some(amount(&mut parser, "say how many HP, as in `heals 5`")?),
                "heals AMOUNT",
            ),
            "gains" => {
                let levels = levels(&mut parser)?;
                let named = if levels.is_some() { NameKind::Levels } else { NameKind::Gained };
                (
                    Verb::Gains(parser.name(named, "say which effect, as in `gains 2 acid`")?),
                    levels,
                    "gains [LEVELS] EFFECT",
                )
            }
            "loses" => match (
                levels(&mut parser)?,
                ["hands", "hand"].contains(&&*parser.peek().to_lowercase()),
            ) {
                (None, true) => return parser.fail("say how many, as in `loses 1d4 hands`"),
                (hands, true) => {
                    (Verb::LosesHands, hands.inspect(|_| parser.advance()), "loses AMOUNT hands")
                }
                (levels, false) => {
                    let name = parser.name(
                        NameKind::Levels,
                        "say which effect, or `hands`; to lose HP, write `takes`",
                    )?;
                    (Verb::Loses(name), levels, "loses [LEVELS] EFFECT")
                }
            },
            "surrenders" => (Verb::Surrenders, None, "surrenders"),
            "flees" => (Verb::Flees, None, "flees"),
            "wins" => (Verb::Wins, None, "wins"),
            _ => return Err(unknown),
        };
        let (condition, mentions) = parser.finish(&format!("WHO {form} [if CONDITION]"))?;
        Ok((Self { whom, verb, amount, condition, text: text.trim().into() }, mentions))
    }

    /// The name of what the line makes a ship gain, in lower case.
    pub fn gives(&self) -> Option<&str> {
        if let Verb::Gains(name) = &self.verb { Some(name) } else { None }
    }

    /// The name of what the line always makes its own ship lose, and whether it loses every level.
    pub fn always_loses(&self) -> Option<(&str, bool)> {
        let (Party::Me, Verb::Loses(name), None) = (self.whom, &self.verb, &self.condition) else {
            return None;
        };
        Some((name, self.amount.is_none()))
    }

    /// The name of what the line makes a ship gain or lose.
    pub(super) fn changes(&self) -> Option<&str> {
        if let Verb::Gains(name) | Verb::Loses(name) = &self.verb { Some(name) } else { None }
    }

    /// The type of the damage that the line deals, in lower case.
    pub fn damage_type(&self) -> Option<&str> {
        if let Verb::Takes(damage_type) = &self.verb { damage_type.as_deref() } else { None }
    }
}

/// Whether the next token is a name that no expression starts with.
fn is_at_a_name(parser: &Parser) -> bool {
    let starts = ["round", "distance", "damage", "min", "max", "not"];
    is_a_name(parser.peek()) && !starts.contains(&&*parser.peek().to_lowercase())
}

fn amount(parser: &mut Parser, if_missing: &str) -> Result<ParsedExpr, LineError> {
    if parser.at_end() || is_at_a_name(parser) {
        return parser.fail(if_missing);
    } else if parser.peek() == "-" {
        parser.warn(
            parser.error(LineErrorKind::UnknownVerb).span,
            "an amount below 0 counts as 0; `heals` and `loses` go the other way",
        );
    }
    parser.expression()
}

/// Parses the number of levels that comes before a name, if there is one.
fn levels(parser: &mut Parser) -> Result<Option<ParsedExpr>, LineError> {
    let (word, next) = (parser.peek().to_lowercase(), parser.peek_second().to_lowercase());
    match next.as_str() {
        _ if parser.at_end() => Ok(None),
        _ if !is_at_a_name(parser) => amount(parser, "").map(Some),
        "" | "if" => Ok(None),
        "and" => parser.fail(ONE_THING),
        _ if word == "all" => {
            parser.fail("leave out `all`: with no number, `loses` takes every level")
        }
        _ if is_a_name(&next) => Err(parser.error_in_two_words(LineErrorKind::SplitName)),
        _ => parser.fail("a number of levels comes before the name, as in `gains 2 acid`"),
    }
}

impl<'de> Deserialize<'de> for HouseLine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = Self::read(&String::deserialize(deserializer)?);
        read.map(|(line, _)| line).map_err(|why| serde::de::Error::custom(format!("{why:?}")))
    }
}
