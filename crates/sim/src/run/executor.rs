//! The interface to whatever fights the batches: threads, a page's workers, or other processes.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use seatrial_kernel::Instructions;

use crate::run::batch::{Batch, Counts};
use crate::run::cache::FightCache;

/// Fights batches, receives reports of progress, and can cancel the run.
pub trait Executor {
    /// Returns how many batches the executor can fight at once.
    fn workers(&self) -> usize;

    /// Returns a rough limit on the ships times duels in one batch. Smaller batches cost more to hand out,
    /// but free a worker sooner.
    fn max_work(&self) -> u64 {
        u64::MAX
    }

    /// Returns the cache for one run. If it is the same cache each time, later runs skip the fights that an
    /// edit has left alone.
    fn cache(&self) -> FightCache {
        FightCache::default()
    }

    /// Arranges for [`Batch::fight`] to be called. Batches may finish in any order.
    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>>;

    /// Receives the run's progress whenever a batch is done, which can be thousands of times a second.
    fn report(&self, _progress: Progress) {}

    /// Whether to end the run with [`Cancelled`]. This is polled whenever a batch is done.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// How far a whole run has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// The name of the current stage, for the user.
    pub stage: &'static str,
    /// The fraction of the run that is done. It never falls.
    pub done: f64,
    /// Whether `done` is linear in the work from here on. If not, it is no basis for predicting the time left.
    pub is_linear: bool,
    /// How many duels have been fought.
    pub duels: u64,
}

/// The executor stopped the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Fights each batch on the caller's own thread.
pub struct InlineExecutor;

impl Executor for InlineExecutor {
    fn workers(&self) -> usize {
        1
    }

    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>> {
        async move { batch.fight(Instructions::Best) }.boxed_local()
    }
}
