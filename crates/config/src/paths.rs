//! Dotted keys, and what a game holds at them.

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

fn names_in(key: &str) -> Vec<String> {
    let source = Source::new("", key);
    let name = |span: std::ops::Range<usize>| {
        Node::typed(&source, span.clone()).as_text().unwrap_or(&key[span]).trim().to_owned()
    };
    split_outside(key, '.').into_iter().map(name).collect()
}

/// One key of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    /// Dotted, in the game's own spelling.
    pub key: String,
    /// Before any parts are fitted, if it has one.
    pub value: Option<Scalar>,
}

impl Held {
    /// Whether it is a key that a pattern stands for, or a part of one.
    pub fn is_within(&self, pattern: &str) -> bool {
        let (own, wanted) = (names_in(&self.key), names_in(pattern));
        own.len() >= wanted.len()
            && own
                .iter()
                .zip(&wanted)
                .all(|(own, wanted)| wanted == "*" || fold(own) == fold(wanted))
    }
}

impl Game {
    /// The keys that a pattern stands for. A `*` is every entry that has the rest of the key.
    pub fn keys_like(&self, pattern: &str) -> Vec<Held> {
        let (steps, mut found) = (names_in(pattern), vec![(Vec::new(), Some(self.resolved()))]);
        for step in &steps {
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
            key: key_of(names.iter().map(String::as_str)),
            value: node.map(Node::scalar),
        };
        found.into_iter().map(held).collect()
    }

    /// What one dotted key holds.
    pub fn value_at(&self, key: &str) -> Option<Scalar> {
        self.keys_like(key).pop()?.value
    }

    /// A name that no entry of a section has, from [`Node::spare_name`].
    pub fn spare_name(&self, section: &str, wanted: &str) -> String {
        self.resolved().at(section).spare_name(wanted)
    }
}
