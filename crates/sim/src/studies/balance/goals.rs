//! Searches for changes that meet a game's goals, by a penalty method with adaptive weights.

use std::collections::BTreeSet;
use std::iter::zip;

use seatrial_config::{Game, Goal, Metric};
use seatrial_kernel::Outcome;

use super::parameters::{Assignment, KeyChange, Parameters};
use crate::run::sample::Means;
use crate::solve::candidate_search::{self, CandidateSearch, HillClimb, Scenario, target_penalty};
use crate::stats::RISK;
use crate::studies::check::{CheckResult, Verdict, check};
use crate::{Effort, Runner, SearchCoverage};

/// At an effort of 1, up to this many assignments are all raced.
const MAX_EXHAUSTIVE: usize = 600;
/// The most unmet goals that are tried again, each by itself.
const MAX_RETRIED: usize = 4;
/// At an effort of 1, the most times that unmet goals gain weight.
const MAX_REWEIGHTINGS: usize = 30;
/// At an effort of 1, about how many assignments a scan of the parameters' whole ranges tries.
const SCAN_SIZE: usize = 1_200;

type Candidate = candidate_search::Candidate<Assignment>;

/// Why a goal stays unmet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No changes were found that meet the goal, even by itself.
    OutOfReach,
    /// The changes that meet the goal by itself fail the goals with these indices.
    Conflict(Vec<usize>),
}

/// The result of a search for changes that meet the goals.
pub struct GoalSearchResult {
    /// The game with the changes made.
    pub game: Game,
    /// The changes, in the order of their keys.
    pub changes: Vec<KeyChange>,
    /// Each goal as `check` finds it before the changes, and after them.
    pub checked: [Vec<CheckResult>; 2],
    /// The index of each of the first few goals that still fail, with the reason.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// How much of the search space was covered.
    pub coverage: SearchCoverage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Comes near every goal, with little regard for the size of the changes.
    Approach,
    /// Meets as many goals as possible in full, with the least change.
    Refine,
}

/// A goal whose bounds have been drawn in, so that `check` can be sure of a result within them.
struct TightenedGoal {
    metric: Metric,
    bounds: [f64; 2],
}

impl TightenedGoal {
    fn new(&Goal { metric, bounds: [low, high], .. }: &Goal, before: &CheckResult) -> Self {
        let is_rate = metric != Metric::MeanRounds;
        let inset = |bound: f64| {
            let usual = (0.2 * (high - low)).min(if is_rate { 0.02 } else { 0.03 * bound });
            match before.verdict {
                _ if bound == 0.0 || (is_rate && bound == 1.0) => 0.0,
                Verdict::Pass => usual.min((before.estimate.value - bound).abs() / 2.0),
                _ => usual,
            }
        };
        Self { metric, bounds: [low + inset(low), high - inset(high)] }
    }

    /// Returns how far a result lies outside the bounds, which is 0 if it is inside them.
    fn violation(&self, means: &Means) -> f64 {
        let (value, margin) = (means.metric(self.metric), means.victory_margin);
        let nearest = value.clamp(self.bounds[0], self.bounds[1]);
        let short = nearest - value;
        match self.metric {
            Metric::MeanRounds => libm::log(value.max(1.0) / nearest.max(1.0)).abs(),
            Metric::Rate(Outcome::AWins | Outcome::BFled) => target_penalty(short, margin),
            Metric::Rate(Outcome::BWins | Outcome::AFled) => target_penalty(short, -margin),
            Metric::Rate(_) => short.abs(),
        }
    }
}

/// Returns the fight of each goal, or `None` if a goal's budget cannot be spent in this game.
fn scenario(game: Game, goals: &[Goal]) -> Option<Scenario> {
    let fights = goals.iter().map(|goal| {
        let Some(money) = goal.budget else { return Some(goal.sides.clone()) };
        goal.sides.iter().try_for_each(|side| game.check_budget(side, money)).ok()?;
        Some(goal.sides.each_ref().map(|side| game.buy(side, money)))
    });
    fights.collect::<Option<_>>().map(|fights| (game, fights))
}

