//! Tests a game against a baseline, which is a matrix that was stored earlier.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use seatrial_config::{Game, Metric, Side};
use seatrial_sheets::{Baseline, BaselineRow};

use super::check::{CheckResult, Verdict};
use super::diff::Tolerance;
use crate::run::pair_table::{Pairs, swapped};
use crate::run::stopping::{Looks, has_cost};
use crate::stats::{self, Z95, z_for};
use crate::{Effort, Estimate, Pairing, Purchase, Runner, Tally};

const LOOKS: u32 = 3;
const MAX_SHIP_ROUNDS: u64 = 100_000_000;

/// How a game compares with its baseline.
#[derive(Clone, Debug, Default)]
pub struct BaselineComparison {
    /// The test of every metric in every row that can still be fought, each with its stored value.
    pub checked: Vec<(CheckResult, f64)>,
    /// The baseline's pairings with a ship or policy that the game no longer has.
    pub missing_from_game: Vec<[String; 2]>,
    /// The roster's pairings that the baseline does not have.
    pub missing_from_baseline: Vec<[Side; 2]>,
}

fn seated(sides: [Side; 2]) -> [Side; 2] {
    if sides[0].sits_first(&sides[1]) { sides } else { swapped(sides) }
}

/// Returns the stored figure, with an interval of `z` standard errors.
fn stored(row: &BaselineRow, rounding: f64, current: &Tally, metric: Metric, z: f64) -> Estimate {
    let duels = row.outcomes.iter().sum();
    match metric {
        Metric::Rate(outcome) => stats::wilson(row.outcomes[outcome as usize], duels, z),
        Metric::MeanRounds => {
            let variance =
                row.sd_rounds.map_or(current.rounds_variance(), |sd| (sd + rounding).powi(2));
            let margin = stats::mean_interval(0.0, variance, duels, z).high;
            Estimate::around(row.mean_rounds, margin + rounding)
        }
    }
}

/// Tests each stored figure for equivalence, with at most `risk` of a wrong pass, and as much of a wrong
/// failure. The two runs are treated as independent. If they share dice, the risk is only smaller.
pub async fn compare_with_baseline(
    runner: &Runner,
    game: &Game,
    baseline: &Baseline,
    tolerance: Tolerance,
    risk: f64,
) -> BaselineComparison {
    // A row and its mirror image are one fight.
    let (mut result, mut fights) = (BaselineComparison::default(), HashMap::<_, Vec<_>>::new());
    for (at, row) in baseline.rows.iter().enumerate() {
        let budget = row.budget.map(u128::from);
        let can_buy =
            |side: &Side| budget.is_none_or(|budget| game.check_budget(side, budget).is_ok());
        match row.sides.each_ref().map(|side| game.side(side).ok().filter(can_buy)) {
            [Some(a), Some(b)] => {
                let fight = (seated([a.clone(), b.clone()]), budget);
                fights.entry(fight).or_default().push((at, [a, b]))
            }
            _ => result.missing_from_game.push(row.sides.clone()),
        }
    }
    let pairs = Pairs { sides: game.roster().len(), diagonal: true };
    let roster = pairs.iter().map(|pair| pair.map(|at| game.roster()[at].clone()));
    let listed = HashSet::<_>::from_iter(fights.keys().map(|(sides, _)| sides));
    result.missing_from_baseline =
        roster.filter(|sides| !listed.contains(&seated(sides.clone()))).collect();

    let (count, round_limit) = (fights.len(), game.catalog().round_limit);
    let tester = Tester { baseline, tolerance, risk, fights: count, round_limit };
    let check = async |runner: Runner, (([a, b], budget), rows): (([Side; 2], _), _)| {
        let pairing = runner.with_budget(budget).pairing(game, [&a, &b]).await;
        tester.check(&runner, &pairing, rows).await
    };
    let runner = runner.stage("Checking the baseline", runner.effort != Effort::Auto, count);
    let by_row = BTreeMap::from_iter(runner.fan_out(fights, check).await.into_iter().flatten());
    result.checked = by_row.into_values().flatten().collect();
    result
}

/// The settings that the tests of all the rows share.
struct Tester<'a> {
    baseline: &'a Baseline,
    tolerance: Tolerance,
    risk: f64,
    fights: usize,
    round_limit: u32,
}

