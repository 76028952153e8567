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
        let advice = tactics(&context.runner, &context.game, sides.each_ref()).await;
        let names = side_labels(&sides);
        let mut document = context.document(format!("Tactics for {}", versus(&sides)));
        store(&mut document, &advice);
        show_scores(&mut document, &context.runner, &advice, &names);
        for (side, name) in names.iter().enumerate() {
            show_side(&mut document, &advice, side, name);
            add_findings(&mut document, name, &advice.policies[side], &advice.orders[side]);
        }
        document.heading("With both best mixes");
        outcome_columns().show(&mut document, [&advice.best]);

        document.findings.extend(stalemates(&context.game, [&advice.best]));
        let score = with_interval(advice.best.judged.score_estimate(), Unit::Signed);
        document
            .finding(message!("Then {} scores {score}, where 0 is even.", Term::side(&names[0])));
        document.findings.extend(context.assumptions([advice.best.assumed]));
        Ok(document)
    }
}

/// Pairs each item of a side's list with that side.
fn rows_of<T>(lists: &[Vec<T>; 2], side: usize) -> impl Iterator<Item = (usize, &T)> {
    lists[side].iter().map(move |item| (side, item))
}

fn choice_columns(advice: &TacticsResult) -> Columns<'_, (usize, &PolicySummary)> {
    let worst_keys = ["worst_case", "worst_low", "worst_high"];
    Columns::<(usize, &PolicySummary)>::new()
        .stored("side", |&(side, _)| SIDE_LETTERS[side].into())
        .both("policy", "Policy", |(_, choice)| Cell::text(&choice.policy))
        .both("weight", "Use", |(_, choice)| Cell::rate(choice.weight))
        .estimate(worst_keys, &["Worst case", INTERVAL], Unit::Signed, |(_, choice)| {
            choice.worst_case
        })
        .both("worst_against", "against", |(_, choice)| Cell::text(&choice.best_response))
        .both("dominated_by", "Dominated by", |(_, choice)| choice.dominated_by.as_deref().into())
        .stored("ships", |&(side, _)| Cell::text(&advice.best.sides[side]))
}

fn order_columns<'a>() -> Columns<'a, (usize, &'a OrderWorth)> {
    Columns::<(usize, &OrderWorth)>::new()
        .stored("side", |&(side, _)| SIDE_LETTERS[side].into())
        .both("order", "Order", |(_, order)| order.order.into())
        .estimate(WORTH_KEYS, &["Worth", INTERVAL], Unit::Signed, |(_, order)| order.worth)
}

fn store(document: &mut Document, advice: &TacticsResult) {
    let choices = (0..2).flat_map(|side| rows_of(&advice.policies, side));
    choice_columns(advice).store(document, "tactics", choices);
    duel_columns(seatrial_sim::Tactics::Own, None)
        .estimate(SCORE_KEYS, &[], Unit::Signed, |row| row.judged.score_estimate())
        .store(document, "scores", advice.table.iter().flatten());
    let orders = (0..2).flat_map(|side| rows_of(&advice.orders, side));
    order_columns().store(document, "orders", orders);
}

/// Shows the payoff matrix: side a's score with each of its policies against each of side b's.
fn show_scores(
    document: &mut Document,
    runner: &Runner,
    advice: &TacticsResult,
    [a, b]: &[String; 2],
) {
    document
        .text(format!("The score of {a} with each policy (rows) against each of {b} (columns):"));
    let mut columns =
        Columns::<usize>::new().shown("", |&row| Cell::text(&advice.policies[0][row].policy));
    for (column, choice) in advice.policies[1].iter().enumerate() {
        columns = columns.shown(&choice.policy, move |&row| {
            let score = advice.table[row][column].judged.score();
            Cell::Number((100.0 * score).round() / 100.0, Unit::Signed)
        });
    }
    columns.show(document, 0..advice.table.len());
    let margins = advice.table.iter().flatten().map(|row| row.judged.score_estimate().margin());
    let margin = margins.fold(0.0, f64::max);
    let plays_to_win = runner.tactics() == seatrial_sim::Tactics::Win;
    let loss = if plays_to_win { "a loss or a flight" } else { "a loss" };
    document.note(format!(
        "A win is +1, {loss} -1, and all else 0. Each 95% interval is within ±{margin:.3}."
    ));
}

fn show_side(document: &mut Document, advice: &TacticsResult, side: usize, name: &str) {
    document.heading(format!("Policies for {name}"));
    choice_columns(advice).show(document, rows_of(&advice.policies, side));
    let (measured, unused): (Vec<_>, Vec<_>) =
        rows_of(&advice.orders, side).partition(|(_, order)| order.worth.is_some());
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
    choices: &[PolicySummary],
    orders: &[OrderWorth],
) {
    let side = || Term::side(name);
    let used = Vec::from_iter(choices.iter().filter(|choice| choice.weight > 0.0));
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
