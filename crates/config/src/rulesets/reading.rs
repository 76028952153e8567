//! Takes values out of a checked tree. A value that is missing or invalid has been reported
//! already, so it reads as nothing and the search for further faults goes on.

use std::sync::LazyLock;

use seatrial_kernel::Word;
use seatrial_kernel::dice::Dice;

use crate::tree::{Node, Value};

static NOTHING: LazyLock<Node> = LazyLock::new(Node::default);

pub trait Reading {
    fn at(&self, key: &str) -> &Node;
    /// The entry of a section that `name` names.
    fn entry(&self, section: &str, name: &Node) -> &Node;
    fn number<T: TryFrom<i64> + Default>(&self) -> T;
    fn optional<T: TryFrom<i64>>(&self) -> Option<T>;
    fn switch(&self) -> bool;
    fn text(&self) -> &str;
    fn texts(&self) -> Vec<String>;
    fn dice(&self) -> Dice;
    fn word<W: Word>(&self) -> W;
    /// Every word with its weight, in the words' own order.
    fn weights<W: Word>(&self) -> impl Iterator<Item = (W, u32)>;
}

impl Reading for Node {
    fn at(&self, key: &str) -> &Node {
        self.get(key).unwrap_or(&NOTHING)
    }

    fn entry(&self, section: &str, name: &Node) -> &Node {
        self.at(section).find(name.text()).unwrap_or(&NOTHING)
    }

    fn number<T: TryFrom<i64> + Default>(&self) -> T {
        self.optional().unwrap_or_default()
    }

    fn optional<T: TryFrom<i64>>(&self) -> Option<T> {
        self.as_whole()?.try_into().ok()
    }

    fn switch(&self) -> bool {
        matches!(self.value, Value::Switch(true))
    }

    fn text(&self) -> &str {
        self.as_text().unwrap_or("")
    }

    fn texts(&self) -> Vec<String> {
        self.children().map(|item| item.text().to_owned()).collect()
    }

    fn dice(&self) -> Dice {
        self.text().parse().unwrap_or_default()
    }

    fn word<W: Word>(&self) -> W {
        W::named(self.text()).unwrap_or(W::ALL[0])
    }

    fn weights<W: Word>(&self) -> impl Iterator<Item = (W, u32)> {
        W::ALL.iter().map(|&word| (word, self.at(word.name()).number()))
    }
}
