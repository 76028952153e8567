//! The settings of a run, and how a study asks for duels.

use std::pin::pin;
use std::rc::Rc;

use futures::{FutureExt, StreamExt, stream};
use seatrial_kernel::dice::DuelSeed;
use serde::{Deserialize, Serialize};

use crate::run::batch::Job;
use crate::run::dispatch::{Dispatcher, ProgressKind};
use crate::run::progress::ProgressNode;
use crate::run::sample::{Means, Sample, scaled_duels};
use crate::stats::jackknife::Jackknife;
use crate::{Accumulator, Cancelled, Executor, InlineExecutor, Pairing, Tally};

/// The most tasks of a study that are under way at once, for each worker.
const TASKS_PER_WORKER: usize = 256;
/// With fewer ships times duels than this, splitting a job among workers takes longer than fighting it.
const MIN_WORK_TO_SPLIT: u64 = 4_096;
/// With fewer duels than this, a job leaves most of its lanes empty.
const MIN_JOB_DUELS: u64 = 128;
/// With this many tasks, the long and the short even out, and progress is about linear.
const MANY_TASKS: usize = 500;

/// How many duels each pairing gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// Each study chooses its own number of duels.
    #[default]
    Auto,
    /// Each pairing gets exactly this many duels, which must be at least 1.
    Duels(u64),
    /// Each pairing gets enough duels to know both win rates within this fraction, where 0.01 is one point.
    Precision(f64),
}

impl Effort {
    /// The most duels that may be asked for.
    pub const MAX_DUELS: f64 = 1e12;
    /// The finest precision that may be asked for.
    pub const MIN_MARGIN: f64 = 0.001 / 100.0;
}

/// Which policy a ship follows when its side names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tactics {
    /// The ship follows the policy that the game file gives it.
    #[default]
    Own,
    /// The ship follows a policy drawn from its side's best mix for the pairing.
    Best,
    /// This is like `Best`, but a side that flees has lost, and a ship with a `policy` of its own keeps it.
    /// Ships are priced this way.
    Win,
}

impl Tactics {
    /// Returns the word for these tactics in commands and files.
    pub fn name(self) -> &'static str {
        ["own", "best", "win"][self as usize]
    }
}

/// Names a part of a study that needs its own stream of random numbers.
#[derive(Clone, Copy)]
pub(crate) enum Substream<'a> {
    Mixes,
    OtherPolicies,
    /// One stage of a search.
    Search(u8),
    /// The search for a break-even count, with the names of the two ships and the number of the stronger.
    BreakEven(&'a [String; 2], u32),
}

/// Holds a run's settings, and fights duels for a study. Duels are fought only while [`Runner::drive`] or
/// [`Runner::block_on`] is running that study.
#[derive(Clone)]
pub struct Runner {
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
    pub(crate) tactics: Tactics,
    /// The money with which each side buys copies of itself.
    pub(crate) budget: Option<u128>,
    /// Whether a side that flees has lost.
    pub(crate) fleeing_loses: bool,
    /// If this is set, a side chooses only among so many of the game's first policies.
    pub(crate) offered_policies: Option<usize>,
    dispatcher: Rc<Dispatcher>,
    /// The task, within the run's progress, that this runner reports to.
    pub(crate) progress: Rc<ProgressNode>,
    /// How many tasks are under way at this depth of [`Runner::fan_out`], including this one.
    siblings: usize,
}

/// The default runner has seed 1.
impl Default for Runner {
    fn default() -> Self {
        let dispatcher = Rc::<Dispatcher>::default();
        Self {
            seed: 1,
            effort: Effort::Auto,
            tactics: Tactics::Own,
            budget: None,
            fleeing_loses: false,
            offered_policies: None,
            progress: dispatcher.progress.clone(),
            dispatcher,
            siblings: 1,
        }
    }
}

impl Runner {
    /// Runs a study without blocking. The study may await only this runner and its clones.
    pub async fn drive<T>(
        &self,
        executor: &dyn Executor,
        study: impl Future<Output = T>,
    ) -> Result<T, Cancelled> {
        self.dispatcher.drive(executor, study).await
    }

