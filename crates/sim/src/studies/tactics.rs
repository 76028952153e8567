//! How each side should fight: the payoff matrix of the policies, and its equilibrium.

use std::collections::BTreeSet;

use seatrial_config::{Game, Side};

use crate::float_order::{argmin, sort_descending};
use crate::run::pairing::policy_names;
use crate::run::sample::scaled_duels;
use crate::run::stopping::Schedule;
use crate::{Effort, Estimate, PairedTally, Pairing, Runner, Tactics, Tally};

use super::matrix::MatrixRow;

const TARGET_MARGIN: f64 = 0.01;
const SCHEDULE: Schedule = Schedule { first: 4_000, looks: 5, max_ship_rounds: 3_000_000 };
/// The duels of a small fight that compares own policies with the best.
const COMPARED_DUELS: u64 = 10_000;

/// One policy for one side. A win scores 1 for that side, a loss -1, and all else 0.
#[derive(Clone, Debug)]
pub struct PolicySummary {
    /// The policy's name.
    pub policy: String,
    /// The policy's probability in the side's best mix.
    pub weight: f64,
    /// The policy's lowest score against any enemy policy.
    pub worst_case: Estimate,
    /// The enemy policy that gives the lowest score.
    pub best_response: String,
    /// Another policy that is never clearly worse than this one, and is sometimes clearly better.
    pub dominated_by: Option<String>,
}

/// What one order is worth to a side.
#[derive(Clone, Debug)]
pub struct OrderWorth {
    /// The order's name.
    pub order: &'static str,
    /// The score that the side loses without the order, while both sides keep their mixes. It is `None` if
    /// forbidding the order changed no duel.
    pub worth: Option<Estimate>,
}

/// The result of the study. Each array holds side a's value, then side b's.
#[derive(Clone, Debug)]
pub struct TacticsResult {
    /// Each side's policies, its own first.
    pub policies: [Vec<PolicySummary>; 2],
    /// The payoff matrix, with a row for each of side a's policies and a column for each of side b's.
    pub table: Vec<Vec<MatrixRow>>,
    /// The result of the two best mixes against each other.
    pub best: MatrixRow,
    /// The orders in each side's mix, the most valuable first.
    pub orders: [Vec<OrderWorth>; 2],
}

/// Solves for the mixes, then measures every policy on fresh dice.
pub async fn tactics(runner: &Runner, game: &Game, sides: [&Side; 2]) -> TacticsResult {
    let is_to_win = runner.tactics == Tactics::Win;
    let runner = &runner.with_tactics(if is_to_win { Tactics::Win } else { Tactics::Best });
    let best = runner.subtask(0.2).stage("Solving", false, 1).pairing(game, sides).await;
    let sides = best.sides();
    let policies = sides.each_ref().map(|side| runner.policy_set(game, side));
    let cells =
        Vec::from_iter(policies[0].iter().flat_map(|&a| policies[1].iter().map(move |&b| [a, b])));
    let fight =
        async |runner, cell| MatrixRow::measure(&runner, &Pairing::pure(game, sides, cell)).await;
    let stage = runner.subtask(0.6).stage("Playing every policy", false, cells.len());
    let cells = stage.fan_out(cells, fight).await;
    drop(stage);
    let rows = Vec::from_iter(cells.chunks(policies[1].len()).map(<[_]>::to_vec));
    let table =
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| cell.judged))));
    let mirrored: Vec<Vec<_>> = (0..policies[1].len())
        .map(|column| table.iter().map(|row| row[column].mirrored()).collect())
        .collect();

    let name = |side: usize, at: usize| policy_names(game, &sides[side], policies[side][at]);
    let summaries = [(0, &table), (1, &mirrored)].map(|(side, table)| {
        let choice = |(at, row): (usize, &Vec<Tally>)| {
            let worst = argmin(0..row.len(), |&column| row[column].score()).unwrap_or(0);
            let total = |other: &usize| table[*other].iter().map(Tally::score).sum::<f64>();
            let dominant = (0..table.len()).filter(|&other| dominates(&table[other], row));
            PolicySummary {
                policy: name(side, at),
                weight: best.mixes[side].probability(policies[side][at]),
                worst_case: row[worst].score_estimate(),
                best_response: name(1 - side, worst),
                dominated_by: argmin(dominant, |other| -total(other))
                    .map(|other| name(side, other)),
            }
        };
        table.iter().enumerate().map(choice).collect()
    });
    let row = MatrixRow::measure(&runner.subtask(0.1), &best).await;
    let orders =
        [order_worths(&runner.subtask(0.5), &best, 0).await, order_worths(runner, &best, 1).await];
    TacticsResult { policies: summaries, table: rows, best: row, orders }
}

/// Fights each pairing with the ships' own policies, and then with both sides' best mixes.
pub async fn own_and_best(
    runner: &Runner,
    game: &Game,
    pairings: &[[Side; 2]],
) -> Vec<[MatrixRow; 2]> {
    let both = async |runner: Runner, [a, b]: &[Side; 2]| {
        let duels = scaled_duels(COMPARED_DUELS, a.ship_count() + b.ship_count());
        let runner = runner.with_default_effort(Effort::Duels(duels));
        let own =
            MatrixRow::fight(&runner.subtask(0.1).with_tactics(Tactics::Own), game, [a, b]).await;
        [own, MatrixRow::fight(&runner.with_tactics(Tactics::Best), game, [a, b]).await]
    };
    runner.stage("Solving tactics", false, pairings.len()).fan_out(pairings, both).await
}

fn dominates(better: &[Tally], worse: &[Tally]) -> bool {
    let z_scores = Vec::from_iter(better.iter().zip(worse).map(|(one, other)| {
        (one.score() - other.score()) / (one.score_error() + other.score_error())
    }));
    z_scores.iter().all(|&z| z > -1.0) && z_scores.iter().any(|&z| z > 3.0)
}

async fn order_worths(runner: &Runner, best: &Pairing, side: usize) -> Vec<OrderWorth> {
    let lines = best.policies_used(side).into_iter().flat_map(|at| best.game.rules().lines(at));
    let lines = lines.filter(|line| !best.game.catalog().has_no_effect(line));
    let orders = BTreeSet::from_iter(lines.map(|line| line.order));
    let forbid = async |runner: Runner, order| {
        let without = best.forbidding(side, order);
        let looks = runner.looks(&[best, &without], SCHEDULE).await;
        let is_precise = |paired: &PairedTally| paired.score_change().margin() <= TARGET_MARGIN;
        let paired = runner.compare_until([best, &without], &looks, is_precise).await;
        // What a side loses, its enemy gains.
        let enemys_view = if side == 0 { paired.mirrored() } else { paired };
        OrderWorth { order, worth: paired.differs().then(|| enemys_view.score_change()) }
    };
    let runner = runner.stage("Forbidding each order", false, orders.len());
    let mut worths = runner.fan_out(orders, forbid).await;
    sort_descending(&mut worths, |order| {
        order.worth.map_or(f64::NEG_INFINITY, |worth| worth.value)
    });
    worths
}
