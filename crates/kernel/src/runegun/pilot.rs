//! The pilot's turn: sailing, Evade, Full Sail, fleeing and the Ram.

use fearless_simd_macros::simd;

use super::damage::Hit;
use super::event::{Happening, Source};
use super::fields::{EVADING, FLEEING, HELM_STOPPED, STANCE, STEADY};
use super::{Fight, Gauge, PilotOrder};
use crate::dice::Purpose;
use crate::fight::Party::{Foe, Me};
use crate::fight::{HP, POSITION};
use crate::house::RAM_DAMAGE;
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::{List, Step};
use crate::seating::Side;

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn pilot_turn(&mut self, on: Mask<L>) {
        self[STANCE].set(on, STEADY);
        let on = on & !self.stopped(on, List::Pilot);
        let stopped = on & self[HELM_STOPPED].gt(0);
        self[HELM_STOPPED].set(on, 0);
        self.see(stopped, Happening::PilotRestartedHelm);

        let speed = self.speed(Me);
        let undecided = self.take_first_line(
            on & !stopped,
            &self.plan.pilot,
            #[inline(always)]
            |fight, on, &order| fight.may_take(on, order, speed),
            #[inline(always)]
            |fight, on, step| fight.take_order(on, step, speed),
        );
        if self.listener().is_some() {
            self.sail(undecided, None, Col::all(self.lanes, 0));
        }
    }

    #[inline(always)]
    fn may_take(&mut self, on: Mask<L>, order: PilotOrder, speed: Col<L>) -> Mask<L> {
        let rules = self.battle.rules;
        match order {
            PilotOrder::Ram => {
                let distance = self.distance(on);
                let backs_off = distance.lt(rules.ram_run_up);
                let run =
                    backs_off.pick(Col::all(self.lanes, 2 * rules.ram_run_up) - distance, distance);
                on & run.le(speed) & !backs_off.when(!rules.ram_backs_off)
            }
            PilotOrder::Board => {
                let near = on & self.distance(on).le(speed) & !self.is_creature(Me);
                self.find_nearest(near);
                near & !self.is_creature(Foe)
            }
            _ => on,
        }
    }

    #[inline(always)]
    fn take_order(&mut self, on: Mask<L>, step: &Step<PilotOrder, Gauge>, speed: Col<L>) {
        let (stance, most) = match step.order {
            PilotOrder::Ram => return self.ram(on),
            PilotOrder::Board => return self.board(on),
            PilotOrder::Sail | PilotOrder::Use => (STEADY, speed),
            PilotOrder::Evade => (EVADING, speed),
            PilotOrder::FullSail => (STEADY, speed + speed),
            PilotOrder::Flee => (FLEEING, speed + speed),
        };
        let feet = match &step.to {
            Some(to) => (self.value(on, to).max(0) - self.distance(on))
                .min(most)
                .max(Col::all(self.lanes, 0) - most),
            None => on.when(stance == FLEEING).then(most),
        };
        self[STANCE].set(on, stance);
        self.sail(on, Some(step.order), feet);
    }

    /// Feet below 0 are toward the foe. From its own point, away is down the line for side a.
    #[inline(always)]
    fn sail(&mut self, on: Mask<L>, order: Option<PilotOrder>, feet: Col<L>) {
        if self.listener().is_some() {
            self.find_nearest(on);
        }
        let (here, foe) = (self[POSITION], self.nearest_point(on));
        self.see(on, Happening::Sailed { order, feet: on.then(feet) });
        let away_is_up = if self.side == Side::A { here.gt(foe) } else { here.ge(foe) };
        self.move_to(on, away_is_up.pick(here + feet, here - feet));
    }

    #[inline(always)]
    pub(super) fn come_alongside(&mut self, on: Mask<L>) {
        self.find_nearest(on);
        self.move_to(on, self.get(Foe, POSITION));
    }

    /// One roll is a hit on both ships. A creature that is rammed saves for half.
    #[simd]
    fn ram(&mut self, on: Mask<L>) {
        self.come_alongside(on);
        let (dice, none) = (self.dice.of(Purpose::Ram), Mask::none(self.lanes));
        let damage = dice.roll(on, &self.plan.ram, none);
        self.see(on, Happening::Rammed { damage });
        let saved = self.dex_save(on & self.is_creature(Foe), self.battle.rules.ram_save_dc, &dice);
        let hit = Hit {
            source: Source::Ram,
            damage,
            damage_type: RAM_DAMAGE,
            critical: none,
            harmless_to_ships: self.battle.ships_ignore_rams,
        };
        let taken = self.hit(on, Foe, Hit { damage: damage.halved(saved), ..hit }, &dice);
        self.hit(on & self[HP].gt(0), Me, hit, &self.dice.of(Purpose::Recoil));
        self.after_a_hit(on, none, None, taken);
    }
}