    /// Runs a study to its end on the calling thread.
    pub fn block_on<T>(&self, study: impl Future<Output = T>) -> T {
        let mut driven = pin!(self.drive(&InlineExecutor, study));
        loop {
            if let Some(answer) = driven.as_mut().now_or_never() {
                return answer.expect("nothing can cancel it");
            }
        }
    }

    /// Returns a runner with another seed.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// Returns a runner with another effort.
    pub fn with_effort(&self, effort: Effort) -> Self {
        Self { effort, ..self.clone() }
    }

    /// Returns a runner with other tactics.
    pub fn with_tactics(&self, tactics: Tactics) -> Self {
        Self { tactics, fleeing_loses: tactics == Tactics::Win, ..self.clone() }
    }

    /// Returns a runner under which a side chooses only among so many of the game's first policies.
    pub(crate) fn offering_policies(&self, count: usize) -> Self {
        Self { offered_policies: Some(count), ..self.clone() }
    }

    /// Returns a runner with another budget, with which each side buys copies of itself.
    pub fn with_budget(&self, budget: Option<u128>) -> Self {
        Self { budget, ..self.clone() }
    }

    /// Returns a runner for pricing ships, where a side that flees has lost whatever the tactics. The
    /// tactics are [`Tactics::Win`] by default.
    pub fn for_pricing(&self, tactics: Option<Tactics>) -> Self {
        let tactics = tactics.unwrap_or(Tactics::Win);
        Self { fleeing_loses: true, tactics, budget: None, ..self.clone() }
    }

    /// Counts a side that fled as having lost, if this runner's settings say so.
    pub(crate) fn judged(&self, tally: Tally) -> Tally {
        if self.fleeing_loses { tally.with_fleeing_as_loss() } else { tally }
    }

    /// Returns the money with which each side buys copies of itself.
    pub fn budget(&self) -> Option<u128> {
        self.budget
    }

    /// Returns a runner for a subtask that takes about `fraction` of this task's unallocated progress. The
    /// subtask counts as complete when that runner is dropped.
    pub fn subtask(&self, fraction: f64) -> Self {
        let progress = self.progress.child(fraction * self.progress.unallocated());
        Self { progress, ..self.clone() }
    }

    /// Returns the seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns the tactics.
    pub fn tactics(&self) -> Tactics {
        self.tactics
    }

    /// Returns a runner with `effort` in place of [`Effort::Auto`].
    pub(crate) fn with_default_effort(&self, effort: Effort) -> Self {
        self.with_effort(if self.effort == Effort::Auto { effort } else { self.effort })
    }

    /// Returns the duels of a final measurement in a fight of so many ships, if the user has set the effort.
    pub(crate) fn final_duels(&self, ships: u32) -> Option<u64> {
        match self.effort {
            Effort::Auto => None,
            Effort::Duels(duels) => Some(scaled_duels(duels, ships)),
            Effort::Precision(margin) => Some(scaled_duels(margin.powi(-2) as u64, 1)),
        }
    }

    pub(crate) fn substream(&self, substream: Substream) -> Self {
        let substream = match substream {
            Substream::Mixes => 0,
            Substream::OtherPolicies => 1,
            Substream::Search(stage) => 2 + u64::from(stage),
            Substream::BreakEven(names, foes) => {
                names.join("\n").bytes().map(u64::from).fold(foes.into(), DuelSeed::branch)
            }
        };
        self.with_seed(DuelSeed::branch(self.seed, substream))
    }

    /// Starts a named stage of `tasks` tasks, which takes all of this runner's remaining progress. The
    /// stage `has_fixed_duels` if it knows beforehand how many duels it will fight.
    pub(crate) fn stage(&self, name: &'static str, has_fixed_duels: bool, tasks: usize) -> Self {
        let stage = self.subtask(1.0);
        let kind = match stage.progress.is_last() {
            true if tasks >= MANY_TASKS => ProgressKind::Linear,
            true if has_fixed_duels => ProgressKind::LinearIfSameSize(None),
            _ => ProgressKind::Unknown,
        };
        self.dispatcher.stage.set((name, kind));
        stage
    }

