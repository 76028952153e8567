//! The lines of house rules, compiled for one matchup.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::line::{Recipient, Verb};
use super::trigger::Trigger;
use crate::keyword::Keyword;
use crate::limits;
use crate::policy::{CompiledExpr, Expr, Language, Variable};
use crate::ships::Field;

/// Something that a ship can gain: one of the game's own conditions or table results, or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConditionRef<S> {
    Stock(S),
    /// An index into the effects that are in play.
    Effect(usize),
}

impl<S: Keyword> ConditionRef<S> {
    /// The condition's bit, in a set of conditions.
    #[inline]
    pub fn bit(self) -> u128 {
        1 << match self {
            Self::Effect(effect) => effect,
            Self::Stock(stock) => limits::EFFECTS + stock.index(),
        }
    }
}

/// Which expressions of a line about a group are worked out for each ship, and not once for all.
#[derive(Clone, Copy)]
pub(crate) struct PerShip {
    pub condition: bool,
    pub amount: bool,
}

pub(crate) struct CompiledLine<L: Language> {
    pub recipient: Recipient,
    pub verb: Verb<ConditionRef<L::Condition>>,
    pub amount: Option<CompiledExpr<L::Gauge>>,
    pub condition: Option<CompiledExpr<L::Gauge>>,
    pub per_ship: PerShip,
    /// The variables that each [`Variable::Captured`] stands for.
    pub captured: Vec<Variable<L::Gauge>>,
    pub uses_foe: bool,
    pub text: Arc<str>,
    /// The index of the counter of how often the line runs.
    pub runs_counter: usize,
}

impl<L: Language> CompiledLine<L> {
    /// The index of the counter of HP or hands, which only a line that changes those has.
    pub fn amount_counter(&self) -> usize {
        self.runs_counter + 1
    }

    fn largest(&self) -> i64 {
        let feet = if let Recipient::Several(_, Some(feet)) = self.recipient { feet } else { 0 };
        self.amount.iter().chain(&self.condition).map(Expr::largest).fold(feet.into(), i64::max)
    }
}

/// The lines that one effect or weapon, or `[rules]`, has for one trigger.
pub(crate) struct LineList<L: Language> {
    /// The name of that effect, weapon or section.
    pub owner: String,
    pub trigger: Trigger,
    /// The list runs only while the ship has a level in this field.
    pub needs_levels_in: Option<Field>,
    /// Whether it matters which ship the list's `foe` is.
    pub has_foe: bool,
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
        lines.map(CompiledLine::largest).max().unwrap_or(0)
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
