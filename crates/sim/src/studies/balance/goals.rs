//! Changes that meet a game's goals.

use std::collections::BTreeSet;

use seatrial_config::{Game, Goal, Metric};
use seatrial_kernel::Outcome;

use super::dials::{Change, Dials, Plan};
use crate::run::sample::Standing;
use crate::solve::search::{Candidate, Climb, Fights, Objective, Search, miss};
use crate::stats::RISK;
use crate::studies::check::{Checked, Verdict, check};
use crate::{Effort, Runner, Searched};

/// At an effort of 1, this many plans are few enough to race them all.
const FEW: usize = 600;
/// The most unmet goals that are tried again, each by itself.
const MOST_RETRIED: usize = 4;
/// At an effort of 1, the most times that unmet goals gain weight.
const MOST_PUSHES: usize = 30;
/// At an effort of 1, about how many plans are tried from all over the ranges.
const LEAPS: usize = 1_200;

/// Why a goal stays unmet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No plan was found that meets it, even by itself.
    OutOfReach,
    /// The plan that meets it by itself fails these other goals.
    Conflict(Vec<usize>),
}

/// What the search found.
pub struct Mended {
    /// The game, with the changes.
    pub game: Game,
    /// In the order of the keys.
    pub changes: Vec<Change>,
    /// Each goal as `check` finds it: before, and after.
    pub checked: [Vec<Checked>; 2],
    /// For the first few goals that still fail, by their places.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// How much it saw.
    pub searched: Searched,
}

/// First to come near every goal, and then to meet them with the least upheaval.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Approach,
    Settle,
}

/// A goal, with its bounds drawn in so that `check` can be sure of it.
#[derive(Clone, Copy)]
struct Aim<'a> {
    goal: &'a Goal,
    bounds: [f64; 2],
}

impl<'a> Aim<'a> {
    fn new(goal: &'a Goal, before: &Checked) -> Self {
        let ([low, high], is_rate) = (goal.bounds, goal.metric != Metric::MeanRounds);
        let inset = |bound: f64| {
            let usual = (0.2 * (high - low)).min(if is_rate { 0.02 } else { 0.03 * bound });
            match before.verdict {
                _ if bound == 0.0 || (is_rate && bound == 1.0) => 0.0,
                Verdict::Pass => usual.min((before.found.value - bound).abs() / 2.0),
                _ => usual,
            }
        };
        Self { goal, bounds: [low + inset(low), high - inset(high)] }
    }

    fn miss(&self, standing: &Standing) -> f64 {
        let figure = standing.figure(self.goal.metric);
        let nearest = figure.clamp(self.bounds[0], self.bounds[1]);
        match self.goal.metric {
            Metric::MeanRounds => libm::log(figure.max(1.0) / nearest.max(1.0)).abs(),
            Metric::Rate(Outcome::AWins | Outcome::BFled) => {
                miss(nearest - figure, standing.margin)
            }
            Metric::Rate(Outcome::BWins | Outcome::AFled) => {
                miss(nearest - figure, -standing.margin)
            }
            Metric::Rate(_) => (nearest - figure).abs(),
        }
    }
}

struct GoalSearch<'a> {
    search: Search,
    game: &'a Game,
    dials: &'a Dials,
    aims: Vec<Aim<'a>>,
    /// If there are few enough to race them all.
    every_plan: Option<Vec<Plan>>,
}

