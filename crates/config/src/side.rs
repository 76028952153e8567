//! Sides: `SHIP[:COUNT][@POLICY]`, joined by `+`.

use std::collections::HashMap;
use std::fmt;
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
}

impl SectionIndex {
    fn new(section: &Node, unparsed: &str) -> Self {
        let names: Vec<_> = section.names().map(str::to_owned).collect();
        let indexes = names.iter().map(|name| fold_name(name)).zip(0..).collect();
        Self { names, indexes, unparsed: fold_name(unparsed) }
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

    /// Parses a side, such as `raider`, `skiff:20@ram` or `raider+skiff:3`.
    pub fn parse_side(&self, text: &str) -> Result<Side, Fault> {
        self.parse(text, &Origin::argument("the side", text))
    }

    /// Returns the text of a side with one ship renamed, or `None` if the side does not have that ship.
    pub fn rename_ship(&self, text: &str, ship: &str, name: &str) -> Option<String> {
        let (side, ship) = (self.parse_side(text).ok()?, self.ships.index_of(ship)?);
        let mut renamed = self.clone();
        renamed.ships.names[ship] = name.into();
        side.groups()
            .iter()
            .any(|group| group.ship == ship)
            .then(|| renamed.side(side.groups().into()).to_string())
    }

    pub(crate) fn side(&self, groups: Vec<ShipGroup>) -> Side {
        let spell = |always_quote: bool| {
            let quote = |name| quote_name(name, always_quote);
            let spelled = groups.iter().map(|group| {
                let mut text = quote(&self.ships.names[group.ship]);
                if group.count != 1 {
                    text += &format!(":{}", group.count);
                }
                if let Some(policy) = group.policy {
                    text += &format!("@{}", quote(&self.policies.names[policy]));
                }
                text
            });
            spelled.collect::<Vec<_>>().join("+")
        };
        let text = match groups[..] {
            [ShipGroup { ship, count: 1, policy: None }] => self.ships.names[ship].clone(),
            // If a ship is itself called `raider:4`, four raiders need quotes to be told from it.
            _ => spell(self.ships.index_of(&spell(false)).is_some()),
        };
        Side(Arc::new(SideData { lower_case: text.to_lowercase(), text, groups }))
    }

    pub(crate) fn parse(&self, text: &str, origin: &Origin) -> Result<Side, Fault> {
        if let Some(ship) = self.ships.index_of(text) {
            return Ok(self.side(vec![ShipGroup { ship, count: 1, policy: None }]));
        }
        let mut parser = Parser { text, offset: 0, origin };
        let (mut groups, mut ships) = (Vec::new(), 0);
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
            groups.push(ShipGroup { ship, count, policy });
            if !parser.eat('+') {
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
            "a side is SHIP[:COUNT][@POLICY], joined by +, as in raider+skiff:3@ram; \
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

    fn until(&mut self, ends: &[char]) -> &str {
        let rest = &self.text[self.offset..];
        let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        self.offset += word.len();
        word
    }

    fn count(&mut self) -> Result<u32, Fault> {
        let (start, typed) = (self.offset, self.until(&SEPARATORS).trim().to_owned());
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
            name += self.until(&SEPARATORS).trim();
        }
        if name.is_empty() {
            return Err(self.syntax_fault(start, format!("the name of a {what} is missing")));
        }
        known.index_of(&name).ok_or_else(|| {
            let mut help =
                Message::from(match guess_counted_side(&name, known).filter(|_| what == "ship") {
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
