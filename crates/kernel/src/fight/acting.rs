//! Changes which ship is the acting one, for the rules that visit other ships than the one whose turn it is.

use fearless_simd_macros::simd;

use super::matchup::MatchupData;
use super::state::Fight;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::{HP, SavedParties};

/// All that is needed to take up a turn again, once other ships have acted within it.
pub(super) struct SuspendedTurn<L: Lanes> {
    pub parties: SavedParties<L>,
    squadron: usize,
    acting_hand: Col<L>,
}

impl<L: Lanes, M: MatchupData> Fight<'_, L, M> {
    /// Gives the turn to the ships of one squadron.
    #[inline(always)]
    pub fn act_as(&mut self, squadron: usize) {
        let templates = &self.matchup.setup().templates;
        if self.ships.act_as(squadron) {
            self.enemy_templates = &templates[self.seating.squadrons_of(!self.ships.side)];
        }
        self.template = &templates[squadron];
        self.acting_hand = Col::splat(self.lanes, 0);
    }

    /// Makes the ship in one seat the acting one, for a light turn.
    #[inline(always)]
    pub(super) fn act_as_seat(&mut self, on: Mask<L>, seat: usize) {
        self.act_as(self.seating.squadron_of[seat]);
        self.ships.load_seats(on, |_| seat);
    }

    /// Takes from `waiting` all the lanes whose `seats` are in one squadron, and gives that squadron the turn.
    #[inline(always)]
    pub(super) fn act_as_next_squadron(
        &mut self,
        waiting: &mut Mask<L>,
        seats: Col<L>,
    ) -> Option<Mask<L>> {
        let squadron = self.seating.squadron_of[seats.lane(waiting.iter().next()?) as usize];
        let range = &self.seating.squadrons[squadron].seats;
        let alike = *waiting & seats.ge(range.start) & seats.lt(range.end);
        *waiting &= !alike;
        self.act_as(squadron);
        Some(alike)
    }

    /// Applies a rule with the ship in each lane's seat as the acting one, whether or not it is in.
    #[inline(always)]
    pub(super) fn for_seats(
        &mut self,
        mut on: Mask<L>,
        seats: Col<L>,
        mut rule: impl FnMut(&mut Self, Mask<L>),
    ) {
        while let Some(alike) = self.act_as_next_squadron(&mut on, seats) {
            self.ships.load_seats(alike, |lane| seats.lane(lane) as usize);
            rule(self, alike);
            self.ships.unload();
        }
    }

    /// Applies a rule to every ship that is still in, in seat order, with that ship as the acting one.
    #[inline(always)]
    pub fn for_each_ship(&mut self, on: Mask<L>, mut rule: impl FnMut(&mut Self, Mask<L>)) {
        if on.is_empty() {
            return;
        }
        for seat in 0..self.seating.ships() {
            self.act_as_seat(on, seat);
            rule(self, on & self.ships[HP].gt(0));
            self.ships.unload();
        }
    }

    /// Writes the acting ships and their foes back, so that other ships can take light turns.
    #[inline(always)]
    pub(super) fn suspend_turn(&mut self) -> SuspendedTurn<L> {
        let parties = self.ships.save_parties();
        self.ships.unload();
        SuspendedTurn { parties, squadron: self.ships.squadron, acting_hand: self.acting_hand }
    }

    #[simd]
    pub(super) fn resume_turn(&mut self, _lanes: L, turn: &SuspendedTurn<L>) {
        self.act_as(turn.squadron);
        self.acting_hand = turn.acting_hand;
        self.ships.restore_own(&turn.parties);
        self.ships.restore_foes(&turn.parties);
    }
}
