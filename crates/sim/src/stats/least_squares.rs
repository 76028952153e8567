//! Fits one price to each ship, by least squares on the logarithms of the break-even counts.

use std::iter::zip;

use crate::Estimate;
use crate::stats::Z95;

/// The measured logarithm of the ratio between two ships' worth.
#[derive(Clone, Copy, Debug)]
pub struct LogRatio {
    /// The indices of the two ships. The second is worth `exp(log)` of the first.
    pub ships: [usize; 2],
    /// The natural logarithm of the break-even count.
    pub log: f64,
    /// The standard error of `log`.
    pub error: f64,
}

/// The result of the fit for one ship.
#[derive(Clone, Copy, Debug)]
pub struct FittedPrice {
    /// The fair price of the ship's fighting strength, with an interval from the delta method.
    pub price: Estimate,
    /// The ship's worth as a multiple of that of the weakest ship that ratios link it to.
    pub relative_to_weakest: f64,
}

/// Returns each ship's fair price, or `None` for a ship that is in no ratio. Every ratio has the same
/// weight, since the ratios disagree with each other far more than the dice can explain.
///
/// Each group of linked ships is scaled to keep its total cost. If a `pinned` ship in it is not free, the
/// group keeps the total cost of its pinned ships instead.
pub fn fit_prices(
    costs: &[u128],
    ratios: &[LogRatio],
    pinned: &[usize],
) -> Vec<Option<FittedPrice>> {
    let mut fitted = vec![None; costs.len()];
    for group in connected_components(costs.len(), ratios) {
        let index = |ship: usize| group.binary_search(&ship).ok();
        let edges: Vec<_> = ratios
            .iter()
            .filter_map(|ratio| Some((index(ratio.ships[0])?, index(ratio.ships[1])?, ratio)))
            .collect();
        // Adding 1 everywhere makes the normal equations solvable, and only fixes the scale.
        let mut normal = vec![vec![1.0; group.len()]; group.len()];
        for &(a, b, _) in &edges {
            for (row, column, by) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                normal[row][column] += by;
            }
        }
        let inverse = invert(normal);
        let log_worth =
            |row: &Vec<f64>| edges.iter().map(|&(a, b, ratio)| (row[b] - row[a]) * ratio.log).sum();
        let worths = Vec::from_iter(inverse.iter().map(log_worth).map(libm::exp));
        let weakest = worths.iter().copied().fold(f64::INFINITY, f64::min);

        // The anchors are the ships whose total cost sets the scale.
        let has_pins = group.iter().any(|ship| pinned.contains(ship) && costs[*ship] > 0);
        let anchors = || (0..group.len()).filter(|&at| !has_pins || pinned.contains(&group[at]));
        let total_worth: f64 = anchors().map(|at| worths[at]).sum();
        let total_cost: f64 = anchors().map(|at| costs[group[at]] as f64).sum();
        // This is the derivative of the log of the total worth, with respect to each normal equation.
        let gradient: Vec<f64> = inverse
            .iter()
            .map(|row| anchors().map(|at| row[at] * (worths[at] / total_worth)).sum())
            .collect();
        for ((&ship, row), worth) in zip(&group, &inverse).zip(&worths) {
            let variances = edges.iter().map(|&(a, b, ratio)| {
                ((row[b] - row[a] - gradient[b] + gradient[a]) * ratio.error).powi(2)
            });
            let log = Estimate::around(0.0, Z95 * variances.sum::<f64>().sqrt());
            let price = log.map(|log| libm::exp(log) * total_cost * (worth / total_worth));
            fitted[ship] = Some(FittedPrice { price, relative_to_weakest: worth / weakest });
        }
    }
    fitted
}

/// Returns the sets of two or more ships that ratios link, each in rising order.
fn connected_components(ships: usize, ratios: &[LogRatio]) -> Vec<Vec<usize>> {
    let mut group_of: Vec<_> = (0..ships).collect();
    for ratio in ratios {
        let [kept, merged] = ratio.ships.map(|ship| group_of[ship]);
        if kept != merged {
            group_of.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
        }
    }
    let members = |group| Vec::from_iter((0..ships).filter(|&ship| group_of[ship] == group));
    (0..ships).map(members).filter(|group| group.len() > 1).collect()
}

/// Inverts a matrix by Gauss-Jordan elimination. It must be positive definite, as there is no pivoting.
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
