//! Compiles a policy for one squadron. It resolves names, and drops the lines that can never run.

use std::sync::Arc;

use super::list::ConditionRef;
use super::rules::HouseRules;
use crate::condition::StockCondition;
use crate::policy::{
    Bounds, CompiledExpr, Expr, Gauge, Language, Line, Order, Policy, Subject, Variable,
};
use crate::ships::{Field, Party};

/// One of the effects that a ship or its named characters can `use`.
#[derive(Clone)]
pub(crate) struct EffectUse {
    /// An index into the effects that are in play.
    pub effect: usize,
    /// The named characters' uses come first, since those are spent before the ship's.
    pub uses: Arc<[UsesLeft]>,
}

/// Some uses of an effect.
#[derive(Clone, Copy)]
pub(crate) struct UsesLeft {
    /// The named character who alone can spend them. Without one, everyone aboard shares them.
    pub officer: Option<usize>,
    pub field: Field,
}

/// Where the runs of a line of orders are counted.
#[derive(Clone, Copy)]
pub(crate) enum LineCounter {
    /// The line's index in its policy, in which the pilot's lines come first.
    Policy(u32),
    /// For a named character's own line, an index into the house rules' counters.
    House(u32),
}

/// A compiled line of the pilot's list, whose orders are `O` and whose gauges are `G`.
pub(crate) struct PilotStep<O, G> {
    pub order: O,
    /// The effect that the pilot uses after taking the order, if the line is a `use`.
    pub uses: Option<EffectUse>,
    pub to: Option<CompiledExpr<G>>,
    pub condition: Option<CompiledExpr<G>>,
    pub counter: LineCounter,
}

/// One part of the work of a line in the crew's list. A game's own orders come to tasks of type `T`.
pub(crate) struct CrewStep<T, L: Language> {
    pub action: CrewAction<T, L::Condition>,
    pub condition: Option<CompiledExpr<L::Gauge>>,
    pub counter: LineCounter,
}

pub(crate) enum CrewAction<T, C> {
    Task(T),
    Mend(ConditionRef<C>, Field),
    Use(EffectUse),
}

impl<O, G> PilotStep<O, G> {
    pub fn largest(&self) -> i64 {
        self.to.iter().chain(&self.condition).map(Expr::largest).max().unwrap_or(0)
    }
}

impl<T, L: Language> CrewStep<T, L> {
    pub fn largest(&self) -> i64 {
        self.condition.as_ref().map_or(0, Expr::largest)
    }
}

/// A function that gives the lowest and highest that a party's gauge can read.
pub(crate) trait GaugeBounds<L: Language>: Fn(Party, Gauge<L::Gauge>) -> Bounds {}
impl<L: Language, F: Fn(Party, Gauge<L::Gauge>) -> Bounds> GaugeBounds<L> for F {}

pub(crate) struct PolicyCompiler<'a, L: Language, B> {
    pub house: &'a HouseRules<L>,
    pub policy: &'a Policy<L>,
    /// An order that this side may not give.
    pub forbidden: Option<&'a str>,
    pub uses: Vec<EffectUse>,
    /// The orders of each named character, with the index of the counter of the first.
    pub orders: Vec<(&'a [Line<L>], usize)>,
    pub bounds: B,
}

