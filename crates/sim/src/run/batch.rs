//! Some duels to fight, and their counts. Both are plain data, which any process can take.

use std::ops::Range;
use std::sync::Arc;

use seatrial_config::Game;
use seatrial_kernel::Explanation;
use serde::{Deserialize, Serialize};

use crate::run::sample::{Sample, stratified_duel};
use crate::run::seats::Seats;
use crate::{Paired, Tally};

/// What is to be counted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Ask {
    Tally,
    /// Of the first pairing against the second.
    Paired,
    Explanation,
    Sample,
}

/// Some duels of one pairing, or of two that meet the same dice.
#[derive(Serialize, Deserialize)]
pub(crate) struct Job<G> {
    pub ask: Ask,
    pub seed: u64,
    pub duels: Range<u64>,
    pub pairings: Vec<(G, Arc<Seats>)>,
}

/// What one job of a [`Batch`] came to. It is all integers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Counts {
    /// Outcomes and lengths.
    Tally(Tally),
    /// Those of two games, duel against duel.
    Paired(Box<Paired>),
    /// Every event.
    Explanation(Box<Explanation>),
    /// Outcomes and the winners' HP, in a stratified sample.
    Sample(Box<Sample>),
}

/// Jobs from anywhere in a study, for one worker to fight.
#[derive(Serialize, Deserialize)]
pub struct Batch<G = Game> {
    /// Each once, however many jobs it has.
    games: Vec<G>,
    jobs: Vec<Job<usize>>,
}

impl<G> Batch<G> {
    /// With its games in another form, so that whoever sends or takes batches can remember games.
    pub fn with_games<H>(self, form: impl FnMut(G) -> H) -> Batch<H> {
        Batch { games: self.games.into_iter().map(form).collect(), jobs: self.jobs }
    }
}

impl Default for Batch {
    fn default() -> Self {
        Self { games: Vec::new(), jobs: Vec::new() }
    }
}

impl Batch {
    pub(crate) fn push(&mut self, Job { ask, seed, duels, pairings }: Job<Game>) {
        let mut place = |game: Game| {
            self.games.iter().rposition(|known| known.is(&game)).unwrap_or_else(|| {
                self.games.push(game);
                self.games.len() - 1
            })
        };
        let pairings = pairings.into_iter().map(|(game, seats)| (place(game), seats)).collect();
        self.jobs.push(Job { ask, seed, duels, pairings });
    }

    /// Fights every job, here and now.
    pub fn fight(&self) -> Vec<Counts> {
        self.jobs.iter().map(|job| self.count(job)).collect()
    }

    fn count(&self, &Job { ask, seed, ref duels, ref pairings }: &Job<usize>) -> Counts {
        let pairing = |at: usize| (self.games[pairings[at].0].rules(), &pairings[at].1);
        let (game, seats) = pairing(0);
        match ask {
            Ask::Tally => {
                let mut tally = Tally::default();
                seats.fight(game, seed, duels.clone(), |_, ending| tally.add(ending));
                Counts::Tally(tally)
            }
            Ask::Paired => {
                let (old, mut paired) =
                    (seats.endings(game, seed, duels.clone()), Paired::default());
                let (game, seats) = pairing(1);
                seats.fight(game, seed, duels.clone(), |duel, new| {
                    paired.add(duel, old[(duel - duels.start) as usize], new)
                });
                Counts::Paired(Box::new(paired))
            }
            Ask::Explanation => {
                Counts::Explanation(Box::new(seats.explain(game, seed, duels.clone())))
            }
            Ask::Sample => {
                let duels = duels.clone().map(|nth| stratified_duel(seed, nth));
                Counts::Sample(Box::new(seats.explain(game, seed, duels).into()))
            }
        }
    }
}
