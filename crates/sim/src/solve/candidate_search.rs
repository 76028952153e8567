//! The racing and hill climbing that `build`, `balance` and `train` share.
//!
//! Each study has its own type of *solution*, `S`, such as a loadout or a policy.

use std::cell::Cell;
use std::collections::BTreeSet;

use seatrial_config::{Game, Side};
use seatrial_kernel::SUBSAMPLES;

use super::race::Race;
use crate::float_order::sort_descending;
use crate::run::runner::Substream;
use crate::run::sample::{Means, scaled_duels};
use crate::stats::jackknife::Jackknife;
use crate::{Effort, Pairing, Runner, Tactics, Tally};

/// The duels of a small fight in a race's first rung, and at an effort of 1, in its last.
const DUELS: [u64; 2] = [64, 4_096];
/// The holdout stage gives even the largest fight this many duels.
const MIN_HOLDOUT_DUELS: u64 = 192;
const MAX_RUNG_DUELS: u64 = 32_768;
/// How many neighbours go on to meet the incumbent of a climb.
const FINALISTS: usize = 3;
const MAX_CLIMB_STEPS: u32 = 100;
/// The number of the last stage, which measures the winners on dice that played no part in choosing them.
pub(crate) const HOLDOUT: u8 = u8::MAX;

/// How much of its search space a search covered.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchCoverage {
    /// How many candidates the search tried.
    pub tried: usize,
    /// Whether those were all the candidates that there are.
    pub is_exhaustive: bool,
}

/// A game, and the fights in it by which a solution is judged.
pub(crate) type Scenario = (Game, Vec<[Side; 2]>);
/// The function to maximise. It is given a candidate, and the means of each of its fights.
pub(crate) type Objective<'a, S> = &'a dyn Fn(&Candidate<S>, &[Means]) -> f64;

/// A solution, with the game and the fights that it gives, and their results as of its last ranking.
#[derive(Clone)]
pub(crate) struct Candidate<S> {
    pub solution: S,
    pub game: Game,
    pub pairings: Vec<Pairing>,
    pub objective: Jackknife,
    pub tallies: Vec<Tally>,
    means: Vec<Jackknife<Means>>,
}

impl<S> Candidate<S> {
    /// Computes a statistic from the means of the candidate's fights.
    pub fn statistic(&self, of: impl Fn(&[Means]) -> f64) -> Jackknife {
        jackknife(&self.means, of)
    }
}

fn jackknife(fights: &[Jackknife<Means>], of: impl Fn(&[Means]) -> f64) -> Jackknife {
    Jackknife::from_fn(|at| of(&Vec::from_iter(fights.iter().map(|means| means.0[at]))))
}

/// Sorts candidates by their results so far, the best first. Candidates that tie keep their order.
pub(crate) fn rank<S>(candidates: &mut [Candidate<S>], objective: Objective<'_, S>) {
    for candidate in &mut *candidates {
        candidate.objective = candidate.statistic(|fights| objective(candidate, fights));
    }
    sort_descending(candidates, |candidate| candidate.objective.value());
}

/// The settings of one hill climb.
pub(crate) struct HillClimb<'a, S> {
    /// Returns a solution's neighbours, given the number of the climb's step.
    pub neighbours: &'a dyn Fn(&S, u32) -> Vec<S>,
    /// How many standard errors a gain must exceed.
    pub min_z: f64,
    /// The climb ends after this many steps in a row that gain nothing.
    pub patience: u32,
}

/// One stage of a search, whose candidates all meet the same dice.
pub(crate) struct CandidateSearch<'a, S> {
    /// Returns `None` for a solution that the game does not allow.
    scenario: &'a dyn Fn(&S) -> Option<Scenario>,
    /// Finds mixes on the run's own seed, so that the holdout stage has the mixes that `duel` would find.
    mix_runner: Runner,
    runner: Runner,
    is_holdout: bool,
    pub effort: u64,
    /// Divides the duels of each fight. An objective that is a mean over several fights needs fewer for each.
    pub duel_divisor: u64,
    pub tried: Cell<usize>,
}