    /// Runs `work` on many items concurrently, so that small jobs fill the workers. Results keep their order.
    pub(crate) async fn fan_out<T, R>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        work: impl AsyncFn(Self, T) -> R,
    ) -> Vec<R> {
        self.fan_out_limited(usize::MAX, items.into_iter(), work).await
    }

    /// Runs [`Self::fan_out`] on items that take so much memory that only about `limit` fit at once.
    pub(crate) async fn fan_out_limited<T, R>(
        &self,
        limit: usize,
        items: impl ExactSizeIterator<Item = T>,
        work: impl AsyncFn(Self, T) -> R,
    ) -> Vec<R> {
        let (count, task, work) = (items.len(), self.subtask(1.0), &work);
        let at_once =
            (TASKS_PER_WORKER * self.dispatcher.workers.get() / self.siblings).min(limit).max(4);
        let siblings = self.siblings * count.clamp(1, at_once);
        let started = items.enumerate().map(|(at, item)| {
            let progress = task.progress.child(1.0 / count as f64);
            let runner = Self { progress, siblings, ..self.clone() };
            async move { (at, work(runner, item).await) }
        });
        let mut results = Vec::from_iter((0..count).map(|_| None));
        let mut finished = stream::iter(started).buffer_unordered(at_once);
        while let Some((at, result)) = finished.next().await {
            results[at] = Some(result);
        }
        results.into_iter().map(|result| result.expect("every task has finished")).collect()
    }

    /// Returns a sample of exactly `duels`, a multiple of 16. It fights only those that the cache lacks.
    pub(crate) async fn sample(&self, pairing: &Pairing, duels: u64) -> Rc<Sample> {
        let samples = self.dispatcher.cache.borrow().samples(pairing.key().clone(), self.seed);
        let mut samples = samples.lock().await;
        let shorter = samples.partition_point(|sample| sample.tally.duels() < duels);
        if samples.get(shorter).is_none_or(|sample| sample.tally.duels() != duels) {
            let mut sample =
                Rc::unwrap_or_clone(samples[..shorter].last().cloned().unwrap_or_default());
            self.fight_up_to([pairing], &mut sample, duels).await;
            samples.insert(shorter, sample.into());
        }
        samples[shorter].clone()
    }

    /// Returns side a's means over a sample of `duels`, with its outcomes counted as [`Self::judged`] does.
    pub(crate) async fn means(&self, pairing: &Pairing, duels: u64) -> Jackknife<Means> {
        self.sample(pairing, duels).await.means(pairing, self.fleeing_loses)
    }

    /// Adds duels to `counts` until it has `duels`. The result does not depend on how they are split into jobs.
    pub async fn fight_up_to<const N: usize, A: Accumulator<N>>(
        &self,
        pairings: [&Pairing; N],
        counts: &mut A,
        duels: u64,
    ) {
        let (first, task) = (counts.tally().duels(), self.subtask(1.0));
        let Some(wanted @ 1..) = duels.checked_sub(first) else { return };
        let ships = u64::from(pairings[0].ships()) * N as u64;
        let workers = self.dispatcher.workers.get();
        // The jobs are of equal size, and each idle worker gets as many, so that all finish together.
        let can_split = !self.dispatcher.is_busy() && wanted * ships >= MIN_WORK_TO_SPLIT;
        let max_duels = (self.dispatcher.max_work.get() / ships).max(MIN_JOB_DUELS);
        let jobs = wanted.div_ceil(pairings[0].job_size().min(max_duels));
        let size =
            wanted.div_ceil(jobs.next_multiple_of(if can_split { workers as u64 } else { 1 }));
        let (kind, seed) = (A::kind(pairings), self.seed);
        let jobs = (first..duels).step_by(size as usize).map(|start| {
            let pairings = pairings.map(|pairing| (pairing.game.clone(), pairing.seats.clone()));
            let duels = start..duels.min(start + size);
            self.dispatcher.fight(Job { kind, seed, duels, pairings: pairings.into() }, ships)
        });
        let mut fought = stream::iter(jobs).buffer_unordered(2 * workers);
        while let Some(more) = fought.next().await {
            counts.merge(more);
            task.progress.advance(size as f64 / wanted as f64);
        }
    }
}
