//! How a break-even count changes with the size of the fleets.

use std::collections::BTreeMap;

use seatrial_config::{Game, Part};
use seatrial_kernel::limits;

use super::break_even::{BreakEven, Level, NoCount};
use crate::curve::Curve;
use crate::square::swapped;
use crate::{Estimate, Mirror, Runner, Square};

/// Fleets this near in size stand in for each other.
const NEAR: f64 = 0.05;
const NEAR_FOR_PRICES: f64 = 0.15;

/// Two ships, and how many of the weaker draw level with each of some numbers of the stronger. The
/// weaker are the many, so a count of them is the finer measure, and the other way round is read off it.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// Places among the ships: the weaker, then the stronger.
    pub ships: [usize; 2],
    parts: [Part; 2],
    rungs: BTreeMap<u32, Level>,
}

fn apart(one: f64, other: f64) -> f64 {
    libm::log(one / other).abs()
}

/// The count at a size that lies between two others, each with its own.
fn between(
    (smaller, below): (f64, Estimate),
    (larger, above): (f64, Estimate),
    size: f64,
) -> Estimate {
    let along = apart(size, smaller) / apart(larger, smaller);
    let between = |below: f64, above: f64| below + along * (above - below);
    Estimate {
        value: between(below.value, above.value),
        low: between(below.low, above.low),
        high: between(below.high, above.high),
    }
}

impl Ladder {
    /// One for each two `ships`, from their `counts`.
    pub(super) fn all(ships: &[Part], counts: &Square<BreakEven>) -> Vec<Self> {
        counts.placed().map(|(pair, found)| Self::new(ships, pair, found)).collect()
    }

    pub(super) fn new(ships: &[Part], pair: [usize; 2], found: &BreakEven) -> Self {
        let (pair, found) = if found.weaker_first() {
            (pair, found.clone())
        } else {
            (swapped(pair), found.clone().mirrored())
        };
        Self { ships: pair, parts: pair.map(|at| ships[at]), rungs: [(1, found.level)].into() }
    }

    /// Each number of the stronger that has a count.
    pub fn rungs(&self) -> impl DoubleEndedIterator<Item = (u32, Estimate, &Level)> {
        self.rungs.iter().filter_map(|(&foes, level)| Some((foes, level.count.ok()?, level)))
    }

    /// The one that is nearest to so many of the stronger.
    fn nearest(&self, foes: f64) -> Option<(u32, Estimate, &Level)> {
        self.rungs()
            .min_by(|one, other| apart(one.0.into(), foes).total_cmp(&apart(other.0.into(), foes)))
    }

    /// The count for so many of the stronger, which need not be whole, and the fight that is nearest to that.
    pub(super) fn at(&self, foes: f64) -> Option<(Estimate, &Level)> {
        let (_, nearest, level) = self.nearest(foes)?;
        let sized = || self.rungs().map(|(size, count, _)| (f64::from(size), count));
        let bracket = sized()
            .rfind(|(size, _)| *size < foes)
            .zip(sized().find(|(size, _)| *size > foes))
            .filter(|_| sized().all(|(size, _)| size != foes));
        Some((bracket.map_or(nearest, |(below, above)| between(below, above, foes)), level))
    }

    /// How many of the other ship draw level with `number` of this one, as far as the rungs so far can tell.
    pub(super) fn level_with(&self, ship: usize, number: f64) -> Option<f64> {
        if ship == self.ships[1] {
            return Some(number * self.at(number)?.0.value);
        }
        (0..3).try_fold(1.0, |foes: f64, _| Some(number / self.at(foes.max(1.0))?.0.value))
    }

    /// Whether the limit on ships keeps every fight well below so many of the stronger.
    pub(super) fn stops_short_of(&self, foes: f64) -> bool {
        self.rungs().next_back().is_some_and(|(most, ..)| f64::from(most) < 0.75 * foes.floor())
    }

    /// How many of the weaker, for each of the stronger, draw level with `foes` of those.
    async fn climb(
        &mut self,
        runner: &Runner,
        game: &Game,
        foes: u32,
    ) -> Result<Estimate, NoCount> {
        self.rungs[&1].count?;
        if let (Some((_, count, earlier)), false) =
            (self.nearest(foes.into()), self.rungs.contains_key(&foes))
        {
            if count.value * f64::from(foes) > 1.5 * f64::from(limits::SHIPS) {
                return Err(NoCount::TooMany);
            }
            let level =
                Curve::new(&runner.part(0.3), game, self.parts, foes, Some(earlier)).solve().await;
            self.rungs.insert(foes, level);
        }
        self.rungs[&foes].count
    }