impl<L: Language, B: GaugeBounds<L>> PolicyCompiler<'_, L, B> {
    /// Compiles the pilot's list, less the orders that are not legal for this ship.
    pub fn pilot(&self, is_legal: impl Fn(L::Pilot) -> bool) -> Vec<PilotStep<L::Pilot, L::Gauge>> {
        let steps =
            self.live_lines(&self.policy.pilot, 0).filter_map(|(index, line, condition)| {
                let (order, uses) = match line.order {
                    Order::Pilot(order) => (Some(order).filter(|&order| is_legal(order))?, None),
                    _ => (L::ORDER_WHILE_USING, Some(self.effect_use(line)?)),
                };
                let to =
                    line.to.as_ref().map(|to| to.fold_constants(&|name| self.variable(name)).0);
                Some(PilotStep { order, uses, to, condition, counter: LineCounter::Policy(index) })
            });
        steps.collect()
    }

    /// Compiles the crew's list. `tasks` gives what one of the game's own orders comes to aboard this ship, with
    /// the name of any weapon that it chooses. `can_suffer` says whether the ship can ever have a stock condition.
    pub fn crew<T>(
        &self,
        tasks: impl Fn(L::Crew, Option<&str>) -> Vec<T>,
        can_suffer: impl Fn(L::Condition) -> bool,
    ) -> Vec<CrewStep<T, L>> {
        let lines = (&self.policy.crew[..], self.policy.pilot.len());
        self.crew_steps(lines, LineCounter::Policy, &tasks, &can_suffer)
    }

    /// Compiles a named character's own orders, in the same way.
    pub fn orders_of<T>(
        &self,
        officer: usize,
        tasks: impl Fn(L::Crew, Option<&str>) -> Vec<T>,
        can_suffer: impl Fn(L::Condition) -> bool,
    ) -> Vec<CrewStep<T, L>> {
        self.crew_steps(self.orders[officer], LineCounter::House, &tasks, &can_suffer)
    }

    fn crew_steps<T>(
        &self,
        (lines, first_index): (&[Line<L>], usize),
        counter: fn(u32) -> LineCounter,
        tasks: &impl Fn(L::Crew, Option<&str>) -> Vec<T>,
        can_suffer: &impl Fn(L::Condition) -> bool,
    ) -> Vec<CrewStep<T, L>> {
        let mut steps = Vec::new();
        for (index, line, condition) in self.live_lines(lines, first_index) {
            let mut add = |action| {
                steps.push(CrewStep {
                    action,
                    condition: condition.clone(),
                    counter: counter(index),
                })
            };
            match line.order {
                Order::Crew(order) => tasks(order, line.name.as_deref())
                    .into_iter()
                    .map(CrewAction::Task)
                    .for_each(add),
                Order::MendStock(stock) if can_suffer(stock) => {
                    add(CrewAction::Mend(ConditionRef::Stock(stock), stock.field()))
                }
                Order::Mend => self.effect_mendings(line).for_each(add),
                Order::Use => self.effect_use(line).into_iter().map(CrewAction::Use).for_each(add),
                Order::MendStock(_) | Order::Pilot(_) => {}
            }
        }
        steps
    }

    /// Lists the lines that are not forbidden and whose condition can be true, each with its index and
    /// with that condition, unless it is always true.
    fn live_lines<'l>(
        &self,
        lines: &'l [Line<L>],
        first_index: usize,
    ) -> impl Iterator<Item = (u32, &'l Line<L>, Option<CompiledExpr<L::Gauge>>)> {
        let allowed = (first_index as u32..)
            .zip(lines)
            .filter(|(_, line)| self.forbidden != Some(line.order.name()));
        allowed.filter_map(|(index, line)| {
            Some((index, line, Expr::condition(&line.condition, &|name| self.variable(name))?))
        })
    }

    fn variable(&self, name: &Arc<str>) -> Option<(Variable<L::Gauge>, Bounds)> {
        self.house.variable(name, Subject::PolicysFoe, &self.bounds)
    }

    fn effect_use(&self, line: &Line<L>) -> Option<EffectUse> {
        let effect = self.house.effect(line.name.as_ref()?)?;
        self.uses.iter().find(|each| each.effect == effect).cloned()
    }

    /// A `mend` with no name mends each effect that can be mended, in turn.
    fn effect_mendings<T>(
        &self,
        line: &Line<L>,
    ) -> impl Iterator<Item = CrewAction<T, L::Condition>> {
        let is_named =
            |index| line.name.as_ref().is_none_or(|name| self.house.effect(name) == Some(index));
        let effects = self.house.effects.iter().enumerate();
        effects
            .filter(move |(index, effect)| effect.spec.mend && is_named(*index))
            .map(|(index, effect)| CrewAction::Mend(ConditionRef::Effect(index), effect.field))
    }
}
