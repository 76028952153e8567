//! Typed edits, with which a search changes a game.

use std::fmt;

use crate::source::Origin;
use crate::tree::{Node, Table, Value, fold_name};
use crate::{Faults, Game, KeyPath, Scalar};

/// A new value for one key.
#[derive(Clone, Debug)]
pub struct Edit {
    key: KeyPath,
    value: Value,
}

impl Edit {
    /// Creates an edit that gives `key` this value.
    pub fn new(key: impl Into<KeyPath>, value: impl Into<Value>) -> Self {
        Self { key: key.into(), value: value.into() }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.key, Node::synthetic("", self.value.clone()))
    }
}

impl Game {
    /// Returns this game with some edits. The game is checked once, after the last of them.
    pub fn edit(&self, edits: impl IntoIterator<Item = Edit>) -> Result<Self, Faults> {
        let mut unchecked = self.unchecked().clone();
        for edit in edits {
            let origin = Origin::place(&edit);
            let names =
                edit.key.names().iter().map(|name| Node::new(name, Value::Invalid, &origin));
            unchecked.put(&Vec::from_iter(names), Node::new("", edit.value, &origin));
        }
        self.edited(unchecked)
    }
}

impl Value {
    /// Creates a list of strings.
    pub fn texts<'a>(items: impl IntoIterator<Item = &'a str>) -> Self {
        items.into_iter().map(|item| Node::synthetic("", item)).collect()
    }

    /// Creates a table that gives a count for each name.
    pub fn counts<'a>(counts: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let entry = |(name, count)| (fold_name(name), Node::synthetic(name, i64::from(count)));
        Table::from_iter(counts.into_iter().map(entry)).into()
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A scalar holds a list or a table as TOML text, so its text is parsed again.
impl From<&Scalar> for Value {
    fn from(scalar: &Scalar) -> Self {
        match scalar {
            Scalar::Integer(number) => Self::Integer(*number),
            Scalar::Bool(switch) => Self::Bool(*switch),
            Scalar::Text(text) => Node::parse_str("", text).value,
        }
    }
}
