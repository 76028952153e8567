//! Gathers the jobs of a whole study into batches, and keeps an executor busy with them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::iter::zip;
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use futures::channel::oneshot;
use futures::stream::FuturesUnordered;
use futures::task::AtomicWaker;
use futures::{FutureExt, StreamExt};
use seatrial_config::Game;

use crate::run::batch::{Batch, Counts, Job};
use crate::run::progress::ProgressNode;
use crate::{Cancelled, Executor, FightCache, Progress};

/// Work is counted in ships times duels. This much takes a few milliseconds, which repays the cost of sending it.
const FULL_BATCH: u64 = 1 << 15;
/// Setting a job up costs about as much as this many of its duels.
const SETUP_DUELS: u64 = 32;

struct QueuedJob {
    job: Job<Game>,
    work: u64,
    reply: oneshot::Sender<Counts>,
}

/// Records that the study can be polled again, and wakes the task that drives it. Another run that shares
/// the cache can set the flag.
struct WakeFlag(AtomicBool, AtomicWaker);

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
        self.1.wake();
    }
}

/// Whether a stage's progress is linear in its work, so that the time left can be predicted.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum ProgressKind {
    #[default]
    Unknown,
    /// Progress is linear for as long as every fight has the same number of ships. This holds that number
    /// once it is known.
    LinearIfSameSize(Option<u64>),
    Linear,
}

/// The queue of jobs and the state of a run, which all clones of a runner share.
#[derive(Default)]
pub(crate) struct Dispatcher {
    pub workers: Cell<usize>,
    pub max_work: Cell<u64>,
    pub cache: RefCell<FightCache>,
    pub progress: Rc<ProgressNode>,
    pub stage: Cell<(&'static str, ProgressKind)>,
    duels: Cell<u64>,
    queue: RefCell<VecDeque<QueuedJob>>,
    queued_work: Cell<u64>,
}

impl Dispatcher {
    /// Whether the queued jobs are enough to keep every worker busy.
    pub fn is_busy(&self) -> bool {
        self.queue.borrow().len() >= self.workers.get()
    }

    /// Queues a job that has `ships` ships in each duel, and waits for its counts.
    pub async fn fight(&self, job: Job<Game>, ships: u64) -> Counts {
        let (duels, (reply, counts)) = (job.duels.end - job.duels.start, oneshot::channel());
        if let (name, ProgressKind::LinearIfSameSize(so_far)) = self.stage.get() {
            let kind = match so_far {
                Some(other) if other != ships => ProgressKind::Unknown,
                _ => ProgressKind::LinearIfSameSize(Some(ships)),
            };
            self.stage.set((name, kind));
        }
        let work = ships * (duels + SETUP_DUELS);
        self.queued_work.update(|queued| queued + work);
        self.queue.borrow_mut().push_back(QueuedJob { job, work, reply });
        let counts = counts.await.expect("an executor answers every job");
        self.duels.update(|fought| fought + duels);
        counts
    }

    /// Takes jobs from the front of the queue up to `max_work`, and always at least one.
    fn pack(&self, max_work: u64) -> Option<(Batch, Vec<oneshot::Sender<Counts>>)> {
        let (mut batch, mut replies, mut packed) = (Batch::default(), Vec::new(), 0);
        let mut queue = self.queue.borrow_mut();
        while packed == 0 || queue.front().is_some_and(|next| packed + next.work <= max_work) {
            let QueuedJob { job, work, reply } = queue.pop_front()?;
            batch.push(job);
            replies.push(reply);
            packed += work;
        }
        self.queued_work.update(|queued| queued - packed);
        Some((batch, replies))
    }

    pub async fn drive<T>(
        &self,
        executor: &dyn Executor,
        study: impl Future<Output = T>,
    ) -> Result<T, Cancelled> {
        self.workers.set(executor.workers().max(1));
        self.max_work.set(executor.max_work().max(1));
        self.cache.replace(executor.cache());
        // Each worker has its next batch waiting, so that none idles while the study is computing.
        let max_sent = 2 * self.workers.get();
        let (mut sent, mut study) = (FuturesUnordered::new(), pin!(study));
        let woken = Arc::new(WakeFlag(true.into(), AtomicWaker::new()));
        let waker = Waker::from(woken.clone());
        let driven = std::future::poll_fn(|context| {
            while !executor.is_cancelled() {
                // The study runs until all of its tasks are waiting for duels, so that batches are full.
                while woken.0.swap(false, Ordering::Relaxed) {
                    let polled = study.poll_unpin(&mut Context::from_waker(&waker));
                    if let Poll::Ready(answer) = polled {
                        return Poll::Ready(Ok(answer));
                    }
                }
                let even_share = self.queued_work.get() / max_sent as u64;
                let max_work = FULL_BATCH.min(self.max_work.get()).min(even_share);
                while sent.len() < max_sent
                    && let Some((batch, replies)) = self.pack(max_work)
                {
                    sent.push(executor.fight(batch).map(|counts| {
                        zip(replies, counts).for_each(|(reply, counts)| _ = reply.send(counts));
                    }));
                }
                let (stage, kind) = self.stage.get();
                executor.report(Progress {
                    stage,
                    is_linear: kind != ProgressKind::Unknown,
                    done: self.progress.done.get(),
                    duels: self.duels.get(),
                });
                if sent.poll_next_unpin(context) != Poll::Ready(Some(())) {
                    woken.1.register(context.waker());
                    return Poll::Pending;
                }
            }
            Poll::Ready(Err(Cancelled))
        });
        driven.await
    }
}
