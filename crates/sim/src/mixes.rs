//! Finds each side's best mix of policies for one pairing.
//!
//! The search has its own dice and its own effort. So the mixes depend only on the game, the sides
//! and the seed, and whatever is then measured with them is free of the luck that chose them.

use std::collections::BTreeSet;

use seatrial_config::{Game, Part, Side};

use crate::runner::Branch;
use crate::solver::{best_mix, transposed};
use crate::square::swapped;
use crate::stopping::is_spent;
use crate::{Estimate, Mix, Pairing, Runner, Tactics, Tally};

/// How hard a search tries.
struct Care {
    /// For the largest fleets, and for the smallest.
    first_duels: [u64; 2],
    /// The standard error at which a score is known well enough.
    sharp: f64,
    ship_rounds_per_cell: u64,
}

const FINE: Care = Care { first_duels: [200; 2], sharp: 0.003, ship_rounds_per_cell: 2_000_000 };
/// Pricing needs a search for every size of fleet. The larger the fleets, the less a small error in the
/// score moves the count at which they are level.
const ROUGH: Care = Care { first_duels: [8, 64], sharp: 0.015, ship_rounds_per_cell: 120_000 };
const ROUT: f64 = 0.9;
/// Long fights stay noisy. Past this much, the better-looking policy is a safer guess than the first.
const MOST_SLACK: f64 = 0.03;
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
    /// Seats two sides under this runner's budget and tactics.
    pub async fn pairing(&self, game: &Game, asked: [&Side; 2]) -> Pairing {
        let Some(budget) = self.budget else { return self.seat(game, asked, None).await.0 };
        let mut pairing =
            self.seat(game, asked.map(|side| game.buy(side, budget)).each_ref(), None).await.0;
        pairing.bought_from = Some((budget, asked.map(Side::clone)));
        pairing
    }

    /// `likely` are the best mixes of a fight much like this one. The number is the doubt that the search
    /// leaves: about how much more score another policy might get either side.
    pub(crate) async fn seat(
        &self,
        game: &Game,
        sides: [&Side; 2],
        likely: Option<[&Mix; 2]>,
    ) -> (Pairing, f64) {
        // Boxed, so that the many pairings that need no search stay small.
        let search = |sides, likely| {
            Box::pin(best(self.part(0.3).branch(Branch::Mixes), game, sides, likely))
        };
        let (mixes, doubt) = match self.tactics {
            Tactics::Own => return (pure(game, sides, [None; 2]), 0.0),
            Tactics::Best if sides[0].sits_first(sides[1]) => search(sides, likely).await,
            Tactics::Best => {
                let (mixes, doubt) = search(swapped(sides), likely.map(swapped)).await;
                (swapped(mixes), doubt)
            }
        };
        (Pairing::new(game, sides, mixes, [None; 2]), doubt)
    }
}

/// One side's view of the table of scores.
struct View {
    scores: Vec<Vec<f64>>,
    errors: Vec<Vec<f64>>,
}

impl View {
    /// A row's score against the other side's mix, give or take one standard error.
    fn against(&self, row: usize, theirs: &[f64]) -> Estimate {
        let score: f64 =
            self.scores[row].iter().zip(theirs).map(|(score, weight)| score * weight).sum();
        let variance: f64 = self.errors[row]
            .iter()
            .zip(theirs)
            .map(|(error, weight)| (error * weight).powi(2))
            .sum();
        Estimate::around(score, variance.sqrt())
    }

    /// The best mix of some rows against some columns, with a weight for every row.
    fn solve(&self, [rows, columns]: [&BTreeSet<usize>; 2], slack: f64) -> Vec<f64> {
        let scores =
            Vec::from_iter(rows.iter().map(|&row| {
                Vec::from_iter(columns.iter().map(|&column| self.scores[row][column]))
            }));
        let mut mix = vec![0.0; self.scores.len()];
        rows.iter().zip(best_mix(&scores, slack)).for_each(|(&row, weight)| mix[row] = weight);
        mix
    }

    /// Policies that met the same dice with the very same result leave none.
    fn doubt(&self, own: &[f64], theirs: &[f64]) -> f64 {
        let scores = Vec::from_iter((0..own.len()).map(|row| self.against(row, theirs)));
        let value: f64 = scores.iter().zip(own).map(|(score, weight)| score.value * weight).sum();
        scores
            .iter()
            .filter(|score| score.value != value)
            .map(|score| score.high - value)
            .fold(0.0, f64::max)
    }

    fn best_reply(
        &self,
        rows: impl Iterator<Item = usize>,
        theirs: &[f64],
    ) -> Option<(usize, Estimate)> {
        rows.map(|row| (row, self.against(row, theirs)))
            .min_by(|one, other| other.1.value.total_cmp(&one.1.value))
    }
}

fn views(cells: &[Vec<Tally>], is_mirror: bool) -> [View; 2] {
    let table = |of: fn(&Tally) -> f64| {
        Vec::from_iter(cells.iter().map(|row| {
            Vec::from_iter(row.iter().map(|cell| if cell.duels() > 0 { of(cell) } else { 0.0 }))
        }))
    };
    let (mut scores, errors) = (table(Tally::score), table(Tally::score_error));
    if is_mirror {
        // A mirror match is even, so each score is measured twice.
        let other_way = transposed(&scores);
        scores
            .iter_mut()
            .flatten()
            .zip(other_way.iter().flatten())
            .for_each(|(one, other)| *one = (*one + other) / 2.0);
    }
    let other_side = View { scores: transposed(&scores), errors: transposed(&errors) };
    [View { scores, errors }, other_side]
}

