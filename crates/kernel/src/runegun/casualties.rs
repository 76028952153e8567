//! Harm to hands: Fire on Deck, Crew Hit, and Firing at Creatures.
//!
//! Each hand has their own HP, which do not fit in columns, so wounds are dealt one lane at a time.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Mishap;
use super::event::{Attacker, Event, Source};
use super::hands::Hand;
use crate::condition::StockCondition;
use crate::dice::{Attack, Check, D20, LaneDice, Purpose, Roll, RollModes, SharedRoll, Stream};
use crate::lanes::{Col, Lanes, Mask};
use crate::limits;
use crate::outcome::Fate;
use crate::ships::HANDS;
use crate::ships::Party::{self, Foe, Me};

/// An attack with a gun or a spell, before it is rolled.
pub(super) struct AttackRoll<'r, L: Lanes> {
    pub by: Attacker<'r>,
    pub modes: RollModes<L>,
    pub bonus: Col<L>,
    pub crit_on: i32,
    pub damage: &'r Roll<'r>,
}

impl<L: Lanes> Fight<'_, '_, L> {
    /// Each fire in turn burns some hands, and its damage is rolled for each of them.
    #[simd]
    pub(super) fn fire_on_deck(&mut self, on: Mask<L>) {
        let (damage, fires) = (&self.matchup.deck_fire, self[Mishap::FireOnDeck.field()]);
        for lane in (on & fires.gt(0)).iter() {
            let mut dice = self.dice.stream(lane, Purpose::Fire);
            for _ in 0..fires.lane(lane) {
                self.harm_random_hands(
                    lane,
                    Me,
                    (self.matchup.rules.hands_per_area, Source::DeckFire),
                    &mut dice,
                    #[inline(always)]
                    |_, dice, _| dice.roll(damage, false),
                );
            }
            self.update_crew_fields(lane, Me);
        }
    }

    /// The damage is rolled once, and each hand that is caught saves for half of it.
    #[inline(always)]
    pub(super) fn crew_hit(&mut self, lane: usize, party: Party, mut dice: Stream) {
        let (damage, dc) =
            (dice.roll(&self.matchup.crew_hit, false), self.matchup.rules.crew_hit_dc);
        self.harm_random_hands(
            lane,
            party,
            (self.matchup.rules.hands_per_area, Source::CrewHit),
            &mut dice,
            #[inline(always)]
            |fight, dice, hand| fight.hand_saves(lane, party, hand, (0, dc), dice).halve(damage),
        );
        self.update_crew_fields(lane, party);
    }

    /// Harms `count` different random hands, or all of them if fewer are alive.
    #[inline(always)]
    pub(super) fn harm_random_hands(
        &mut self,
        lane: usize,
        party: Party,
        (count, source): (u32, Source),
        dice: &mut Stream,
        damage: impl Fn(&mut Self, &mut Stream, Hand) -> i32,
    ) {
        self.with_scalar_state(
            lane,
            party,
            #[inline(always)]
            |fight, hands| {
                for _ in 0..count.min(hands.count()) {
                    let hand = hands.take_random(dice);
                    let damage = damage(fight, dice, hand);
                    hands.set_aside(fight.wound(lane, party, hand, source, damage));
                }
                hands.put_back_all();
            },
        );
    }

    /// A hand makes a Dex save, to which any `cover` is added.
    #[inline]
    pub(super) fn hand_saves(
        &mut self,
        lane: usize,
        party: Party,
        hand: Hand,
        (cover, dc): (i32, i32),
        dice: &mut Stream,
    ) -> Check {
        let bonus = self.template_in(lane, party).people.person(hand.officer()).stats.dex_save;
        let check = dice.check(bonus + cover, dc);
        self.emit_in(lane, Event::DexSave { party, hand: Some(hand), check });
        check
    }

    /// Attacks a random hand of the foe's.
    #[simd]
    pub(super) fn attack_a_hand(&mut self, on: Mask<L>, roll: &AttackRoll<L>, dice: &LaneDice<L>) {
        let (picked, attack, d20) = self.roll_at_a_hand(on, self.ships.get(Foe, HANDS), roll, dice);
        let damage = dice.damage(attack.hit, &d20, roll.damage, attack.critical);
        for lane in attack.hit.iter() {
            let hand = self.scalar_state_mut(lane, Foe).take(picked.lane(lane) as u32);
            self.wound_one_hand(lane, Foe, hand, roll.by.source(), damage.lane(lane) as i32);
        }
    }

