//! How each side should fight.

use std::collections::BTreeSet;

use seatrial_config::{Game, Side};

use crate::run::pairing::policy_names;
use crate::run::sample::scaled_duels;
use crate::{Effort, Estimate, Paired, Pairing, Runner, Tactics, Tally};

use super::matrix::Row;

const SHARP: f64 = 0.01;
const SHIP_ROUNDS: u64 = 3_000_000;
/// The duels of a small fight that compares own policies with the best.
const COMPARED_DUELS: u64 = 10_000;

/// One policy for one side. A win scores 1 for that side, a loss -1, and all else 0.
#[derive(Clone, Debug)]
pub struct Choice {
    /// Its name.
    pub policy: String,
    /// Its share of the side's best mix.
    pub weight: f64,
    /// Its lowest score against any policy.
    pub worst_case: Estimate,
    /// The enemy's policy that holds it to that.
    pub nemesis: String,
    /// A policy that is never clearly worse than it, and is sometimes clearly better.
    pub dominated_by: Option<String>,
}

/// What one order is worth to a side.
#[derive(Clone, Debug)]
pub struct OrderWorth {
    /// The order.
    pub order: &'static str,
    /// The score that the side loses without it, while both keep their mixes. `None` if going
    /// without it changed no duel.
    pub worth: Option<Estimate>,
}

/// What the study found. Each pair is side a's, then side b's.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Each side's policies, its own first.
    pub choices: [Vec<Choice>; 2],
    /// For each of a's choices, the duels against each of b's.
    pub table: Vec<Vec<Row>>,
    /// The two best mixes against each other.
    pub best: Row,
    /// The orders in each side's mix, the most valuable first.
    pub orders: [Vec<OrderWorth>; 2],
}

/// Solves for the mixes, then measures every policy on fresh dice.
pub async fn tactics(runner: &Runner, game: &Game, sides: [&Side; 2]) -> Advice {
    let is_to_win = runner.tactics == Tactics::Win;
    let runner = &runner.with_tactics(if is_to_win { Tactics::Win } else { Tactics::Best });
    let best = runner.part(0.2).stage("Solving", false, 1).pairing(game, sides).await;
    let sides = best.sides().each_ref();
    let policies = sides.map(|side| runner.pool(game, side));
    let cells =
        Vec::from_iter(policies[0].iter().flat_map(|&a| policies[1].iter().map(move |&b| [a, b])));
    let play = async |runner: Runner, cell| {
        let pairing = Pairing::pure(game, sides, cell);
        Row::new(&runner, &pairing, runner.count(&pairing).await)
    };
    let stage = runner.part(0.6).stage("Playing every policy", false, cells.len());
    let cells = stage.each(cells.into_iter(), play).await;
    drop(stage);
    let rows = Vec::from_iter(cells.chunks(policies[1].len()).map(<[_]>::to_vec));
    let table =
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| cell.judged))));
    let turned: Vec<Vec<_>> = (0..policies[1].len())
        .map(|column| table.iter().map(|row| row[column].mirrored()).collect())
        .collect();

    let name = |side: usize, at: usize| policy_names(game, sides[side], policies[side][at]);
    let choices = [(0, &table), (1, &turned)].map(|(side, table)| {
        let choice = |(at, row): (usize, &Vec<Tally>)| {
            let worst = (0..row.len())
                .min_by(|&one, &other| row[one].score().total_cmp(&row[other].score()))
                .unwrap_or(0);
            let total = |other: &usize| table[*other].iter().map(Tally::score).sum::<f64>();
            let betters = (0..table.len()).filter(|&other| dominates(&table[other], row));
            Choice {
                policy: name(side, at),
                weight: best.mixes()[side].weight(policies[side][at]),
                worst_case: row[worst].score_estimate(),
                nemesis: name(1 - side, worst),
                dominated_by: betters
                    .min_by(|one, other| total(other).total_cmp(&total(one)))
                    .map(|other| name(side, other)),
            }
        };
        table.iter().enumerate().map(choice).collect()
    });
    let row = Row::new(runner, &best, runner.part(0.1).count(&best).await);
    let orders =
        [order_worths(&runner.part(0.5), &best, 0).await, order_worths(runner, &best, 1).await];
    Advice { choices, table: rows, best: row, orders }
}

/// Each pairing with the ships' own policies, and then with both sides' best mixes.
pub async fn own_and_best(runner: &Runner, game: &Game, pairings: &[[Side; 2]]) -> Vec<[Row; 2]> {
    let both = async |runner: Runner, sides: &[Side; 2]| {
        let duels = scaled_duels(COMPARED_DUELS, sides[0].ships() + sides[1].ships());
        let runner = runner.or(Effort::Duels(duels));
        let own =
            Row::fight(&runner.part(0.1).with_tactics(Tactics::Own), game, sides.each_ref()).await;
        [own, Row::fight(&runner.with_tactics(Tactics::Best), game, sides.each_ref()).await]
    };
    runner.stage("Solving tactics", false, pairings.len()).each(pairings.iter(), both).await
}

fn dominates(better: &[Tally], worse: &[Tally]) -> bool {
    let leads = || {
        better.iter().zip(worse).map(|(one, other)| {
            (one.score() - other.score()) / (one.score_error() + other.score_error())
        })
    };
    leads().all(|lead| lead > -1.0) && leads().any(|lead| lead > 3.0)
}

async fn order_worths(runner: &Runner, best: &Pairing, side: usize) -> Vec<OrderWorth> {
    let lines = best.fielded(side).into_iter().flat_map(|policy| best.game().rules().lines(policy));
    let orders: BTreeSet<_> =
        lines.filter(|line| !best.game().catalog().is_moot(line)).map(|line| line.order).collect();
    let forbid = async |runner: Runner, order| {
        let without = best.forbidding(side, order);
        let looks = runner.verdict_looks(&[best, &without], 4_000, 5).await.within(SHIP_ROUNDS);
        let sharp = |paired: &Paired| paired.score_change().margin() <= SHARP;
        let paired = runner.compare_until([best, &without], &looks, sharp).await;
        // What a side loses, its enemy gains.
        let enemys_view = if side == 0 { paired.mirrored() } else { paired };
        OrderWorth { order, worth: paired.differs().then(|| enemys_view.score_change()) }
    };
    let runner = runner.stage("Forbidding each order", false, orders.len());
    let mut worths = runner.each(orders.into_iter(), forbid).await;
    let rank = |order: &OrderWorth| order.worth.map_or(f64::NEG_INFINITY, |worth| worth.value);
    worths.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
    worths
}
