//! Chooses which enemy is the foe, by what the rules and the policy ask for.

use fearless_simd_macros::simd;

use super::matchup::{MatchupData, ShipTemplate};
use super::state::Fight;
use crate::dice::{LaneDice, Purpose};
use crate::lanes::{Col, Lanes, MAX_LANES, Mask};
use crate::policy::{Language, Target};
use crate::ships::HP;
use crate::ships::Party::Foe;

impl<L: Lanes, M: MatchupData> Fight<'_, L, M> {
    /// Finds what a policy calls `foe`: the nearest enemy, or in a game with no positions, the weakest.
    #[inline(always)]
    pub(super) fn find_policys_foe(&mut self, on: Mask<L>) {
        if M::Language::HAS_DISTANCE {
            self.ships.find_nearest(on)
        } else {
            self.ships.find_weakest(on)
        }
    }

    /// Makes the weakest enemy that is `wanted` the foe, and returns the lanes that have one. If no enemy
    /// beyond some `range` can be wanted, giving that range makes the search quicker.
    #[inline(always)]
    pub fn find_weakest_where(
        &mut self,
        on: Mask<L>,
        range: Option<u32>,
        wanted: impl Fn(&Self, Mask<L>) -> Mask<L>,
    ) -> Mask<L> {
        self.ships.find_weakest(on);
        let (mut found, mut searching) = (Mask::none(self.lanes), on);
        loop {
            found |= searching & wanted(self, searching);
            searching &= !found;
            if self.ships.has_lone_enemy() || searching.is_empty() {
                return found;
            }
            searching = self.ships.find_next_weakest(searching, range);
        }
    }

    /// Whether the acting ship's shots go to the weakest enemy that they can.
    #[inline]
    pub fn targets_the_weakest(&self) -> bool {
        self.template.layout().target == Target::Weakest || self.ships.has_lone_enemy()
    }

    /// Makes the foe whichever `legal` enemy the policy's `target` chooses, and returns the lanes that
    /// have one. `dice` are those of the shot.
    #[simd]
    pub fn choose_target(
        &mut self,
        on: Mask<L>,
        dice: &LaneDice<L>,
        legal: impl Fn(&Self, Mask<L>) -> Mask<L>,
    ) -> Mask<L> {
        let mut found = Mask::none(self.lanes);
        let (mut best, mut chosen) = ([(i64::MAX, 0); MAX_LANES], [0; MAX_LANES]);
        for seat in self.seating.seats(!self.ships.side) {
            self.ships.load_foes(on, |_| seat);
            let (hp, is_vital) =
                (self.ships.get(Foe, HP), self.template_at(seat).house_keys().vital);
            let legal = on & hp.gt(0) & legal(self, on & hp.gt(0));
            for lane in legal.iter() {
                let score = match self.template.layout().target {
                    Target::Vital if is_vital => hp.lane(lane) - i64::from(i32::MAX),
                    Target::Weakest | Target::Vital => hp.lane(lane),
                    Target::Strongest => -hp.lane(lane),
                    Target::Random => dice.stream(lane, Purpose::Target).nth_word(seat).into(),
                };
                let score = (score, self.ships.tie_break(lane, seat));
                if score < best[lane] {
                    (best[lane], chosen[lane]) = (score, seat);
                }
            }
            found |= legal;
        }
        self.ships.load_foes(found, |lane| chosen[lane]);
        found
    }

    /// The lanes of `on` in which some enemy that is still in has a template that is `wanted`.
    #[simd]
    pub fn any_enemy(&self, on: Mask<L>, wanted: impl Fn(&M::Template) -> bool) -> Mask<L> {
        let squadrons = self.enemy_templates.iter().filter(|template| wanted(template)).count();
        if squadrons == 0 || squadrons == self.enemy_templates.len() {
            return on.only_if(squadrons > 0);
        }
        let enemies = |lane| self.ships.survivors(lane, !self.ships.side);
        Col::from_fn(on, |lane| enemies(lane).any(|seat| wanted(self.template_at(seat))).into())
            .gt(0)
    }
}
