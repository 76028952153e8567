//! Checks the lines of policies and house rules, and suggests fixes for the names in them.

use std::ops::Range;

use seatrial_kernel::Keyword;
use seatrial_kernel::house::{EACH, Group, Trigger, VERBS};
use seatrial_kernel::keys::Kind;
use seatrial_kernel::policy::{
    LineError, LineErrorKind, Mention, NameKind, PolicyList, quote_weapon, unquote_weapon,
};

use crate::source::Origin;
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, fold_name};
use crate::{Fault, Ruleset};

/// Checks lines against the names that one game defines.
pub(crate) struct LineChecker {
    ruleset: &'static Ruleset,
    effects: Vec<String>,
    variables: Vec<String>,
    /// The names of the guns or weapons, in lower case.
    weapons: Vec<String>,
}

fn verb_hint(word: &str) -> String {
    match word {
        "sinks" | "dies" | "explodes" | "is" => {
            "to put a ship out, write `surrenders`, or `takes` with enough damage".into()
        }
        _ => suggest(word, VERBS),
    }
}

fn recipient_hint(word: &str) -> String {
    let meant = match word {
        "all" | "each" | "everybody" | "every" => "everyone",
        "enemy" | "target" | "attacker" => "foe",
        "foes" => "enemies",
        "ally" | "friends" => "allies",
        "ship" | "me" | "it" => "self",
        _ => return suggest(word, ["self", "foe"].into_iter().chain(Group::NAMES.iter().copied())),
    };
    format!("did you mean `{meant}`?")
}

/// Says which lists can read `damage` or `roll`.
fn readers_hint(variable: &str) -> String {
    let reads = |it: &&Trigger| it.row().context.extra_variables().any(|name| name == variable);
    let mut keys =
        Vec::from_iter(Trigger::ALL.iter().filter(reads).map(|it| format!("`{}`", it.name())));
    let last = keys.pop().unwrap_or_default();
    let whose = if variable == "roll" { ", and not those of a spell" } else { "" };
    format!("only {} and {last} can read `{variable}`{whose}", keys.join(", "))
}

impl LineChecker {
    pub fn new(ruleset: &'static Ruleset, game: &Node) -> Self {
        let effects = Vec::from_iter(game.at("effects").names().map(fold_name));
        let weapons = game.at(ruleset.weapon_section()).names().map(str::to_lowercase).collect();
        Self { ruleset, variables: ruleset.variables(&effects), effects, weapons }
    }

    /// Checks one line, whose `kind` is a policy's line or a house rule's. Returns any warnings.
    pub fn check(
        &self,
        kind: Kind,
        text: &str,
        origin: &Origin,
        path: &str,
    ) -> Result<Vec<String>, Fault> {
        let unknown = |span: &Range<usize>, what: &str, help: String| {
            let message = format!("`{}` in `{path}` is not {what}", fold_name(&text[span.clone()]));
            Fault::at(&origin.narrow(text, span.clone()), message).help(help)
        };
        let mentions =
            self.ruleset.mentions(kind, text).map_err(|LineError { span, kind: error }| {
                let word = || fold_name(&text[span.clone()]);
                match (error, kind) {
                    (LineErrorKind::Syntax(reason), _) => {
                        let message = format!("a line of `{path}` cannot be read");
                        Fault::at(&origin.narrow(text, span), message).help(reason)
                    }
                    (LineErrorKind::SplitName, _) => {
                        let words = Vec::from_iter(text[span.clone()].split_whitespace());
                        let joined = words.join("_").to_lowercase();
                        let help = self.effect_hint(&joined, NameKind::Gained);
                        let help =
                            help.map_or(format!("did you mean `{joined}`?"), |(_, help)| help);
                        unknown(&span, "a name, which is one word", help)
                    }
                    (LineErrorKind::UnknownOrder, Kind::Line(list)) => {
                        let help = self.order_hint(&word(), &self.ruleset.orders(list));
                        unknown(&span, &format!("an order for the {}", list.name()), help)
                    }
                    (LineErrorKind::UnknownRecipient, _) => unknown(
                        &span,
                        "a ship or a group that a line can be about",
                        recipient_hint(&word()),
                    ),
                    _ => unknown(&span, "something that a ship can do", verb_hint(&word())),
                }
            })?;
        let mut warnings = Vec::new();
        for Mention { span, kind: name_kind } in mentions {
            let word = text[span.clone()].to_lowercase();
            let mistake = match name_kind {
                NameKind::Warning(reason) => {
                    warnings.push(format!("in `{path}`, `{text}`: {reason}"));
                    None
                }
                NameKind::DamageType => ["hand", "hands", "crew"]
                    .contains(&&*word)
                    .then(|| ("a damage type", "to lose hands, write `loses 1d4 hands`".into())),
                NameKind::Variable => {
                    self.variable_hint(&word, kind).map(|help| ("a variable", help))
                }
                NameKind::Weapon => self.weapon_hint(&unquote_weapon(&word)),
                NameKind::Within => (!self.ruleset.language.has_distance).then(|| {
                    ("a word of this game", "this game has no distances, so leave it out".into())
                }),
                _ => self.effect_hint(&word, name_kind),
            };
            if let Some((what, help)) = mistake {
                return Err(unknown(&span, what, help));
            }
        }
        Ok(warnings)
    }

