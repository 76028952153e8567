//! Shares a run of duels out among the threads. These are the only loops over duels.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use seatrial_kernel::Explanation;

use crate::{Paired, Pairing, Runner, Tally};

/// The duels that no thread has taken yet.
struct Queue<'a> {
    next: AtomicU64,
    end: u64,
    batch: u64,
    runner: &'a Runner,
}

impl Queue<'_> {
    /// Which thread fights a duel, and beside which others, changes nothing.
    fn drain(&self, mut fight: impl FnMut(Range<u64>)) {
        loop {
            let first = self.next.fetch_add(self.batch, Ordering::Relaxed);
            if first >= self.end {
                return;
            }
            let end = self.end.min(first + self.batch);
            fight(first..end);
            self.runner.progress.fought(end - first);
        }
    }
}

impl Runner {
    /// The batches are alike, and as many for each thread, so that all finish together.
    fn share<T: Send>(
        &self,
        pairing: &Pairing,
        duels: Range<u64>,
        work: impl Fn(&Queue) -> T + Sync,
    ) -> Vec<T> {
        let (count, threads) =
            (duels.end.saturating_sub(duels.start).max(1), self.pool.current_num_threads() as u64);
        let batch = count.div_ceil(count.div_ceil(pairing.batch()).next_multiple_of(threads));
        let queue =
            Queue { next: AtomicU64::new(duels.start), end: duels.end, batch, runner: self };
        self.pool.broadcast(|_| work(&queue))
    }

    /// Fights on from where `tally` stops, until it counts `duels`.
    pub fn extend(&self, pairing: &Pairing, tally: &mut Tally, duels: u64) {
        let shares = self.share(pairing, tally.duels()..duels, |queue| {
            let (mut arenas, mut share) = (pairing.arenas(self.seed), Tally::default());
            queue.drain(|duels| arenas.fight(duels).iter().for_each(|&ending| share.add(ending)));
            share
        });
        shares.into_iter().for_each(|share| *tally += share);
    }

    /// Fights each further duel under both pairings, until `paired` counts `duels`.
    pub fn extend_paired(&self, old: &Pairing, new: &Pairing, paired: &mut Paired, duels: u64) {
        if old.fights_like(new) {
            self.extend(old, &mut paired.old, duels);
            return *paired = Paired::unchanged(paired.old);
        }
        let shares = self.share(old, paired.duels()..duels, |queue| {
            let (mut old, mut new, mut share) =
                (old.arenas(self.seed), new.arenas(self.seed), Paired::default());
            queue.drain(|duels| {
                let endings = old.fight(duels.clone()).iter().zip(new.fight(duels.clone()));
                duels.zip(endings).for_each(|(duel, (&old, &new))| share.add(duel, old, new));
            });
            share
        });
        shares.into_iter().for_each(|share| *paired += share);
    }

    /// Fights the first `duels` duels, and counts what happens in them.
    pub fn explain(&self, pairing: &Pairing, duels: u64) -> Explanation {
        let add = |all: &mut Option<Explanation>, more: Explanation| match all {
            Some(all) => all.merge(&more),
            None => *all = Some(more),
        };
        let shares = self.share(pairing, 0..duels, |queue| {
            let (mut arenas, mut share) = (pairing.arenas(self.seed), None);
            queue.drain(|duels| arenas.explain(duels, |more| add(&mut share, more)));
            share
        });
        let mut all = None;
        shares.into_iter().flatten().for_each(|share| add(&mut all, share));
        all.expect("there is at least one duel")
    }
}