struct GoalSearch<'a> {
    search: CandidateSearch<'a, Assignment>,
    parameters: &'a Parameters,
    goals: Vec<TightenedGoal>,
    /// Every assignment, if there are few enough to race them all.
    exhaustive: Option<Vec<Assignment>>,
    scan_size: usize,
}

impl GoalSearch<'_> {
    /// Returns the objective for these `weights` of the goals. When refining, even a slight violation costs much.
    fn objective(&self, weights: &[f64], phase: Phase) -> impl Fn(&Candidate, &[Means]) -> f64 {
        let (per_goal, per_change) =
            if phase == Phase::Approach { (0.0, 0.002) } else { (1.0, 0.02) };
        let penalty = move |violation: f64| violation + per_goal * violation / (violation + 0.03);
        move |candidate, fights| {
            let penalties =
                zip(&self.goals, fights).map(|(goal, means)| penalty(goal.violation(means)));
            let total: f64 =
                zip(weights, penalties).map(|(weight, penalty)| weight * penalty).sum();
            -total - per_change * self.parameters.change_penalty(&candidate.solution)
        }
    }

    /// Returns the best candidate of an exhaustive search, or else of a climb from `start`.
    async fn improve(&self, start: Candidate, weights: &[f64], phase: Phase) -> Candidate {
        let objective = self.objective(weights, phase);
        let neighbours = |from: &Assignment, _| match phase {
            Phase::Approach => self.parameters.neighbours(from, 0..from.len()),
            Phase::Refine => self.parameters.neighbours_with_reverts(from),
        };
        let min_z = if phase == Phase::Approach { 1.0 } else { 0.0 };
        let climb = HillClimb { neighbours: &neighbours, min_z, patience: 1 };
        match &self.exhaustive {
            Some(all) => self.search.best_of(all.clone(), &objective, start).await,
            None => self.search.climb(start, &objective, &climb).await,
        }
    }

    /// Where goals share ships, meeting one more can mean moving many. So the goals that stay unmet gain
    /// weight, until the others give way and are met again in their turn.
    async fn solve(&self, mut current: Candidate) -> Candidate {
        let equal = vec![1.0; self.goals.len()];
        let refine = async |optima| {
            let objective = self.objective(&equal, Phase::Refine);
            let winner = self.search.race(optima, &objective, 1).await.remove(0);
            self.improve(winner, &equal, Phase::Refine).await
        };
        let (mut weights, mut local_optima) = (equal.clone(), vec![current.clone()]);
        if self.exhaustive.is_some() {
            return refine(local_optima).await;
        }
        // One change may be enough, at a value that a climb would step over.
        let count = current.solution.len();
        let scan =
            self.parameters.scan(&current.solution, 0..count, (self.scan_size / count).max(8));
        local_optima.push(self.best_of_scan(current.clone(), scan, &equal).await);
        for _ in 0..(2 * self.goals.len() - 1).min(MAX_REWEIGHTINGS) * self.search.effort as usize {
            current = self.improve(current, &weights, Phase::Approach).await;
            local_optima.push(current.clone());
            let unmet = self.unmet(&current);
            if unmet.is_empty() {
                break;
            }
            unmet.into_iter().for_each(|goal| weights[goal] *= 2.0);
        }
        let mut best = refine(local_optima).await;
        for goal in self.unmet(&best).into_iter().take(MAX_RETRIED) {
            best = refine(vec![best.clone(), self.force_goal(best, goal).await]).await;
        }
        best
    }

    fn unmet(&self, candidate: &Candidate) -> Vec<usize> {
        let violation =
            |at: usize| candidate.statistic(|fights| self.goals[at].violation(&fights[at]));
        (0..self.goals.len()).filter(|&at| violation(at).value() > 0.01).collect()
    }

    /// Returns the best of `from` and of the assignments in a scan around it.
    async fn best_of_scan(
        &self,
        from: Candidate,
        scan: Vec<Assignment>,
        weights: &[f64],
    ) -> Candidate {
        let solutions = BTreeSet::from_iter(scan.into_iter().chain([from.solution.clone()]));
        self.search.best_of(solutions, &self.objective(weights, Phase::Refine), from).await
    }

    /// Returns the indices of the parameters that alter one goal's fight.
    async fn parameters_affecting(&self, from: &Candidate, goal: usize) -> Vec<usize> {
        let all = 0..from.solution.len();
        let scan = self.parameters.scan(&from.solution, all.clone(), 6);
        let mut probes = self.search.prepare(scan, Some(from)).await;
        probes.retain(|probe| probe.pairings[goal].key() != from.pairings[goal].key());
        all.filter(|&at| probes.iter().any(|probe| probe.solution[at] != from.solution[at]))
            .collect()
    }

    /// Returns a candidate that meets one goal at any cost, and keeps as many of the others as it can.
    async fn force_goal(&self, mut current: Candidate, goal: usize) -> Candidate {
        let mut weights = vec![1.0; self.goals.len()];
        weights[goal] = 1e4;
        if self.exhaustive.is_none() {
            current = self.improve(current, &weights, Phase::Approach).await;
            if self.unmet(&current).contains(&goal) {
                let varied = self.parameters_affecting(&current, goal).await;
                let scan =
                    self.parameters.scan_pairs(&current.solution, &varied, 2 * self.scan_size);
                current = self.best_of_scan(current, scan, &weights).await;
            }
        }
        self.improve(current, &weights, Phase::Refine).await
    }
}

