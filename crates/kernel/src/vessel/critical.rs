//! Critical hits and their eight effects.

use super::event::{Fate, Happening, Source};
use super::fight::{Fight, Purpose};
use super::hands::Post;
use super::plan::Siege;
use super::spec::{CriticalLevels, Effect, Place};
use super::state::gain;
use crate::dice::{Check, Edge, Roll, Roller, Stream};
use crate::engine::{Observer, Who};
use crate::scale::Scale;

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    /// The X of a critical.
    #[inline(always)]
    pub fn critical_levels(&self, total_bonus: i32, proficiency: i32) -> u32 {
        let levels = match self.battle.rules.critical_levels {
            CriticalLevels::TotalBonus => total_bonus,
            CriticalLevels::Proficiency => proficiency,
            CriticalLevels::One => 1,
        };
        levels.max(0) as u32
    }

    #[inline(never)]
    pub fn critical_hit(
        &mut self,
        me: usize,
        target: usize,
        siege: &Siege,
        rolled: i32,
        levels: u32,
        nth: u32,
    ) {
        let (rules, ship) = (self.battle.rules, &mut self.ships[target]);
        let table =
            if ship.plan.ship.creature { &rules.creature_table } else { &rules.critical_table };
        gain(&mut ship.is.discord, levels);
        self.see(Happening::Discord { ship: target, levels });

        let mut dice = self.dice_for(me, Purpose::Critical, nth);
        let effects =
            table.roll(&mut dice).into_iter().chain(siege.weapon.critical_effects.iter().copied());
        let (source, damage) = match effects.clone().any(|effect| effect == Effect::HullHoled) {
            true => (Source::HoledHull, siege.damage.maximum(true)),
            false => (Source::Critical, rolled),
        };
        for effect in effects {
            self.suffer(target, me, effect, levels, &siege.damage, &mut dice);
        }
        if !self.ships[target].is.out {
            self.take_damage(target, source, damage, 0);
        }
    }

    /// `damage` is what the weapon deals to any hand or weapon that the effect strikes.
    pub fn suffer(
        &mut self,
        at: usize,
        by: usize,
        effect: Effect,
        levels: u32,
        damage: &Roll,
        dice: &mut D::Stream,
    ) {
        self.see(Happening::Effect { ship: at, by, effect, levels });
        let ship = &mut self.ships[at];
        let plan = ship.plan;
        match effect {
            Effect::HullHoled => {}
            Effect::Fire => gain(&mut ship.is.fire, levels),
            Effect::RiggingSheared => gain(&mut ship.is.sheared, levels),
            Effect::HelmShock => self.lose_pilot(at),
            Effect::DeckCrewHit | Effect::InteriorCrewHit => {
                let place = if effect == Effect::DeckCrewHit { Place::Deck } else { Place::Inside };
                let hands = ship.hands.at(place).len() as u32;
                if hands > 0 {
                    let hand = dice.pick(hands) as usize;
                    self.wound(at, place, hand, dice.roll(damage, false));
                }
            }
            Effect::WeaponDamaged => {
                ship.armament.open();
                let standing = ship.armament.standing().count() as u32;
                let struck = (standing > 0)
                    .then(|| ship.armament.standing().nth(dice.pick(standing) as usize));
                if let Some(mount) = struck.flatten() {
                    let damage = dice.roll(damage, false);
                    let (weapon, hp) = (
                        &plan.weapons[mount.kind()].weapon.name,
                        ship.armament.damage(mount, damage),
                    );
                    self.see(Happening::WeaponHit { weapon, damage, hp });
                }
            }
            Effect::Shaken => ship.hands.shake(|hand| {
                let person = plan.person(hand.officer());
                let check = Check::roll(
                    dice,
                    Edge::Plain,
                    person.stats.dex_save,
                    self.battle.rules.shaken_dc,
                );
                self.observer
                    .see(Happening::Shaken { who: Who { ship: at, officer: person.name }, check });
                check.passed()
            }),
        }
    }

    pub fn wound(&mut self, ship: usize, place: Place, at: usize, damage: i32) {
        let hand = self.ships[ship].hands.wound(place, at, damage);
        let pilot = hand.post == Post::Pilot;
        self.see(Happening::Wound {
            who: self.who(ship, hand.officer()),
            pilot,
            damage,
            hp: hand.hp,
        });
        if hand.hp == 0 && pilot {
            self.lose_pilot(ship);
        }
        if self.ships[ship].hands.living() == 0 {
            self.put_out(ship, Fate::Unmanned);
        }
    }
}
