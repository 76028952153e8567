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
use crate::run::share::Share;
use crate::{Cancelled, Executor, FightCache, Progress};

/// Work is counted in ship-duels. This many take a few milliseconds, and so pay for their sending.
const FULL_BATCH: u64 = 1 << 15;
/// Setting a job up costs about as much as this many of its duels.
const SET_UP: u64 = 32;

struct Waiting {
    job: Job<Game>,
    work: u64,
    reply: oneshot::Sender<Counts>,
}

/// Whether the study can go on, and the task that drives it. Another run that shares the cache can wake it.
struct Stirred(AtomicBool, AtomicWaker);

impl Wake for Stirred {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
        self.1.wake();
    }
}

/// Whether a stage's progress rises with its work.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Gait {
    #[default]
    Unknown,
    /// While every fight has the same number of ships, which is this. Otherwise the small end first.
    SteadyIfAlike(Option<u64>),
    Steady,
}

/// What every copy of a runner shares.
#[derive(Default)]
pub(crate) struct Dispatcher {
    pub workers: Cell<usize>,
    pub most_work: Cell<u64>,
    pub cache: RefCell<FightCache>,
    pub whole_run: Rc<Share>,
    pub stage: Cell<(&'static str, Gait)>,
    duels: Cell<u64>,
    waiting: RefCell<VecDeque<Waiting>>,
    waiting_work: Cell<u64>,
}

impl Dispatcher {
    /// Whether other jobs are enough to keep every worker busy.
    pub fn is_busy(&self) -> bool {
        self.waiting.borrow().len() >= self.workers.get()
    }

    /// `ships` fight in each of its duels.
    pub async fn fight(&self, job: Job<Game>, ships: u64) -> Counts {
        let (duels, (reply, counts)) = (job.duels.end - job.duels.start, oneshot::channel());
        if let (name, Gait::SteadyIfAlike(so_far)) = self.stage.get() {
            let alike = so_far.is_none_or(|so_far| so_far == ships);
            let gait = if alike { Gait::SteadyIfAlike(Some(ships)) } else { Gait::Unknown };
            self.stage.set((name, gait));
        }
        let work = ships * (duels + SET_UP);
        self.waiting_work.update(|waiting| waiting + work);
        self.waiting.borrow_mut().push_back(Waiting { job, work, reply });
        let counts = counts.await.expect("an executor answers every job");
        self.duels.update(|fought| fought + duels);
        counts
    }

    /// Jobs in the order that they came, up to `most` work, and at least one.
    fn pack(&self, most: u64) -> Option<(Batch, Vec<oneshot::Sender<Counts>>)> {
        let (mut batch, mut replies, mut packed) = (Batch::default(), Vec::new(), 0);
        let mut waiting = self.waiting.borrow_mut();
        while packed == 0 || waiting.front().is_some_and(|next| packed + next.work <= most) {
            let Waiting { job, work, reply } = waiting.pop_front()?;
            batch.push(job);
            replies.push(reply);
            packed += work;
        }
        self.waiting_work.update(|waiting| waiting - packed);
        Some((batch, replies))
    }

    pub async fn drive<T>(
        &self,
        executor: &dyn Executor,
        study: impl Future<Output = T>,
    ) -> Result<T, Cancelled> {
        self.workers.set(executor.workers().max(1));
        self.most_work.set(executor.most_work().max(1));
        self.cache.replace(executor.cache());
        // Each worker has its next batch waiting, so that none idles while the study thinks.
        let (most_sent, mut sent, mut study) =
            (2 * self.workers.get(), FuturesUnordered::new(), pin!(study));
        let stirred = Arc::new(Stirred(true.into(), AtomicWaker::new()));
        let waker = Waker::from(stirred.clone());
        let driven = std::future::poll_fn(|context| {
            while !executor.is_cancelled() {
                // The study runs until all its steps are waiting for duels, so that batches are full.
                while stirred.0.swap(false, Ordering::Relaxed) {
                    if let Poll::Ready(answer) =
                        study.as_mut().poll(&mut Context::from_waker(&waker))
                    {
                        return Poll::Ready(Ok(answer));
                    }
                }
                let most = FULL_BATCH
                    .min(self.most_work.get())
                    .min(self.waiting_work.get() / most_sent as u64);
                while sent.len() < most_sent
                    && let Some((batch, replies)) = self.pack(most)
                {
                    sent.push(executor.fight(batch).map(|counts| {
                        zip(replies, counts).for_each(|(reply, counts)| _ = reply.send(counts));
                    }));
                }
                let (stage, gait) = self.stage.get();
                executor.report(Progress {
                    stage,
                    measured: gait != Gait::Unknown,
                    done: self.whole_run.done(),
                    duels: self.duels.get(),
                });
                if sent.poll_next_unpin(context) != Poll::Ready(Some(())) {
                    stirred.1.register(context.waker());
                    return Poll::Pending;
                }
            }
            Poll::Ready(Err(Cancelled))
        });
        driven.await
    }
}
