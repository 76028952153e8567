//! Ends the effects that `lasts` limits.
//!
//! A timer counts a turn as that turn starts, and is tested as it ends. So a gain, which sets the timer again,
//! leaves out the turn that is under way.

use fearless_simd_macros::simd;

use super::matchup::MatchupData;
use super::state::Fight;
use crate::house::{ActiveEffect, Timer};
use crate::lanes::{Lanes, Mask};
use crate::ships::Party::{self, Me};
use crate::ships::{Field, HP};

impl<'a, L: Lanes, M: MatchupData> Fight<'a, L, M> {
    #[inline(always)]
    fn timers(
        &self,
    ) -> impl Iterator<Item = (&'a ActiveEffect<M::Language>, &'a Timer)> + use<'a, L, M> {
        let house = self.house;
        let effects = house.timed_effects.iter().map(|&effect| &house.effects[effect]);
        effects.filter_map(|effect| Some((effect, effect.timer.as_ref()?)))
    }

    #[inline(always)]
    pub(super) fn restart_timer(&mut self, on: Mask<L>, party: Party, effect: usize) {
        if let Some(timer) = &self.house.effects[effect].timer {
            for field in timer.fields.clone() {
                self.ships.set(on, party, Field(field), timer.lasts);
            }
        }
    }

    #[simd]
    pub(super) fn count_down_timers(&mut self, on: Mask<L>, turn: usize) {
        for (_, timer) in self.timers() {
            let field = Field(timer.fields.start + turn);
            let left = self.ships.get(Me, field);
            self.ships.set(on & left.gt(0), Me, field, left - 1);
        }
    }

    #[simd]
    pub(super) fn end_expired_effects(&mut self, on: Mask<L>) {
        for (effect, timer) in self.timers() {
            let mut expired = on & self.ships.get(Me, effect.field).gt(0);
            for field in timer.fields.clone() {
                if !expired.is_empty() {
                    expired &= self.ships.get(Me, Field(field)).eq(0);
                }
            }
            if expired.is_empty() {
                continue;
            }
            self.ships.set(expired, Me, effect.field, 0);
            self.count_for_house_rule(self.ships.side, timer.counter, expired.then(1));
            if let Some(narrator) = self.narrator().filter(|_| self[HP].lane(0) > 0) {
                let ship = narrator.name(self.ships.seat(0, Me));
                narrator.action(format!("{ship}'s {} wears off", effect.spec.name));
            }
        }
    }
}
