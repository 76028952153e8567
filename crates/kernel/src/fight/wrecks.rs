//! Runs the `on_wreck` lists, each of which waits until what caused the wreck is resolved in full.

use fearless_simd_macros::simd;

use super::rules::Rules;
use super::state::Fight;
use crate::dice::Purpose;
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Runs the lists of every wreck that is waiting, within a turn. It costs one test if there are none.
    #[inline(always)]
    pub fn resolve_wrecks(&mut self, on: Mask<L>) {
        if self.house.has_wreck_lists && !(on & self.has_wrecks).is_empty() {
            self.interrupt_turn_for_wrecks(on & self.has_wrecks);
        }
    }

    /// Runs the lists of every wreck that is waiting at the end of a round, when no ship is loaded.
    #[inline(always)]
    pub fn resolve_wrecks_at_round_end(&mut self, on: Mask<L>) {
        if self.house.has_wreck_lists && !(on & self.has_wrecks).is_empty() {
            self.line_dice = self.dice_of_round(on, Purpose::RoundEnd);
            self.run_waiting_wrecks(on & self.has_wrecks);
        }
    }

    #[simd]
    fn interrupt_turn_for_wrecks(&mut self, on: Mask<L>) {
        let turn = self.suspend_turn();
        self.run_waiting_wrecks(on);
        self.resume_turn(self.lanes, &turn);
    }

    /// Of the wrecks that wait, the first in the order of initiative goes next. Its lists may make more.
    #[simd]
    pub(super) fn run_waiting_wrecks(&mut self, mut on: Mask<L>) {
        self.has_wrecks &= !on;
        while !on.is_empty() {
            let (mut seats, mut found) = (Col::splat(self.lanes, 0), 0);
            for lane in on.iter() {
                let mut order = self.initiative.order(self.ships.slot(lane)).iter();
                let is_waiting =
                    |&&seat: &&u16| self.waiting_wrecks[usize::from(seat)].contains(lane);
                if let Some(&seat) = order.find(is_waiting) {
                    self.waiting_wrecks[usize::from(seat)] &= !Mask::single(self.lanes, lane);
                    seats.set_lane(lane, seat.into());
                    found |= 1 << lane;
                }
            }
            on = Mask::from_bits(self.lanes, found);
            self.for_seats(
                on,
                seats,
                #[inline(always)]
                |fight, on| fight.run_wreck_lists(on),
            );
            self.has_wrecks &= !on;
        }
    }
}
