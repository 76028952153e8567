//! Where the schedulers call into a game's rules.

use fearless_simd_macros::simd;

use super::hooks::{Gauge, Hooks};
use super::{Fight, HP, POSITION, Party};
use crate::Word;
use crate::dice::{Cup, Purpose};
use crate::lanes::{Lanes, Mask, Words};
use crate::policy::Language;

pub(crate) trait Rules: Hooks {
    /// `turn` is a place in the acting ship's turns. The first is its pilot's.
    fn take_turn<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>, turn: usize);
    fn end_round<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>);
    /// The acting ship's state in the first lane, as a replay tells it.
    fn status<L: Lanes>(fight: &Fight<L, Self>) -> String;
}

impl<L: Lanes, B: Rules> Fight<'_, L, B> {
    /// `keys` are those of the acting ships.
    #[inline(always)]
    pub fn take_turn(&mut self, mut on: Mask<L>, turn: usize, keys: Words<L>) {
        self.dice = Cup::new(keys, self.round, self.script);
        if self.house.has_lines {
            self.line_dice = self.dice.of(Purpose::HouseLine).in_turn(turn);
        }
        if turn == 0 && !self.house.effects.is_empty() {
            self.on_turn(on);
            on &= self.able();
        }
        B::take_turn(self, on, turn);
    }

    /// Ends the round, and returns the lanes whose duel ends with it.
    #[inline(always)]
    pub fn end_round(&mut self, on: Mask<L>) -> Mask<L> {
        B::end_round(self, on & !self.over);
        if !self.house.on_round_end.is_empty() {
            self.on_round_end(on);
        }
        let ended = on & (self.over | self.round.eq(self.seating.catalog.round_limit));
        if self.ledger.is_some() {
            self.note_who_is_behind(on & !ended);
        }
        ended
    }

    /// Opens a round of a replay.
    #[simd]
    pub fn tell_round(&mut self, on: Mask<L>, round: u32) {
        let Some(narrator) = self.listener() else { return };
        narrator.say(0, format!("Round {round}"));
        self.each_ship(on, |fight, on| {
            if let Some(narrator) = fight.listener().filter(|_| !on.is_empty()) {
                let (name, hp) = (narrator.name(fight.seat(0, Party::Me)), fight[HP].at(0));
                let effects = fight
                    .levels()
                    .filter(|(_, levels)| *levels > 0)
                    .map(|(name, levels)| format!(", {levels} {name}"));
                narrator.say(
                    1,
                    format!("[{name}: {hp} HP{}{}]", B::status(fight), effects.collect::<String>()),
                );
            }
        });
    }

    /// The acting ship's, of each effect, in the first lane.
    fn levels(&self) -> impl Iterator<Item = (&str, i64)> {
        self.house
            .effects
            .iter()
            .map(|effect| (effect.spec.name.as_str(), self.cell(0, Party::Me, effect.field)))
    }

    /// All that can be read of it there, by name.
    pub fn gauges(&self) -> Vec<(String, i64)> {
        let gauges = Gauge::<B>::ALL.iter().map(|&gauge| {
            (gauge.name(), B::gauge(self, Mask::only(self.lanes, 0), Party::Me, gauge).at(0))
        });
        let position = B::Language::HAS_DISTANCE.then(|| ("position", self[POSITION].at(0)));
        gauges
            .chain(position)
            .chain(self.levels())
            .map(|(name, value)| (name.into(), value))
            .collect()
    }
}