    /// Attacks `count` different random hands of the foe's, with one roll of damage between them.
    #[simd]
    pub(super) fn attack_hands(
        &mut self,
        on: Mask<L>,
        (count, shared): (u32, SharedRoll<L>),
        roll: &AttackRoll<L>,
        dice: &LaneDice<L>,
    ) {
        let living = self.ships.get(Foe, HANDS);
        for caught in (0..count).take_while(|&caught| !(on & living.gt(caught)).is_empty()) {
            let (on, dice) = (on & living.gt(caught), dice.for_target(1 + caught));
            let (picked, attack, d20) = self.roll_at_a_hand(on, living - caught, roll, &dice);
            let damage = dice.shared_damage(attack, &d20, roll.damage, shared);
            for lane in on.iter() {
                let mut hand = self.scalar_state_mut(lane, Foe).take(picked.lane(lane) as u32);
                if attack.hit.contains(lane) {
                    hand = self.wound(lane, Foe, hand, roll.by.source(), damage.lane(lane) as i32);
                }
                self.scalar_state_mut(lane, Foe).set_aside(hand);
            }
        }
        for lane in on.iter() {
            self.scalar_state_mut(lane, Foe).put_back_all();
            self.update_crew_fields(lane, Foe);
        }
    }

    /// Picks one of so many `hands` of the foe's, who has half cover, and rolls to hit them. Returns their index
    /// among the living, and the attack.
    #[inline(always)]
    fn roll_at_a_hand(
        &mut self,
        on: Mask<L>,
        hands: Col<L>,
        roll: &AttackRoll<L>,
        dice: &LaneDice<L>,
    ) -> (Col<L>, Attack<L>, D20<L>) {
        let picked = dice.pick(on, Purpose::Victim, hands, limits::HANDS);
        let mut ac = self.stat(Foe, |foe| foe.people.ordinary.stats.ac);
        for lane in (on & self.has_named_characters(Foe)).iter() {
            let officer = self.scalar_state(lane, Foe).peek(picked.lane(lane) as u32).officer();
            ac.set_lane(lane, self.template_in(lane, Foe).people.person(officer).stats.ac.into());
        }
        let d20 = dice.d20(
            on,
            Purpose::Attack,
            roll.modes,
            roll.bonus,
            ac + self.matchup.rules.half_cover,
        );
        let attack = d20.attack_critical_on(on, roll.crit_on);
        self.emit(
            on,
            Event::Attacked { by: roll.by, at_crew: true, d20: &d20, attack, damage: roll.damage },
        );
        (picked, attack, d20)
    }

    pub(super) fn lose_a_hand(&mut self, lane: usize, party: Party, dice: &mut Stream) {
        let hand = self.scalar_state_mut(lane, party).take_random(dice);
        self.wound_one_hand(lane, party, hand, Source::HouseRule, hand.hp());
    }

    /// Wounds a hand who has been taken from the crew, puts them back, and updates the ship's fields.
    #[inline(always)]
    fn wound_one_hand(
        &mut self,
        lane: usize,
        party: Party,
        hand: Hand,
        source: Source,
        damage: i32,
    ) {
        let hand = self.wound(lane, party, hand, source, damage);
        self.scalar_state_mut(lane, party).put_back(hand);
        self.update_crew_fields(lane, party);
    }

    /// Reports a wound, and returns the hand as it leaves them.
    #[inline]
    pub(super) fn wound(
        &mut self,
        lane: usize,
        party: Party,
        hand: Hand,
        source: Source,
        damage: i32,
    ) -> Hand {
        self.emit_in(lane, Event::Wound { party, hand, source, damage });
        hand.wounded(damage)
    }

    /// Updates the fields that depend on who is alive, as must be done after any wounds.
    #[inline(always)]
    pub(super) fn update_crew_fields(&mut self, lane: usize, party: Party) {
        let (template, living) =
            (self.template_in(lane, party), self.scalar_state(lane, party).living());
        self.ships.set_in(lane, party, HANDS, living.count);
        if !template.people.named.is_empty() {
            let set = |field, value| self.ships.set_in(lane, party, field, value);
            template.people.update_fields(living, &template.mount_fields, set);
        }
        if living.count == 0 {
            self.put_out_in(self.lanes, lane, party, Fate::UNMANNED);
        }
    }
}
