//! Which value of a key gives side a the win rate that a designer wants.

use std::collections::BTreeMap;

use seatrial_config::{Faults, Game, Metric, Side};
use seatrial_kernel::Outcome;

use super::matrix::Row;
use super::values::Values;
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
        self.row.tally.rate(Outcome::AWins)
    }

    fn surely(&self) -> Estimate {
        surely(&self.row.tally)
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
    trials: BTreeMap<usize, Trial>,
}

impl Search<'_> {
    /// Fights one value until it is `margin` sharp, and for longer while it could be on either
    /// side of the target. Says whether it reaches the target.
    fn reaches(
        &mut self,
        runner: &Runner,
        dice: &Runner,
        place: usize,
        margin: f64,
    ) -> Result<bool, Faults> {
        let game = self.values.apply(self.game, place)?;
        let pairing = runner.pairing(&game, self.sides);
        let mut tally = self.trials.get(&place).map_or(Tally::default(), |trial| trial.row.tally);
        dice.sharpen(&pairing, &mut tally, |tally| {
            tally.is_precise(SHARP)
                || (tally.is_precise(margin) && surely(tally).outside(self.target, self.target))
        });
        let trial = Trial {
            place,
            value: self.values.value(place),
            game_hash: game.hash().into(),
            seed: dice.seed(),
            row: Row::new(&pairing, tally),
        };
        let reaches = trial.rate().value >= self.target;
        self.trials.insert(place, trial);
        Ok(reaches)
    }
}

/// Tries a grid of values, halves the first gap that spans the target, and confirms the best.
pub fn tune(
    runner: &Runner,
    game: &Game,
    values: &Values,
    sides: [&Side; 2],
    target: f64,
) -> Result<Tuned, Faults> {
    let (last, points) = (values.count() - 1, GRID.min(values.count()));
    let grid: Vec<_> = (0..points).map(|point| last * point / (points - 1).max(1)).collect();
    for &place in &grid {
        values.apply(game, place)?;
    }
    // The runner's own dice are kept for the answer, so that a plain duel reproduces it.
    let dice = &runner.with_seed(runner.seed().wrapping_add(1));
    let mut search = Search { game, values, sides, target, trials: BTreeMap::new() };
    let reached = runner.stage("Trying values", true, grid.clone(), |place| {
        search.reaches(runner, dice, place, ROUGH)
    });
    let reached: Vec<_> = reached.into_iter().collect::<Result<_, _>>()?;

    runner.progress.stage("Closing in", 1, None);
    let gap = (1..points).find(|&point| reached[point] != reached[0]);
    if let Some(point) = gap {
        let (mut before, mut after) = (grid[point - 1], grid[point]);
        while after - before > 1 {
            let middle = (before + after) / 2;
            let as_before = search.reaches(runner, dice, middle, ROUGH)? == reached[0];
            *(if as_before { &mut before } else { &mut after }) = middle;
        }
        for place in [before, after] {
            search.reaches(runner, dice, place, SHARP)?;
        }
    }

    let mut trials: Vec<_> = std::mem::take(&mut search.trials).into_values().collect();
    let somewhere = |climbs: fn(Estimate, Estimate) -> bool| {
        trials
            .iter()
            .enumerate()
            .any(|(at, one)| trials[at..].iter().any(|later| climbs(one.surely(), later.surely())))
    };
    let monotonic = !(somewhere(|one, later| one.high < later.low)
        && somewhere(|one, later| later.high < one.low));
    trials.sort_by(|one, other| {
        (one.rate().value - target).abs().total_cmp(&(other.rate().value - target).abs())
    });

    // The search favours a value that was lucky, so its own duels cannot vouch for it.
    search.reaches(runner, runner, trials[0].place, SHARP)?;
    trials.splice(..1, search.trials.into_values());
    let best = trials[0].rate();
    let reach = match gap {
        _ if (best.value - target).abs() <= NEAR.max(best.margin()) => Reach::Met,
        _ if !trials[0].surely().outside(target, target) => Reach::Unconfirmed,
        Some(_) => Reach::SteppedOver,
        None => Reach::OutOfReach,
    };
    Ok(Tuned { trials, reach, monotonic })
}
