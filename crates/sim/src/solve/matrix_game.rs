//! Solves a two-player zero-sum game, given as the row player's payoff matrix.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// Returns the column player's payoff matrix, which is the negated transpose.
pub fn opponent_view(scores: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..scores[0].len()).map(|column| scores.iter().map(|row| -row[column]).collect()).collect()
}

/// Returns what a mix of rows scores against the column that is worst for it.
fn worst_case(scores: &[Vec<f64>], mix: &[f64]) -> f64 {
    let against = |at: usize| scores.iter().zip(mix).map(|(row, weight)| row[at] * weight).sum();
    (0..scores[0].len()).map(against).fold(f64::INFINITY, f64::min)
}

/// Returns the mix of rows with the highest [`worst_case`]. If a single row comes within `slack` of that,
/// the first such row is chosen instead, so that noise does not pass for a mixed strategy.
pub fn maximin_mix(scores: &[Vec<f64>], slack: f64) -> Vec<f64> {
    let pure = |row: usize| Vec::from_iter((0..scores.len()).map(|at| f64::from(at == row)));
    let worst = |row: usize| scores[row].iter().copied().fold(f64::INFINITY, f64::min);
    // The solver's answer is judged by its own worst case, so a wrong answer can only lose to a single row.
    let mixed = linear_program(scores).unwrap_or_else(|| pure(0));
    let value = (0..scores.len()).map(worst).fold(worst_case(scores, &mixed), f64::max);
    (0..scores.len()).find(|&row| worst(row) >= value - slack - 1e-9).map_or(mixed, pure)
}

fn linear_program(scores: &[Vec<f64>]) -> Option<Vec<f64>> {
    // Shifting every score to 1 or more changes no strategy, and keeps the numbers well scaled.
    let shift = 1.0 - scores.iter().flatten().copied().fold(f64::INFINITY, f64::min);
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let rows: Vec<_> = scores.iter().map(|_| problem.add_var(1.0, (0.0, f64::INFINITY))).collect();
    for column in 0..scores[0].len() {
        let terms: Vec<_> =
            rows.iter().zip(scores).map(|(&row, scores)| (row, scores[column] + shift)).collect();
        problem.add_constraint(terms, ComparisonOp::Ge, 1.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let weights: Vec<_> = rows.iter().map(|&row| solution.var_value(row).max(0.0)).collect();
    let total: f64 = weights.iter().sum();
    Some(weights.iter().map(|weight| weight / total).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solver_finds_known_solutions() {
        let third = 1.0 / 3.0;
        for (scores, mix, value) in [
            (
                vec![vec![0.0, -1.0, 1.0], vec![1.0, 0.0, -1.0], vec![-1.0, 1.0, 0.0]],
                vec![third; 3],
                0.0,
            ),
            (vec![vec![2.0, -1.0], vec![-1.0, 1.0]], vec![0.4, 0.6], 0.2),
            (vec![vec![0.1, 0.9], vec![0.3, 0.4], vec![-1.0, 1.0]], vec![0.0, 1.0, 0.0], 0.3),
            (vec![vec![1.0, -1.0], vec![-0.5, -0.5], vec![-1.0, 1.0]], vec![0.5, 0.0, 0.5], 0.0),
            (vec![vec![-1.0; 2]; 2], vec![1.0, 0.0], -1.0),
        ] {
            let (found, other_side) = (maximin_mix(&scores, 0.0), opponent_view(&scores));
            assert!(
                found.iter().zip(&mix).all(|(found, known)| (found - known).abs() < 1e-7),
                "{found:?}"
            );
            assert!((worst_case(&scores, &found) - value).abs() < 1e-7);
            assert!((worst_case(&other_side, &maximin_mix(&other_side, 0.0)) + value).abs() < 1e-7);
        }
    }
}
