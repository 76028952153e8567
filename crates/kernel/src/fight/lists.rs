//! Runs a list of house rules, with the ship that has it as the acting one.

use fearless_simd_macros::simd;

use super::rules::Rules;
use super::state::Fight;
use crate::house::{CompiledLine, LineList, Recipient, Trigger, Verb};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{self, Foe, Me};
use crate::ships::{HP, SEAT};

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Runs some lists of either party's, and leaves the same ships as the acting one and its foe. It costs one
    /// test if there are none.
    #[inline(always)]
    pub(super) fn run_lists(&mut self, on: Mask<L>, owner: Party, lists: &[LineList<M::Language>]) {
        if !lists.is_empty() && !on.is_empty() {
            self.run_lists_that_are_due(on, owner, lists);
        }
    }

    #[simd]
    fn run_lists_that_are_due(
        &mut self,
        on: Mask<L>,
        owner: Party,
        lists: &[LineList<M::Language>],
    ) {
        let mut due = Mask::none(self.lanes);
        for list in lists {
            due |= self.has_levels_for(on, owner, list);
        }
        if due.is_empty() {
            return;
        } else if owner == Me {
            let saved = self.ships.save_parties();
            self.run_own_lists(due, lists);
            return self.ships.restore_foes(&saved);
        }
        let (seats, turn) = (self.ships.get(Foe, SEAT), self.suspend_turn());
        while let Some(alike) = self.act_as_next_squadron(&mut due, seats) {
            self.ships.load_swapped(alike, &turn.parties);
            self.run_own_lists(alike, lists);
            self.ships.unload();
        }
        self.resume_turn(self.lanes, &turn);
    }

    #[inline(always)]
    fn has_levels_for(&self, on: Mask<L>, owner: Party, list: &LineList<M::Language>) -> Mask<L> {
        match list.needs_levels_in {
            Some(field) => on & self.ships.get(owner, field).gt(0),
            None => on,
        }
    }

    /// Runs the acting ship's lists. A list does not start, and stops at once, when that ship or its foe is out.
    #[simd]
    pub(super) fn run_own_lists(&mut self, on: Mask<L>, lists: &[LineList<M::Language>]) {
        for list in lists {
            let started = self.start_list(on & self.can_act(), list);
            let mut on = started;
            for line in &list.lines {
                on &= self.can_act();
                if list.has_foe {
                    on &= self.ships.get(Foe, HP).gt(0);
                }
                if on.is_empty() {
                    break;
                }
                self.run_line(on, list, line);
            }
            if list.trigger.row().stands_alone {
                self.resolve_wrecks(started);
            }
        }
    }

    /// Runs the lists of an acting ship that is a wreck. Each runs to its end, less the lines that lack their foe.
    #[simd]
    pub(super) fn run_wreck_lists(&mut self, on: Mask<L>) {
        for list in &self.house.held_lists[Trigger::OnWreck] {
            let on = self.start_list(on, list);
            for line in &list.lines {
                let lacks_foe = self.ships.get(Foe, HP).le(0).only_if(line.uses_foe);
                self.run_line(on & !lacks_foe, list, line);
            }
        }
    }

    /// Fixes the foe of one of the acting ship's lists, and returns the lanes in which that list is due.
    #[inline(always)]
    fn start_list(&mut self, on: Mask<L>, list: &LineList<M::Language>) -> Mask<L> {
        let on = self.has_levels_for(on, Me, list);
        if list.has_foe && !list.trigger.row().is_within_an_attack() && !on.is_empty() {
            self.ships.forget_foes();
            self.find_policys_foe(on);
        }
        on
    }

    /// Carries out a line of `list`, with any `on_gain` lists that it starts.
    #[simd]
    pub(super) fn run_line(
        &mut self,
        on: Mask<L>,
        list: &LineList<M::Language>,
        line: &CompiledLine<M::Language>,
    ) {
        if on.is_empty() {
            return;
        }
        let gained = match line.recipient {
            Recipient::One(whom) => {
                let (on, amount) = self.evaluate_line(on, list, line);
                let on = on & amount.gt(0);
                if on.is_empty() {
                    return;
                }
                self.apply_line(on, whom, line, amount, self.ships.side)
            }
            Recipient::Several(group, within) => {
                self.run_line_about_group(on, (group, within), list, line)
            }
        };
        let (Verb::Gains(condition), false) = (&line.verb, gained.is_empty()) else { return };
        match line.recipient {
            Recipient::One(whom) => self.run_lists(gained, whom, self.house.on_gain(*condition)),
            Recipient::Several(..) => {
                self.run_waiting_gains(gained, self.house.on_gain(*condition))
            }
        }
    }

    /// Runs the `on_gain` lists that a line about a group has left waiting, in the order of initiative. No such
    /// list can start another.
    #[simd]
    fn run_waiting_gains(&mut self, on: Mask<L>, lists: &[LineList<M::Language>]) {
        let turn = self.suspend_turn();
        for place in 0..self.seating.ships() {
            let seats = self.seats_in_place(on, place);
            let is_due = |lane| self.waiting_gains[seats.lane(lane) as usize].contains(lane);
            let due = Col::from_fn(on, |lane| is_due(lane).into()).gt(0);
            self.for_seats(
                due,
                seats,
                #[inline(always)]
                |fight, on| fight.run_own_lists(on, lists),
            );
        }
        self.waiting_gains.fill(Mask::none(self.lanes));
        self.resume_turn(self.lanes, &turn);
    }

    /// The seat that has some place in the order of initiative, in each lane of `on`.
    #[inline(always)]
    pub(super) fn seats_in_place(&self, on: Mask<L>, place: usize) -> Col<L> {
        Col::from_fn(on, |lane| self.initiative.order(self.ships.slot(lane))[place].into())
    }
}
