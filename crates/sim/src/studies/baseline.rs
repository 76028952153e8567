//! Today's game against a matrix that was stored earlier.

use std::collections::{BTreeSet, HashMap, HashSet};

use seatrial_config::{Game, Metric, Side};
use seatrial_sheets::{Baseline, BaselineRow};

use super::check::{Checked, Verdict};
use super::diff::Tolerance;
use crate::run::square::{Pairs, swapped};
use crate::run::stopping::{Looks, is_spent};
use crate::stats::{self, Z95, z_for};
use crate::{Bought, Effort, Estimate, Pairing, Runner, Tally};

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

/// Treats the two as independent samples, with at most `risk` of a wrong pass, and as much of a wrong failure. If they
/// share dice, they are more alike than that, and the risk is only smaller.
pub async fn hold(
    runner: &Runner,
    game: &Game,
    baseline: &Baseline,
    tolerance: Tolerance,
    risk: f64,
) -> Held {
    // A row and its mirror are one fight, and one test.
    let (mut held, mut fights) = (Held::default(), HashMap::<_, Vec<_>>::new());
    for (at, row) in baseline.rows.iter().enumerate() {
        let budget = row.budget.map(u128::from);
        let can_buy =
            |side: &Side| budget.is_none_or(|budget| game.check_budget(side, budget).is_ok());
        match row.sides.each_ref().map(|side| game.side(side).ok().filter(can_buy)) {
            [Some(a), Some(b)] => {
                let fight = (seated([a.clone(), b.clone()]), budget);
                fights.entry(fight).or_default().push((at, [a, b]))
            }
            _ => held.gone.push(row.sides.clone()),
        }
    }
    let roster = Pairs { sides: game.roster().len(), mirrors: true }
        .iter()
        .map(|pair| pair.map(|at| game.roster()[at].clone()));
    let listed = HashSet::<_>::from_iter(fights.keys().map(|(sides, _)| sides));
    held.unlisted = roster.filter(|sides| !listed.contains(&seated(sides.clone()))).collect();

    let round_limit = game.catalog().round_limit;
    let terms = Terms { baseline, tolerance, risk, fights: fights.len(), round_limit };
    let check =
        async |runner: Runner, ((seats, budget), rows): (&([Side; 2], Option<u128>), &Vec<_>)| {
            let pairing = runner.with_budget(*budget).pairing(game, seats.each_ref()).await;
            terms.check(&runner, &pairing, rows).await
        };
    let runner = runner.stage("Checking the baseline", runner.effort != Effort::Auto, fights.len());
    let mut checked = runner.each(fights.iter(), check).await.concat();
    checked.sort_by_key(|(at, _)| *at);
    held.checked = checked.into_iter().map(|(_, checked)| checked).collect();
    held
}

struct Terms<'a> {
    baseline: &'a Baseline,
    tolerance: Tolerance,
    risk: f64,
    fights: usize,
    round_limit: u32,
}

/// A row, as of the last of its own looks.
struct Test<'a> {
    row: &'a BaselineRow,
    mirrored: bool,
    /// Empty once it is settled.
    looks: Vec<u64>,
    /// The standard errors of the interval that can pass a figure, and of the wider one that can fail it.
    z: [f64; 2],
    today: Tally,
    verdicts: [Verdict; 7],
}

impl Terms<'_> {
    /// Every metric of the rows of one fight, each with its row's place in the baseline.
    async fn check(
        &self,
        runner: &Runner,
        pairing: &Pairing,
        rows: &[(usize, [Side; 2])],
    ) -> Vec<(usize, (Checked, f64))> {
        let set = runner.looks_or(&[pairing], std::iter::empty()).await.counts;
        let test = |(at, sides): &(usize, [Side; 2])| {
            let row = &self.baseline.rows[*at];
            let first = row.outcomes.iter().sum::<u64>().clamp(10_000, 250_000);
            let own = (0..LOOKS).map(|look| first << (2 * look));
            let looks = if set.is_empty() { own.collect() } else { set.clone() };
            // A baseline passes only if every figure does, but any one of them can fail it.
            let z = [1, self.fights * Metric::ALL.len()]
                .map(|figures| z_for(self.risk / (figures * looks.len()) as f64));
            let (mirrored, verdicts) = (sides != pairing.asked(), [Verdict::Unsure; 7]);
            Test { row, mirrored, looks, z, today: Tally::default(), verdicts }
        };
        let mut tests: Vec<_> = rows.iter().map(test).collect();
        let looks =
            Looks::at(tests.iter().flat_map(|test| test.looks.clone()).collect::<BTreeSet<_>>());
        let settled = |tally: &Tally| {
            for test in tests.iter_mut().filter(|test| test.looks.contains(&tally.duels())) {
                self.look(test, tally);
                if !test.verdicts.contains(&Verdict::Unsure)
                    || is_spent(pairing, tally, SHIP_ROUNDS)
                {
                    test.looks.clear();
                }
            }
            tests.iter().all(|test| test.looks.iter().all(|&look| look <= tally.duels()))
        };
        runner.fight_until([pairing], &mut Tally::default(), &looks, settled).await;
        let judged = rows.iter().zip(&tests).flat_map(|((at, sides), test)| {
            (0..Metric::ALL.len())
                .map(move |metric| (*at, self.judge(test, metric, sides, pairing)))
        });
        judged.collect()
    }

    fn look(&self, test: &mut Test, tally: &Tally) {
        test.today = if test.mirrored { tally.mirrored() } else { *tally };
        test.verdicts = Metric::ALL.map(|metric| {
            let old = |z| stored(test.row, self.baseline.rounding, &test.today, metric, z);
            let allowed = self.tolerance.allows(metric, old(Z95).value);
            let [narrow, wide] = test.z.map(|z| {
                let (mut old, duels) = (old(z), test.row.outcomes.iter().sum());
                if metric == Metric::MeanRounds {
                    old = old.with_unseen(duels, z, [1.0, self.round_limit.into()]);
                }
                test.today.surely(metric, z, self.round_limit).since(old)
            });
            Verdict::of([narrow, wide], [-allowed, allowed])
        });
    }

    fn judge(
        &self,
        test: &Test,
        at: usize,
        sides: &[Side; 2],
        pairing: &Pairing,
    ) -> (Checked, f64) {
        let metric = Metric::ALL[at];
        let old = stored(test.row, 0.0, &test.today, metric, Z95).value;
        let (allowed, bought) = (self.tolerance.allows(metric, old), pairing.bought());
        let most = if metric == Metric::MeanRounds { f64::MAX } else { 1.0 };
        let checked = Checked {
            sides: sides.each_ref().map(ToString::to_string),
            bought: if test.mirrored { Bought::mirrored(bought) } else { bought },
            policies: if test.mirrored { swapped(pairing.policies()) } else { pairing.policies() },
            metric,
            found: test.today.estimate(metric, Z95),
            bounds: [(old - allowed).max(0.0), (old + allowed).min(most)],
            duels: test.today.duels(),
            verdict: test.verdicts[at],
        };
        (checked, old)
    }
}
