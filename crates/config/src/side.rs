//! Sides: `SHIP[:COUNT][@POLICY]`, joined by `+`.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use seatrial_kernel::limits;

use crate::message;
use crate::message::{Hint, Message};
use crate::source::Origin;
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, fold};
use crate::{Fault, Ruleset, pattern};

const MARKS: [char; 3] = ['+', ':', '@'];

/// Some ships of one kind in a [`Side`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// A place in the catalog's ships.
    pub ship: usize,
    /// How many.
    pub count: u32,
    /// The policy that the side names for them, if it names one.
    pub policy: Option<usize>,
}

/// One side of a fight, in one game. It displays as a user would type it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side(Arc<Spelled>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Spelled {
    text: String,
    lower_case: String,
    parts: Vec<Part>,
}

impl Side {
    /// Its ships, as they were listed.
    pub fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// How many ships it has.
    pub fn ships(&self) -> u32 {
        self.parts().iter().map(|part| part.count).sum()
    }

    /// Whether it takes seat a against `other`. Only the text decides, so that no edit to a ship
    /// moves it to other dice.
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

/// A game's ships and policies, by name.
#[derive(Clone)]
pub struct Names {
    ships: Index,
    policies: Index,
}

#[derive(Clone)]
struct Index {
    names: Vec<String>,
    places: HashMap<String, usize>,
    unread: String,
}

impl Index {
    fn new(section: &Node, unread: &str) -> Self {
        let names: Vec<_> = section.names().map(str::to_owned).collect();
        Self {
            places: names.iter().map(|name| fold(name)).zip(0..).collect(),
            names,
            unread: fold(unread),
        }
    }

    fn place(&self, name: &str) -> Option<usize> {
        let name = fold(name);
        let may_be_lost = || (!name.is_empty() && self.unread.contains(&name)).then_some(0);
        self.places.get(&name).copied().or_else(may_be_lost)
    }
}

impl Names {
    /// `unread` is the text that a game with faults has lost. A name there is given the benefit of the doubt.
    pub(crate) fn new(game: &Node, unread: &str) -> Self {
        let [ships, policies] = ["ships", "policies"].map(|key| Index::new(game.at(key), unread));
        Self { ships, policies }
    }

    pub(crate) fn counts(&self) -> [usize; 2] {
        [&self.ships, &self.policies].map(|index| index.names.len())
    }

    /// Reads a side: `raider`, `skiff:20@ram`, `raider+skiff:3`.
    pub fn read(&self, text: &str) -> Result<Side, Fault> {
        self.parse(text, &Origin::typed("the side", text))
    }

    /// A side as it is typed, with one of its ships called something else.
    pub fn renamed(&self, text: &str, ship: &str, name: &str) -> Option<String> {
        let (side, ship) = (self.read(text).ok()?, self.ships.place(ship)?);
        let mut renamed = self.clone();
        renamed.ships.names[ship] = name.into();
        side.parts()
            .iter()
            .any(|part| part.ship == ship)
            .then(|| renamed.side(side.parts().into()).to_string())
    }

    pub(crate) fn side(&self, parts: Vec<Part>) -> Side {
        let spell = |always_quote: bool| {
            let quoted = |name| quoted(name, always_quote);
            let spelled = parts.iter().map(|part| {
                let count =
                    if part.count == 1 { String::new() } else { format!(":{}", part.count) };
                let policy =
                    part.policy.map(|policy| format!("@{}", quoted(&self.policies.names[policy])));
                format!(
                    "{}{count}{}",
                    quoted(&self.ships.names[part.ship]),
                    policy.unwrap_or_default()
                )
            });
            spelled.collect::<Vec<_>>().join("+")
        };
        let text = match parts[..] {
            [Part { ship, count: 1, policy: None }] => self.ships.names[ship].clone(),
            // A ship could be called `raider:4`, and then that text is the ship.
            _ => spell(self.ships.place(&spell(false)).is_some()),
        };
        Side(Arc::new(Spelled { lower_case: text.to_lowercase(), text, parts }))
    }

