//! A pairing as plain data, in the order of its seats. This module holds the only loops over duels.

use std::ops::Range;

use seatrial_kernel::dice::{DuelSeed, KeyScope, Weights};
use seatrial_kernel::{Ending, Explanation, Game, Lineup, Simulator, SimulatorOptions};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seats {
    /// For each seat, the lineups that a duel can draw, each with its weight.
    pub lineups: [Vec<(Lineup, u32)>; 2],
    /// Whether side a has the second seat, so that results must be mirrored to match the order of naming.
    pub swapped: bool,
}

impl Seats {
    pub fn seat_of(&self, side: usize) -> usize {
        side ^ usize::from(self.swapped)
    }

    /// Returns each lineup of the first seat with each lineup of the second.
    pub fn matchups(&self) -> impl Iterator<Item = [&Lineup; 2]> {
        self.lineups[0].iter().flat_map(|(a, _)| self.lineups[1].iter().map(move |(b, _)| [a, b]))
    }

    /// Returns a function from a duel's number to the index of the lineup that each seat draws.
    pub fn draw(&self, seed: u64) -> impl Fn(u64) -> [usize; 2] {
        let weights = |seat: usize| self.lineups[seat].iter().map(|&(_, weight)| weight);
        let mixes = [0, 1].map(|seat| Weights::from_iter(weights(seat).enumerate()));
        let dice = move |duel, seat| DuelSeed::new(seed, duel).stream(KeyScope::Policy(seat));
        move |duel| [0, 1].map(|seat| mixes[seat].roll(&mut dice(duel, seat)).unwrap_or(0))
    }

    /// Calls `fight` with each matchup's simulator, and with the duels that drew that matchup.
    fn for_each_matchup(
        &self,
        game: &dyn Game,
        options: SimulatorOptions,
        seed: u64,
        duels: impl Iterator<Item = u64>,
        mut fight: impl FnMut(&mut dyn Simulator, &[u64]),
    ) {
        let mut drawn = vec![Vec::new(); self.matchups().count()];
        if let [only] = &mut drawn[..] {
            only.extend(duels);
        } else {
            let draw = self.draw(seed);
            for duel in duels {
                let [a, b] = draw(duel);
                drawn[a * self.lineups[1].len() + b].push(duel);
            }
        }
        for (lineups, duels) in self.matchups().zip(drawn).filter(|(_, duels)| !duels.is_empty()) {
            fight(&mut *game.matchup(lineups).simulator(duels.len(), options), &duels);
        }
    }

    #[inline]
    pub fn as_named(&self, ending: Ending) -> Ending {
        if self.swapped { Ending { outcome: ending.outcome.mirrored(), ..ending } } else { ending }
    }

    /// Calls `ended` with each duel's number and ending, in any order.
    pub fn fight(
        &self,
        game: &dyn Game,
        options: SimulatorOptions,
        seed: u64,
        duels: Range<u64>,
        mut ended: impl FnMut(u64, Ending),
    ) {
        self.for_each_matchup(game, options, seed, duels, |simulator, duels| {
            for (&duel, &ending) in duels.iter().zip(simulator.fight(seed, duels)) {
                ended(duel, self.as_named(ending));
            }
        });
    }

    pub fn explain(
        &self,
        game: &dyn Game,
        options: SimulatorOptions,
        seed: u64,
        duels: impl Iterator<Item = u64>,
    ) -> Explanation {
        let mut seated = Explanation::default();
        self.for_each_matchup(game, options, seed, duels, |simulator, duels| {
            seated.merge(&simulator.explain(seed, duels))
        });
        if self.swapped { seated.mirrored() } else { seated }
    }
}
