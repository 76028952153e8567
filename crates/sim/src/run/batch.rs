//! Batches of duels to fight, and the counts that come back. Both are plain data that any process can take.

use std::ops::Range;
use std::sync::Arc;

use seatrial_config::Game;
use seatrial_kernel::{Ending, Explanation, Instructions, Outcome, SimulatorOptions};
use serde::{Deserialize, Serialize};

use crate::run::sample::{Sample, stratified_duel};
use crate::run::seats::Seats;
use crate::{PairedTally, Tally};

/// Which variant of [`Counts`] a job must return.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum CountsKind {
    Tally,
    Paired,
    Explanation,
    Sample,
}

/// A range of duels of one pairing, or of an old and a new pairing that meet the same dice.
#[derive(Serialize, Deserialize)]
pub(crate) struct Job<G> {
    pub kind: CountsKind,
    pub seed: u64,
    pub duels: Range<u64>,
    pub pairings: Vec<(G, Arc<Seats>)>,
}

/// The result of one job of a [`Batch`]. It holds only integers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Counts {
    /// The duels' outcomes and lengths.
    Tally(Tally),
    /// The outcomes and lengths under two games, compared duel by duel.
    Paired(Box<PairedTally>),
    /// A count of every event in the duels.
    Explanation(Box<Explanation>),
    /// The outcomes and the winners' HP, in a stratified sample.
    Sample(Box<Sample>),
}

/// Jobs from anywhere in a study, for one worker to fight.
#[derive(Serialize, Deserialize)]
pub struct Batch<G = Game> {
    /// The jobs refer to these games by index, so that each game is sent only once.
    games: Vec<G>,
    jobs: Vec<Job<usize>>,
}

impl<G> Batch<G> {
    /// Converts the batch's games, so that a sender can replace those that the receiver already has.
    pub fn with_games<H>(self, convert: impl FnMut(G) -> H) -> Batch<H> {
        Batch { games: self.games.into_iter().map(convert).collect(), jobs: self.jobs }
    }
}

impl Default for Batch {
    fn default() -> Self {
        Self { games: Vec::new(), jobs: Vec::new() }
    }
}

impl Batch {
    pub(crate) fn push(&mut self, Job { kind, seed, duels, pairings }: Job<Game>) {
        let mut index_of = |game: Game| {
            self.games.iter().rposition(|known| known.ptr_eq(&game)).unwrap_or_else(|| {
                self.games.push(game);
                self.games.len() - 1
            })
        };
        let pairings = pairings.into_iter().map(|(game, seats)| (index_of(game), seats)).collect();
        self.jobs.push(Job { kind, seed, duels, pairings });
    }

    /// Fights every job on the calling thread.
    pub fn fight(&self, instructions: Instructions) -> Vec<Counts> {
        let options = SimulatorOptions { instructions, ..SimulatorOptions::default() };
        self.jobs.iter().map(|job| self.count(job, options)).collect()
    }

    fn count(&self, job: &Job<usize>, options: SimulatorOptions) -> Counts {
        let &Job { kind, seed, ref duels, ref pairings } = job;
        let pairing = |at: usize| (self.games[pairings[at].0].rules(), &pairings[at].1);
        let (game, seats) = pairing(0);
        match kind {
            CountsKind::Tally => {
                let mut tally = Tally::default();
                seats.fight(game, options, seed, duels.clone(), |_, ending| tally.add(ending));
                Counts::Tally(tally)
            }
            CountsKind::Paired => {
                let index = |duel: u64| (duel - duels.start) as usize;
                let mut old =
                    vec![Ending { outcome: Outcome::Timeout, rounds: 0 }; index(duels.end)];
                seats.fight(game, options, seed, duels.clone(), |duel, ending| {
                    old[index(duel)] = ending
                });
                let mut paired = PairedTally::default();
                let (game, seats) = pairing(1);
                seats.fight(game, options, seed, duels.clone(), |duel, new| {
                    paired.add(duel, old[index(duel)], new)
                });
                Counts::Paired(Box::new(paired))
            }
            CountsKind::Explanation => {
                Counts::Explanation(Box::new(seats.explain(game, options, seed, duels.clone())))
            }
            CountsKind::Sample => {
                let duels = duels.clone().map(|nth| stratified_duel(seed, nth));
                Counts::Sample(Box::new(seats.explain(game, options, seed, duels).into()))
            }
        }
    }
}
