//! Picking out an enemy to be the foe, and counting a side's ships.

use fearless_simd_macros::simd;

use super::Party::{self, Foe};
use super::berths::POOLED;
use super::{Battle, Fight, HP, POSITION};
use crate::dice::{Cup, Purpose};
use crate::lanes::{BLOCK, Col, Lanes, MOST_LANES, Mask};
use crate::policy::Target;

/// Where a search of the enemies starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    Weakest,
    /// The weakest again, but it is known that none is nearer than those it looks at.
    Nearest,
    /// The next weakest after the foe.
    Foe,
}

impl<L: Lanes, B: Battle> Fight<'_, L, B> {
    #[inline]
    pub(super) fn has_lone_enemy(&self) -> bool {
        self.seating.seats(!self.side).len() == 1
    }

    /// Makes the weakest enemy the foe.
    #[inline(always)]
    pub fn find_weakest(&mut self, on: Mask<L>) {
        let Some(unknown) = self.fleets.as_ref().map(|fleets| on & !fleets.has_weakest) else {
            return;
        };
        if !unknown.is_empty() {
            self.search(unknown, Search::Weakest, None);
        }
    }

    /// Makes the weakest enemy that is `wanted` the foe, and returns the lanes that have one.
    /// It need not look beyond `range`, if no enemy further off can be wanted.
    #[inline(always)]
    pub fn weakest_that(
        &mut self,
        on: Mask<L>,
        range: Option<u32>,
        wanted: impl Fn(&Self, Mask<L>) -> Mask<L>,
    ) -> Mask<L> {
        self.find_weakest(on);
        let (mut found, mut unsettled) = (Mask::none(self.lanes), on);
        loop {
            found |= unsettled & wanted(self, unsettled);
            unsettled &= !found;
            if self.has_lone_enemy() || unsettled.is_empty() {
                return found;
            }
            let range = match range {
                Some(range) => Some(&Col::all(self.lanes, range)),
                None => None,
            };
            unsettled = self.search(unsettled, Search::Foe, range);
        }
    }

    /// Whether the acting ship's shots go to the weakest enemy that they can.
    #[inline]
    pub fn targets_the_weakest(&self) -> bool {
        self.plan.as_ref().target == Target::Weakest || self.has_lone_enemy()
    }

    /// Makes its policy's choice among the enemies that are `legal` the foe, and returns the lanes that
    /// have one. `dice` are those of the shot.
    #[simd]
    pub fn choose_target(
        &mut self,
        on: Mask<L>,
        dice: &Cup<L>,
        legal: impl Fn(&Self, Mask<L>) -> Mask<L>,
    ) -> Mask<L> {
        let (enemy, mut found) = (!self.side, Mask::none(self.lanes));
        let (mut least, mut chosen, mut rows) =
            ([(i64::MAX, 0); MOST_LANES], [0; MOST_LANES], [0; MOST_LANES]);
        for seat in self.seating.seats(enemy) {
            on.each().for_each(|lane| rows[lane] = self.row(self.duel_in[lane] as usize, seat));
            self.face(self.lanes, &rows);
            let afloat = on & self.get(Foe, HP).gt(0);
            let (legal, vital) = (
                afloat & legal(self, afloat),
                B::traits(&self.battle.plans()[self.seating.kind_of[seat]]).vital,
            );
            for lane in legal.each() {
                let (hp, tie) = self.fleets.as_ref().expect(POOLED).chart.standing(
                    self.duel_in[lane] as usize,
                    enemy,
                    seat,
                );
                let rank = match self.plan.as_ref().target {
                    Target::Vital if vital => hp - i64::from(i32::MAX),
                    Target::Weakest | Target::Vital => hp,
                    Target::Strongest => -hp,
                    Target::Random => dice.stream(lane, Purpose::Target).word_after(seat).into(),
                };
                if (rank, tie) < least[lane] {
                    (least[lane], chosen[lane]) = ((rank, tie), rows[lane]);
                }
            }
            found |= legal;
        }
        self.face(self.lanes, &chosen);
        found
    }

    /// Makes the weakest enemy the foe, among those `within` some feet. Returns the lanes that
    /// have one.
    #[simd]
    pub(super) fn search(&mut self, on: Mask<L>, from: Search, within: Option<&Col<L>>) -> Mask<L> {
        self.put_back_foe(self.lanes);
        let (enemy, mut unknown) = (!self.side, on.bits());
        let fleets = self.fleets.as_mut().expect(POOLED);
        if self.seating.seats(enemy).len() == 1 {
            let seat = self.seating.seats(enemy).start;
            on.each().for_each(|lane| {
                fleets.point_at(lane, Foe, fleets.row(self.duel_in[lane] as usize, seat))
            });
            unknown = 0;
        }
        for lane in Mask::from_bits(self.lanes, unknown).when(from == Search::Weakest).each() {
            let duel = self.duel_in[lane] as usize;
            let (weakness, seat) = fleets.chart.known_weakest(duel, enemy);
            fleets.point_at(lane, Foe, fleets.row(duel, seat));
            fleets.weakness[lane] = weakness;
            unknown ^= u64::from(weakness > 0) << lane;
        }
        let (position, mut missed) = (&self.ships[0][POSITION.0], 0);
        for lane in Mask::from_bits(self.lanes, unknown).each() {
            let (duel, after) = (
                self.duel_in[lane] as usize,
                if from == Search::Foe { fleets.weakness[lane] } else { 0 },
            );
            let near = within.map(|feet| [position.at(lane), feet.at(lane)]);
            let (weakness, seat) = fleets.chart.weakest(self.lanes, (duel, enemy), after, near);
            if from == Search::Weakest {
                fleets.chart.know_weakest(duel, enemy, (weakness, seat));
            }
            fleets.point_at(lane, Foe, fleets.row(duel, seat));
            fleets.weakness[lane] = weakness;
            missed |= u64::from(weakness == 0) << lane;
        }
        fleets.load(on, Foe, &mut self.ships[1][..BLOCK]);
        fleets.has_weakest = (fleets.has_weakest & !on) | on.when(from == Search::Weakest);
        fleets.has_nearest = (fleets.has_nearest & !on) | on.when(from == Search::Nearest);
        on & !Mask::from_bits(self.lanes, missed)
    }

    /// How many ships of a party's side are still in.
    #[simd]
    pub fn ships_in(&self, on: Mask<L>, party: Party) -> Col<L> {
        Col::by_lane(on, |lane| self.duel(lane).ships[self.side_of(party) as usize].into())
    }

    /// The lanes of `on` in which the ship in `seat` is still in. The fight must be going on.
    #[inline(always)]
    pub fn still_in(&self, on: Mask<L>, seat: Col<L>) -> Mask<L> {
        let Some(fleets) = &self.fleets else { return on };
        let row = |lane: usize| fleets.row(self.duel_in[lane] as usize, seat.at(lane) as usize);
        Col::by_lane(on, |lane| fleets.in_row(row(lane), HP)).gt(0)
    }

    /// The lanes of `on` in which some enemy that is still in is of a kind that is `wanted`.
    #[simd]
    pub fn any_enemy(&self, on: Mask<L>, wanted: impl Fn(&B::Plan) -> bool) -> Mask<L> {
        let kinds = self.enemy_plans.iter().filter(|plan| wanted(plan)).count();
        let Some(fleets) = self.fleets.as_ref().filter(|_| kinds % self.enemy_plans.len() > 0)
        else {
            return on.when(kinds > 0);
        };
        let any = |lane: usize| {
            let mut seats = fleets.chart.afloat(self.duel_in[lane] as usize, !self.side);
            seats.any(|seat| wanted(&self.battle.plans()[self.seating.kind_of[seat]])).into()
        };
        Col::by_lane(on, any).gt(0)
    }

    /// A game may count some ships as disengaged. It must say so whenever that changes.
    #[inline(always)]
    pub fn disengage(&mut self, changed: Mask<L>, party: Party, disengaged: Mask<L>) {
        for lane in changed.when(self.fleets.is_some()).each() {
            let (side, berth, is) =
                (self.side_of(party) as usize, self.berth(lane, party), disengaged.has(lane));
            let was = self
                .fleets
                .as_mut()
                .is_some_and(|fleets| std::mem::replace(&mut fleets.disengaged[berth], is));
            let count = &mut self.duel_mut(lane).disengaged[side];
            *count = *count + u16::from(is) - u16::from(was);
        }
    }

    /// How many enemies are not. `is_engaged` tells that of the foe.
    #[inline(always)]
    pub fn count_engaged(&self, on: Mask<L>, is_engaged: impl FnOnce(&Self) -> Mask<L>) -> Col<L> {
        match &self.fleets {
            None => is_engaged(self).then(1),
            Some(_) => Col::by_lane(on, |lane| {
                let (duel, enemy) = (self.duel(lane), !self.side as usize);
                (duel.ships[enemy] - duel.disengaged[enemy]).into()
            }),
        }
    }
}
