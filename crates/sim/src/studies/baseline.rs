//! Today's game against a matrix that was stored earlier.

use std::collections::{HashMap, HashSet};

use seatrial_config::{Baseline, BaselineRow, Game, Metric, Side};

use super::check::{Checked, Verdict};
use super::diff::{self, Tolerance};
use super::{pairs, swapped};
use crate::runner::is_spent;
use crate::stats::{self, Z95, z_for};
use crate::{Estimate, Runner, Tally};

const LOOKS: u32 = 3;
const SHIP_ROUNDS: u64 = 100_000_000;

/// How a game stands against its baseline.
#[derive(Clone, Debug, Default)]
pub struct Held {
    /// Every metric of every row that can still be fought, each with its stored value.
    pub checked: Vec<(Checked, f64)>,
    /// The baseline's pairings with a ship or policy that the game no longer has.
    pub gone: Vec<[String; 2]>,
    /// The roster's pairings that the baseline does not have.
    pub unlisted: Vec<[Side; 2]>,
}

fn seated(sides: [Side; 2]) -> [Side; 2] {
    if sides[0].sits_first(&sides[1]) { sides } else { swapped(sides) }
}

/// The stored figure, with an interval of `z` standard errors.
fn stored(row: &BaselineRow, rounding: f64, today: &Tally, metric: Metric, z: f64) -> Estimate {
    let duels = row.outcomes.iter().sum();
    match metric {
        Metric::Rate(outcome) => stats::wilson(row.outcomes[outcome as usize], duels, z),
        Metric::MeanRounds => {
            let variance =
                row.sd_rounds.map_or(today.rounds_variance(), |sd| (sd + rounding).powi(2));
            Estimate::around(row.mean_rounds, stats::mean(0.0, variance, duels, z).high + rounding)
        }
    }
}

/// Treats the two as independent samples, with at most `risk` of any wrong verdict. If they share
/// dice, they are more alike than that, and the risk is only smaller.
pub fn hold(
    runner: &Runner,
    game: &Game,
    baseline: &Baseline,
    tolerance: Tolerance,
    risk: f64,
) -> Held {
    let (mut held, mut rows) = (Held::default(), Vec::new());
    for row in &baseline.rows {
        match row.sides.each_ref().map(|side| game.side(side)) {
            [Ok(a), Ok(b)] => rows.push((row, [a, b])),
            _ => held.gone.push(row.sides.clone()),
        }
    }
    let listed: HashSet<_> = rows.iter().map(|(_, sides)| seated(sides.clone())).collect();
    let roster = pairs(game.roster().len(), true)
        .into_iter()
        .map(|pair| pair.map(|at| game.roster()[at].clone()));
    held.unlisted = roster.filter(|sides| !listed.contains(&seated(sides.clone()))).collect();

    // A row and its mirror are one fight, and one test.
    let mut fought = HashMap::new();
    let checked = runner.stage("Checking the baseline", false, rows, |(row, sides)| {
        let seats = seated(sides.clone());
        let (pairing, tallies) = fought
            .entry(seats.clone())
            .or_insert_with(|| (runner.pairing(game, seats.each_ref()), HashMap::new()));
        let first = row.outcomes.iter().sum::<u64>().clamp(10_000, 250_000);
        let looks = runner
            .set_count(&[pairing])
            .map_or((0..LOOKS).map(|look| first << (2 * look)).collect(), |duels| vec![duels]);
        let z = z_for(risk / (listed.len() * looks.len() * Metric::ALL.len()) as f64);
        let (mut so_far, mut today, mut verdicts) =
            (Tally::default(), Tally::default(), [(diff::Verdict::Unsure, false); 7]);
        for duels in looks {
            so_far = *tallies.entry(duels).or_insert_with(|| {
                runner.extend(pairing, &mut so_far, duels);
                so_far
            });
            today = if seats == sides { so_far } else { so_far.mirrored() };
            verdicts = Metric::ALL.map(|metric| {
                let old = stored(row, baseline.rounding, &today, metric, z);
                diff::Verdict::of(
                    today.estimate(metric, z).since(old),
                    tolerance.allows(metric, old.value),
                )
            });
            if verdicts.iter().all(|verdict| verdict.1) || is_spent(pairing, &today, SHIP_ROUNDS) {
                break;
            }
        }
        let policies =
            if seats == sides { pairing.policies() } else { swapped(pairing.policies()) };
        let judge = |(metric, (verdict, _))| {
            let old = stored(row, 0.0, &today, metric, Z95).value;
            let (allowed, most) = (
                tolerance.allows(metric, old),
                if metric == Metric::MeanRounds { f64::MAX } else { 1.0 },
            );
            let checked = Checked {
                sides: sides.each_ref().map(ToString::to_string),
                policies: policies.clone(),
                metric,
                found: today.estimate(metric, Z95),
                bounds: [(old - allowed).max(0.0), (old + allowed).min(most)],
                duels: today.duels(),
                verdict: match verdict {
                    diff::Verdict::Same => Verdict::Pass,
                    diff::Verdict::Unsure => Verdict::Unsure,
                    diff::Verdict::Moved => Verdict::Fail,
                },
            };
            (checked, old)
        };
        Metric::ALL.into_iter().zip(verdicts).map(judge).collect::<Vec<_>>()
    });
    held.checked = checked.concat();
    held
}
