//! Racing with successive halving. All candidates meet the same dice, and each *rung* of the race gives
//! more duels to fewer of them.

use crate::Runner;
use crate::float_order::sort_descending;
use crate::stats::jackknife::Jackknife;

/// The settings of one race.
pub(crate) struct Race {
    /// The duels for each candidate in the first rung, and in the last.
    pub duels: [u64; 2],
    /// Each rung has this many times the duels of the one before.
    pub growth: u64,
    pub winners: usize,
    /// A candidate drops out when it is this many standard errors from beating the last of the winners.
    pub elimination_z: f64,
    /// The indifference zone: a lead of up to this much does not count as beating a winner.
    pub indifference: f64,
    /// A rung after the first has at most this many duels, summed over its candidates.
    pub max_rung_duels: u64,
}

impl Race {
    /// Returns the winners with their objective values, the highest first, and the duels of the deciding
    /// rung. Of candidates that tie, the earlier wins.
    pub async fn run<C>(
        &self,
        runner: &Runner,
        mut candidates: Vec<C>,
        objective: impl AsyncFn(&Runner, &C, u64) -> Jackknife,
    ) -> (Vec<(C, Jackknife)>, u64) {
        let [mut duels, last] = self.duels;
        loop {
            let measure = async |runner, candidate| objective(&runner, candidate, duels).await;
            let values = runner.subtask(0.2).fan_out(&candidates, measure).await;
            let mut ranked = Vec::from_iter(candidates.into_iter().zip(values));
            sort_descending(&mut ranked, |(_, value)| value.value());

            let next = last.min(self.growth * duels);
            let mut chasers = ranked.split_off(self.winners.min(ranked.len()));
            chasers.dedup_by_key(|(_, value)| *value);
            chasers.retain(|(_, value)| {
                let gap = ranked[ranked.len() - 1].1.minus(value);
                self.elimination_z * gap.standard_error() - gap.value() > self.indifference
            });
            chasers.truncate(((self.max_rung_duels / next) as usize).saturating_sub(self.winners));
            if duels >= last || chasers.is_empty() {
                return (ranked, duels);
            }
            candidates = ranked.into_iter().chain(chasers).map(|(survivor, _)| survivor).collect();
            duels = next;
        }
    }
}
