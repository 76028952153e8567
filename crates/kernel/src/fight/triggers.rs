//! Decides when the lists of house rules run. While a list runs, the ship that has it is the acting one.

use fearless_simd_macros::simd;

use super::matchup::ShipTemplate;
use super::rules::Rules;
use super::state::Fight;
use crate::dice::{LaneDice, Purpose};
use crate::house::{ConditionRef, EffectCounter, LineList, Scope, Trigger};
use crate::lanes::{Col, Lanes, MAX_LANES, Mask, WordCol};
use crate::ships::Party::{self, Foe, Me};
use crate::ships::{HP, SEAT};

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Runs the lists that a party's effects have for a trigger. It costs one test if there are none.
    #[inline(always)]
    pub fn run_trigger(&mut self, on: Mask<L>, owner: Party, trigger: Trigger) {
        debug_assert!(trigger.row().scope == Scope::HeldEffects, "use `run_lists` for this scope");
        let lists = &self.house.held_lists[trigger];
        if !lists.is_empty() {
            self.run_lists(on, owner, lists);
        }
    }

    #[simd]
    pub(super) fn start_of_pilots_turn(&mut self, on: Mask<L>) {
        if self.recorder.is_some() {
            for (index, effect) in self.house.effects.iter().enumerate() {
                let begun = (on & self.ships.get(Me, effect.field).gt(0)).then(1);
                self.count_for_condition(
                    Me,
                    ConditionRef::Effect(index),
                    EffectCounter::TurnsBegun,
                    begun,
                );
            }
        }
        self.run_trigger(on, Me, Trigger::OnTurn);
    }

    /// Runs each ship's `on_round_end`, in the order of their pilots' turns.
    #[simd]
    pub(super) fn run_round_end_lists(&mut self, on: Mask<L>) {
        let (ships, mut keys) = (self.seating.ships(), [0; MAX_LANES]);
        for place in 0..ships {
            let seats = Col::from_fn(on, |lane| {
                let (seat, key) = self.pilot_order[self.ships.slot(lane) * ships + place];
                keys[lane] = key;
                seat.into()
            });
            let dice =
                LaneDice::new(WordCol::from_lanes(self.lanes, &keys), self.round, self.script);
            let mut waiting = on & !self.ships.over;
            while let Some(alike) = self.act_as_next_squadron(&mut waiting, seats) {
                self.ships.load_seats(alike, |lane| seats.lane(lane) as usize);
                let after_last_turn = self.template.layout().turns.len();
                self.line_dice = dice.for_purpose(Purpose::HouseLine).in_turn(after_last_turn);
                self.run_own_lists(alike, &self.house.held_lists[Trigger::OnRoundEnd]);
                self.ships.unload();
            }
        }
    }

    /// Takes from `waiting` all the lanes whose `seats` are in one squadron, and gives that squadron the turn.
    #[inline(always)]
    fn act_as_next_squadron(&mut self, waiting: &mut Mask<L>, seats: Col<L>) -> Option<Mask<L>> {
        let squadron = self.seating.squadron_of[seats.lane(waiting.iter().next()?) as usize];
        let range = &self.seating.squadrons[squadron].seats;
        let alike = *waiting & seats.ge(range.start) & seats.lt(range.end);
        *waiting &= !alike;
        self.act_as(squadron);
        Some(alike)
    }

    /// Runs the lines that follow a shot, ram or spell at the foe, once it is fully resolved: those of the
    /// `weapon`, if it has any, and then the foe's own. `taken` is the HP that the hit took.
    #[inline(always)]
    pub fn after_a_hit(
        &mut self,
        hit: Mask<L>,
        critical: Mask<L>,
        weapon: Option<usize>,
        taken: Col<L>,
    ) {
        if self.house.has_lines && !hit.is_empty() {
            self.run_lists_of_a_hit(hit, critical, weapon, taken);
        }
    }

    #[simd]
    fn run_lists_of_a_hit(
        &mut self,
        hit: Mask<L>,
        critical: Mask<L>,
        weapon: Option<usize>,
        taken: Col<L>,
    ) {
        self.damage = self.check_overflow(hit, taken);
        if let Some((_, lists)) = weapon.map(|weapon| &self.house.weapons[weapon]) {
            self.run_lists(hit, Me, &lists[Trigger::OnHit]);
            self.run_lists(hit & critical, Me, &lists[Trigger::OnCrit]);
        }
        self.run_trigger(hit & taken.gt(0), Foe, Trigger::OnStruck);
    }

    /// Runs some lists of either party's, and leaves the same ships as the acting one and its foe.
    #[simd]
    pub(super) fn run_lists(&mut self, on: Mask<L>, owner: Party, lists: &[LineList<M::Language>]) {
        let mut due = Mask::none(self.lanes);
        for list in lists {
            due |= self.has_levels_for(on, owner, list);
        }
        if due.is_empty() {
            return;
        }
        let saved = self.ships.save_parties();
        if owner == Me {
            self.run_own_lists(due, lists);
        } else {
            let (squadron, hand, seats) =
                (self.ships.squadron, self.acting_hand, self.ships.get(Foe, SEAT));
            self.ships.unload();
            while let Some(alike) = self.act_as_next_squadron(&mut due, seats) {
                self.ships.load_swapped(alike, &saved);
                self.run_own_lists(alike, lists);
                self.ships.unload();
            }
            self.act_as(squadron);
            self.acting_hand = hand;
            self.ships.restore_own(&saved);
        }
        self.ships.restore_foes(&saved);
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
    fn run_own_lists(&mut self, on: Mask<L>, lists: &[LineList<M::Language>]) {
        for list in lists {
            let mut on = self.has_levels_for(on & self.can_act(), Me, list);
            if !list.trigger.row().follows_a_hit && !on.is_empty() {
                self.ships.forget_foes();
                self.find_policys_foe(on);
            }
            for line in &list.lines {
                on &= self.can_act() & self.ships.get(Foe, HP).gt(0);
                if on.is_empty() {
                    break;
                }
                self.run_line(on, list, line);
            }
        }
    }
}
