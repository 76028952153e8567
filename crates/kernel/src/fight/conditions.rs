//! How a ship gains, loses and mends conditions. Stock conditions and house effects share this code.

use fearless_simd_macros::simd;

use super::matchup::{MatchupData, ShipTemplate};
use super::rules::{Condition, Rules};
use super::state::Fight;
use crate::condition::StockCondition;
use crate::house::{ConditionRef, EffectCounter};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{self, Me};
use crate::ships::{Field, HP};

impl<L: Lanes, M: MatchupData> Fight<'_, L, M> {
    /// Adds to a field of levels, with no limit.
    #[inline(always)]
    pub fn add_levels(&mut self, on: Mask<L>, party: Party, field: Field, levels: Col<L>) {
        if self.ships.is_loaded(party, field) {
            let levels = self.check_overflow(on, self.ships.get(party, field) + levels);
            self.ships.set(on, party, field, levels);
        } else {
            on.iter().for_each(|lane| self.add_levels_in(lane, party, field, levels.lane(lane)));
        }
    }

    /// Adds to a field of levels in one lane, with no limit.
    #[inline(always)]
    pub fn add_levels_in(&mut self, lane: usize, party: Party, field: Field, levels: i64) {
        let levels = self.ships.get_in(lane, party, field) + levels;
        self.overflowed |= levels > L::SAFE_MAX;
        self.ships.set_in(lane, party, field, levels.min(L::SAFE_MAX));
    }

    /// Takes up to `most` from a field of the acting ship's levels, and returns how many it took.
    #[inline(always)]
    pub fn remove_levels(&mut self, on: Mask<L>, field: Field, most: Col<L>) -> Col<L> {
        let removed = on.then(self[field].min(most));
        self[field] = self[field] - removed;
        removed
    }

    /// The lanes of `on` in which a condition is not among those that a ship never gains.
    #[inline(always)]
    pub fn may_gain(
        &self,
        on: Mask<L>,
        party: Party,
        condition: ConditionRef<Condition<M>>,
    ) -> Mask<L> {
        if self.house.has_never_gains {
            self.unless_it_never_gains(on, party, condition)
        } else {
            on
        }
    }

    #[simd]
    fn unless_it_never_gains(
        &self,
        on: Mask<L>,
        party: Party,
        condition: ConditionRef<Condition<M>>,
    ) -> Mask<L> {
        let never =
            on & self.stat(party, |ship| ship.layout().never_gains & condition.bit() != 0).gt(0);
        if !never.is_empty() {
            self.narrate_effect_on(party, || {
                format!("never gains {}", self.house.name_of(condition))
            });
        }
        on & !never
    }

    /// Adds to one of the counters that each effect has. A stock condition's counters are its game's.
    #[inline(always)]
    pub(super) fn count_for_condition(
        &mut self,
        party: Party,
        condition: ConditionRef<Condition<M>>,
        counter: EffectCounter,
        amount: Col<L>,
    ) {
        if let ConditionRef::Effect(effect) = condition {
            let first = self.house.effects[effect].first_counter;
            self.count_for_house_rule(self.ships.side_of(party), first + counter as usize, amount);
        }
    }

    /// The crew spends up to `most` actions on mending, at one for each level. Returns those it spent.
    #[inline(always)]
    pub(super) fn mend(
        &mut self,
        on: Mask<L>,
        (condition, field): (ConditionRef<Condition<M>>, Field),
        most: Col<L>,
    ) -> Col<L> {
        let mended = self.remove_levels(on, field, most);
        self.count_for_condition(Me, condition, EffectCounter::Mended, mended);
        self.narrate_crew_action(mended, || match condition {
            ConditionRef::Stock(stock) => stock.spec().mending.unwrap_or_default().1.into(),
            ConditionRef::Effect(_) => format!("mends {}", self.house.name_of(condition)),
        });
        mended
    }
}

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// A ship that is still in gains 1 or more `levels` of a condition, unless it never gains that. A stock
    /// condition then does what its game says, and an effect runs its `on_gain`.
    #[simd]
    pub fn gain_condition(
        &mut self,
        on: Mask<L>,
        party: Party,
        condition: ConditionRef<Condition<M>>,
        levels: Col<L>,
    ) {
        let on = self.may_gain(on & self.ships.get(party, HP).gt(0), party, condition);
        self.add_condition(on, party, condition, levels);
        self.run_lists(on, party, self.house.on_gain(condition));
    }

    /// Gives a ship `levels` of a condition, up to the most that a house rule allows. It runs no `on_gain`.
    #[simd]
    pub(super) fn add_condition(
        &mut self,
        on: Mask<L>,
        party: Party,
        condition: ConditionRef<Condition<M>>,
        levels: Col<L>,
    ) {
        if on.is_empty() {
            return;
        }
        let Some((field, max)) = self.house.levels_of(condition) else {
            return self.apply_gain(on, party, condition, levels);
        };
        let had = self.ships.get(party, field);
        let room = (Col::splat(self.lanes, max) - had).max(0);
        self.apply_gain(on, party, condition, levels.min(room));
        if self.recorder.is_none() && self.narrator().is_none() {
            return;
        }
        let has = self.ships.get(party, field);
        // An effect whose `max` is 0 never stays, but it still counts as gained.
        let gained = if max > 0 { has - had } else { levels };
        self.count_for_condition(party, condition, EffectCounter::Gained, on.then(gained));
        self.narrate_effect_on(party, || match self.house.name_of(condition) {
            name if max == 0 => format!("gains {name}"),
            name => format!("gains {} {name}, and has {}", gained.lane(0), has.lane(0)),
        });
    }

    #[simd]
    fn apply_gain(
        &mut self,
        on: Mask<L>,
        party: Party,
        condition: ConditionRef<Condition<M>>,
        levels: Col<L>,
    ) {
        match condition {
            ConditionRef::Stock(stock) => {
                let dice = self.next_line_dice(on);
                M::inflict(self, on, party, stock, levels, &dice);
            }
            ConditionRef::Effect(effect) => {
                self.add_levels(on, party, self.house.effects[effect].field, levels);
                self.restart_timer(on, party, effect);
            }
        }
    }

    /// A house rule takes up to `levels` of a condition from a ship.
    #[inline(always)]
    pub(super) fn lose_condition(
        &mut self,
        on: Mask<L>,
        party: Party,
        condition: ConditionRef<Condition<M>>,
        levels: Col<L>,
    ) {
        let Some((field, _)) = self.house.levels_of(condition) else { return };
        let had = self.ships.get(party, field);
        let (lost, has) = (had.min(levels), had - had.min(levels));
        self.ships.set(on, party, field, has);
        self.narrate_effect_on(party, || match (self.house.name_of(condition), lost.lane(0)) {
            (name, 0) => format!("has no {name} to lose"),
            (name, lost) => format!("loses {lost} {name}, and has {}", has.lane(0)),
        });
    }
}
