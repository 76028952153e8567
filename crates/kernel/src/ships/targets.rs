//! Picks out the weakest or the nearest enemy to be the foe, and moves ships along the line.

use std::hint::select_unpredictable;

use fearless_simd_macros::simd;

use super::field::Party::Foe;
use super::field::{POSITION, SEAT};
use super::rows::FLEETS_ONLY;
use super::store::ShipStore;
use crate::lanes::{BLOCK, Col, Lanes, Mask};

/// Which enemy a search of the target index is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    Weakest,
    /// The weakest within a distance that is known to be that of the nearest enemy.
    Nearest,
    /// The next weakest after the current foe.
    NextWeakest,
}

impl<L: Lanes> ShipStore<'_, L> {
    #[inline]
    pub fn has_lone_enemy(&self) -> bool {
        self.seating.seats(!self.side).len() == 1
    }

    /// Makes the weakest enemy the foe.
    #[inline(always)]
    pub fn find_weakest(&mut self, on: Mask<L>) {
        let Some(rows) = &self.rows else { return };
        let unknown = on & !rows.foe_is_weakest;
        if !unknown.is_empty() {
            self.search(unknown, Search::Weakest, None);
        }
    }

    /// Makes the next weakest enemy `within` some feet the foe, and returns the lanes that have one.
    /// There must be several enemies.
    #[inline(always)]
    pub fn find_next_weakest(&mut self, on: Mask<L>, within: Option<u32>) -> Mask<L> {
        let feet = Col::splat(self.lanes, within.unwrap_or(0));
        self.search(on, Search::NextWeakest, within.and(Some(&feet)))
    }

    /// Makes the nearest enemy the foe. Of several that are equally near, it takes the weakest.
    #[inline(always)]
    pub fn find_nearest(&mut self, on: Mask<L>) {
        let Some(rows) = self.rows.as_ref().filter(|_| !self.has_lone_enemy()) else {
            return self.find_weakest(on);
        };
        let unknown = on & !rows.foe_is_nearest;
        if !unknown.is_empty() {
            let distance = self.distance_to_nearest(unknown);
            self.search(unknown, Search::Nearest, Some(&distance));
        }
    }

    /// Forgets which enemy is the weakest and the nearest, so that the next search starts afresh.
    #[inline(always)]
    pub fn forget_foes(&mut self) {
        if let Some(rows) = &mut self.rows {
            rows.forget_foes_except(Mask::none(self.lanes));
        }
    }

    /// An enemy's place in the random order that settles ties. The lowest counts as the weakest.
    #[inline]
    pub fn tie_break(&self, lane: usize, seat: usize) -> i64 {
        self.rows.as_ref().map_or(0, |rows| rows.index.tie_break(self.slot(lane), !self.side, seat))
    }

    #[inline(always)]
    pub fn distance_to_foe(&self) -> Col<L> {
        (self[POSITION] - self.get(Foe, POSITION)).abs()
    }

    #[inline(always)]
    pub fn distance_to_nearest(&mut self, on: Mask<L>) -> Col<L> {
        (self.nearest_position(on) - self[POSITION]).abs()
    }

    /// The position of the nearest enemy.
    #[inline(always)]
    pub fn nearest_position(&mut self, on: Mask<L>) -> Col<L> {
        if !self.has_lone_enemy() {
            return self.search_for_nearest_position(on);
        }
        self.find_weakest(on);
        self.get(Foe, POSITION)
    }

    /// Moves the acting ship.
    #[inline(always)]
    pub fn move_to(&mut self, on: Mask<L>, position: Col<L>) {
        let (on, seat) = (on & position.ne(self[POSITION]), self[SEAT]);
        self[POSITION].set(on, position);
        if let Some(rows) = &mut self.rows {
            rows.knows_nearest_position &= !on;
            rows.foe_is_nearest &= !on;
            for lane in on.iter() {
                let (slot, seat) = (self.slots[lane] as usize, seat.lane(lane) as usize);
                rows.index.set_position(slot, self.side, seat, position.lane(lane));
            }
        }
    }

    #[simd]
    fn search_for_nearest_position(&mut self, on: Mask<L>) -> Col<L> {
        let (position, enemy) = (self[POSITION], !self.side);
        self.unload_foes(self.lanes);
        let rows = self.rows.as_mut().expect(FLEETS_ONLY);
        for lane in (on & !rows.knows_nearest_position).iter() {
            let (slot, here) = (self.slots[lane] as usize, position.lane(lane));
            let [down, up] = rows.index.gaps(self.lanes, (slot, enemy), here);
            let mut nearest = here.wrapping_add(select_unpredictable(down < up, -down, up));
            if down == up {
                let (_, seat) = rows.index.weakest(self.lanes, (slot, enemy), 0, Some([here, up]));
                nearest = rows.read(rows.row(slot, seat), POSITION);
            }
            rows.nearest_position.set_lane(lane, nearest);
        }
        rows.knows_nearest_position |= on;
        rows.nearest_position
    }

    /// Makes an enemy `within` some feet the foe, and returns the lanes that have one.
    #[simd]
    fn search(&mut self, on: Mask<L>, search: Search, within: Option<&Col<L>>) -> Mask<L> {
        self.unload_foes(self.lanes);
        let (enemy, mut unknown) = (!self.side, on.bits());
        let (rows, seats) = (self.rows.as_mut().expect(FLEETS_ONLY), self.seating.seats(enemy));
        if seats.len() == 1 {
            on.iter()
                .for_each(|lane| rows.point_at_foe(lane, self.slots[lane] as usize, seats.start));
            unknown = 0;
        }
        for lane in Mask::from_bits(self.lanes, unknown).only_if(search == Search::Weakest).iter() {
            let slot = self.slots[lane] as usize;
            let (rank, seat) = rows.index.cached_weakest(slot, enemy);
            rows.point_at_foe(lane, slot, seat);
            rows.foe_ranks[lane] = rank;
            unknown ^= u64::from(rank > 0) << lane;
        }
        let (position, mut missed) = (&self.columns[0][POSITION.0], 0);
        for lane in Mask::from_bits(self.lanes, unknown).iter() {
            let slot = self.slots[lane] as usize;
            let after = if search == Search::NextWeakest { rows.foe_ranks[lane] } else { 0 };
            let near = within.map(|feet| [position.lane(lane), feet.lane(lane)]);
            let (rank, seat) = rows.index.weakest(self.lanes, (slot, enemy), after, near);
            if search == Search::Weakest {
                rows.index.cache_weakest(slot, enemy, (rank, seat));
            }
            rows.point_at_foe(lane, slot, seat);
            rows.foe_ranks[lane] = rank;
            missed |= u64::from(rank == 0) << lane;
        }
        rows.load(on, Foe, &mut self.columns[1][..BLOCK]);
        rows.foe_is_weakest = (rows.foe_is_weakest & !on) | on.only_if(search == Search::Weakest);
        rows.foe_is_nearest = (rows.foe_is_nearest & !on) | on.only_if(search == Search::Nearest);
        on & !Mask::from_bits(self.lanes, missed)
    }
}
