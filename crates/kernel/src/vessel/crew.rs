//! The crew's actions, but for working the weapons.

use super::CrewOrder;
use super::event::Happening;
use super::fight::{Fight, Purpose};
use super::plan::CrewStep;
use crate::dice::{Roller, Stream};
use crate::engine::Observer;
use crate::memo::UNKEYED;
use crate::scale::Scale;

const ACTIONS_TO_REPLACE_PILOT: u32 = 2;

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    #[inline(never)]
    pub fn crew_turn(&mut self, me: usize) {
        let ship = &mut self.ships[me];
        let (plan, actions) = (ship.plan, ship.hands.actions());
        let quiet = ship.pilot.is_some() & (ship.is.discord | ship.is.fire | ship.is.sheared == 0);
        ship.armament.start_turn();
        let steps = if quiet { &plan.quiet_crew } else { &plan.crew };
        if !plan.officers.is_empty() {
            self.work_by_initiative(me, steps, actions);
        } else if quiet || O::WATCHING {
            self.work(me, None, steps, actions);
        } else {
            let left = self.routine_chores(me, actions);
            self.work(me, None, &steps[plan.chore_lines..], left);
        }
        self.ships[me].hands.recover();
    }

    #[inline(never)]
    fn work_by_initiative(&mut self, me: usize, steps: &[CrewStep], crew_actions: u32) {
        for place in 0..self.ships[me].crew_turns.len() {
            let officer = self.ships[me].crew_turns[place].turn().checked_sub(1);
            let actions = officer
                .map_or(crew_actions, |officer| self.ships[me].hands.can_act(officer).into());
            self.work(me, officer, steps, actions);
        }
    }

    /// Goes down a list once, repeating each line while it can. Returns the actions that are left.
    #[inline(never)]
    pub fn work(
        &mut self,
        me: usize,
        officer: Option<usize>,
        steps: &[CrewStep],
        mut actions: u32,
    ) -> u32 {
        for step in steps {
            loop {
                if actions == 0 || self.muster.over() {
                    return actions;
                }
                if !step.holds(&|variable| self.read(me, variable)) {
                    break;
                }
                let done = self.act(me, officer, step.order, step.most(actions), actions);
                actions -= done;
                if done > 0 {
                    self.see(Happening::Line { ship: me, line: step.line });
                }
                if !step.repeats(done) {
                    break;
                }
            }
        }
        actions
    }

    /// Takes an order as often as it is legal, up to `most` times, and says how many actions
    /// that took.
    #[inline(always)]
    fn act(
        &mut self,
        me: usize,
        officer: Option<usize>,
        order: CrewOrder,
        most: u32,
        actions: u32,
    ) -> u32 {
        let clear = |levels: &mut u32| {
            let cleared = most.min(*levels);
            *levels -= cleared;
            cleared
        };
        let ship = &mut self.ships[me];
        let times = match order {
            CrewOrder::Fire if officer.is_none() => return self.fire_at_ships(me, most),
            CrewOrder::Fire | CrewOrder::FireAtCrew => {
                return self.work_weapons(
                    me,
                    officer,
                    order == CrewOrder::FireAtCrew,
                    most,
                    UNKEYED,
                );
            }
            CrewOrder::Repair => return self.repair(me, officer, most),
            CrewOrder::Shanty => return self.shanty(me, officer, most),
            CrewOrder::Target => self.call_targets(me, most),
            CrewOrder::Extinguish => clear(&mut ship.is.fire),
            CrewOrder::ClearRigging => clear(&mut ship.is.sheared),
            CrewOrder::ClearHarpoon => clear(&mut ship.is.harpooned),
            CrewOrder::ReplacePilot => {
                if ship.pilot.is_some()
                    || actions < ACTIONS_TO_REPLACE_PILOT
                    || !ship.hands.promote_spare()
                {
                    return 0;
                }
                ship.take_the_helm(None, 0);
                ACTIONS_TO_REPLACE_PILOT
            }
        };
        if times > 0 {
            self.see(Happening::Chore { who: self.who(me, officer), order, times });
        }
        times
    }

    #[inline(never)]
    fn repair(&mut self, me: usize, officer: Option<usize>, most: u32) -> u32 {
        for done in 0..most {
            let ship = &self.ships[me];
            let lost = ship.plan.ship.hp - ship.hp;
            if lost == 0 || self.so_far.repairs >= self.battle.rules.repairs_per_round {
                return done;
            }
            let mut dice = self.dice_for(me, Purpose::Repair, self.so_far.repairs);
            let rolled = dice.roll(&ship.plan.person(officer).repair, false);
            let (healed, hp) = (rolled.min(lost), ship.hp + rolled.min(lost));
            self.so_far.repairs += 1;
            self.set_hp(me, hp);
            self.see(Happening::Repaired { who: self.who(me, officer), rolled, healed, hp });
        }
        most
    }

    #[inline(never)]
    fn shanty(&mut self, me: usize, officer: Option<usize>, most: u32) -> u32 {
        let who = self.who(me, officer);
        let ship = &mut self.ships[me];
        let singer = ship.plan.person(officer).stats;
        let mut times = 0;
        while times < most && ship.is.discord > 0 {
            let soothed = singer.performance.max(singer.proficiency).max(0) as u32;
            ship.is.discord = ship.is.discord.saturating_sub(soothed);
            times += 1;
        }
        let inspires = times < most
            && ship
                .pilot
                .as_mut()
                .is_some_and(|pilot| !std::mem::replace(&mut pilot.inspired, true));
        if times > 0 {
            self.see(Happening::Chore { who, order: CrewOrder::Shanty, times });
        }
        if inspires {
            self.see(Happening::Inspired { who });
        }
        times + u32::from(inspires)
    }
}
