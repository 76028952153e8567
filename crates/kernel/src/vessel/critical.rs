//! Critical hits, and the eight Critical Effects that the foe can suffer.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::Shot;
use super::conditions::{Condition, CriticalEffect};
use super::event::{Event, Source};
use super::fields::STUNNED;
use super::spec::{CriticalLevels, Place};
use crate::condition::StockCondition;
use crate::dice::{LaneDice, Purpose, Roll, Stream};
use crate::house::ConditionRef;
use crate::keyword::Keyword;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::HP;
use crate::ships::Party::{self, Foe};

impl<L: Lanes> Fight<'_, '_, L> {
    /// The levels of Discord, Fire or Sheared that a critical gives, which the rulebook calls X.
    #[inline(always)]
    pub(super) fn critical_levels(&self, total_bonus: Col<L>, proficiency: Col<L>) -> Col<L> {
        match self.matchup.rules.critical_levels {
            CriticalLevels::TotalBonus => total_bonus.max(0),
            CriticalLevels::Proficiency => proficiency.max(0),
            CriticalLevels::One => Col::splat(self.lanes, 1),
        }
    }

    /// The foe gains Discord, suffers the stock Critical Effects one by one, takes the damage, and then gains
    /// any house effects. The damage is given as that of the dice, and what house rules have added to it.
    /// Returns the HP that the foe lost.
    #[simd]
    pub(super) fn critical_hit(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        bonus: Col<L>,
        [mut damage, added]: [Col<L>; 2],
        dice: &LaneDice<L>,
    ) -> Col<L> {
        let levels =
            self.critical_levels(bonus, self.acting_hands_stat(|gunner| gunner.stats.proficiency));
        let (mut holed, mut house_effect) = (0, Col::splat(self.lanes, -1));
        let in_discord = self.may_gain(on, Foe, ConditionRef::Stock(Condition::Discord));
        self.add_levels(in_discord, Foe, Condition::Discord.field(), levels);
        self.emit(in_discord, Event::FoeGained { condition: Condition::Discord, levels });
        for lane in on.iter() {
            let (weapon, mut dice) = (
                &shot.weapons[shot.weapon.lane(lane) as usize],
                dice.stream(lane, Purpose::Result),
            );
            let is_creature = self.template_in(lane, Foe).ship.creature;
            let rolled = self.matchup.critical_tables[usize::from(is_creature)].roll(&mut dice);
            if let Some(ConditionRef::Effect(effect)) = rolled {
                house_effect.set_lane(lane, effect as i64);
            }
            for &effect in rolled.iter().chain(&weapon.critical_effects) {
                let ConditionRef::Stock(effect) = effect else { continue };
                self.suffer(lane, effect, levels.lane(lane), &weapon.damage, &mut dice);
                if effect == CriticalEffect::HullHoled {
                    damage.set_lane(lane, weapon.damage.maximized(true).into());
                    holed |= 1 << lane;
                }
            }
        }
        let (on, holed) = (on & self.ships.get(Foe, HP).gt(0), Mask::from_bits(self.lanes, holed));
        let mut taken = Col::splat(self.lanes, 0);
        for (on, source) in [(on & !holed, Source::Critical), (on & holed, Source::HoledHull)] {
            taken = taken + self.siege_damage(on, shot, source, damage + added);
        }
        if !self.house.effects.is_empty() {
            self.gain_house_effects(on, shot, house_effect);
        }
        taken
    }

    /// The foe gains the house effect that was `rolled` on the table, unless that is -1, and then the weapon's own.
    #[simd]
    fn gain_house_effects(&mut self, on: Mask<L>, shot: &Shot<L>, rolled: Col<L>) {
        let one = Col::splat(self.lanes, 1);
        for effect in 0..self.house.effects.len() {
            self.gain_condition(on & rolled.eq(effect), Foe, ConditionRef::Effect(effect), one);
        }
        for (index, weapon) in shot.weapons.iter().enumerate() {
            for &effect in &weapon.critical_effects {
                if let ConditionRef::Effect(effect) = effect {
                    self.gain_condition(
                        on & shot.weapon.eq(index),
                        Foe,
                        ConditionRef::Effect(effect),
                        one,
                    );
                }
            }
        }
    }