impl GoalSearch<'_> {
    fn fights(&self, plan: &Plan) -> Option<Fights> {
        let game = self.dials.apply(self.game, plan)?;
        let sides = self.aims.iter().map(|Aim { goal, .. }| {
            let Some(money) = goal.budget else { return Some(goal.sides.clone()) };
            goal.sides.iter().try_for_each(|side| game.check_budget(side, money)).ok()?;
            Some(goal.sides.each_ref().map(|side| game.buy(side, money)))
        });
        let sides = sides.collect::<Option<_>>()?;
        Some((game, sides))
    }

    /// A miss of any size costs much, so that as many goals as possible are met in full.
    fn merit(
        &self,
        candidate: &Candidate<Plan>,
        standings: &[Standing],
        weights: &[f64],
        stage: Stage,
    ) -> f64 {
        let misses = self.aims.iter().zip(standings).map(|(aim, standing)| aim.miss(standing));
        let (for_any_miss, for_upheaval) =
            if stage == Stage::Approach { (0.0, 0.002) } else { (1.0, 0.02) };
        let missed = misses
            .zip(weights)
            .map(|(miss, weight)| weight * (miss + for_any_miss * miss / (miss + 0.03)));
        -missed.sum::<f64>() - for_upheaval * self.dials.upheaval(&candidate.plan)
    }

    /// The best plan that it can find from this one, when each goal has a weight.
    async fn improve(
        &self,
        start: Candidate<Plan>,
        weights: &[f64],
        stage: Stage,
    ) -> Candidate<Plan> {
        let objective = Objective {
            fights: &|plan| self.fights(plan),
            merit: &|candidate, standings| self.merit(candidate, standings, weights, stage),
        };
        let (near, doubt): (fn(&Dials, &Plan) -> Vec<Plan>, _) = match stage {
            Stage::Approach => (Dials::near, 1.0),
            Stage::Settle => (Dials::near_or_simpler, 0.0),
        };
        let climb = Climb { near: &|plan, _| near(self.dials, plan), doubt, patience: 1 };
        match &self.every_plan {
            Some(all) => self.search.best_of(all.clone(), &objective, start).await,
            None => self.search.climb(start, &objective, &climb).await,
        }
    }

    /// Where goals share ships, meeting one more can mean moving many. So those that stay unmet gain
    /// weight, until the others give way and are met again in their turn.
    async fn best(&self, mut leader: Candidate<Plan>) -> Candidate<Plan> {
        let even = vec![1.0; self.aims.len()];
        let (mut weights, mut summits) = (even.clone(), vec![leader.clone()]);
        let mut pushes = 0;
        if self.every_plan.is_none() {
            // One change may do, at a value that a climb would step over.
            let dials = leader.plan.len();
            let far = self.dials.leaps(&leader.plan, 0..dials, (self.most_leaps() / dials).max(8));
            summits.push(self.leap(leader.clone(), far, &even).await);
            pushes = (2 * self.aims.len() - 1).min(MOST_PUSHES) * self.search.effort as usize;
        }
        for _ in 0..pushes {
            leader = self.improve(leader, &weights, Stage::Approach).await;
            summits.push(leader.clone());
            let unmet = self.unmet(&leader);
            if unmet.is_empty() {
                break;
            }
            unmet.into_iter().for_each(|at| weights[at] *= 2.0);
        }
        let merit = |candidate: &Candidate<Plan>, standings: &[Standing]| {
            self.merit(candidate, standings, &even, Stage::Settle)
        };
        let settle = async |summits| {
            self.improve(self.search.race(summits, &merit, 1).await.remove(0), &even, Stage::Settle)
                .await
        };
        let mut best = settle(summits).await;
        for goal in self.unmet(&best).into_iter().take(if pushes == 0 { 0 } else { MOST_RETRIED }) {
            best = settle(vec![best.clone(), self.insist(best, goal).await]).await;
        }
        best
    }

    fn unmet(&self, candidate: &Candidate<Plan>) -> Vec<usize> {
        let is_unmet = |&at: &usize| {
            candidate.figure(|standings| self.aims[at].miss(&standings[at])).value() > 0.01
        };
        (0..self.aims.len()).filter(is_unmet).collect()
    }

    fn most_leaps(&self) -> usize {
        LEAPS * self.search.effort as usize
    }

    /// The best of some plans that are far from this one.
    async fn leap(
        &self,
        from: Candidate<Plan>,
        plans: Vec<Plan>,
        weights: &[f64],
    ) -> Candidate<Plan> {
        let objective = Objective {
            fights: &|plan| self.fights(plan),
            merit: &|candidate, standings| self.merit(candidate, standings, weights, Stage::Settle),
        };
        let plans = BTreeSet::from_iter(plans.into_iter().chain([from.plan.clone()]));
        self.search.best_of(plans, &objective, from).await
    }

    /// The dials that alter one goal's fight.
    async fn bearing_on(&self, from: &Candidate<Plan>, goal: usize) -> Vec<usize> {
        let plans = self.dials.leaps(&from.plan, 0..from.plan.len(), 6);
        let probes = self.search.enter(plans, &|plan| self.fights(plan), Some(from)).await;
        let alters = |&dial: &usize| {
            probes.iter().any(|probe| {
                probe.plan[dial] != from.plan[dial]
                    && !probe.pairings[goal].fights_like(&from.pairings[goal])
            })
        };
        (0..from.plan.len()).filter(alters).collect()
    }

    /// The plan that meets one goal at any cost, and keeps as many of the others as it can.
    async fn insist(&self, start: Candidate<Plan>, goal: usize) -> Candidate<Plan> {
        let weights =
            Vec::from_iter((0..self.aims.len()).map(|at| if at == goal { 1e4 } else { 1.0 }));
        let mut leader = start;
        if self.every_plan.is_none() {
            leader = self.improve(leader, &weights, Stage::Approach).await;
            if self.unmet(&leader).contains(&goal) {
                let dials = self.bearing_on(&leader, goal).await;
                let far = self.dials.double_leaps(&leader.plan, &dials, 2 * self.most_leaps());
                leader = self.leap(leader, far, &weights).await;
            }
        }
        self.improve(leader, &weights, Stage::Settle).await
    }
}

