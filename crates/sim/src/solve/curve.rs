//! How the break-even count of two ships changes with the size of the fleets.
//!
//! In this module, `foes` is always a number of the stronger ship.

use std::collections::BTreeMap;

use seatrial_config::{Game, ShipGroup};
use seatrial_kernel::{Outcome, limits};

use super::break_even::{BreakEvenPoint, Measurement, NoCount};
use super::root_finder::{Fidelity, RootFinder};
use crate::float_order::argmin;
use crate::run::pair_table::swapped;
use crate::stats::Z95;
use crate::{Estimate, Runner};

/// The numbers of foes that may be measured. They are about evenly spaced in [`position`].
const GRID: [u32; 15] = [1, 2, 3, 4, 5, 6, 7, 9, 12, 16, 23, 35, 60, 128, 400];
/// A count may be estimated from a measurement that is within this distance in [`position`], and its neighbour.
const NEAR: f64 = 0.05;
/// A measurement with no neighbour must be this near.
const VERY_NEAR: f64 = 0.02;
/// A count may also be interpolated between two measurements that are no further apart than this.
const MAX_GAP: f64 = 0.3;
/// Interpolation adds a calibrated standard error of this share of the change from the nearest measured count.
const INTERPOLATION_ERROR: f64 = 0.25;
/// A fight leaves this share of the limit on ships unused, in case the count turns out higher.
const HEADROOM: f64 = 0.15;

/// A count is close to a straight line in this function of the number of foes.
fn position(foes: f64) -> f64 {
    foes.sqrt().recip()
}

fn distance(foes: impl Into<f64>, other_foes: f64) -> f64 {
    (position(foes.into()) - position(other_foes)).abs()
}

/// How many of the weaker of two ships break even with various numbers of the stronger. The weaker ships
/// are the more numerous, so their count is the finer measure, and the reverse count is derived from it.
#[derive(Clone)]
pub(crate) struct Curve {
    pub game: Game,
    /// The weaker ship, then the stronger.
    pub ships: [ShipGroup; 2],
    /// Whether the caller named the stronger ship first.
    pub is_swapped: bool,
    /// The result for each number of foes that has been measured. There is always one for a single foe.
    results: BTreeMap<u32, Result<Measurement, NoCount>>,
    /// What [`Self::count_against`] has returned, so that it never gives two figures for one fight.
    answers: BTreeMap<(usize, u32), Estimate>,
}

impl Curve {
    /// Finds which ship is the weaker, and how many of it break even with one of the other.
    pub async fn new(
        runner: &Runner,
        game: &Game,
        ships: [ShipGroup; 2],
        fidelity: Fidelity,
    ) -> Self {
        // The order of seats settles a tie, so that the order of naming cannot.
        let is_seated = game.side_of([ships[0]]).sits_first(&game.side_of([ships[1]]));
        let mut curve = Self {
            game: game.clone(),
            ships: if is_seated { ships } else { swapped(ships) },
            is_swapped: !is_seated,
            results: BTreeMap::new(),
            answers: BTreeMap::new(),
        };
        let (means, mut profile) = curve.finder(&runner.subtask(0.1), 1, fidelity).one_ship().await;
        if means.score() > 0.0 {
            curve.ships.reverse();
            curve.is_swapped = is_seated;
            profile = profile.mirrored();
        }
        let start = BreakEvenPoint { count: 1.0, profile, mean_rounds: 1.0, plateau: None };
        let result = match means.win_rate() + means.rate(Outcome::BWins) {
            0.0 => Err(NoCount::Undecided),
            _ => curve.finder(runner, 1, fidelity).solve(&start).await,
        };
        curve.results.insert(1, result);
        curve
    }

