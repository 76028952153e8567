//! One line of a house rule: `WHO VERB ... [if EXPR]`, or in a list of amounts, `AMOUNT [if EXPR]`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::trigger::Trigger;
use crate::keyword::{Keyword, keywords};
use crate::limits;
use crate::line_context::{LineContext, LineOwner};
use crate::policy::{
    Bounds, Expr, LineError, LineErrorKind, Mention, NameKind, ONE_THING, ParsedExpr, Parser,
    is_a_name,
};
use crate::ships::Party;

/// The verbs, one of which follows whom the line is about.
pub const VERBS: [&str; 7] = ["takes", "heals", "gains", "loses", "surrenders", "flees", "wins"];

/// The other words that no effect may be called, since a line could not tell the two apart.
pub const RESERVED_WORDS: [&str; 14] = [
    "self", "foe", "if", "to", "and", "or", "not", "min", "max", "round", "distance", "damage",
    "hands", "hand",
];

/// What a variable starts with, if it reads each ship of a group in turn.
pub const EACH: &str = "each.";

keywords! {
    /// Several ships that one line is about.
    Group { Allies = "allies", Enemies = "enemies", Everyone = "everyone" }
}

/// Whom a line is about.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub(crate) enum Recipient {
    One(Party),
    /// A group, or only those of it that are within some feet of `self`.
    Several(Group, Option<u32>),
}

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
    /// The line is only an amount, which is added to a hit.
    AddsDamage,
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
            Self::AddsDamage => Verb::AddsDamage,
        })
    }
}

/// One line of a house rule.
#[derive(Clone, Debug)]
pub struct HouseLine {
    pub(crate) recipient: Recipient,
    pub(crate) verb: Verb<Arc<str>>,
    pub(crate) amount: Option<ParsedExpr>,
    pub(crate) condition: Option<ParsedExpr>,
    pub(crate) text: Arc<str>,
}

/// Lines that differ only in spacing and letter case have the same hash.
impl Hash for HouseLine {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.recipient, &self.verb, &self.amount, &self.condition).hash(state);
    }
}

impl HouseLine {
    /// Parses a line, in any letter case. The caller must check that the names which it mentions exist.
    pub fn read(context: LineContext, text: &str) -> Result<(Self, Vec<Mention>), LineError> {
        let mut parser = Parser::new(text, true);
        let (recipient, (verb, amount, form)) = if context.is_amount {
            (Recipient::One(Party::Foe), bare_amount(&mut parser)?)
        } else {
            let recipient = recipient(&mut parser, context.owner)?;
            (recipient, action(&mut parser, recipient)?)
        };
        let (condition, mentions) = parser.finish(&format!("{form} [if CONDITION]"))?;
        for Mention { span, .. } in mentions.iter().filter(|it| it.kind == NameKind::Variable) {
            let name = text[span.clone()].to_lowercase();
            if let Some(why) = why_unreadable(&name, recipient, context.owner) {
                return Err(LineError { span: span.clone(), kind: LineErrorKind::Syntax(why) });
            }
        }
        Ok((Self { recipient, verb, amount, condition, text: text.trim().into() }, mentions))
    }

    /// The name of what the line makes a ship gain, in lower case.
    pub fn gives(&self) -> Option<&str> {
        if let Verb::Gains(name) = &self.verb { Some(name) } else { None }
    }

