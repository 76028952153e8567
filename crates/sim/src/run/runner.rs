//! The settings of a run, and how a study asks for duels.

use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use futures::{StreamExt, stream};
use seatrial_kernel::dice::Keyed;
use serde::{Deserialize, Serialize};

use crate::run::batch::Job;
use crate::run::dispatch::{Dispatcher, Gait};
use crate::run::sample::{Sample, Standing, scaled_duels};
use crate::run::share::Share;
use crate::stats::jackknife::Jackknife;
use crate::{Cancelled, Count, Executor, Inline, Pairing, Tally};

/// For each worker, the most steps of a study that are under way at once.
const STEPS_AT_ONCE: usize = 256;
/// With fewer ship-duels than this, sharing a job out takes longer than fighting it.
const WORTH_SHARING: u64 = 4_096;
/// With fewer duels than this, a job leaves most of its lanes empty.
const FEWEST_IN_A_JOB: u64 = 128;
/// Over this many steps, the long and the short even out.
const MANY_STEPS: usize = 500;

/// How many duels each pairing gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// Each study chooses.
    #[default]
    Auto,
    /// Exactly this many, and at least 1.
    Duels(u64),
    /// Enough to know both win rates within this fraction: 0.01 is one point.
    Precision(f64),
}

impl Effort {
    /// The most that may be asked for.
    pub const MOST_DUELS: f64 = 1e12;
    /// The finest precision that may be asked for.
    pub const FINEST: f64 = 0.001 / 100.0;
}

/// Which policy a ship follows when its side names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tactics {
    /// The one that the game file gives it.
    #[default]
    Own,
    /// One drawn from its side's best mix for the pairing.
    Best,
    /// The same, where a side that flees has lost, and a ship with a `policy` of its own keeps it. Ships
    /// are priced this way.
    Win,
}

impl Tactics {
    /// The word for it in commands and files.
    pub fn name(self) -> &'static str {
        ["own", "best", "win"][self as usize]
    }
}

/// Parts of a study that need dice of their own.
#[derive(Clone, Copy)]
pub(crate) enum Branch<'a> {
    Mixes,
    OtherPolicies,
    /// One stage of a search.
    Search(u8),
    /// The search for a level, with the names of the two ships and the number of the stronger.
    Level(&'a [String; 2], u32),
}

/// What a study asks for duels. They are fought only while [`Runner::drive`] or [`Runner::wait`]
/// is running that study.
#[derive(Clone)]
pub struct Runner {
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
    pub(crate) tactics: Tactics,
    /// The money with which each side buys copies of itself.
    pub(crate) budget: Option<u128>,
    /// Whether a side that flees has lost.
    pub(crate) flight_loses: bool,
    dispatcher: Rc<Dispatcher>,
    /// How much of the run's progress it stands for.
    pub(crate) share: Rc<Share>,
    /// How many steps like its own are under way.
    among: usize,
}

/// With seed 1.
impl Default for Runner {
    fn default() -> Self {
        let dispatcher = Rc::<Dispatcher>::default();
        let share = dispatcher.whole_run.clone();
        Self {
            seed: 1,
            effort: Effort::Auto,
            tactics: Tactics::Own,
            budget: None,
            flight_loses: false,
            dispatcher,
            share,
            among: 1,
        }
    }
}

impl Runner {
    /// Runs a study that uses this runner or copies of it, and waits for nothing else. It never blocks.
    pub async fn drive<T>(
        &self,
        executor: &dyn Executor,
        study: impl Future<Output = T>,
    ) -> Result<T, Cancelled> {
        self.dispatcher.drive(executor, study).await
    }

