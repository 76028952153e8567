//! Siege attacks, from the roll to the damage.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::plan::{Plan, Siege};
use super::spec::{Place, Rules};
use super::state::{Stance, gain};
use crate::dice::{Aim, Edge, Foregone, Harm, Pause, Roller, Salvo, Stream, Strike};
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
    fn targeted(self) -> bool {
        self.0 & 1 == 1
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

/// By whether the shooter is Offensive, and then by whether its target is Defensive.
pub(super) type ByStance = [[Foregone; 2]; 2];

impl Siege<'_> {
    #[inline(always)]
    fn total_bonus(&self, rules: &Rules, proficiency: i32, offensive: bool, targeted: bool) -> i32 {
        proficiency
            + self.attack
            + i32::from(offensive) * rules.offensive_bonus
            + i32::from(targeted) * rules.target_bonus
    }
}

impl Plan<'_> {
    /// What each [`Shot`] of this ship's crew does to `enemy`, when that is not Sheared or cloaked.
    pub fn foregone_shots(&self, enemy: &Self, rules: &Rules) -> ByStance {
        [false, true].map(|offensive| {
            [0, rules.defensive_bonus].map(|defence| {
                let mut foregone = Foregone::new();
                for shot in (0..Shot::new(self.weapons.len(), false).0.min(Salvo::KINDS)).map(Shot)
                {
                    let siege = &self.weapons[shot.kind()];
                    let bonus = siege.total_bonus(
                        rules,
                        self.hand.stats.proficiency,
                        offensive,
                        shot.targeted(),
                    );
                    foregone.learn(
                        shot.0,
                        Aim::new(Edge::Plain, bonus, enemy.ship.ac + defence),
                        &siege.damage,
                        |attack| {
                            let and_more = attack.strike == Strike::Hit && siege.weapon.harpoon > 0;
                            (attack.strike != Strike::Critical)
                                .then_some(Harm { hp: attack.damage, and_more })
                        },
                    );
                }
                foregone
            })
        })
    }
}

impl<'a, S: Scale, D: Roller, O: Observer> Fight<'a, S, D, O> {
    /// The crew fires some shots at ships, each at the foe of the moment. They are shots number
    /// `first` and on of this activation.
    #[inline(always)]
    pub fn volley(&mut self, me: usize, first: u32, salvo: Salvo) {
        if let Err(pause) = self.plain_shots(me, first, salvo) {
            self.resume(me, first + salvo.len(), pause);
        }
    }

    /// Shots that only take HP leave the foe the weakest, and its AC as it is.
    #[inline(always)]
    fn plain_shots(&mut self, me: usize, first: u32, salvo: Salvo) -> Result<(), Pause> {
        let target = self.foe(me);
        let (ship, foe) = (&self.ships[me], &self.ships[target]);
        let foregone =
            ship.foregone.get(if S::ONE_ON_ONE { 0 } else { foe.squadron_on_side.into() });
        let (Some(dice), Some(foregone), 0, false) =
            (self.dice.keyed(), foregone, foe.is.sheared, foe.is.cloaked)
        else {
            return Pause::at_once(salvo);
        };
        let foregone = &foregone[usize::from(ship.is.stance == Stance::Offensive)]
            [usize::from(foe.is.stance == Stance::Defensive)];
        let mut hp = foe.hp;
        let fired = foregone.fire(dice, self.label(me, Purpose::Shot), first, salvo, &mut hp);
        self.set_hp(target, hp);
        fired
    }

    /// `end` is the number after that of the volley's last shot.
    #[inline(never)]
    fn resume(&mut self, me: usize, end: u32, mut pause: Pause) {
        let plan = self.ships[me].plan;
        loop {
            let (shot, nth) = (Shot(pause.salvo.first()), end - pause.salvo.len());
            match pause.harm() {
                Some(harm) => self.ordinary_hit(
                    self.foe(me),
                    &plan.weapons[shot.kind()],
                    harm.hp,
                    harm.and_more,
                ),
                None => {
                    let shooter = Shooter {
                        ship: me,
                        officer: None,
                        proficiency: plan.hand.stats.proficiency,
                        hindered: false,
                        at_crew: false,
                    };
                    self.shoot(shooter, &plan.weapons, shot, nth);
                }
            }
            if self.muster.over() {
                return;
            }
            match self.plain_shots(me, nth + 1, pause.salvo.rest()) {
                Ok(()) => return,
                Err(next) => pause = next,
            }
        }
    }

    /// Shot number `nth` of this activation.
    #[inline(never)]
    pub fn shoot(&mut self, shooter: Shooter, weapons: &'a [Siege<'a>], shot: Shot, nth: u32) {
        let (rules, me, siege) = (self.battle.rules, shooter.ship, &weapons[shot.kind()]);
        let bonus = siege.total_bonus(
            rules,
            shooter.proficiency,
            self.ships[me].is.stance == Stance::Offensive,
            shot.targeted(),
        );
        let (who, target, weapon) =
            (self.who(me, shooter.officer), self.foe(me), &siege.weapon.name);
        let foe = &self.ships[target];

        let deck = foe.hands.at(Place::Deck);
        if shooter.at_crew && !deck.is_empty() {
            let mut dice = self.dice_for(me, Purpose::ShotAtCrew, nth);
            let (at, edge) = (dice.pick(deck.len() as u32) as usize, Edge::Disadvantage);
            let ac = foe.plan.person(deck[at].officer()).stats.ac + foe.defence(rules);
            let attack = dice.attack(Aim::new(edge, bonus, ac), &siege.damage);
            self.see(Happening::Shot {
                who,
                weapon,
                target,
                at_crew: true,
                rolled: Rolled { attack, edge, bonus, ac },
            });
            if attack.strike != Strike::Miss {
                self.wound(target, Place::Deck, at, attack.damage);
            }
            return;
        }

        let (edge, ac) = (Edge::of(false, shooter.hindered | foe.is.cloaked), foe.ac(rules));
        let attack = self.dice.attack(
            self.label(me, Purpose::Shot),
            nth,
            Aim::new(edge, bonus, ac),
            &siege.damage,
        );
        self.see(Happening::Shot {
            who,
            weapon,
            target,
            at_crew: false,
            rolled: Rolled { attack, edge, bonus, ac },
        });
        match attack.strike {
            Strike::Miss => {}
            Strike::Hit => {
                self.ordinary_hit(target, siege, attack.damage, siege.weapon.harpoon > 0)
            }
            Strike::Critical => {
                if siege.weapon.harpoon > 0 {
                    self.harpoon(target, siege.weapon.harpoon);
                }
                let levels = self.critical_levels(bonus, shooter.proficiency);
                self.critical_hit(me, target, siege, attack.damage, levels, nth);
            }
        }
    }

    #[inline(always)]
    fn ordinary_hit(&mut self, target: usize, siege: &Siege, damage: i32, harpoons: bool) {
        if self.take_damage(target, Source::Siege, damage, 0) && harpoons {
            self.harpoon(target, siege.weapon.harpoon);
        }
    }

    #[inline(always)]
    fn harpoon(&mut self, target: usize, levels: u32) {
        let is = &mut self.ships[target].is;
        gain(&mut is.harpooned, levels);
        is.break_levels = 0;
        self.set_stance(target, Stance::Steady);
        self.see(Happening::Harpooned { ship: target, levels });
    }
}
