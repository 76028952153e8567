//! Brings in the ships that join a fight late, and tells which are still to come.

use super::field::{HP, POSITION};
use super::rows::FLEETS_ONLY;
use super::store::ShipStore;
use crate::lanes::Lanes;
use crate::seating::{SeatedSquadron, Side};

impl<L: Lanes> ShipStore<'_, L> {
    /// Notes that the late ships of a slot's new duel are still to come.
    pub(super) fn hold_back_late_ships(&mut self, slot: usize, start_range: i64) {
        let rows = self.rows.as_mut().expect(FLEETS_ONLY);
        rows.start_ranges[slot] = start_range;
        for &late in rows.late_squadrons.iter().flatten() {
            let SeatedSquadron { side, ref seats, .. } = self.seating.squadrons[late];
            seats.clone().for_each(|seat| rows.index.remove(slot, side, seat));
            rows.counts[slot].to_come[side as usize] += 1;
        }
    }

    /// Brings in the ships that are due at the start of a round, and gives `each` the seat of each. Returns false
    /// if their position is too far out for these lanes.
    pub fn bring_in_arrivals(
        &mut self,
        slot: usize,
        round: u32,
        each: &mut dyn FnMut(usize),
    ) -> bool {
        // Both sides' positions follow from the ships that were in before either side's arrive.
        let arrivals = Side::BOTH.map(|side| {
            let due = self.squadrons_due(slot, side, round);
            (side, due, if due > 0 { self.arrival_position(slot, side) } else { 0 })
        });
        if L::COUNT > 1 && arrivals.iter().any(|(.., position)| position.abs() > L::SAFE_MAX) {
            return false;
        }
        let rows = self.rows.as_mut().expect(FLEETS_ONLY);
        for (side, due, position) in arrivals {
            for _ in 0..due {
                let squadron = rows.to_come(slot, side)[0];
                let (seats, hp) =
                    (&self.seating.squadrons[squadron].seats, self.layouts[squadron].initial[HP.0]);
                for seat in seats.clone() {
                    rows.write(rows.row(slot, seat), HP, hp);
                    if rows.index.has_positions() {
                        rows.write(rows.row(slot, seat), POSITION, position);
                    }
                    each(seat);
                }
                rows.index.insert(slot, side, seats, [hp, position]);
                rows.counts[slot].still_in[side as usize] += seats.len() as u16;
                rows.counts[slot].to_come[side as usize] -= 1;
            }
        }
        true
    }

    /// Counts the squadrons that come at the start of a round. A side with no ship in gets its next ones at once.
    fn squadrons_due(&self, slot: usize, side: Side, round: u32) -> usize {
        let rows = self.rows.as_ref().expect(FLEETS_ONLY);
        let to_come = rows.to_come(slot, side).iter().map(|&late| self.layouts[late].arrival);
        let next = to_come.clone().next();
        let early = next.filter(|_| rows.counts[slot].still_in[side as usize] == 0);
        to_come.take_while(|&arrival| arrival.round <= round || Some(arrival) == early).count()
    }

    /// A ship arrives at the starting range beyond the enemies that are in, or else where its side started.
    fn arrival_position(&self, slot: usize, side: Side) -> i64 {
        let rows = self.rows.as_ref().expect(FLEETS_ONLY);
        if !rows.index.has_positions() {
            return 0;
        }
        let enemies = self.seating.seats(!side).map(|seat| rows.row(slot, seat));
        let positions =
            enemies.filter(|&row| rows.read(row, HP) > 0).map(|row| rows.read(row, POSITION));
        let range = rows.start_ranges[slot];
        match side {
            Side::A => positions.min().map_or(0, |lowest| lowest - range),
            Side::B => positions.max().map_or(range, |highest| highest + range),
        }
    }

    /// Whether the ship in a seat is still to come, in one lane's duel.
    #[inline]
    pub fn is_to_come(&self, lane: usize, seat: usize) -> bool {
        let Some(rows) = &self.rows else { return false };
        let next = rows.to_come(self.slot(lane), self.seating.side_of(seat)).first();
        let layout = self.layouts[self.seating.squadron_of[seat]];
        next.is_some_and(|&next| {
            layout.comes_later() && layout.arrival >= self.layouts[next].arrival
        })
    }

    /// The HP of the ship in a seat. One that is still to come has those with which it will arrive.
    #[inline]
    pub fn hp_in_or_to_come(&self, lane: usize, seat: usize) -> i64 {
        match self.get_at_seat(lane, seat, HP) {
            0 if self.is_to_come(lane, seat) => {
                self.layouts[self.seating.squadron_of[seat]].initial[HP.0]
            }
            hp => hp,
        }
    }

    /// Counts the waves of a side that its enemy has outlasted, in one lane's duel.
    pub fn waves_beaten(&self, lane: usize, side: Side) -> usize {
        let (rows, slot) = (self.rows.as_ref().expect(FLEETS_ONLY), self.slot(lane));
        let wave = |squadron: usize| self.seating.squadrons[squadron].squadron.wave;
        let arrived = &rows.late_squadrons[side as usize];
        let arrived = &arrived[..arrived.len() - rows.to_come(slot, side).len()];
        let last_to_arrive = arrived.last().map_or(0, |&squadron| wave(squadron));
        if rows.counts[slot].still_in[side as usize] > 0 || rows.is_out(slot, !side) {
            return last_to_arrive as usize;
        }
        let next = rows.to_come(slot, side).first();
        next.map_or(self.seating.waves(side), |&squadron| wave(squadron)) as usize
    }
}
