//! Siege attacks, from the roll to the damage.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::plan::{Plan, Siege};
use super::spec::{Place, Rules};
use super::state::{Afloat, Stance};
use crate::dice::{Aim, Edge, Fired, Foregone, Harm, Next, Roller, Salvo, Stream, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

/// A shot, as a salvo numbers it: by its weapon's kind, and whether that has `target`.
#[derive(Clone, Copy)]
pub(super) struct Shot(pub usize);

impl Shot {
    #[inline(always)]
    pub fn new(kind: usize, targeted: bool) -> Self {
        Self((kind + 1) << 1 | usize::from(targeted))
    }

    #[inline(always)]
    fn kind(self) -> usize {
        (self.0 >> 1) - 1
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
            [false, true].map(|defensive| {
                let ac = enemy.ship.ac + i32::from(defensive) * rules.defensive_bonus;
                let mut foregone = Foregone::new();
                for shot in (Shot::new(0, false).0
                    ..Shot::new(self.weapons.len(), false).0.min(Salvo::KINDS))
                    .map(Shot)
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
                        Aim::new(Edge::Plain, bonus, ac),
                        &siege.damage,
                        |attack| {
                            let and_more = attack.strike == Strike::Hit && siege.weapon.harpoon > 0;
                            // A harpoon ends a Defensive stance, and so changes the shots after it.
                            let is_plain =
                                attack.strike != Strike::Critical && !(and_more && defensive);
                            is_plain.then_some(Harm { hp: attack.damage, and_more })
                        },
                    );
                }
                foregone
            })
        })
    }
}

impl Afloat<'_> {
    /// Shots that only take HP leave the foe the weakest, and its AC as it is.
    #[inline(always)]
    pub fn plain_shots<S: Scale>(
        &self,
        foe: &mut Self,
        dice: impl Roller,
        first: u32,
        salvo: Salvo,
    ) -> Fired {
        let foregone =
            self.foregone.get(if S::ONE_ON_ONE { 0 } else { foe.squadron_on_side.into() });
        let (Some(dice), Some(foregone), 0) =
            (dice.keyed(), foregone, foe.is.sheared | u32::from(foe.is.cloaked))
        else {
            return Fired::none_of(salvo);
        };
        let foregone = &foregone[usize::from(self.is.stance == Stance::Offensive)]
            [usize::from(foe.is.stance == Stance::Defensive)];
        foregone.fire(dice, self.seat.purpose(Purpose::Shot as u32), first, salvo, &mut foe.hp)
    }
}

impl<'a, S: Scale, D: Roller, O: Observer> Fight<'a, S, D, O> {
    /// The crew fires some shots at ships, each at the foe of the moment. They are shots number
    /// `first` and on of this activation.
    #[inline(always)]
    pub fn volley(&mut self, me: usize, first: u32, salvo: Salvo) {
        let (first, salvo) = salvo.from(first);
        let fired = self.plain_shots(me, first, salvo);
        if !fired.is_all() {
            self.follow_up(me, first, salvo, fired);
        }
    }

    #[inline(always)]
    fn plain_shots(&mut self, me: usize, first: u32, salvo: Salvo) -> Fired {
        let target = self.foe(me);
        let [ship, foe] = S::both(&mut self.ships, me, target);
        let fired = ship.plain_shots::<S>(foe, self.dice, first, salvo);
        self.rerank_weakest(target);
        fired
    }

    #[inline(never)]
    pub fn follow_up(&mut self, me: usize, mut first: u32, mut salvo: Salvo, mut fired: Fired) {
        let plan = self.ships[me].plan;
        loop {
            for slot in fired.eventful() {
                self.harpoon(
                    self.foe(me),
                    plan.weapons[Shot(salvo.kind(slot)).kind()].weapon.harpoon,
                );
            }
            let slot = fired.next_slot();
            let shooter = Shooter {
                ship: me,
                officer: None,
                proficiency: plan.hand.stats.proficiency,
                hindered: false,
                at_crew: false,
            };
            match fired.next {
                Next::Nothing => return,
                Next::Wrecks => self.wreck(self.foe(me), Source::Siege),
                Next::Unknown => {
                    self.attack(shooter, &plan.weapons, Shot(salvo.kind(slot)), first + slot)
                }
            }
            (first, salvo) = salvo.skip(slot + 1).from(first + slot + 1);
            if self.muster.over() || salvo == Salvo::EMPTY {
                return;
            }
            fired = self.plain_shots(me, first, salvo);
        }
    }

    /// Shot number `nth` of this activation.
    #[inline(never)]
    pub fn shoot(&mut self, shooter: Shooter, weapons: &'a [Siege<'a>], shot: Shot, nth: u32) {
        self.attack(shooter, weapons, shot, nth);
    }

    #[inline(always)]
    fn attack(&mut self, shooter: Shooter, weapons: &'a [Siege<'a>], shot: Shot, nth: u32) {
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
        if attack.strike == Strike::Critical {
            let levels = self.critical_levels(bonus, shooter.proficiency);
            self.critical_hit(me, target, siege, attack.damage, levels, nth);
        } else if attack.strike == Strike::Hit || !O::WATCHING {
            self.take_damage(target, Source::Siege, attack.damage, 0);
        }
        if siege.weapon.harpoon > 0 && attack.strike != Strike::Miss && !self.ships[target].is.out {
            self.harpoon(target, siege.weapon.harpoon);
        }
    }

    #[inline(always)]
    fn harpoon(&mut self, target: usize, levels: u32) {
        // This keeps count of the ships in Break.
        self.set_stance(target, Stance::Steady);
        self.ships[target].is.harpoon(levels);
        self.see(Happening::Harpooned { ship: target, levels });
    }
}
