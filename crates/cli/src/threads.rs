//! The executor of the command line: a rayon pool.

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::LocalBoxFuture;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use seatrial_app::{Batch, Counts, Executor, Instructions, Progress};

/// Fights batches on threads. The thread that drives a study only hands them out.
pub struct ThreadExecutor {
    /// With no pool, the thread that drives the study fights the batches too.
    pool: Option<ThreadPool>,
    instructions: Instructions,
    report: Box<dyn Fn(Progress)>,
}

impl ThreadExecutor {
    /// Starts that many threads, or one for each core. `report` is called as a run progresses.
    pub fn new(
        threads: Option<usize>,
        instructions: Instructions,
        report: impl Fn(Progress) + 'static,
    ) -> Result<Self, ThreadPoolBuildError> {
        let pool = (threads != Some(1))
            .then(|| ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build());
        Ok(Self { pool: pool.transpose()?, instructions, report: Box::new(report) })
    }
}

impl Executor for ThreadExecutor {
    fn workers(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>> {
        let instructions = self.instructions;
        let fight = move || batch.fight(instructions);
        let Some(pool) = &self.pool else { return async move { fight() }.boxed_local() };
        let (reply, counts) = oneshot::channel();
        pool.spawn_fifo(move || _ = reply.send(fight()));
        counts.map(|counts| counts.expect("a panic in the pool ends the program")).boxed_local()
    }

    fn report(&self, progress: Progress) {
        (self.report)(progress);
    }
}
