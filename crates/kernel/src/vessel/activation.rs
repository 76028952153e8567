//! A vessel's activation: its Fire, its pilot, and then its crew.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::{Happening, Source};
use super::fields::{ACTIONS, CLOAKED, FIRE, STANCE, STUNNED};
use super::plan::SoFar;
use crate::dice::Purpose;
use crate::fight::HP;
use crate::fight::Party::Me;
use crate::house::Defence;
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::List;

const FIRE_DAMAGE: &str = "fire";

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn activation(&mut self, mut on: Mask<L>) {
        let SoFar { shots, repairs, discord_checks } = self.plan.so_far;
        for field in [shots, repairs, discord_checks, CLOAKED] {
            self[field].set(on, 0);
        }
        let burning = on & self[FIRE].gt(0);
        if !burning.is_empty() {
            self.burn(burning);
        }
        self.pilot_turn(on & self.able());
        on &= self.able();
        self.see(on, Happening::Holds { stance: self[STANCE] });
        self.crew_turn(on);
    }

    /// A roll for each level of Fire, as one hit.
    #[simd]
    fn burn(&mut self, on: Mask<L>) {
        let (fire, rules) = (&self.battle.fire, self.battle.rules);
        let threshold = on.when(!rules.fire_ignores_threshold).then(self.threshold(Me));
        let resists = self.plan.ship.traits.has(Defence::Resistant, FIRE_DAMAGE);
        let damage = Col::by_lane(on.when(fire.most(false) > 0), |lane| {
            let (mut dice, fatal) = (
                self.dice.stream(lane, Purpose::Fire),
                self[HP].at(lane).max(threshold.at(lane)) << u32::from(resists),
            );
            // Levels can run into millions, so the rolling stops once the ship is sure to be wrecked.
            let (mut damage, mut levels) = (0, self[FIRE].at(lane));
            while levels > 0 && damage < fatal {
                damage += i64::from(dice.roll(fire, false));
                levels -= 1;
            }
            damage
        });
        self.take_damage(on, Me, Source::Fire, self.harm(Me, FIRE_DAMAGE, damage), threshold);
    }

    /// Named characters and the ordinary crew go in their own order of initiative.
    #[inline(always)]
    fn crew_turn(&mut self, on: Mask<L>) {
        let (plan, actions) = (self.plan, self[ACTIONS]);
        self.ready_weapons(on);
        self.worker = Col::all(self.lanes, 0);
        let working = on & !self.stopped(on, List::Crew);
        if plan.workers == 0 {
            self.work(working, &plan.crew, actions);
        }
        for place in 0..plan.workers {
            let mut actions = actions;
            for lane in working.each() {
                let hold = self.hold_mut(lane, Me);
                if place == 0 {
                    hold.mustered = hold.hands.able_officers();
                }
                let worker = usize::from(hold.workers[place].1);
                if let Some(officer) = worker.checked_sub(1) {
                    actions.put(lane, (hold.mustered >> officer & 1) as i64);
                }
                self.worker.put(lane, worker as i64);
            }
            self.work(working, &plan.crew, actions);
        }
        for lane in (on & self[STUNNED].gt(0)).each() {
            self.hold_mut(lane, Me).hands.recover();
            self.call_the_roll(lane, Me);
        }
        self[STUNNED].set(on, 0);
    }
}
