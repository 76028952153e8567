//! The rows in which a fleet's ships are kept between their turns.

use fearless_simd_macros::simd;

use super::field::{Field, HP, Party, SEAT};
use super::layout::ShipLayout;
use super::target_index::TargetIndex;
use crate::lanes::{BLOCK, Block, Col, Lanes, MAX_LANES, Mask, gather};
use crate::seating::{Seating, Side};

pub(super) const FLEETS_ONLY: &str = "only fleets are kept in rows";

/// How many ships each side of one duel has.
#[derive(Clone, Copy, Default)]
pub(super) struct SideCounts {
    pub still_in: [u16; 2],
    pub disengaged: [u16; 2],
    pub any_fled: [bool; 2],
    /// How many of each side's late squadrons are still to come.
    pub to_come: [u16; 2],
}

/// Slot 0 never holds a duel, so that idle lanes can read and write its first row.
pub(super) struct Rows<L: Lanes> {
    /// Each ship is a row of blocks, and each slot is a run of rows.
    pub blocks: Vec<Block<L>>,
    /// The rows of one slot at the start of a duel.
    pub initial: Vec<Block<L>>,
    /// Where each seat's row starts within its slot.
    pub offsets: Vec<u32>,
    /// Where each party's row starts, in each lane.
    pub current: [[u32; MAX_LANES]; 2],
    pub in_use: Mask<L>,
    /// A bit for each lane in which the foe's columns are newer than its row.
    pub dirty_foes: u64,
    /// For each party, a bit for each lane in which its HP are newer than the target index.
    pub dirty_hp: [u64; 2],

    /// The counts of each slot.
    pub counts: Vec<SideCounts>,
    /// Each side's squadrons that come later, in the order in which they do. Until then their HP are 0.
    pub late_squadrons: [Vec<usize>; 2],
    /// The distance at which the duel in each slot began.
    pub start_ranges: Vec<i64>,
    /// Whether each ship is disengaged, by its ship index.
    pub disengaged: Vec<bool>,

    pub index: TargetIndex<L>,
    /// The rank that each lane's foe had in the target index when it was picked out.
    pub foe_ranks: [i64; MAX_LANES],
    /// The lanes whose foe is known to be the weakest enemy.
    pub foe_is_weakest: Mask<L>,
    /// The lanes whose foe is known to be the nearest enemy.
    pub foe_is_nearest: Mask<L>,
    /// The position of the nearest enemy, in the lanes of `knows_nearest_position`.
    pub nearest_position: Col<L>,
    pub knows_nearest_position: Mask<L>,
}

impl<L: Lanes> Rows<L> {
    #[simd]
    pub fn new(
        lanes: L,
        seating: &Seating,
        layouts: &[&ShipLayout],
        slots: usize,
        has_positions: bool,
    ) -> Self {
        let (mut initial, mut offsets) = (Vec::new(), Vec::new());
        for (seat, &squadron) in seating.squadron_of.iter().enumerate() {
            let (layout, offset) = (layouts[squadron], initial.len());
            initial.resize(offset + layout.block_count(), [L::cell(0); BLOCK]);
            let row = initial[offset..].as_flattened_mut();
            row.iter_mut().zip(&layout.initial).for_each(|(cell, &value)| *cell = L::cell(value));
            row[SEAT.0] = L::cell(seat as i64);
            if layout.comes_later() {
                row[HP.0] = L::cell(0);
            }
            offsets.push(offset as u32);
        }
        let late_squadrons = Side::BOTH.map(|side| {
            let all = seating.squadrons_of(side);
            let mut late = Vec::from_iter(all.filter(|&squadron| layouts[squadron].comes_later()));
            late.sort_by_key(|&squadron| layouts[squadron].arrival);
            late
        });
        let none = Mask::none(lanes);
        Self {
            blocks: initial.repeat(slots),
            initial,
            offsets,
            current: [[0; MAX_LANES]; 2],
            in_use: none,
            dirty_foes: 0,
            dirty_hp: [0; 2],
            counts: vec![SideCounts::default(); slots],
            late_squadrons,
            start_ranges: vec![0; slots],
            disengaged: vec![false; slots * seating.ships()],
            index: TargetIndex::new(seating, slots, has_positions),
            foe_ranks: [0; MAX_LANES],
            foe_is_weakest: none,
            foe_is_nearest: none,
            nearest_position: Col::splat(lanes, 0),
            knows_nearest_position: none,
        }
    }

    /// The index of the block at which a ship's row starts.
    #[inline]
    pub fn row(&self, slot: usize, seat: usize) -> u32 {
        (slot * self.initial.len()) as u32 + self.offsets[seat]
    }

    #[inline]
    pub fn read(&self, row: u32, field: Field) -> i64 {
        self.blocks.as_flattened()[row as usize * BLOCK + field.0].into()
    }

    #[inline]
    pub fn write(&mut self, row: u32, field: Field, value: i64) {
        self.blocks.as_flattened_mut()[row as usize * BLOCK + field.0] = L::cell(value);
    }

    #[inline]
    pub fn get_in(&self, lane: usize, party: Party, field: Field) -> i64 {
        self.read(self.current[party as usize][lane % MAX_LANES], field)
    }

    #[inline]
    pub fn set_in(&mut self, lane: usize, party: Party, field: Field, value: i64) {
        self.write(self.current[party as usize][lane % MAX_LANES], field, value);
    }

    #[simd]
    pub fn get(&self, _lanes: L, party: Party, field: Field) -> Col<L> {
        Col::from_fn(self.in_use, |lane| self.get_in(lane, party, field))
    }

    #[simd]
    pub fn set(&mut self, on: Mask<L>, party: Party, field: Field, value: Col<L>) {
        on.iter().for_each(|lane| self.set_in(lane, party, field, value.lane(lane)));
    }

    /// The squadrons of a side that are still to come, with the next first.
    #[inline]
    pub fn to_come(&self, slot: usize, side: Side) -> &[usize] {
        let late = &self.late_squadrons[side as usize];
        &late[late.len() - usize::from(self.counts[slot].to_come[side as usize])..]
    }

    /// Whether a side has no ship in and none to come.
    #[inline]
    pub fn is_out(&self, slot: usize, side: Side) -> bool {
        let SideCounts { still_in, to_come, .. } = &self.counts[slot];
        still_in[side as usize] | to_come[side as usize] == 0
    }

    /// Makes a ship the foe in one lane, without loading its columns.
    #[inline]
    pub fn point_at_foe(&mut self, lane: usize, slot: usize, seat: usize) {
        self.current[Party::Foe as usize][lane % MAX_LANES] = self.row(slot, seat);
    }

    /// Forgets which enemy is the weakest and which is the nearest, in all but the lanes of `kept`.
    #[inline(always)]
    pub fn forget_foes_except(&mut self, kept: Mask<L>) {
        self.foe_is_weakest &= kept;
        self.foe_is_nearest &= kept;
        self.knows_nearest_position &= kept;
    }

    /// Copies the first blocks of a party's rows into its columns.
    #[inline(always)]
    pub fn load(&self, on: Mask<L>, party: Party, columns: &mut [Col<L>]) {
        let rows = &self.current[party as usize];
        for (block, columns) in columns.as_chunks_mut().0.iter_mut().enumerate() {
            gather(on.width(), on.bits(), &self.blocks[block..], rows, columns);
        }
    }
}
