//! A line as one ship follows it in one matchup.

use super::expr::Expr;
use crate::fight::Field;

/// Which ship a variable is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    Own,
    /// A policy's foe, which is picked out anew.
    Sought,
    /// A house rule's, which is fixed when its list starts.
    AtHand,
}

/// What a variable comes to, in a game whose gauges are `G`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading<G> {
    Round,
    Distance(Whose),
    Gauge(Whose, G),
    Levels(Whose, Field),
    Damage,
}

/// The effect that a `mend` or a `use` is of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handled {
    /// A place among the effects in play.
    pub effect: usize,
    /// Only a `use` has these.
    pub uses_left: Option<Field>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step<O, G> {
    pub order: O,
    pub handled: Option<Handled>,
    pub to: Option<Expr<Reading<G>>>,
    pub condition: Option<Expr<Reading<G>>>,
    /// Its place in its policy's lines.
    pub line: u32,
}

impl<O, G: Copy> Step<O, G> {
    /// The same line, for one part of its order's work.
    pub fn with<T>(&self, order: T) -> Step<T, G> {
        let (to, condition) = (self.to.clone(), self.condition.clone());
        Step { order, handled: self.handled, to, condition, line: self.line }
    }

    pub fn largest(&self) -> i64 {
        self.to.iter().chain(&self.condition).map(Expr::largest).max().unwrap_or(0)
    }
}
