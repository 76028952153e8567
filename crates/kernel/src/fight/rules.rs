//! Where the schedulers and the policies call into a game's rules.

use fearless_simd_macros::simd;

use super::{Battle, Fight, HP, Party};
use crate::dice::Cup;
use crate::lanes::{Col, Lanes, Mask, Words};

pub(crate) trait Rules: Battle {
    type CrewOrder;
    type Variable: Copy;

    /// `turn` is a place in the acting ship's turns.
    fn take_turn<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>, turn: usize);
    fn end_round<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>);
    /// Takes an order while it is legal, up to `most` times. Returns the actions that it spent.
    fn act<L: Lanes>(
        fight: &mut Fight<L, Self>,
        on: Mask<L>,
        order: &Self::CrewOrder,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L>;
    fn read<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>, variable: Self::Variable) -> Col<L>;

    /// The acting ship's state in the first lane: as a replay tells it, and by name.
    fn status<L: Lanes>(fight: &Fight<L, Self>) -> String;
    fn gauges<L: Lanes>(fight: &Fight<L, Self>) -> Vec<(&'static str, i64)>;
}

impl<L: Lanes, B: Rules> Fight<'_, L, B> {
    /// `keys` are those of the acting ships.
    #[inline(always)]
    pub fn take_turn(&mut self, on: Mask<L>, turn: usize, keys: Words<L>) {
        self.dice = Cup::new(keys, self.round, self.script);
        B::take_turn(self, on, turn);
    }

    /// Ends the round, and returns the lanes whose duel ends with it.
    #[inline(always)]
    pub fn end_round(&mut self, on: Mask<L>) -> Mask<L> {
        B::end_round(self, on & !self.over);
        on & (self.over | self.round.eq(self.seating.catalog.round_limit))
    }

    /// Opens a round of a replay.
    #[simd]
    pub fn tell_round(&mut self, on: Mask<L>, round: u32) {
        let Some(narrator) = self.listener() else { return };
        narrator.say(0, format!("Round {round}"));
        self.each_ship(on, |fight, on| {
            if let Some(narrator) = fight.listener().filter(|_| !on.is_empty()) {
                let (name, hp) = (narrator.name(fight.seat(0, Party::Me)), fight[HP].at(0));
                narrator.say(1, format!("[{name}: {hp} HP{}]", B::status(fight)));
            }
        });
    }
}
