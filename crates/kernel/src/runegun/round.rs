//! The course of a round: whose turn is whose, and at its end, Hull Breach and then escape.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Mishap;
use super::event::{OUT_OF_REACH, Source};
use super::fields::{STANCE, Stance};
use crate::condition::StockCondition;
use crate::lanes::{Lanes, Mask};
use crate::ships::Party::Me;

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn take_turn(&mut self, on: Mask<L>, turn: usize) {
        match (turn, self.template.layout.turns[turn].officer) {
            (0, _) => self.pilot_turn(on),
            (_, None) => self.crew_turn(on),
            (_, Some(officer)) => self.officer_turn(on, officer),
        }
    }

    /// This game has no rules of its own for the end of a turn.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, _on: Mask<L>) {}

    #[simd]
    pub(super) fn end_round(&mut self, on: Mask<L>) {
        let mut fleeing = Mask::none(self.lanes);
        self.all_at_once(
            #[inline(always)]
            |fight| {
                fight.for_each_ship(
                    on,
                    #[inline(always)]
                    |fight, on| {
                        fight.hull_breach(on);
                        fleeing |= on & fight[STANCE].eq(Stance::Fleeing);
                    },
                )
            },
        );
        self.resolve_wrecks_at_round_end(on);
        // Ships escape all at once, so every escape is judged before any ship leaves.
        let mut escaping = Mask::none(self.lanes);
        self.for_each_ship(
            fleeing & !self.ships.over,
            #[inline(always)]
            |fight, on| escaping |= fight.try_to_escape(on),
        );
        self.for_each_ship(
            escaping,
            #[inline(always)]
            |fight, on| fight.put_out(on & fight[STANCE].eq(Stance::Escaping), Me, OUT_OF_REACH),
        );
    }

    #[inline(always)]
    fn hull_breach(&mut self, on: Mask<L>) {
        let (rules, breaches) = (self.matchup.rules, self[Mishap::HullBreach.field()]);
        let mut on = on & breaches.gt(0);
        if !rules.breach_ignores_threshold {
            on &= self.threshold(Me).le(rules.breach_damage);
        }
        if !on.is_empty() {
            let lost = self.multiply(on, breaches, rules.breach_damage.into());
            self.take_damage(on, Me, Source::Breach, [lost; 2], Mask::none(self.lanes));
        }
    }

    /// Marks a fleeing ship that is out of reach of every enemy, and returns the lanes in which it is.
    #[inline(always)]
    fn try_to_escape(&mut self, on: Mask<L>) -> Mask<L> {
        let fleeing = on & self[STANCE].eq(Stance::Fleeing);
        let escapes =
            fleeing & self.ships.distance_to_nearest(fleeing).gt(self.matchup.rules.escape_range);
        self[STANCE].set(escapes, Stance::Escaping);
        escapes
    }
}
