//! Dotted keys, and what a game holds at them.

use std::fmt;

use crate::source::Source;
use crate::tree::{Node, dotted_key, fold_name};
use crate::{Game, Scalar};

/// The names that lead to one key, such as `ships`, `raider` and `hp`. It displays as a dotted key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyPath(Vec<String>);

impl KeyPath {
    /// Parses a dotted key that a user typed.
    pub fn parse(key: &str) -> Self {
        let names = Node::parse_key(&Source::new("", key), 0..key.len());
        Self(names.into_iter().map(|step| step.name).collect())
    }

    /// Returns the names, the outermost first. There is always at least one.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// Returns the path of a key within this one.
    pub fn join(&self, inner: &Self) -> Self {
        Self([self.names(), inner.names()].concat())
    }

    /// Whether a pattern matches this key, or a table that contains it.
    pub fn is_within(&self, pattern: &Self) -> bool {
        let matches = |(own, wanted): (&String, &String)| {
            wanted == "*" || fold_name(own) == fold_name(wanted)
        };
        self.0.len() >= pattern.0.len() && self.0.iter().zip(&pattern.0).all(matches)
    }

    /// Whether this key is the `cost` of a ship, a gun or any other entry, or a part's `cost_percent`.
    pub fn is_price(&self) -> bool {
        self.0.last().is_some_and(|name| ["cost", "cost_percent"].contains(&&*fold_name(name)))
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
        f.write_str(&dotted_key(self.0.iter().map(String::as_str)))
    }
}

/// One key of a game, with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyValue {
    /// The key, in the game's own spelling.
    pub key: KeyPath,
    /// The value before any parts are applied, if the key has one.
    pub value: Option<Scalar>,
}

impl Game {
    /// Returns the keys that match a pattern. A `*` matches every entry that has the rest of the key.
    pub fn matching_keys(&self, pattern: &KeyPath) -> Vec<KeyValue> {
        let mut found = vec![(Vec::new(), Some(self.resolved()))];
        for step in pattern.names() {
            let mut deeper = Vec::new();
            for (names, node) in found {
                let extended = |name: String| [names.clone(), vec![name]].concat();
                let matches = node.map_or(Vec::new(), |node| matching_children(node, step));
                if matches.is_empty() {
                    deeper.push((extended(step.clone()), None));
                }
                deeper.extend(matches.into_iter().map(|(name, node)| (extended(name), Some(node))));
            }
            found = deeper;
        }
        found.retain(|(_, node)| node.is_some() || !pattern.names().contains(&"*".into()));
        let key_value = |(names, node): (Vec<String>, Option<&Node>)| KeyValue {
            key: KeyPath(names),
            value: node.map(Node::to_scalar),
        };
        found.into_iter().map(key_value).collect()
    }

    /// Returns the value of one key.
    pub fn value_at(&self, key: &KeyPath) -> Option<Scalar> {
        self.matching_keys(key).pop()?.value
    }

    /// Returns the path of a ship, given its index in the catalog.
    pub fn ship_key(&self, ship: usize) -> KeyPath {
        ["ships", &self.catalog().ships[ship].name].into()
    }

    /// Returns the path of a ship's `cost`, which is the price of its hull.
    pub fn price_key(&self, ship: usize) -> KeyPath {
        self.ship_key(ship).join(&["cost"].into())
    }

    /// Returns a name that no entry of a section has. See [`Node::unused_name`].
    pub fn unused_name(&self, section: &str, wanted: &str) -> String {
        self.resolved().at(section).unused_name(wanted)
    }
}

/// Returns the children that one step of a pattern matches. An item of a list is named by its index,
/// and also matches by its `name` key.
fn matching_children<'a>(node: &'a Node, step: &str) -> Vec<(String, &'a Node)> {
    let named = node.children().enumerate().map(|(index, child)| {
        (if child.name.is_empty() { index.to_string() } else { child.name.clone() }, child)
    });
    let is_step = |name: &str| fold_name(name) == fold_name(step);
    let matches = named.filter(|(name, child)| {
        step == "*" || is_step(name) || child.at("name").as_text().is_some_and(is_step)
    });
    matches.collect()
}
