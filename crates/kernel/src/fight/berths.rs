//! How a fleet's ships come into lanes and go back.

use fearless_simd_macros::simd;

use super::{Battle, Fight, HP, POSITION, Party, SEAT};
use crate::lanes::{BLOCK, Lanes, MOST_LANES, Mask, scatter};
use crate::seating::Side;

pub(super) const POOLED: &str = "only the pool moves ships in and out of lanes";

impl<L: Lanes, B: Battle> Fight<'_, L, B> {
    /// Puts new ships in a duel. `ties` settle who is weakest, by seat.
    #[inline]
    pub fn launch_fleets(&mut self, duel: usize, start_range: i64, ties: &[u32]) {
        let fleets = self.fleets.as_mut().expect(POOLED);
        let rows = &mut fleets.blocks[duel * fleets.fresh.len()..][..fleets.fresh.len()];
        rows.copy_from_slice(&fleets.fresh);
        if !self.battle.start_ranges().is_empty() {
            for &offset in &fleets.offsets[self.seating.seats(Side::B)] {
                rows[offset as usize][POSITION.0] = L::cell(start_range);
            }
        }
        let hp = |seat: usize| fleets.fresh[fleets.offsets[seat] as usize][HP.0].into();
        self.duels[duel].ships = Side::BOTH
            .map(|side| fleets.chart.launch(duel, side, start_range * side as i64, hp, ties));
        fleets.disengaged[duel * ties.len()..][..ties.len()].fill(false);
    }

    /// Where a ship lies, for [`Fight::bring_in`] and [`Fight::is_in`].
    #[inline]
    pub fn row(&self, duel: usize, seat: usize) -> u32 {
        self.fleets.as_ref().expect(POOLED).row(duel, seat)
    }

    #[inline]
    pub fn is_in(&self, row: u32) -> bool {
        self.fleets.as_ref().expect(POOLED).in_row(row, HP) > 0
    }

    /// By side: how many are still in.
    #[inline]
    pub fn ships_left(&self, duel: usize) -> [u16; 2] {
        self.duels[duel].ships
    }

    /// Makes the ships at `rows` the acting ones. Idle lanes must have row 0.
    #[simd]
    pub fn bring_in(&mut self, on: Mask<L>, kind: usize, light: bool, rows: &[u32; MOST_LANES]) {
        self.act_as(kind);
        let (fleets, outfit) = (self.fleets.as_mut().expect(POOLED), self.plan.as_ref());
        (fleets.rows, fleets.in_use, self.silent) = ([*rows, [0; MOST_LANES]], on, on);
        fleets.forget_foes();
        let blocks = if light { 1 } else { outfit.blocks() };
        self.in_columns = [if light { BLOCK } else { outfit.columns() }, BLOCK];
        fleets.load(on, Party::Me, &mut self.ships[0][..blocks * BLOCK]);
    }

    #[simd]
    pub fn put_back(&mut self, on: Mask<L>) {
        self.put_back_foe(self.lanes);
        self.chart_hp(Party::Me);
        let fleets = self.fleets.as_mut().expect(POOLED);
        let blocks = self.plan.as_ref().blocks().min(self.in_columns[0] / BLOCK);
        for (block, columns) in self.ships[0].as_chunks().0[..blocks].iter().enumerate() {
            scatter(self.lanes, on.bits(), &mut fleets.blocks[block..], &fleets.rows[0], columns);
        }
    }

    /// Before the chart is read, or another enemy becomes the foe.
    #[simd]
    pub(super) fn put_back_foe(&mut self, lanes: L) {
        let fleets = self.fleets.as_mut().expect(POOLED);
        let (changed, columns) =
            (std::mem::take(&mut fleets.changed), &self.ships[1].as_chunks().0[0]);
        if changed != 0 {
            scatter(lanes, changed, &mut fleets.blocks, &fleets.rows[1], columns);
            self.chart_hp(Party::Foe);
        }
    }

    #[inline(always)]
    fn chart_hp(&mut self, party: Party) {
        let (side, fleets) = (self.side_of(party), self.fleets.as_mut().expect(POOLED));
        let (hp, seat) = (&self.ships[party as usize][HP.0], &self.ships[party as usize][SEAT.0]);
        let uncharted =
            Mask::from_bits(self.lanes, std::mem::take(&mut fleets.uncharted[party as usize]));
        // Nothing asks which of one ship is the weakest.
        for lane in (uncharted & hp.gt(0)).when(self.seating.seats(side).len() > 1).each() {
            fleets.chart.mark_hp(
                self.duel_in[lane] as usize,
                side,
                seat.at(lane) as usize,
                hp.at(lane),
            );
        }
    }

    /// Makes the ships at `rows` the foes. Idle lanes must have row 0.
    #[simd]
    pub(super) fn face(&mut self, lanes: L, rows: &[u32; MOST_LANES]) {
        self.put_back_foe(lanes);
        let fleets = self.fleets.as_mut().expect(POOLED);
        fleets.rows[1] = *rows;
        fleets.load(fleets.in_use, Party::Foe, &mut self.ships[1][..BLOCK]);
        fleets.forget_foes();
    }

    /// Makes the ship in one seat the acting one.
    #[simd]
    pub fn bring_in_seat(&mut self, on: Mask<L>, seat: usize) {
        let (fleets, mut rows) = (self.fleets.as_ref().expect(POOLED), [0; MOST_LANES]);
        on.each().for_each(|lane| rows[lane] = fleets.row(self.duel_in[lane] as usize, seat));
        self.bring_in(on, self.seating.kind_of[seat], true, &rows);
    }

    /// Gives every ship that is still in a light turn, in seat order.
    #[inline(always)]
    pub fn each_ship(&mut self, on: Mask<L>, mut rule: impl FnMut(&mut Self, Mask<L>)) {
        if on.is_empty() {
            return;
        }
        let pooled = self.fleets.is_some();
        for seat in 0..self.seating.ships() {
            if pooled {
                self.bring_in_seat(on, seat)
            } else {
                self.act_as(seat)
            }
            rule(self, on & self[HP].gt(0));
            if pooled {
                self.put_back(on);
            }
        }
    }
}