/// A rough search starts from a few policies, and lets another in only when it beats them against the
/// enemy's mix. So most cells of the table are never fought.
async fn best(
    runner: Runner,
    game: &Game,
    sides: [&Side; 2],
    likely: Option<[&Mix; 2]>,
) -> ([Mix; 2], f64) {
    let (care, is_mirror) = (if runner.is_pricing { ROUGH } else { FINE }, sides[0] == sides[1]);
    let is_rough = runner.is_pricing && !is_mirror;
    let policies = sides.map(|side| {
        let is_settled =
            |part: &Part| part.policy.is_some() || game.catalog().ships[part.ship].names_policy;
        if runner.keeps_own_policy && side.parts().iter().all(is_settled) {
            vec![None]
        } else {
            choices(game, side)
        }
    });
    let first_duels = (3_000 / u64::from(sides[0].ships() + sides[1].ships()))
        .clamp(care.first_duels[0], care.first_duels[1]);
    let sizes = policies.each_ref().map(Vec::len);
    let mut admitted = [0, 1].map(|side| {
        let is_likely = |&at: &usize| {
            !is_rough
                || at == 0
                || likely.is_some_and(|mixes| mixes[side].weight(policies[side][at]) > 0.0)
        };
        BTreeSet::from_iter((0..sizes[side]).filter(is_likely))
    });
    let (mut cells, mut wanted) =
        (vec![vec![Tally::default(); sizes[1]]; sizes[0]], BTreeSet::new());
    let every_cell =
        || (0..sizes[0]).flat_map(|row| (0..sizes[1]).map(move |column| [row, column]));
    let mut is_doubting = false;
    loop {
        let was_doubting = std::mem::take(&mut is_doubting);
        let is_admitted = |&[row, column]: &[usize; 2]| {
            admitted[0].contains(&row) && admitted[1].contains(&column)
        };
        wanted.extend(
            every_cell()
                .filter(is_admitted)
                .filter(|&[row, column]| cells[row][column].duels() == 0),
        );
        let fight = async |runner: Runner, &[row, column]: &[usize; 2]| {
            let (pairing, mut cell) =
                (pure(game, sides, [policies[0][row], policies[1][column]]), cells[row][column]);
            let duels = cell.duels();
            if duels == 0
                || (cell.score_error() > care.sharp
                    && !is_spent(&pairing, &cell, care.ship_rounds_per_cell))
            {
                runner.extend([&pairing], &mut cell, first_duels.max(2 * duels)).await;
            }
            runner.judged(cell)
        };
        let mut fought = false;
        for (&[row, column], cell) in
            wanted.iter().zip(runner.part(0.2).each(wanted.iter(), fight).await)
        {
            fought |= std::mem::replace(&mut cells[row][column], cell) != cell;
        }

        let views = views(&cells, is_mirror);
        let noise = every_cell()
            .filter(is_admitted)
            .map(|[row, column]| views[0].errors[row][column])
            .fold(care.sharp, f64::max);
        let slack = if is_rough { noise.min(MOST_SLACK) } else { care.sharp };
        let mixes =
            [0, 1].map(|side| views[side].solve([&admitted[side], &admitted[1 - side]], slack));
        let is_untried = |&[row, column]: &[usize; 2]| {
            cells[row][column].duels() == 0 && mixes[0][row] + mixes[1][column] > 0.0
        };
        wanted = every_cell().filter(is_untried).collect();
        if !wanted.is_empty() {
            continue;
        }

        let (mut has_newcomer, mut at_best) = (false, [0.0; 2]);
        for (side, view) in views.iter().enumerate() {
            let [so_far, of_all] = [
                view.best_reply(admitted[side].iter().copied(), &mixes[1 - side]),
                view.best_reply(0..sizes[side], &mixes[1 - side]),
            ];
            let Some(((_, so_far), (row, score))) = so_far.zip(of_all) else { continue };
            let is_better = score.value > so_far.value + score.margin().min(MOST_SLACK);
            has_newcomer |= is_better && admitted[side].insert(row);
            at_best[side] = score.value;
        }
        if has_newcomer {
            continue;
        }
        // Where one side nearly always wins, whatever the other does, it matters little how.
        let is_clear = is_rough && at_best[0].min(at_best[1]) <= -ROUT;
        if is_clear || (!fought && was_doubting) {
            let doubt =
                views[0].doubt(&mixes[0], &mixes[1]).max(views[1].doubt(&mixes[1], &mixes[0]));
            return ([0, 1].map(|side| rounded(&policies[side], &mixes[side])), doubt);
        }
        is_doubting = true;
        wanted.extend(in_doubt(&views[0], &mixes[0], &mixes[1]));
        wanted.extend(in_doubt(&views[1], &mixes[1], &mixes[0]).into_iter().map(swapped));
    }
}

/// The cells that decide which rows are best against the other player's mix. If only one row can
/// be, and no mix is in use, there are none.
fn in_doubt(view: &View, own: &[f64], theirs: &[f64]) -> Vec<[usize; 2]> {
    let against = |row: usize| {
        let score = view.against(row, theirs);
        Estimate::around(score.value, DOUBT * score.margin())
    };
    let bar = (0..own.len()).map(|row| against(row).low).fold(f64::NEG_INFINITY, f64::max);
    let contenders: Vec<_> =
        (0..own.len()).filter(|&row| own[row] > 0.0 || against(row).high >= bar).collect();
    let used = (0..theirs.len()).filter(|&column| theirs[column] > 0.0 && contenders.len() > 1);
    used.flat_map(|column| contenders.iter().map(move |&row| [row, column])).collect()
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