impl<'a, S> CandidateSearch<'a, S> {
    /// Each `stage` has its own dice.
    pub fn new(
        runner: &Runner,
        stage: u8,
        effort: u32,
        scenario: &'a dyn Fn(&S) -> Option<Scenario>,
    ) -> Self {
        Self {
            scenario,
            mix_runner: runner.subtask(0.0),
            runner: runner.substream(Substream::Search(stage)),
            is_holdout: stage == HOLDOUT,
            effort: effort.into(),
            duel_divisor: 1,
            tried: Cell::new(0),
        }
    }

    /// Turns the allowed solutions into candidates. Finding mixes is costly, so they can borrow a `donor`'s.
    pub async fn prepare(
        &self,
        solutions: impl IntoIterator<Item = S>,
        donor: Option<&Candidate<S>>,
    ) -> Vec<Candidate<S>> {
        let prepare = async |runner: Runner, solution: S| {
            let (game, fights) = (self.scenario)(&solution)?;
            let seat = async |runner: Runner, (at, sides): (usize, &[Side; 2])| {
                let Some(donor) = donor.and_then(|donor| donor.pairings.get(at)) else {
                    return runner.seat(&game, sides.each_ref(), !self.is_holdout).await;
                };
                let sides = sides.each_ref().map(|side| runner.fix_own_policies(&game, side));
                Pairing::new(&game, sides.each_ref(), donor.mixes.clone())
            };
            let pairings = runner.fan_out(fights.iter().enumerate(), seat).await;
            let objective = Jackknife::from_fn(|_| 0.0);
            Some(Candidate { solution, game, pairings, objective, tallies: vec![], means: vec![] })
        };
        let prepared = self.mix_runner.fan_out(Vec::from_iter(solutions), prepare).await;
        prepared.into_iter().flatten().collect()
    }

    /// Fights each of a candidate's pairings, where a small one gets `duels`. The user's effort caps that
    /// number while searching, and replaces it in the holdout stage.
    async fn fight(
        &self,
        runner: &Runner,
        candidate: &Candidate<S>,
        duels: u64,
    ) -> (Vec<Tally>, Vec<Jackknife<Means>>) {
        let fight = async |runner: Runner, pairing: &Pairing| {
            let scaled = scaled_duels(duels / self.duel_divisor, pairing.ships());
            let (mut duels, max_margin) = match runner.effort {
                Effort::Duels(set) if self.is_holdout || set < scaled => (set, None),
                Effort::Precision(margin) if self.is_holdout => (DUELS[0], Some(margin)),
                _ if self.is_holdout => (scaled.max(MIN_HOLDOUT_DUELS), None),
                _ => (scaled, None),
            };
            loop {
                duels = duels.next_multiple_of(SUBSAMPLES as u64);
                let sample = runner.sample(pairing, duels).await;
                let tally = runner.judged(sample.tally);
                if max_margin.is_none_or(|margin| tally.margin() <= margin) {
                    return (tally, sample.means(pairing, runner.fleeing_loses));
                }
                duels += duels / 2;
            }
        };
        runner.fan_out(&candidate.pairings, fight).await.into_iter().unzip()
    }

    /// Gives each candidate `duels` in each of its fights, and sorts the best first. This takes `fraction`
    /// of the stage's progress.
    pub async fn fight_and_rank(
        &self,
        candidates: &mut [Candidate<S>],
        objective: Objective<'_, S>,
        duels: u64,
        fraction: f64,
    ) {
        let measure = async |runner: Runner, candidate: &mut Candidate<S>| {
            (candidate.tallies, candidate.means) = self.fight(&runner, candidate, duels).await;
        };
        self.runner.subtask(fraction).fan_out(candidates.iter_mut(), measure).await;
        rank(candidates, objective);
    }