    fn in_other_game(&self, word: &str, has: impl Fn(&Ruleset) -> bool) -> Option<String> {
        let other = self.ruleset.others().find(|other| has(other))?;
        Some(self.ruleset.other_game_hint(word, other))
    }

    fn order_hint(&self, word: &str, known: &[&str]) -> String {
        let has = |ruleset: &Ruleset| {
            PolicyList::ALL.iter().any(|&list| ruleset.orders(list).contains(&word))
        };
        match word {
            _ if has(self.ruleset) => "it belongs in the policy's other list".into(),
            "self" | "foe" | "allies" | "enemies" | "everyone" => {
                "this is a line of a house rule, which belongs to an effect, a gun or a weapon"
                    .into()
            }
            _ => self
                .in_other_game(word, has)
                .unwrap_or_else(|| suggest(word, known.iter().copied())),
        }
    }

    /// If `name` is not that of a gun or a weapon, returns what was expected there, and a hint.
    fn weapon_hint(&self, name: &str) -> Option<(&'static str, String)> {
        if self.weapons.iter().any(|weapon| weapon == name) {
            return None;
        }
        let spellings = Vec::from_iter(self.weapons.iter().map(|weapon| quote_weapon(weapon)));
        let help = match self.variables.iter().any(|variable| variable == name) {
            true => "a condition starts with `if`".into(),
            false => suggest(name, spellings.iter().map(String::as_str)),
        };
        Some(("something that a ship can fire", help))
    }

    /// Returns a hint if `word` is not a variable that this kind of line can read.
    fn variable_hint(&self, word: &str, kind: Kind) -> Option<String> {
        let mut of_lines = Vec::new();
        if let Kind::HouseLine(context) = kind {
            of_lines.extend(context.extra_variables().map(String::from));
            let gauges = self.variables.iter().filter_map(|name| name.strip_prefix("self."));
            // Only a line about a group can read `each`, so it is not suggested to the others.
            let gauges = gauges.filter(|_| word.starts_with(EACH));
            of_lines.extend(gauges.map(|gauge| format!("{EACH}{gauge}")));
        }
        let known = self.variables.iter().chain(&of_lines).map(String::as_str);
        Some(match word {
            _ if known.clone().any(|name| name == word) => return None,
            "damage" | "roll" => readers_hint(word),
            "each.distance" => {
                "to choose ships by their distance, write `enemies within 60`".into()
            }
            _ if word.starts_with(EACH) && matches!(kind, Kind::Line(_)) => {
                "only a house rule's line about several ships can read `each`".into()
            }
            _ if self.variables.contains(&format!("self.{word}")) => {
                format!("did you mean `self.{word}` or `foe.{word}`?")
            }
            _ => self
                .in_other_game(word, |other| other.variables(&[]).iter().any(|name| name == word))
                .unwrap_or_else(|| suggest(word, known)),
        })
    }

    /// If `word` cannot stand where it does, returns what was expected there, and a hint.
    fn effect_hint(&self, word: &str, name_kind: NameKind) -> Option<(&'static str, String)> {
        let words = &self.ruleset.language;
        let suits = |name: &&str| {
            name_kind == NameKind::Gained
                || (name_kind == NameKind::Levels && (words.has_levels)(name))
        };
        let stock = words.stock.iter().copied().filter(suits);
        let known = self.effects.iter().map(String::as_str).chain(stock);
        if known.clone().any(|name| name == word) {
            return None;
        }
        if words.stock.contains(&word) && name_kind == NameKind::Effect {
            let help = "the game's own conditions have their own orders";
            return Some(("one of your own effects", help.into()));
        }
        if words.stock.contains(&word) {
            let help =
                format!("it happens once: a line gives it as `gains {word}`, with no number");
            return Some(("something that has levels", help));
        }
        let help = match word {
            "hp" => "for HP, write `takes 5` or `heals 5`".into(),
            "crew" => "a ship can lose hands, as in `loses 1d4 hands`, but not gain them".into(),
            "officer" | "officers" | "character" => {
                "a line cannot choose a named character, but `loses 1 hand` may take one".into()
            }
            _ if words.results.contains(&word) => {
                "only the game's own table can give that result".into()
            }
            _ if words.is_reserved(word) && nearest(word, known.clone()).is_none() => {
                "a line cannot change that itself; give the ship an effect that does".into()
            }
            _ => self.name_hint(word, known),
        };
        Some(("an effect", help))
    }

    /// Returns a hint for an unknown name, in a place where the name of a new effect would be allowed.
    pub fn name_hint<'a>(
        &self,
        word: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> String {
        let elsewhere = self.in_other_game(word, |other| other.language.stock.contains(&word));
        match (nearest(word, known.clone()), elsewhere) {
            (Some(_), _) => suggest(word, known),
            (None, Some(elsewhere)) if !self.ruleset.language.stock.contains(&word) => elsewhere,
            _ if known.clone().next().is_none() => {
                format!("make it one, under a line [effects.{word}]")
            }
            _ => format!("{}; a new one needs a section [effects.{word}]", suggest(word, known)),
        }
    }
}