    pub(crate) fn parse(&self, text: &str, origin: &Origin) -> Result<Side, Fault> {
        if let Some(ship) = self.ships.place(text) {
            return Ok(self.side(vec![Part { ship, count: 1, policy: None }]));
        }
        let mut reader = Reader { text, at: 0, origin };
        let (mut parts, mut ships) = (Vec::new(), 0);
        loop {
            let ship = reader.name(&self.ships, "ship")?;
            let count = if reader.eat(':') { reader.count()? } else { 1 };
            let policy =
                reader.eat('@').then(|| reader.name(&self.policies, "policy")).transpose()?;
            ships += count;
            if ships > limits::SHIPS {
                return Err(
                    reader.fault(0, format!("a side may have at most {} ships", limits::SHIPS))
                );
            }
            parts.push(Part { ship, count, policy });
            if !reader.eat('+') {
                break;
            }
        }
        if reader.at < text.len() {
            let start = std::mem::replace(&mut reader.at, text.len());
            return Err(reader.fault(start, format!("`{text}` is not a side")).help(Reader::FORM));
        }
        Ok(self.side(parts))
    }
}

/// A name as a side spells it: in quotes if it has a mark in it, or `always`.
fn quoted(name: &str, always: bool) -> String {
    match always || name.contains(MARKS) || name.starts_with('"') {
        true => format!("\"{}\"", name.replace('"', "\"\"")),
        false => name.to_owned(),
    }
}

/// The side that is meant by a count beside a ship's name, as in `6 skiffs` or `skiff x6`.
fn counted_ship(typed: &str, ships: &Index) -> Option<String> {
    let found = pattern!(r"^(?<count>\d+) *[x×*]? +(?<name>.+)$")
        .captures(typed)
        .or_else(|| pattern!(r"^(?<name>.+?)(?: +x| *[×*]| ) *(?<count>\d+)$").captures(typed))?;
    let name = nearest(&found["name"], ships.names.iter().map(String::as_str))?;
    Some(format!("{}:{}", quoted(name, false), &found["count"]))
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    origin: &'a Origin,
}

impl Reader<'_> {
    const FORM: &'static str = "a side is SHIP[:COUNT][@POLICY], joined by +, as in raider+skiff:3@ram; \
        a name with +, : or @ goes in double quotes";

    fn fault(&self, start: usize, message: String) -> Fault {
        Fault::at(&self.origin.within(self.text, start..self.at), message)
    }

    fn eat(&mut self, mark: char) -> bool {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        let found = self.text[self.at..].starts_with(mark);
        self.at += usize::from(found);
        found
    }

    fn until(&mut self, ends: &[char]) -> &str {
        let rest = &self.text[self.at..];
        let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    fn count(&mut self) -> Result<u32, Fault> {
        let (start, typed) = (self.at, self.until(&MARKS).trim().to_owned());
        let message = format!(
            "a count of ships is a whole number from 1 to {}, not `{typed}`",
            limits::SHIPS
        );
        let count = typed.parse().ok().filter(|count| (1..=limits::SHIPS).contains(count));
        count.ok_or_else(|| self.fault(start, message).help(Self::FORM))
    }

    fn name(&mut self, known: &Index, what: &str) -> Result<usize, Fault> {
        let (start, mut name) = (self.at, String::new());
        if self.eat('"') {
            loop {
                name += self.until(&['"']);
                if !self.eat('"') {
                    return Err(self
                        .fault(start, "a closing `\"` is missing".into())
                        .help(Self::FORM));
                }
                // Two quotes together stand for one.
                if !self.text[self.at..].starts_with('"') {
                    break;
                }
                name.push('"');
                self.at += 1;
            }
        } else {
            name += self.until(&MARKS).trim();
        }
        if name.is_empty() {
            return Err(self
                .fault(start, format!("the name of a {what} is missing"))
                .help(Self::FORM));
        }
        known.place(&name).ok_or_else(|| {
            let mut help =
                Message::from(match counted_ship(&name, known).filter(|_| what == "ship") {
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
