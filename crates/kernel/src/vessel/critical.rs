//! Critical hits, and the eight Critical Effects that the foe can suffer.

use fearless_simd_macros::simd;

use super::armament::Shot;
use super::event::{Happening, Source};
use super::fields::{DISCORD, FIRE, SHEARED, STUNNED};
use super::spec::{CriticalEffect, CriticalLevels, Place};
use super::{Condition, Fight};
use crate::dice::{Cup, Purpose, Roll, Stream};
use crate::fight::HP;
use crate::fight::Party::{self, Foe};
use crate::house::Gift;
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    /// The X of a critical.
    #[inline(always)]
    pub(super) fn critical_levels(&self, total_bonus: Col<L>, proficiency: Col<L>) -> Col<L> {
        match self.battle.rules.critical_levels {
            CriticalLevels::TotalBonus => total_bonus.max(0),
            CriticalLevels::Proficiency => proficiency.max(0),
            CriticalLevels::One => Col::all(self.lanes, 1),
        }
    }

    /// The foe gains Discord, suffers its effects one by one, and then takes the damage, which is
    /// returned. A designer's effects come last.
    #[simd]
    pub(super) fn critical_hit(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        bonus: Col<L>,
        mut damage: Col<L>,
        dice: &Cup<L>,
    ) -> Col<L> {
        let levels = self.critical_levels(bonus, self.workers(|gunner| gunner.stats.proficiency));
        let (mut holed, mut drawn) = (0, Col::all(self.lanes, -1));
        self.gain(on, Foe, DISCORD, levels);
        self.see(on, Happening::Discord { levels });
        for lane in on.each() {
            let (siege, mut dice) =
                (&shot.weapons[shot.kind.at(lane) as usize], dice.stream(lane, Purpose::Result));
            let table =
                &self.battle.critical_tables[usize::from(self.plan_in(lane, Foe).ship.creature)];
            let rolled = table.roll(&mut dice);
            if let Some(Gift::Effect(effect)) = rolled {
                drawn.put(lane, effect as i64);
            }
            for &effect in rolled.iter().chain(&siege.critical_effects) {
                let Gift::Stock(effect) = effect else { continue };
                self.suffer(lane, effect, levels.at(lane), &siege.damage, &mut dice);
                if effect == CriticalEffect::HullHoled {
                    damage.put(lane, siege.damage.maximum(true).into());
                    holed |= 1 << lane;
                }
            }
        }
        let (on, holed) = (on & self.get(Foe, HP).gt(0), Mask::from_bits(self.lanes, holed));
        let mut taken = Col::all(self.lanes, 0);
        for (on, source) in [(on & !holed, Source::Critical), (on & holed, Source::HoledHull)] {
            taken = taken + self.siege_damage(on, shot, source, damage);
        }
        if !self.house.effects.is_empty() {
            self.designers_effects(on, shot, drawn);
        }
        taken
    }

    /// The one that was `drawn` from the table, if any was, and then the weapon's own.
    #[simd]
    fn designers_effects(&mut self, on: Mask<L>, shot: &Shot<L>, drawn: Col<L>) {
        let one = Col::all(self.lanes, 1);
        for effect in 0..self.house.effects.len() {
            self.gain_effect(on & drawn.eq(effect), Foe, effect, one);
        }
        for (kind, siege) in shot.weapons.iter().enumerate() {
            for &effect in &siege.critical_effects {
                if let Gift::Effect(effect) = effect {
                    self.gain_effect(on & shot.kind.eq(kind), Foe, effect, one);
                }
            }
        }
    }

    /// A house rule's way to a stock condition.
    #[simd]
    pub(super) fn inflict(
        &mut self,
        on: Mask<L>,
        party: Party,
        condition: Condition,
        levels: Col<L>,
        dice: &Cup<L>,
    ) {
        match condition {
            Condition::Fire => self.gain(on, party, FIRE, levels),
            Condition::RiggingSheared => self.gain(on, party, SHEARED, levels),
            Condition::Discord => self.gain(on, party, DISCORD, levels),
            Condition::Harpooned => self.harpooning(on, party, levels),
            Condition::Shaken => on.each().for_each(|lane| {
                self.ship_shaken(lane, party, &mut dice.stream(lane, Purpose::Result))
            }),
            Condition::HelmShock => on.each().for_each(|lane| self.spelljammer_shock(lane, party)),
        }
    }

    /// `damage` is what the weapon deals to any hand or weapon that the effect strikes.
    pub(super) fn suffer(
        &mut self,
        lane: usize,
        effect: CriticalEffect,
        levels: i64,
        damage: &Roll,
        dice: &mut Stream,
    ) {
        self.see_in(lane, Happening::Effect { effect, levels, damage });
        match effect {
            // It changes the hit that brings it, and nothing after.
            CriticalEffect::HullHoled => {}
            CriticalEffect::DeckCrewHit => self.crew_hit(lane, Place::Deck, damage, dice),
            CriticalEffect::WeaponDamaged => self.siege_weapon_damaged(lane, damage, dice),
            CriticalEffect::Fire => self.gain_in(lane, Foe, FIRE, levels),
            CriticalEffect::Shaken => self.ship_shaken(lane, Foe, dice),
            CriticalEffect::RiggingSheared => self.gain_in(lane, Foe, SHEARED, levels),
            CriticalEffect::InteriorCrewHit => self.crew_hit(lane, Place::Inside, damage, dice),
            CriticalEffect::HelmShock => self.spelljammer_shock(lane, Foe),
        }
    }

    fn crew_hit(&mut self, lane: usize, place: Place, damage: &Roll, dice: &mut Stream) {
        let hands = self.hold(lane, Foe).hands.at(place).len() as u32;
        if hands > 0 {
            let at = dice.pick(hands) as usize;
            self.wound(lane, Foe, (place, at), dice.roll(damage, false));
        }
    }

    fn siege_weapon_damaged(&mut self, lane: usize, damage: &Roll, dice: &mut Stream) {
        let armament = &self.plan_in(lane, Foe).armament;
        let mut standing = (0..armament.mounts.len())
            .filter(|&at| self.cell(lane, Foe, armament.mounts[at].0) != armament.destroyed);
        let count = standing.clone().count() as u32;
        let Some(at) = (count > 0).then(|| standing.nth(dice.pick(count) as usize)).flatten()
        else {
            return;
        };
        let ((field, kind), damage) = (armament.mounts[at], dice.roll(damage, false));
        let weapon = armament.kinds[kind].weapon;
        let hp = weapon.hp - self.hold_mut(lane, Foe).damage_weapon(at, damage);
        self.see_in(lane, Happening::WeaponHit { weapon: &weapon.name, damage, hp });
        if hp <= 0 {
            self.put(lane, Foe, field, armament.destroyed);
        }
    }

    /// Each hand but the pilot is stunned unless they save.
    fn ship_shaken(&mut self, lane: usize, party: Party, dice: &mut Stream) {
        let (plan, dc) = (self.plan_in(lane, party), self.battle.rules.shaken_dc);
        self.with_hold(lane, party, |fight, hold| {
            hold.hands.shake(|hand| {
                let check = dice.check(plan.person(hand.officer()).stats.dex_save, dc);
                fight.see_in(lane, Happening::Shaken { party, hand, check });
                check.passed()
            });
        });
        self.put(lane, party, STUNNED, 1);
        self.call_the_roll(lane, party);
    }
}
