//! Follows a policy: the pilot's choice of one line, and the crew's walk through its list.

use fearless_simd_macros::simd;

use super::matchup::ShipTemplate;
use super::rules::{OwnGauge, Rules};
use super::state::Fight;
use crate::dice::{LaneDice, Purpose};
use crate::house::{CrewAction, CrewStep, PilotStep};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::{Field, HP};

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Goes down the crew's list once, repeating each line while it is legal, its condition is true and
    /// there are `actions` left. Returns the actions that it did not spend.
    #[simd]
    pub fn run_crew_list(
        &mut self,
        on: Mask<L>,
        steps: &[CrewStep<M::Task, M::Language>],
        mut actions: Col<L>,
    ) -> Col<L> {
        for step in steps {
            let mut working = on & actions.gt(0) & self.can_act();
            if working.is_empty() {
                break;
            }
            loop {
                working = self.where_true(working, &step.condition);
                if working.is_empty() {
                    break;
                }
                // With no condition to test between actions, they can all be spent at once.
                let most =
                    if step.condition.is_some() { Col::splat(self.lanes, 1) } else { actions };
                let spent = match step.action {
                    CrewAction::Task(ref task) => M::take_task(self, working, task, most, actions),
                    CrewAction::Mend(condition, field) => {
                        self.mend(working, (condition, field), most)
                    }
                    CrewAction::Use(ref effect) => self.use_repeatedly(working, effect, most),
                };
                actions = actions - spent;
                self.count_order(spent.gt(0), step.counter);
                if step.condition.is_none() {
                    break;
                }
                working = spent.gt(0) & actions.gt(0) & self.can_act();
            }
        }
        actions
    }

    /// The pilot takes the first line that is legal and whose condition is true. Returns the lanes in
    /// which there is no such line.
    #[inline(always)]
    pub fn run_pilot_list<O: Copy>(
        &mut self,
        mut undecided: Mask<L>,
        steps: &[PilotStep<O, OwnGauge<M>>],
        may_take: impl Fn(&mut Self, Mask<L>, O) -> Mask<L>,
        take: impl Fn(&mut Self, Mask<L>, &PilotStep<O, OwnGauge<M>>),
    ) -> Mask<L> {
        for step in steps {
            if undecided.is_empty() {
                break;
            }
            let legal = match &step.uses {
                Some(effect) => self.may_use(undecided, effect),
                None => may_take(self, undecided, step.order),
            };
            let chosen = self.where_true(legal, &step.condition);
            if !chosen.is_empty() {
                self.count_order(chosen, step.counter);
                take(self, chosen, step);
                if let Some(effect) = &step.uses {
                    self.use_effect(chosen, effect);
                }
                undecided &= !chosen;
            }
        }
        undecided
    }

    /// Calls `repair` up to `most` times, while the ship is damaged and the field `repairs` counts fewer
    /// than are `allowed` in a round. Returns the actions that it spent.
    #[inline(always)]
    pub fn repair_while_damaged(
        &mut self,
        mut on: Mask<L>,
        most: Col<L>,
        (repairs, allowed): (Field, u32),
        repair: impl Fn(&mut Self, Mask<L>, &LaneDice<L>),
    ) -> Col<L> {
        let mut spent = Col::splat(self.lanes, 0);
        loop {
            on &= spent.lt(most)
                & self[HP].lt(self.template.layout().full_hp)
                & self[repairs].lt(allowed);
            if on.is_empty() {
                return spent;
            }
            let dice = self.dice.for_purpose(Purpose::Repair).nth(self[repairs]);
            repair(self, on, &dice);
            self[repairs].add_where(on, 1);
            spent.add_where(on, 1);
        }
    }
}
