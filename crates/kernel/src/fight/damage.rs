//! What house rules do to damage on its way to a ship: defences come first, and shields last.

use fearless_simd_macros::simd;

use super::matchup::{MatchupData, ShipTemplate};
use super::state::Fight;
use crate::house::Defence;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party;

/// What has come of some damage to a ship, before its HP are taken.
#[derive(Clone, Copy)]
pub(crate) struct HitResult<L: Lanes> {
    /// The damage before any defence.
    pub damage: Col<L>,
    /// The HP that the ship loses. It is 0 in the lanes that were not hit.
    pub taken: Col<L>,
    pub immune: Mask<L>,
    /// The lanes in which an effect absorbed some of the damage.
    pub absorbed: Mask<L>,
}

impl<L: Lanes, M: MatchupData> Fight<'_, L, M> {
    /// Applies a ship's own immunities, resistances and vulnerabilities to some damage. Returns what is
    /// left, and the lanes in which the ship is immune.
    #[inline(always)]
    pub fn apply_defences(
        &self,
        party: Party,
        damage_type: &str,
        damage: Col<L>,
    ) -> (Col<L>, Mask<L>) {
        if self.house.has_defences {
            self.apply_listed_defences(self.lanes, party, damage_type, damage)
        } else {
            (damage, Mask::none(self.lanes))
        }
    }

    #[simd]
    fn apply_listed_defences(
        &self,
        _lanes: L,
        party: Party,
        damage_type: &str,
        damage: Col<L>,
    ) -> (Col<L>, Mask<L>) {
        let immune = self.has_defence(party, Defence::Immune, damage_type);
        let mut damage =
            damage.halved_where(self.has_defence(party, Defence::Resistant, damage_type));
        damage.add_where(self.has_defence(party, Defence::Vulnerable, damage_type), damage);
        ((!immune).then(damage), immune)
    }

    #[inline(always)]
    fn has_defence(&self, party: Party, defence: Defence, damage_type: &str) -> Mask<L> {
        self.stat(party, |ship| ship.house_keys().has(defence, damage_type)).gt(0)
    }

    /// Lets a ship's shields absorb what is left of some `damage`, once `dealt` has got past its defences and its
    /// threshold.
    #[inline(always)]
    pub fn apply_shields(
        &mut self,
        on: Mask<L>,
        party: Party,
        [damage, dealt]: [Col<L>; 2],
        immune: Mask<L>,
    ) -> HitResult<L> {
        let (mut taken, mut absorbed) = (on.then(dealt), Mask::none(self.lanes));
        if !self.house.shields.is_empty() {
            let left = self.absorb(self.lanes, party, taken);
            (taken, absorbed) = (left, left.ne(taken));
        }
        HitResult { damage, taken, immune, absorbed }
    }

    /// Returns the damage that is left.
    #[simd]
    fn absorb(&mut self, _lanes: L, party: Party, mut damage: Col<L>) -> Col<L> {
        for shield in &self.house.shields {
            let had = self.ships.get(party, shield.field);
            let on = damage.gt(0) & had.gt(0);
            if on.is_empty() {
                continue;
            }
            let absorbed = on.then(had.min(damage));
            self.ships.set(on, party, shield.field, had - absorbed);
            damage = damage - absorbed;
            self.count_for_house_rule(self.ships.side_of(party), shield.counter, absorbed);
            self.narrate_effect_on(party, || {
                let (name, absorbed) =
                    (&self.house.effects[shield.effect].spec.name, absorbed.lane(0));
                format!("absorbs {absorbed} with its {name}, and has {}", had.lane(0) - absorbed)
            });
        }
        damage
    }

    /// The most damage that a ship's shields could absorb, in one lane.
    #[inline]
    pub fn shield_levels(&self, lane: usize, party: Party) -> i64 {
        self.house.shields.iter().map(|shield| self.ships.get_in(lane, party, shield.field)).sum()
    }
}
