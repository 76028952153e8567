//! The steps that a scheduler takes a duel through: a turn, the end of a round, and the end of the duel.

use fearless_simd_macros::simd;

use super::rules::Rules;
use super::state::Fight;
use crate::dice::{LaneDice, Purpose};
use crate::lanes::{Lanes, Mask, WordCol};
use crate::narrator::describe_count;
use crate::outcome::Ending;
use crate::ships::{HP, Party};

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Plays one of the acting ships' turns. `keys` are those ships' dice keys.
    #[inline(always)]
    pub fn run_turn(&mut self, mut on: Mask<L>, turn: usize, keys: WordCol<L>) {
        self.dice = LaneDice::new(keys, self.round, self.script);
        if self.house.has_lines {
            self.line_dice = self.dice.for_purpose(Purpose::HouseLine).in_turn(turn);
        }
        if turn == 0 && !self.house.effects.is_empty() {
            self.start_of_pilots_turn(on);
            on &= self.can_act();
        }
        M::take_turn(self, on, turn);
    }

    /// Plays the end of a round, and returns the lanes whose duel ends with it.
    #[inline(always)]
    pub fn run_round_end(&mut self, on: Mask<L>) -> Mask<L> {
        M::end_round(self, on & !self.ships.over);
        if self.house.acts_at_round_end() {
            self.run_round_end_lists(on);
        }
        let ended = on & (self.ships.over | self.round.eq(self.seating.catalog.round_limit));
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

    /// Opens a round of a replay, with a status line for each ship.
    #[simd]
    pub fn narrate_round_start(&mut self, on: Mask<L>, round: u32) {
        let Some(narrator) = self.narrator() else { return };
        narrator.heading(format!("Round {round}"));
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
