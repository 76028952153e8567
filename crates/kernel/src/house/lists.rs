//! A list of lines, ready to run in one matchup.

use std::sync::Arc;

use super::line::Verb;
use crate::fight::{Field, Party};
use crate::policy::{Expr, Language, Reading};

/// What a ship can gain: something of the game's own, or an effect, by its place among those in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gift<S> {
    Stock(S),
    Effect(usize),
}

pub(crate) struct Act<L: Language> {
    pub whom: Party,
    pub verb: Verb<Gift<L::Stock>>,
    pub amount: Option<Expr<Reading<L::Gauge>>>,
    pub condition: Option<Expr<Reading<L::Gauge>>>,
    pub text: Arc<str>,
    /// Where its runs are counted. The next place counts its HP or hands, if it has any.
    pub deed: usize,
}

pub(crate) struct Ready<L: Language> {
    /// As a replay tells it: `acid, on_turn`.
    pub source: String,
    /// The levels without which it does not run.
    pub needs: Option<Field>,
    pub acts: Vec<Act<L>>,
}

impl<L: Language> Ready<L> {
    pub fn largest(&self) -> i64 {
        self.acts
            .iter()
            .flat_map(|act| act.amount.iter().chain(&act.condition))
            .map(Expr::largest)
            .max()
            .unwrap_or(0)
    }
}
