//! `report`: the other answers, on one page.

use std::sync::Arc;

use seatrial_config::{Faults, Side};
use seatrial_kernel::Outcome;
use seatrial_report::{Block, Cell, Document, Table, Unit, thousands};
use seatrial_sim::studies::audit::{audit, even_fleets};
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::matrix::{Row, matrix};
use seatrial_sim::studies::tactics::own_and_best;
use seatrial_sim::{Mirror, Square, Tactics, Tally};

use super::{search, value};
use crate::inputs::Inputs;
use crate::present::{
    amount, duel_record, interval, listed, pair, percent, undecided, unpriced, versus,
};
use crate::session::Session;

/// Tactics and rulings take many fights for each pairing, so a large roster gets a sample.
const MOST_STUDIED: usize = 12;

pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: &[String],
    pin: Option<&str>,
    effort: u32,
) -> Result<Document, Faults> {
    let read = search::open(&mut inputs, effort);
    let sides = inputs.sides(&read, typed);
    let ships = sides.as_deref().map(value::ships_in);
    let market = value::market(&mut inputs, &read, ships, pin, effort);
    let (session, (sides, market)) = inputs.finish(read, sides.zip(market))?;
    let (runner, game, ships) = (&session.runner, &session.game, &market.ships);
    let (mut document, mut advice) =
        (session.document(format!("{}: balance report", game.title())), Vec::new());

    let rows = Arc::new(matrix(&runner.part(0.03), game, &sides).await);
    document.heading("Who beats whom");
    super::matrix::add(&mut document, &session, &sides, &rows);
    document.file_findings();
    document.heading("The ships");
    super::ships::add_stats(&mut document, game, |ship| ships.iter().any(|part| part.ship == ship));

    if let unpriced @ [_, ..] = &Vec::from_iter(unpriced(game, &sides))[..] {
        advice.push(format!(
            "Prices are not judged, since there is no cost for {}.",
            listed(unpriced)
        ));
    } else if ships.len() > 1 {
        let (mut priced, proposed) =
            value::add_prices(&mut document, &session.pricing(0.15), &market).await?;
        value::add_limits(&mut document, &session.pricing(0.15), &mut priced, &proposed).await;
        document.findings.extend(session.rests_on([priced.assumed]));
        advice = value::findings::advice(&priced, &proposed);
        if !advice.is_empty() {
            let played = if session.request.tactics == Some(Tactics::Own) {
                ""
            } else {
                ", with ships played to win"
            };
            let basis = format!(
                "Those prices are for fights of {} a side{played}.",
                thousands(priced.budget)
            );
            advice.push(
                Vec::from_iter([basis].into_iter().chain(session.rests_on([priced.assumed])))
                    .join(" "),
            );
        }
        // They belong under the table of prices.
        let (findings, at) = (
            document.findings.drain(..).map(Block::Text),
            document.blocks.iter().rposition(|block| matches!(block, Block::DotPlot(_))),
        );
        document
            .blocks
            .splice(at.map_or(document.blocks.len()..document.blocks.len(), |at| at..at), findings);
    }
    add_lengths(&mut document, &sides, &rows);
    document.file_findings();

    let mut pairings = super::audit::or_each_pair(
        even_fleets(&break_evens(&runner.part(0.05), game, ships, 1).await),
        &sides,
    );
    if pairings.len() > MOST_STUDIED {
        pairings = (0..MOST_STUDIED)
            .map(|at| pairings[at * pairings.len() / MOST_STUDIED].clone())
            .collect();
    }
    let tactics = add_tactics(
        &mut document,
        &session,
        &own_and_best(&runner.part(0.4), game, &pairings).await,
    );
    document.heading("Rulings that matter");
    let trials = audit(runner, game, &pairings).await?;
    super::audit::add(&mut document, &session, &pairings, &trials, false);
    document.file_findings();
    advice.extend(super::audit::advice(&session, &pairings, &trials).into_iter().chain(tactics));
    document.findings =
        if advice.is_empty() { vec!["Nothing here calls for a change.".into()] } else { advice };
    Ok(document)
}

fn add_lengths(document: &mut Document, sides: &[Side], rows: &Square<Row>) {
    document.heading("Fight lengths");
    document.text("The mean length of each pairing, in rounds:");
    document.blocks.push(super::matrix::heat_map(sides, rows, Unit::Amount, Tally::mean_rounds));
    let rounds = |row: &Row| row.tally.mean_rounds().value;
    let by_length = |one: &&Row, other: &&Row| rounds(one).total_cmp(&rounds(other));
    if let (Some(shortest), Some(longest), 2..) =
        (rows.once().iter().min_by(by_length), rows.once().iter().max_by(by_length), sides.len())
    {
        let [shortest, longest] = [shortest, longest]
            .map(|row| format!("{} rounds ({})", amount(rounds(row)), versus(&row.sides)));
        document.findings.push(format!("Fights last from {shortest} to {longest}."));
    }
}

/// Returns advice, if tactics matter.
fn add_tactics(
    document: &mut Document,
    session: &Session,
    compared: &[[Row; 2]],
) -> Option<String> {
    let wins = |row: &Row| row.tally.rate(Outcome::AWins);
    let records = compared.iter().flat_map(|rows| {
        rows.iter()
            .zip([Tactics::Own, Tactics::Best])
            .map(|(row, tactics)| duel_record(row, tactics))
    });
    document.store(Table::from_records("tactics", records));

    document.heading("Tactics");
    document.text("Near-even fleets with their own policies, and then with each side's best mix of all the policies, where a flight is no loss:");
    document.show(compared.iter().map(|[own, best]| {
        let before = vec![
            ("a v b", Cell::text(versus(&own.sides))),
            ("a wins", Cell::rate(wins(own).value)),
        ];
        let after = vec![
            ("Then a wins", Cell::rate(wins(best).value)),
            ("95% interval", interval(wins(best), Unit::Rate)),
            ("Nobody wins", Cell::text(undecided(&best.tally))),
        ];
        [before, pair(["Best for a", "Best for b"], best.policies.each_ref()), after].concat()
    }));
    let swing = |[own, best]: &[Row; 2]| (wins(best).value - wins(own).value).abs();
    let either_way =
        compared.iter().flat_map(|rows| [rows.clone().map(Row::mirrored), rows.clone()]);
    let [own, best] = &either_way
        .max_by(|one, other| swing(one).total_cmp(&swing(other)))
        .filter(|rows| swing(rows) >= 0.1)?;
    let ([a, b], [before, after]) = (&own.sides, [own, best].map(|row| percent(wins(row).value)));
    let told = format!(
        "Check that your players' tactics are the ones assumed: {a} beats {b} {before} of the time, but {after} when both play their best and a flight is no loss."
    );
    Some(Vec::from_iter([told].into_iter().chain(session.rests_on([best.assumed]))).join(" "))
}
