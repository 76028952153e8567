//! Typed edits, with which a search changes a game.

use std::fmt;

use crate::source::{Origin, Source};
use crate::tree::{Node, Table, Value, fold};
use crate::{Faults, Game, KeyPath, Scalar};

/// A new value for one key.
#[derive(Clone, Debug)]
pub struct Edit {
    key: KeyPath,
    value: Value,
}

impl Edit {
    /// Gives `key` this value.
    pub fn new(key: impl Into<KeyPath>, value: impl Into<Value>) -> Self {
        Self { key: key.into(), value: value.into() }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.key, Node::new("", self.value.clone(), &Origin::Nowhere))
    }
}

impl Game {
    /// Returns this game with some edits, which need to make a sound game only together.
    pub fn edit(&self, edits: impl IntoIterator<Item = Edit>) -> Result<Self, Faults> {
        let mut draft = self.draft().clone();
        for edit in edits {
            let origin = Origin::place(&edit);
            let names =
                edit.key.names().iter().map(|name| Node::new(name, Value::Invalid, &origin));
            draft.put(&Vec::from_iter(names), Node::new("", edit.value, &origin));
        }
        self.edited(draft)
    }
}

impl Value {
    /// A list of texts.
    pub fn texts<'a>(items: impl IntoIterator<Item = &'a str>) -> Self {
        items.into_iter().map(|item| Node::new("", item.into(), &Origin::Nowhere)).collect()
    }

    /// A table that gives a count for each name.
    pub fn counts<'a>(counts: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let entry = |(name, count): (&str, u32)| {
            (fold(name), Node::new(name, Self::Whole(count.into()), &Origin::Nowhere))
        };
        Table::from_iter(counts.into_iter().map(entry)).into()
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Whole(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A scalar holds a list or a table as TOML, which this reads again.
impl From<&Scalar> for Value {
    fn from(scalar: &Scalar) -> Self {
        match scalar {
            Scalar::Whole(number) => Self::Whole(*number),
            Scalar::Switch(switch) => Self::Switch(*switch),
            Scalar::Text(text) => Node::typed(&Source::new("", &**text), 0..text.len()).value,
        }
    }
}
