//! A copy of each fleet's HP and positions, laid out so that each lane of a vector is one ship.
//!
//! Scanning a whole side takes a few instructions and no branch, which beats keeping ships sorted.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;

use crate::lanes::Lanes;
use crate::seating::{Seating, Side};

type Vector<L> = <<L as Lanes>::ShipLanes as Lanes>::Vector;
type Cell<L> = <<L as Lanes>::ShipLanes as Lanes>::Cell;

/// A ship's rank is its HP, followed by this many bits of tie-break. The lowest rank is the weakest.
const TIE_BITS: u32 = 10;
const TIE_MASK: i64 = (1 << TIE_BITS) - 1;

pub(super) struct TargetIndex<L: Lanes> {
    /// The rank of each ship. Each side of each slot is padded to whole vectors.
    ranks: Vec<Cell<L>>,
    /// The position of each ship, laid out as `ranks` is. It is empty in a game with no positions.
    positions: Vec<Cell<L>>,
    /// Each side's seats in the order of their tie-breaks, laid out as `ranks` is.
    seats_by_tie: Vec<u16>,
    /// The rank and seat of the weakest ship of each slot and side. A rank of 0 means unknown.
    weakest: Vec<[(u32, u32); 2]>,
    seats: [Range<usize>; 2],
    padded: [usize; 2],
}

impl<L: Lanes> TargetIndex<L> {
    /// The rank and the position of a ship that is out.
    const GONE: i64 = L::ShipLanes::MAX;

    pub fn new(seating: &Seating, slots: usize, has_positions: bool) -> Self {
        let seats = Side::BOTH.map(|side| seating.seats(side));
        let padded = seats.each_ref().map(|seats| seats.len().next_multiple_of(Vector::<L>::LEN));
        let ranks = vec![L::ShipLanes::cell(Self::GONE); slots * (padded[0] + padded[1])];
        let positions = if has_positions { ranks.clone() } else { Vec::new() };
        let (seats_by_tie, weakest) = (vec![0; ranks.len()], vec![[(0, 0); 2]; slots]);
        Self { ranks, positions, seats_by_tie, weakest, seats, padded }
    }

    #[inline]
    fn entries(&self, slot: usize, side: Side) -> Range<usize> {
        let first = slot * (self.padded[0] + self.padded[1]) + side as usize * self.padded[0];
        first..first + self.padded[side as usize]
    }

    #[inline]
    fn entry(&self, slot: usize, side: Side, seat: usize) -> usize {
        self.entries(slot, side).start + seat - self.seats[side as usize].start
    }

    /// Enters one side of a new duel, and returns how many of its ships are in. `ties` has a random
    /// word for each seat, from which a Fisher-Yates shuffle gives the tie-breaks.
    #[inline]
    pub fn reset(
        &mut self,
        slot: usize,
        side: Side,
        position: i64,
        hp: impl Fn(usize) -> i64,
        ties: &[u32],
    ) -> u16 {
        let (entries, seats) = (self.entries(slot, side), self.seats[side as usize].clone());
        let by_tie = &mut self.seats_by_tie[entries.clone()][..seats.len()];
        for (tie, seat) in seats.clone().enumerate() {
            let swapped = tie - ((u64::from(ties[seat]) * (tie as u64 + 1)) >> u32::BITS) as usize;
            by_tie[tie] = by_tie[swapped];
            by_tie[swapped] = seat as u16;
        }
        self.weakest[slot][side as usize].0 = 0;
        let mut still_in = 0;
        for (tie, &seat) in by_tie.iter().enumerate() {
            let (entry, hp) = (entries.start + usize::from(seat) - seats.start, hp(seat.into()));
            let rank = if hp > 0 { hp << TIE_BITS | tie as i64 } else { Self::GONE };
            self.ranks[entry] = L::ShipLanes::cell(rank);
            still_in += u16::from(hp > 0);
        }
        if self.has_positions() {
            self.positions[entries][..seats.len()].fill(L::ShipLanes::cell(position));
        }
        still_in
    }

    /// Enters some ships that were not in at the start of the duel.
    pub fn insert(
        &mut self,
        slot: usize,
        side: Side,
        seats: &Range<usize>,
        [hp, position]: [i64; 2],
    ) {
        let first = self.entries(slot, side).start;
        for tie in 0..self.seats[side as usize].len() {
            let seat = self.seats_by_tie[first + tie].into();
            if seats.contains(&seat) {
                let entry = self.entry(slot, side, seat);
                self.ranks[entry] = L::ShipLanes::cell(hp << TIE_BITS | tie as i64);
                if self.has_positions() {
                    self.set_position(slot, side, seat, position);
                }
            }
        }
        self.weakest[slot][side as usize].0 = 0;
    }