/// The sequential test of one row, as of its latest look.
struct RowTest {
    /// The row's index in the baseline.
    row: usize,
    sides: [Side; 2],
    /// The numbers of duels at which the test looks. It is emptied once the test is settled.
    looks: Vec<u64>,
    /// The `z` of the interval that can pass a figure, and of the wider one that can fail it.
    z: [f64; 2],
    current: Tally,
    verdicts: [Verdict; 7],
}

impl Tester<'_> {
    /// Tests every metric in the rows of one fight. Each row comes and goes with its index in the baseline.
    async fn check(
        &self,
        runner: &Runner,
        pairing: &Pairing,
        rows: Vec<(usize, [Side; 2])>,
    ) -> Vec<(usize, [(CheckResult, f64); 7])> {
        let fixed = runner.fixed_look(&[pairing]).await;
        let mut tests = Vec::from_iter(rows.into_iter().map(|(row, sides)| {
            let first = self.baseline.rows[row].outcomes.iter().sum::<u64>().clamp(10_000, 250_000);
            let usual = Vec::from_iter((0..LOOKS).map(|look| first << (2 * look)));
            let looks = fixed.map_or(usual, |duels| vec![duels]);
            // A baseline passes only if every figure does, but any one of them can fail it.
            let z = [1, self.fights * Metric::ALL.len()]
                .map(|figures| z_for(self.risk / (figures * looks.len()) as f64));
            let (current, verdicts) = (Tally::default(), [Verdict::Unsure; 7]);
            RowTest { row, sides, looks, z, current, verdicts }
        }));
        let looks = BTreeSet::from_iter(tests.iter().flat_map(|test| test.looks.clone()));
        let is_settled = |&tally: &Tally| {
            for test in tests.iter_mut().filter(|test| test.looks.contains(&tally.duels())) {
                test.current =
                    if test.sides == pairing.requested { tally } else { tally.mirrored() };
                test.verdicts = Metric::ALL.map(|metric| self.verdict(test, metric));
                let is_unsure = test.verdicts.contains(&Verdict::Unsure);
                if !is_unsure || has_cost(pairing, &tally, MAX_SHIP_ROUNDS) {
                    test.looks.clear();
                }
            }
            tests.iter().all(|test| test.looks.iter().all(|&look| look <= tally.duels()))
        };
        runner.fight_until([pairing], &mut Tally::default(), &Looks::at(looks), is_settled).await;
        let results = |test| std::array::from_fn(|metric| self.summarise(test, metric, pairing));
        tests.iter().map(|test| (test.row, results(test))).collect()
    }

    fn verdict(&self, test: &RowTest, metric: Metric) -> Verdict {
        let row = &self.baseline.rows[test.row];
        let old = |z| stored(row, self.baseline.rounding, &test.current, metric, z);
        let allowed = self.tolerance.allows(metric, old(Z95).value);
        let changes = test.z.map(|z| {
            let (mut old, duels) = (old(z), row.outcomes.iter().sum());
            if metric == Metric::MeanRounds {
                old = old.widened_for_unseen(duels, z, [1.0, self.round_limit.into()]);
            }
            test.current.cautious_estimate(metric, z, self.round_limit).minus(old)
        });
        Verdict::of(changes, [-allowed, allowed])
    }

    /// Returns the result for the metric `at` an index of [`Metric::ALL`], with its stored value.
    fn summarise(&self, test: &RowTest, at: usize, pairing: &Pairing) -> (CheckResult, f64) {
        let (metric, is_mirrored) = (Metric::ALL[at], test.sides != pairing.requested);
        let old = stored(&self.baseline.rows[test.row], 0.0, &test.current, metric, Z95).value;
        let (allowed, bought) = (self.tolerance.allows(metric, old), pairing.bought());
        let max = if metric == Metric::MeanRounds { f64::MAX } else { 1.0 };
        let checked = CheckResult {
            sides: test.sides.each_ref().map(ToString::to_string),
            bought: if is_mirrored { bought.map(Purchase::mirrored) } else { bought },
            policies: if is_mirrored { swapped(pairing.policies()) } else { pairing.policies() },
            metric,
            estimate: test.current.estimate(metric, Z95),
            bounds: [(old - allowed).max(0.0), (old + allowed).min(max)],
            duels: test.current.duels(),
            verdict: test.verdicts[at],
        };
        (checked, old)
    }
}
