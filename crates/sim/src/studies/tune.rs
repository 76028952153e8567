//! Which value of a key gives side a the win rate that a designer wants.

use std::collections::BTreeMap;

use seatrial_config::values::Values;
use seatrial_config::{Faults, Game, Metric, Side};
use seatrial_kernel::Outcome;

use super::matrix::Row;
use crate::solve::bisection::bisect;
use crate::{Estimate, Runner, Tally};

const GRID: usize = 11;
const ROUGH: f64 = 0.015;
const SHARP: f64 = 0.0025;
/// Standard errors that two figures must be apart to count as different.
const DOUBT: f64 = 3.5;
/// A win rate this near the target meets it.
const NEAR: f64 = 0.01;

/// One value that was tried.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Its place among the values.
    pub place: usize,
    /// As it would be typed.
    pub value: String,
    /// The hash of the game with that value.
    pub game_hash: String,
    /// That of its dice.
    pub seed: u64,
    /// How the duels went.
    pub row: Row,
}

impl Trial {
    /// Side a's win rate.
    pub fn rate(&self) -> Estimate {
        self.row.judged.rate(Outcome::AWins)
    }

    fn surely(&self) -> Estimate {
        surely(&self.row.judged)
    }
}

fn surely(tally: &Tally) -> Estimate {
    tally.estimate(Metric::Rate(Outcome::AWins), DOUBT)
}

/// Whether the target can be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The best value is within a point of it, or within the noise.
    Met,
    /// The best value missed it on fresh dice, but there were too few duels to be sure.
    Unconfirmed,
    /// The rate jumps over it, from one value to the next.
    SteppedOver,
    /// Every value that was tried is on one side of it.
    OutOfReach,
}

/// What tuning found.
#[derive(Clone, Debug)]
pub struct Tuned {
    /// The best first, with its figures from fresh dice. The rest follow, the nearest first.
    pub trials: Vec<Trial>,
    /// Whether the best meets the target.
    pub reach: Reach,
    /// If not, the rate both rises and falls, and other values may meet the target too.
    pub monotonic: bool,
}

struct Search<'a> {
    game: &'a Game,
    values: &'a Values,
    sides: [&'a Side; 2],
    target: f64,
}

impl Search<'_> {
    /// Fights one value on from `tally` until it is `margin` sharp, and for longer while it could be
    /// on either side of the target.
    async fn trial(
        &self,
        runner: Runner,
        seed: u64,
        place: usize,
        mut tally: Tally,
        margin: f64,
    ) -> Result<Trial, Faults> {
        let game = self.values.apply(self.game, place)?;
        let pairing = runner.pairing(&game, self.sides).await;
        let enough = |tally: &Tally| {
            let tally = &runner.judged(*tally);
            tally.is_precise(SHARP)
                || (tally.is_precise(margin) && surely(tally).outside(self.target, self.target))
        };
        runner.with_seed(seed).sharpen(&pairing, &mut tally, margin, enough).await;
        let (value, row) = (self.values.value(place), Row::new(&runner, &pairing, tally));
        Ok(Trial { place, value, game_hash: game.hash().into(), seed, row })
    }
}

/// The places of the values that are tried first.
fn grid(values: &Values) -> Vec<usize> {
    let (last, points) = (values.count() - 1, GRID.min(values.count()));
    (0..points).map(|point| last * point / (points - 1).max(1)).collect()
}

/// Tries a grid of values, halves the first gap that spans the target, and confirms the best.
pub async fn tune(
    runner: &Runner,
    game: &Game,
    values: &Values,
    sides: [&Side; 2],
    target: f64,
) -> Result<Tuned, Faults> {
    // The runner's own dice are kept for the answer, so that a plain duel reproduces it.
    let (search, seed, grid) =
        (Search { game, values, sides, target }, runner.seed().wrapping_add(1), grid(values));
    let rough =
        async |runner, place| search.trial(runner, seed, place, Tally::default(), ROUGH).await;
    let tried = runner
        .part(0.5)
        .stage("Trying values", false, grid.len())
        .each(grid.iter().copied(), rough)
        .await;
    let tried = tried.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut trials: BTreeMap<_, _> = grid.iter().copied().zip(tried).collect();
    let reaches = |trial: &Trial| trial.rate().value >= target;

    let (runner, at_first) = (runner.stage("Closing in", false, 1), reaches(&trials[&0]));
    let gap = grid.windows(2).find(|gap| reaches(&trials[&gap[1]]) != at_first);
    if let Some(&[before, after]) = gap {
        let mut faults = Faults::default();
        let is_past = async |place: i64| {
            let Some(trial) = faults.keep(rough(runner.part(0.1), place as usize).await) else {
                return true;
            };
            reaches(trials.entry(place as usize).or_insert(trial)) != at_first
        };
        let before = bisect(before as i64, after as i64, is_past).await as usize;
        let after = faults.or(before + 1)?;
        for place in [before, after] {
            let so_far = trials[&place].row.tally;
            trials.insert(place, search.trial(runner.part(0.4), seed, place, so_far, SHARP).await?);
        }
    }

    let mut trials: Vec<_> = trials.into_values().collect();
    let somewhere = |climbs: fn(Estimate, Estimate) -> bool| {
        let mut each = trials.iter().enumerate();
        each.any(|(at, one)| trials[at..].iter().any(|later| climbs(one.surely(), later.surely())))
    };
    let monotonic = !(somewhere(|one, later| one.high < later.low)
        && somewhere(|one, later| later.high < one.low));
    trials.sort_by(|one, other| {
        (one.rate().value - target).abs().total_cmp(&(other.rate().value - target).abs())
    });

    // The search favours a value that was lucky, so its own duels cannot vouch for it.
    trials[0] = search
        .trial(runner.part(1.0), runner.seed(), trials[0].place, Tally::default(), SHARP)
        .await?;
    let best = trials[0].rate();
    let reach = match gap {
        _ if (best.value - target).abs() <= NEAR.max(best.margin()) => Reach::Met,
        _ if !trials[0].surely().outside(target, target) => Reach::Unconfirmed,
        Some(_) => Reach::SteppedOver,
        None => Reach::OutOfReach,
    };
    Ok(Tuned { trials, reach, monotonic })
}
