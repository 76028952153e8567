//! Which value of a key gives side a the win rate that a designer wants.

use std::collections::BTreeMap;

use seatrial_config::values::ValueSeries;
use seatrial_config::{Faults, Game, Metric, Side};
use seatrial_kernel::Outcome;

use super::matrix::MatrixRow;
use crate::float_order::sort_ascending;
use crate::run::pair_table::Pairs;
use crate::solve::bisection::{bisect, evenly_spaced};
use crate::{Estimate, Runner, Tally};

const GRID_POINTS: usize = 11;
const COARSE_MARGIN: f64 = 0.015;
const FINE_MARGIN: f64 = 0.0025;
/// Two figures count as different if they are this many standard errors apart.
const SIGNIFICANT_Z: f64 = 3.5;
/// A win rate this near the target meets it.
const TOLERANCE: f64 = 0.01;

/// One value that was tried.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The value's index among all the values.
    pub index: usize,
    /// The value, as it would be typed.
    pub value: String,
    /// The hash of the game with that value.
    pub game_hash: String,
    /// The seed on which the value was fought.
    pub seed: u64,
    /// The result of the duels.
    pub row: MatrixRow,
}

impl Trial {
    /// Returns side a's win rate.
    pub fn rate(&self) -> Estimate {
        self.row.judged.rate(Outcome::AWins)
    }
}

fn wide_win_rate(tally: &Tally) -> Estimate {
    tally.estimate(Metric::Rate(Outcome::AWins), SIGNIFICANT_Z)
}

/// Whether the target win rate can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetStatus {
    /// The best value is within a point of the target, or within its own margin of error.
    Met,
    /// The best value missed the target on fresh dice, but there were too few duels to be sure.
    Unconfirmed,
    /// The win rate jumps over the target, from one value to the next.
    SteppedOver,
    /// Every value that was tried is on the same side of the target.
    OutOfReach,
}

/// The result of the study.
#[derive(Clone, Debug)]
pub struct TuneResult {
    /// The best value comes first, with its figures from fresh dice. The rest follow, the nearest first.
    pub trials: Vec<Trial>,
    /// Whether the best value meets the target.
    pub status: TargetStatus,
    /// Whether the win rate is monotonic. If it both rises and falls, other values may meet the target too.
    pub monotonic: bool,
}

struct Tuner<'a> {
    game: &'a Game,
    values: &'a ValueSeries,
    sides: [&'a Side; 2],
    target: f64,
}

impl Tuner<'_> {
    /// Adds duels to one value's `tally` until its margin of error is within `margin`, and for longer while
    /// it could be on either side of the target.
    async fn trial(
        &self,
        runner: Runner,
        seed: u64,
        index: usize,
        mut tally: Tally,
        margin: f64,
    ) -> Result<Trial, Faults> {
        let game = self.values.apply(self.game, index)?;
        let pairing = runner.pairing(&game, self.sides).await;
        let is_enough = |tally: &Tally| {
            let tally = runner.judged(*tally);
            let is_clear = wide_win_rate(&tally).outside(self.target, self.target);
            tally.margin() <= FINE_MARGIN || (tally.margin() <= margin && is_clear)
        };
        runner.with_seed(seed).fight_to_effort(&pairing, &mut tally, margin, is_enough).await;
        let (value, row) = (self.values.value(index), MatrixRow::new(&runner, &pairing, tally));
        Ok(Trial { index, value, game_hash: game.hash().into(), seed, row })
    }
}

/// Tries a grid of values, bisects the first gap that spans the target, and confirms the best on fresh dice.
pub async fn tune(
    runner: &Runner,
    game: &Game,
    values: &ValueSeries,
    sides: [&Side; 2],
    target: f64,
) -> Result<TuneResult, Faults> {
    let tuner = Tuner { game, values, sides, target };
    let grid = Vec::from_iter(evenly_spaced(values.count(), GRID_POINTS));
    // The runner's own seed is kept for the answer, so that a plain duel reproduces it.
    let seed = runner.seed().wrapping_add(1);
    let coarse = async |runner, index| {
        tuner.trial(runner, seed, index, Tally::default(), COARSE_MARGIN).await
    };
    let stage = runner.subtask(0.5).stage("Trying values", false, grid.len());
    let tried = stage.fan_out(grid.iter().copied(), coarse).await;
    drop(stage);
    let tried = tried.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut trials: BTreeMap<_, _> = grid.iter().copied().zip(tried).collect();
    let reaches = |trial: &Trial| trial.rate().value >= target;

    let (runner, at_first) = (runner.stage("Closing in", false, 1), reaches(&trials[&0]));
    let gap = grid.windows(2).find(|gap| reaches(&trials[&gap[1]]) != at_first);
    if let Some(&[before, after]) = gap {
        let mut faults = Faults::default();
        let is_past = async |index: i64| {
            let Some(trial) =
                faults.ok_or_record(coarse(runner.subtask(0.1), index as usize).await)
            else {
                return true;
            };
            reaches(trials.entry(index as usize).or_insert(trial)) != at_first
        };
        let before = bisect(before as i64, after as i64, is_past).await as usize;
        let after = faults.into_result(before + 1)?;
        for index in [before, after] {
            let so_far = trials[&index].row.tally;
            let trial = tuner.trial(runner.subtask(0.4), seed, index, so_far, FINE_MARGIN).await?;
            trials.insert(index, trial);
        }
    }

    let mut trials: Vec<_> = trials.into_values().collect();
    let rates = Vec::from_iter(trials.iter().map(|trial| wide_win_rate(&trial.row.judged)));
    let pairs = Pairs { sides: rates.len(), diagonal: false };
    let rises = pairs.iter().any(|[earlier, later]| rates[earlier].high < rates[later].low);
    let falls = pairs.iter().any(|[earlier, later]| rates[later].high < rates[earlier].low);
    sort_ascending(&mut trials, |trial| (trial.rate().value - target).abs());

    // The search favours a value that was lucky, so the search's own duels would give a biased figure.
    let (seed, index) = (runner.seed(), trials[0].index);
    trials[0] =
        tuner.trial(runner.subtask(1.0), seed, index, Tally::default(), FINE_MARGIN).await?;
    let best = trials[0].rate();
    let status = match gap {
        _ if (best.value - target).abs() <= TOLERANCE.max(best.margin()) => TargetStatus::Met,
        _ if !wide_win_rate(&trials[0].row.judged).outside(target, target) => {
            TargetStatus::Unconfirmed
        }
        Some(_) => TargetStatus::SteppedOver,
        None => TargetStatus::OutOfReach,
    };
    Ok(TuneResult { trials, status, monotonic: !(rises && falls) })
}
