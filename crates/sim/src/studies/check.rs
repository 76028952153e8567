//! Whether a game's balance goals hold.

use seatrial_config::{Game, Goal, Metric};

use crate::runner::is_spent;
use crate::stats::{Z95, chernoff, z_for};
use crate::{Estimate, Runner, Tally};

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

/// One figure, held against what it should be.
#[derive(Clone, Debug)]
pub struct Checked {
    /// Side a, then side b.
    pub sides: [String; 2],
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
pub fn check(runner: &Runner, game: &Game, goals: &[Goal], risk: f64) -> Vec<Checked> {
    runner.stage(
        "Checking goals",
        true,
        goals.iter().collect(),
        |Goal { sides, metric, bounds }| {
            let pairing = runner.pairing(game, sides.each_ref());
            let looks = runner.verdict_looks(&[&pairing], FIRST_DUELS, LOOKS);
            let risk = risk / (goals.len() * looks.len()) as f64;
            let possible =
                |estimate: Estimate| estimate.clamp(0.0, game.catalog().round_limit.into());
            let (mut tally, mut verdict) = (Tally::default(), Verdict::Unsure);
            for duels in looks {
                runner.extend(&pairing, &mut tally, duels);
                let sure = possible(match *metric {
                    Metric::Rate(outcome) => chernoff(tally.count(outcome), duels, risk),
                    Metric::MeanRounds => tally.estimate(*metric, z_for(risk)),
                });
                verdict = match *bounds {
                    [low, high] if sure.within(low, high) => Verdict::Pass,
                    [low, high] if sure.outside(low, high) => Verdict::Fail,
                    _ => Verdict::Unsure,
                };
                if verdict != Verdict::Unsure || is_spent(&pairing, &tally, SHIP_ROUNDS) {
                    break;
                }
            }
            Checked {
                sides: sides.each_ref().map(ToString::to_string),
                policies: pairing.policies(),
                metric: *metric,
                found: possible(tally.estimate(*metric, Z95)),
                bounds: *bounds,
                duels: tally.duels(),
                verdict,
            }
        },
    )
}
