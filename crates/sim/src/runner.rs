//! The settings of a run, and how many duels they call for.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use seatrial_config::{Game, Side};
use seatrial_kernel::dice::Keyed;

use crate::{Mix, Pairing, Tally, mixes};

/// How many duels each pairing gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// Each study chooses.
    Auto,
    /// Exactly this many, and at least 1.
    Duels(u64),
    /// Enough to know both win rates within this fraction: 0.01 is one point.
    Precision(f64),
}

/// Which policy a ship follows when its side names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// The one that the game file gives it.
    Own,
    /// One drawn from its side's best mix for the pairing.
    Best,
}

/// Hears how far a study has got. Every method may be left to do nothing.
pub trait Progress: Send + Sync {
    /// A part of the study begins. Where it is known, `duels` is how many each step takes.
    fn stage(&self, _name: &str, _steps: usize, _duels: Option<u64>) {}
    /// One step of the stage is done.
    fn step(&self) {}
    /// Some more duels have been fought.
    fn fought(&self, _duels: u64) {}
}

struct Unheard;

impl Progress for Unheard {}

/// Parts of a study that need dice of their own.
#[derive(Clone, Copy)]
pub(crate) enum Branch {
    Mixes,
    FleetSize(i32),
}

/// Runs duels. Its copies share their threads.
#[derive(Clone)]
pub struct Runner {
    pub(crate) pool: Arc<ThreadPool>,
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
    pub(crate) tactics: Tactics,
    pub(crate) progress: Arc<dyn Progress>,
}

/// The duel counts at which a run may stop: 2, 3, 4, 6, 8, 12 and so on, times half of `first`.
/// They are fixed, so a run that stops early is the start of one that does not.
pub(crate) fn looks(first: u64) -> impl Iterator<Item = u64> + Clone {
    (0..60).map(move |look| (first + first / 2 * (look % 2)) << (look / 2))
}

/// Whether a tally has cost as many ship-rounds as one question is worth. It stands in for time,
/// which would differ between machines.
pub(crate) fn is_spent(pairing: &Pairing, tally: &Tally, ship_rounds: u64) -> bool {
    tally.rounds() * u128::from(pairing.ships()) >= ship_rounds.into()
}

impl Runner {
    /// A runner with seed 1 on `threads` threads, or on every core.
    pub fn new(threads: Option<usize>) -> Result<Self, ThreadPoolBuildError> {
        let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build()?);
        Ok(Self {
            pool,
            seed: 1,
            effort: Effort::Auto,
            tactics: Tactics::Own,
            progress: Arc::new(Unheard),
        })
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
        Self { tactics, ..self.clone() }
    }

    /// With someone to tell of its progress.
    pub fn with_progress(&self, progress: Arc<dyn Progress>) -> Self {
        Self { progress, ..self.clone() }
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

    /// For duels that no stage's count includes.
    pub(crate) fn unheard(&self) -> Self {
        self.with_progress(Arc::new(Unheard))
    }

    pub(crate) fn branch(&self, branch: Branch) -> Self {
        let branch = match branch {
            Branch::Mixes => 0,
            Branch::FleetSize(size) => (10_000 + size) as u64,
        };
        self.with_seed(Keyed::branch(self.seed, branch))
    }

    /// Works through the steps of a stage, each of which is one pairing's duels if `even`.
    pub(crate) fn stage<T, R>(
        &self,
        name: &str,
        even: bool,
        steps: Vec<T>,
        mut work: impl FnMut(T) -> R,
    ) -> Vec<R> {
        let duels =
            if let (Effort::Duels(duels), true) = (self.effort, even) { Some(duels) } else { None };
        self.progress.stage(name, steps.len(), duels);
        steps.into_iter().map(|step| (work(step), self.progress.step()).0).collect()
    }

    /// Seats two sides under this runner's tactics.
    pub fn pairing<'g>(&self, game: &'g Game, sides: [&Side; 2]) -> Pairing<'g> {
        let mixes = match self.tactics {
            Tactics::Own => [Mix::only(None), Mix::only(None)],
            Tactics::Best => mixes::best(self, game, sides),
        };
        Pairing::new(game, sides, mixes, [None; 2])
    }

    /// Fights a pairing for as long as the effort says. On [`Effort::Auto`], that is until both win
    /// rates are known within half a point, or a very large fight has had its share of time.
    pub fn tally(&self, pairing: &Pairing) -> Tally {
        self.tally_to(pairing, 0.005)
    }

    /// The same, where [`Effort::Auto`] aims for `margin`.
    pub(crate) fn tally_to(&self, pairing: &Pairing, margin: f64) -> Tally {
        let mut tally = Tally::default();
        self.sharpen(pairing, &mut tally, |tally| tally.is_precise(margin));
        tally
    }

    /// Fights on as the effort says, where [`Effort::Auto`] stops at `enough`.
    pub(crate) fn sharpen(
        &self,
        pairing: &Pairing,
        tally: &mut Tally,
        enough: impl Fn(&Tally) -> bool,
    ) {
        const SHIP_ROUNDS: u64 = 20_000_000;
        let done = |tally: &Tally| match self.effort {
            Effort::Precision(margin) => tally.is_precise(margin),
            _ => enough(tally) || is_spent(pairing, tally, SHIP_ROUNDS),
        };
        if let Effort::Duels(duels) = self.effort {
            return self.extend(pairing, tally, duels);
        }
        for duels in looks(1_000) {
            if duels >= tally.duels() {
                self.extend(pairing, tally, duels);
                if done(tally) {
                    return;
                }
            }
        }
    }

    /// The one count of duels that the user's effort sets for some pairings, if it sets one.
    pub(crate) fn set_count(&self, pairings: &[&Pairing]) -> Option<u64> {
        match self.effort {
            Effort::Auto => None,
            Effort::Duels(duels) => Some(duels),
            Effort::Precision(_) => {
                pairings.iter().map(|pairing| self.tally(pairing).duels()).max()
            }
        }
    }

    /// The counts at which a study that gives verdicts looks: the user's, or else a doubling run
    /// from about `first`, which starts lower for large fleets.
    pub(crate) fn verdict_looks(&self, pairings: &[&Pairing], first: u64, looks: u32) -> Vec<u64> {
        let first = (20 * first / u64::from(pairings[0].ships())).clamp(first / 20, first);
        self.set_count(pairings)
            .map_or((0..looks).map(|look| first << look).collect(), |duels| vec![duels])
    }
}
