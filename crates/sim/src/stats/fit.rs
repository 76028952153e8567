//! One price for each ship, fitted to how many of each equal another.

use crate::Estimate;
use crate::stats::Z95;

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

/// Least squares on the logs, with every ratio weighted alike: the ratios disagree with each other
/// far more than the dice can explain. Each group of ships that ratios link keeps its total cost,
/// or else the total of those among them that are `pinned`, unless those are all free.
/// Returns each ship's fair price, and its worth in the weakest of its group.
pub fn fit(costs: &[u128], ratios: &[Ratio], pinned: &[usize]) -> Vec<Option<(Estimate, f64)>> {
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
        let least = worth.iter().copied().fold(f64::INFINITY, f64::min);
        // The ships whose cost is kept.
        let is_pinned = |at: usize| pinned.contains(&group[at]);
        let has_pins = (0..group.len()).any(|at| is_pinned(at) && costs[group[at]] > 0);
        let is_kept = |at: usize| !has_pins || is_pinned(at);
        let kept = Vec::from_iter(
            worth.iter().enumerate().map(|(at, worth)| if is_kept(at) { *worth } else { 0.0 }),
        );
        let all: f64 = kept.iter().sum();
        let total: f64 =
            (0..group.len()).filter(|&at| is_kept(at)).map(|at| costs[group[at]] as f64).sum();
        // How the log of the total moves with each ship's equation.
        let pull: Vec<f64> = inverse
            .iter()
            .map(|row| row.iter().zip(&kept).map(|(entry, worth)| entry * (worth / all)).sum())
            .collect();
        for ((&ship, row), worth) in group.iter().zip(&inverse).zip(&worth) {
            let part = |&(a, b, ratio): &(usize, usize, &Ratio)| {
                ((row[b] - row[a] - pull[b] + pull[a]) * ratio.error).powi(2)
            };
            let log = Estimate::around(0.0, Z95 * edges.iter().map(part).sum::<f64>().sqrt());
            fitted[ship] =
                Some((log.map(|log| libm::exp(log) * total * (worth / all)), worth / least));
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
