//! Following a policy: the pilot's choice of a line, and the crew's walk through its list.

use fearless_simd_macros::simd;

use super::hooks::{Gauge, Hooks};
use super::{Field, Fight, HP};
use crate::dice::{Cup, Purpose};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::Step;

impl<L: Lanes, B: Hooks> Fight<'_, L, B> {
    /// Goes down a list once, repeating each line while it has actions, is legal and holds.
    #[simd]
    pub fn work(
        &mut self,
        on: Mask<L>,
        steps: &[Step<B::CrewOrder, Gauge<B>>],
        mut actions: Col<L>,
    ) {
        for step in steps {
            let mut working = on & actions.gt(0) & self.able();
            if working.is_empty() {
                return;
            }
            loop {
                working = self.holds(working, &step.condition);
                if working.is_empty() {
                    break;
                }
                // With nothing to test between actions, they can all be spent at once.
                let most = if step.condition.is_some() { Col::all(self.lanes, 1) } else { actions };
                let spent = match step.handled {
                    Some(handled) => self.mend_or_use(working, handled, most),
                    None => B::act(self, working, &step.order, most, actions),
                };
                actions = actions - spent;
                self.ran_line(spent.gt(0), step.line);
                if step.condition.is_none() {
                    break;
                }
                working = spent.gt(0) & actions.gt(0) & self.able();
            }
        }
    }

    /// The pilot takes the first line that is legal and holds. Returns the lanes that have none.
    #[inline(always)]
    pub fn take_first_line<O>(
        &mut self,
        mut undecided: Mask<L>,
        steps: &[Step<O, Gauge<B>>],
        may_take: impl Fn(&mut Self, Mask<L>, &O) -> Mask<L>,
        take: impl Fn(&mut Self, Mask<L>, &Step<O, Gauge<B>>),
    ) -> Mask<L> {
        for step in steps {
            if undecided.is_empty() {
                break;
            }
            let legal = match step.handled {
                Some(used) => self.may_use(undecided, used),
                None => may_take(self, undecided, &step.order),
            };
            let chosen = self.holds(legal, &step.condition);
            if !chosen.is_empty() {
                self.ran_line(chosen, step.line);
                take(self, chosen, step);
                if let Some(used) = step.handled {
                    self.use_effect(chosen, used);
                }
                undecided &= !chosen;
            }
        }
        undecided
    }

    /// Repairs up to `most` times while the ship is hurt, and `repairs` counts fewer
    /// than `allowed`. Says how many times.
    #[inline(always)]
    pub fn repair_while_hurt(
        &mut self,
        mut on: Mask<L>,
        most: Col<L>,
        (repairs, allowed): (Field, u32),
        repair: impl Fn(&mut Self, Mask<L>, &Cup<L>),
    ) -> Col<L> {
        let mut spent = Col::all(self.lanes, 0);
        loop {
            on &= spent.lt(most)
                & self[HP].lt(self.plan.as_ref().full_hp)
                & self[repairs].lt(allowed);
            if on.is_empty() {
                return spent;
            }
            let dice = self.dice.of(Purpose::Repair).nth(self[repairs]);
            repair(self, on, &dice);
            self[repairs].raise(on, 1);
            spent.raise(on, 1);
        }
    }

    /// Takes up to `most` levels off a count of the acting ship's, and says how many.
    #[inline(always)]
    pub fn clear(&mut self, on: Mask<L>, trouble: Field, most: Col<L>) -> Col<L> {
        let cleared = on.then(self[trouble].min(most));
        self[trouble] = self[trouble] - cleared;
        cleared
    }
}
