//! Load, Aim and Fire: which Siege Weapon is worked next, how far it gets, and Target.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::{Shot, WeaponChoice};
use super::conditions::Condition;
use super::event::Event;
use super::progress::Progress;
use super::stats::select_stat;
use crate::condition::StockCondition;
use crate::dice::Purpose;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Field;

impl<'a, L: Lanes> Fight<'a, '_, L> {
    #[inline(always)]
    fn progress(&self, mount: Field) -> Progress<'a, L> {
        self.template.armament.format.unpack(self[mount])
    }

    /// At the start of a turn, no weapon has fired and none is resting.
    #[inline(always)]
    pub(super) fn ready_weapons(&mut self, on: Mask<L>) {
        for &(mount, _) in &self.template.armament.mounts {
            self[mount] = self.progress(mount).in_a_new_turn(on);
        }
    }

    /// Spends up to `most` actions on the weapons, and returns how many it spent. Work brings a weapon
    /// nearer to its shot, so that weapon stays the next one until it has had all that it can take.
    #[simd]
    pub(super) fn work_weapons(
        &mut self,
        working: Mask<L>,
        choice: &WeaponChoice,
        at_crew: bool,
        most: Col<L>,
    ) -> Col<L> {
        let (armament, mut left) = (&self.template.armament, working.then(most));
        let (weapons, mounts) = (&armament.weapons, &armament.mounts[choice.mounts.clone()]);
        let ammunition = choice.ammunition.map(|kind| &armament.ammunition[kind]);
        let store = ammunition.map(|&(_, store)| store);
        loop {
            let next = self.next_weapon(mounts);
            let can_work = left.gt(0) & next.can_be_worked() & self.has_ammunition(store);
            let on = self.may_fight(can_work & self.can_act());
            if on.is_empty() {
                return working.then(most - left);
            }
            // A weapon that may not fire again in this turn can still be loaded and aimed.
            let (weapon, to_a_shot) = (next.weapon(), next.actions_to_a_shot());
            let holds_fire = next.has_fired().only_if(self.matchup.rules.one_shot_a_turn);
            let fire_actions =
                select_stat(self.lanes, weapons, weapon, |stats| stats.spec.actions.fire);
            let wanted = to_a_shot - holds_fire.then(fire_actions);
            let (spent, done) = self.work_through_discord(on, wanted, left);
            left = left - spent;
            self.emit(done.gt(0), Event::Worked { weapon, done, left: to_a_shot - done });

            let fires = on & done.eq(to_a_shot);
            let worked = next.after_actions(done, holds_fire & done.eq(wanted));
            let just_fired = select_stat(self.lanes, weapons, weapon, |stats| stats.just_fired);
            self.set_progress(on, next, fires.select(just_fired, worked));
            if !fires.is_empty() {
                let (has_target, is_sheared) = (!next.lacks_target(), Mask::none(self.lanes));
                let (weapons, weapon) = match ammunition {
                    Some((kind, _)) => (std::slice::from_ref(kind), Col::splat(self.lanes, 0)),
                    None => (&weapons[..], weapon),
                };
                self.spend_ammunition(fires, store);
                self.siege_attack(
                    fires,
                    &Shot { weapons, weapon, has_target, is_sheared },
                    at_crew,
                );
            }
        }
    }

    /// The progress of the weapon to work next, among those on some mounts.
    #[inline(always)]
    fn next_weapon(&self, mounts: &[(Field, usize)]) -> Progress<'a, L> {
        let armament = &self.template.armament;
        let mut lowest = Col::splat(self.lanes, armament.format.destroyed);
        for &(mount, _) in mounts {
            lowest = lowest.min(self[mount]);
        }
        armament.format.unpack(lowest)
    }

    /// Gives a `new` progress to the first weapon in mounting order that has the `old` one.
    #[inline(always)]
    fn set_progress(&mut self, mut on: Mask<L>, old: Progress<L>, new: Col<L>) {
        for &(mount, _) in &self.template.armament.mounts {
            let here = on & self[mount].eq(old.packed);
            self[mount].set(here, new);
            on &= !here;
        }
    }

    /// Spends up to `most` actions until `wanted` of them are not lost to Discord. Returns how many were
    /// spent, and how many were not lost.
    #[inline(always)]
    fn work_through_discord(
        &mut self,
        on: Mask<L>,
        wanted: Col<L>,
        most: Col<L>,
    ) -> (Col<L>, Col<L>) {
        let (discord, checks) = (Condition::Discord.field(), self.template.counts.discord_checks);
        let in_discord = on & self[discord].gt(0);
        let mut done = (on & !in_discord).then(wanted.min(most));
        let mut spent = done;
        for lane in in_discord.iter() {
            let mut dice = self
                .dice
                .for_purpose(Purpose::Discord)
                .nth(self[checks])
                .stream(lane, Purpose::Save);
            let bonus =
                self.template.people[self.acting_hand.lane(lane) as usize].stats.proficiency;
            let dc = i64::from(self.matchup.rules.discord_dc) + self[discord].lane(lane);
            let (mut tried, mut passed) = (0, 0);
            while passed < wanted.lane(lane) && tried < most.lane(lane) {
                let check = dice.check(bonus, dc);
                self.emit_in(lane, Event::DiscordCheck { check });
                (tried, passed) = (tried + 1, passed + i64::from(check.passed()));
            }
            spent.set_lane(lane, tried);
            done.set_lane(lane, passed);
        }
        self[checks].add_where(in_discord, 1);
        (spent, done)
    }

    /// Gives Target to up to `most` of the biggest weapons that lack it, and returns the actions spent.
    /// Among weapons of one type, the nearest to a shot comes first.
    #[simd]
    pub(super) fn target(&mut self, on: Mask<L>, most: Col<L>) -> Col<L> {
        let mut left = on.then(most);
        for of_one_type in self.template.armament.mounts.chunk_by(|one, other| one.1 == other.1) {
            loop {
                let mut nearest = Col::splat(self.lanes, L::MAX);
                for &(mount, _) in of_one_type {
                    let progress = self.progress(mount);
                    nearest = nearest
                        .min(progress.lacks_target().select(progress.actions_to_a_shot(), L::MAX));
                }
                if (left.gt(0) & nearest.lt(L::MAX)).is_empty() {
                    break;
                }
                for &(mount, _) in of_one_type {
                    let progress = self.progress(mount);
                    let is_next = left.gt(0)
                        & progress.lacks_target()
                        & progress.actions_to_a_shot().eq(nearest);
                    self[mount] = progress.with_target(is_next);
                    left.sub_where(is_next, 1);
                }
            }
        }
        on.then(most - left)
    }
}
