//! Fair prices, fitted to break-even counts.

use seatrial_config::{Game, Part, Side};

use super::break_even::BreakEven;
use crate::square::swapped;
use crate::stats::Z95;
use crate::{Estimate, Square};

/// A listed price this share away from the fair one is worth a designer's attention.
pub const MISPRICED: f64 = 0.10;
/// Prices that miss a break-even count by this share do not describe that pairing.
pub const MISFIT: f64 = 0.25;

/// How a listed price stands against the fair one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bargain {
    /// Clearly below it.
    TooCheap,
    /// Near it.
    Fair,
    /// Clearly above it.
    TooDear,
}

/// One ship's worth.
#[derive(Clone, Debug)]
pub struct Price {
    /// One of the ship.
    pub ship: Side,
    /// Its listed price.
    pub cost: u128,
    /// Its fair price. The interval covers dice noise only. `None` if it has no break-even count.
    pub fair: Option<Estimate>,
    /// Its worth in the weakest ship that it can be compared with.
    pub worth: Option<f64>,
}

impl Price {
    /// `None` without a fair price.
    pub fn bargain(&self) -> Option<Bargain> {
        let (fair, cost) = (self.fair?, self.cost as f64);
        Some(match cost {
            _ if cost < fair.low.min(fair.value * (1.0 - MISPRICED)) => Bargain::TooCheap,
            _ if cost > fair.high.max(fair.value * (1.0 + MISPRICED)) => Bargain::TooDear,
            _ => Bargain::Fair,
        })
    }
}

/// A pairing that no one price for each ship can explain.
#[derive(Clone, Debug)]
pub struct Misfit {
    /// The weaker ship, then the stronger.
    pub sides: [Side; 2],
    /// The break-even count that was measured.
    pub count: f64,
    /// The one that the fair prices imply.
    pub implied: f64,
}

/// What the fit found.
#[derive(Clone, Debug)]
pub struct Prices {
    /// In the order of the ships.
    pub prices: Vec<Price>,
    /// The worst first.
    pub misfits: Vec<Misfit>,
}

/// A measured log of the ratio of two ships' worth.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    /// The second is worth `exp(log)` of the first.
    pub ships: [usize; 2],
    /// The natural log of the break-even count.
    pub log: f64,
    /// Its standard error.
    pub error: f64,
}

/// `counts` are those of [`super::break_even::break_evens`] for the same `ships`.
pub fn prices(game: &Game, ships: &[Part], counts: &Square<BreakEven>) -> Prices {
    let sides: Vec<_> =
        ships.iter().map(|&ship| game.side_of([Part { count: 1, ..ship }])).collect();
    let ratios: Vec<_> = counts
        .placed()
        .filter_map(|(ships, found)| {
            let log = found.count.ok()?.map(libm::log);
            Some(Ratio { ships, log: log.value, error: (log.high - log.low) / (2.0 * Z95) })
        })
        .collect();
    let costs: Vec<_> = sides.iter().map(|side| game.cost(side)).collect();
    let fitted = fit(&costs, &ratios);

    let misfit = |ratio: &Ratio| {
        let [a, b] = if ratio.log >= 0.0 { ratio.ships } else { swapped(ratio.ships) };
        let (count, implied) = (libm::exp(ratio.log.abs()), fitted[b]?.1 / fitted[a]?.1);
        ((implied / count - 1.0).abs() > MISFIT).then(|| Misfit {
            sides: [a, b].map(|at| sides[at].clone()),
            count,
            implied,
        })
    };
    let mut misfits: Vec<_> = ratios.iter().filter_map(misfit).collect();
    // Three ships miss by the same amount but for rounding, and then stay in their order.
    misfits.sort_by_key(|misfit| {
        -(1e9 * libm::log(misfit.implied / misfit.count).abs()).round() as i64
    });
    let price = |((ship, cost), fitted): ((Side, u128), &Option<(Estimate, f64)>)| Price {
        ship,
        cost,
        fair: fitted.map(|fitted| fitted.0),
        worth: fitted.map(|fitted| fitted.1),
    };
    Prices { prices: sides.into_iter().zip(costs).zip(&fitted).map(price).collect(), misfits }
}

/// Least squares on the logs, with every ratio weighted alike: the ratios disagree with each other
/// far more than the dice can explain. Each group of ships that ratios link keeps its total cost.
/// Returns each ship's fair price, and its worth in the weakest of its group.
pub fn fit(costs: &[u128], ratios: &[Ratio]) -> Vec<Option<(Estimate, f64)>> {
    let mut fitted = vec![None; costs.len()];
    for group in groups(costs.len(), ratios) {
        let place = |ship: usize| group.binary_search(&ship).ok();
        let edges: Vec<_> = ratios
            .iter()
            .filter_map(|ratio| Some((place(ratio.ships[0])?, place(ratio.ships[1])?, ratio)))
            .collect();
        // Adding 1 everywhere makes the normal equations solvable, and only fixes the scale.
        let mut normal = vec![vec![1.0; group.len()]; group.len()];
        for &(a, b, _) in &edges {
            for (row, column, by) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                normal[row][column] += by;
            }
        }
        let inverse = invert(normal);
        let worth: Vec<f64> = inverse
            .iter()
            .map(|row| {
                libm::exp(edges.iter().map(|&(a, b, ratio)| (row[b] - row[a]) * ratio.log).sum())
            })
            .collect();
        let (all, least) =
            (worth.iter().sum::<f64>(), worth.iter().copied().fold(f64::INFINITY, f64::min));
        let total: f64 = group.iter().map(|&ship| costs[ship] as f64).sum();
        // How the log of the total moves with each ship's equation.
        let pull: Vec<f64> = inverse
            .iter()
            .map(|row| row.iter().zip(&worth).map(|(entry, worth)| entry * worth / all).sum())
            .collect();
        for ((&ship, row), worth) in group.iter().zip(&inverse).zip(&worth) {
            let part = |&(a, b, ratio): &(usize, usize, &Ratio)| {
                ((row[b] - row[a] - pull[b] + pull[a]) * ratio.error).powi(2)
            };
            let log = Estimate::around(0.0, Z95 * edges.iter().map(part).sum::<f64>().sqrt());
            fitted[ship] =
                Some((log.map(|log| libm::exp(log) * total * worth / all), worth / least));
        }
    }
    fitted
}

/// The sets of two or more ships that ratios link, each in rising order.
fn groups(ships: usize, ratios: &[Ratio]) -> Vec<Vec<usize>> {
    let mut group_of: Vec<_> = (0..ships).collect();
    for ratio in ratios {
        let [kept, merged] = ratio.ships.map(|ship| group_of[ship]);
        if kept != merged {
            group_of.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
        }
    }
    let groups = (0..ships)
        .map(|group| (0..ships).filter(|&ship| group_of[ship] == group).collect::<Vec<_>>());
    groups.filter(|group| group.len() > 1).collect()
}

/// Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for step in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[step][step], 1.0);
        matrix[step].iter_mut().for_each(|entry| *entry /= pivot);
        let pivot_row = matrix[step].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(at, _)| *at != step) {
            let factor = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
    }
    matrix
}
