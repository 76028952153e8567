//! Whether a game's balance goals hold.

use seatrial_config::{Game, Goal, Metric};

use crate::run::stopping::Schedule;
use crate::stats::{Z95, chernoff, z_for};
use crate::{Effort, Estimate, Purchase, Runner, Tally};

const SCHEDULE: Schedule = Schedule { first: 10_000, looks: 10, max_ship_rounds: 200_000_000 };

/// Whether a goal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The figure is shown to be within its bounds.
    Pass,
    /// The figure is too near a bound to tell.
    Unsure,
    /// The figure is shown to be outside its bounds.
    Fail,
}

impl Verdict {
    /// Passes if the first interval is within the bounds, and fails if the second is outside them.
    pub(super) fn of([to_pass, to_fail]: [Estimate; 2], [low, high]: [f64; 2]) -> Self {
        match (to_pass.within(low, high), to_fail.outside(low, high)) {
            (true, _) => Self::Pass,
            (_, true) => Self::Fail,
            _ => Self::Unsure,
        }
    }
}

/// One figure, tested against its bounds.
#[derive(Clone, Debug)]
pub struct CheckResult {
    /// Side a, then side b.
    pub sides: [String; 2],
    /// The fleets that the budget bought, if there was one.
    pub bought: Option<Box<Purchase>>,
    /// The sides' policies, in words.
    pub policies: [String; 2],
    /// The figure that is tested.
    pub metric: Metric,
    /// The figure as measured, with its 95% interval. The verdict rests on a wider interval.
    pub estimate: Estimate,
    /// The lowest and the highest that the figure may be.
    pub bounds: [f64; 2],
    /// How many duels were fought.
    pub duels: u64,
    /// Whether the figure is within its bounds.
    pub verdict: Verdict,
}

/// Runs a sequential test of each goal, with at most `risk` of any wrong verdict among them (Bonferroni).
pub async fn check(runner: &Runner, game: &Game, goals: &[Goal], risk: f64) -> Vec<CheckResult> {
    let check = async |runner, goal| check_one(&runner, game, goal, risk, goals.len()).await;
    let runner = runner.stage("Checking goals", runner.effort != Effort::Auto, goals.len());
    runner.fan_out(goals, check).await
}

async fn check_one(
    runner: &Runner,
    game: &Game,
    goal: &Goal,
    risk: f64,
    goals: usize,
) -> CheckResult {
    let &Goal { ref sides, metric, bounds, budget, .. } = goal;
    let pairing = runner.with_budget(budget).pairing(game, sides.each_ref()).await;
    let looks = runner.looks(&[&pairing], SCHEDULE).await;
    let risk = risk / (goals * looks.duels.len()) as f64;
    let round_limit = game.catalog().round_limit;
    let possible = |estimate: Estimate| estimate.clamp(0.0, round_limit.into());
    let verdict = |tally: &Tally| {
        let interval = possible(match metric {
            Metric::Rate(outcome) => chernoff(tally.count(outcome), tally.duels(), risk),
            Metric::MeanRounds => tally.cautious_estimate(metric, z_for(risk), round_limit),
        });
        Verdict::of([interval; 2], bounds)
    };
    let mut tally = Tally::default();
    let is_settled = |tally: &Tally| verdict(&runner.judged(*tally)) != Verdict::Unsure;
    runner.fight_until([&pairing], &mut tally, &looks, is_settled).await;
    let tally = runner.judged(tally);
    CheckResult {
        sides: sides.each_ref().map(ToString::to_string),
        bought: pairing.bought(),
        policies: pairing.policies(),
        metric,
        estimate: possible(tally.estimate(metric, Z95)),
        bounds,
        duels: tally.duels(),
        verdict: verdict(&tally),
    }
}
