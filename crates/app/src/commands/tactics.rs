//! `tactics`: how each side should fight.

use seatrial_sim::studies::tactics::{OrderWorth, PolicySummary, TacticsResult, tactics};

use crate::columns::add_dot_plot;
use crate::pairings::{SCORE_KEYS, WORTH_KEYS, duel_columns, outcome_columns, stalemates};
use crate::phrases::side_labels;
use crate::prelude::*;

/// An order that is shown to lose this much score gets a finding.
const HARMFUL_SCORE: f64 = 0.01;

/// How should each side fight? Plays every policy against every policy
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial tactics raider lantern
  seatrial tactics lancer corsair --game vessel

A win scores +1, a loss -1, and anything else 0. `--tactics best` makes the other commands use the mixes found here.")]
pub struct Tactics {
    /// One side. A ship that names a policy keeps it
    a: String,
    /// The other side
    b: String,
}

impl Runnable for Tactics {
    async fn run(&self, inputs: Inputs<'_>) -> Result<Document, Faults> {
        let (context, sides) = inputs.finish_with_pair([&self.a, &self.b])?;
        let result = tactics(&context.runner, &context.game, sides.each_ref()).await;
        let names = side_labels(&sides);
        let mut document = context.document(format!("Tactics for {}", versus(&sides)));
        store(&mut document, &result);
        show_scores(&mut document, &context.runner, &result, &names);
        for (side, name) in names.iter().enumerate() {
            show_side(&mut document, &result, side, name);
            add_findings(&mut document, name, &result.policies[side], &result.orders[side]);
        }
        document.heading("With both best mixes");
        outcome_columns().show(&mut document, [&result.best]);

        document.findings.extend(stalemates(&context.game, [&result.best]));
        let score = with_interval(result.best.judged.score_estimate(), Unit::Signed);
        document
            .finding(message!("Then {} scores {score}, where 0 is even.", Term::side(&names[0])));
        document.findings.extend(context.assumptions([result.best.assumed]));
        Ok(document)
    }
}

/// Pairs each item of a side's list with that side.
fn rows_of<T>(lists: &[Vec<T>; 2], side: usize) -> impl Iterator<Item = (usize, &T)> {
    lists[side].iter().map(move |item| (side, item))
}

fn policy_columns(result: &TacticsResult) -> Columns<'_, (usize, &PolicySummary)> {
    let worst_keys = ["worst_case", "worst_low", "worst_high"];
    Columns::<(usize, &PolicySummary)>::new()
        .stored("side", |&(side, _)| SIDE_LETTERS[side].into())
        .both("policy", "Policy", |(_, policy)| Cell::text(&policy.policy))
        .both("weight", "Use", |(_, policy)| Cell::rate(policy.weight))
        .estimate(worst_keys, &["Worst case", INTERVAL], Unit::Signed, |(_, policy)| {
            policy.worst_case
        })
        .both("worst_against", "against", |(_, policy)| Cell::text(&policy.best_response))
        .both("dominated_by", "Dominated by", |(_, policy)| policy.dominated_by.as_deref().into())
        .stored("ships", |&(side, _)| Cell::text(&result.best.sides[side]))
}

fn order_columns<'a>() -> Columns<'a, (usize, &'a OrderWorth)> {
    Columns::<(usize, &OrderWorth)>::new()
        .stored("side", |&(side, _)| SIDE_LETTERS[side].into())
        .both("order", "Order", |(_, order)| order.order.into())
        .estimate(WORTH_KEYS, &["Worth", INTERVAL], Unit::Signed, |(_, order)| order.worth)
}

fn store(document: &mut Document, result: &TacticsResult) {
    let policies = (0..2).flat_map(|side| rows_of(&result.policies, side));
    policy_columns(result).store(document, "tactics", policies);
    duel_columns(seatrial_sim::Tactics::Own, None)
        .estimate(SCORE_KEYS, &[], Unit::Signed, |row| row.judged.score_estimate())
        .store(document, "scores", result.table.iter().flatten());
    let orders = (0..2).flat_map(|side| rows_of(&result.orders, side));
    order_columns().store(document, "orders", orders);
}

