//! The pilot's turn: sailing, evading, fleeing and ramming.

use super::PilotOrder;
use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::{Heeds, PilotStep};
use super::spec::Rules;
use super::state::Afloat;
use crate::dice::{Roller, Stream};
use crate::engine::Observer;
use crate::memo::{UNKEYED, pack};
use crate::policy::Order;
use crate::scale::Scale;

/// A course is remembered only where every speed fits in this many bits.
pub(super) const SPEED_BITS: u32 = 16;

/// What a pilot has decided.
#[derive(Clone, Copy)]
pub(super) struct Course {
    order: Option<PilotOrder>,
    /// Feet away from the foe, or toward it if negative.
    feet: i32,
    only_sails: bool,
    /// One against one: the bands of this ship and its foe, once it has sailed.
    bands: [u8; 2],
}

impl Course {
    pub const NONE: Self = Self { order: None, feet: 0, only_sails: true, bands: [0; 2] };
}

impl<G: GunSet> Afloat<'_, G> {
    /// The distance to another ship, and which way along the line leads away from it: 1 or -1.
    /// From its own point, that is down the line for side a and up it for side b.
    #[inline(always)]
    fn offset_from(&self, foe: &Self) -> (i64, i64) {
        let offset = self.position - foe.position;
        (offset.abs(), if offset + self.side as i64 > 0 { 1 } else { -1 })
    }

    /// A policy that heeds only distances and speeds decides alike whenever those are alike.
    #[inline(always)]
    fn course_key<'a>(
        &'a self,
        distance: i64,
        rules: &Rules,
        foe: impl FnOnce() -> &'a Self,
    ) -> u64 {
        let foe_speed = match self.plan.pilot_heeds {
            Heeds::OwnSpeed => 0,
            Heeds::BothSpeeds => foe().speed(rules),
            Heeds::More => return UNKEYED,
        };
        let speeds = (u64::from(self.squadron) << SPEED_BITS | self.speed(rules) as u64)
            << SPEED_BITS
            | foe_speed as u64;
        pack([(distance as u64, 20), (0, 11 + 2 * SPEED_BITS)]) | speeds
    }
}

impl<S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'_, S, G, D, O> {
    /// `place` is this turn's place in the order. Says whether the turn was plain.
    #[inline(always)]
    pub fn pilot_turn(&mut self, me: usize, place: usize) -> bool {
        self.hold_course(me, place).unwrap_or_else(|| {
            self.steer(me, place);
            self.take_bearings();
            false
        })
    }

    /// Takes the turn if it is only to sail as before, against a lone enemy.
    #[inline(always)]
    fn hold_course(&mut self, me: usize, place: usize) -> Option<bool> {
        let enemy = self.lone_enemy(me).filter(|_| !O::WATCHING && !self.crowded())?;
        let [ship, foe] = S::both(&mut self.ships, me, enemy);
        let (distance, away) = ship.offset_from(foe);
        if ship.deck.helm_stopped {
            return None;
        }
        if ship.plan.station.distance == distance {
            (ship.evading, ship.fleeing) = (ship.plan.station.evading, false);
            self.turns.rest(place);
            return Some(true);
        }
        let course = self.courses.get(ship.course_key(distance, self.battle.rules, || foe));
        let &Course { order, feet, bands, .. } = course.filter(|course| course.only_sails)?;
        (ship.evading, ship.fleeing) = (order == Some(PilotOrder::Evade), false);
        ship.position += away * i64::from(feet);
        if S::ONE_ON_ONE {
            [ship.band, foe.band] = bands;
        }
        Some(!self.turns.wake_pilots_if(feet != 0))
    }

    #[inline(never)]
    fn steer(&mut self, me: usize, place: usize) {
        let ship = &mut self.ships[me];
        let plan = ship.plan;
        (ship.evading, ship.fleeing) = (false, false);
        if ship.deck.helm_stopped {
            ship.deck.helm_stopped = false;
            ship.rekey();
            return self.see(Happening::PilotRestartedHelm { ship: me });
        }
        let (distance, away) = self.offset_from_foe(me);
        if !O::WATCHING && plan.station.distance == distance {
            self.ships[me].evading = plan.station.evading;
            return self.turns.rest(place);
        }
        let key =
            self.ships[me].course_key(distance, self.battle.rules, || &self.ships[self.foe(me)]);
        let known = self.courses.get(key).copied().filter(|_| !O::WATCHING);
        let Course { order, feet, .. } = known.unwrap_or_else(|| self.decide(me, distance, key));
        self.ships[me].evading = order == Some(PilotOrder::Evade);
        match order {
            Some(PilotOrder::Ram) => return self.ram(me),
            Some(PilotOrder::Board) => return self.board(me),
            Some(PilotOrder::Flee) => {
                (self.ships[me].fleeing, self.round_needs_ending) = (true, true)
            }
            _ => {}
        }
        if O::WATCHING {
            let to = distance + i64::from(feet);
            self.see(Happening::Sailed { ship: me, order, foe: self.foe(me), from: distance, to });
        }
        if feet != 0 {
            self.move_to(me, self.ships[me].position + away * i64::from(feet));
        }
    }

    #[inline(never)]
    fn decide(&mut self, me: usize, distance: i64, key: u64) -> Course {
        let speed = self.ships[me].speed(self.battle.rules);
        let read = |variable| self.read(me, variable);
        let takes =
            |step: &&PilotStep| self.legal(me, step.order, distance, speed) && step.holds(&read);
        let mut course = Course::NONE;
        if let Some(step) = self.ships[me].plan.pilot.iter().find(takes) {
            let wanted = step.to.as_ref().map_or(0, |to| to.value(&read).max(0) - distance);
            let feet = match step.order {
                PilotOrder::Flee => 2 * speed,
                PilotOrder::FullSail => wanted.clamp(-2 * speed, 2 * speed),
                _ => wanted.clamp(-speed, speed),
            };
            course = Course {
                order: Some(step.order),
                feet: feet as i32,
                only_sails: step.order.moves(),
                ..course
            };
            self.see(Happening::Line { ship: me, line: step.line });
        }
        if S::ONE_ON_ONE {
            let then = (distance + i64::from(course.feet)).unsigned_abs();
            course.bands = [me, me ^ 1].map(|ship| self.ships[ship].band_at(then));
        }
        self.courses.insert(key, course);
        course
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

    #[inline(always)]
    fn offset_from_foe(&self, me: usize) -> (i64, i64) {
        let ship = &self.ships[me];
        if self.crowded() {
            // Finding which ship is the foe takes a search, and is needed only to break a tie.
            let [down, up] = self.positions[!ship.side & 1].gaps(ship.position);
            if up != down {
                return (
                    down.min(up),
                    if up == 0 { 2 * ship.side as i64 - 1 } else { (up - down).signum() },
                );
            }
        }
        ship.offset_from(&self.ships[self.foe(me)])
    }

    #[inline(always)]
    pub fn move_to(&mut self, me: usize, point: i64) {
        let (crowded, ship) = (self.crowded(), &mut self.ships[me]);
        if crowded {
            self.positions[ship.side & 1].shift(ship.position, point);
        }
        self.turns.wake_pilots_if(std::mem::replace(&mut ship.position, point) != point);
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
