//! `tactics`: how each side should fight.

use seatrial_config::Faults;
use seatrial_report::{Block, Cell, Document, Dot, DotPlot, Table, Unit};
use seatrial_sim::Tactics;
use seatrial_sim::studies::tactics::{Advice, Choice, OrderWorth, score, tactics};

use super::explanation::labels;
use crate::inputs::Inputs;
use crate::present::{
    columns, duel_record, interval, listed, percent, result_record, span, stalemates, versus,
    with_interval,
};

const SIDES: [&str; 2] = ["a", "b"];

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
        let scores = advice.choices[1].iter().zip(row).map(|(enemy, tally)| {
            (&*enemy.policy, Cell::Number((100.0 * tally.score()).round() / 100.0, Unit::Signed))
        });
        [("", Cell::text(&choice.policy))].into_iter().chain(scores).collect()
    }));
    let margin =
        advice.table.iter().flatten().map(|tally| score(tally).margin()).fold(0.0, f64::max);
    document.note(format!(
        "A win is +1, a loss -1, and all else 0. Each 95% interval is within ±{margin:.3}."
    ));
    for (side, name) in names.iter().enumerate() {
        add_side(&mut document, name, &advice.choices[side], &advice.orders[side]);
    }
    document.heading("With both best mixes");
    document.show([result_record(&advice.best)]);

    for (name, choices) in names.iter().zip(&advice.choices) {
        let used: Vec<_> = choices.iter().filter(|choice| choice.weight > 0.0).collect();
        document.findings.push(match used[..] {
            [only] => format!("{name} does best with {}.", only.policy),
            _ => format!(
                "{name} does best to mix {}.",
                listed(used.iter().map(|choice| format!(
                    "{} ({})",
                    choice.policy,
                    percent(choice.weight)
                )))
            ),
        });
    }
    document.findings.extend(stalemates(&session.game, [&advice.best]));
    document.findings.push(format!(
        "Then {} scores {}, where 0 is even.",
        names[0],
        with_interval(score(&advice.best.tally), Unit::Signed)
    ));
    document.findings.extend(session.rests_on([advice.best.assumed]));
    Ok(document)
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

    let cells = advice.choices[0].iter().zip(&advice.table).flat_map(|(a, row)| {
        advice.choices[1].iter().zip(row).map(move |(b, tally)| (a, b, tally))
    });
    let records = cells.map(|(a, b, &tally)| {
        let row = seatrial_sim::studies::matrix::Row {
            policies: [a.policy.clone(), b.policy.clone()],
            tally,
            ..advice.best.clone()
        };
        [
            duel_record(&row, Tactics::Own),
            columns(["score", "score_low", "score_high"], Some(score(&tally)), Unit::Signed),
        ]
        .concat()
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
