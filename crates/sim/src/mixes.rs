//! Finds each side's best mix of policies for one pairing.
//!
//! The search has its own dice and its own effort. So the mixes depend only on the game, the sides
//! and the seed, and whatever is then measured with them is free of the luck that chose them.

use seatrial_config::{Game, Side};

use crate::runner::Branch;
use crate::solver::{best_mix, transposed};
use crate::square::swapped;
use crate::stopping::is_spent;
use crate::{Mix, Pairing, Runner, Tactics, Tally};

const FIRST_DUELS: u64 = 200;
/// The standard error at which a score is known well enough.
const SHARP: f64 = 0.003;
const SHIP_ROUNDS_PER_CELL: u64 = 2_000_000;
/// A policy stays in the running while it is within this many standard errors of the best.
const DOUBT: f64 = 3.5;

/// The policies that a side can choose from, its first ship's own first. A side that names a
/// policy for all its ships has no choice.
pub(crate) fn choices(game: &Game, side: &Side) -> Vec<Option<usize>> {
    let Some(free) = side.parts().iter().find(|part| part.policy.is_none()) else {
        return vec![None];
    };
    let own = game.catalog().ships[free.ship].policy;
    let mut policies: Vec<_> = (0..game.catalog().policies.len()).collect();
    // By name, so that the order of the game file does not count.
    policies.sort_by_key(|&policy| (policy != own, game.catalog().policies[policy].to_lowercase()));
    policies.into_iter().map(Some).collect()
}

pub(crate) fn pure(game: &Game, sides: [&Side; 2], policies: [Option<usize>; 2]) -> Pairing {
    Pairing::new(game, sides, policies.map(Mix::only), [None; 2])
}

impl Runner {
    /// Seats two sides under this runner's tactics.
    pub async fn pairing(&self, game: &Game, sides: [&Side; 2]) -> Pairing {
        // Boxed, so that the many pairings that need no search stay small.
        let search = |sides| Box::pin(best(self.part(0.3).branch(Branch::Mixes), game, sides));
        let mixes = match self.tactics {
            Tactics::Own => return pure(game, sides, [None; 2]),
            Tactics::Best if sides[0].sits_first(sides[1]) => search(sides).await,
            Tactics::Best => swapped(search(swapped(sides)).await),
        };
        Pairing::new(game, sides, mixes, [None; 2])
    }
}

async fn best(runner: Runner, game: &Game, [a, b]: [&Side; 2]) -> [Mix; 2] {
    let [rows, columns] = [a, b].map(|side| choices(game, side));
    let mut cells = vec![vec![Tally::default(); columns.len()]; rows.len()];
    let mut wanted: Vec<_> = (0..rows.len())
        .flat_map(|row| (0..columns.len()).map(move |column| (row, column)))
        .collect();
    loop {
        let fight = async |runner: Runner, &(row, column): &(usize, usize)| {
            let (pairing, mut cell) =
                (pure(game, [a, b], [rows[row], columns[column]]), cells[row][column]);
            let duels = cell.duels();
            if duels == 0
                || (cell.score_error() > SHARP && !is_spent(&pairing, &cell, SHIP_ROUNDS_PER_CELL))
            {
                runner.extend([&pairing], &mut cell, FIRST_DUELS.max(2 * duels)).await;
            }
            cell
        };
        let mut fought = false;
        for (&(row, column), cell) in
            wanted.iter().zip(runner.part(0.2).each(wanted.iter(), fight).await)
        {
            fought |= std::mem::replace(&mut cells[row][column], cell) != cell;
        }
        let table = |of: &dyn Fn(&Tally) -> f64| {
            cells.iter().map(|row| row.iter().map(of).collect()).collect::<Vec<Vec<_>>>()
        };
        let (mut scores, errors) = (table(&Tally::score), table(&Tally::score_error));
        if a == b {
            // A mirror match is even, so each score is measured twice.
            let other_way = transposed(&scores);
            scores
                .iter_mut()
                .flatten()
                .zip(other_way.iter().flatten())
                .for_each(|(one, other)| *one = (*one + other) / 2.0);
        }
        let flipped = transposed(&scores);
        let (of_a, of_b) = (best_mix(&scores, SHARP), best_mix(&flipped, SHARP));
        if !fought {
            return [rounded(&rows, &of_a), rounded(&columns, &of_b)];
        }
        wanted = in_doubt(&scores, &errors, &of_a, &of_b);
        wanted.extend(
            in_doubt(&flipped, &transposed(&errors), &of_b, &of_a)
                .into_iter()
                .map(|(column, row)| (row, column)),
        );
        wanted.sort_unstable();
        wanted.dedup();
    }
}

/// The cells that decide which rows are best against the other player's mix. If only one row can
/// be, and no mix is in use, there are none.
fn in_doubt(
    scores: &[Vec<f64>],
    errors: &[Vec<f64>],
    own: &[f64],
    theirs: &[f64],
) -> Vec<(usize, usize)> {
    let against = |row: usize| {
        let score: f64 = scores[row].iter().zip(theirs).map(|(score, weight)| score * weight).sum();
        let variance: f64 =
            errors[row].iter().zip(theirs).map(|(error, weight)| (error * weight).powi(2)).sum();
        crate::Estimate::around(score, DOUBT * variance.sqrt())
    };
    let bar = (0..scores.len()).map(|row| against(row).low).fold(f64::NEG_INFINITY, f64::max);
    let contenders: Vec<_> =
        (0..scores.len()).filter(|&row| own[row] > 0.0 || against(row).high >= bar).collect();
    let used = (0..theirs.len()).filter(|&column| theirs[column] > 0.0 && contenders.len() > 1);
    used.flat_map(|column| contenders.iter().map(move |&row| (row, column))).collect()
}

/// To whole parts in a thousand, which keyed dice can draw exactly.
fn rounded(policies: &[Option<usize>], weights: &[f64]) -> Mix {
    let (mut so_far, mut given) = (0.0, 0);
    let parts = policies.iter().zip(weights).map(|(&policy, weight)| {
        so_far += weight;
        let reached = (so_far * f64::from(Mix::WHOLE)).round() as u32;
        (policy, reached - std::mem::replace(&mut given, reached))
    });
    Mix { parts: parts.filter(|part| part.1 > 0).collect() }
}
