//! One line of a policy, and what can be wrong with one.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::expr::Expr;

/// One line of a policy.
#[derive(Clone, Debug)]
pub struct Line<O, V> {
    pub(super) order: O,
    pub(super) to: Option<Expr<V>>,
    pub(super) condition: Option<Expr<V>>,
    pub(super) text: String,
}

/// Spacing and letter case do not count.
impl<O: Hash, V: Hash> Hash for Line<O, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.order, &self.to, &self.condition).hash(state);
    }
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    /// The bytes of the line that are at fault.
    pub span: Range<usize>,
    /// The fault.
    pub problem: Problem,
}

/// A kind of fault in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The first word is no order of this list.
    UnknownOrder,
    /// A name is no variable of this game.
    UnknownVariable,
    /// Anything else, in words.
    Syntax(String),
}
