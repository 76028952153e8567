//! The pilot's turn: sailing, Evade, Full Sail, fleeing and the Ram.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Mishap;
use super::damage::Hit;
use super::event::{Event, Source};
use super::fields::{STANCE, Stance};
use super::language::{Gauge, PilotOrder};
use crate::condition::StockCondition;
use crate::dice::{Attack, Purpose};
use crate::house::{PilotStep, RAM_DAMAGE_TYPE};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::PolicyList;
use crate::seating::Side;
use crate::ships::Party::{Foe, Me};
use crate::ships::{HP, POSITION};

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn pilot_turn(&mut self, on: Mask<L>) {
        self[STANCE].set(on, Stance::Steady);
        let on = on & !self.stopped(on, PolicyList::Pilot);
        let restarts_helm = on & self[Mishap::HelmShaken.field()].gt(0);
        self[Mishap::HelmShaken.field()].set(on, 0);
        self.emit(restarts_helm, Event::PilotRestartedHelm);

        let speed = self.speed(Me);
        let undecided = self.run_pilot_list(
            on & !restarts_helm,
            &self.template.pilot_steps,
            #[inline(always)]
            |fight, on, order| fight.may_take(on, order, speed),
            #[inline(always)]
            |fight, on, step| fight.take_order(on, step, speed),
        );
        if self.narrator().is_some() {
            self.sail(undecided, None, Col::splat(self.lanes, 0));
        }
    }

    /// The lanes of `on` in which an order is legal.
    #[inline(always)]
    fn may_take(&mut self, on: Mask<L>, order: PilotOrder, speed: Col<L>) -> Mask<L> {
        let rules = self.matchup.rules;
        match order {
            PilotOrder::Ram => {
                let distance = self.ships.distance_to_nearest(on);
                let backs_off = distance.lt(rules.ram_run_up);
                let run = backs_off
                    .select(Col::splat(self.lanes, 2 * rules.ram_run_up) - distance, distance);
                on & run.le(speed) & !backs_off.only_if(!rules.ram_backs_off)
            }
            PilotOrder::Board => {
                let near =
                    on & self.ships.distance_to_nearest(on).le(speed) & !self.is_creature(Me);
                self.ships.find_nearest(near);
                near & !self.is_creature(Foe)
            }
            _ => on,
        }
    }

    #[inline(always)]
    fn take_order(&mut self, on: Mask<L>, step: &PilotStep<PilotOrder, Gauge>, speed: Col<L>) {
        let (stance, most) = match step.order {
            PilotOrder::Ram => return self.ram(on),
            PilotOrder::Board => return self.board(on),
            PilotOrder::Sail => (Stance::Steady, speed),
            PilotOrder::Evade => (Stance::Evading, speed),
            PilotOrder::FullSail => (Stance::Steady, speed + speed),
            PilotOrder::Flee => (Stance::Fleeing, speed + speed),
        };
        let feet = match &step.to {
            Some(to) => {
                let wanted = self.evaluate(on, to).max(0) - self.ships.distance_to_nearest(on);
                wanted.min(most).max(Col::splat(self.lanes, 0) - most)
            }
            None => on.only_if(stance == Stance::Fleeing).then(most),
        };
        self[STANCE].set(on, stance);
        self.sail(on, Some(step.order), feet);
    }

    /// Sails `feet` away from the nearest enemy, or toward it if they are below 0. From that enemy's own
    /// position, away is down the line for side a, and up it for side b.
    #[inline(always)]
    fn sail(&mut self, on: Mask<L>, order: Option<PilotOrder>, feet: Col<L>) {
        if self.narrator().is_some() {
            self.ships.find_nearest(on);
        }
        let (here, enemy) = (self[POSITION], self.ships.nearest_position(on));
        self.emit(on, Event::Sailed { order, feet: on.then(feet) });
        let away_is_up = if self.ships.side == Side::A { here.gt(enemy) } else { here.ge(enemy) };
        let position = self.check_overflow(on, away_is_up.select(here + feet, here - feet));
        self.ships.move_to(on, position);
    }

    #[inline(always)]
    pub(super) fn come_alongside(&mut self, on: Mask<L>) {
        self.ships.find_nearest(on);
        self.ships.move_to(on, self.ships.get(Foe, POSITION));
    }

    /// One roll is a hit on both ships. A creature that is rammed saves for half.
    #[simd]
    fn ram(&mut self, on: Mask<L>) {
        self.come_alongside(on);
        let (dice, critical) = (self.dice.for_purpose(Purpose::Ram), Mask::none(self.lanes));
        let damage = dice.roll(on, &self.template.ram, critical);
        self.emit(on, Event::Rammed { damage });
        let saved =
            self.dex_save(on & self.is_creature(Foe), self.matchup.rules.ram_save_dc, &dice);
        let (damage_type, harmless_to_ships) = (RAM_DAMAGE_TYPE, self.matchup.ships_ignore_rams);
        let hit = Hit { source: Source::Ram, damage, damage_type, critical, harmless_to_ships };
        let taken = self.hit(on, Foe, Hit { damage: damage.halved_where(saved), ..hit }, &dice);
        self.hit(on & self[HP].gt(0), Me, hit, &self.dice.for_purpose(Purpose::Recoil));
        self.after_an_attack(on, Attack { hit: on, critical }, None, taken);
    }
}
