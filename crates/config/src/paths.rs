//! Dotted keys, and what a game holds at them.

use std::fmt;

use crate::set::split_outside;
use crate::source::Source;
use crate::tree::{Node, fold, quote_key};
use crate::{Game, Scalar};

/// Names as one dotted key, for [`Game::with`].
pub fn key_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(names.into_iter().map(quote_key)).join(".")
}

/// Text as a value for [`Game::with`].
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The names that lead to one key, such as `ships`, `raider` and `hp`. It displays as a dotted key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyPath(Vec<String>);

impl KeyPath {
    /// Reads a dotted key that a user typed.
    pub fn parse(key: &str) -> Self {
        let source = Source::new("", key);
        let name = |span: std::ops::Range<usize>| {
            Node::typed(&source, span.clone()).as_text().unwrap_or(&key[span]).trim().to_owned()
        };
        Self(split_outside(key, '.').into_iter().map(name).collect())
    }

    /// The names, from the outermost. There is always one.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// Returns the path of a key within this one.
    pub fn join(&self, inner: &Self) -> Self {
        Self([self.names(), inner.names()].concat())
    }

    /// Whether a pattern stands for this key, or for something that holds it.
    pub fn is_within(&self, pattern: &Self) -> bool {
        let matches =
            |(own, wanted): (&String, &String)| wanted == "*" || fold(own) == fold(wanted);
        self.0.len() >= pattern.0.len() && self.0.iter().zip(&pattern.0).all(matches)
    }

    /// Whether this key is the `cost` of a ship, a gun or any other entry.
    pub fn is_price(&self) -> bool {
        self.0.last().is_some_and(|name| fold(name) == "cost")
    }
}

impl<const N: usize> From<[&str; N]> for KeyPath {
    fn from(names: [&str; N]) -> Self {
        const { assert!(N > 0) };
        Self(names.map(String::from).into())
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&key_of(self.0.iter().map(String::as_str)))
    }
}

/// One key of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    /// The key, in the game's own spelling.
    pub key: KeyPath,
    /// Before any parts are fitted, if it has one.
    pub value: Option<Scalar>,
}

impl Game {
    /// The keys that a pattern stands for. A `*` is every entry that has the rest of the key.
    pub fn keys_like(&self, pattern: &KeyPath) -> Vec<Held> {
        let (steps, mut found) = (pattern.names(), vec![(Vec::new(), Some(self.resolved()))]);
        for step in steps {
            let further =
                found.into_iter().flat_map(|(names, node): (Vec<String>, Option<&Node>)| {
                    let items = || node.into_iter().flat_map(Node::children).enumerate();
                    let name = |at: usize, item: &Node| {
                        if item.name.is_empty() { at.to_string() } else { item.name.clone() }
                    };
                    let is_meant = |(at, item): &(usize, &Node)| {
                        let called = item.at("name").as_text().map(fold);
                        step == "*"
                            || fold(&name(*at, item)) == fold(step)
                            || called == Some(fold(step))
                    };
                    let mut next = Vec::from_iter(
                        items().filter(is_meant).map(|(at, item)| (name(at, item), Some(item))),
                    );
                    if next.is_empty() {
                        next.push((step.clone(), None));
                    }
                    next.into_iter()
                        .map(move |(name, node)| ([names.clone(), vec![name]].concat(), node))
                });
            found = further.collect();
        }
        found.retain(|(_, node)| node.is_some() || !steps.contains(&"*".into()));
        let held = |(names, node): (Vec<String>, Option<&Node>)| Held {
            key: KeyPath(names),
            value: node.map(Node::scalar),
        };
        found.into_iter().map(held).collect()
    }

    /// What one key holds.
    pub fn value_at(&self, key: &KeyPath) -> Option<Scalar> {
        self.keys_like(key).pop()?.value
    }

    /// The path of one of the catalog's ships.
    pub fn ship_key(&self, ship: usize) -> KeyPath {
        ["ships", &self.catalog().ships[ship].name].into()
    }

    /// The path of the price of that ship's hull.
    pub fn price_key(&self, ship: usize) -> KeyPath {
        self.ship_key(ship).join(&["cost"].into())
    }

    /// A name that no entry of a section has, from [`Node::spare_name`].
    pub fn spare_name(&self, section: &str, wanted: &str) -> String {
        self.resolved().at(section).spare_name(wanted)
    }
}
