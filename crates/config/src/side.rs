//! Sides: `SHIP[:COUNT][@POLICY]`, joined by `+`, in waves that `then` parts.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use seatrial_kernel::limits;

use crate::message;
use crate::message::{Hint, Message};
use crate::source::Origin;
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, fold_name};
use crate::{Fault, Ruleset, pattern};

const SEPARATORS: [char; 3] = ['+', ':', '@'];

/// Some ships of one kind, within a [`Side`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShipGroup {
    /// The ship's index in the catalog.
    pub ship: usize,
    /// The number of ships.
    pub count: u32,
    /// The index of the policy that the side names for these ships, if it names one.
    pub policy: Option<usize>,
    /// The index of the wave in which these ships come.
    pub wave: u32,
}

impl ShipGroup {
    /// Returns one ship that follows its own policy, in the first wave.
    pub fn of(ship: usize) -> Self {
        Self { ship, count: 1, policy: None, wave: 0 }
    }

    /// Returns one of these ships, by itself.
    pub fn single(self) -> Self {
        Self { count: 1, wave: 0, ..self }
    }
}

/// Finds each `then` that could part two waves, with the spaces around it.
fn find_thens(text: &str) -> impl Iterator<Item = Range<usize>> {
    pattern!(r"(?i)\s+then(\s+|$)").find_iter(text).map(|found| found.range())
}

/// One side of a fight, in one game. It displays as a user would type it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side(Arc<SideData>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct SideData {
    text: String,
    lower_case: String,
    groups: Vec<ShipGroup>,
}

impl Side {
    /// Returns the groups of ships, in the order that they were listed.
    pub fn groups(&self) -> &[ShipGroup] {
        &self.0.groups
    }

    /// Returns the groups of each wave, from the first to the last.
    pub fn waves(&self) -> impl Iterator<Item = &[ShipGroup]> {
        self.groups().chunk_by(|one, next| one.wave == next.wave)
    }

    /// Returns the total number of ships.
    pub fn ship_count(&self) -> u32 {
        self.groups().iter().map(|group| group.count).sum()
    }

    /// Whether this side takes seat a against `other`. Only the text decides, so that no edit to a ship
    /// changes its dice.
    pub fn sits_first(&self, other: &Self) -> bool {
        self.0.lower_case <= other.0.lower_case
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_ref())
    }
}

impl AsRef<str> for Side {
    fn as_ref(&self) -> &str {
        &self.0.text
    }
}

/// An index of a game's ships and policies by name, with which sides are parsed and printed.
#[derive(Clone)]
pub struct NameIndex {
    ships: SectionIndex,
    policies: SectionIndex,
}

#[derive(Clone)]
struct SectionIndex {
    names: Vec<String>,
    indexes: HashMap<String, usize>,
    /// The folded text of whatever could not be parsed, in a game with faults.
    unparsed: String,
    /// The most times that any one name holds the word `then`.
    most_thens: usize,
}

impl SectionIndex {
    fn new(section: &Node, unparsed: &str) -> Self {
        let names: Vec<_> = section.names().map(str::to_owned).collect();
        let indexes = names.iter().map(|name| fold_name(name)).zip(0..).collect();
        let most_thens = names.iter().map(|name| find_thens(name).count()).max().unwrap_or(0);
        Self { names, indexes, unparsed: fold_name(unparsed), most_thens }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let name = fold_name(name);
        let may_be_lost = || (!name.is_empty() && self.unparsed.contains(&name)).then_some(0);
        self.indexes.get(&name).copied().or_else(may_be_lost)
    }
}

impl NameIndex {
    /// `unparsed` is the text that a game with faults has lost. A name that occurs in it is assumed to
    /// exist, so that one mistake is not reported twice.
    pub(crate) fn new(game: &Node, unparsed: &str) -> Self {
        let [ships, policies] =
            ["ships", "policies"].map(|key| SectionIndex::new(game.at(key), unparsed));
        Self { ships, policies }
    }

    /// Returns the number of ships and the number of policies.
    pub(crate) fn counts(&self) -> [usize; 2] {
        [&self.ships, &self.policies].map(|index| index.names.len())
    }

