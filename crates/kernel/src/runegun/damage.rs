//! Harm to ships and hands: thresholds, the damage table and casualties.

use std::hint::select_unpredictable;

use super::event::{Fate, Happening, Source};
use super::fight::Fight;
use super::gun_set::GunSet;
use super::hands::Victim;
use super::spec::Mishap;
use crate::dice::{Aim, Check, Edge, Roll, Roller, Stream, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

impl<'a, S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'a, S, G, D, O> {
    #[inline(always)]
    pub fn set_hp(&mut self, at: usize, hp: i32) {
        let ship = &mut self.ships[at];
        if !S::ONE_ON_ONE {
            self.standing[ship.side & 1].change(at, ship.hp, hp);
        }
        ship.hp = hp;
    }

    /// Takes `taken` HP off a ship, and says whether it is still in.
    #[inline(always)]
    pub fn take_damage(
        &mut self,
        ship: usize,
        source: Source,
        damage: i32,
        taken: i32,
        immune: bool,
    ) -> bool {
        let hp = self.ships[ship].hp - taken;
        self.see(Happening::Hit { ship, source, damage, taken, hp: hp.max(0), immune });
        if hp > 0 {
            self.set_hp(ship, hp);
        } else {
            self.wreck(ship, source);
        }
        hp > 0
    }

    #[inline(always)]
    pub fn wreck(&mut self, ship: usize, source: Source) {
        self.put_out(ship, Fate::Wrecked(source));
        self.ships[ship].hp = 0;
    }

    /// A hit from anything but a gun, whose criticals alone roll on the table.
    pub fn hit(&mut self, ship: usize, source: Source, damage: i32, immune: bool, dice: D::Stream) {
        let plan = self.ships[ship].plan;
        let taken = if immune { 0 } else { plan.past_threshold(damage) };
        let still_in = self.take_damage(ship, source, damage, taken, immune);
        if still_in && taken >= plan.table_at[Strike::Hit as usize] {
            self.roll_damage_table(ship, dice);
        }
    }

    #[inline(never)]
    pub fn roll_damage_table(&mut self, at: usize, mut dice: D::Stream) {
        let rules = self.battle.rules;
        let Some(mishap) = rules.damage_table.roll(&mut dice) else { return };
        self.see(Happening::Mishap { ship: at, mishap });
        let ship = &mut self.ships[at];
        let plan = ship.plan;
        match mishap {
            // One arm for the three, since which it is cannot be predicted.
            Mishap::SailsTorn | Mishap::FireOnDeck | Mishap::HullBreach => {
                let deck = &mut ship.deck;
                let other = select_unpredictable(
                    mishap == Mishap::FireOnDeck,
                    &mut deck.fires,
                    &mut deck.breaches,
                );
                let count =
                    select_unpredictable(mishap == Mishap::SailsTorn, &mut deck.torn_sails, other);
                *count = count.saturating_add(1);
                if !rules.sails_stack {
                    deck.torn_sails = deck.torn_sails.min(1);
                }
                self.round_needs_ending |= mishap == Mishap::HullBreach;
            }
            Mishap::GunKnockedOut => {
                let working = plan.mounted.without(ship.deck.broken);
                if !working.is_empty()
                    && let Some(gun) = working.guns().nth(dice.pick(working.count()) as usize)
                {
                    ship.deck.broken = ship.deck.broken.or(G::one(gun));
                    ship.lit = ship.lit.without(G::one(gun));
                    if O::WATCHING {
                        self.see(Happening::Broke { gun: plan.mount_name(gun) });
                    }
                }
            }
            Mishap::HelmShaken => {
                let pilot = ship.at_the_helm();
                let bonus = plan.person(pilot).stats.con_save;
                let check = Check::roll(&mut dice, Edge::Plain, bonus, rules.helm_save_dc);
                ship.deck.helm_stopped |= !check.passed();
                self.turns.wake_pilots();
                self.see(Happening::Save {
                    who: self.who(at, pilot),
                    ability: "The pilot's Con",
                    check,
                });
            }
            Mishap::CrewHit => return self.hit_crew(at, dice),
        }
        self.ships[at].rekey();
    }

    #[inline(never)]
    fn hit_crew(&mut self, at: usize, mut dice: D::Stream) {
        let (damage, dc) = (dice.roll(&self.battle.crew_hit, false), self.battle.rules.crew_hit_dc);
        self.catch_hands(at, Source::CrewHit, &mut dice, |fight, dice, victim| {
            fight.hand_saves(at, victim, dc, dice).halve(damage)
        });
    }

    /// A ship's Dex save.
    pub fn dex_save(&mut self, at: usize, dc: i32, dice: &mut D::Stream) -> Check {
        let ship = &self.ships[at];
        let pilot = ship.named_pilot().map(|pilot| &ship.plan.ship.officers[pilot]);
        let lender = pilot.filter(|pilot| pilot.lends_dex_save);
        let bonus = lender.map_or(ship.plan.ship.dex_save, |pilot| pilot.stats.dex_save);
        let check = Check::roll(dice, Edge::of(ship.evading, false), bonus, dc);
        self.see(Happening::Save { who: self.who(at, None), ability: "Dex", check });
        check
    }

    #[inline]
    pub fn hand_saves(
        &mut self,
        at: usize,
        victim: Victim,
        dc: i32,
        dice: &mut D::Stream,
    ) -> Check {
        let bonus = self.ships[at].plan.person(victim.officer).stats.dex_save;
        let check = Check::roll(dice, Edge::Plain, bonus, dc);
        self.see(Happening::Save {
            who: self.who(at, victim.officer),
            ability: "A hand's Dex",
            check,
        });
        check
    }

    /// Harms `hands_per_area` different random hands.
    #[inline(always)]
    pub fn catch_hands(
        &mut self,
        at: usize,
        source: Source,
        dice: &mut D::Stream,
        mut damage: impl FnMut(&mut Self, &mut D::Stream, Victim) -> i32,
    ) {
        let mut area = self.ships[at].hands.area();
        for _ in 0..self.battle.rules.hands_per_area {
            let ship = &mut self.ships[at];
            let Some(victim) = ship.hands.pick(&mut area, ship.plan.ship, dice) else { break };
            let damage = damage(self, dice, victim);
            self.wound(at, victim, source, damage);
        }
    }

    #[inline]
    pub fn random_hand(&mut self, at: usize, dice: &mut D::Stream) -> Option<Victim> {
        let ship = &mut self.ships[at];
        ship.hands.pick(&mut ship.hands.area(), ship.plan.ship, dice)
    }

    /// Attacks a random hand, who has `cover` more AC.
    #[inline]
    pub fn attack_hand(
        &mut self,
        at: usize,
        Blow { source, edge, bonus, cover, damage }: Blow,
        dice: &mut D::Stream,
        told: impl FnOnce(Rolled) -> Happening<'a>,
    ) {
        let Some(victim) = self.random_hand(at, dice) else { return };
        let ac = self.ships[at].plan.person(victim.officer).stats.ac + cover;
        let attack = dice.attack(Aim::new(edge, bonus, ac), damage);
        self.see(told(Rolled { attack, edge, bonus, ac }));
        if !O::WATCHING || attack.strike != Strike::Miss {
            self.wound(at, victim, source, attack.damage);
        }
    }

    #[inline(always)]
    pub fn wound(&mut self, at: usize, victim: Victim, source: Source, damage: i32) {
        let hp = self.ships[at].hands.wound(victim, damage);
        self.see(Happening::Wound { who: self.who(at, victim.officer), source, damage, hp });
        if hp == 0 {
            self.ships[at].call_the_roll();
            if self.ships[at].hands.living() == 0 {
                self.put_out(at, Fate::Unmanned);
            }
        }
    }
}

/// An attack on a hand.
#[derive(Clone, Copy)]
pub(super) struct Blow<'a> {
    pub source: Source,
    pub edge: Edge,
    pub bonus: i32,
    pub cover: i32,
    pub damage: &'a Roll<'a>,
}
