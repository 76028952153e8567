//! Working the Siege Weapons: which is next, how far it gets, and Target.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::{LACKS_TARGET, Shot};
use super::event::Happening;
use super::fields::DISCORD;
use super::gauges::each_own;
use crate::dice::Purpose;
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn ready_weapons(&mut self, on: Mask<L>) {
        let armament = &self.plan.armament;
        for &(weapon, _) in &armament.mounts {
            self[weapon] = self[weapon].without(on.then(armament.fired | armament.resting));
        }
    }

    /// Work brings a weapon nearer to its shot, so it stays first until it has had all it can.
    #[simd]
    pub(super) fn work_weapons(&mut self, working: Mask<L>, at_crew: bool, most: Col<L>) -> Col<L> {
        let (armament, mut left) = (&self.plan.armament, working.then(most));
        loop {
            let next = self.next_weapon();
            let on = self.may_fight(left.gt(0) & next.lt(armament.resting) & self.able());
            if on.is_empty() {
                return working.then(most - left);
            }
            let (kind, to_a_shot) =
                ((next & ((1_i64 << armament.left_shift) - 1)) >> 1, armament.actions_left(next));
            let holds_fire = next.ge(armament.fired).when(self.battle.rules.one_shot_a_turn);
            let wanted = to_a_shot
                - holds_fire.then(each_own(self.lanes, &armament.kinds, kind, |siege| {
                    siege.weapon.actions.fire
                }));
            let (spent, done) = self.through_discord(on, wanted, left);
            left = left - spent;
            self.see(done.gt(0), Happening::Worked { kind, done, left: to_a_shot - done });

            let fires = on & done.eq(to_a_shot);
            let worked = next - (done << armament.left_shift)
                + (holds_fire & done.eq(wanted)).then(armament.resting);
            let after_a_shot =
                each_own(self.lanes, &armament.kinds, kind, |siege| siege.after_a_shot);
            self.replace_first(on, next, fires.pick(after_a_shot, worked));
            if !fires.is_empty() {
                let (targeted, hindered) = ((next & LACKS_TARGET).eq(0), Mask::none(self.lanes));
                self.siege_attack(
                    fires,
                    &Shot { weapons: &armament.kinds, kind, targeted, hindered },
                    at_crew,
                );
            }
        }
    }

    #[inline(always)]
    fn next_weapon(&self) -> Col<L> {
        let mut next = Col::all(self.lanes, self.plan.armament.destroyed);
        for &(weapon, _) in &self.plan.armament.mounts {
            next = next.min(self[weapon]);
        }
        next
    }

    /// Among weapons that are alike, the first in mounting order.
    #[inline(always)]
    fn replace_first(&mut self, mut on: Mask<L>, progress: Col<L>, with: Col<L>) {
        for &(weapon, _) in &self.plan.armament.mounts {
            let here = on & self[weapon].eq(progress);
            self[weapon].set(here, with);
            on &= !here;
        }
    }

    /// Returns how many actions were spent, and how many of them were not lost to Discord.
    #[inline(always)]
    fn through_discord(&mut self, on: Mask<L>, wanted: Col<L>, most: Col<L>) -> (Col<L>, Col<L>) {
        let in_discord = on & self[DISCORD].gt(0);
        let mut done = (on & !in_discord).then(wanted.min(most));
        let (mut spent, checks) = (done, self.plan.so_far.discord_checks);
        for lane in in_discord.each() {
            let mut dice =
                self.dice.of(Purpose::Discord).nth(self[checks]).stream(lane, Purpose::Save);
            let bonus = self.plan.people[self.worker.at(lane) as usize].stats.proficiency;
            let (dc, mut tried, mut passed) =
                (i64::from(self.battle.rules.discord_dc) + self[DISCORD].at(lane), 0, 0);
            while passed < wanted.at(lane) && tried < most.at(lane) {
                let check = dice.check(bonus, dc);
                self.see_in(lane, Happening::DiscordCheck { check });
                (tried, passed) = (tried + 1, passed + i64::from(check.passed()));
            }
            spent.put(lane, tried);
            done.put(lane, passed);
        }
        self[checks].raise(in_discord, 1);
        (spent, done)
    }

    /// Gives Target to the biggest weapons that lack it: among equals, the nearest to a shot.
    #[simd]
    pub(super) fn target(&mut self, on: Mask<L>, most: Col<L>) -> Col<L> {
        let (armament, mut left) = (&self.plan.armament, on.then(most));
        for alike in armament.mounts.chunk_by(|one, other| one.1 == other.1) {
            loop {
                let mut nearest = Col::all(self.lanes, L::MOST);
                for &(weapon, _) in alike {
                    nearest = nearest.min(
                        (self[weapon] & LACKS_TARGET)
                            .eq(0)
                            .pick(L::MOST, armament.actions_left(self[weapon])),
                    );
                }
                if (left.gt(0) & nearest.lt(L::MOST)).is_empty() {
                    break;
                }
                for &(weapon, _) in alike {
                    let next = left.gt(0) & armament.actions_left(self[weapon]).eq(nearest);
                    let spent = next.then(self[weapon] & LACKS_TARGET);
                    (self[weapon], left) = (self[weapon] - spent, left - spent);
                }
            }
        }
        on.then(most - left)
    }
}
