//! Checks the lines of policies and house rules, and the names in them.

use seatrial_kernel::Word;
use seatrial_kernel::house::{HouseLine, VERBS};
use seatrial_kernel::keys::Kind;
use seatrial_kernel::policy::{LineError, Mention, Named, Problem};

use crate::source::Origin;
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, fold};
use crate::{Fault, Ruleset};

/// The names that one game's lines can use.
pub(crate) struct Vocabulary {
    ruleset: &'static Ruleset,
    effects: Vec<String>,
    variables: Vec<String>,
}

fn mend_verb(word: &str) -> String {
    match word {
        "sinks" | "dies" | "explodes" | "is" => {
            "to put a ship out, write `surrenders`, or `takes` with enough damage".into()
        }
        _ => suggest(word, VERBS),
    }
}

impl Vocabulary {
    pub fn new(ruleset: &'static Ruleset, game: &Node) -> Self {
        let effects = Vec::from_iter(game.at("effects").names().map(fold));
        Self { ruleset, variables: (ruleset.words.variables)(&effects), effects }
    }

    /// `kind` is that of a line. Returns what is doubtful in it.
    pub fn check(
        &self,
        kind: Kind,
        text: &str,
        origin: &Origin,
        path: &str,
    ) -> Result<Vec<String>, Fault> {
        let read = match kind {
            Kind::Line(list) => (self.ruleset.words.parse)(list, text),
            _ => HouseLine::read(text).map(|(_, mentions)| mentions),
        };
        let unknown = |span: &std::ops::Range<usize>, (what, help): (String, String)| {
            let message = format!("`{}` in `{path}` is not {what}", fold(&text[span.clone()]));
            Fault::at(&origin.within(text, span.clone()), message).help(help)
        };
        let mentions = read.map_err(|LineError { span, problem }| match (problem, kind) {
            (Problem::Syntax(why), _) => {
                Fault::at(&origin.within(text, span), format!("a line of `{path}` cannot be read"))
                    .help(why)
            }
            (Problem::SplitName, _) => {
                let joined =
                    Vec::from_iter(text[span.clone()].split_whitespace()).join("_").to_lowercase();
                let help = self.mend_effect(&joined, Named::Gained);
                let help = help.map_or(format!("did you mean `{joined}`?"), |(_, help)| help);
                unknown(&span, ("a name, which is one word".into(), help))
            }
            (Problem::UnknownOrder, Kind::Line(list)) => {
                let help = self.mend_order(
                    &fold(&text[span.clone()]),
                    self.ruleset.words.orders[list as usize],
                );
                unknown(&span, (format!("an order for the {}", list.name()), help))
            }
            _ => unknown(
                &span,
                ("something that a ship can do".into(), mend_verb(&fold(&text[span.clone()]))),
            ),
        })?;
        let mut doubts = Vec::new();
        mentions.iter().try_for_each(|Mention { span, named }| {
            let word = text[span.clone()].to_lowercase();
            let slip = match named {
                Named::Doubt(why) => {
                    doubts.push(format!("in `{path}`, `{text}`: {why}"));
                    None
                }
                Named::DamageType => ["hand", "hands", "crew"].contains(&&*word).then(|| {
                    ("a damage type".into(), "to lose hands, write `loses 1d4 hands`".into())
                }),
                Named::Variable => {
                    self.mend_variable(&word, kind).map(|help| ("a variable".into(), help))
                }
                _ => self.mend_effect(&word, *named),
            };
            slip.map_or(Ok(()), |slip| Err(unknown(span, slip)))
        })?;
        Ok(doubts)
    }

    fn of_another_game(&self, word: &str, has: impl Fn(&Ruleset) -> bool) -> Option<String> {
        self.ruleset
            .others()
            .find(|other| has(other))
            .map(|other| self.ruleset.belongs_to(word, other))
    }

    fn mend_order(&self, word: &str, known: &[&str]) -> String {
        let has = |ruleset: &Ruleset| ruleset.words.orders.concat().contains(&word);
        match word {
            _ if has(self.ruleset) => "it belongs in the policy's other list".into(),
            "self" | "foe" => {
                "this is a line of a house rule, which belongs to an effect, a gun or a weapon"
                    .into()
            }
            _ => self
                .of_another_game(word, has)
                .unwrap_or_else(|| suggest(word, known.iter().copied())),
        }
    }

    /// `None` if there is nothing to mend.
    fn mend_variable(&self, word: &str, kind: Kind) -> Option<String> {
        let (known, after_a_hit) =
            (self.variables.iter().map(String::as_str), matches!(kind, Kind::HouseLine(true)));
        let known = known.chain(after_a_hit.then_some("damage"));
        Some(match word {
            _ if known.clone().any(|name| name == word) => return None,
            "damage" => "only `on_hit`, `on_crit` and `on_struck` can read `damage`".into(),
            "self.ac" | "foe.ac" | "self.threshold" | "foe.threshold" => {
                "a line cannot read that".into()
            }
            _ if self.variables.contains(&format!("self.{word}")) => {
                format!("did you mean `self.{word}` or `foe.{word}`?")
            }
            _ => self
                .of_another_game(word, |other| {
                    (other.words.variables)(&[]).iter().any(|name| name == word)
                })
                .unwrap_or_else(|| suggest(word, known)),
        })
    }

    /// What the word is not, and a mend. `None` if it is what it must be.
    fn mend_effect(&self, word: &str, named: Named) -> Option<(String, String)> {
        let words = &self.ruleset.words;
        let suits = |name: &&str| {
            named == Named::Gained || (named == Named::Levels && (words.has_levels)(name))
        };
        let known = self
            .effects
            .iter()
            .map(String::as_str)
            .chain(words.stock.iter().copied().filter(suits));
        let (what, help) = match words.stock.contains(&word) {
            _ if known.clone().any(|name| name == word) => return None,
            true if named == Named::Effect => (
                "one of your own effects",
                "the game's own conditions have their own orders".into(),
            ),
            true => (
                "something that has levels",
                format!("it happens once: a line gives it as `gains {word}`, with no number"),
            ),
            false if word == "hp" => ("an effect", "for HP, write `takes 5` or `heals 5`".into()),
            false if word == "crew" => (
                "an effect",
                "a ship can lose hands, as in `loses 1d4 hands`, but not gain them".into(),
            ),
            false
                if self.ruleset.words.is_taken(word) && nearest(word, known.clone()).is_none() =>
            {
                (
                    "an effect",
                    "a line cannot change that itself; give the ship an effect that does".into(),
                )
            }
            false => ("an effect", self.mend_name(word, known)),
        };
        Some((what.into(), help))
    }

    /// For a name that is none of those `known`, where a new effect's could stand.
    pub fn mend_name<'a>(
        &self,
        word: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> String {
        let elsewhere = self.of_another_game(word, |other| other.words.stock.contains(&word));
        match (nearest(word, known.clone()), elsewhere) {
            (Some(_), _) => suggest(word, known),
            (None, Some(elsewhere)) if !self.ruleset.words.stock.contains(&word) => elsewhere,
            _ if known.clone().next().is_none() => {
                format!("make it one, under a line [effects.{word}]")
            }
            _ => format!("{}; a new one needs a section [effects.{word}]", suggest(word, known)),
        }
    }
}
