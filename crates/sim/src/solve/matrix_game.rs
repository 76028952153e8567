//! Solves a zero-sum game that is given as a table of scores.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// The same table as the other player sees it.
pub fn transposed(scores: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..scores[0].len()).map(|column| scores.iter().map(|row| -row[column]).collect()).collect()
}

/// What a mix of rows scores against the column that is worst for it.
pub fn guarantee(scores: &[Vec<f64>], mix: &[f64]) -> f64 {
    let against = |column: usize| {
        scores.iter().zip(mix).map(|(row, weight)| row[column] * weight).sum::<f64>()
    };
    (0..scores[0].len()).map(against).fold(f64::INFINITY, f64::min)
}

/// The mix of rows with the highest [`guarantee`]. If one row alone comes within `slack` of that,
/// the first such row is chosen instead, so that noise does not pass for a mixed strategy.
pub fn best_mix(scores: &[Vec<f64>], slack: f64) -> Vec<f64> {
    let pure =
        |row: usize| (0..scores.len()).map(|other| f64::from(other == row)).collect::<Vec<_>>();
    let worst = |row: usize| scores[row].iter().copied().fold(f64::INFINITY, f64::min);
    // The answer is checked by its own guarantee, so a solver's slip can only lose to a pure row.
    let mixed = linear_program(scores).unwrap_or_else(|| pure(0));
    let value = (0..scores.len()).map(worst).fold(guarantee(scores, &mixed), f64::max);
    (0..scores.len()).find(|&row| worst(row) >= value - slack - 1e-9).map_or(mixed, pure)
}

fn linear_program(scores: &[Vec<f64>]) -> Option<Vec<f64>> {
    // Lifting every score to 1 or more changes no strategy, and keeps the numbers of one size.
    let lift = 1.0 - scores.iter().flatten().copied().fold(f64::INFINITY, f64::min);
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let rows: Vec<_> = scores.iter().map(|_| problem.add_var(1.0, (0.0, f64::INFINITY))).collect();
    for column in 0..scores[0].len() {
        let terms: Vec<_> =
            rows.iter().zip(scores).map(|(&row, scores)| (row, scores[column] + lift)).collect();
        problem.add_constraint(terms, ComparisonOp::Ge, 1.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let weights: Vec<_> = rows.iter().map(|&row| solution.var_value(row).max(0.0)).collect();
    let total: f64 = weights.iter().sum();
    Some(weights.iter().map(|weight| weight / total).collect())
}
