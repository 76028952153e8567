//! The turns of named characters, and their spells.

use super::CrewOrder;
use super::damage::Blow;
use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::spec::{Role, Spell, SpellRoll};
use super::volley::Shooter;
use crate::dice::{Aim, Edge, Roller, Stream, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

impl<S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'_, S, G, D, O> {
    #[inline(never)]
    pub fn officer_turn(&mut self, me: usize, officer: usize) {
        let ship = &mut self.ships[me];
        let plan = ship.plan;
        if !ship.hands.lives(officer) || ship.at_the_helm() == Some(officer) {
            return;
        }
        ship.enter_round(self.round);
        match plan.ship.officers[officer].role {
            Role::Pilot => {}
            Role::Gunner => self.gunner_turn(me, officer),
            Role::Deckhand | Role::Mage => {
                self.work(me, Some(officer), &plan.deck_work, 1);
            }
            Role::Captain => {
                // Help that no shot used does not pile up from round to round.
                let officers = plan.ship.officers.iter().enumerate();
                let captains =
                    officers.filter(|(at, one)| one.role == Role::Captain && ship.hands.lives(*at));
                ship.help = (ship.help + 1).min(captains.count() as u32);
                let who = self.who(me, Some(officer));
                self.see(Happening::Chore { who, order: CrewOrder::Help, times: 1 });
            }
        }
    }

    fn gunner_turn(&mut self, me: usize, officer: usize) {
        let plan = self.ships[me].plan;
        let Some(gun) = plan.kept[officer] else { return };
        let (gunner, battery) = (&plan.ship.officers[officer], plan.battery(gun));
        if self.reload(me, G::one(gun), 1) > 0 {
            let who = self.who(me, Some(officer));
            self.see(Happening::Chore { who, order: CrewOrder::Reload, times: 1 });
        } else if !self.ships[me].ready().and(G::one(gun)).is_empty()
            && let Some(target) = self.target(me, battery, plan.facing, false)
        {
            let dex = gunner.stats.dex;
            let shooter = Shooter {
                ship: me,
                officer: Some(officer),
                bonus: dex + if gunner.martial { gunner.proficiency } else { 0 },
                battery,
                damage: &battery.gun.damage.ready(if self.battle.rules.dex_adds_to_damage {
                    dex
                } else {
                    0
                }),
            };
            let (ship, target) = (&self.ships[me], target.ship);
            let hindered = self.hindered(me, &plan.officers[officer], battery, target)
                || self.ships[target].evading;
            self.shoot(shooter, target, ship.this_round.shots, Edge::of(ship.help > 0, hindered));
            self.discharge(me, battery, G::one(gun), 1, target);
        }
    }

    /// A creature has no hands to aim at, so every spell goes at the creature itself.
    fn strikes_the_ship(&self, spell: &Spell, foe: usize) -> bool {
        spell.harms_objects || self.ships[foe].plan.ship.creature
    }

    fn can_harm(&self, spell: &Spell, foe: usize) -> bool {
        let target = self.ships[foe].plan.ship;
        let most = spell.damage.ready(0).most(spell.roll == SpellRoll::Attack);
        let resisted =
            most < target.threshold || target.immune_to(&spell.damage_type, self.battle.rules);
        most > 0 && !(self.strikes_the_ship(spell, foe) && resisted)
    }

    /// Casts the first spell that has a use left and can reach and harm the foe, if there is one.
    #[inline(never)]
    pub fn cast(&mut self, me: usize, officer: usize) -> bool {
        let (plan, foe) = (self.ships[me].plan, self.foe(me));
        let mage = &plan.ship.officers[officer];
        let castable =
            mage.spells.iter().zip(&self.ships[me].casts[officer]).position(|(spell, &casts)| {
                spell.uses.is_none_or(|uses| casts < uses)
                    && self.gap(me, foe) <= spell.range.into()
                    && self.can_harm(spell, foe)
            });
        let Some(at) = castable.filter(|_| mage.role == Role::Mage) else { return false };
        self.ships[me].casts[officer][at] += 1;

        let (spell, who) = (&mage.spells[at], self.who(me, Some(officer)));
        let cast = |rolled| Happening::Cast { who, spell: &spell.name, target: foe, rolled };
        let (damage, bonus) = (&spell.damage.ready(0), mage.spell_attack);
        let dazzled = plan.officers[officer].shuns_lamplight && self.in_lamplight(me);
        let mut dice = self.dice_for(me, Purpose::Spell, officer as u32);
        match (spell.roll, self.strikes_the_ship(spell, foe)) {
            (SpellRoll::Attack, true) => {
                let edge = Edge::of(false, dazzled || self.ships[foe].evading);
                let ac = self.ships[foe].plan.ship.ac;
                let attack = dice.attack(Aim::new(edge, bonus, ac), damage);
                self.see(cast(Some(Rolled { attack, edge, bonus, ac })));
                if attack.strike != Strike::Miss {
                    self.hit(foe, Source::Spell, attack.damage, false, dice);
                }
            }
            (SpellRoll::Attack, false) => {
                let (edge, cover) = (Edge::of(false, dazzled), self.battle.rules.half_cover);
                let blow = Blow { source: Source::Spell, edge, bonus, cover, damage };
                self.attack_hand(foe, blow, &mut dice, |rolled| cast(Some(rolled)));
            }
            (SpellRoll::Save, at_the_ship) => {
                self.see(cast(None));
                let rolled = dice.roll(damage, false);
                if at_the_ship {
                    let left = self.dex_save(foe, mage.spell_dc, &mut dice).halve(rolled);
                    self.hit(foe, Source::Spell, left, false, dice);
                } else if let Some(victim) = self.random_hand(foe, &mut dice) {
                    let left = self.hand_saves(foe, victim, mage.spell_dc, &mut dice).halve(rolled);
                    self.wound(foe, victim, Source::Spell, left);
                }
            }
        }
        true
    }
}