/// Shows the payoff matrix: side a's score with each of its policies against each of side b's.
fn show_scores(
    document: &mut Document,
    runner: &Runner,
    result: &TacticsResult,
    [a, b]: &[String; 2],
) {
    document
        .text(format!("The score of {a} with each policy (rows) against each of {b} (columns):"));
    let mut columns =
        Columns::<usize>::new().shown("", |&row| Cell::text(&result.policies[0][row].policy));
    for (column, policy) in result.policies[1].iter().enumerate() {
        columns = columns.shown(&policy.policy, move |&row| {
            let score = result.table[row][column].judged.score();
            Cell::Number((100.0 * score).round() / 100.0, Unit::Signed)
        });
    }
    columns.show(document, 0..result.table.len());
    let margins = result.table.iter().flatten().map(|row| row.judged.score_estimate().margin());
    let margin = margins.fold(0.0, f64::max);
    let plays_to_win = runner.tactics() == seatrial_sim::Tactics::Win;
    let loss = if plays_to_win { "a loss or a flight" } else { "a loss" };
    document.note(format!(
        "A win is +1, {loss} -1, and all else 0. Each 95% interval is within ±{margin:.3}."
    ));
}

fn show_side(document: &mut Document, result: &TacticsResult, side: usize, name: &str) {
    document.heading(format!("Policies for {name}"));
    policy_columns(result).show(document, rows_of(&result.policies, side));
    let (measured, unused): (Vec<_>, Vec<_>) =
        rows_of(&result.orders, side).partition(|(_, order)| order.worth.is_some());
    if !measured.is_empty() {
        document.text(format!(
            "What each order is worth: the score that {name} loses when it is forbidden."
        ));
    }
    let dots = measured.iter().filter_map(|(_, order)| Some((order.order.into(), order.worth?)));
    add_dot_plot(document, "worth", Unit::Signed, dots);
    order_columns().show(document, measured);
    if !unused.is_empty() {
        let orders = Vec::from_iter(unused.iter().map(|(_, order)| order.order));
        document.note(format!("Forbidding these changed no duel: {}.", orders.join(", ")));
    }
}

/// Says what one side should do. A best mix answers only the enemy's best, so it can include a
/// policy that another dominates.
fn add_findings(
    document: &mut Document,
    name: &str,
    policies: &[PolicySummary],
    orders: &[OrderWorth],
) {
    let side = || Term::side(name);
    let used = Vec::from_iter(policies.iter().filter(|policy| policy.weight > 0.0));
    document.finding(match used[..] {
        [PolicySummary { policy, dominated_by: Some(better), .. }] => message!(
            "Against the enemy's best play, nothing does better for {} than {policy}. But {better} does as well there, and better against some other policies, so it is the safer choice.",
            side()
        ),
        [PolicySummary { policy, .. }] => message!("{} does best with {policy}.", side()),
        _ => {
            let shares = used.iter().map(|PolicySummary { policy, weight, dominated_by, .. }| match dominated_by {
                Some(better) => format!("{policy} ({}, or {better}, which is safer)", percent(*weight)),
                None => format!("{policy} ({})", percent(*weight)),
            });
            message!("{} does best to mix {}.", side(), list_text(shares))
        }
    });
    let measured = orders.iter().rev().filter_map(|order| Some((order.order, order.worth?)));
    for (order, worth) in measured.filter(|(_, worth)| worth.high < -HARMFUL_SCORE) {
        let gain = with_interval(worth.map(|worth| -worth), Unit::Signed);
        document.finding(message!(
            "The order `{order}` hurts {} in this fight: without it, the side's score gains {gain}.",
            side()
        ));
    }
}