    /// The same, to its end, on the caller's own thread.
    pub fn wait<T>(&self, study: impl Future<Output = T>) -> T {
        let mut driven = pin!(self.drive(&Inline, study));
        loop {
            if let Poll::Ready(answer) =
                driven.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return answer.expect("nothing can cancel it");
            }
        }
    }

    /// With other dice.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// With another effort.
    pub fn with_effort(&self, effort: Effort) -> Self {
        Self { effort, ..self.clone() }
    }

    /// With other tactics.
    pub fn with_tactics(&self, tactics: Tactics) -> Self {
        Self { tactics, flight_loses: tactics == Tactics::Win, ..self.clone() }
    }

    /// With a budget, for each side to buy copies of itself, or with none.
    pub fn with_budget(&self, budget: Option<u128>) -> Self {
        Self { budget, ..self.clone() }
    }

    /// For pricing ships: a side that flees has lost, whatever the tactics. They are [`Tactics::Win`] by default.
    pub fn for_pricing(&self, tactics: Option<Tactics>) -> Self {
        let tactics = tactics.unwrap_or(Tactics::Win);
        Self { flight_loses: true, tactics, budget: None, ..self.clone() }
    }

    /// Some duels as it scores them.
    pub fn judged(&self, tally: Tally) -> Tally {
        if self.flight_loses { tally.with_flight_lost() } else { tally }
    }

    /// Its budget.
    pub fn budget(&self) -> Option<u128> {
        self.budget
    }

    /// For a part of the run that is about this fraction of what no other part has taken yet. The
    /// part is done when the copy is dropped.
    pub fn part(&self, fraction: f64) -> Self {
        Self { share: self.share.slice(fraction * self.share.rest()), ..self.clone() }
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Its tactics.
    pub fn tactics(&self) -> Tactics {
        self.tactics
    }

    /// With `effort` in place of [`Effort::Auto`].
    pub(crate) fn or(&self, effort: Effort) -> Self {
        self.with_effort(if self.effort == Effort::Auto { effort } else { self.effort })
    }

    /// The duels of a final measure in a fight of so many ships, if the user has set the effort.
    pub(crate) fn final_duels(&self, ships: u32) -> Option<u64> {
        match self.effort {
            Effort::Auto => None,
            Effort::Duels(duels) => Some(scaled_duels(duels, ships)),
            Effort::Precision(margin) => Some(scaled_duels(margin.powi(-2) as u64, 1)),
        }
    }

    pub(crate) fn branch(&self, branch: Branch) -> Self {
        let branch = match branch {
            Branch::Mixes => 0,
            Branch::OtherPolicies => 1,
            Branch::Search(stage) => 2 + u64::from(stage),
            Branch::Level(names, foes) => {
                names.join("\n").bytes().map(u64::from).fold(foes.into(), Keyed::branch)
            }
        };
        self.with_seed(Keyed::branch(self.seed, branch))
    }

    /// Names what the rest of this runner's part is. It is `even` if its counts of duels are known.
    pub(crate) fn stage(&self, name: &'static str, even: bool, steps: usize) -> Self {
        let stage = self.part(1.0);
        let gait = match stage.share.is_last() {
            true if steps >= MANY_STEPS => Gait::Steady,
            true if even => Gait::SteadyIfAlike(None),
            _ => Gait::Unknown,
        };
        self.dispatcher.stage.set((name, gait));
        stage
    }

    /// Works through many steps at once, so that small ones fill the workers as a large one does.
    pub(crate) async fn each<T, R>(
        &self,
        steps: impl ExactSizeIterator<Item = T>,
        work: impl AsyncFn(Self, T) -> R,
    ) -> Vec<R> {
        self.each_within(usize::MAX, steps, work).await
    }

    /// The same, for steps so large that there is room for only about `most` at once.
    pub(crate) async fn each_within<T, R>(
        &self,
        most: usize,
        steps: impl ExactSizeIterator<Item = T>,
        work: impl AsyncFn(Self, T) -> R,
    ) -> Vec<R> {
        let (count, whole, work) = (steps.len(), self.part(1.0), &work);
        let at_once = (STEPS_AT_ONCE * self.dispatcher.workers.get() / self.among).min(most).max(4);
        let among = self.among * count.clamp(1, at_once);
        let started = steps.enumerate().map(|(at, step)| {
            let runner =
                Self { share: whole.share.slice(1.0 / count as f64), among, ..self.clone() };
            async move { (at, work(runner, step).await) }
        });
        let mut results = Vec::from_iter((0..count).map(|_| None));
        let mut finished = stream::iter(started).buffer_unordered(at_once);
        while let Some((at, result)) = finished.next().await {
            results[at] = Some(result);
        }
        results.into_iter().map(|result| result.expect("every step has finished")).collect()
    }

    /// Returns a sample of exactly `duels`, a multiple of 16. It fights only those that the cache lacks.
    pub(crate) async fn sample(&self, pairing: &Pairing, duels: u64) -> Rc<Sample> {
        let samples = self.dispatcher.cache.borrow().samples(pairing.identity(), self.seed);
        let mut samples = samples.lock().await;
        let shorter = samples.partition_point(|sample| sample.tally.duels() < duels);
        if samples.get(shorter).is_none_or(|sample| sample.tally.duels() != duels) {
            let mut sample =
                samples[..shorter].last().map(|sample| Sample::clone(sample)).unwrap_or_default();
            self.extend([pairing], &mut sample, duels).await;
            samples.insert(shorter, sample.into());
        }
        samples[shorter].clone()
    }

    /// How side a stands in such a sample, as this runner scores it.
    pub(crate) async fn standing(&self, pairing: &Pairing, duels: u64) -> Jackknife<Standing> {
        self.sample(pairing, duels).await.standing(pairing, self.flight_loses)
    }

    /// Fights on from where `count` stops, until it has `duels`. Which worker fights a duel, and
    /// beside which others, changes nothing.
    pub async fn extend<const N: usize, C: Count<N>>(
        &self,
        pairings: [&Pairing; N],
        count: &mut C,
        duels: u64,
    ) {
        let (first, whole) = (count.tally().duels(), self.part(1.0));
        let Some(wanted @ 1..) = duels.checked_sub(first) else { return };
        let (ships, workers) =
            (u64::from(pairings[0].ships()) * N as u64, self.dispatcher.workers.get());
        // The jobs are alike, and as many for each idle worker, so that all finish together.
        let alone = !self.dispatcher.is_busy() && wanted * ships >= WORTH_SHARING;
        let most = (self.dispatcher.most_work.get() / ships).max(FEWEST_IN_A_JOB);
        let jobs = wanted.div_ceil(pairings[0].job_size().min(most));
        let size = wanted.div_ceil(jobs.next_multiple_of(if alone { workers as u64 } else { 1 }));
        let ask = C::ask(pairings);
        let jobs = (first..duels).step_by(size as usize).map(|start| {
            let pairings = pairings
                .iter()
                .map(|pairing| (pairing.game().clone(), pairing.seats.clone()))
                .collect();
            let job = Job { ask, seed: self.seed, duels: start..duels.min(start + size), pairings };
            self.dispatcher.fight(job, ships)
        });
        let mut fought = stream::iter(jobs).buffer_unordered(2 * workers);
        while let Some(counts) = fought.next().await {
            count.merge(counts);
            whole.share.advance(size as f64 / wanted as f64);
        }
    }
}
