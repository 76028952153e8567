//! The end of a round: Hull Breach, and then escape.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::{OUT_OF_REACH, Source};
use super::fields::{BREACHES, ESCAPING, FLEEING, STANCE};
use crate::fight::Party::Me;
use crate::lanes::{Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn end_of_round(&mut self, on: Mask<L>) {
        let mut fleeing = Mask::none(self.lanes);
        self.each_ship(
            on,
            #[inline(always)]
            |fight, on| {
                fight.hull_breach(on);
                fleeing |= on & fight[STANCE].eq(FLEEING);
            },
        );
        // All at once: every escape is judged before any ship leaves.
        let mut escaping = Mask::none(self.lanes);
        self.each_ship(
            fleeing & !self.over,
            #[inline(always)]
            |fight, on| escaping |= fight.escape(on),
        );
        self.each_ship(
            escaping,
            #[inline(always)]
            |fight, on| fight.put_out(on & fight[STANCE].eq(ESCAPING), Me, OUT_OF_REACH),
        );
    }

    #[inline(always)]
    fn hull_breach(&mut self, on: Mask<L>) {
        let rules = self.battle.rules;
        let mut on = on & self[BREACHES].gt(0);
        if !rules.breach_ignores_threshold {
            on &= self.threshold(Me).le(rules.breach_damage);
        }
        if !on.is_empty() {
            let lost = self.times(on, self[BREACHES], rules.breach_damage.into());
            self.take_damage(on, Me, Source::Breach, [lost; 2], Mask::none(self.lanes));
        }
    }

    #[inline(always)]
    fn escape(&mut self, on: Mask<L>) -> Mask<L> {
        let fleeing = on & self[STANCE].eq(FLEEING);
        let escapes = fleeing & self.distance(fleeing).gt(self.battle.rules.escape_range);
        self[STANCE].set(escapes, ESCAPING);
        escapes
    }
}