    /// Parses a side, such as `raider`, `skiff:20@ram`, `raider+skiff:3` or `skiff:3 then raider`.
    pub fn parse_side(&self, text: &str) -> Result<Side, Fault> {
        self.parse(text, &Origin::argument("the side", text))
    }

    /// Returns the text of a side with one ship renamed, or `None` if the side does not have that ship.
    pub fn rename_ship(&self, text: &str, ship: &str, name: &str) -> Option<String> {
        let (side, ship) = (self.parse_side(text).ok()?, self.ships.index_of(ship)?);
        let mut renamed = self.clone();
        renamed.ships.names[ship] = name.into();
        renamed.ships.most_thens += find_thens(name).count();
        side.groups()
            .iter()
            .any(|group| group.ship == ship)
            .then(|| renamed.side(side.groups().into()).to_string())
    }

    /// The groups must be in the order of their waves, which are numbered again from 0.
    pub(crate) fn side(&self, mut groups: Vec<ShipGroup>) -> Side {
        for (index, wave) in (0..).zip(groups.chunk_by_mut(|one, next| one.wave == next.wave)) {
            wave.iter_mut().for_each(|group| group.wave = index);
        }
        let spell = |always_quote: bool| {
            let quote = |name| quote_name(name, always_quote);
            let spell_group = |group: &ShipGroup| {
                let mut text = quote(&self.ships.names[group.ship]);
                if group.count != 1 {
                    text += &format!(":{}", group.count);
                }
                if let Some(policy) = group.policy {
                    text += &format!("@{}", quote(&self.policies.names[policy]));
                }
                text
            };
            let waves = groups.chunk_by(|one, next| one.wave == next.wave);
            let waves = waves.map(|wave| Vec::from_iter(wave.iter().map(spell_group)).join("+"));
            Vec::from_iter(waves).join(" then ")
        };
        let has_waves = groups.iter().any(|group| group.wave > 0);
        let text = match groups[..] {
            [only] if only == ShipGroup::of(only.ship) => self.ships.names[only.ship].clone(),
            _ if has_waves && self.ships.most_thens + self.policies.most_thens > 0 => spell(true),
            // If a ship is itself called `raider:4`, four raiders need quotes to be told from it.
            _ => spell(self.ships.index_of(&spell(false)).is_some()),
        };
        Side(Arc::new(SideData { lower_case: text.to_lowercase(), text, groups }))
    }

    pub(crate) fn parse(&self, text: &str, origin: &Origin) -> Result<Side, Fault> {
        if let Some(ship) = self.ships.index_of(text) {
            return Ok(self.side(vec![ShipGroup::of(ship)]));
        }
        let mut parser = Parser { text, offset: 0, origin };
        let (mut groups, mut ships, mut wave) = (Vec::new(), 0, 0);
        loop {
            let ship = parser.name(&self.ships, "ship")?;
            let count = if parser.eat(':') { parser.count()? } else { 1 };
            let policy =
                parser.eat('@').then(|| parser.name(&self.policies, "policy")).transpose()?;
            ships += count;
            if ships > limits::SHIPS {
                let message = format!("a side may have at most {} ships", limits::SHIPS);
                return Err(parser.fault(0, message));
            }
            groups.push(ShipGroup { ship, count, policy, wave });
            if parser.eat_then() {
                wave += 1;
            } else if !parser.eat('+') {
                break;
            }
        }
        if parser.offset < text.len() {
            let start = std::mem::replace(&mut parser.offset, text.len());
            return Err(parser.syntax_fault(start, format!("`{text}` is not a side")));
        }
        Ok(self.side(groups))
    }
}

/// Quotes a name if it has a separator in it, or if `always` is set.
fn quote_name(name: &str, always: bool) -> String {
    match always || name.contains(SEPARATORS) || name.starts_with('"') {
        true => format!("\"{}\"", name.replace('"', "\"\"")),
        false => name.to_owned(),
    }
}

