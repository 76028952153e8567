//! Where a fleet's ships lie between turns.

use fearless_simd_macros::simd;

use super::chart::Chart;
use super::{Battle, Field, HP, Party, SEAT};
use crate::lanes::{BLOCK, Block, Col, Lanes, MOST_LANES, Mask, gather};
use crate::seating::Side;

/// Duel 0 is never fought. It gives idle lanes somewhere to read and write.
pub(crate) struct Fleets<L: Lanes> {
    /// Each ship is a row of blocks, and each duel a run of rows.
    pub(super) blocks: Vec<Block<L>>,
    pub(super) fresh: Vec<Block<L>>,
    /// By seat: where its row starts within its duel.
    pub(super) offsets: Vec<u32>,
    /// Where each party's row starts, in each lane.
    pub(super) rows: [[u32; MOST_LANES]; 2],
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

    /// Puts out a ship that is in no lane. Says whether it was in.
    pub(super) fn sink(&mut self, duel: usize, side: Side, seat: usize) -> bool {
        let row = self.row(duel, seat) as usize;
        self.chart.strike_off(duel, side, seat);
        std::mem::replace(&mut self.blocks[row][HP.0], L::cell(0)).into() > 0
    }

    /// For when anything may have happened to any ship.
    #[inline(always)]
    pub(super) fn forget_foes(&mut self) {
        let none = Mask::none(self.in_use.lanes());
        (self.has_weakest, self.has_nearest, self.sighted) = (none, none, none);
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
