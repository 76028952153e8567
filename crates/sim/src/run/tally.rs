//! The counts from a run of duels. They are integers, so the order of adding does not matter.

use std::ops::AddAssign;

use seatrial_config::Metric;
use seatrial_kernel::{Ending, Explanation, Keyword, Outcome, limits};
use serde::{Deserialize, Serialize};

use crate::Estimate;
use crate::stats::{self, Z95};

/// Counts a side that flees as having lost.
pub(crate) fn fleeing_as_loss(outcome: Outcome) -> Outcome {
    match outcome {
        Outcome::AFled => Outcome::BWins,
        Outcome::BFled => Outcome::AWins,
        other => other,
    }
}

/// The outcomes and lengths of some duels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    outcomes: [u64; 6],
    pub(crate) rounds: u128,
    squared_rounds: u128,
}

impl Tally {
    /// Counts one duel.
    #[inline]
    pub fn add(&mut self, Ending { outcome, rounds }: Ending) {
        self.outcomes[outcome as usize] += 1;
        self.rounds += u128::from(rounds);
        self.squared_rounds += u128::from(rounds * rounds);
    }

    /// Returns the number of duels.
    pub fn duels(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// Returns how many duels had this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes[outcome as usize]
    }

    /// Returns how many duels nobody won.
    pub fn undecided(&self) -> u64 {
        self.duels() - self.count(Outcome::AWins) - self.count(Outcome::BWins)
    }

    /// Returns the share of duels with this outcome, with its 95% interval.
    pub fn rate(&self, outcome: Outcome) -> Estimate {
        self.estimate(Metric::Rate(outcome), Z95)
    }

    /// Returns the mean length of a duel, with its 95% interval.
    pub fn mean_rounds(&self) -> Estimate {
        self.estimate(Metric::MeanRounds, Z95)
    }

    /// Returns the variance of a duel's length.
    pub fn rounds_variance(&self) -> f64 {
        stats::variance(self.rounds as f64, self.squared_rounds as f64, self.duels())
    }

    /// Estimates a metric, with an interval of `z` standard errors.
    pub fn estimate(&self, metric: Metric, z: f64) -> Estimate {
        match metric {
            Metric::Rate(outcome) => stats::wilson(self.count(outcome), self.duels(), z),
            Metric::MeanRounds => {
                let mean = self.rounds as f64 / self.duels() as f64;
                stats::mean_interval(mean, self.rounds_variance(), self.duels(), z)
                    .clamp(1.0, limits::ROUNDS.into())
            }
        }
    }

    /// Estimates a metric for a verdict, which must allow for a rare duel that runs to the round `limit`.
    pub(crate) fn cautious_estimate(&self, metric: Metric, z: f64, limit: u32) -> Estimate {
        let estimate = self.estimate(metric, z);
        match metric {
            Metric::MeanRounds => estimate.widened_for_unseen(self.duels(), z, [1.0, limit.into()]),
            Metric::Rate(_) => estimate,
        }
    }

    /// Returns side a's mean score, where a win is 1, a loss is -1, and all else is 0.
    pub fn score(&self) -> f64 {
        (self.count(Outcome::AWins) as f64 - self.count(Outcome::BWins) as f64)
            / self.duels() as f64
    }

    /// Returns the standard error of the score. It assumes one more win and one more loss, so it is never 0.
    pub(crate) fn score_error(&self) -> f64 {
        let [wins, losses] =
            [Outcome::AWins, Outcome::BWins].map(|outcome| self.count(outcome) as f64 + 1.0);
        let variance = stats::variance(wins - losses, wins + losses, self.duels() + 2);
        (variance / self.duels() as f64).sqrt()
    }

    /// Returns side a's score, with its 95% interval.
    pub fn score_estimate(&self) -> Estimate {
        Estimate::around(self.score(), Z95 * self.score_error()).clamp(-1.0, 1.0)
    }

    /// Returns the larger of the two win rates' margins of error, as a fraction.
    pub fn margin(&self) -> f64 {
        self.rate(Outcome::AWins).margin().max(self.rate(Outcome::BWins).margin())
    }

    /// Returns the same duels, with a side that fled counted as having lost.
    pub fn with_fleeing_as_loss(self) -> Self {
        self.map_outcomes(fleeing_as_loss)
    }

    /// Returns the same duels, with each outcome counted as `counted_as` says.
    pub(crate) fn map_outcomes(self, counted_as: impl Fn(Outcome) -> Outcome) -> Self {
        let mut outcomes = [0; 6];
        Outcome::ALL.iter().for_each(|&one| outcomes[counted_as(one) as usize] += self.count(one));
        Self { outcomes, ..self }
    }

    /// Returns the same duels with the sides named the other way round.
    pub fn mirrored(self) -> Self {
        self.map_outcomes(Outcome::mirrored)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.outcomes = std::array::from_fn(|at| self.outcomes[at] + other.outcomes[at]);
        self.rounds += other.rounds;
        self.squared_rounds += other.squared_rounds;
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
            tally.squared_rounds += rounds * rounds * u128::from(duels);
        }
        tally
    }
}