    /// Returns the best few candidates, the best first.
    pub async fn race(
        &self,
        candidates: Vec<Candidate<S>>,
        objective: Objective<'_, S>,
        winners: usize,
    ) -> Vec<Candidate<S>> {
        let race = Race {
            duels: [DUELS[0], DUELS[1] * self.effort],
            growth: 2,
            winners,
            elimination_z: 3.0,
            indifference: 0.0,
            max_rung_duels: MAX_RUNG_DUELS * self.effort,
        };
        let measure = async |runner: &Runner, candidate: &Candidate<S>, duels| {
            let (_, means) = self.fight(runner, candidate, duels).await;
            jackknife(&means, |fights| objective(candidate, fights))
        };
        let (winners, _) = race.run(&self.runner.subtask(0.04), candidates, measure).await;
        let mut winners = Vec::from_iter(winners.into_iter().map(|(candidate, _)| candidate));
        self.fight_and_rank(&mut winners, objective, race.duels[1], 0.01).await;
        winners
    }

    /// Races some new solutions. If they borrow a `donor`'s mixes, the winners race again with their own.
    pub async fn race_solutions(
        &self,
        solutions: impl IntoIterator<Item = S>,
        objective: Objective<'_, S>,
        donor: Option<&Candidate<S>>,
        winners: usize,
    ) -> Vec<Candidate<S>> {
        let candidates = self.prepare(solutions, donor).await;
        self.tried.update(|tried| tried + candidates.len());
        let finalists = self.race(candidates, objective, winners).await;
        if donor.is_none() || self.runner.tactics == Tactics::Own {
            return finalists;
        }
        let solutions = finalists.into_iter().map(|candidate| candidate.solution);
        self.race(self.prepare(solutions, None).await, objective, winners).await
    }

    /// Returns the best of some solutions that borrow the mixes of `donor`, or `donor` if none is allowed.
    pub async fn best_of(
        &self,
        solutions: impl IntoIterator<Item = S>,
        objective: Objective<'_, S>,
        donor: Candidate<S>,
    ) -> Candidate<S> {
        let winners = self.race_solutions(solutions, objective, Some(&donor), FINALISTS).await;
        winners.into_iter().next().unwrap_or(donor)
    }
}

impl<S: Clone + Ord> CandidateSearch<'_, S> {
    /// Moves to the best neighbour for as long as that gains.
    pub async fn climb(
        &self,
        start: Candidate<S>,
        objective: Objective<'_, S>,
        climb: &HillClimb<'_, S>,
    ) -> Candidate<S> {
        let (mut idle_steps, mut visited) = (0, BTreeSet::new());
        let mut best = self.race(vec![start], objective, 1).await.remove(0);
        for step in 0..MAX_CLIMB_STEPS * self.effort as u32 {
            visited.insert(best.solution.clone());
            let mut seen = visited.clone();
            let mut neighbours = (climb.neighbours)(&best.solution, step);
            neighbours.retain(|solution| seen.insert(solution.clone()));
            let rivals = self.race_solutions(neighbours, objective, Some(&best), FINALISTS).await;
            let is_better = |rival: &Candidate<S>| {
                let gain = rival.objective.minus(&best.objective);
                gain.value() > climb.min_z * gain.standard_error() + 1e-9
            };
            match rivals.into_iter().find(is_better) {
                Some(rival) => (idle_steps, best) = (0, rival),
                None => idle_steps += 1,
            }
            if idle_steps >= climb.patience {
                break;
            }
        }
        best
    }
}

/// Returns the penalty for a rate that falls `short` of its target, or that passes it if `short` is
/// negative. `victory_margin` is that of the side that the rate favours. It points the way even where the
/// rate is stuck at 0 or 1.
pub(crate) fn target_penalty(short: f64, victory_margin: f64) -> f64 {
    short.abs() * (1.0 + 0.3 * (1.0 - short.signum() * victory_margin))
}
