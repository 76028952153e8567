//! Who sits where in a pairing, as plain data. These are the only loops over duels.

use std::ops::Range;

use seatrial_kernel::dice::{Keyed, Part, Weights};
use seatrial_kernel::{Arena, Ending, Explanation, Game, Lineup, LogLine, Outcome, Rig, Scene};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seats {
    /// By seat: each lineup that a duel can draw, with its weight.
    pub lineups: [Vec<(Lineup, u32)>; 2],
    /// Whether side a has seat b. Results are turned round to match the names.
    pub swapped: bool,
}

impl Seats {
    /// For each lineup of seat a, one with each of seat b.
    pub fn matchups(&self) -> impl Iterator<Item = [&Lineup; 2]> {
        self.lineups[0].iter().flat_map(|(a, _)| self.lineups[1].iter().map(move |(b, _)| [a, b]))
    }

    /// By seat, the lineup that a duel draws.
    pub fn draw(&self, seed: u64) -> impl Fn(u64) -> [usize; 2] {
        let mixes = self
            .lineups
            .each_ref()
            .map(|mix| Weights::from_iter(mix.iter().map(|part| part.1).enumerate()));
        move |duel| {
            [0, 1].map(|seat| {
                mixes[seat]
                    .roll(&mut Keyed::new(seed, duel).stream(Part::Policy(seat)))
                    .unwrap_or(0)
            })
        }
    }

    /// Gives each matchup's arena the duels that drew it.
    fn deal(
        &self,
        game: &dyn Game,
        seed: u64,
        duels: impl Iterator<Item = u64>,
        mut fight: impl FnMut(&mut dyn Arena, &[u64]),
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
            fight(&mut *game.matchup(lineups).arena(duels.len(), Rig::default()), &duels);
        }
    }

    #[inline]
    fn as_named(&self, ending: Ending) -> Ending {
        Ending {
            outcome: if self.swapped { ending.outcome.mirrored() } else { ending.outcome },
            ..ending
        }
    }

    /// Says how each duel ended, in any order.
    pub fn fight(
        &self,
        game: &dyn Game,
        seed: u64,
        duels: Range<u64>,
        mut ended: impl FnMut(u64, Ending),
    ) {
        self.deal(game, seed, duels, |arena, duels| {
            duels
                .iter()
                .zip(arena.fight(seed, duels))
                .for_each(|(&duel, &ending)| ended(duel, self.as_named(ending)));
        });
    }

    /// How each duel ended, in order.
    pub fn endings(&self, game: &dyn Game, seed: u64, duels: Range<u64>) -> Vec<Ending> {
        let first = duels.start;
        let mut endings =
            vec![Ending { outcome: Outcome::Timeout, rounds: 0 }; (duels.end - first) as usize];
        self.fight(game, seed, duels, |duel, ending| endings[(duel - first) as usize] = ending);
        endings
    }

    pub fn explain(
        &self,
        game: &dyn Game,
        seed: u64,
        duels: impl Iterator<Item = u64>,
    ) -> Explanation {
        let mut seated = Explanation::default();
        self.deal(game, seed, duels, |arena, duels| seated.merge(&arena.explain(seed, duels)));
        if self.swapped { seated.mirrored() } else { seated }
    }

    pub fn film(
        &self,
        game: &dyn Game,
        seed: u64,
        duel: u64,
        log: &mut dyn FnMut(LogLine),
        scene: &mut dyn FnMut(Scene),
    ) -> Ending {
        let drawn = self.draw(seed)(duel);
        let matchup = game.matchup([0, 1].map(|seat| &self.lineups[seat][drawn[seat]].0));
        let letters = if self.swapped { ['b', 'a'] } else { ['a', 'b'] };
        self.as_named(matchup.film(seed, duel, letters, log, scene))
    }
}