    /// The name of what the line always makes its own ship lose, and whether it loses every level.
    pub fn always_loses(&self) -> Option<(&str, bool)> {
        let (Recipient::One(Party::Me), Verb::Loses(name), None) =
            (self.recipient, &self.verb, &self.condition)
        else {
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

    /// Whether the line's condition can ever hold in the list of a trigger. `most` gives the highest that a variable
    /// which is never below 0 can read in the game, if that is known.
    pub fn can_run(&self, trigger: Trigger, most: impl Fn(&str) -> Option<i64>) -> bool {
        let bounds = |name: &Arc<str>| match (&**name, trigger) {
            ("round", Trigger::OnStart) => Bounds::exactly(1),
            ("round", _) => Bounds(1, most("round").unwrap_or(i64::MAX)),
            // A natural 20 always hits, and a natural 1 always misses.
            ("roll", Trigger::OnMiss) => Bounds(1, 19),
            ("roll", _) => Bounds(2, 20),
            (name, _) if name.ends_with("_percent") && most(name).is_none() => Bounds::up_to(100),
            (name, _) => most(name).map_or(Bounds::ANY, Bounds::up_to),
        };
        Expr::condition(&self.condition, &|name| Some(((), bounds(name)))).is_some()
    }

    /// Whether the line is about its foe, or reads that ship or the distance to it.
    pub(super) fn uses_foe(&self) -> bool {
        let mut expressions = self.amount.iter().chain(&self.condition);
        self.recipient == Recipient::One(Party::Foe)
            || expressions.any(|expr| expr.reads(&|name| is_of_the_foe(name)))
    }
}

fn is_of_the_foe(variable: &str) -> bool {
    variable == "distance" || variable.starts_with("foe.")
}

/// Says why a line cannot read a variable, if whom it is about or whom it belongs to rules that out.
fn why_unreadable(variable: &str, recipient: Recipient, owner: LineOwner) -> Option<String> {
    if variable.starts_with(EACH) && matches!(recipient, Recipient::One(_)) {
        Some("only a line about `allies`, `enemies` or `everyone` can read `each`; write `self` or `foe`".into())
    } else if owner == LineOwner::Nobody
        && (variable.starts_with("self.") || is_of_the_foe(variable))
    {
        let gauge = variable.split_once('.').map_or("hp", |(_, gauge)| gauge);
        Some(format!(
            "the lines of `[rules]` have no `self`, `foe` or `distance`; they read each ship as `each.{gauge}`"
        ))
    } else {
        None
    }
}

fn recipient(parser: &mut Parser, owner: LineOwner) -> Result<Recipient, LineError> {
    let word = parser.peek().to_lowercase();
    let group = Group::named(&word);
    let recipient = match (word.as_str(), group, owner) {
        (_, _, LineOwner::Nobody) if group != Some(Group::Everyone) => {
            return parser
                .fail("the lines of `[rules]` belong to no ship, so each starts with `everyone`");
        }
        ("self", _, LineOwner::Wreck) => {
            return parser
                .fail("a wreck is out for good, so no line of `on_wreck` can be about `self`");
        }
        ("self", ..) => Recipient::One(Party::Me),
        ("foe", ..) => Recipient::One(Party::Foe),
        (_, Some(group), _) => Recipient::Several(group, None),
        _ => return Err(parser.error(LineErrorKind::UnknownRecipient)),
    };
    parser.advance();
    match group {
        _ if !parser.peek().eq_ignore_ascii_case("within") => Ok(recipient),
        Some(_) if owner == LineOwner::Nobody => {
            parser.fail("the lines of `[rules]` belong to no ship that `within` could measure from")
        }
        Some(group) => Ok(Recipient::Several(group, Some(feet(parser)?))),
        None => parser.fail(
            "`within` follows `allies`, `enemies` or `everyone`; for the foe, write `if distance <= 60`",
        ),
    }
}

/// Parses `within N`.
fn feet(parser: &mut Parser) -> Result<u32, LineError> {
    parser.mention(NameKind::Within);
    let Some(feet) = parser.peek().parse().ok().filter(|&feet| feet <= limits::NUMBER) else {
        return parser.fail(&format!(
            "`within` needs a plain number of feet, up to {}, as in `within 60`",
            limits::NUMBER
        ));
    };
    parser.advance();
    if ["ft", "ft.", "feet"].contains(&&*parser.peek().to_lowercase()) {
        parser.advance();
    }
    Ok(feet)
}

/// A verb, with its amount and its syntax.
type Action = (Verb<Arc<str>>, Option<ParsedExpr>, &'static str);

fn bare_amount(parser: &mut Parser) -> Result<Action, LineError> {
    parser.eat("+");
    let is_a_whole_line = ["self", "foe"].contains(&&*parser.peek().to_lowercase());
    if parser.at_end() || is_a_whole_line {
        return parser.fail("this list holds only amounts, as in `2d6` or `-5 if distance > 300`");
    }
    let amount = parser.expression()?;
    if !parser.at_end() && is_a_name(parser.peek()) {
        return parser.fail(
            "an amount here has the type of its hit; for another, put a line such as `foe takes 2d6 fire` in `on_hit`",
        );
    }
    Ok((Verb::AddsDamage, Some(amount), "AMOUNT"))
}

fn action(parser: &mut Parser, recipient: Recipient) -> Result<Action, LineError> {
    let (word, unknown) = (parser.peek().to_lowercase(), parser.error(LineErrorKind::UnknownVerb));
    let is_plural = matches!(recipient, Recipient::Several(..));
    let is_typed = |verb: &&str| *verb == word || (is_plural && verb[..verb.len() - 1] == word);
    let verb = VERBS.into_iter().find(is_typed);
    if word.is_empty() {
        return parser.fail(&format!("say what happens: {}", VERBS.join(", ")));
    } else if is_plural && verb == Some("wins") {
        return parser.fail("only one ship can win for its side: write `self wins` or `foe wins`");
    }
    parser.advance();
    Ok(match verb.ok_or(unknown)? {
        "takes" => {
            let amount = amount(parser, "first say how many HP, as in `takes 2d6 fire`")?;
            let damage_type = (!parser.at_end()).then(|| {
                parser.name(NameKind::DamageType, "after the amount comes one word, its type, as in `2d6 fire`; dice have no spaces")
            });
            (Verb::Takes(damage_type.transpose()?), Some(amount), "WHO takes AMOUNT [TYPE]")
        }
        "heals" => {
            let amount = amount(parser, "say how many HP, as in `heals 5`")?;
            (Verb::Heals, Some(amount), "WHO heals AMOUNT")
        }
        "gains" => {
            let levels = levels(parser)?;
            let named = if levels.is_some() { NameKind::Levels } else { NameKind::Gained };
            let name = parser.name(named, "say which effect, as in `gains 2 acid`")?;
            (Verb::Gains(name), levels, "WHO gains [LEVELS] EFFECT")
        }
        "loses" => loss(parser)?,
        "surrenders" => (Verb::Surrenders, None, "WHO surrenders"),
        "flees" => (Verb::Flees, None, "WHO flees"),
        _ => (Verb::Wins, None, "WHO wins"),
    })
}

/// Parses what follows `loses`.
fn loss(parser: &mut Parser) -> Result<Action, LineError> {
    let amount = levels(parser)?;
    if !["hands", "hand"].contains(&&*parser.peek().to_lowercase()) {
        let name = parser
            .name(NameKind::Levels, "say which effect, or `hands`; to lose HP, write `takes`")?;
        return Ok((Verb::Loses(name), amount, "WHO loses [LEVELS] EFFECT"));
    } else if amount.is_none() {
        return parser.fail("say how many, as in `loses 1d4 hands`");
    }
    parser.advance();
    Ok((Verb::LosesHands, amount, "WHO loses AMOUNT hands"))
}

/// Whether the next token is a name that no expression starts with.
fn is_at_a_name(parser: &Parser) -> bool {
    let starts = ["round", "distance", "damage", "roll", "min", "max", "not"];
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
        // An effect may be called `roll`, which is an amount only if a name follows it.
        "" | "if" if word == "roll" || is_at_a_name(parser) => Ok(None),
        _ if !is_at_a_name(parser) => amount(parser, "").map(Some),
        "and" => parser.fail(ONE_THING),
        _ if word == "all" => {
            parser.fail("leave out `all`: with no number, `loses` takes every level")
        }
        "for" | "until" => {
            parser.fail("how long it stays is a key of the effect, as in `lasts = 2`")
        }
        "unless" => parser.fail("write `if not` in place of `unless`"),
        _ if is_a_name(&next) => Err(parser.error_in_two_words(LineErrorKind::SplitName)),
        _ => parser.fail("a number of levels comes before the name, as in `gains 2 acid`"),
    }
}
