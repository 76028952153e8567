//! The one way that a ship's HP changes, and the one way that it goes out.

use fearless_simd_macros::simd;

use super::{Battle, Fight, HP, Party};
use crate::lanes::{Col, Lanes, Mask, Operand};
use crate::outcome::Fate;

impl<L: Lanes, B: Battle> Fight<'_, L, B> {
    /// Zero Hit Points: the ship meets `fate`. Returns the lanes of `on` in which it is still in.
    #[inline(always)]
    pub fn lose_hp(
        &mut self,
        on: Mask<L>,
        party: Party,
        lost: Col<L>,
        fate: &'static Fate,
    ) -> Mask<L> {
        let left = self.get(party, HP) - lost;
        let afloat = on & left.gt(0);
        self.set_hp(afloat & lost.gt(0), party, left);
        self.put_out(on & !afloat, party, fate);
        afloat
    }

    /// The acting ship regains HP, up to `full`. Returns how many.
    #[inline(always)]
    pub fn heal(&mut self, on: Mask<L>, hp: Col<L>, full: i32) -> Col<L> {
        let healed = on.then(hp.min(Col::all(self.lanes, full) - self[HP]));
        self.set_hp(on, Party::Me, self[HP] + healed);
        healed
    }

    #[inline(always)]
    fn set_hp(&mut self, on: Mask<L>, party: Party, hp: impl Operand<L>) {
        self.set(on, party, HP, hp);
        if let Some(fleets) = &mut self.fleets {
            fleets.uncharted[party as usize] |= on.bits();
        }
    }

    /// It does nothing to a ship that is already out.
    #[inline(always)]
    pub fn put_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        let on = on & self.get(party, HP).gt(0);
        self.set_hp(on, party, 0);
        if self.fleets.is_none() {
            self.over |= on;
            self.fled[self.side_of(party) as usize] |= on.when(fate.fled);
        }
        if (self.fleets.is_some() || self.ledger.is_some()) && !on.is_empty() {
            self.strike_off(on, party, fate);
        }
    }

    #[simd]
    fn strike_off(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        let (side, mut over) = (self.side_of(party), 0);
        self.disengage(on, party, Mask::none(self.lanes));
        for lane in on.each() {
            let (seat, duel) = (self.seat(lane, party), self.duel_mut(lane));
            duel.ships[side as usize] -= 1;
            duel.fled[side as usize] |= fate.fled;
            duel.fate = fate;
            over |= u64::from(duel.ships[side as usize] == 0) << lane;
            if let Some(fleets) = &mut self.fleets {
                fleets.put(lane, party, HP, 0);
                fleets.chart.strike_off(self.duel_in[lane] as usize, side, seat);
            }
            if let Some(narrator) = self.listener() {
                narrator.say(1, format!("{} is {}", narrator.name(seat), fate.told));
            }
        }
        self.over |= Mask::from_bits(self.lanes, over);
        if let Some(fleets) = &mut self.fleets {
            fleets.has_weakest &= !on;
            fleets.has_nearest &= !on;
            fleets.sighted &= !on;
        }
    }

    /// For a rule that works one lane at a time.
    #[simd]
    #[cold]
    pub fn put_out_in(&mut self, lanes: L, lane: usize, party: Party, fate: &'static Fate) {
        self.put_out(Mask::only(lanes, lane), party, fate);
    }
}