/// Searches for values of the `parameters` that meet the `goals`. The search has its own dice, so the
/// verdicts are those that `check` gives at its default effort.
pub async fn meet_goals(
    runner: &Runner,
    game: &Game,
    goals: &[Goal],
    parameters: &Parameters,
    effort: u32,
) -> GoalSearchResult {
    let checking = runner.with_effort(Effort::Auto);
    let check = async |game: &Game, part| check(&checking.subtask(part), game, goals, RISK).await;
    let before = check(game, 0.1).await;
    let scenario = |assignment: &Assignment| scenario(parameters.apply(game, assignment)?, goals);
    let stage = runner.subtask(0.7).stage("Trying changes", false, 1);
    let goal_search = GoalSearch {
        search: CandidateSearch::new(&stage, 0, effort, &scenario),
        parameters,
        goals: zip(goals, &before).map(|(goal, was)| TightenedGoal::new(goal, was)).collect(),
        exhaustive: parameters.all_assignments(MAX_EXHAUSTIVE * effort as usize),
        scan_size: SCAN_SIZE * effort as usize,
    };
    let GoalSearch { search, exhaustive, .. } = &goal_search;
    let start = search.prepare([parameters.unchanged()], None).await.pop();
    let is_needed = before.iter().any(|goal| goal.verdict != Verdict::Pass);
    let Some(start) = start.filter(|_| is_needed) else {
        let (changes, obstacles, coverage) = Default::default();
        let checked = [before.clone(), before];
        return GoalSearchResult { game: game.clone(), changes, checked, obstacles, coverage };
    };
    let best = goal_search.solve(start).await;
    let coverage =
        SearchCoverage { tried: search.tried.get(), is_exhaustive: exhaustive.is_some() };
    let (after, mut obstacles) = (check(&best.game, 0.4).await, Vec::new());
    let failed = (0..goals.len()).filter(|&at| after[at].verdict == Verdict::Fail);
    for unmet in failed.take(MAX_RETRIED) {
        let forced = check(&goal_search.force_goal(best.clone(), unmet).await.game, 0.4).await;
        let broken = (0..goals.len()).filter(|&at| forced[at].verdict > after[at].verdict);
        obstacles.push(match forced[unmet].verdict {
            Verdict::Fail => (unmet, Obstacle::OutOfReach),
            _ => (unmet, Obstacle::Conflict(broken.collect())),
        });
    }
    let changes = parameters.changes(&best.game);
    GoalSearchResult { changes, game: best.game, checked: [before, after], obstacles, coverage }
}
