//! Making a Siege Weapon Attack, and Harpooning.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::Shot;
use super::conditions::Condition;
use super::damage::Damage;
use super::event::{Event, Source};
use super::fields::{BREAK_LEVELS, CLOAKED, DECK_HANDS, STANCE, Stance};
use super::spec::Place;
use super::stats::select_stat;
use crate::condition::StockCondition;
use crate::dice::{Attack, LaneDice, Purpose, Reason, RollModes};
use crate::house::ConditionRef;
use crate::lanes::{Col, Lanes, Mask};
use crate::limits;
use crate::ships::HP;
use crate::ships::Party::{self, Foe, Me};

impl<L: Lanes> Fight<'_, '_, L> {
    /// Fires a shot, at an enemy that is chosen again for each shot. Its damage ignores the threshold.
    #[simd]
    pub(super) fn siege_attack(&mut self, mut on: Mask<L>, shot: &Shot<L>, at_crew: bool) {
        let (shots, bonus) = (self.template.counts.shots, self.total_bonus(shot));
        let dice = self.dice.for_purpose(Purpose::Shot).nth(self[shots]);
        self[shots].add_where(on, 1);
        if self.targets_the_weakest() {
            self.ships.find_weakest(on);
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
        let modes = RollModes::normal(self.lanes)
            .with_disadvantage(shot.is_sheared, Reason::Sheared)
            .with_disadvantage(self.ships.get(Foe, CLOAKED).gt(0), Reason::Cloak);
        let to_hit = (self.with_foes_effects(modes), bonus, self.ac(Foe));
        let (attack, rolled) = self.roll_attack(on, shot, to_hit, false, &dice);
        let (Attack { hit, critical }, mut added) = (attack, Col::splat(self.lanes, 0));
        if self.house.adds_damage {
            for (index, weapon) in shot.weapons.iter().enumerate() {
                added = added + self.added_damage(hit & shot.weapon.eq(index), weapon.lines);
            }
        }
        let mut taken = self.siege_damage(hit & !critical, shot, Source::Siege, rolled + added);
        if !critical.is_empty() {
            taken = taken + self.critical_hit(critical, shot, bonus, [rolled, added], &dice);
        }
        let levels =
            select_stat(self.lanes, shot.weapons, shot.weapon, |weapon| weapon.spec.harpoon);
        let harpooned = hit & self.ships.get(Foe, HP).gt(0) & levels.gt(0);
        if !harpooned.is_empty() {
            let condition = Condition::Harpooned;
            let harpooned = self.may_gain(harpooned, Foe, ConditionRef::Stock(condition));
            self.harpooning(harpooned, Foe, levels);
            self.emit(harpooned, Event::FoeGained { condition, levels });
        }
        if self.house.has_lines {
            for (index, weapon) in shot.weapons.iter().enumerate() {
                self.after_an_attack(on & shot.weapon.eq(index), attack, weapon.lines, taken);
            }
        }
    }

    /// Deals a shot's damage to the foe, with the damage type of each lane's weapon. Returns the HP lost.
    #[inline(always)]
    pub(super) fn siege_damage(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        source: Source,
        rolled: Col<L>,
    ) -> Col<L> {
        let rolled = rolled.max(0);
        let mut damage = Damage { rolled, dealt: rolled, immune: Mask::none(self.lanes) };
        if self.house.has_defences {
            for (index, weapon) in shot.weapons.iter().enumerate() {
                let of_this_type =
                    self.damage_after_defences(Foe, &weapon.spec.damage_type, rolled);
                damage.dealt.set(shot.weapon.eq(index), of_this_type.dealt);
                damage.immune |= shot.weapon.eq(index) & of_this_type.immune;
            }
        }
        self.take_damage(on, Foe, source, damage, Col::splat(self.lanes, 0))
    }

    #[inline(always)]
    fn total_bonus(&self, shot: &Shot<L>) -> Col<L> {
        let (rules, proficiency) =
            (self.matchup.rules, self.acting_hands_stat(|gunner| gunner.stats.proficiency));
        self.modified(Me, proficiency, &self.house.attack)
            + select_stat(self.lanes, shot.weapons, shot.weapon, |weapon| weapon.attack)
            + self[STANCE].eq(Stance::Offensive).then(rules.offensive_bonus)
            + shot.has_target.then(rules.target_bonus)
    }

    /// Rolls to hit, and rolls the damage of each hit.
    #[inline(always)]
    fn roll_attack(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        (modes, bonus, ac): (RollModes<L>, Col<L>, Col<L>),
        at_crew: bool,
        dice: &LaneDice<L>,
    ) -> (Attack<L>, Col<L>) {
        let d20 = dice.d20(on, Purpose::Attack, self.with_own_effects(modes), bonus, ac);
        let crit_on =
            select_stat(self.lanes, shot.weapons, shot.weapon, |weapon| weapon.spec.crit_on);
        let (attack, mut damage) = (d20.attack_critical_on(on, crit_on), Col::splat(self.lanes, 0));
        self.note_roll(&d20);
        self.emit(on, Event::Shot { shot, at_crew, d20: &d20, attack });
        for (index, weapon) in shot.weapons.iter().enumerate() {
            let hit = attack.hit & shot.weapon.eq(index);
            if !hit.is_empty() {
                damage = damage + dice.damage(hit, &d20, &weapon.damage, attack.critical);
            }
        }
        (attack, damage)
    }

    /// Fires at a random deck hand of the foe's. Returns the lanes in which the foe has one.
    #[simd]
    fn attack_a_hand(
        &mut self,
        on: Mask<L>,
        shot: &Shot<L>,
        bonus: Col<L>,
        dice: &LaneDice<L>,
    ) -> Mask<L> {
        let on_deck = self.ships.get(Foe, DECK_HANDS);
        let on = on & on_deck.gt(0);
        let picked = dice.pick(on, Purpose::Victim, on_deck, limits::HANDS);
        let (mut ac, mut stunned) = (Col::splat(self.lanes, 0), 0);
        for lane in on.iter() {
            let hand =
                self.scalar_state(lane, Foe).hands.at(Place::Deck)[picked.lane(lane) as usize];
            ac.set_lane(lane, self.template_in(lane, Foe).person(hand.officer()).stats.ac.into());
            stunned |= u64::from(hand.stunned) << lane;
        }
        let modes = RollModes::normal(self.lanes)
            .with_advantage(Mask::from_bits(self.lanes, stunned), Reason::Stunned)
            .with_disadvantage(on, Reason::AtTheCrew);
        let to_hit = (modes, bonus, ac + self.defensive_bonus(Foe));
        let (attack, damage) = self.roll_attack(on, shot, to_hit, true, dice);
        for lane in attack.hit.iter() {
            let victim = (Place::Deck, picked.lane(lane) as usize);
            self.wound(lane, Foe, victim, Some(damage.lane(lane) as i32));
        }
        on
    }

    /// A ship gains levels of Harpooned, loses its Break levels, and becomes Steady.
    #[inline(always)]
    pub(super) fn harpooning(&mut self, on: Mask<L>, party: Party, levels: Col<L>) {
        self.add_levels(on, party, Condition::Harpooned.field(), levels);
        self.ships.set(on, party, BREAK_LEVELS, 0);
        self.become_steady(on, party, "it is harpooned");
    }
}
