//! Starts duels, and moves a fleet's ships between their rows and the columns.
//!
//! The methods that the rules call do nothing with one ship a side, since both ships are always loaded.

use fearless_simd_macros::simd;

use super::field::{HP, POSITION, Party, SEAT};
use super::rows::{FLEETS_ONLY, SideCounts};
use super::store::ShipStore;
use crate::lanes::{BLOCK, Col, Lanes, MAX_LANES, Mask, scatter};
use crate::seating::Side;

/// Remembers which ships are the acting ones and their foes, so that they can be loaded again.
pub(crate) struct SavedParties<L: Lanes>(Option<SavedRows<L>>);

struct SavedRows<L: Lanes> {
    own: [u32; MAX_LANES],
    foes: [u32; MAX_LANES],
    in_use: Mask<L>,
    light: bool,
}

/// Lists a row for each lane of `on`, and row 0 for the idle lanes.
#[inline(always)]
fn rows_of<L: Lanes>(on: Mask<L>, row: impl Fn(usize) -> u32) -> [u32; MAX_LANES] {
    let mut rows = [0; MAX_LANES];
    on.iter().for_each(|lane| rows[lane] = row(lane));
    rows
}

/// The schedulers call these.
impl<L: Lanes> ShipStore<'_, L> {
    /// Puts new ships in some lanes of a store that has one ship a side.
    #[simd]
    pub fn start_pairs(&mut self, on: Mask<L>, start_range: Col<L>) {
        for (seat, layout) in self.layouts.iter().enumerate() {
            let ship = &mut self.columns[seat ^ self.side as usize];
            for (column, &initial) in ship.iter_mut().zip(&layout.initial) {
                column.set(on, initial);
            }
            ship[SEAT.0].set(on, seat);
            ship[POSITION.0].add_where(on.only_if(seat == 1), start_range);
        }
        self.over &= !on;
        self.fled = [self.fled[0] & !on, self.fled[1] & !on];
    }

    /// Puts new fleets in a slot. `ties` has a random word for each seat, to settle who is weakest.
    #[inline]
    pub fn start_fleets(&mut self, slot: usize, start_range: i64, ties: &[u32]) {
        let rows = self.rows.as_mut().expect(FLEETS_ONLY);
        let blocks = &mut rows.blocks[slot * rows.initial.len()..][..rows.initial.len()];
        blocks.copy_from_slice(&rows.initial);
        if start_range > 0 {
            for &offset in &rows.offsets[self.seating.seats(Side::B)] {
                blocks[offset as usize][POSITION.0] = L::cell(start_range);
            }
        }
        let hp = |seat: usize| rows.initial[rows.offsets[seat] as usize][HP.0].into();
        let still_in = Side::BOTH
            .map(|side| rows.index.reset(slot, side, start_range * side as i64, hp, ties));
        rows.counts[slot] = SideCounts { still_in, ..SideCounts::default() };
        rows.disengaged[slot * ties.len()..][..ties.len()].fill(false);
        if self.has_arrivals {
            self.hold_back_late_ships(slot, start_range);
        }
    }

    /// The row of one of a fleet's ships.
    #[inline]
    pub fn row(&self, slot: usize, seat: usize) -> u32 {
        self.rows.as_ref().expect(FLEETS_ONLY).row(slot, seat)
    }

    /// Whether the ship in a row is still in.
    #[inline]
    pub fn is_in(&self, row: u32) -> bool {
        self.rows.as_ref().expect(FLEETS_ONLY).read(row, HP) > 0
    }

    /// How many ships of each fleet in a slot are still in.
    #[inline]
    pub fn fleet_sizes(&self, slot: usize) -> [u16; 2] {
        self.rows.as_ref().expect(FLEETS_ONLY).counts[slot].still_in
    }

    /// Loads the ships in some rows as the acting ones. Idle lanes must have row 0.
    #[simd]
    pub fn load_rows(&mut self, on: Mask<L>, light: bool, own: &[u32; MAX_LANES]) {
        let (rows, layout) = (self.rows.as_mut().expect(FLEETS_ONLY), self.layouts[self.squadron]);
        (rows.current, rows.in_use) = ([*own, [0; MAX_LANES]], on);
        rows.forget_foes_except(Mask::none(self.lanes));
        let blocks = if light { 1 } else { layout.block_count() };
        self.loaded = [if light { BLOCK } else { layout.column_count() }, BLOCK];
        rows.load(on, Party::Me, &mut self.columns[0][..blocks * BLOCK]);
    }
}

