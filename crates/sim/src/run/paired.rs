//! The counts from fighting the same duels under an old and a new game.

use seatrial_config::Metric;
use seatrial_kernel::{Ending, Keyword, Outcome, limits};
use serde::{Deserialize, Serialize};

use crate::stats::{self, Z95};
use crate::{Estimate, Tally};

/// Two runs on common random numbers, compared duel by duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairedTally {
    /// The old game's duels.
    pub old: Tally,
    /// The new game's duels.
    pub new: Tally,
    /// The lowest-numbered duel whose outcome changed.
    pub first_change: Option<u64>,
    /// Whether both games give these sides the same stats, so that every change is exactly 0.
    pub(crate) identical: bool,
    /// The number of duels whose outcome changed, indexed by the old outcome and then the new.
    transitions: [[u64; 6]; 6],
    /// The sum of each duel's squared change in length.
    squared_changes: u128,
}

impl PairedTally {
    #[inline]
    pub(crate) fn add(&mut self, duel: u64, old: Ending, new: Ending) {
        self.old.add(old);
        self.new.add(new);
        self.squared_changes += u128::from(old.rounds.abs_diff(new.rounds).pow(2));
        if old.outcome != new.outcome {
            self.transitions[old.outcome as usize][new.outcome as usize] += 1;
            self.first_change = Some(self.first_change.map_or(duel, |first| first.min(duel)));
        }
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        self.old += other.old;
        self.new += other.new;
        self.first_change = self.first_change.into_iter().chain(other.first_change).min();
        self.squared_changes += other.squared_changes;
        for (old, new, duels) in other.each_transition() {
            self.transitions[old as usize][new as usize] += duels;
        }
    }

    /// Returns how many duels each game fought.
    pub fn duels(&self) -> u64 {
        self.old.duels()
    }

    /// Whether any duel changed its outcome or its length.
    pub fn differs(&self) -> bool {
        self.first_change.is_some() || self.squared_changes > 0
    }

    /// Returns each old and new outcome, with the number of duels that went from the one to the other.
    fn each_transition(&self) -> impl Iterator<Item = (Outcome, Outcome, u64)> {
        let outcomes = || Outcome::ALL.iter().copied();
        let pairs = outcomes().flat_map(move |old| outcomes().map(move |new| (old, new)));
        pairs.map(|(old, new)| (old, new, self.transitions[old as usize][new as usize]))
    }

    /// Counts the duels that changed to this outcome, and those that changed from it.
    fn gained_and_lost(&self, outcome: Outcome) -> (u64, u64) {
        let at = outcome as usize;
        (self.transitions.iter().map(|from| from[at]).sum(), self.transitions[at].iter().sum())
    }

    /// Returns the new value less the old, with an interval of `z` standard errors from the paired differences.
    pub fn change(&self, metric: Metric, z: f64) -> Estimate {
        match metric {
            _ if self.identical => Estimate::around(0.0, 0.0),
            Metric::Rate(outcome) => {
                let (gained, lost) = self.gained_and_lost(outcome);
                stats::tango(gained, lost, self.duels(), z)
            }
            Metric::MeanRounds => {
                let longer = (self.new.rounds as i128 - self.old.rounds as i128) as f64;
                self.mean_change(longer, self.squared_changes as f64, z, limits::ROUNDS.into())
            }
        }
    }

    /// Returns the change in side a's score, with its 95% interval.
    pub(crate) fn score_change(&self) -> Estimate {
        let score = |outcome: Outcome| outcome.winner().map_or(0.0, |side| [1.0, -1.0][side]);
        let change = |old, new| -> f64 { score(new) - score(old) };
        let sum = |power| {
            self.each_transition()
                .map(|(old, new, duels)| duels as f64 * change(old, new).powi(power))
                .sum()
        };
        self.mean_change(sum(1), sum(2), Z95, 2.0)
    }

    fn mean_change(&self, sum: f64, squares: f64, z: f64, limit: f64) -> Estimate {
        let duels = self.duels();
        let variance = stats::variance(sum, squares, duels);
        stats::mean_interval(sum / duels as f64, variance, duels, z).clamp(-limit, limit)
    }

    /// Returns how many times as many duels two independent runs would need, to measure the change in side
    /// a's win rate as precisely. It is `None` if no win changed hands.
    pub fn variance_reduction(&self) -> Option<f64> {
        let (gained, lost) = self.gained_and_lost(Outcome::AWins);
        let paired =
            stats::variance(gained as f64 - lost as f64, (gained + lost) as f64, self.duels());
        let [old, new] = [self.old, self.new].map(|tally| tally.rate(Outcome::AWins).value);
        (paired > 0.0).then(|| (old * (1.0 - old) + new * (1.0 - new)) / paired)
    }

    /// Returns the same duels, with each outcome counted as `counted_as` says.
    pub(crate) fn map_outcomes(self, counted_as: impl Fn(Outcome) -> Outcome) -> Self {
        let mut transitions = [[0; 6]; 6];
        for (old, new, duels) in self.each_transition() {
            let [old, new] = [old, new].map(&counted_as);
            transitions[old as usize][new as usize] += if old == new { 0 } else { duels };
        }
        let [old, new] = [self.old, self.new].map(|tally| tally.map_outcomes(&counted_as));
        Self { old, new, transitions, ..self }
    }

    /// Returns the same duels with the sides named the other way round.
    pub(crate) fn mirrored(self) -> Self {
        self.map_outcomes(Outcome::mirrored)
    }
}
