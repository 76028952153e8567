//! The commonest activation: nothing is amiss, the pilot does as always, and the crew fires as it
//! has before. Replays and explanations never use this, and the tests hold the two against each
//! other.

use super::fight::{Fight, Purpose};
use super::siege::{Drill, MOST_ACTIONS, ROUTINE, TARGETING};
use super::state::{Activation, Stance};
use crate::dice::{Check, Edge, Roller};
use crate::engine::Observer;
use crate::memo::{UNKEYED, pack};
use crate::scale::Scale;

/// What the chores at the top of a crew's list came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Chores {
    /// The Discord, Fire and Sheared that are left, and the actions.
    left: [u8; 4],
    inspired: bool,
}

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    /// Says whether it took the activation.
    #[inline(always)]
    pub fn routine_activation(&mut self, me: usize) -> bool {
        if !S::ONE_ON_ONE && self.ships[me].is.out {
            return true;
        }
        let (rules, engaged) = (self.battle.rules, self.engaged_enemies(me));
        let ship = &mut self.ships[me];
        let (Some((stance, rams)), Some(pilot)) = (ship.routine, &ship.pilot) else { return false };
        let amiss = ship.is.discord
            | ship.is.fire
            | ship.is.sheared
            | u32::from(pilot.inspired)
            | u32::from(ship.hands.anyone_stunned());
        if amiss != 0 || ship.is.grappled_by.is_some() || engaged == 0 {
            return false;
        }
        // A ship with a routine never cloaks and is never in Break.
        let mut dice = self.dice.stream(ship.seat.purpose(Purpose::Manoeuvre as u32));
        let check =
            Check::roll(&mut dice, Edge::Plain, pilot.bonus, rules.manoeuvre_dc_against(engaged));
        ship.is.stance = rules.stance_after(check, ship.is.stance, stance);
        if rams && ship.is.stance == Stance::Offensive {
            self.ram_and_work(me);
        } else {
            self.routine_crew(me);
        }
        true
    }

    #[inline(never)]
    fn ram_and_work(&mut self, me: usize) {
        self.ram(me);
        if !self.muster.over() && !self.ships[me].is.out {
            self.routine_crew(me);
        }
    }

    #[inline(always)]
    fn routine_crew(&mut self, me: usize) {
        let target = self.foe(me);
        let [ship, foe] = S::both(&mut self.ships, me, target);
        ship.armament.start_turn();
        let actions = ship.hands.actions();
        let Some(&drill) = self.drills.get(ship.drill_key(actions) | ROUTINE) else {
            return self.learn_routine(me, actions);
        };
        ship.armament.key = drill.armament;
        let mut fired = ship.plain_shots::<S>(foe, self.dice, 0, drill.salvo);
        // Whether a harpoon hits cannot be predicted, so the first is dealt with unasked.
        if let Some(levels) = ship.plan.harpoon
            && foe.is.stance != Stance::Break
        {
            foe.is.harpoon(levels * u32::from(fired.take_event()));
        }
        if !S::ONE_ON_ONE {
            self.standing[foe.side & 1].weaken(target, foe.hp);
        }
        if !fired.is_all() {
            self.follow_up(me, 0, drill.salvo, fired);
        }
        if drill.actions < actions {
            let plan = self.ships[me].plan;
            self.so_far = Activation { shots: drill.shots, ..Activation::default() };
            self.work(me, None, &plan.quiet_crew[plan.routine_lines..], actions - drill.actions);
        }
    }

    /// Plays the plan's chore lines, from memory if it can. Returns the actions that are left.
    #[inline(always)]
    pub fn routine_chores(&mut self, me: usize, actions: u32) -> u32 {
        let ship = &mut self.ships[me];
        let (plan, is) = (ship.plan, &mut ship.is);
        let mut key = UNKEYED;
        if let Some(pilot) = &mut ship.pilot {
            let counts = [is.discord, is.fire, is.sheared, actions, pilot.inspired.into()];
            key = ship.squadron_key | pack(counts.map(|count| (count.into(), u8::BITS)));
            if let Some(chores) = self.chores.get(key) {
                let left;
                [is.discord, is.fire, is.sheared, left] = chores.left.map(u32::from);
                pilot.inspired = chores.inspired;
                return left;
            }
        }
        let left = self.work(me, None, &plan.crew[..plan.chore_lines], actions);
        let (is, pilot) = (self.ships[me].is, self.ships[me].pilot);
        let counts = [is.discord, is.fire, is.sheared, left].map(|count| count as u8);
        let inspired = pilot.is_some_and(|pilot| pilot.inspired);
        self.chores.insert(key, Chores { left: counts, inspired });
        left
    }

    /// Joins the drills of the routine's lines, once they are known, and plays this turn without.
    #[inline(never)]
    fn learn_routine(&mut self, me: usize, actions: u32) {
        let ship = &self.ships[me];
        let then_targets = |fire: Drill| {
            if ship.plan.routine_lines == 1 || fire.actions == actions {
                return Some(fire);
            }
            let key = ship.drill_key_with(fire.armament, actions - fire.actions) | TARGETING;
            let targets = self.drills.get(key).filter(|_| actions < MOST_ACTIONS)?;
            Some(Drill {
                armament: targets.armament,
                actions: fire.actions + targets.actions,
                ..fire
            })
        };
        let key = ship.drill_key(actions);
        if let Some(drill) = self.drills.get(key).copied().and_then(then_targets) {
            self.drills.insert(key | ROUTINE, drill);
        }
        self.so_far = Activation::default();
        self.crew_turn(me);
    }
}