/// The rules call these.
impl<L: Lanes> ShipStore<'_, L> {
    /// Loads one ship of the acting squadron in each lane, for a light turn.
    #[inline(always)]
    pub fn load_seats(&mut self, on: Mask<L>, seat: impl Fn(usize) -> usize) {
        if let Some(rows) = &self.rows {
            self.load_rows(on, true, &rows_of(on, |lane| rows.row(self.slot(lane), seat(lane))));
        }
    }

    /// Makes the enemy in some seat the foe in each lane of `on`. The other lanes are left with no foe.
    #[inline(always)]
    pub fn load_foes(&mut self, on: Mask<L>, seat: impl Fn(usize) -> usize) {
        if let Some(rows) = &self.rows {
            let foes = rows_of(on, |lane| rows.row(self.slot(lane), seat(lane)));
            self.load_foe_rows(self.lanes, &foes);
        }
    }

    /// Writes the acting ships and their foes back, as must be done before any others are loaded.
    #[inline(always)]
    pub fn unload(&mut self) {
        if self.rows.is_some() {
            self.unload_both(self.lanes);
        }
    }

    #[inline(always)]
    pub fn save_parties(&self) -> SavedParties<L> {
        SavedParties(self.rows.as_ref().map(|rows| {
            let [own, foes] = rows.current;
            SavedRows { own, foes, in_use: rows.in_use, light: self.loaded[0] == BLOCK }
        }))
    }

    /// Loads the saved foes as the acting ships, and the saved acting ships as their foes. The turn is
    /// light, so it leaves the scratch fields of the saved acting ships alone.
    #[inline(always)]
    pub fn load_swapped(&mut self, on: Mask<L>, saved: &SavedParties<L>) {
        let Some(saved) = &saved.0 else { return };
        self.load_rows(on, true, &rows_of(on, |lane| saved.foes[lane]));
        self.load_foe_rows(self.lanes, &rows_of(on, |lane| saved.own[lane]));
    }

    /// Loads the saved acting ships again. Their foes are restored by `restore_foes`.
    #[inline(always)]
    pub fn restore_own(&mut self, saved: &SavedParties<L>) {
        let Some(saved) = &saved.0 else { return };
        self.load_rows(saved.in_use, saved.light, &saved.own);
    }

    #[inline(always)]
    pub fn restore_foes(&mut self, saved: &SavedParties<L>) {
        let Some(saved) = &saved.0 else { return };
        self.load_foe_rows(self.lanes, &saved.foes);
    }

    #[simd]
    fn load_foe_rows(&mut self, lanes: L, foes: &[u32; MAX_LANES]) {
        self.unload_foes(lanes);
        let rows = self.rows.as_mut().expect(FLEETS_ONLY);
        rows.current[1] = *foes;
        rows.load(rows.in_use, Party::Foe, &mut self.columns[1][..BLOCK]);
        rows.forget_foes_except(Mask::none(lanes));
    }

    #[simd]
    fn unload_both(&mut self, lanes: L) {
        self.unload_foes(lanes);
        self.index_hp(Party::Me);
        let rows = self.rows.as_mut().expect(FLEETS_ONLY);
        let blocks = self.layouts[self.squadron].block_count().min(self.loaded[0] / BLOCK);
        for (block, columns) in self.columns[0].as_chunks().0[..blocks].iter().enumerate() {
            scatter(
                lanes,
                rows.in_use.bits(),
                &mut rows.blocks[block..],
                &rows.current[0],
                columns,
            );
        }
    }

    /// Writes the foes back, as must be done before the target index is read or a foe changes.
    #[simd]
    pub(super) fn unload_foes(&mut self, lanes: L) {
        let rows = self.rows.as_mut().expect(FLEETS_ONLY);
        let dirty = std::mem::take(&mut rows.dirty_foes);
        if dirty != 0 {
            let columns = &self.columns[1].as_chunks().0[0];
            scatter(lanes, dirty, &mut rows.blocks, &rows.current[1], columns);
            self.index_hp(Party::Foe);
        }
    }

    /// Copies the HP of a party into the target index, where they have changed.
    #[inline(always)]
    fn index_hp(&mut self, party: Party) {
        let (side, rows) = (self.side_of(party), self.rows.as_mut().expect(FLEETS_ONLY));
        let columns = &self.columns[party as usize];
        let (hp, seat) = (&columns[HP.0], &columns[SEAT.0]);
        let dirty = Mask::from_bits(self.lanes, std::mem::take(&mut rows.dirty_hp[party as usize]));
        // A side with one ship is never searched for its weakest.
        for lane in (dirty & hp.gt(0)).only_if(self.seating.seats(side).len() > 1).iter() {
            let slot = self.slots[lane] as usize;
            rows.index.set_hp(slot, side, seat.lane(lane) as usize, hp.lane(lane));
        }
    }
}