    /// Makes sure of a count for about so many of the stronger, or as many as the limit on ships allows.
    pub(super) async fn reach(&mut self, runner: &Runner, game: &Game, foes: f64) {
        let Some((_, count, _)) = self.nearest(foes.max(1.0)) else { return };
        let foes = foes.min(0.8 * f64::from(limits::SHIPS) / count.value.max(1.0)).max(1.0);
        for whole in [foes.floor(), foes.ceil()] {
            if self
                .nearest(whole)
                .is_some_and(|(known, ..)| apart(known.into(), whole) > NEAR_FOR_PRICES)
            {
                _ = self.climb(runner, game, whole as u32).await;
            }
        }
    }

    /// How many of the other ship, for each of this one, draw level with `number` of this one.
    pub(super) async fn against(
        &mut self,
        runner: &Runner,
        game: &Game,
        ship: usize,
        number: u32,
    ) -> Result<Estimate, NoCount> {
        if ship == self.ships[1] {
            return self.climb(runner, game, number).await;
        }
        self.weaker_for_each(runner, game, number.into())
            .await
            .map(|count| count.map(f64::recip))
            .map_err(NoCount::mirrored)
    }

    /// The count at which the weaker ship's fleet is `number` strong.
    async fn weaker_for_each(
        &mut self,
        runner: &Runner,
        game: &Game,
        number: f64,
    ) -> Result<Estimate, NoCount> {
        let first = self.rungs[&1].count?;
        loop {
            let rungs = || {
                self.rungs().map(|(foes, count, _)| (foes, count, count.value * f64::from(foes)))
            };
            let Some((fewer, below, smaller)) = rungs().rfind(|rung| rung.2 < number) else {
                return Ok(first);
            };
            let (mut count, mut is_near, mut most) =
                (below, apart(smaller, number) < NEAR, limits::SHIPS);
            if let Some((more, above, larger)) = rungs().find(|rung| rung.0 > fewer) {
                count = between((smaller, below), (larger, above), number);
                (is_near, most) = (is_near || apart(larger, number) < NEAR, more - 1);
            }
            if is_near || most == fewer {
                return Ok(count);
            }
            // Just under the limit, a guess that is a little high would find nothing.
            let aim = number.min((1.0 - 0.8 * NEAR) * f64::from(limits::SHIPS));
            self.climb(runner, game, ((aim / count.value).round() as u32).clamp(fewer + 1, most))
                .await?;
        }
    }
}

/// How many of one ship draw level with so many of another.
#[derive(Clone, Debug)]
pub struct Scaled {
    /// Places among the ships: a, then b.
    pub ships: [usize; 2],
    /// How many of b.
    pub b_count: u32,
    /// Of a, for each b.
    pub count: Result<Estimate, NoCount>,
}

/// Each ship against one of each other, and as many as each of `budgets` buys, in the order of the ships.
pub(super) async fn scale(
    runner: &Runner,
    game: &Game,
    ladders: &mut [Ladder],
    budgets: [u128; 2],
) -> Vec<Scaled> {
    let climb = async |runner: Runner, ladder: &mut Ladder| {
        let mut rows = Vec::<Scaled>::new();
        for budget in [0].into_iter().chain(budgets) {
            for (ships, b) in
                [(ladder.ships, ladder.parts[1]), (swapped(ladder.ships), ladder.parts[0])]
            {
                let b_count = game.buy(&game.side_of([b]), budget).ships();
                if rows.iter().all(|row| (row.ships, row.b_count) != (ships, b_count)) {
                    rows.push(Scaled {
                        ships,
                        b_count,
                        count: ladder.against(&runner, game, ships[1], b_count).await,
                    });
                }
            }
        }
        rows
    };
    let mut rows = runner
        .stage("Trying larger fleets", false, ladders.len())
        .each(ladders.iter_mut(), climb)
        .await
        .concat();
    rows.sort_by_key(|row| (row.ships, row.b_count));
    rows
}
