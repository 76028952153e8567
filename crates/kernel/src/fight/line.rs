//! Ships as points on a line, and which enemy is nearest.

use fearless_simd_macros::simd;

use super::Party::Foe;
use super::berths::POOLED;
use super::targets::Search;
use super::{Battle, Fight, POSITION, SEAT};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::Language;

impl<L: Lanes, B: Battle> Fight<'_, L, B> {
    /// To the foe that is at hand.
    #[inline(always)]
    pub fn gap(&self) -> Col<L> {
        (self[POSITION] - self.get(Foe, POSITION)).abs()
    }

    /// To the nearest enemy.
    #[inline(always)]
    pub fn distance(&mut self, on: Mask<L>) -> Col<L> {
        (self.nearest_point(on) - self[POSITION]).abs()
    }

    /// Where the nearest enemy is.
    #[inline(always)]
    pub fn nearest_point(&mut self, on: Mask<L>) -> Col<L> {
        if !self.has_lone_enemy() {
            return self.sight(on);
        }
        self.find_weakest(on);
        self.get(Foe, POSITION)
    }

    #[simd]
    fn sight(&mut self, on: Mask<L>) -> Col<L> {
        let (position, enemy) = (self[POSITION], !self.side);
        self.put_back_foe(self.lanes);
        let fleets = self.fleets.as_mut().expect(POOLED);
        for lane in (on & !fleets.sighted).each() {
            let (enemies, here) = ((self.duel_in[lane] as usize, enemy), position.at(lane));
            let [down, up] = fleets.chart.gaps(self.lanes, enemies, here);
            let mut point =
                here.wrapping_add(std::hint::select_unpredictable(down < up, -down, up));
            if down == up {
                let (_, seat) = fleets.chart.weakest(self.lanes, enemies, 0, Some([here, up]));
                point = fleets.in_row(fleets.row(enemies.0, seat), POSITION);
            }
            fleets.nearest.put(lane, point);
        }
        fleets.sighted |= on;
        fleets.nearest
    }

    /// Makes a policy's `foe` the foe: the nearest enemy, or in a game with no positions, the weakest.
    #[inline(always)]
    pub fn find_foe(&mut self, on: Mask<L>) {
        if B::Language::HAS_DISTANCE { self.find_nearest(on) } else { self.find_weakest(on) }
    }

    /// Makes the nearest enemy the foe: the weakest, among equals.
    #[inline(always)]
    pub fn find_nearest(&mut self, on: Mask<L>) {
        let Some(fleets) = self.fleets.as_ref().filter(|_| !self.has_lone_enemy()) else {
            return self.find_weakest(on);
        };
        let unknown = on & !fleets.has_nearest;
        if !unknown.is_empty() {
            let distance = self.distance(unknown);
            self.search(unknown, Search::Nearest, Some(&distance));
        }
    }

    #[inline(always)]
    pub fn move_to(&mut self, on: Mask<L>, point: Col<L>) {
        let point = self.fit(on, point);
        let on = on & point.ne(self[POSITION]);
        self[POSITION].set(on, point);
        let seat = self[SEAT];
        if let Some(fleets) = &mut self.fleets {
            fleets.sighted &= !on;
            fleets.has_nearest &= !on;
            for lane in on.each() {
                let duel = self.duel_in[lane] as usize;
                fleets.chart.mark_point(duel, self.side, seat.at(lane) as usize, point.at(lane));
            }
        }
    }
}