/// The search has dice of its own, so the verdicts are those that `check` gives at its own effort.
pub async fn meet(
    runner: &Runner,
    game: &Game,
    goals: &[Goal],
    dials: &Dials,
    effort: u32,
) -> Mended {
    let checking = runner.with_effort(Effort::Auto);
    let check = async |game: &Game, part| check(&checking.part(part), game, goals, RISK).await;
    let before = check(game, 0.1).await;
    let goal_search = GoalSearch {
        search: Search::new(&runner.part(0.7).stage("Trying changes", false, 1), 0, effort),
        game,
        dials,
        aims: goals.iter().zip(&before).map(|(goal, before)| Aim::new(goal, before)).collect(),
        every_plan: dials.every_plan(FEW * effort as usize),
    };
    let GoalSearch { search, every_plan, .. } = &goal_search;
    let start =
        search.enter([dials.untouched()], &|plan| goal_search.fights(plan), None).await.pop();
    let Some(start) = start.filter(|_| before.iter().any(|goal| goal.verdict != Verdict::Pass))
    else {
        let (checked, (changes, obstacles, searched)) =
            ([before.clone(), before], Default::default());
        return Mended { game: game.clone(), changes, checked, obstacles, searched };
    };
    let best = goal_search.best(start).await;
    let searched = Searched { tried: search.tried.get(), is_whole: every_plan.is_some() };
    let (after, mut obstacles) = (check(&best.game, 0.4).await, Vec::new());
    let failed = (0..goals.len()).filter(|&at| after[at].verdict == Verdict::Fail);
    for unmet in failed.take(MOST_RETRIED) {
        let then = check(&goal_search.insist(best.clone(), unmet).await.game, 0.4).await;
        let broken = (0..goals.len()).filter(|&at| then[at].verdict > after[at].verdict);
        obstacles.push(match then[unmet].verdict {
            Verdict::Fail => (unmet, Obstacle::OutOfReach),
            _ => (unmet, Obstacle::Conflict(broken.collect())),
        });
    }
    let changes = dials.changes(&best.game);
    Mended { changes, game: best.game, checked: [before, after], obstacles, searched }
}
