//! Harm to hands: Fire on Deck, Crew Hit, and Firing at Creatures.
//!
//! Each hand has their own HP, which is too ragged for columns, so wounds go one lane at a time.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::{Attacker, Happening, Source};
use super::fields::FIRES;
use super::hands::Hand;
use crate::dice::{Check, Cup, Edges, Purpose, Roll, Stream};
use crate::fight::HANDS;
use crate::fight::Party::{self, Foe, Me};
use crate::lanes::{Col, Lanes, Mask};
use crate::limits;
use crate::outcome::Fate;

/// An attack with a gun or a spell.
pub(super) struct Blow<'b, L: Lanes> {
    pub by: Attacker<'b>,
    pub edges: Edges<L>,
    pub bonus: Col<L>,
    pub crit_on: i32,
    pub damage: &'b Roll<'b>,
}

impl<L: Lanes> Fight<'_, '_, L> {
    /// Each fire in turn burns some hands, each for their own roll.
    #[simd]
    pub(super) fn fire_on_deck(&mut self, on: Mask<L>) {
        let (battle, fires) = (self.battle, self[FIRES]);
        for lane in (on & fires.gt(0)).each() {
            let mut dice = self.dice.stream(lane, Purpose::Fire);
            for _ in 0..fires.at(lane) {
                self.catch_hands(lane, Me, Source::DeckFire, &mut dice, |_, dice, _| {
                    dice.roll(&battle.deck_fire, false)
                });
            }
            self.call_the_roll(lane, Me);
        }
    }

    /// One roll, against which each hand that is caught saves for half.
    #[inline(always)]
    pub(super) fn crew_hit(&mut self, lane: usize, party: Party, mut dice: Stream) {
        let (damage, dc) = (dice.roll(&self.battle.crew_hit, false), self.battle.rules.crew_hit_dc);
        self.catch_hands(lane, party, Source::CrewHit, &mut dice, |fight, dice, hand| {
            fight.hand_saves(lane, party, hand, (0, dc), dice).halve(damage)
        });
        self.call_the_roll(lane, party);
    }

    /// Harms `hands_per_area` different random hands.
    #[inline(always)]
    fn catch_hands(
        &mut self,
        lane: usize,
        party: Party,
        source: Source,
        dice: &mut Stream,
        damage: impl Fn(&mut Self, &mut Stream, Hand) -> i32,
    ) {
        self.with_hold(
            lane,
            party,
            #[inline(always)]
            |fight, hands| {
                for _ in 0..fight.battle.rules.hands_per_area.min(hands.living()) {
                    let hand = hands.random(dice);
                    let damage = damage(fight, dice, hand);
                    hands.set_aside(fight.wound(lane, party, hand, source, damage));
                }
                hands.regroup();
            },
        );
    }

    #[inline]
    pub(super) fn hand_saves(
        &mut self,
        lane: usize,
        party: Party,
        hand: Hand,
        (cover, dc): (i32, i32),
        dice: &mut Stream,
    ) -> Check {
        let officer = hand.officer();
        let check =
            dice.check(self.plan_in(lane, party).person(officer).stats.dex_save + cover, dc);
        self.see_in(lane, Happening::DexSave { party, hand: Some(hand), check });
        check
    }

    /// An attack on a random hand of the foe, who has half cover.
    #[simd]
    pub(super) fn attack_a_hand(&mut self, on: Mask<L>, blow: &Blow<L>, dice: &Cup<L>) {
        let picked = dice.pick(on, Purpose::Victim, self.get(Foe, HANDS), limits::HANDS);
        let mut ac = self.stat(Foe, |plan| plan.hand.stats.ac);
        for lane in (on & self.stat(Foe, |plan| !plan.officers.is_empty()).gt(0)).each() {
            let officer = self.hold(lane, Foe).peek(picked.at(lane) as u32).officer();
            ac.put(lane, self.plan_in(lane, Foe).person(officer).stats.ac.into());
        }
        let d20 = dice.d20(
            on,
            Purpose::Attack,
            blow.edges,
            blow.bonus,
            ac + self.battle.rules.half_cover,
        );
        let attack = d20.attack_critical_on(on, blow.crit_on);
        self.see(
            on,
            Happening::Attacked {
                by: blow.by,
                at_crew: true,
                d20: &d20,
                attack,
                damage: blow.damage,
            },
        );
        let damage: Col<L> = dice.damage(attack.hit, &d20, blow.damage, attack.critical);
        for lane in attack.hit.each() {
            let hand = self.hold_mut(lane, Foe).take(picked.at(lane) as u32);
            self.strike(lane, Foe, hand, blow.by.source(), damage.at(lane) as i32);
            self.call_the_roll(lane, Foe);
        }
    }

    pub(super) fn lose_a_hand(&mut self, lane: usize, party: Party, dice: &mut Stream) {
        let hand = self.hold_mut(lane, party).random(dice);
        self.strike(lane, party, hand, Source::HouseRule, hand.hp());
        self.call_the_roll(lane, party);
    }

    /// Wounds a hand who has been taken out, and puts them back.
    #[inline]
    pub(super) fn strike(
        &mut self,
        lane: usize,
        party: Party,
        hand: Hand,
        source: Source,
        damage: i32,
    ) {
        let hand = self.wound(lane, party, hand, source, damage);
        self.hold_mut(lane, party).put_back(hand);
    }

    #[inline]
    pub(super) fn wound(
        &mut self,
        lane: usize,
        party: Party,
        hand: Hand,
        source: Source,
        damage: i32,
    ) -> Hand {
        self.see_in(lane, Happening::Wound { party, hand, source, damage });
        hand.wounded(damage)
    }

    /// After any wounds: who is left, and who does what.
    #[inline(always)]
    pub(super) fn call_the_roll(&mut self, lane: usize, party: Party) {
        let (plan, hands) = (self.plan_in(lane, party), self.hold(lane, party));
        let (living, named) = (hands.living(), hands.named());
        self.put(lane, party, HANDS, living);
        if !plan.officers.is_empty() {
            plan.roll_call(living, named, |field, value| self.put(lane, party, field, value));
        }
        if living == 0 {
            self.put_out_in(self.lanes, lane, party, Fate::UNMANNED);
        }
    }
}
