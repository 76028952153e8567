//! A policy as one ship follows it, where its lines may name effects.

use std::sync::Arc;

use super::play::House;
use super::spec::Traits;
use crate::fight::{Field, Party};
use crate::policy::{Bounds, Expr, Handled, Language, Line, Naming, Order, Policy, Step, Whose};

/// One ship's view of its policy.
pub(crate) struct Orders<'a, L: Language> {
    house: &'a House<L>,
    policy: &'a Policy<L>,
    /// Each effect that it can use, and how often it still can. Its pilot and crew share these.
    stores: Vec<(usize, Field)>,
    bounds: &'a dyn Fn(Party, L::Gauge) -> Bounds,
}

impl<L: Language> House<L> {
    /// `field` gives the ship a new field that starts at some number.
    pub fn orders<'a>(
        &'a self,
        policy: &'a Policy<L>,
        traits: &Traits,
        bounds: &'a dyn Fn(Party, L::Gauge) -> Bounds,
        mut field: impl FnMut(i64) -> Field,
    ) -> Orders<'a, L> {
        let stores = traits
            .uses
            .iter()
            .filter_map(|(name, uses)| Some((self.effect(name)?, field((*uses).into()))));
        Orders { house: self, policy, stores: stores.collect(), bounds }
    }
}

impl<L: Language> Orders<'_, L> {
    /// The pilot's lines that the ship could ever take, simplified by what is known of it.
    pub fn pilot(&self, possible: impl Fn(L::Pilot) -> bool) -> Vec<Step<L::Pilot, L::Gauge>> {
        self.steps(&self.policy.pilot, 0, possible)
    }

    pub fn crew(&self, possible: impl Fn(L::Crew) -> bool) -> Vec<Step<L::Crew, L::Gauge>> {
        self.steps(&self.policy.crew, self.policy.pilot.len(), possible)
    }

    fn steps<O: Order>(
        &self,
        lines: &[Line<O>],
        first_line: usize,
        possible: impl Fn(O) -> bool,
    ) -> Vec<Step<O, L::Gauge>> {
        let (known, mut steps) =
            (|name: &Arc<str>| self.house.reading(name, Whose::Sought, self.bounds), Vec::new());
        for (line, number) in
            lines.iter().zip(first_line as u32..).filter(|(line, _)| possible(line.order))
        {
            let Some(condition) = Expr::condition(&line.condition, &known) else { continue };
            let to = line.to.as_ref().map(|to| to.folded(&known).0);
            let step = Step { order: line.order, handled: None, to, condition, line: number };
            let Some(naming) = line.order.naming() else {
                steps.push(step);
                continue;
            };
            let named = |&effect: &usize| {
                line.effect.as_ref().is_none_or(|name| self.house.effect(name) == Some(effect))
            };
            let handled = (0..self.house.effects.len())
                .filter(named)
                .filter_map(|effect| self.handled(naming, effect));
            steps.extend(handled.map(|handled| Step { handled: Some(handled), ..step.clone() }));
        }
        steps
    }

    fn handled(&self, naming: Naming, effect: usize) -> Option<Handled> {
        let uses_left =
            self.stores.iter().find(|(stored, _)| *stored == effect).map(|(_, field)| *field);
        match naming {
            Naming::Mends => {
                self.house.effects[effect].spec.mend.then_some(Handled { effect, uses_left: None })
            }
            Naming::Uses => uses_left.map(|_| Handled { effect, uses_left }),
        }
    }
}