    #[inline]
    pub fn has_positions(&self) -> bool {
        !self.positions.is_empty()
    }

    #[inline]
    pub fn set_hp(&mut self, slot: usize, side: Side, seat: usize, hp: i64) {
        let entry = self.entry(slot, side, seat);
        let rank = hp << TIE_BITS | self.ranks[entry].into() & TIE_MASK;
        self.ranks[entry] = L::ShipLanes::cell(rank);
        // If the weakest ship has healed, nobody knows which is the weakest now.
        let (changed, weakest) =
            ((rank as u32, seat as u32), &mut self.weakest[slot][side as usize]);
        let otherwise = (weakest.0 * u32::from(weakest.1 != changed.1), weakest.1);
        *weakest = select_unpredictable(changed.0 <= weakest.0, changed, otherwise);
    }

    #[inline]
    pub fn set_position(&mut self, slot: usize, side: Side, seat: usize, position: i64) {
        let entry = self.entry(slot, side, seat);
        self.positions[entry] = L::ShipLanes::cell(position);
    }

    #[inline]
    pub fn remove(&mut self, slot: usize, side: Side, seat: usize) {
        let entry = self.entry(slot, side, seat);
        self.ranks[entry] = L::ShipLanes::cell(Self::GONE);
        self.weakest[slot][side as usize].0 = 0;
        if self.has_positions() {
            self.set_position(slot, side, seat, Self::GONE);
        }
    }

    #[inline]
    pub fn tie_break(&self, slot: usize, side: Side, seat: usize) -> i64 {
        self.ranks[self.entry(slot, side, seat)].into() & TIE_MASK
    }

    /// The rank and seat of a side's weakest ship. The rank is 0 if they are not known.
    #[inline]
    pub fn cached_weakest(&self, slot: usize, side: Side) -> (i64, usize) {
        let (rank, seat) = self.weakest[slot][side as usize];
        (rank.into(), seat as usize)
    }

    #[inline]
    pub fn cache_weakest(&mut self, slot: usize, side: Side, (rank, seat): (i64, usize)) {
        self.weakest[slot][side as usize] = (rank as u32, seat as u32);
    }

    #[inline(always)]
    fn splat(lanes: L, number: i64) -> Vector<L> {
        SimdBase::splat(lanes.token(), L::ShipLanes::cell(number))
    }

    /// Finds the weakest ship of a side whose rank is above `after`. `near` can limit the search to a
    /// position and some feet around it. Returns the ship's rank and seat, or 0 and any seat.
    #[inline(always)]
    pub fn weakest(
        &self,
        lanes: L,
        (slot, side): (usize, Side),
        after: i64,
        near: Option<[i64; 2]>,
    ) -> (i64, usize) {
        let (all, gone) = (self.entries(slot, side), Self::splat(lanes, Self::GONE));
        let mut least = gone;
        for first in all.clone().step_by(Vector::<L>::LEN) {
            let entries = first..first + Vector::<L>::LEN;
            let ranks = Vector::<L>::from_slice(lanes.token(), &self.ranks[entries.clone()]);
            let mut wanted = ranks.simd_gt(Self::splat(lanes, after));
            if let Some([position, feet]) = near {
                let positions = Vector::<L>::from_slice(lanes.token(), &self.positions[entries]);
                let distances = (positions - Self::splat(lanes, position)).abs();
                wanted &= distances.simd_le(Self::splat(lanes, feet));
            }
            least = least.min(wanted.select(ranks, gone));
        }
        let least: i64 = least.reduce_min().into();
        let least = select_unpredictable(least == Self::GONE, 0, least);
        (least, self.seats_by_tie[all.start + (least & TIE_MASK) as usize].into())
    }

    /// The distances to a side's nearest ship below `position`, and to its nearest at or above it.
    #[inline(always)]
    pub fn gaps(&self, lanes: L, (slot, side): (usize, Side), position: i64) -> [i64; 2] {
        let [here, gone] = [Self::splat(lanes, position), Self::splat(lanes, Self::GONE)];
        let [mut down, mut up] = [gone; 2];
        for positions in self.positions[self.entries(slot, side)].chunks_exact(Vector::<L>::LEN) {
            let positions = Vector::<L>::from_slice(lanes.token(), positions);
            let below = positions.simd_lt(here);
            down = down.min(below.select(here - positions, gone));
            up = up.min((below | positions.simd_eq(gone)).select(gone, positions - here));
        }
        [down.reduce_min().into(), up.reduce_min().into()]
    }
}
