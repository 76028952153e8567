//! Shares a run of duels out among the threads. These are the only loops over duels.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use seatrial_kernel::Explanation;

use crate::{Paired, Pairing, Runner, Tally};

/// A thread takes duels in batches of about this long, so that all finish together.
const BATCH: Duration = Duration::from_millis(1);

/// The duels that no thread has taken yet.
struct Queue<'a> {
    next: AtomicU64,
    end: u64,
    runner: &'a Runner,
}

impl Queue<'_> {
    /// The clock only decides which thread fights a duel, and that changes nothing.
    fn drain(&self, mut fight: impl FnMut(u64)) {
        let mut size = 1;
        loop {
            let (started, first) = (Instant::now(), self.next.fetch_add(size, Ordering::Relaxed));
            if first >= self.end {
                return;
            }
            let batch = first..self.end.min(first + size);
            batch.clone().for_each(&mut fight);
            self.runner.progress.fought(batch.end - batch.start);
            if started.elapsed() < BATCH {
                size *= 2;
            }
        }
    }
}

impl Runner {
    fn share<T: Send>(&self, duels: Range<u64>, work: impl Fn(&Queue) -> T + Sync) -> Vec<T> {
        let queue = Queue { next: AtomicU64::new(duels.start), end: duels.end, runner: self };
        self.pool.broadcast(|_| work(&queue))
    }

    /// Fights on from where `tally` stops, until it counts `duels`.
    pub fn extend(&self, pairing: &Pairing, tally: &mut Tally, duels: u64) {
        let shares = self.share(tally.duels()..duels, |queue| {
            let (mut ring, mut share) = (pairing.ring(duels), Tally::default());
            queue.drain(|duel| share.add(ring.fight(self.seed, duel)));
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
        let shares = self.share(paired.duels()..duels, |queue| {
            let (mut old, mut new, mut share) =
                (old.ring(duels), new.ring(duels), Paired::default());
            queue.drain(|duel| {
                share.add(duel, old.fight(self.seed, duel), new.fight(self.seed, duel))
            });
            share
        });
        shares.into_iter().for_each(|share| *paired += share);
    }

    /// Fights the first `duels` duels, and counts what happens in them.
    pub fn explain(&self, pairing: &Pairing, duels: u64) -> Explanation {
        let shares = self.share(0..duels, |queue| {
            let mut ring = pairing.explaining_ring();
            queue.drain(|duel| _ = ring.fight(self.seed, duel));
            ring.finish()
        });
        let merged = shares.into_iter().flatten().reduce(|mut all, share| {
            all.merge(&share);
            all
        });
        merged.expect("there is a thread and a matchup")
    }
}
