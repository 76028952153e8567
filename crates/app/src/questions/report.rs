//! `report`: the other answers, on one page.

use std::sync::Arc;

use seatrial_config::{Faults, Side};
use seatrial_kernel::Outcome;
use seatrial_report::{Cell, Document, Table, Unit};
use seatrial_sim::studies::audit::{audit, even_fleets};
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::matrix::{Row, matrix};
use seatrial_sim::studies::tactics::own_and_best;
use seatrial_sim::{Square, Tactics, Tally};

use crate::inputs::Inputs;
use crate::present::{
    amount, duel_record, interval, listed, pair, percent, undecided, unpriced, versus,
};

/// Tactics and rulings take many fights for each pairing, so a large roster gets a sample.
const MOST_STUDIED: usize = 12;

pub async fn answer(inputs: Inputs<'_>, typed: &[String]) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_sides(typed)?;
    let (runner, game) = (session.runner, &session.game);
    let mut document = session.document(format!("Balance report: {}", game.name()));

    let rows = Arc::new(matrix(&runner.part(0.1), game, &sides).await);
    document.heading("Who beats whom");
    super::matrix::add(&mut document, &session, &sides, &rows);

    let ships = super::value::ships_in(&sides);
    let counts = Arc::new(break_evens(&runner.part(0.25), game, &ships).await);
    if let unpriced @ [_, ..] = &Vec::from_iter(unpriced(game, &sides))[..] {
        document.findings.push(format!(
            "Prices are not judged, since there is no `cost` for {}.",
            listed(unpriced)
        ));
    } else if ships.len() > 1 {
        super::value::add(&mut document, &session, &ships, &counts);
    }
    add_lengths(&mut document, &sides, &rows);

    let mut pairings = super::audit::or_each_pair(even_fleets(&counts), &sides);
    if pairings.len() > MOST_STUDIED {
        pairings = (0..MOST_STUDIED)
            .map(|at| pairings[at * pairings.len() / MOST_STUDIED].clone())
            .collect();
    }
    add_tactics(&mut document, &own_and_best(&runner.part(0.5), game, &pairings).await);
    document.heading("Rulings that matter");
    super::audit::add(&mut document, &session, &pairings, &audit(runner, game, &pairings).await?);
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

fn add_tactics(document: &mut Document, compared: &[[Row; 2]]) {
    let wins = |row: &Row| row.tally.rate(Outcome::AWins);
    let records = compared.iter().flat_map(|rows| {
        rows.iter()
            .zip([Tactics::Own, Tactics::Best])
            .map(|(row, tactics)| duel_record(row, tactics))
    });
    document.store(Table::from_records("tactics", records));

    document.heading("Tactics");
    document.text("Near-even fleets with their own policies, and then with each side's best mix of all the policies:");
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
    let swing = |[own, best]: &[Row; 2]| (best.tally.score() - own.tally.score()).abs();
    if let Some([own, best]) = compared
        .iter()
        .max_by(|one, other| swing(one).total_cmp(&swing(other)))
        .filter(|rows| swing(rows) >= 0.1)
    {
        let ([a, b], [before, after]) =
            (&own.sides, [own, best].map(|row| percent(wins(row).value)));
        document.findings.push(format!("Tactics matter: {a} beats {b} {before} of the time, but {after} when both fight their best."));
    }
}
