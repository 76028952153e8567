//! A copy of each fleet's HP and positions, turned sideways: here a lane is a ship.
//!
//! Reading a whole side takes a few instructions and no branch, so it beats keeping ships in order.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;

use crate::lanes::Lanes;
use crate::seating::{Seating, Side};

type Vector<L> = <<L as Lanes>::Sideways as Lanes>::Vector;
type Cell<L> = <<L as Lanes>::Sideways as Lanes>::Cell;

/// A ship's weakness is its HP, above its place in the order that settles ties.
const TIE_BITS: u32 = 10;

pub(super) struct Chart<L: Lanes> {
    /// These three have an entry for each ship, and each side is padded to whole vectors.
    weakness: Vec<Cell<L>>,
    points: Vec<Cell<L>>,
    /// Each side's seats, in the order that settles ties.
    tied: Vec<u16>,
    /// By duel and side: the weakness and seat of the weakest. A weakness of 0 is not known.
    weakest: Vec<[(u32, u32); 2]>,
    seats: [Range<usize>; 2],
    padded: [usize; 2],
    has_points: bool,
}

impl<L: Lanes> Chart<L> {
    /// Both numbers of a ship that is out.
    const GONE: i64 = L::Sideways::MOST;

    pub fn new(seating: &Seating, duels: usize, has_points: bool) -> Self {
        let seats = Side::BOTH.map(|side| seating.seats(side));
        let padded = seats.each_ref().map(|seats| seats.len().next_multiple_of(Vector::<L>::LEN));
        let weakness = vec![L::Sideways::cell(Self::GONE); duels * (padded[0] + padded[1])];
        let points = if has_points { weakness.clone() } else { Vec::new() };
        Self {
            tied: vec![0; weakness.len()],
            weakest: vec![[(0, 0); 2]; duels],
            weakness,
            points,
            seats,
            padded,
            has_points,
        }
    }

    #[inline]
    fn span(&self, duel: usize, side: Side) -> Range<usize> {
        let first = duel * (self.padded[0] + self.padded[1]) + side as usize * self.padded[0];
        first..first + self.padded[side as usize]
    }

    #[inline]
    fn entry(&self, duel: usize, side: Side, seat: usize) -> usize {
        self.span(duel, side).start + seat - self.seats[side as usize].start
    }

    /// `ties` has a random word for each seat. Returns how many of the side's ships are in.
    #[inline]
    pub fn launch(
        &mut self,
        duel: usize,
        side: Side,
        point: i64,
        hp: impl Fn(usize) -> i64,
        ties: &[u32],
    ) -> u16 {
        let (span, seats) = (self.span(duel, side), self.seats[side as usize].clone());
        let tied = &mut self.tied[span.clone()][..seats.len()];
        for (place, seat) in seats.clone().enumerate() {
            let swapped =
                place - ((u64::from(ties[seat]) * (place as u64 + 1)) >> u32::BITS) as usize;
            tied[place] = tied[swapped];
            tied[swapped] = seat as u16;
        }
        self.weakest[duel][side as usize].0 = 0;
        let mut afloat = 0;
        for (place, &seat) in tied.iter().enumerate() {
            let (entry, hp) = (span.start + usize::from(seat) - seats.start, hp(seat.into()));
            self.weakness[entry] =
                L::Sideways::cell(if hp > 0 { hp << TIE_BITS | place as i64 } else { Self::GONE });
            afloat += u16::from(hp > 0);
        }
        if self.has_points {
            self.points[span][..seats.len()].fill(L::Sideways::cell(point));
        }
        afloat
    }

    #[inline]
    pub fn mark_hp(&mut self, duel: usize, side: Side, seat: usize, hp: i64) {
        let entry = self.entry(duel, side, seat);
        let weakness = hp << TIE_BITS | self.weakness[entry].into() & ((1 << TIE_BITS) - 1);
        self.weakness[entry] = L::Sideways::cell(weakness);
        let (marked, weakest) =
            ((weakness as u32, seat as u32), &mut self.weakest[duel][side as usize]);
        let otherwise = (weakest.0 * u32::from(weakest.1 != marked.1), weakest.1);
        *weakest = select_unpredictable(marked.0 <= weakest.0, marked, otherwise);
    }

