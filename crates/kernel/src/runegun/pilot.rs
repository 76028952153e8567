//! The pilot's turn: sailing, evading, fleeing and ramming.

use super::PilotOrder;
use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::PilotStep;
use crate::dice::{Roller, Stream};
use crate::engine::Observer;
use crate::scale::Scale;

impl<S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'_, S, G, D, O> {
    /// `place` is this turn's place in the order.
    #[inline(never)]
    pub fn pilot_turn(&mut self, me: usize, place: usize) {
        let ship = &mut self.ships[me];
        let plan = ship.plan;
        (ship.evading, ship.fleeing) = (false, false);
        if std::mem::take(&mut ship.helm_stopped) {
            return self.see(Happening::PilotRestartedHelm { ship: me });
        }
        let distance = self.distance(me);
        if !O::WATCHING
            && let Some(station) = plan.station
            && station.distance == distance
        {
            self.ships[me].evading = station.evading;
            return self.turns.rest(place);
        }
        let speed = self.ships[me].speed(self.battle.rules);
        let read = |variable| self.read(me, variable);
        let takes =
            |step: &&PilotStep| self.legal(me, step.order, distance, speed) && step.holds(&read);
        let Some(step) = plan.pilot.iter().find(takes) else {
            return self.sail(me, None, distance, distance);
        };
        let goal = step.to.as_ref().map_or(distance, |to| to.value(&read).max(0));
        let within = |feet: i64| goal.max(distance - feet).min(distance + feet);
        self.see(Happening::Line { ship: me, line: step.line });
        let new_distance = match step.order {
            PilotOrder::Ram => return self.ram(me),
            PilotOrder::Board => return self.board(me),
            PilotOrder::Sail => within(speed),
            PilotOrder::FullSail => within(2 * speed),
            PilotOrder::Evade => {
                self.ships[me].evading = true;
                within(speed)
            }
            PilotOrder::Flee => {
                (self.ships[me].fleeing, self.round_needs_ending) = (true, true);
                distance + 2 * speed
            }
        };
        self.sail(me, Some(step.order), distance, new_distance);
    }

    #[inline(always)]
    fn legal(&self, me: usize, order: PilotOrder, distance: i64, speed: i64) -> bool {
        let rules = self.battle.rules;
        let run_up = i64::from(rules.ram_run_up);
        let creature = |ship: usize| self.ships[ship].plan.ship.creature;
        match order {
            PilotOrder::Ram if distance >= run_up => distance <= speed,
            PilotOrder::Ram => rules.ram_backs_off && 2 * run_up - distance <= speed,
            PilotOrder::Board => distance <= speed && !creature(me) && !creature(self.foe(me)),
            _ => true,
        }
    }

    /// Goes straight toward or away from the foe, from one distance to another.
    #[inline(always)]
    fn sail(&mut self, me: usize, order: Option<PilotOrder>, from: i64, to: i64) {
        if O::WATCHING {
            self.see(Happening::Sailed { ship: me, order, foe: self.foe(me), from, to });
        }
        if from != to {
            self.move_to(me, self.ships[me].position + self.away(me) * (to - from));
        }
    }

    /// Which way along the line leads away from the foe: 1 or -1.
    #[inline(always)]
    fn away(&self, me: usize) -> i64 {
        let ship = &self.ships[me];
        if !S::ONE_ON_ONE {
            // Finding which ship is the foe takes a search, and is needed only to break a tie.
            let [down, up] = self.positions[ship.side ^ 1].gaps(ship.position);
            if up != 0 && up != down {
                return (up - down).signum();
            }
        }
        match ship.position - self.ships[self.foe(me)].position {
            0 => 2 * ship.side as i64 - 1,
            offset => offset.signum(),
        }
    }

    #[inline(always)]
    pub fn move_to(&mut self, me: usize, point: i64) {
        let ship = &mut self.ships[me];
        if !S::ONE_ON_ONE {
            self.positions[ship.side].leave(ship.position);
            self.positions[ship.side].arrive(point);
        }
        ship.position = point;
        self.turns.wake_pilots();
    }

    #[inline(never)]
    fn ram(&mut self, me: usize) {
        let foe = self.foe(me);
        self.move_to(me, self.ships[foe].position);
        let mut dice = self.dice_for(me, Purpose::Ram, 0);
        let damage = dice.roll(&self.ships[me].plan.ram, false);
        self.see(Happening::Rammed { ship: me, foe, damage });
        let to_foe = match self.ships[foe].plan.ship.creature {
            true => self.dex_save(foe, self.battle.rules.ram_save_dc, &mut dice).halve(damage),
            false => damage,
        };
        for (nth, ship, damage) in [(1, foe, to_foe), (2, me, damage)] {
            let (immune, dice) =
                (self.ships[ship].plan.immune_to_rams, self.dice_for(me, Purpose::Ram, nth));
            self.hit(ship, Source::Ram, damage, immune, dice);
        }
    }
}
