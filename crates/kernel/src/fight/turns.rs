//! The steps that a scheduler takes a duel through: a turn, the end of a round, and the end of the duel.

use fearless_simd_macros::simd;

use super::rules::Rules;
use super::state::Fight;
use crate::dice::{LaneDice, Purpose};
use crate::lanes::{Lanes, Mask, WordCol};
use crate::narrator::describe_count;
use crate::outcome::Ending;
use crate::policy::Language;
use crate::ships::{HP, Party};

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Plays one of the acting ships' turns. `keys` are those ships' dice keys.
    #[inline(always)]
    pub fn run_turn(&mut self, on: Mask<L>, turn: usize, keys: WordCol<L>) {
        self.dice = LaneDice::new(keys, self.round, self.script);
        if self.house.has_lines {
            self.line_dice = self.dice.for_purpose(Purpose::HouseLine).in_turn(turn);
        }
        let is_timed = !self.house.timed_effects.is_empty() && turn < M::Language::TIMED_TURNS;
        if is_timed {
            self.count_down_timers(on, turn);
        }
        let mut acting = on;
        if turn == 0 && !self.house.effects.is_empty() {
            self.start_of_pilots_turn(on);
            acting &= self.can_act();
        }
        M::take_turn(self, acting, turn);
        M::end_turn(self, on);
        if is_timed {
            self.end_expired_effects(on);
        }
        debug_assert!(self.has_wrecks.is_empty(), "no wreck waits beyond its turn");
    }

    /// Plays the end of a round, and returns the lanes whose duel ends with it.
    #[inline(always)]
    pub fn run_round_end(&mut self, on: Mask<L>) -> Mask<L> {
        M::end_round(self, on & !self.ships.over);
        if self.house.acts_at_round_end() {
            self.run_round_end_lists(on);
        }
        let ended = self.ships.decided(on) | (on & self.round.eq(self.seating.catalog.round_limit));
        if self.recorder.is_some() {
            self.record_who_is_behind(on & !ended);
        }
        ended
    }

    /// Returns how the duel in one lane ended, and records that. `number` is the duel's own.
    #[inline(always)]
    pub fn end_duel(&mut self, lane: usize, number: u64) -> Ending {
        let ending =
            Ending { outcome: self.ships.outcome(lane), rounds: self.round.lane(lane) as u32 };
        if self.recorder.is_some() {
            self.record_ending(lane, number, ending);
        }
        ending
    }

    /// Opens a round of the fleets in a slot, and returns whether any ships arrive for it.
    #[inline(always)]
    pub fn open_round(&mut self, slot: usize, round: u32) -> bool {
        self.narrator().inspect(|narrator| narrator.heading(format!("Round {round}")));
        let any_arrive = self.ships.has_arrivals && self.bring_in_arrivals(slot, round);
        if self.narrator().is_some() {
            self.ships.slots[0] = slot as u32;
            self.narrate_status(Mask::single(self.lanes, 0));
        }
        any_arrive
    }

    fn bring_in_arrivals(&mut self, slot: usize, round: u32) -> bool {
        let mut any_arrive = false;
        self.overflowed |= !self.ships.bring_in_arrivals(slot, round, &mut |seat| {
            any_arrive = true;
            if let Some(narrator) = &self.narrator {
                narrator.action(format!("{} arrives", narrator.name(seat)));
            }
        });
        any_arrive
    }

    /// Gives a replay a status line for each ship.
    #[simd]
    fn narrate_status(&mut self, on: Mask<L>) {
        self.for_each_ship(on, |fight, on| {
            let Some(narrator) = fight.narrator().filter(|_| !on.is_empty()) else { return };
            let effects = fight.house.effects.iter().map(|effect| {
                describe_count(
                    fight.ships.get_in(0, Party::Me, effect.field),
                    [&effect.spec.name; 2],
                )
            });
            let (name, hp) = (narrator.name(fight.ships.seat(0, Party::Me)), fight[HP].lane(0));
            narrator.action(format!(
                "[{name}: {hp} HP{}{}]",
                M::status(fight),
                String::from_iter(effects)
            ));
        });
    }
}