    /// Prepares the search against so many foes.
    pub fn finder(&self, runner: &Runner, foes: u32, fidelity: Fidelity) -> RootFinder<'_> {
        RootFinder::new(runner, &self.game, self.ships, foes, fidelity)
    }

    /// Turns the caller's indices for the two ships into the weaker ship's index and the stronger's.
    pub fn weaker_first(&self, indices: [usize; 2]) -> [usize; 2] {
        if self.is_swapped { swapped(indices) } else { indices }
    }

    pub fn against_one(&self) -> Result<&Measurement, NoCount> {
        self.results[&1].as_ref().map_err(|why| *why)
    }

    /// Returns each successful measurement with its number of foes, the fewest first.
    pub fn measurements(&self) -> impl DoubleEndedIterator<Item = (f64, &Measurement)> {
        self.results.iter().filter_map(|(&foes, result)| Some((foes.into(), result.as_ref().ok()?)))
    }

    pub fn nearest(&self, foes: f64) -> Option<(f64, &Measurement)> {
        argmin(self.measurements(), |&(known, _)| distance(known, foes))
    }

    /// Estimates the count against a number of foes, which need not be whole. The estimate lies on the line
    /// through the nearest measurement and another, which is extrapolated only a little way.
    pub fn interpolate(&self, foes: f64) -> Option<Estimate> {
        let (near, nearest) = self.nearest(foes)?;
        let offset = |known: f64| position(known) - position(near);
        let is_below = |known: f64| known < near && (foes < near || offset(known) > 2.0 * NEAR);
        let below = self.measurements().rfind(|&(known, _)| is_below(known));
        let above = self.measurements().find(|&(known, _)| known > near && foes > near);
        let Some((far, other)) = above.or(below) else { return Some(nearest.count()) };
        let along = (offset(foes) / offset(far)).max(-NEAR / offset(far).abs());
        let [near, far] = [nearest, other].map(|measured| measured.count().map(libm::log));
        let shift = along * (far.value - near.value);
        let noise = libm::hypot((1.0 - along) * near.margin(), along * far.margin());
        let noise = noise.max(near.margin().min(far.margin()));
        let margin = libm::hypot(noise, Z95 * INTERPOLATION_ERROR * shift);
        Some(Estimate::around(near.value + shift, margin).map(libm::exp))
    }

    /// Returns the most foes that the weaker ship can break even with, within the limit on ships.
    pub fn max_foes(&self) -> f64 {
        let largest = self.measurements().next_back();
        largest.map_or(1.0, |(_, last)| f64::from(limits::SHIPS) / last.count().value.max(1.0))
    }

    /// Returns the numbers of foes that must be measured before [`Self::interpolate`] can answer for `foes`.
    fn missing(&self, foes: f64) -> Vec<u32> {
        let max_foes = (1.0 - HEADROOM) * self.max_foes();
        let grid = &GRID[..GRID.partition_point(|&size| size == 1 || f64::from(size) <= max_foes)];
        let foes = foes.clamp(1.0, grid[grid.len() - 1].into());
        let is_alone = |size| size == 1 && self.results.len() == 1;
        let is_near =
            |&size: &u32| distance(size, foes) <= if is_alone(size) { VERY_NEAR } else { NEAR };
        let below = self.results.keys().copied().rfind(|&size| size <= foes as u32);
        let above = self.results.keys().copied().find(|&size| size > foes as u32);
        let gap = |(low, high)| distance(low, foes) + distance(high, foes);
        let is_spanned = below.zip(above).is_some_and(|ends: (u32, u32)| gap(ends) <= MAX_GAP);
        if is_spanned || self.results.keys().any(is_near) {
            return Vec::new();
        }
        let above = grid.partition_point(|&size| f64::from(size) < foes);
        let bracket = &grid[above.saturating_sub(1)..=above];
        // The smaller fight is the cheaper, so it is taken if it is near enough.
        let very_near = bracket.iter().find(|&&size| distance(size, foes) <= NEAR / 2.0);
        let near = very_near.or(bracket.iter().find(|size| is_near(size)));
        near.map_or(bracket.into(), |&near| vec![near])
    }

    /// Takes the measurements that [`Self::interpolate`] still needs for so many foes.
    pub async fn extend_to(&mut self, runner: &Runner, foes: f64, fidelity: Fidelity) {
        let Some((known, nearest)) = self.nearest(foes) else { return };
        // A fight that is too large to try every policy starts from the result of one that is small enough.
        let searchable = f64::from(fidelity.full_search_ships) / (1.0 + nearest.point.count);
        let is_between = |&size: &u32| (known + 1.0..=0.7 * searchable).contains(&size.into());
        let intermediate = GRID.into_iter().rfind(is_between).filter(|_| foes > searchable);
        for foes in intermediate.into_iter().chain(self.missing(foes)) {
            if !self.results.contains_key(&foes)
                && let Some((_, start)) = self.nearest(foes.into())
            {
                let result =
                    self.finder(&runner.subtask(0.5), foes, fidelity).solve(&start.point).await;
                self.results.insert(foes, result);
            }
        }
    }

    /// Returns how many of the other ship, for each of this one, break even with `number` of this one.
    /// `ship` is 0 for the weaker and 1 for the stronger. Past the limit on ships, the largest fight that
    /// fits stands in.
    pub async fn count_against(
        &mut self,
        runner: &Runner,
        ship: usize,
        number: u32,
        fidelity: Fidelity,
    ) -> Result<Estimate, NoCount> {
        let as_asked = |why: NoCount| if ship == 0 { why.mirrored() } else { why };
        let against_one = self.against_one().map_err(as_asked)?.count();
        if let Some(&count) = self.answers.get(&(ship, number)) {
            return Ok(count);
        }
        let count_at = |curve: &Self, foes: f64| curve.interpolate(foes).unwrap_or(against_one);
        // The foes that match a number of the weaker ship are found by fixed-point iteration.
        let foes = |curve: &Self| match ship {
            0 => (0..4).fold(1.0, |foes, _| (number as f64 / count_at(curve, foes).value).max(1.0)),
            _ => number.into(),
        };
        for _ in 0..2 {
            self.extend_to(&runner.subtask(0.7), foes(self), fidelity).await;
        }
        let foes = foes(self);
        match self.results.iter().find(|&(&size, _)| distance(size, foes) <= NEAR) {
            Some((_, Err(NoCount::OutOfReach(0)))) => return Err(NoCount::TooMany),
            Some((_, Err(why))) => return Err(as_asked(*why)),
            _ => {}
        }
        let count = count_at(self, foes).map(|count| if ship == 0 { count.recip() } else { count });
        self.answers.insert((ship, number), count);
        Ok(count)
    }
}
