//! Decides when the lists of house rules run.

use fearless_simd_macros::simd;

use super::matchup::ShipTemplate;
use super::rules::Rules;
use super::state::Fight;
use crate::dice::{Attack, D20, LaneDice, Purpose};
use crate::house::{ConditionRef, EffectCounter, Trigger};
use crate::lanes::{Col, Lanes, MAX_LANES, Mask, WordCol};
use crate::ships::Party::{Foe, Me};

impl<'a, L: Lanes, M: Rules> Fight<'a, L, M> {
    #[simd]
    pub(super) fn start_of_pilots_turn(&mut self, on: Mask<L>) {
        if self.recorder.is_some() {
            for (index, effect) in self.house.effects.iter().enumerate() {
                let begun = (on & self.ships.get(Me, effect.field).gt(0)).then(1);
                let effect = ConditionRef::Effect(index);
                self.count_for_condition(Me, effect, EffectCounter::TurnsBegun, begun);
            }
        }
        self.run_lists(on, Me, &self.house.held_lists[Trigger::OnTurn]);
    }

    /// Runs the lists under `[rules]`, which stop when a side has no ship in.
    #[simd]
    pub fn run_round_start_lists(&mut self, on: Mask<L>) {
        self.line_dice = self.dice_of_round(on, Purpose::RoundStart);
        for (on, trigger) in
            [(on & self.round.eq(1), Trigger::OnStart), (on, Trigger::OnRoundStart)]
        {
            for list in self.house.game_lists[trigger].iter().filter(|_| !on.is_empty()) {
                // These lines read nothing of the acting ship, so any will do.
                self.act_as_seat(on, 0);
                for line in &list.lines {
                    self.run_line(on & !self.ships.over, list, line);
                }
                self.ships.unload();
                self.run_waiting_wrecks(on & self.has_wrecks);
            }
        }
    }

    /// Runs each ship's `on_round_end`, in the order of initiative.
    #[simd]
    pub(super) fn run_round_end_lists(&mut self, on: Mask<L>) {
        for place in 0..self.seating.ships() {
            let on = on & !self.ships.over;
            let seats = self.seats_in_place(on, place);
            let dice = self.dice_of_seats(on, seats).for_purpose(Purpose::HouseLine);
            self.for_seats(
                on,
                seats,
                #[inline(always)]
                |fight, on| {
                    fight.line_dice = dice.in_turn(fight.template.layout().turns.len());
                    fight.run_own_lists(on, &fight.house.held_lists[Trigger::OnRoundEnd]);
                },
            );
        }
    }

    /// The dice for lines that run in no ship's turn.
    #[inline(always)]
    pub(super) fn dice_of_round(&self, on: Mask<L>, purpose: Purpose) -> LaneDice<'a, L> {
        self.dice_of_seats(on, Col::splat(self.lanes, 0)).for_purpose(purpose)
    }

    #[inline(always)]
    fn dice_of_seats(&self, on: Mask<L>, seats: Col<L>) -> LaneDice<'a, L> {
        let mut keys = [0; MAX_LANES];
        for lane in on.iter() {
            keys[lane] = self.initiative.key(self.ships.slot(lane), seats.lane(lane) as usize);
        }
        LaneDice::new(WordCol::from_lanes(self.lanes, &keys), self.round, self.script)
    }

    /// Keeps an attack's natural roll, for the lines of its weapon to read.
    #[inline(always)]
    pub fn note_roll(&mut self, d20: &D20<L>) {
        if self.house.has_lines {
            self.roll = d20.face;
        }
    }

    /// Runs the lines that follow a shot, ram or spell at the foe, once it is fully resolved: those of the
    /// `weapon`, if it has any, then the foe's own, and then those of any wrecks. `taken` is the HP that it took.
    #[inline(always)]
    pub fn after_an_attack(
        &mut self,
        on: Mask<L>,
        attack: Attack<L>,
        weapon: Option<usize>,
        taken: Col<L>,
    ) {
        if self.house.has_lines && !on.is_empty() {
            self.run_lists_of_an_attack(on, attack, weapon, taken);
        }
    }

    #[simd]
    fn run_lists_of_an_attack(
        &mut self,
        on: Mask<L>,
        Attack { hit, critical }: Attack<L>,
        weapon: Option<usize>,
        taken: Col<L>,
    ) {
        self.damage = self.check_overflow(on, taken);
        if let Some(lists) = weapon.map(|weapon| &self.house.weapons[weapon].lists) {
            self.run_lists(on & hit, Me, &lists[Trigger::OnHit]);
            self.run_lists(on & hit & critical, Me, &lists[Trigger::OnCrit]);
            self.run_lists(on & !hit, Me, &lists[Trigger::OnMiss]);
        }
        self.run_lists(on & taken.gt(0), Foe, &self.house.held_lists[Trigger::OnStruck]);
        self.resolve_wrecks(on);
    }
}
