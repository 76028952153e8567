//! Making a Siege Weapon Attack, and Harpooning.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::Shot;
use super::damage::Harm;
use super::event::{Happening, Source};
use super::fields::{BREAK_LEVELS, CLOAKED, DECK_HANDS, HARPOONED, OFFENSIVE, STANCE};
use super::gauges::each_own;
use super::spec::Place;
use crate::dice::{Attack, Cup, Edges, Purpose, Reason};
use crate::fight::HP;
use crate::fight::Party::{self, Foe, Me};
use crate::lanes::{Col, Lanes, Mask};
use crate::limits;

impl<L: Lanes> Fight<'_, '_, L> {
    /// At an enemy that is chosen anew for each shot. It ignores the threshold.
    #[simd]
    pub(super) fn siege_attack(&mut self, mut on: Mask<L>, shot: &Shot<L>, at_crew: bool) {
        let (shots, bonus) = (self.plan.so_far.shots, self.total_bonus(shot));
        let dice = self.dice.of(Purpose::Shot).nth(self[shots]);
        self[shots].raise(on, 1);
        if self.targets_the_weakest() {
            self.find_weakest(on);
        } else {
            self.choose_target(
                on,
                &dice,
                #[inline(always)]
                |_, on| on,
            );
        }
        if at_crew {
            on &= !self.attack_a_hand(on, shot, bonus, &dice);
            if on.is_empty() {
                return;
            }
        }
        let edges = Edges::plain(self.lanes)
            .hindered(shot.hindered, Reason::Sheared)
            .hindered(self.get(Foe, CLOAKED).gt(0), Reason::Cloak);
        let (Attack { hit, critical }, damage) = self.roll_attack(
            on,
            shot,
            (self.with_attacked(edges), bonus, self.foes_ac()),
            false,
            &dice,
        );
        let mut taken = self.siege_damage(hit & !critical, shot, Source::Siege, damage);
        if !critical.is_empty() {
            taken = taken + self.critical_hit(critical, shot, bonus, damage, &dice);
        }
        let levels = each_own(self.lanes, shot.weapons, shot.kind, |siege| siege.weapon.harpoon);
        let harpooned = hit & self.get(Foe, HP).gt(0) & levels.gt(0);
        if !harpooned.is_empty() {
            self.harpooning(harpooned, Foe, levels);
            self.see(harpooned, Happening::Harpooned { levels });
        }
        if self.house.has_lines {
            for (kind, siege) in shot.weapons.iter().enumerate() {
                self.after_a_hit(hit & shot.kind.eq(kind), critical, siege.lines, taken);
            }
        }
    }

    /// Each weapon's is of its own type. Returns the HP that the foe takes.
    #[inline(always)]
    pub(super) fn siege_damage(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        source: Source,
        damage: Col<L>,
    ) -> Col<L> {
        let mut harm = Harm { rolled: damage, dealt: damage, immune: Mask::none(self.lanes) };
        if self.house.has_defences {
            for (kind, siege) in shot.weapons.iter().enumerate() {
                let (fired, own) =
                    (shot.kind.eq(kind), self.harm(Foe, &siege.weapon.damage_type, damage));
                harm.dealt.set(fired, own.dealt);
                harm.immune |= fired & own.immune;
            }
        }
        self.take_damage(on, Foe, source, harm, Col::all(self.lanes, 0))
    }

    #[inline(always)]
    fn total_bonus(&self, shot: &Shot<L>) -> Col<L> {
        let rules = self.battle.rules;
        self.modified(Me, self.workers(|gunner| gunner.stats.proficiency), &self.house.attack)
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
        let d20 = dice.d20(on, Purpose::Attack, self.with_attacks(edges), bonus, ac);
        let crit_on =
            each_own(self.lanes, shot.weapons, shot.kind, |siege| siege.weapon.triggers.crit_on);
        let (attack, mut damage) = (d20.attack_critical_on(on, crit_on), Col::all(self.lanes, 0));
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
        let edges = Edges::plain(self.lanes)
            .helped(Mask::from_bits(self.lanes, stunned), Reason::Stunned)
            .hindered(on, Reason::AtTheCrew);
        let (attack, damage) =
            self.roll_attack(on, shot, (edges, bonus, ac + self.foes_defence()), true, dice);
        for lane in attack.hit.each() {
            self.wound(lane, Foe, (Place::Deck, picked.at(lane) as usize), damage.at(lane) as i32);
        }
        on
    }

    #[inline(always)]
    pub(super) fn harpooning(&mut self, on: Mask<L>, party: Party, levels: Col<L>) {
        self.gain(on, party, HARPOONED, levels);
        self.set(on, party, BREAK_LEVELS, 0);
        self.become_steady(on, party, "it is harpooned");
    }
}
