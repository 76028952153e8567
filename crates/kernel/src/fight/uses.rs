//! Spends what a ship has only so much of in a fight: its uses of effects, and its ammunition.

use fearless_simd_macros::simd;

use super::rules::Rules;
use super::state::Fight;
use crate::house::{AmmunitionStore, ConditionRef, EffectCounter, EffectUse, UsesLeft};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::HP;
use crate::ships::Party::Me;

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// The lanes in which the acting ship has a shot left in `store`. Plain shot has no store, and never runs out.
    #[inline(always)]
    pub fn has_ammunition(&self, store: Option<AmmunitionStore>) -> Mask<L> {
        match store {
            Some(store) => self[store.shots_left].gt(0),
            None => !Mask::none(self.lanes),
        }
    }

    #[inline(always)]
    pub fn spend_ammunition(&mut self, on: Mask<L>, store: Option<AmmunitionStore>) {
        if let Some(AmmunitionStore { shots_left, counter }) = store {
            self[shots_left].sub_where(on, 1);
            self.count_for_house_rule(self.ships.side, counter, on.then(1));
        }
    }

    /// The lanes of `on` in which whoever is acting could spend one of these uses.
    #[inline(always)]
    fn can_spend(&self, on: Mask<L>, UsesLeft { officer, field }: UsesLeft) -> Mask<L> {
        let on = on & self.ships.get(Me, field).gt(0);
        match officer {
            Some(officer) => on & self.acting_hand.eq(officer + 1),
            None => on,
        }
    }

    /// The lanes of `on` in which whoever is acting has a use of an effect left, and the ship has room for a level.
    #[inline(always)]
    pub(super) fn may_use(&self, on: Mask<L>, EffectUse { effect, uses }: &EffectUse) -> Mask<L> {
        let (effect, mut has_a_use) = (&self.house.effects[*effect], Mask::none(self.lanes));
        for &uses in uses.iter() {
            has_a_use |= self.can_spend(on, uses);
        }
        has_a_use & self.ships.get(Me, effect.field).lt(effect.spec.max.max(1))
    }

    /// The acting ship gains a level of an effect, even of one that it otherwise never gains.
    #[simd]
    pub(super) fn use_effect(&mut self, on: Mask<L>, EffectUse { effect, uses }: &EffectUse) {
        let (effect, mut unpaid) = (ConditionRef::Effect(*effect), on);
        for &uses in uses.iter() {
            let spent = self.can_spend(unpaid, uses);
            self.ships.set(spent, Me, uses.field, self.ships.get(Me, uses.field) - 1);
            unpaid &= !spent;
        }
        self.count_for_condition(Me, effect, EffectCounter::Used, on.then(1));
        if let Some(narrator) = self.narrator() {
            let (actor, name) = (narrator.actor_name(self.actor()), self.house.name_of(effect));
            narrator.action(format!("{actor} uses {name}"));
        }
        let on = on & self[HP].gt(0);
        self.add_condition(on, Me, effect, Col::splat(self.lanes, 1));
        self.run_lists(on, Me, self.house.on_gain(effect));
        self.resolve_wrecks(on);
    }

    /// The crew uses an effect up to `most` times. Returns the actions that it spent.
    #[simd]
    pub(super) fn use_repeatedly(
        &mut self,
        mut on: Mask<L>,
        effect: &EffectUse,
        most: Col<L>,
    ) -> Col<L> {
        let mut spent = Col::splat(self.lanes, 0);
        loop {
            on = self.may_use(on & self.can_act() & spent.lt(most), effect);
            if on.is_empty() {
                return spent;
            }
            self.use_effect(on, effect);
            spent.add_where(on, 1);
        }
    }
}
