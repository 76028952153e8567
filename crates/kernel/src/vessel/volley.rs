//! Siege attacks, from the roll to the damage.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::plan::Siege;
use super::spec::Place;
use super::state::{Stance, gain};
use crate::dice::{Aim, Attacks, Edge, Roller, Stream, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

/// A weapon's kind, and whether it has `target`.
#[derive(Clone, Copy)]
pub(super) struct Shot(pub usize);

impl Shot {
    #[inline(always)]
    pub fn new(kind: usize, targeted: bool) -> Self {
        Self(kind << 1 | usize::from(targeted))
    }

    #[inline(always)]
    fn kind(self) -> usize {
        self.0 >> 1
    }

    #[inline(always)]
    fn targeted(self) -> usize {
        self.0 & 1
    }
}

/// Whoever takes the action that fires a weapon.
#[derive(Clone, Copy)]
pub(super) struct Shooter {
    pub ship: usize,
    pub officer: Option<usize>,
    pub proficiency: i32,
    /// Has Disadvantage of their own.
    pub hindered: bool,
    pub at_crew: bool,
}

impl<'a, S: Scale, D: Roller, O: Observer> Fight<'a, S, D, O> {
    /// Fires `count` shots, each at the foe of the moment, or until the fight is over.
    #[inline(always)]
    pub fn volley(
        &mut self,
        shooter: Shooter,
        weapons: &'a [Siege<'a>],
        count: usize,
        shot: impl Fn(usize) -> Shot,
    ) {
        let (rules, me, first) = (self.battle.rules, shooter.ship, self.so_far.shots);
        self.so_far.shots += count as u32;
        let own_bonus = shooter.proficiency
            + i32::from(self.ships[me].is.stance == Stance::Offensive) * rules.offensive_bonus;
        let mut attacks = self.dice.attacks(self.label(me, Purpose::Shot), first);
        let mut at = 0;
        while at < count && !self.muster.over() {
            let target = self.foe(me);
            let foe = &self.ships[target];
            let (edge, ac, mut hp) =
                (Edge::of(false, shooter.hindered | foe.is.cloaked), foe.ac(rules), foe.hp);
            let at_crew = shooter.at_crew && !foe.hands.at(Place::Deck).is_empty();
            // Shots that only take HP leave the foe the weakest, and its AC as it is.
            let eventful = loop {
                let (siege, nth) = (&weapons[shot(at).kind()], first + at as u32);
                let bonus = own_bonus + siege.attack[shot(at).targeted()];
                at += 1;
                if at_crew {
                    self.snipe(shooter, target, siege, bonus, nth);
                    break None;
                }
                let attack = attacks.next(Aim::new(edge, bonus, ac), &siege.damage);
                let harpoons = siege.weapon_harpoons & (attack.strike == Strike::Hit);
                if O::WATCHING
                    || attack.strike == Strike::Critical
                    || harpoons
                    || attack.damage >= hp
                {
                    break Some((siege, Rolled { attack, edge, bonus, ac }, nth));
                }
                hp -= attack.damage;
                if at == count {
                    break None;
                }
            };
            if !at_crew {
                self.set_hp(target, hp);
            }
            if let Some((siege, rolled, nth)) = eventful {
                self.land(shooter, target, siege, rolled, nth);
            }
        }
    }

    #[inline(always)]
    fn land(
        &mut self,
        shooter: Shooter,
        target: usize,
        siege: &'a Siege<'a>,
        rolled: Rolled,
        nth: u32,
    ) {
        let (me, attack, weapon) = (shooter.ship, rolled.attack, siege.weapon);
        self.see(Happening::Shot {
            who: self.who(me, shooter.officer),
            weapon: &weapon.name,
            target,
            at_crew: false,
            rolled,
        });
        if attack.strike == Strike::Miss {
            return;
        }
        if weapon.harpoon > 0 {
            let is = &mut self.ships[target].is;
            gain(&mut is.harpooned, weapon.harpoon);
            is.break_levels = 0;
            self.set_stance(target, Stance::Steady);
            self.see(Happening::Harpooned { ship: target, levels: weapon.harpoon });
        }
        if attack.strike == Strike::Critical {
            let levels = self.critical_levels(rolled.bonus, shooter.proficiency);
            self.critical_hit(me, target, siege, attack.damage, levels, nth);
        } else {
            self.take_damage(target, Source::Siege, attack.damage, 0);
        }
    }

    /// A shot at a random deck hand, of whom there is one.
    #[inline(never)]
    fn snipe(
        &mut self,
        shooter: Shooter,
        target: usize,
        siege: &'a Siege<'a>,
        bonus: i32,
        nth: u32,
    ) {
        let (foe, mut dice) =
            (&self.ships[target], self.dice_for(shooter.ship, Purpose::ShotAtCrew, nth));
        let deck = foe.hands.at(Place::Deck);
        let (at, edge) = (dice.pick(deck.len() as u32) as usize, Edge::Disadvantage);
        let ac = foe.plan.person(deck[at].officer()).stats.ac + foe.defence(self.battle.rules);
        let attack = dice.attack(Aim::new(edge, bonus, ac), &siege.damage);
        let (who, rolled) =
            (self.who(shooter.ship, shooter.officer), Rolled { attack, edge, bonus, ac });
        self.see(Happening::Shot {
            who,
            weapon: &siege.weapon.name,
            target,
            at_crew: true,
            rolled,
        });
        if attack.strike != Strike::Miss {
            self.wound(target, Place::Deck, at, attack.damage);
        }
    }
}
