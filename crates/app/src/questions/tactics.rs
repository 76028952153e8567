//! `tactics`: how each side should fight.

use seatrial_config::Faults;
use seatrial_report::{Block, Cell, Document, Dot, DotPlot, Table, Unit};
use seatrial_sim::Tactics;
use seatrial_sim::studies::tactics::{Advice, Choice, OrderWorth, tactics};

use super::explanation::labels;
use crate::inputs::Inputs;
use crate::present::{
    columns, duel_record, interval, listed, percent, result_record, span, stalemates, versus,
    with_interval,
};

const SIDES: [&str; 2] = ["a", "b"];
/// An order that is shown to lose this much score is worth a finding.
const HARMFUL: f64 = 0.01;

pub async fn answer(inputs: Inputs<'_>, typed: [&str; 2]) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_pair(typed)?;
    let (advice, names) =
        (tactics(&session.runner, &session.game, sides.each_ref()).await, labels(&sides));
    let mut document = session.document(format!("Tactics for {}", versus(&sides)));
    store(&mut document, &advice);

    document.text(format!(
        "The score of {} with each policy (rows) against each of {} (columns):",
        names[0], names[1]
    ));
    document.show(advice.choices[0].iter().zip(&advice.table).map(|(choice, row)| {
        let scores = advice.choices[1].iter().zip(row).map(|(enemy, cell)| {
            (
                &*enemy.policy,
                Cell::Number((100.0 * cell.judged.score()).round() / 100.0, Unit::Signed),
            )
        });
        [("", Cell::text(&choice.policy))].into_iter().chain(scores).collect()
    }));
    let margin = advice
        .table
        .iter()
        .flatten()
        .map(|cell| cell.judged.score_estimate().margin())
        .fold(0.0, f64::max);
    let loss =
        if session.runner.tactics() == Tactics::Win { "a loss or a flight" } else { "a loss" };
    document.note(format!(
        "A win is +1, {loss} -1, and all else 0. Each 95% interval is within ±{margin:.3}."
    ));
    for (side, name) in names.iter().enumerate() {
        add_side(&mut document, name, &advice.choices[side], &advice.orders[side]);
    }
    document.heading("With both best mixes");
    document.show([result_record(&advice.best)]);

    for (side, name) in names.iter().enumerate() {
        document.findings.extend(findings(name, &advice.choices[side], &advice.orders[side]));
    }
    document.findings.extend(stalemates(&session.game, [&advice.best]));
    document.findings.push(format!(
        "Then {} scores {}, where 0 is even.",
        names[0],
        with_interval(advice.best.judged.score_estimate(), Unit::Signed)
    ));
    document.findings.extend(session.rests_on([advice.best.assumed]));
    Ok(document)
}

/// What one side should do. A best mix answers only the enemy's best, so one of its policies can be dominated.
fn findings(name: &str, choices: &[Choice], orders: &[OrderWorth]) -> Vec<String> {
    let used = Vec::from_iter(choices.iter().filter(|choice| choice.weight > 0.0));
    let mut findings = vec![match used[..] {
        [Choice { policy, dominated_by: Some(better), .. }] => format!(
            "Against the enemy's best play, nothing does better for {name} than {policy}. But {better} does as well there, and better against some other policies, so it is the safer choice."
        ),
        [only] => format!("{name} does best with {}.", only.policy),
        _ => {
            let shares = used.iter().map(|choice| {
                let better = choice
                    .dominated_by
                    .as_ref()
                    .map_or(String::new(), |better| format!(", or {better}, which is safer"));
                format!("{} ({}{better})", choice.policy, percent(choice.weight))
            });
            format!("{name} does best to mix {}.", listed(shares))
        }
    }];
    let harmful = orders.iter().rev().filter_map(|order| Some((order.order, order.worth?)));
    findings.extend(harmful.filter(|(_, worth)| worth.high < -HARMFUL).map(|(order, worth)| {
        format!(
            "The order `{order}` hurts {name} in this fight: without it, the side's score gains {}.",
            with_interval(worth.map(|worth| -worth), Unit::Signed)
        )
    }));
    findings
}

fn store(document: &mut Document, advice: &Advice) {
    let choices =
        (0..2).flat_map(|side| advice.choices[side].iter().map(move |choice| (side, choice)));
    let records = choices.map(|(side, choice)| {
        let mut record = vec![
            ("side", SIDES[side].into()),
            ("policy", Cell::text(&choice.policy)),
            ("weight", Cell::rate(choice.weight)),
        ];
        record.extend(columns(
            ["worst_case", "worst_low", "worst_high"],
            Some(choice.worst_case),
            Unit::Signed,
        ));
        record.extend([
            ("worst_against", Cell::text(&choice.nemesis)),
            ("dominated_by", choice.dominated_by.as_deref().into()),
        ]);
        record.push(("ships", Cell::text(&advice.best.sides[side])));
        record
    });
    document.store(Table::from_records("tactics", records));

    let records = advice.table.iter().flatten().map(|cell| {
        let score = columns(
            ["score", "score_low", "score_high"],
            Some(cell.judged.score_estimate()),
            Unit::Signed,
        );
        [duel_record(cell, Tactics::Own), score].concat()
    });
    document.store(Table::from_records("scores", records));

    let orders = (0..2).flat_map(|side| advice.orders[side].iter().map(move |order| (side, order)));
    let records = orders.map(|(side, order)| {
        [
            vec![("side", SIDES[side].into()), ("order", order.order.into())],
            columns(["worth", "worth_low", "worth_high"], order.worth, Unit::Signed),
        ]
        .concat()
    });
    document.store(Table::from_records("orders", records).or_header(&[
        "side",
        "order",
        "worth",
        "worth_low",
        "worth_high",
    ]));
}

fn add_side(document: &mut Document, name: &str, choices: &[Choice], orders: &[OrderWorth]) {
    document.heading(format!("Policies for {name}"));
    document.show(choices.iter().map(|choice| {
        vec![
            ("Policy", Cell::text(&choice.policy)),
            ("Use", Cell::rate(choice.weight)),
            ("Worst case", Cell::Number(choice.worst_case.value, Unit::Signed)),
            ("95% interval", interval(choice.worst_case, Unit::Signed)),
            ("against", Cell::text(&choice.nemesis)),
            ("Dominated by", choice.dominated_by.as_deref().into()),
        ]
    }));
    let measured: Vec<_> =
        orders.iter().filter_map(|order| Some((order.order, order.worth?))).collect();
    if !measured.is_empty() {
        document.text(format!(
            "What each order is worth: the score that {name} loses when it is forbidden."
        ));
        let dots = measured
            .iter()
            .map(|&(order, worth)| Dot { label: order.into(), span: span(worth), mark: None })
            .collect();
        document.blocks.push(Block::DotPlot(DotPlot {
            dots,
            unit: Unit::Signed,
            dot_name: "worth",
            mark_name: "",
        }));
    }
    document.show(measured.iter().map(|&(order, worth)| {
        vec![
            ("Order", order.into()),
            ("Worth", Cell::Number(worth.value, Unit::Signed)),
            ("95% interval", interval(worth, Unit::Signed)),
        ]
    }));
    if measured.len() < orders.len() {
        let idle: Vec<_> =
            orders.iter().filter(|order| order.worth.is_none()).map(|order| order.order).collect();
        document.note(format!("Forbidding these changed no duel: {}.", idle.join(", ")));
    }
}
