//! Whether a game's balance goals hold.

use seatrial_config::{Game, Goal, Metric};

use crate::stats::{Z95, chernoff, z_for};
use crate::{Bought, Effort, Estimate, Runner, Tally};

const FIRST_DUELS: u64 = 10_000;
const LOOKS: u32 = 10;
const SHIP_ROUNDS: u64 = 200_000_000;

/// Whether a goal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The figure is shown to be within its bounds.
    Pass,
    /// It is too near a bound to tell.
    Unsure,
    /// It is shown to be outside them.
    Fail,
}

impl Verdict {
    /// It passes if the first interval is within the bounds, and fails if the second is outside them.
    pub(super) fn of([to_pass, to_fail]: [Estimate; 2], [low, high]: [f64; 2]) -> Self {
        match (to_pass.within(low, high), to_fail.outside(low, high)) {
            (true, _) => Self::Pass,
            (_, true) => Self::Fail,
            _ => Self::Unsure,
        }
    }
}

/// One figure, held against what it should be.
#[derive(Clone, Debug)]
pub struct Checked {
    /// Side a, then side b.
    pub sides: [String; 2],
    /// What a budget made of them.
    pub bought: Option<Box<Bought>>,
    /// Their policies, in words.
    pub policies: [String; 2],
    /// Which figure.
    pub metric: Metric,
    /// What it is now, with its own 95% interval. The verdict rests on a wider one.
    pub found: Estimate,
    /// The lowest and highest that it may be.
    pub bounds: [f64; 2],
    /// How many duels that took.
    pub duels: u64,
    /// Whether it holds.
    pub verdict: Verdict,
}

/// Tests each goal, with at most `risk` of any wrong verdict among them.
pub async fn check(runner: &Runner, game: &Game, goals: &[Goal], risk: f64) -> Vec<Checked> {
    let check = async |runner, goal| check_one(&runner, game, goal, risk, goals.len()).await;
    let runner = runner.stage("Checking goals", runner.effort != Effort::Auto, goals.len());
    runner.each(goals.iter(), check).await
}

async fn check_one(runner: &Runner, game: &Game, goal: &Goal, risk: f64, goals: usize) -> Checked {
    let &Goal { ref sides, metric, bounds, budget, .. } = goal;
    let pairing = runner.with_budget(budget).pairing(game, sides.each_ref()).await;
    let looks = runner.verdict_looks(&[&pairing], FIRST_DUELS, LOOKS).await.within(SHIP_ROUNDS);
    let risk = risk / (goals * looks.counts.len()) as f64;
    let possible = |estimate: Estimate| estimate.clamp(0.0, game.catalog().round_limit.into());
    let verdict = |tally: &Tally| {
        let sure = possible(match metric {
            Metric::Rate(outcome) => chernoff(tally.count(outcome), tally.duels(), risk),
            Metric::MeanRounds => tally.surely(metric, z_for(risk), game.catalog().round_limit),
        });
        Verdict::of([sure; 2], bounds)
    };
    let mut tally = Tally::default();
    let is_settled = |tally: &Tally| verdict(&runner.judged(*tally)) != Verdict::Unsure;
    runner.fight_until([&pairing], &mut tally, &looks, is_settled).await;
    let tally = runner.judged(tally);
    Checked {
        sides: sides.each_ref().map(ToString::to_string),
        bought: pairing.bought(),
        policies: pairing.policies(),
        metric,
        found: possible(tally.estimate(metric, Z95)),
        bounds,
        duels: tally.duels(),
        verdict: verdict(&tally),
    }
}
