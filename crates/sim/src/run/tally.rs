//! The counts from a run of duels. They are integers, so the order of adding does not matter.

use std::ops::AddAssign;

use seatrial_config::Metric;
use seatrial_kernel::{Ending, Explanation, Outcome, Word, limits};
use serde::{Deserialize, Serialize};

use crate::Estimate;
use crate::stats::{self, Z95};

/// What an outcome counts as, where a side that flees has lost.
pub(crate) fn flight_lost(outcome: Outcome) -> Outcome {
    match outcome {
        Outcome::AFled => Outcome::BWins,
        Outcome::BFled => Outcome::AWins,
        other => other,
    }
}

/// Outcomes and lengths of some duels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    outcomes: [u64; 6],
    rounds: u128,
    squares: u128,
}

impl Tally {
    /// Counts one duel.
    #[inline]
    pub fn add(&mut self, Ending { outcome, rounds }: Ending) {
        self.outcomes[outcome as usize] += 1;
        self.rounds += u128::from(rounds);
        self.squares += u128::from(rounds * rounds);
    }

    /// How many duels it counts.
    pub fn duels(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// How many of them had this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes[outcome as usize]
    }

    /// How many of them nobody won.
    pub fn undecided(&self) -> u64 {
        self.duels() - self.count(Outcome::AWins) - self.count(Outcome::BWins)
    }

    /// Their rounds in all.
    pub fn rounds(&self) -> u128 {
        self.rounds
    }

    /// The share of all duels with this outcome, with its 95% interval.
    pub fn rate(&self, outcome: Outcome) -> Estimate {
        self.estimate(Metric::Rate(outcome), Z95)
    }

    /// The mean length of a duel, with its 95% interval.
    pub fn mean_rounds(&self) -> Estimate {
        self.estimate(Metric::MeanRounds, Z95)
    }

    /// The variance of a duel's length.
    pub fn rounds_variance(&self) -> f64 {
        stats::variance(self.rounds as f64, self.squares as f64, self.duels())
    }

    /// Any metric, with an interval of `z` standard errors.
    pub fn estimate(&self, metric: Metric, z: f64) -> Estimate {
        match metric {
            Metric::Rate(outcome) => stats::wilson(self.count(outcome), self.duels(), z),
            Metric::MeanRounds => {
                let mean = self.rounds as f64 / self.duels() as f64;
                stats::mean(mean, self.rounds_variance(), self.duels(), z)
                    .clamp(1.0, limits::ROUNDS.into())
            }
        }
    }

    /// The same for a verdict, which must allow for a rare duel that runs to the `round_limit`.
    pub(crate) fn surely(&self, metric: Metric, z: f64, round_limit: u32) -> Estimate {
        match (metric, self.estimate(metric, z)) {
            (Metric::MeanRounds, mean) => {
                mean.with_unseen(self.duels(), z, [1.0, round_limit.into()])
            }
            (_, rate) => rate,
        }
    }

    /// Side a's mean score, where a win is 1, a loss -1 and all else 0.
    pub fn score(&self) -> f64 {
        (self.count(Outcome::AWins) as f64 - self.count(Outcome::BWins) as f64)
            / self.duels() as f64
    }

    /// The standard error of [`Tally::score`]. One more win and one more loss are assumed, so that
    /// it is never 0.
    pub fn score_error(&self) -> f64 {
        let [wins, losses] =
            [Outcome::AWins, Outcome::BWins].map(|outcome| self.count(outcome) as f64 + 1.0);
        (stats::variance(wins - losses, wins + losses, self.duels() + 2) / self.duels() as f64)
            .sqrt()
    }

    /// Side a's score, with its 95% interval.
    pub fn score_estimate(&self) -> Estimate {
        Estimate::around(self.score(), Z95 * self.score_error()).clamp(-1.0, 1.0)
    }

    /// The margin within which both win rates are known, as a fraction.
    pub fn margin(&self) -> f64 {
        self.rate(Outcome::AWins).margin().max(self.rate(Outcome::BWins).margin())
    }

    /// Whether that is at most `margin`.
    pub fn is_precise(&self, margin: f64) -> bool {
        self.margin() <= margin
    }

    /// The same duels, where a side that fled has lost.
    pub fn with_flight_lost(self) -> Self {
        self.recounted(flight_lost)
    }

    /// The same duels, with each outcome counted as another.
    pub(crate) fn recounted(self, counted_as: impl Fn(Outcome) -> Outcome) -> Self {
        let mut outcomes = [0; 6];
        Outcome::ALL.iter().for_each(|&one| outcomes[counted_as(one) as usize] += self.count(one));
        Self { outcomes, ..self }
    }

    /// The same duels with the sides named the other way round.
    pub fn mirrored(self) -> Self {
        self.recounted(Outcome::mirrored)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.outcomes = std::array::from_fn(|at| self.outcomes[at] + other.outcomes[at]);
        self.rounds += other.rounds;
        self.squares += other.squares;
    }
}

impl From<&Explanation> for Tally {
    fn from(explanation: &Explanation) -> Self {
        let mut tally = Self::default();
        for (&outcome, endings) in &explanation.endings {
            tally.outcomes[outcome as usize] = endings.values().sum();
        }
        for (rounds, &duels) in (0..).zip(&explanation.lengths) {
            tally.rounds += rounds * u128::from(duels);
            tally.squares += rounds * rounds * u128::from(duels);
        }
        tally
    }
}