    /// Applies a condition for a house rule. One with levels needs no arm of its own here.
    #[inline(always)]
    pub(super) fn inflict(
        &mut self,
        on: Mask<L>,
        party: Party,
        condition: Condition,
        levels: Col<L>,
        dice: &LaneDice<L>,
    ) {
        match condition {
            Condition::Harpooned => self.harpooning(on, party, levels),
            Condition::Shaken => {
                for lane in on.iter() {
                    self.ship_shaken(lane, party, &mut dice.stream(lane, Purpose::Result));
                }
            }
            Condition::HelmShock => on.iter().for_each(|lane| self.spelljammer_shock(lane, party)),
            _ => self.add_levels(on, party, condition.field(), levels),
        }
    }

    /// The foe suffers one Critical Effect. `damage` is dealt to any hand or weapon that the effect strikes.
    pub(super) fn suffer(
        &mut self,
        lane: usize,
        effect: CriticalEffect,
        levels: i64,
        damage: &Roll,
        dice: &mut Stream,
    ) {
        if self.house.has_never_gains && self.never_suffers(self.lanes, lane, effect) {
            return;
        }
        self.emit_in(lane, Event::CriticalEffect { effect, levels, damage });
        match effect {
            // Hull Holed changes the damage of the hit that brings it, and nothing after that.
            CriticalEffect::HullHoled => {}
            CriticalEffect::DeckCrewHit => self.crew_hit(lane, Place::Deck, damage, dice),
            CriticalEffect::WeaponDamaged => self.siege_weapon_damaged(lane, damage, dice),
            CriticalEffect::Fire => self.add_levels_in(lane, Foe, Condition::Fire.field(), levels),
            CriticalEffect::Shaken => self.ship_shaken(lane, Foe, dice),
            CriticalEffect::RiggingSheared => {
                self.add_levels_in(lane, Foe, Condition::RiggingSheared.field(), levels)
            }
            CriticalEffect::InteriorCrewHit => self.crew_hit(lane, Place::Inside, damage, dice),
            CriticalEffect::HelmShock => self.spelljammer_shock(lane, Foe),
        }
    }

    /// Whether a Critical Effect is the gain of a condition that the foe never gains.
    #[simd]
    fn never_suffers(&self, lanes: L, lane: usize, effect: CriticalEffect) -> bool {
        let Some(condition) = Condition::named(effect.name()) else { return false };
        self.may_gain(Mask::single(lanes, lane), Foe, ConditionRef::Stock(condition)).is_empty()
    }

    fn crew_hit(&mut self, lane: usize, place: Place, damage: &Roll, dice: &mut Stream) {
        let hands = self.scalar_state(lane, Foe).hands.at(place).len() as u32;
        if hands > 0 {
            let index = dice.pick(hands) as usize;
            self.wound(lane, Foe, (place, index), Some(dice.roll(damage, false)));
        }
    }

    /// Damages a random weapon of the foe's, among those that are not destroyed.
    fn siege_weapon_damaged(&mut self, lane: usize, damage: &Roll, dice: &mut Stream) {
        let armament = &self.template_in(lane, Foe).armament;
        let is_whole = |&mount: &usize| {
            self.ships.get_in(lane, Foe, armament.mounts[mount].0) != armament.format.destroyed
        };
        let mut whole = (0..armament.mounts.len()).filter(is_whole);
        let count = whole.clone().count() as u32;
        let Some(mount) = (count > 0).then(|| whole.nth(dice.pick(count) as usize)).flatten()
        else {
            return;
        };
        let ((field, weapon), damage) = (armament.mounts[mount], dice.roll(damage, false));
        let weapon = armament.weapons[weapon].spec;
        let hp = weapon.hp - self.scalar_state_mut(lane, Foe).damage_weapon(mount, damage);
        self.emit_in(lane, Event::WeaponHit { weapon: &weapon.name, damage, hp });
        if hp <= 0 {
            self.ships.set_in(lane, Foe, field, armament.format.destroyed);
        }
    }

    /// Each hand but the pilot is stunned, unless they make a Dex save.
    fn ship_shaken(&mut self, lane: usize, party: Party, dice: &mut Stream) {
        let (template, dc) = (self.template_in(lane, party), self.matchup.rules.shaken_dc);
        self.with_scalar_state(lane, party, |fight, state| {
            state.hands.shake(|hand| {
                let check = dice.check(template.person(hand.officer()).stats.dex_save, dc);
                fight.emit_in(lane, Event::Shaken { party, hand, check });
                check.passed()
            });
        });
        self.ships.set_in(lane, party, STUNNED, 1);
        self.update_crew_fields(lane, party);
    }
}