    #[inline]
    pub fn mark_point(&mut self, duel: usize, side: Side, seat: usize, point: i64) {
        let entry = self.entry(duel, side, seat);
        self.points[entry] = L::Sideways::cell(point);
    }

    #[inline]
    pub fn strike_off(&mut self, duel: usize, side: Side, seat: usize) {
        let entry = self.entry(duel, side, seat);
        self.weakness[entry] = L::Sideways::cell(Self::GONE);
        self.weakest[duel][side as usize].0 = 0;
        if self.has_points {
            self.mark_point(duel, side, seat, Self::GONE);
        }
    }

    /// The seats of a side's ships that are still in.
    #[inline]
    pub fn afloat(&self, duel: usize, side: Side) -> impl Iterator<Item = usize> {
        let ships = self.seats[side as usize].clone().zip(&self.weakness[self.span(duel, side)]);
        ships.filter(|&(_, &weakness)| weakness.into() != Self::GONE).map(|(seat, _)| seat)
    }

    /// A ship's HP, and its place in the order that settles ties.
    #[inline]
    pub fn standing(&self, duel: usize, side: Side, seat: usize) -> (i64, i64) {
        let weakness = self.weakness[self.entry(duel, side, seat)].into();
        (weakness >> TIE_BITS, weakness & ((1 << TIE_BITS) - 1))
    }

    #[inline]
    pub fn known_weakest(&self, duel: usize, side: Side) -> (i64, usize) {
        let (weakness, seat) = self.weakest[duel][side as usize];
        (weakness.into(), seat as usize)
    }

    #[inline]
    pub fn know_weakest(&mut self, duel: usize, side: Side, (weakness, seat): (i64, usize)) {
        self.weakest[duel][side as usize] = (weakness as u32, seat as u32);
    }

    #[inline(always)]
    fn splat(lanes: L, number: i64) -> Vector<L> {
        SimdBase::splat(lanes.token(), L::Sideways::cell(number))
    }

    /// The weakest ship of a side that is less weak than `after`, and within some feet of a point
    /// if that is given. Returns its weakness and its seat, or 0 and any seat.
    #[inline(always)]
    pub fn weakest(
        &self,
        lanes: L,
        (duel, side): (usize, Side),
        after: i64,
        near: Option<[i64; 2]>,
    ) -> (i64, usize) {
        let (span, gone) = (self.span(duel, side), Self::splat(lanes, Self::GONE));
        let mut least = gone;
        for first in span.clone().step_by(Vector::<L>::LEN) {
            let entries = first..first + Vector::<L>::LEN;
            let weakness = Vector::<L>::from_slice(lanes.token(), &self.weakness[entries.clone()]);
            let mut counts = weakness.simd_gt(Self::splat(lanes, after));
            if let Some([point, feet]) = near {
                let points = Vector::<L>::from_slice(lanes.token(), &self.points[entries]);
                counts &=
                    (points - Self::splat(lanes, point)).abs().simd_le(Self::splat(lanes, feet));
            }
            least = least.min(counts.select(weakness, gone));
        }
        let least: i64 = least.reduce_min().into();
        let least = select_unpredictable(least == Self::GONE, 0, least);
        (least, self.tied[span.start + least as usize % (1 << TIE_BITS)].into())
    }

    /// To the nearest ship of a side down the line, and to the nearest at `point` or up from it.
    #[inline(always)]
    pub fn gaps(&self, lanes: L, (duel, side): (usize, Side), point: i64) -> [i64; 2] {
        let [here, gone] = [Self::splat(lanes, point), Self::splat(lanes, Self::GONE)];
        let [mut down, mut up] = [gone; 2];
        for points in self.points[self.span(duel, side)].chunks_exact(Vector::<L>::LEN) {
            let points = Vector::<L>::from_slice(lanes.token(), points);
            let below = points.simd_lt(here);
            down = down.min(below.select(here - points, gone));
            up = up.min((below | points.simd_eq(gone)).select(gone, points - here));
        }
        [down.reduce_min().into(), up.reduce_min().into()]
    }
}
