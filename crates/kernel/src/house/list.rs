//! The lines of house rules, compiled for one matchup.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::line::Verb;
use super::trigger::Trigger;
use crate::keyword::Keyword;
use crate::policy::{CompiledExpr, Expr, Language};
use crate::ships::{Field, Party};

/// Something that a ship can gain: one of the game's own conditions or table results, or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConditionRef<S> {
    Stock(S),
    /// An index into the effects that are in play.
    Effect(usize),
}

pub(crate) struct CompiledLine<L: Language> {
    pub whom: Party,
    pub verb: Verb<ConditionRef<L::Condition>>,
    pub amount: Option<CompiledExpr<L::Gauge>>,
    pub condition: Option<CompiledExpr<L::Gauge>>,
    pub text: Arc<str>,
    /// The index of the counter of how often the line runs.
    pub runs_counter: usize,
}

impl<L: Language> CompiledLine<L> {
    /// The index of the counter of HP or hands, which only a line that changes those has.
    pub fn amount_counter(&self) -> usize {
        self.runs_counter + 1
    }
}

/// The lines that one effect or weapon has for one trigger.
pub(crate) struct LineList<L: Language> {
    /// The name of that effect or weapon.
    pub owner: String,
    pub trigger: Trigger,
    /// The list runs only while the ship has a level in this field.
    pub needs_levels_in: Option<Field>,
    pub lines: Vec<CompiledLine<L>>,
}

/// Some lists, indexed by their trigger.
pub(crate) struct ListsByTrigger<L: Language>([Vec<LineList<L>>; Trigger::ALL.len()]);

impl<L: Language> ListsByTrigger<L> {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Vec::new()))
    }

    /// The magnitude of the largest number that is written in any of the lines.
    pub fn largest(&self) -> i64 {
        let lines = self.0.iter().flatten().flat_map(|list| &list.lines);
        let expressions = lines.flat_map(|line| line.amount.iter().chain(&line.condition));
        expressions.map(Expr::largest).max().unwrap_or(0)
    }
}

impl<L: Language> Index<Trigger> for ListsByTrigger<L> {
    type Output = Vec<LineList<L>>;

    #[inline]
    fn index(&self, trigger: Trigger) -> &Self::Output {
        &self.0[trigger as usize]
    }
}

impl<L: Language> IndexMut<Trigger> for ListsByTrigger<L> {
    fn index_mut(&mut self, trigger: Trigger) -> &mut Self::Output {
        &mut self.0[trigger as usize]
    }
}
