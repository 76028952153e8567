//! Whoever fights the batches: threads, a page's workers, or other processes.

use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::run::batch::{Batch, Counts};
use crate::run::cache::FightCache;

/// Fights batches, hears how far a run has got, and can stop it.
pub trait Executor {
    /// How many batches it can fight at once.
    fn workers(&self) -> usize;

    /// About the most ships times duels that it wants in one batch. Small batches cost more to hand out,
    /// and are sooner out of the way.
    fn most_work(&self) -> u64 {
        u64::MAX
    }

    /// The cache for one run. An executor that gives the same cache each time saves later runs from
    /// fighting whatever an edit has left alone.
    fn cache(&self) -> FightCache {
        FightCache::default()
    }

    /// Has [`Batch::fight`] called somewhere. Batches may finish in any order.
    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>>;

    /// Called whenever a batch is done, which can be thousands of times a second.
    fn report(&self, _progress: Progress) {}

    /// Asked as often. Once it is, the run ends with [`Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// How far a whole run has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// What it is doing now.
    pub stage: &'static str,
    /// From 0 to 1. It never falls.
    pub done: f64,
    /// Whether all that is left is known, so that `done` rises with the work from here on.
    /// Otherwise it is a guess, from which no time left should be worked out.
    pub measured: bool,
    /// How many duels have been fought.
    pub duels: u64,
}

/// The executor stopped the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Fights each batch on the caller's own thread.
pub struct Inline;

impl Executor for Inline {
    fn workers(&self) -> usize {
        1
    }

    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>> {
        async move { batch.fight() }.boxed_local()
    }
}
