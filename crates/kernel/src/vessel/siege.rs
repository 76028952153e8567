//! Making a Siege Weapon Attack, and Harpooning.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::Shot;
use super::event::{Happening, Source};
use super::gauges::each_own;
use super::plan::{BREAK_LEVELS, CLOAKED, DECK_HANDS, HARPOONED, OFFENSIVE, STANCE};
use super::spec::Place;
use crate::dice::{Attack, Cup, Edges, Purpose};
use crate::fight::HP;
use crate::fight::Party::Foe;
use crate::lanes::{Col, Lanes, Mask};
use crate::limits;

impl<L: Lanes> Fight<'_, '_, L> {
    /// At the foe, which is chosen anew for each shot. It ignores the threshold.
    #[simd]
    pub(super) fn siege_attack(&mut self, mut on: Mask<L>, shot: &Shot<L>, at_crew: bool) {
        self.find_weakest(on);
        let (shots, bonus) = (self.plan.so_far.shots, self.total_bonus(shot));
        let dice = self.dice.of(Purpose::Shot).nth(self[shots]);
        self[shots].raise(on, 1);
        if at_crew {
            on &= !self.attack_a_hand(on, shot, bonus, &dice);
        }
        let edges = Edges {
            disadvantage: shot.hindered | self.get(Foe, CLOAKED).gt(0),
            ..Edges::plain(self.lanes)
        };
        let (Attack { hit, critical }, damage) =
            self.roll_attack(on, shot, (edges, bonus, self.foes_ac()), false, &dice);
        self.take_damage(hit & !critical, Foe, Source::Siege, damage, Col::all(self.lanes, 0));
        if !critical.is_empty() {
            self.critical_hit(critical, shot, bonus, damage, &dice);
        }
        self.harpooning(
            hit & self.get(Foe, HP).gt(0),
            each_own(self.lanes, shot.weapons, shot.kind, |siege| siege.weapon.harpoon),
        );
    }

    #[inline(always)]
    fn total_bonus(&self, shot: &Shot<L>) -> Col<L> {
        let rules = self.battle.rules;
        self.workers(|gunner| gunner.stats.proficiency)
            + each_own(self.lanes, shot.weapons, shot.kind, |siege| siege.attack)
            + self[STANCE].eq(OFFENSIVE).then(rules.offensive_bonus)
            + shot.targeted.then(rules.target_bonus)
    }

    /// The roll to hit, and the damage.
    #[inline(always)]
    fn roll_attack(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        (edges, bonus, ac): (Edges<L>, Col<L>, Col<L>),
        at_crew: bool,
        dice: &Cup<L>,
    ) -> (Attack<L>, Col<L>) {
        let d20 = dice.d20(on, Purpose::Attack, edges, bonus, ac);
        let (attack, mut damage) = (d20.attack(on), Col::all(self.lanes, 0));
        self.see(on, Happening::Shot { shot, at_crew, d20: &d20, attack });
        for (kind, siege) in shot.weapons.iter().enumerate() {
            let hit = attack.hit & shot.kind.eq(kind);
            if !hit.is_empty() {
                damage = damage + dice.damage(hit, &d20, &siege.damage, attack.critical);
            }
        }
        (attack, damage)
    }

    /// At a random deck hand. Returns the lanes in which the foe has one.
    #[simd]
    fn attack_a_hand(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        bonus: Col<L>,
        dice: &Cup<L>,
    ) -> Mask<L> {
        let deck = self.get(Foe, DECK_HANDS);
        let on = on & deck.gt(0);
        let picked = dice.pick(on, Purpose::Victim, deck, limits::HANDS);
        let (mut ac, mut stunned) = (Col::all(self.lanes, 0), 0);
        for lane in on.each() {
            let hand = self.hold(lane, Foe).hands.at(Place::Deck)[picked.at(lane) as usize];
            ac.put(lane, self.plan_in(lane, Foe).person(hand.officer()).stats.ac.into());
            stunned |= u64::from(hand.stunned) << lane;
        }
        let edges = Edges { advantage: Mask::from_bits(self.lanes, stunned), disadvantage: on };
        let (attack, damage) =
            self.roll_attack(on, shot, (edges, bonus, ac + self.foes_defence()), true, dice);
        for lane in attack.hit.each() {
            self.wound(lane, Foe, (Place::Deck, picked.at(lane) as usize), damage.at(lane) as i32);
        }
        on
    }

    #[inline(always)]
    fn harpooning(&mut self, on: Mask<L>, levels: Col<L>) {
        let on = on & levels.gt(0);
        if !on.is_empty() {
            self.gain(on, Foe, HARPOONED, levels);
            self.set(on, Foe, BREAK_LEVELS, 0);
            self.become_steady(on, Foe);
            self.see(on, Happening::Harpooned { levels });
        }
    }
}
