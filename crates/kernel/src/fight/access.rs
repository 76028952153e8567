//! How rules reach a ship's stats, its scalar state and the acting ship's fields.

use std::ops::{Index, IndexMut};

use fearless_simd_macros::simd;

use super::matchup::MatchupData;
use super::state::{Fight, ScalarState};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::{Field, Party, SEAT};

/// Gives a field of the acting ship. In a light turn, only those of the first block are there.
impl<L: Lanes, M: MatchupData> Index<Field> for Fight<'_, L, M> {
    type Output = Col<L>;

    #[inline]
    fn index(&self, field: Field) -> &Col<L> {
        &self.ships[field]
    }
}

impl<L: Lanes, M: MatchupData> IndexMut<Field> for Fight<'_, L, M> {
    #[inline]
    fn index_mut(&mut self, field: Field) -> &mut Col<L> {
        &mut self.ships[field]
    }
}

impl<'a, L: Lanes, M: MatchupData> Fight<'a, L, M> {
    /// Clamps a number to what the lanes can hold, and notes an overflow if that changes it. Every
    /// number that can grow during a fight must pass through here, so that none wraps unseen.
    #[inline(always)]
    pub fn check_overflow(&mut self, on: Mask<L>, number: Col<L>) -> Col<L> {
        if L::COUNT == 1 {
            return number;
        }
        let clamped = number.min(L::SAFE_MAX).max(-L::SAFE_MAX);
        self.overflowed |= !(on & clamped.ne(number)).is_empty();
        clamped
    }

    /// Gives a fixed stat as a column, so that one pass of a rule serves foes of several squadrons.
    #[inline(always)]
    pub fn stat<T: Into<i64>>(&self, party: Party, of: impl Fn(&M::Template) -> T) -> Col<L> {
        match (party, self.enemy_templates) {
            (Party::Me, _) => Col::splat(self.lanes, of(self.template).into()),
            (Party::Foe, [only]) => Col::splat(self.lanes, of(only).into()),
            (Party::Foe, _) => self.stat_of_mixed_foes(self.lanes, |template| of(template).into()),
        }
    }

    #[simd]
    fn stat_of_mixed_foes(&self, lanes: L, of: impl Fn(&M::Template) -> i64) -> Col<L> {
        let (mut stat, in_use) =
            (Col::splat(lanes, of(&self.enemy_templates[0])), self.ships.lanes_in_use());
        // A pass for one squadron costs about as much as a lookup for three lanes does.
        if (in_use.count() as usize) < 3 * self.enemy_templates.len() {
            in_use
                .iter()
                .for_each(|lane| stat.set_lane(lane, of(self.template_in(lane, Party::Foe))));
            return stat;
        }
        let seat = self.ships.get(Party::Foe, SEAT);
        let squadrons = &self.seating.squadrons[self.seating.squadrons_of(!self.ships.side)];
        for (squadron, template) in squadrons.iter().zip(self.enemy_templates).skip(1) {
            stat.set(seat.ge(squadron.seats.start), of(template));
        }
        stat
    }

    /// The template of a party in one lane.
    #[inline]
    pub fn template_in(&self, lane: usize, party: Party) -> &'a M::Template {
        match (party, self.enemy_templates) {
            (Party::Me, _) => self.template,
            (Party::Foe, [only]) => only,
            (Party::Foe, _) => self.template_at(self.ships.seat(lane, party)),
        }
    }

    #[inline]
    pub(super) fn template_at(&self, seat: usize) -> &'a M::Template {
        &self.matchup.setup().templates[self.seating.squadron_of[seat]]
    }

    #[inline]
    pub fn scalar_state(&self, lane: usize, party: Party) -> &ScalarState<M> {
        &self.scalar_states[self.ships.ship_index(lane, party)]
    }

    #[inline]
    pub fn scalar_state_mut(&mut self, lane: usize, party: Party) -> &mut ScalarState<M> {
        &mut self.scalar_states[self.ships.ship_index(lane, party)]
    }

    /// Lends a ship's scalar state to a rule that needs the rest of the fight as well.
    #[inline(always)]
    pub fn with_scalar_state<T>(
        &mut self,
        lane: usize,
        party: Party,
        rule: impl FnOnce(&mut Self, &mut ScalarState<M>) -> T,
    ) -> T {
        let (ship, mut states) =
            (self.ships.ship_index(lane, party), std::mem::take(&mut self.scalar_states));
        let result = rule(self, &mut states[ship]);
        // The vector that stood in for the states is empty, so dropping it would only cost a branch.
        std::mem::forget(std::mem::replace(&mut self.scalar_states, states));
        result
    }
}
