//! A race of candidates by successive halving. All meet the same dice, and losers drop out early.

use crate::Runner;
use crate::stats::jackknife::Jackknife;

/// The rules of one race.
#[derive(Clone, Copy)]
pub(crate) struct Race {
    /// The duels of the first round, and of the last.
    pub duels: [u64; 2],
    /// Each round has this many times the duels of the one before.
    pub growth: u64,
    /// How many winners are wanted.
    pub winners: usize,
    /// A candidate drops out when, by this many standard errors, it is no better than the last of the winners.
    pub beaten: f64,
    /// A lead of up to this does not count as better.
    pub indifference: f64,
    /// A round after the first has at most this many duels, over all its candidates.
    pub room: u64,
}

impl Race {
    /// Returns the winners with their merits, the best first, and the duels of the round that decided it.
    /// Of candidates with equal merit, the earlier wins.
    pub async fn run<C>(
        &self,
        runner: &Runner,
        mut candidates: Vec<C>,
        merit: impl AsyncFn(&Runner, &C, u64) -> Jackknife,
    ) -> (Vec<(C, Jackknife)>, u64) {
        let [mut duels, last] = self.duels;
        loop {
            let measure = async |runner: Runner, candidate| merit(&runner, candidate, duels).await;
            let merits = runner.part(0.2).each(candidates.iter(), measure).await;
            let mut ranked = Vec::from_iter(candidates.into_iter().zip(merits));
            ranked.sort_by(|one, other| other.1.value().total_cmp(&one.1.value()));

            let next = last.min(self.growth * duels);
            let mut chasers = ranked.split_off(self.winners.min(ranked.len()));
            chasers.dedup_by_key(|(_, merit)| *merit);
            chasers.retain(|(_, merit)| {
                let gap = ranked[ranked.len() - 1].1.less(merit);
                self.beaten * gap.error() - gap.value() > self.indifference
            });
            chasers.truncate(((self.room / next) as usize).saturating_sub(self.winners));
            if duels >= last || chasers.is_empty() {
                return (ranked, duels);
            }
            candidates =
                ranked.into_iter().chain(chasers).map(|(candidate, _)| candidate).collect();
            duels = next;
        }
    }
}
