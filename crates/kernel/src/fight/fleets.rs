//! Where a fleet's ships lie between turns, and how they come into lanes and go back.

use fearless_simd_macros::simd;

use super::chart::Chart;
use super::fields::{Field, HP, POSITION, Party, SEAT};
use super::{Battle, Fight};
use crate::lanes::{BLOCK, Block, Col, Lanes, MOST_LANES, Mask, gather, scatter};
use crate::seating::Side;

/// Duel 0 is never fought. It gives idle lanes somewhere to read and write.
pub(crate) struct Fleets<L: Lanes> {
    /// Each ship is a row of blocks, and each duel a run of rows.
    blocks: Vec<Block<L>>,
    fresh: Vec<Block<L>>,
    /// By seat: where its row starts within its duel.
    offsets: Vec<u32>,
    /// Where each party's row starts, in each lane.
    rows: [[u32; MOST_LANES]; 2],
    pub(super) in_use: Mask<L>,
    /// A bit for each lane in which the foe's columns are newer than its row, and in which each
    /// party's HP are newer than the chart.
    pub(super) changed: u64,
    pub(super) uncharted: [u64; 2],

    pub(super) chart: Chart<L>,
    /// By berth.
    pub(super) disengaged: Vec<bool>,
    /// That of each lane's foe when it was picked out.
    pub(super) weakness: [i64; MOST_LANES],
    /// The lanes whose foe is known to be the weakest enemy, and the nearest.
    pub(super) has_weakest: Mask<L>,
    pub(super) has_nearest: Mask<L>,
    /// Where the nearest enemy is, and the lanes in which that is known.
    pub(super) nearest: Col<L>,
    pub(super) sighted: Mask<L>,
}

impl<L: Lanes> Fleets<L> {
    #[simd]
    pub fn new(lanes: L, battle: &impl Battle, duels: usize) -> Self {
        let (mut fresh, mut offsets) = (Vec::new(), Vec::new());
        for (seat, &kind) in battle.seating().kind_of.iter().enumerate() {
            let (outfit, offset) = (battle.plans()[kind].as_ref(), fresh.len());
            fresh.resize(offset + outfit.blocks(), [L::cell(0); BLOCK]);
            let row = fresh[offset..].as_flattened_mut();
            row.iter_mut().zip(&outfit.fresh).for_each(|(cell, &value)| *cell = L::cell(value));
            row[SEAT.0] = L::cell(seat as i64);
            offsets.push(offset as u32);
        }
        let none = Mask::none(lanes);
        Self {
            blocks: fresh.repeat(duels),
            fresh,
            offsets,
            rows: [[0; MOST_LANES]; 2],
            in_use: none,
            changed: 0,
            uncharted: [0; 2],
            chart: Chart::new(battle.seating(), duels, !battle.start_ranges().is_empty()),
            disengaged: vec![false; duels * battle.seating().ships()],
            weakness: [0; MOST_LANES],
            nearest: Col::all(lanes, 0),
            sighted: none,
            has_weakest: none,
            has_nearest: none,
        }
    }

    #[inline]
    pub(super) fn row(&self, duel: usize, seat: usize) -> u32 {
        (duel * self.fresh.len()) as u32 + self.offsets[seat]
    }

    /// A field of the ship whose row starts here.
    #[inline]
    pub(super) fn in_row(&self, row: u32, field: Field) -> i64 {
        self.blocks.as_flattened()[row as usize * BLOCK + field.0].into()
    }

    #[inline]
    pub(super) fn cell(&self, lane: usize, party: Party, field: Field) -> i64 {
        self.in_row(self.rows[party as usize][lane % MOST_LANES], field)
    }

    #[inline]
    pub(super) fn put(&mut self, lane: usize, party: Party, field: Field, value: i64) {
        let row = self.rows[party as usize][lane % MOST_LANES] as usize;
        self.blocks.as_flattened_mut()[row * BLOCK + field.0] = L::cell(value);
    }

    #[simd]
    pub(super) fn fetch(&self, _lanes: L, party: Party, field: Field) -> Col<L> {
        Col::by_lane(self.in_use, |lane| self.cell(lane, party, field))
    }

    #[simd]
    pub(super) fn write(&mut self, on: Mask<L>, party: Party, field: Field, value: Col<L>) {
        on.each().for_each(|lane| self.put(lane, party, field, value.at(lane)));
    }

    #[inline]
    pub(super) fn point_at(&mut self, lane: usize, party: Party, row: u32) {
        self.rows[party as usize][lane % MOST_LANES] = row;
    }

    /// Reads the first blocks of a party's rows into its columns.
    #[inline(always)]
    pub(super) fn load(&self, on: Mask<L>, party: Party, columns: &mut [Col<L>]) {
        for (block, columns) in columns.as_chunks_mut().0.iter_mut().enumerate() {
            gather(
                on.lanes(),
                on.bits(),
                &self.blocks[block..],
                &self.rows[party as usize],
                columns,
            );
        }
    }
}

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
        let none = Mask::none(self.lanes);
        (fleets.rows, fleets.in_use, self.silent) = ([*rows, [0; MOST_LANES]], on, on);
        (fleets.has_weakest, fleets.has_nearest, fleets.sighted) = (none, none, none);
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
