//! The counts from fighting the same duels under an old and a new game.

use std::ops::AddAssign;

use seatrial_config::Metric;
use seatrial_kernel::{Ending, Outcome, Word, limits};
use serde::{Deserialize, Serialize};

use crate::stats::{self, Z95};
use crate::{Estimate, Tally};

/// Two runs on the same dice, duel against duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paired {
    /// The old game's duels.
    pub old: Tally,
    /// The new game's.
    pub new: Tally,
    /// The lowest-numbered duel whose outcome changed.
    pub first_change: Option<u64>,
    /// The two games hold the same stats for these sides, so every change is exactly 0.
    pub identical: bool,
    /// Duels whose outcome changed, by old outcome and then new.
    switches: [[u64; 6]; 6],
    /// The sum of each duel's squared change in length.
    stretch: u128,
}

impl Paired {
    /// Counts one duel.
    #[inline]
    pub fn add(&mut self, duel: u64, old: Ending, new: Ending) {
        self.old.add(old);
        self.new.add(new);
        self.stretch += u128::from(old.rounds.abs_diff(new.rounds).pow(2));
        if old.outcome != new.outcome {
            self.switches[old.outcome as usize][new.outcome as usize] += 1;
            self.first_change = Some(self.first_change.map_or(duel, |first| first.min(duel)));
        }
    }

    pub(crate) fn unchanged(tally: Tally) -> Self {
        Self { old: tally, new: tally, identical: true, ..Self::default() }
    }

    /// How many duels each game fought.
    pub fn duels(&self) -> u64 {
        self.old.duels()
    }

    /// Whether any duel changed its outcome or its length.
    pub fn differs(&self) -> bool {
        self.first_change.is_some() || self.stretch > 0
    }

    /// Each old outcome and new one, with the duels that went from the one to the other.
    fn each_switch(&self) -> impl Iterator<Item = (Outcome, Outcome, u64)> {
        let pairs =
            Outcome::ALL.iter().flat_map(|&old| Outcome::ALL.iter().map(move |&new| (old, new)));
        pairs.map(|(old, new)| (old, new, self.switches[old as usize][new as usize]))
    }

    /// How many duels came to this outcome, and how many left it.
    fn gained_and_lost(&self, outcome: Outcome) -> (u64, u64) {
        let at = outcome as usize;
        (self.switches.iter().map(|from| from[at]).sum(), self.switches[at].iter().sum())
    }

    /// New less old, with an interval of `z` standard errors from the paired differences.
    pub fn change(&self, metric: Metric, z: f64) -> Estimate {
        match metric {
            _ if self.identical => Estimate::around(0.0, 0.0),
            Metric::Rate(outcome) => {
                let (gained, lost) = self.gained_and_lost(outcome);
                stats::tango(gained, lost, self.duels(), z)
            }
            Metric::MeanRounds => {
                let longer = (self.new.rounds() as i128 - self.old.rounds() as i128) as f64;
                self.mean_change(longer, self.stretch as f64, z, limits::ROUNDS.into())
            }
        }
    }

    /// The change in side a's score, with its 95% interval.
    pub fn score_change(&self) -> Estimate {
        let score = |outcome: Outcome| outcome.winner().map_or(0.0, |side| [1.0, -1.0][side]);
        let changes =
            || self.each_switch().map(|(old, new, duels)| (score(new) - score(old), duels));
        let sum = |power| changes().map(|(by, duels)| duels as f64 * f64::powi(by, power)).sum();
        self.mean_change(sum(1), sum(2), Z95, 2.0)
    }

    fn mean_change(&self, sum: f64, squares: f64, z: f64, most: f64) -> Estimate {
        let duels = self.duels();
        stats::mean(sum / duels as f64, stats::variance(sum, squares, duels), duels, z)
            .clamp(-most, most)
    }

    /// How many times as many duels two independent runs would need, to pin down the change in a's
    /// win rate as well. `None` if no win changed hands.
    pub fn saving(&self) -> Option<f64> {
        let (gained, lost) = self.gained_and_lost(Outcome::AWins);
        let paired =
            stats::variance(gained as f64 - lost as f64, (gained + lost) as f64, self.duels());
        let spread = |tally: &Tally| {
            tally.rate(Outcome::AWins).value * (1.0 - tally.rate(Outcome::AWins).value)
        };
        (paired > 0.0).then(|| (spread(&self.old) + spread(&self.new)) / paired)
    }

    /// The same duels, with each outcome counted as another.
    pub(crate) fn recounted(self, counted_as: impl Fn(Outcome) -> Outcome) -> Self {
        let mut switches = [[0; 6]; 6];
        for (old, new, duels) in self.each_switch() {
            let [old, new] = [old, new].map(&counted_as);
            switches[old as usize][new as usize] += if old == new { 0 } else { duels };
        }
        let [old, new] = [self.old, self.new].map(|tally| tally.recounted(&counted_as));
        Self { old, new, switches, ..self }
    }

    /// The same duels with the sides named the other way round.
    pub fn mirrored(self) -> Self {
        self.recounted(Outcome::mirrored)
    }
}

impl AddAssign for Paired {
    fn add_assign(&mut self, other: Self) {
        self.old += other.old;
        self.new += other.new;
        self.first_change = self.first_change.into_iter().chain(other.first_change).min();
        self.stretch += other.stretch;
        for (mine, theirs) in
            self.switches.iter_mut().flatten().zip(other.switches.iter().flatten())
        {
            *mine += theirs;
        }
    }
}
