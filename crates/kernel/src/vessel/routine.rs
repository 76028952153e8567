//! The commonest activation: nothing is amiss, the pilot does as always, and the crew fires as it
//! has before. Replays and explanations never use this, and the tests hold the two against each
//! other.

use super::fight::{Fight, Purpose};
use super::state::{Activation, Stance};
use crate::dice::{Check, Edge, Roller};
use crate::engine::Observer;
use crate::scale::Scale;

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    /// Says whether it took the activation.
    #[inline(always)]
    pub fn routine_activation(&mut self, me: usize) -> bool {
        if !S::ONE_ON_ONE && self.ships[me].is.out {
            return true;
        }
        let (rules, target, engaged) = (self.battle.rules, self.foe(me), self.engaged_enemies(me));
        let [ship, foe] = S::both(&mut self.ships, me, target);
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
            return true;
        }

        ship.armament.start_turn();
        let actions = ship.hands.actions();
        let Some(&drill) = self.drills.get(ship.drill_key(actions)) else {
            self.so_far = Activation::default();
            self.crew_turn(me);
            return true;
        };
        ship.armament.key = drill.armament;
        let fired = ship.plain_shots::<S>(foe, self.dice, 0, drill.salvo);
        if !S::ONE_ON_ONE {
            self.standing[foe.side & 1].weaken(target, foe.hp);
        }
        if !fired.is_all() {
            self.follow_up(me, 0, drill.salvo, fired);
        }
        if drill.actions < actions {
            self.so_far = Activation { shots: drill.shots, ..Activation::default() };
            self.work(me, None, &self.ships[me].plan.quiet_crew[1..], actions - drill.actions);
        }
        true
    }

    #[inline(never)]
    fn ram_and_work(&mut self, me: usize) {
        self.so_far = Activation::default();
        self.ram(me);
        if !self.muster.over() && !self.ships[me].is.out {
            self.crew_turn(me);
        }
    }
}