/// Guesses the side that is meant by a count beside a ship's name, as in `6 skiffs` or `skiff x6`.
fn guess_counted_side(typed: &str, ships: &SectionIndex) -> Option<String> {
    let found = pattern!(r"^(?<count>\d+) *[x×*]? +(?<name>.+)$")
        .captures(typed)
        .or_else(|| pattern!(r"^(?<name>.+?)(?: +x| *[×*]| ) *(?<count>\d+)$").captures(typed))?;
    let name = nearest(&found["name"], ships.names.iter().map(String::as_str))?;
    Some(format!("{}:{}", quote_name(name, false), &found["count"]))
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    origin: &'a Origin,
}

impl Parser<'_> {
    fn syntax_fault(&self, start: usize, message: String) -> Fault {
        self.fault(start, message).help(
            "a side is SHIP[:COUNT][@POLICY], joined by +, as in raider+skiff:3@ram, with `then` before each later wave; \
            a name with +, : or @ goes in double quotes",
        )
    }

    fn fault(&self, start: usize, message: String) -> Fault {
        Fault::at(&self.origin.narrow(self.text, start..self.offset), message)
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.offset = self.text.len() - self.text[self.offset..].trim_start().len();
        let found = self.text[self.offset..].starts_with(symbol);
        self.offset += usize::from(found);
        found
    }

    fn eat_then(&mut self) -> bool {
        let found = pattern!(r"(?i)^\s*then(\s+|$)").find(&self.text[self.offset..]);
        self.offset += found.map_or(0, |then| then.end());
        found.is_some()
    }

    /// Takes the text up to the next separator or `then`. It goes past up to `thens` of those, if that makes
    /// something that `is_known`.
    fn word(&mut self, thens: usize, is_known: impl Fn(&str) -> bool) -> &str {
        let rest = &self.text[self.offset..];
        let rest = &rest[..rest.find(SEPARATORS).unwrap_or(rest.len())];
        let ends = find_thens(rest).map(|then| then.start).chain([rest.len()]).take(1 + thens);
        let end = ends.reduce(|best, end| if is_known(&rest[..end]) { end } else { best });
        let word = &rest[..end.unwrap_or(rest.len())];
        self.offset += word.len();
        word.trim()
    }

    fn until(&mut self, ends: &[char]) -> &str {
        let rest = &self.text[self.offset..];
        let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        self.offset += word.len();
        word
    }

    fn count(&mut self) -> Result<u32, Fault> {
        let (start, typed) = (self.offset, self.word(0, |_| false).to_owned());
        let message = format!(
            "a count of ships is a whole number from 1 to {}, not `{typed}`",
            limits::SHIPS
        );
        let count = typed.parse().ok().filter(|count| (1..=limits::SHIPS).contains(count));
        count.ok_or_else(|| self.syntax_fault(start, message))
    }

    fn name(&mut self, known: &SectionIndex, what: &str) -> Result<usize, Fault> {
        let (start, mut name) = (self.offset, String::new());
        if self.eat('"') {
            loop {
                name += self.until(&['"']);
                if !self.eat('"') {
                    return Err(self.syntax_fault(start, "a closing `\"` is missing".into()));
                }
                // Two quotes together stand for one.
                if !self.text[self.offset..].starts_with('"') {
                    break;
                }
                name.push('"');
                self.offset += 1;
            }
        } else {
            name += self.word(known.most_thens, |name| known.index_of(name).is_some());
        }
        if name.is_empty() {
            return Err(self.syntax_fault(start, format!("the name of a {what} is missing")));
        }
        known.index_of(&name).ok_or_else(|| {
            let mut help =
                Message::from(match guess_counted_side(&name, known).filter(|_| what == "ship") {
                    _ if fold_name(&name) == "then" => {
                        "a side with waves goes in quotes, as in \"skiff:3 then raider\"".into()
                    }
                    Some(side) => format!("did you mean `{side}`?"),
                    None => suggest(&name, known.names.iter().map(String::as_str)),
                });
            if let Some(stock) =
                Ruleset::all().find(|stock| what == "ship" && stock.has_stock_ship(&name))
            {
                let (game, hint) = (stock.name, Hint::AfterGame(stock.name));
                help.append(message!(" (`{name}` is a ship of the stock {game} game{})", hint));
            }
            self.fault(start, format!("there is no {what} called `{name}`")).help(help)
        })
    }
}
