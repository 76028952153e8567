//! Keeps count of the ships that are still in and still engaged, and so of which duels are over.

use fearless_simd_macros::simd;

use super::field::{HP, Party};
use super::rows::FLEETS_ONLY;
use super::store::ShipStore;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::{Outcome, SideState};
use crate::seating::Side;

impl<L: Lanes> ShipStore<'_, L> {
    /// Takes a party out of the fight. It must still be in, in every lane of `on`.
    #[inline(always)]
    pub fn put_out(&mut self, on: Mask<L>, party: Party, has_fled: bool) {
        self.set_hp(on, party, 0);
        if self.rows.is_none() {
            self.over |= on;
            self.fled[self.side_of(party) as usize] |= on.only_if(has_fled);
        } else if !on.is_empty() {
            self.remove_from_fleet(on, party, has_fled);
        }
    }

    #[simd]
    fn remove_from_fleet(&mut self, on: Mask<L>, party: Party, has_fled: bool) {
        let (side, mut over) = (self.side_of(party), 0);
        self.disengage(on, party, Mask::none(self.lanes));
        for lane in on.iter() {
            let (slot, seat) = (self.slot(lane), self.seat(lane, party));
            let rows = self.rows.as_mut().expect(FLEETS_ONLY);
            rows.set_in(lane, party, HP, 0);
            rows.index.remove(slot, side, seat);
            let counts = &mut rows.counts[slot];
            counts.still_in[side as usize] -= 1;
            counts.any_fled[side as usize] |= has_fled;
            over |= u64::from(counts.still_in[side as usize] == 0) << lane;
        }
        self.over |= Mask::from_bits(self.lanes, over);
        self.rows.as_mut().expect(FLEETS_ONLY).forget_foes_except(!on);
    }

    /// Takes out the rest of a side, with those to come, and gives `each` the seat of each ship. No ship of that
    /// side may be loaded, unless it is out already.
    #[simd]
    #[cold]
    pub fn put_rest_out(&mut self, lanes: L, lane: usize, side: Side, each: &mut dyn FnMut(usize)) {
        let slot = self.slot(lane);
        self.over |= Mask::single(lanes, lane);
        let Some(rows) = &mut self.rows else { return };
        for seat in self.seating.seats(side) {
            if rows.read(rows.row(slot, seat), HP) > 0 {
                rows.write(rows.row(slot, seat), HP, 0);
                rows.index.remove(slot, side, seat);
                each(seat);
            }
        }
        for &squadron in rows.to_come(slot, side) {
            self.seating.squadrons[squadron].seats.clone().for_each(&mut *each);
        }
        let counts = &mut rows.counts[slot];
        (counts.still_in[side as usize], counts.to_come[side as usize]) = (0, 0);
    }

    /// The seats of a side's ships that are still in, in one lane's duel.
    #[inline]
    pub fn survivors(&self, lane: usize, side: Side) -> impl Iterator<Item = usize> {
        self.seating.seats(side).filter(move |&seat| self.get_at_seat(lane, seat, HP) > 0)
    }

    /// Counts the ships of a party's side that are still in.
    #[simd]
    pub fn count_still_in(&self, on: Mask<L>, party: Party) -> Col<L> {
        let Some(rows) = &self.rows else { return self.get(party, HP).gt(0).then(1) };
        let side = self.side_of(party) as usize;
        Col::from_fn(on, |lane| rows.counts[self.slot(lane)].still_in[side].into())
    }

    /// The lanes of `on` in which the ship in `seat` is still in.
    #[inline(always)]
    pub fn still_in(&self, on: Mask<L>, seat: Col<L>) -> Mask<L> {
        if self.rows.is_none() {
            let [a, b] = [0, 1].map(|seat| &self.columns[seat ^ self.side as usize][HP.0]);
            return on & seat.eq(0).select(*a, *b).gt(0);
        }
        Col::from_fn(on, |lane| self.get_at_seat(lane, seat.lane(lane) as usize, HP)).gt(0)
    }

    /// The lanes of `on` in which a side has no ship in and none to come.
    #[inline(always)]
    pub fn decided(&self, on: Mask<L>) -> Mask<L> {
        let Some(rows) = self.rows.as_ref().filter(|_| self.has_arrivals) else {
            return on & self.over;
        };
        let is_decided = |lane| Side::BOTH.iter().any(|&side| rows.is_out(self.slot(lane), side));
        Col::from_fn(on & self.over, |lane| is_decided(lane).into()).gt(0)
    }

    /// Notes whether a party is disengaged. A game that has the idea must call this on every change.
    #[inline(always)]
    pub fn disengage(&mut self, changed: Mask<L>, party: Party, disengaged: Mask<L>) {
        for lane in changed.only_if(self.rows.is_some()).iter() {
            let (side, slot) = (self.side_of(party) as usize, self.slot(lane));
            let (ship, is) = (self.ship_index(lane, party), disengaged.contains(lane));
            let rows = self.rows.as_mut().expect(FLEETS_ONLY);
            let was = std::mem::replace(&mut rows.disengaged[ship], is);
            let count = &mut rows.counts[slot].disengaged[side];
            *count = *count + u16::from(is) - u16::from(was);
        }
    }

    /// Counts the enemies that are not disengaged. `is_engaged` says whether the foe is one of them.
    #[inline(always)]
    pub fn count_engaged(&self, on: Mask<L>, is_engaged: impl FnOnce(&Self) -> Mask<L>) -> Col<L> {
        let Some(rows) = &self.rows else { return is_engaged(self).then(1) };
        Col::from_fn(on, |lane| {
            let (counts, enemy) = (&rows.counts[self.slot(lane)], !self.side as usize);
            (counts.still_in[enemy] - counts.disengaged[enemy]).into()
        })
    }

    /// The outcome of one lane's duel, if it ends now.
    #[inline(always)]
    pub fn outcome(&self, lane: usize) -> Outcome {
        let state = |side: usize| match &self.rows {
            Some(rows) => {
                let slot = self.slot(lane);
                SideState::new(
                    rows.is_out(slot, Side::BOTH[side]),
                    rows.counts[slot].any_fled[side],
                )
            }
            None => SideState::new(
                self.get_at_seat(lane, side, HP) == 0,
                self.fled[side].contains(lane),
            ),
        };
        Outcome::of(state(0), state(1))
    }
}
