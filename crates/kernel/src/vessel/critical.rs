//! Critical hits, and the eight Critical Effects that the foe can suffer.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::Shot;
use super::event::{Happening, Source};
use super::plan::{DISCORD, FIRE, SHEARED, STUNNED};
use super::spec::{CriticalLevels, Effect, Place};
use crate::dice::{Cup, Purpose, Roll, Stream};
use crate::fight::HP;
use crate::fight::Party::Foe;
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

    /// The foe gains Discord, suffers its effects one by one, and then takes the damage.
    #[simd]
    pub(super) fn critical_hit(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        bonus: Col<L>,
        mut damage: Col<L>,
        dice: &Cup<L>,
    ) {
        let levels = self.critical_levels(bonus, self.workers(|gunner| gunner.stats.proficiency));
        let (rules, mut holed) = (self.battle.rules, 0);
        self.gain(on, Foe, DISCORD, levels);
        self.see(on, Happening::Discord { levels });
        for lane in on.each() {
            let (siege, mut dice) =
                (&shot.weapons[shot.kind.at(lane) as usize], dice.stream(lane, Purpose::Result));
            let table = if self.plan_in(lane, Foe).ship.creature {
                &rules.creature_table
            } else {
                &rules.critical_table
            };
            for effect in table
                .roll(&mut dice)
                .into_iter()
                .chain(siege.weapon.critical_effects.iter().copied())
            {
                self.suffer(lane, effect, levels.at(lane), &siege.damage, &mut dice);
                if effect == Effect::HullHoled {
                    damage.put(lane, siege.damage.maximum(true).into());
                    holed |= 1 << lane;
                }
            }
        }
        let (on, holed) = (on & self.get(Foe, HP).gt(0), Mask::from_bits(self.lanes, holed));
        for (on, source) in [(on & !holed, Source::Critical), (on & holed, Source::HoledHull)] {
            self.take_damage(on, Foe, source, damage, Col::all(self.lanes, 0));
        }
    }

    /// `damage` is what the weapon deals to any hand or weapon that the effect strikes.
    pub(super) fn suffer(
        &mut self,
        lane: usize,
        effect: Effect,
        levels: i64,
        damage: &Roll,
        dice: &mut Stream,
    ) {
        self.see_in(lane, Happening::Effect { effect, levels });
        match effect {
            // It changes the hit that brings it, and nothing after.
            Effect::HullHoled => {}
            Effect::DeckCrewHit => self.crew_hit(lane, Place::Deck, damage, dice),
            Effect::WeaponDamaged => self.siege_weapon_damaged(lane, damage, dice),
            Effect::Fire => self.gain_in(lane, Foe, FIRE, levels),
            Effect::Shaken => self.ship_shaken(lane, dice),
            Effect::RiggingSheared => self.gain_in(lane, Foe, SHEARED, levels),
            Effect::InteriorCrewHit => self.crew_hit(lane, Place::Inside, damage, dice),
            Effect::HelmShock => self.spelljammer_shock(lane, Foe),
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
    fn ship_shaken(&mut self, lane: usize, dice: &mut Stream) {
        let (plan, dc) = (self.plan_in(lane, Foe), self.battle.rules.shaken_dc);
        self.with_hold(lane, Foe, |fight, hold| {
            hold.hands.shake(|hand| {
                let check = dice.check(plan.person(hand.officer()).stats.dex_save, dc);
                fight.see_in(lane, Happening::Shaken { officer: hand.officer(), check });
                check.passed()
            });
        });
        self.put(lane, Foe, STUNNED, 1);
        self.call_the_roll(lane, Foe);
    }
}
