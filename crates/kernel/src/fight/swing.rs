//! Which side is behind, for a ledger.

use fearless_simd_macros::simd;

use super::{Battle, Fight, HP};
use crate::lanes::{Lanes, Mask};
use crate::seating::Side;

impl<L: Lanes, B: Battle> Fight<'_, L, B> {
    /// At the end of a round: the side with the smaller share of its full HP.
    #[simd]
    pub(super) fn note_who_is_behind(&mut self, on: Mask<L>) {
        let Some(ledger) = &mut self.ledger else { return };
        let mut full = [0; 2];
        for (kind, plan) in self.seating.kinds.iter().zip(self.battle.plans()) {
            full[kind.side as usize] += kind.seats.len() as i64 * i64::from(plan.as_ref().full_hp);
        }
        for lane in on.each() {
            let place = self.duel_in[lane] as usize;
            let [a, b] = Side::BOTH.map(|side| match &self.fleets {
                None => self.ships[side as usize ^ self.side as usize][HP.0].at(lane),
                Some(fleets) => fleets
                    .chart
                    .afloat(place, side)
                    .map(|seat| fleets.in_row(fleets.row(place, seat), HP))
                    .sum(),
            });
            let (a, b) = (a * full[1], b * full[0]);
            ledger.behind(
                place,
                self.round.at(lane) as u32,
                (a != b).then_some(if a < b { Side::A } else { Side::B }),
            );
        }
    }
}
